import type { FloatArray } from '../../input/output';

/** A vertex with no area round it points up. */
export function writeNormals(vertices: Float64Array, corners: Uint32Array, out: FloatArray): void {
  out.fill(0, 0, vertices.length);
  for (let first = 0; first < corners.length; first += 3) {
    const a = 3 * corners[first];
    const b = 3 * corners[first + 1];
    const c = 3 * corners[first + 2];
    const ux = vertices[b] - vertices[a];
    const uy = vertices[b + 1] - vertices[a + 1];
    const uz = vertices[b + 2] - vertices[a + 2];
    const vx = vertices[c] - vertices[a];
    const vy = vertices[c + 1] - vertices[a + 1];
    const vz = vertices[c + 2] - vertices[a + 2];
    for (let corner = first; corner < first + 3; corner++) {
      const at = 3 * corners[corner];
      out[at] += uy * vz - uz * vy;
      out[at + 1] += uz * vx - ux * vz;
      out[at + 2] += ux * vy - uy * vx;
    }
  }
  for (let at = 0; at < vertices.length; at += 3) {
    const length = Math.sqrt(out[at] * out[at] + out[at + 1] * out[at + 1] + out[at + 2] * out[at + 2]);
    if (length === 0) out[at + 1] = 1;
    else for (let axis = at; axis < at + 3; axis++) out[axis] /= length;
  }
}
