import { recordAt, TableId } from './memory';

/** What ties a vertex of a surface to its two nearest pins. The bridge writes it. */
@unmanaged
export class Tethers {
  firstPin: i32;
  /** Metres over the surface at rest. */
  firstLength: f32;
  /** The compliance of that path, in metres per newton. */
  firstGive: f32;
  secondPin: i32;
  secondLength: f32;
  secondGive: f32;
  /** Of the whole surface, in kilograms. */
  surfaceMass: f32;
}

// @inline
export function tethersAt(id: i32): Tethers {
  return recordAt<Tethers>(TableId.Tethers, id);
}
