// A small tree of joints has far fewer freedoms than its bodies have, and the direct solver then takes those as its unknowns.
// The equations are the same: only the locked axes, which are springs in the sparse matrix, are met by construction.
import { Matrix } from '../../../math/rotation';
import { itemAt } from '../../../state/memory';
import { Wrench } from '../../joints/records';
import { Hull, Knuckle, Strut } from '../records';

/** For two freedoms, side by side in f64: the three components of a shift, and then those of a turn. */
export const PAIR_BYTES: usize = 96;

/** A body of a tree, or the fixed end of a joint. It starts with its inertia, to which its geometric stiffness is added. */
@unmanaged
export class Limb extends Matrix {
  /** Its move over the substep. */
  shift: v128;
  turn: v128;
  /** The torque of its geometric stiffness, if it turned freely. */
  drag: v128;
  /** What is not balanced, on it and all beyond it. */
  force: v128;
  torque: v128;
  /** To its joint, from its own centre and from its parent's. */
  arm: v128;
  parentArm: v128;
  /** Its move relative to its parent, at the joint: what closes the locked axes, and what the bends add. */
  closingShift: v128;
  closingTurn: v128;
  bendShift: v128;
  bendTurn: v128;
  /** 1 if it is the `b` of its joint, and −1 if the `a`. */
  sign: f32;
  /** None for a fixed end. */
  hull: Hull | null;
  /** None for a root, which has six freedoms of its own. */
  knuckle: Knuckle | null;
  parent: Limb;
  /** Parents come first. */
  next: Limb | null;
  previous: Limb | null;
  /** Its own freedoms. Those that move it all come before `end`. */
  begin: i32;
  end: i32;
  /** How each of those moves its centre. */
  jacobian: usize;
}

/** It starts with the move of its limb, at the joint, for a unit of it. */
@unmanaged
export class Freedom extends Wrench {
  strut: Strut;
}

@unmanaged
export class Tree {
  first: Limb | null;
  last: Limb | null;
  count: i32;
  freedoms: usize;
  /** The bytes in a row of a matrix, which has an even number of entries. */
  stride: usize;
  /** Lower triangles in f64: the masses alone, and the whole matrix or its factor. */
  masses: usize;
  matrix: usize;
  /** One f64 for each freedom: the inverse of its pivot, and the right-hand side or the step. */
  pivots: usize;
  steps: usize;
  /** A Jacobian for a contact. */
  spare: usize;

  @inline
  freedom(index: i32): Freedom {
    return itemAt<Freedom>(this.freedoms, index);
  }
}
