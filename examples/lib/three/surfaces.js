import { BufferAttribute, BufferGeometry, Color, DoubleSide, Mesh, MeshStandardMaterial } from 'three';
import { vertexColors } from '../vertex-colors.js';

const PLAIN = new MeshStandardMaterial({ roughness: 0.8, side: DoubleSide, vertexColors: true });

/** A mesh that shares the surface's triangles and uvs. A tear replaces those and adds particles, so the viewer then makes a new one. */
export const surfaceView = (surface, material = PLAIN) => meshView(surface.model ?? surface, vertexColors(surface), material);

/** Of what `embed` returned, in one colour. */
export const embeddedView = ({ mesh, color }) => meshView(mesh, Array(mesh.readVertices().length / 3).fill(color), PLAIN);

function meshView(drawn, colors, material) {
  const position = new BufferAttribute(drawn.readVertices(), 3);
  const normal = new BufferAttribute(drawn.readNormals(), 3);
  const color = new BufferAttribute(new Float32Array(colors.flatMap((hex) => new Color(hex).toArray())), 3);
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(drawn.indices, 1));
  geometry.setAttribute('position', position).setAttribute('normal', normal).setAttribute('color', color);
  if (drawn.uvs.length > 0) geometry.setAttribute('uv', new BufferAttribute(drawn.uvs, 2));
  const object = new Mesh(geometry, material);
  // Its bounds are computed only once, and would not follow the vertices.
  object.frustumCulled = false;
  return {
    object,
    update() {
      drawn.readVertices(position.array);
      drawn.readNormals(normal.array);
      position.needsUpdate = normal.needsUpdate = true;
    },
  };
}
