// Makes a smooth closed mesh from a signed distance, by surface nets (Gibson, "Constrained Elastic Surface Nets", 1998).
// It stands in for a model from a file.

type Distance = (x: number, y: number, z: number) => number;

export interface Sculpture {
  vertices: number[];
  normals: number[];
  indices: number[];
}

/** The union of two distances, with a fillet of about `width` between them. */
export function blend(a: number, b: number, width: number): number {
  const nearness = Math.max(width - Math.abs(a - b), 0) / width;
  return Math.min(a, b) - (nearness * nearness * width) / 4;
}

function normalAt(distance: Distance, [x, y, z]: number[], step: number): number[] {
  const slope = [
    distance(x + step, y, z) - distance(x - step, y, z),
    distance(x, y + step, z) - distance(x, y - step, z),
    distance(x, y, z + step) - distance(x, y, z - step),
  ];
  return slope.map((part) => part / Math.hypot(...slope));
}

/** The surface must lie well between `low` and `high`. `step` is about the length of an edge. */
export function sculpt(distance: Distance, low: number[], high: number[], step: number): Sculpture {
  const counts = low.map((start, axis) => Math.ceil((high[axis] - start) / step) + 1);
  const strides = [1, counts[0], counts[0] * counts[1]];
  const placeOf = (node: number, shift: number): number[] =>
    low.map((start, axis) => start + step * ((Math.floor(node / strides[axis]) % counts[axis]) + shift));
  const distanceAt = ([x, y, z]: number[]): number => distance(x, y, z);
  const isInside = Array.from({ length: strides[2] * counts[2] }, (_, node) => distanceAt(placeOf(node, 0)) < 0);

  const mesh: Sculpture = { vertices: [], normals: [], indices: [] };
  const vertexIn = new Map<number, number>();
  /** The centre of a cell, drawn onto the surface. */
  function vertexOf(cell: number): number {
    if (!vertexIn.has(cell)) {
      const centre = placeOf(cell, 0.5);
      const [normal, height] = [normalAt(distance, centre, step / 4), distanceAt(centre)];
      vertexIn.set(cell, vertexIn.size);
      mesh.vertices.push(...centre.map((part, axis) => part - height * normal[axis]));
      mesh.normals.push(...normal);
    }
    return vertexIn.get(cell) as number;
  }

  // Each edge that crosses the surface gives a square, between the four cells round it.
  isInside.forEach((inside, node) => {
    strides.forEach((stride, axis) => {
      if (inside === (isInside[node + stride] ?? false)) return;
      const [u, v] = [strides[(axis + 1) % 3], strides[(axis + 2) % 3]];
      const [a, b, c, d] = [node - u - v, node - v, node, node - u].map(vertexOf);
      mesh.indices.push(...(inside ? [a, b, c, a, c, d] : [a, c, b, a, d, c]));
    });
  });
  return mesh;
}
