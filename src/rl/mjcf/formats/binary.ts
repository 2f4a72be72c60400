// MuJoCo's own two formats: some counts as 32-bit integers, and then the arrays.
import type { Source } from '../files';
import { assertLength, bytesOf, floatsAt, type Triangles } from './source';

export interface Grid {
  rows: number;
  columns: number;
  /** Row by row, from the least y. */
  heights: Float32Array;
}

function countsOf(bytes: DataView, length: number): number[] {
  if (bytes.byteLength < 4 * length) assertLength(bytes, 4 * length, 'its counts');
  return Array.from({ length }, (_, i) => bytes.getUint32(4 * i, true));
}

export function readMsh(source: Source): Triangles {
  const bytes = bytesOf(source);
  const [vertices, normals, texels, faces] = countsOf(bytes, 4);
  const facesAt = 16 + 12 * (vertices + normals) + 8 * texels;
  assertLength(bytes, facesAt + 12 * faces, `${vertices} vertices and ${faces} triangles`);
  return { vertices: floatsAt(bytes, 16, 3 * vertices), corners: new Int32Array(3 * faces).map((_, i) => bytes.getInt32(facesAt + 4 * i, true)) };
}

export function readGrid(source: Source): Grid {
  const bytes = bytesOf(source);
  const [rows, columns] = countsOf(bytes, 2);
  assertLength(bytes, 8 + 4 * rows * columns, `${rows} rows of ${columns} heights`);
  return { rows, columns, heights: floatsAt(bytes, 8, rows * columns) };
}
