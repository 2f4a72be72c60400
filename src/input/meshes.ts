// Checks of meshes, and of what a surface is made of.
import { between, listOf, wholeBetween } from './checks';
import { limits } from './limits';
import { damping, finite } from './quantities';

export const bendCompliance = between(0, Infinity);
export const pressure = between(0, 1e3);

export const FABRIC_OPTIONS = { bendCompliance, drag: between(0, 1e6), tearForce: between(1e-12, Infinity), damping };

export const MOST_CORNERS = 3 * limits.trianglesPerSurface;

/** `width` indices make one triangle or tetrahedron. */
export function readCells(indices: unknown, width: number, vertices: number, call: string, field: string): number[] {
  const checked = listOf(wholeBetween(0, vertices - 1), MOST_CORNERS)(indices, call, field);
  if (checked.length % width === 0) return checked;
  throw new RangeError(
    `${call}: ${field} must hold ${width === 3 ? 'three numbers for each triangle' : 'four numbers for each tetrahedron'}, got ${checked.length}.`,
  );
}

export function readUvs(uvs: unknown, vertices: number, call: string): number[] {
  const checked = listOf(finite, 2 * MOST_CORNERS)(uvs, call, 'uvs');
  if (checked.length === 2 * vertices) return checked;
  throw new RangeError(`${call}: uvs must hold two numbers for each of the ${vertices} vertices, got ${checked.length}.`);
}

/** `corner` is where an edge begins that no other triangle runs back along, or -1 for a mesh that is closed and empty. */
export function openMesh(call: string, indices: ArrayLike<number>, corner: number): RangeError {
  const triangle = Math.floor(corner / 3);
  const edge = `from vertex ${indices[corner]} to ${indices[3 * triangle + ((corner + 1) % 3)]}`;
  const fault = corner < 0 ? 'that holds no volume' : `that is open, or wound both ways, at the edge of triangle ${triangle} ${edge}`;
  return new RangeError(`${call}: pressure needs a closed mesh, got one ${fault}.`);
}
