// An island in joint space. It lives on the scratch stack. Positions are along the world's axes, from an origin near the island.
import { DenseSystem } from '../../math/dense';
import { Rotation64, Spatial, SpatialInertia, Vector64, vector64At } from '../../math/spatial';
import { Joint } from '../../state/joint';
import { Link } from '../../state/link';
import { Pair } from '../../state/pair';
import { Rigid } from '../../state/rigid';
import { Integrator } from '../../state/settings';

const SLOT_BYTES: usize = 48;

// @inline
function slotOf<T>(record: usize, start: usize, index: usize): T {
  return changetype<T>(record + ((start + 15) & ~15) + SLOT_BYTES * index);
}

/** A dynamic body, or something fixed that one hangs from or touches. */
@unmanaged
export class TreeBody {
  id: i32;
  /** Null if it is fixed. */
  parent: TreeBody | null;
  /** The first of the joints that lead to it, or null if it floats. */
  link: Link | null;
  joint: Joint | null;
  rigid: Rigid;
  /** Its degrees of freedom, and the last of those that move it. */
  dofs: usize;
  lastDof: Coordinate | null;
  next: TreeBody | null;
  previous: TreeBody | null;
  mass: f64;
  /** See ../../state/seal.ts. */
  fingerprint: f64;
  /** Its last three degrees of freedom turn it about its own axes. */
  hasBall: bool;
  isListed: bool;

  /** Of its centre of mass. */
  @inline
  get position(): Vector64 {
    return slotOf<Vector64>(changetype<usize>(this), offsetof<TreeBody>(), 0);
  }

  /** Where its joint holds it, from its centre of mass and in its frame. */
  @inline
  get pivot(): Vector64 {
    return vector64At(changetype<usize>(this.position) + 24);
  }

  @inline
  get rotation(): Rotation64 {
    return slotOf<Rotation64>(changetype<usize>(this), offsetof<TreeBody>(), 1);
  }

  /** If it `hasBall`: from frame A to frame B. */
  @inline
  get ballRotation(): Rotation64 {
    return slotOf<Rotation64>(changetype<usize>(this), offsetof<TreeBody>(), 2);
  }

  @inline
  get velocity(): Spatial {
    return slotOf<Spatial>(changetype<usize>(this), offsetof<TreeBody>(), 3);
  }

  /** What it would be if no coordinate accelerated. */
  @inline
  get acceleration(): Spatial {
    return slotOf<Spatial>(changetype<usize>(this), offsetof<TreeBody>(), 4);
  }

  /** What its joint must pass to it and to all beyond it. */
  @inline
  get load(): Spatial {
    return slotOf<Spatial>(changetype<usize>(this), offsetof<TreeBody>(), 5);
  }

  @inline
  get addedLoad(): Spatial {
    return slotOf<Spatial>(changetype<usize>(this), offsetof<TreeBody>(), 6);
  }

  @inline
  get inertia(): SpatialInertia {
    return slotOf<SpatialInertia>(changetype<usize>(this), offsetof<TreeBody>(), 7);
  }

  /** With all the bodies beyond it. */
  @inline
  get compositeInertia(): SpatialInertia {
    return slotOf<SpatialInertia>(changetype<usize>(this), offsetof<TreeBody>(), 9);
  }

  /** Past its last degree of freedom. */
  @inline
  get dofsEnd(): usize {
    return changetype<usize>(this.lastDof) + COORDINATE_BYTES;
  }

  @inline
  ballDof(axis: i32): Coordinate {
    return changetype<Coordinate>(this.dofsEnd - COORDINATE_BYTES * (3 - axis));
  }

  /** The bytes of a Jacobian that can move it. */
  @inline
  get span(): usize {
    return this.lastDof == null ? 0 : changetype<Coordinate>(this.lastDof).end;
  }
}

/** Those up to its inertia must start as zero. */
export const TREE_BODY_HEAD: usize = ((offsetof<TreeBody>() + 15) & ~15) + 7 * SLOT_BYTES;
export const TREE_BODY_BYTES: usize = TREE_BODY_HEAD + 4 * SLOT_BYTES;

/** A degree of freedom, a distance joint or a coupling. The inherited Spatial is the motion of a unit of a degree of freedom. */
@unmanaged
export class Coordinate extends Spatial {
  position: f64;
  speed: f64;
  /** For a distance joint: see ./armatures.ts. */
  drift: f64;
  /** What its dampers take from its effort for a unit of acceleration, and its motor's part of that. */
  resistance: f64;
  motorResistance: f64;
  /** Its motor's effort, unless that is a constraint. */
  effort: f64;
  motor: SoftConstraint | null;
  /** Record 0 if nothing acts on it. */
  options: Joint;
  /** A dense row, of which the bytes from `begin` to `end` count. That of a degree of freedom has its 1 just before `end`. */
  jacobian: usize;
  begin: usize;
  end: usize;
  /** The degree of freedom before it, toward the root. */
  parent: Coordinate | null;
  /** The next on which anything acts. */
  next: Coordinate | null;
  /** Those of a coupling. */
  terms: CoordinateTerm | null;
  /** Its position is an angle of a ball, for which its options' limits and rest position do not hold. */
  isOfBall: bool;

  /** Its entry of a vector, if it is a degree of freedom. */
  @inline
  entryOf(entries: usize): usize {
    return entries + this.end - 8;
  }
}

export const COORDINATE_BYTES: usize = (offsetof<Coordinate>() + 15) & ~15;

@unmanaged
export class CoordinateTerm {
  ratio: f64;
  coordinate: Coordinate;
  next: CoordinateTerm | null;
}

export enum ConstraintKind {
  /** One row, whose force lies between two bounds. */
  Bounded,
  /** A contact: a row along its normal, and up to five rows of friction. */
  Pyramidal,
  Elliptic,
}

/** The inherited Spatial is what a unit of its force exerts on the constraint's first body. */
@unmanaged
export class ConstraintRow extends Spatial {
  /** Its acceleration, less the one that it aims for. */
  residual: f64;
  /** What a whole Newton step adds to that. */
  change: f64;
  force: f64;
  friction: f64;
  /** The constraint's Hessian has `diagonal`, has `mixed` between this row and the first, and adds `slipCurvature` × slip·slipᵀ. */
  diagonal: f64;
  mixed: f64;
  slip: f64;
  weighted: f64;
  jacobian: usize;
}

export const CONSTRAINT_ROW_BYTES: usize = (offsetof<ConstraintRow>() + 15) & ~15;
export const CONSTRAINT_HEAD: usize = (offsetof<SoftConstraint>() + 15) & ~15;

/** It is followed by its rows. */
@unmanaged
export class SoftConstraint {
  /** Force for a unit of residual. */
  stiffness: f64;
  /** The bounds of a Bounded one. */
  low: f64;
  high: f64;
  /** The slope of an Elliptic one's cone, in the space in which that is round. */
  slope: f64;
  slipCurvature: f64;
  kind: i32;
  /** Which piece of its cost it is on. */
  piece: i32;
  /** The bytes of its Jacobians that count. */
  begin: usize;
  end: usize;
  rowsEnd: usize;
  next: SoftConstraint | null;
  /** If it acts between two bodies: those, and the manifold or the joint that is told its force. */
  a: TreeBody | null;
  b: TreeBody | null;
  point: TouchPoint | null;
  closure: Closure | null;
  /** If it is a limit: the record that is told its force. */
  limited: Joint | null;

  @inline
  get rows(): usize {
    return changetype<usize>(this) + CONSTRAINT_HEAD;
  }

  @inline
  row(index: i32): ConstraintRow {
    return changetype<ConstraintRow>(this.rows + CONSTRAINT_ROW_BYTES * index);
  }
}

/** A point of a manifold. */
@unmanaged
export class TouchPoint extends Vector64 {
  separation: f64;
  pair: Pair;
  index: i32;
  a: TreeBody;
  b: TreeBody;
  next: TouchPoint | null;
}

/** A joint or a distance constraint that is no part of a tree. */
@unmanaged
export class Closure {
  link: Link;
  a: TreeBody;
  b: TreeBody;
  /** That of a distance joint. */
  length: Coordinate | null;
  next: Closure | null;
}

@unmanaged
export class Multibody extends DenseSystem {
  originX: f64;
  originY: f64;
  originZ: f64;
  /** Seconds in a step. */
  h: f64;
  /** With this one. */
  stepsLeft: i32;
  integrator: i32;
  /** Each dynamic body comes after its parent. */
  first: TreeBody | null;
  last: TreeBody | null;
  /** It stands for all that is static, and for the parent of what floats. */
  ground: TreeBody;
  dofs: usize;
  dofsEnd: usize;
  /** The first of the coordinates on which anything acts, and of the last of those, which are no degrees of freedom: distances, and then couplings. */
  coordinates: Coordinate | null;
  derived: Coordinate | null;
  /** The first of those that couplings sum and that no force moves. */
  given: Coordinate | null;
  points: TouchPoint | null;
  closures: Closure | null;
  constraints: SoftConstraint | null;
  /** Vectors. The imbalance is M·a less all forces but those of constraints, and `reactions` are those. */
  accelerations: usize;
  imbalance: usize;
  reactions: usize;
  bias: usize;
  spare: usize;
  /** Some coordinate has a resistance that is not in the mass matrix. */
  isDamped: bool;
  /** The matrix is factored for the pieces that the constraints are on. */
  isFactored: bool;

  @inline
  get origin(): Vector64 {
    return vector64At(changetype<usize>(this) + offsetof<Multibody>('originX'));
  }

  /** The share of a step for which the forces' velocities lie ahead of those at its start. */
  @inline
  get lead(): f64 {
    return this.integrator == Integrator.Midpoint ? 0.5 : 0;
  }
}

const TEMPORARIES = memory.data(8 * 48, 16);

/** Room for intermediate results, which no function keeps across a call. Joint space is solved on one thread. */
// @inline
export function temporary<T>(index: usize): T {
  return changetype<T>(TEMPORARIES + 48 * index);
}
