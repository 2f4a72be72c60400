// The record of a cooked triangle mesh or height field. Its arrays follow it, at offsets from its own address, so it may lie anywhere.
import { Place } from './place';

/** It begins with the centre of its collider, in the frame of its vertices. */
@unmanaged
export class TriangleMesh extends Place {
  /** The half extents of its bounds, about that centre. */
  halfX: f64;
  halfY: f64;
  halfZ: f64;
  /** Its size, with its arrays. */
  bytes: usize;
  /** The root of its tree. */
  root: i32;
  /** Four i32 for each triangle, in the order of the tree: three vertices, and its index as it was given. */
  triangles: usize;
  triangleCount: i32;
  /** Three f32 for each vertex, or one for each height. */
  vertices: usize;
  /** Where f32 would round the vertices too much: the same again, for what is left over. Otherwise 0. */
  remainders: usize;
  /** The vertices of a height field along x and z. A mesh has none. */
  columns: i32;
  rows: i32;
  /** Metres: how far rounding may have moved a vertex. */
  rounding: f64;
  /** Some height of its field is NaN. */
  hasHoles: bool;
}
