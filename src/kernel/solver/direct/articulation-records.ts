// The records of an articulation: a small tree of joints, solved in reduced coordinates. It has far fewer degrees of freedom than its bodies have, so
// the direct solver takes those as its unknowns. The equations are the same, except that the locked axes, which are stiff springs in the sparse
// matrix, are met by construction.
import { DenseSystem } from '../../math/dense';
import { Matrix } from '../../math/rotation';
import { itemAt } from '../../memory/tables';
import { Wrench } from '../joints/records';
import { AxisRow, JointBlock, SolverBody } from './records';

/** A Jacobian's bytes for two degrees of freedom, side by side in f64: three components of translation, and then three of rotation. */
export const PAIR_BYTES: usize = 96;

/** A body of an articulation, or the fixed end of a joint. The inherited Matrix is its inertia plus its geometric stiffness. */
@unmanaged
export class ArticulationLink extends Matrix {
  /** Its displacement and rotation over the substep. */
  translation: v128;
  deltaRotation: v128;
  /** The torque that its geometric stiffness would exert if it rotated freely. */
  dampingTorque: v128;
  /** The unbalanced force and torque on this link and all its descendants. */
  force: v128;
  torque: v128;
  /** To its joint, from its own centre and from its parent's. */
  arm: v128;
  parentArm: v128;
  /** Its displacement relative to its parent, at the joint: the part that closes the locked axes, and the second-order part. */
  closingTranslation: v128;
  closingRotation: v128;
  secondOrderTranslation: v128;
  secondOrderRotation: v128;
  /** 1 if it is the `b` of its joint, and −1 if the `a`. */
  sign: f32;
  /** None for a fixed end. */
  body: SolverBody | null;
  /** None for a root, which has six degrees of freedom of its own. */
  jointBlock: JointBlock | null;
  parent: ArticulationLink;
  /** Parents come first. */
  next: ArticulationLink | null;
  previous: ArticulationLink | null;
  /** The range of its own degrees of freedom. All those that move it come before `end`. */
  begin: i32;
  end: i32;
  /** How each degree of freedom before `end` moves and rotates it, at its centre. */
  jacobian: usize;
}

/** A degree of freedom. The inherited Wrench is the motion of its link, at the joint, for a unit of it. */
@unmanaged
export class Dof extends Wrench {
  axisRow: AxisRow;
}

@unmanaged
export class Articulation extends DenseSystem {
  first: ArticulationLink | null;
  last: ArticulationLink | null;
  dofs: usize;
  /** A Jacobian for a contact. */
  spare: usize;

  @inline
  dof(index: i32): Dof {
    return itemAt<Dof>(this.dofs, index);
  }
}
