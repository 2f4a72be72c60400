// The direct solver's records. They live on the scratch stack for one batch, and work in f64.
// Stiffnesses are in kilograms (N/m × h²), and a multiplier λ is a force × h².
import { Matrix } from '../../math/rotation';
import { narrowed } from '../../math/vector';
import { itemAt, strideOf } from '../../memory/tables';
import { Collider } from '../../state/collider';
import { Rigid } from '../../state/rigid';
import { TriangleContact } from '../../state/triangle-contact';
import { LiveLink } from '../../state/work';
import { RigidBlock } from '../contacts/rigid/blocks';
import { LiveJoint } from '../joints/records';
import { Articulation, ArticulationLink } from './articulation-records';

/** Three unknowns of a group: the displacement of a particle, or the translation or the rotation of a body. */
@unmanaged
export class Vertex {
  /** At the start of the substep. */
  startVelocity: v128;
  /** What the solver last left in the batch, to tell what contacts have done since. */
  writtenVelocity: v128;
  mass: f64;
  /** The unknown: its displacement over the substep. */
  moveX: f64;
  moveY: f64;
  moveZ: f64;
  /** The displacement that it would make without its links. */
  freeX: f64;
  freeY: f64;
  freeZ: f64;
  /** The right-hand side, and after a solve the step. */
  stepX: f64;
  stepY: f64;
  stepZ: f64;
  /** Its diagonal block. Once factored as L·D·Lᵀ: 1/D on the diagonal, and L below it. */
  xx: f64;
  yx: f64;
  yy: f64;
  zx: f64;
  zy: f64;
  zz: f64;
  slot: usize;
  /** Its inverse mass, or an upper bound on that. */
  inverseMass: f32;
  /** The translation vertex of its particle or body: itself, unless it is a rotation or an attachment. */
  translation: Vertex;
  /** Set only on the translation vertex of a body. */
  body: SolverBody | null;
  /** In its group's list, which ends up in the order of elimination. */
  next: Vertex | null;
  previous: Vertex | null;
  /** Its matrix blocks to the vertices that are eliminated after it. */
  column: MatrixBlock | null;
  fills: Fill | null;
  group: Group | null;
  // For the symbolic factorisation only.
  parent: Vertex | null;
  matrixBlocks: MatrixBlock | null;
  /** The number of particles and bodies that it is coupled to. */
  degree: i32;
  /** Its place in the order of elimination, from 1. */
  rank: i32;
  /** It is in the dense core that remains when every tree, chain and ladder has been eliminated. */
  isCore: bool;
  isAttachment: bool;

  @inline
  addBlock(xx: f64, yx: f64, yy: f64, zx: f64, zy: f64, zz: f64): void {
    this.xx += xx;
    this.yx += yx;
    this.yy += yy;
    this.zx += zx;
    this.zy += zy;
    this.zz += zz;
  }

  @inline
  setBlock(xx: f64, yx: f64, yy: f64, zx: f64, zy: f64, zz: f64): void {
    this.xx = xx;
    this.yx = yx;
    this.yy = yy;
    this.zx = zx;
    this.zy = zy;
    this.zz = zz;
  }

  @inline
  addForce(x: f64, y: f64, z: f64): void {
    this.stepX += x;
    this.stepY += y;
    this.stepZ += z;
  }

  @inline
  get move(): v128 {
    return narrowed(this.moveX, this.moveY, this.moveZ);
  }

  @inline
  get free(): v128 {
    return narrowed(this.freeX, this.freeY, this.freeZ);
  }

  /** Sets the displacement to that of `h` seconds at a velocity. */
  @inline
  coast(velocity: v128, h: f64): void {
    this.moveX = h * f32x4.extract_lane(velocity, 0);
    this.moveY = h * f32x4.extract_lane(velocity, 1);
    this.moveZ = h * f32x4.extract_lane(velocity, 2);
  }
}

/** A point of a body. Its displacement and its step follow from those of the body. */
@unmanaged
export class Attachment extends Vertex {
  /** Its arm from the centre of mass: in the body's frame (for a link's attachment), at the start of the substep, and where forces now act. */
  local: v128;
  startArm: v128;
  arm: v128;
  /** The rotation that its geometric stiffness does not resist, and that stiffness over arm². */
  drift: v128;
  sideways: f64;
  owner: SolverBody;
  /** The link or joint that it belongs to. None for a contact's attachment. */
  row: Row | null;
  nextAttachment: Attachment | null;
}

/** The virtual vertex that an edge contact's row holds, as ./edge-contacts.ts describes it. */
@unmanaged
export class EdgeContact extends Vertex {
  source: TriangleContact;
  /** This is not in the group's list of contacts. */
  contact: DirectContact;
  /** From each end of the link to the other thing, and between those ends. */
  near: Row;
  far: Row;
  along: Row;
  nextEdgeContact: EdgeContact | null;
}

/** A body of a group. The inherited Matrix is its inertia, in the world's frame. */
@unmanaged
export class SolverBody extends Matrix {
  /** The mass of a locked axis. */
  lock: f64;
  /** The square of its longest arm, or of its own extent if that is more. */
  squaredSize: f64;
  /** A lower bound on its least moment of inertia. */
  leastMoment: f64;
  /** The geometric stiffness of all its attachments, over its inertia. */
  geometric: f64;
  /** How many of those have an arm long enough to rotate it. */
  arms: i32;
  rigid: Rigid;
  translation: Vertex;
  rotation: Vertex;
  matrixBlock: MatrixBlock;
  link: ArticulationLink | null;
  next: SolverBody | null;
}

/** The blocks of a row between a body and something else that moves. The row's own matrix block is in no list, and is passed on to these four. */
@unmanaged
export class OffDiagonalBlocks {
  row: Row;
  translations: MatrixBlock;
  rotationOfA: MatrixBlock;
  rotationOfB: MatrixBlock;
  rotations: MatrixBlock;
  next: OffDiagonalBlocks | null;
}

/** The off-diagonal block between two vertices. Its rows belong to the one that is eliminated first. */
@unmanaged
export class MatrixBlock {
  xx: f64;
  xy: f64;
  xz: f64;
  yx: f64;
  yy: f64;
  yz: f64;
  zx: f64;
  zy: f64;
  zz: f64;
  a: Vertex;
  /** After ordering, the vertex that is eliminated later. */
  b: Vertex;
  nextAtA: MatrixBlock | null;
  nextAtB: MatrixBlock | null;
  nextInColumn: MatrixBlock | null;
}

/** A block of fill-in: eliminating a vertex couples each two of its neighbours. */
@unmanaged
export class Fill {
  first: MatrixBlock;
  second: MatrixBlock;
  target: MatrixBlock;
  next: Fill | null;
}

/** A link. Its vectors point from `a` to `b`. */
@unmanaged
export class Row {
  /** From one node to the other, at the start of the interval. */
  tickX: f64;
  tickY: f64;
  tickZ: f64;
  /** At the start of the substep. */
  startX: f64;
  startY: f64;
  startZ: f64;
  /** The direction in which it pulls. */
  axisX: f64;
  axisY: f64;
  axisZ: f64;
  /** The change over the substep that its sideways stiffness does not resist. */
  driftX: f64;
  driftY: f64;
  driftZ: f64;
  restLength: f64;
  /** The length at which it would pull with no force. */
  goal: f64;
  /** Its length less `goal`, at the present displacements. */
  error: f64;
  stiffness: f64;
  sideways: f64;
  lambda: f64;
  total: f64;
  /** The weight of a metre of linearisation error in the test of convergence. */
  weight: f64;
  a: Vertex;
  b: Vertex;
  matrixBlock: MatrixBlock | null;
  next: Row | null;
  /** Among all the rows of its group. */
  nextOfAll: Row | null;
  link: i32;
  live: LiveLink;
  isBounded: bool;
  isJoint: bool;
  /** It only passes on what an edge contact gives it. */
  isPart: bool;
  isSlack: bool;
  /** Its rest length is 0, so it has no direction and pulls the same every way. */
  isPoint: bool;
  /** It is left out: broken, or a spring during projection. */
  isIdle: bool;
  isTaut: bool;
}

/**
 * A linear row whose forces have bounds, as ./bounds.ts describes it. Of a Row's fields it uses the ends, the axis, the drift, the goal, the two
 * stiffnesses and λ.
 */
@unmanaged
export class BoundedRow extends Row {
  /** The direction in which it slips. */
  slip: v128;
  slipLength: f64;
  /** The part of Δ − drift that is across the axis. */
  acrossX: f64;
  acrossY: f64;
  acrossZ: f64;
  least: f64;
  most: f64;
  frictionLimit: f64;
  /** The coefficient of friction of a soft point, or 0. */
  cone: f64;
  /** 1 while it is at `most`, −1 at `least`, and 0 between. */
  side: i32;
  /** The direct contact that it brings into its group. Only one row of each contact has this. */
  contact: DirectContact | null;
  edgeContact: EdgeContact | null;
  isSlipping: bool;

  /** It exerts nothing. */
  @inline
  get isLoose(): bool {
    return this.side > 0 && this.most == 0 && (this.sideways == 0 || this.frictionLimit == 0);
  }
}

/** One axis of a joint, as ./joints.ts describes it. */
@unmanaged
export class AxisRow {
  stiffness: f64;
  bias: f64;
  /** The displacement along the axis over the substep, as of the last solve. */
  move: f64;
  /** For each of its constraint rows, a byte: −1, 0 or 1 for the linear piece that the row is on. */
  sides: i64;
  /** The stiffnesses of their stiff pieces. */
  hold: f64;
  friction: f64;
  motor: f64;
  limit: f64;
}

/** A joint: the row between its anchors, followed in memory by six AxisRows. Of a Row's fields it uses the ends and λ. */
@unmanaged
export class JointBlock extends Row {
  joint: LiveJoint;
  /** Bit masks of the joint's constraint rows that it solves, and of those among them that may switch pieces. */
  rows: i32;
  piecewiseRows: i32;
  /** The row between the rotation vertices of its bodies. It is in no list. */
  angularRow: Row;

  @inline
  get nextJointBlock(): JointBlock | null {
    return changetype<JointBlock | null>(this.next);
  }

  @inline
  axisRow(index: i32): AxisRow {
    return itemAt<AxisRow>(changetype<usize>(this) + strideOf<JointBlock>(), index);
  }

  /** A constraint row's index is 4 × its axis + its kind. */
  @inline
  side(row: i32): i32 {
    return load<i8>(changetype<usize>(this.axisRow(row >> 2)) + (row & 3), offsetof<AxisRow>('sides'));
  }

  @inline
  stiffnessAt(row: i32): usize {
    return changetype<usize>(this.axisRow(row >> 2)) + 8 * (row & 3) + offsetof<AxisRow>('hold');
  }

  @inline
  setSide(row: i32, side: i32): void {
    store<i8>(changetype<usize>(this.axisRow(row >> 2)) + (row & 3), side, offsetof<AxisRow>('sides'));
  }
}

/** A row of a contact, at one point. */
@unmanaged
export class ContactRow extends BoundedRow {
  armA: v128;
  armB: v128;
  startSeparation: f32;
  /** The addresses in its contact's lane at which it stores its impulse and its separation. */
  published: usize;
  reportedSeparation: usize;
  nextOfContact: ContactRow | null;
}

/** A contact. The direct solver finds its forces, which may be a whole rope's load. */
@unmanaged
export class DirectContact {
  /** The λ of its friction on `a` in the last substep, with that of its twist in w. */
  frictionLambda: v128;
  /** On a conveyor: the sliding that its friction aims for in a substep, in metres. */
  conveyed: v128;
  /** The sum of its points' λ, as last used for the friction limit. */
  load: f64;
  coefficient: f64;
  spread: f64;
  /** Its least half extent. */
  size: f32;
  slotA: usize;
  slotB: usize;
  rows: ContactRow | null;
  /** For a particle: the static shape that it touches, unless that is flat. */
  obstacle: Collider | null;
  /** These three are for a manifold, but an edge contact has `friction` too. With one point, the row of that point is also the one for friction. */
  lane: RigidBlock | null;
  friction: ContactRow | null;
  twist: BoundedRow | null;
  next: DirectContact | null;
  /** One of its ends has links, so nothing else removes its overlap. */
  isLinked: bool;
  /** It follows ./cones.ts. */
  isSoft: bool;
}

/** Free particles and bodies that links join, which are solved as one system. */
@unmanaged
export class Group {
  mass: f64;
  leastMass: f64;
  /** The stiffness that stands for rigid. */
  rigidity: f64;
  first: Vertex | null;
  last: Vertex | null;
  /** One vertex for each link end that is fixed. */
  pins: Vertex | null;
  allRows: Row | null;
  /** Those of links. */
  rows: Row | null;
  bounds: BoundedRow | null;
  jointBlocks: JointBlock | null;
  /** The blocks of its couplings, which have one axis and no ends. */
  couplings: JointBlock | null;
  contacts: DirectContact | null;
  edgeContacts: EdgeContact | null;
  bodies: SolverBody | null;
  attachments: Attachment | null;
  offDiagonals: OffDiagonalBlocks | null;
  /** If it has this, it has no matrix blocks and no order. */
  articulation: Articulation | null;
  next: Group | null;
  canBreak: bool;
  hasSlack: bool;
  /** Nothing in it does work. */
  isPassive: bool;
  /** Its joints close a loop, if only through fixed bodies. */
  hasLoop: bool;
  /** In this substep it is solved by Newton's method, in which its links follow their present directions. */
  isImplicit: bool;
  /** It has needed Newton's method in this interval. */
  neededNewton: bool;
}
