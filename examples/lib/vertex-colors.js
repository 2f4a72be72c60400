const DEFAULT_COLOR = 0xe8674a;

/** 0xRRGGBB for each vertex of a surface, or of its model if it has one: the colour of its particle. */
export function vertexColors({ model, particles }) {
  const carriers = model ? Array.from({ length: model.readVertices().length / 3 }, (_, vertex) => model.particleAt(vertex)) : particles;
  return carriers.map((particle) => (particle.removed ? DEFAULT_COLOR : (particle.color ?? DEFAULT_COLOR)));
}
