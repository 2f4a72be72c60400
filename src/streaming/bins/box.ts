/** The low x, y and z, and then the high. In metres, or in whole bins with both ends included. */
export type Box = number[];

/** It holds nothing. */
export const emptyBox = (): Box => [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];

export function clearBox(box: Box): void {
  for (let side = 0; side < 6; side++) box[side] = side < 3 ? Infinity : -Infinity;
}

/** Grows `box` to hold the point that starts at `numbers[at]`. */
export function enclose(box: Box, numbers: ArrayLike<number>, at: number): void {
  for (let axis = 0; axis < 3; axis++) {
    box[axis] = Math.min(box[axis], numbers[at + axis]);
    box[axis + 3] = Math.max(box[axis + 3], numbers[at + axis]);
  }
}

export function holds(box: Box, point: readonly number[]): boolean {
  return point[0] >= box[0] && point[0] <= box[3] && point[1] >= box[1] && point[1] <= box[4] && point[2] >= box[2] && point[2] <= box[5];
}
