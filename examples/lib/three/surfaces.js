import { BufferAttribute, BufferGeometry, Color, DoubleSide, Mesh, MeshStandardMaterial } from 'three';
import { vertexColors } from '../vertex-colors.js';

const PLAIN = new MeshStandardMaterial({ roughness: 0.8, side: DoubleSide, vertexColors: true });

/** A mesh that shares the surface's triangles and uvs. A tear replaces those and adds particles, so the viewer then makes a new one. */
export function surfaceView(surface, material = PLAIN) {
  const position = new BufferAttribute(surface.readVertices(), 3);
  const normal = new BufferAttribute(surface.readNormals(), 3);
  const color = new BufferAttribute(new Float32Array(vertexColors(surface).flatMap((hex) => new Color(hex).toArray())), 3);
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(surface.indices, 1));
  geometry.setAttribute('position', position).setAttribute('normal', normal).setAttribute('color', color);
  if (surface.uvs.length > 0) geometry.setAttribute('uv', new BufferAttribute(surface.uvs, 2));
  const object = new Mesh(geometry, material);
  // Its bounds are computed only once, and would not follow the vertices.
  object.frustumCulled = false;
  return {
    object,
    update() {
      surface.readVertices(position.array);
      surface.readNormals(normal.array);
      position.needsUpdate = normal.needsUpdate = true;
    },
  };
}
