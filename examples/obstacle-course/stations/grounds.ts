import { Voxels } from 'tautline/streaming';
import { COLORS, type Station, WIDTH } from '../site.ts';

/** Metres. */
const [LENGTH, CELL] = [8, 0.5];
export const BLOCK = 0.25;

const range = (count: number): number[] => Array.from({ length: count }, (_, i) => i);
/** 1 in the middle of a patch of ground, and 0 at its edges. */
const mound = (x: number, z: number): number => Math.sin((Math.PI * x) / LENGTH) * Math.sin((Math.PI * z) / WIDTH);

const [COLUMNS, ROWS] = [LENGTH / CELL + 1, WIDTH / CELL + 1];
const GRID = range(ROWS).flatMap((row) => range(COLUMNS).map((column) => [column * CELL, row * CELL]));

/** The number of blocks in a column of the voxels, above the floor. */
const blocksAt = (i: number, k: number): number => Math.round(5 * mound((i + 0.5) * BLOCK, (k + 0.5) * BLOCK));
export const BLOCK_COLUMNS = range(LENGTH / BLOCK).flatMap((i) => range(WIDTH / BLOCK).map((k) => ({ i, k, count: blocksAt(i, k) })));

export const mesh: Station = {
  length: LENGTH + 2,
  build(site) {
    site.floor(0, 2);
    const vertices = GRID.flatMap(([x, z], i) => [x, mound(x, z) * (0.8 + 0.1 * Math.sin(i * i)), z]);
    const cells = range(ROWS - 1).flatMap((row) => range(COLUMNS - 1).map((column) => row * COLUMNS + column));
    const indices = cells.flatMap((i) => [i, i + COLUMNS, i + 1, i + 1, i + COLUMNS, i + COLUMNS + 1]);
    site.add([2, 0, -WIDTH / 2], { shape: { type: 'mesh', vertices, indices }, color: 0xa08c7a });
    return [{ to: site.at(LENGTH + 2) }];
  },
};

export const heightField: Station = {
  length: LENGTH + 2,
  build(site) {
    site.floor(0, 2);
    const heights = GRID.map(([x, z]) => mound(x, z) * (0.8 + 0.25 * Math.cos(2 * x)));
    site.add([2 + LENGTH / 2, 0, 0], { shape: { type: 'heightfield', heights, columns: COLUMNS, rows: ROWS, size: [LENGTH, WIDTH] }, color: COLORS.grass });
    return [{ to: site.at(LENGTH + 2) }];
  },
};

export const voxels: Station = {
  length: LENGTH + 2,
  build(site) {
    site.floor(0, LENGTH + 2);
    const shape = new Voxels({ size: BLOCK, bounds: { min: [0, 0, 0], max: [LENGTH, 2, WIDTH] } });
    for (const { i, k, count } of BLOCK_COLUMNS) for (const j of range(count)) shape.set(i, j, k, true);
    site.add([2, 0, -WIDTH / 2], { shapes: [{ name: 'voxels', shape }], color: 0x8fbf6a });
    return [{ to: site.at(LENGTH + 2) }];
  },
};
