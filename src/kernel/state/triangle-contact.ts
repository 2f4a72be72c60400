// A contact with a triangle or an edge of a deformable. It has four ends, and the vector between its two nearest points is Σ weight × position. Unlike
// other contacts it keeps no plane for the whole tick, since cloth folds round what hits it: it is measured again as the ends move.
import { Collider } from './collider';
import { Manifold } from './manifold';
import { Rigid } from './rigid';

export enum TriangleContactKind {
  /** End 0 is a sphere, and the others are the corners of a triangle. */
  Triangle,
  /** The same for a segment. End 3 repeats end 2. */
  Segment,
  /** The segment from end 0 to end 3, against that from 1 to 2. */
  Crossing,
  /** A collider of end 0, against the segment from 1 to 2. */
  Shape,
}

@unmanaged
export class TriangleContact {
  /** Four node ids until its batch begins, and then their slots. */
  ends: v128;
  /** The barycentric weight of each end. Those of the first object are above 0. */
  weights: v128;
  /** xyz: the normal, pointing at the first object. w: the separation. Both are as of when it was last measured. */
  plane: v128;
  /** If a heavy thing presses the triangle on something static: the normal of that, and in w how far the thing can go before it pinches the cloth. Otherwise zero. */
  backing: v128;
  /** xyz: Σ weight × offset, when it was last measured. w: the square of how far that may change before it is measured again. */
  moved: v128;
  /** The positions of ends 0, 2 and 3 relative to end 1, at the start of the tick. */
  first: v128;
  second: v128;
  third: v128;
  /** For a body: from its node to the centre of its sphere, at the start of the tick, and to where it touches. */
  centre: v128;
  arm: v128;
  next: TriangleContact | null;
  /** If end 0 is a body. */
  rigid: Rigid | null;
  collider: Collider;
  /** Where its force is summed, if anything may ask for that. `sign` is 1 if end 0 is the pair's `a`, and otherwise −1. */
  manifold: Manifold | null;
  sign: f32;
  /** The distance at which they touch, and the part of that which is the first object's radius. */
  thickness: f32;
  radius: f32;
  friction: f32;
  /** The id of end 1, and of an end that the solver moves. */
  base: i32;
  mover: i32;
  /** The vertex whose tethers brace it against a heavy first object, or −1, and the impulse that each of those has taken in this interval. */
  braced: i32;
  nearImpulse: f32;
  farImpulse: f32;
  kind: u8;
  /** Its nearest points are inside a triangle, or inside both of two segments. */
  isInside: bool;
  /** It is routed to the direct solver. */
  isDirect: bool;
  hasFriction: bool;
  /**
   * Its overlap is undone slowly. More speed would shake what is buried in a soft solid, whose triangles on opposite sides push against each other,
   * and would shoot cloth out from under a body.
   */
  isGentle: bool;
  /** The first object is heavy, and the triangle belongs to cloth that is tethered to fixed pins and should not stretch. */
  isCaught: bool;

  /** The node id of an end, valid until its batch begins. */
  @inline
  node(end: usize): i32 {
    return load<i32>(changetype<usize>(this) + 4 * end);
  }

  /** The slot of an end, which overlays `node` once its batch has begun. */
  @inline
  slot(end: usize): usize {
    return load<usize>(changetype<usize>(this) + 4 * end);
  }

  @inline
  weight(index: usize): f32 {
    return load<f32>(changetype<usize>(this) + 4 * index, offsetof<TriangleContact>('weights'));
  }
}
