// Meshes of our own, and writers of the files that MJCF reads. A mesh has `vertices` and `faces`, both as lists of lists.
import { seededRandom } from '../bench/lib/random.mjs';

/** From the origin to these lengths, with quadrilaterals for faces. */
export const brick = (x, y, z) => ({
  vertices: Array.from({ length: 8 }, (_, i) => [i & 1 ? x : 0, i & 2 ? y : 0, i & 4 ? z : 0]),
  faces: ['0231', '4576', '0154', '2673', '0462', '1375'].map((face) => [...face].map(Number)),
});

/** A lumpy ring, off its origin. Its faces are quadrilaterals that are not flat. */
export function ring(seed, around = 9, across = 5) {
  const { between } = seededRandom(seed);
  const at = (i, j) => (i % around) * across + (j % across);
  const cells = Array.from({ length: around * across }, (_, k) => [Math.floor(k / across), k % across]);
  const vertices = cells.map(([i, j]) => {
    const [u, v, thickness] = [(2 * Math.PI * i) / around, (2 * Math.PI * j) / across, between(0.03, 0.06)];
    const reach = 0.12 + thickness * Math.cos(v);
    return [0.05 + 1.4 * reach * Math.cos(u), reach * Math.sin(u) - 0.02, thickness * Math.sin(v) + 0.3 * reach * Math.cos(u)].map(Math.fround);
  });
  return { vertices, faces: cells.map(([i, j]) => [at(i, j), at(i + 1, j), at(i + 1, j + 1), at(i, j + 1)]) };
}

export const trianglesOf = ({ faces }) => faces.flatMap((face) => face.slice(2).map((corner, i) => [face[0], face[i + 1], corner]));

const joined = (...arrays) => new Uint8Array(Buffer.concat(arrays.map(({ buffer }) => new Uint8Array(buffer))));

export const objOf = ({ vertices, faces }) =>
  `${[...vertices.map((vertex) => `v ${vertex.join(' ')}`), ...faces.map((face) => `f ${face.map((i) => i + 1).join(' ')}`)].join('\n')}\n`;

export function textStlOf(mesh) {
  const facet = (corners) => `facet normal 0 0 0\nouter loop\n${corners.map((i) => `vertex ${mesh.vertices[i].join(' ')}\n`).join('')}endloop\nendfacet\n`;
  return `solid part\n${trianglesOf(mesh).map(facet).join('')}endsolid part\n`;
}

export function stlOf(mesh, header = '') {
  const triangles = trianglesOf(mesh);
  const facets = triangles.flatMap((corners) => [Float32Array.of(0, 0, 0, ...corners.flatMap((i) => mesh.vertices[i])), new Uint16Array(1)]);
  return joined(new TextEncoder().encode(header.padEnd(80)), Uint32Array.of(triangles.length), ...facets);
}

export const mshOf = (mesh) =>
  joined(
    Int32Array.of(mesh.vertices.length, 0, 0, trianglesOf(mesh).length),
    Float32Array.from(mesh.vertices.flat()),
    Int32Array.from(trianglesOf(mesh).flat()),
  );

export const gridOf = (rows, columns, heights) => joined(Int32Array.of(rows, columns), Float32Array.from(heights));
