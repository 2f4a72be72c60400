/** A bin's place in the grid. Bin `[0, 0, 0]` spans 0 to `size` along each axis. */
export type BinCoordinates = [i: number, j: number, k: number];
