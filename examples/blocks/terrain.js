import { Voxels } from 'tautline/streaming';

/** Metres along the edge of a block, and of a bin. */
export const [BLOCK, BIN] = [0.5, 8];
/** The layers of blocks that can be changed. Below them is bedrock. */
export const [LOWEST, HIGHEST] = [-12, 20];

/** How many blocks high a column stands before any digging. Waves of unrelated lengths never repeat. */
export function levelAt(i, k) {
  return Math.round(-2.6 * Math.sin(i / 19 + 1.5 * Math.sin(k / 31)) - 2.4 * Math.sin(k / 11 + Math.sin(i / 23)) * Math.cos(i / 13));
}

export const createVoxels = () => new Voxels({ size: BLOCK, solid: (i, j, k) => j < levelAt(i, k) });

/** From 0 to 1, and always the same for the same three whole numbers. */
export function chance(a, b, c) {
  let bits = Math.imul(a, 0x9e3779b1) ^ Math.imul(b, 0x85ebca77) ^ Math.imul(c + 1, 0xc2b2ae3d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  return ((bits ^ (bits >>> 13)) >>> 0) / 2 ** 32;
}
