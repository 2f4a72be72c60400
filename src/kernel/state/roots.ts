// What lasts from tick to tick outside the tables and the settings. All other static memory is constant or temporary.

@unmanaged
export class Roots {
  /** One bit for each level of the grid that holds a sphere. */
  occupiedLevels: u64;
  /** The root of the broad phase's tree, or NONE. */
  tree: i32;
  /** Pairs that were added since they were last sorted. */
  newPairs: u32;
  /** Bytes of the Cooked table that no deformable uses. */
  unusedCooked: usize;
}

const ROOTS = memory.data(offsetof<Roots>(), 8);

// @inline
export function roots(): Roots {
  return changetype<Roots>(ROOTS);
}
