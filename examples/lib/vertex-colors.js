const DEFAULT_COLOR = 0xe8674a;

/** 0xRRGGBB for each vertex of a surface: the colour of its particle. */
export function vertexColors(surface) {
  return surface.particles.map((particle) => (particle.removed ? DEFAULT_COLOR : (particle.color ?? DEFAULT_COLOR)));
}
