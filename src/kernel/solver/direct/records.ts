// The direct solver's records. They live on the scratch stack for one batch, and work in f64.
// Stiffnesses are in kilograms (N/m × h²), and a multiplier λ is a force × h².

/** A particle of a group. */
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
  /** In its group's list, which ends up in the order of elimination. */
  next: Vertex | null;
  previous: Vertex | null;
  /** Its couplings to the vertices that are eliminated after it. */
  column: Coupling | null;
  fills: Fill | null;
  group: Group | null;
  // For planning only.
  parent: Vertex | null;
  couplings: Coupling | null;
  degree: i32;
  /** Its place in the order of elimination, from 1. */
  rank: i32;
  /** It is still there when every tree, chain and ladder has been peeled away. */
  isCore: bool;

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
  addForce(x: f64, y: f64, z: f64): void {
    this.stepX += x;
    this.stepY += y;
    this.stepZ += z;
  }

  /** Sets the move to that of `h` seconds at a velocity. */
  @inline
  coast(velocity: v128, h: f64): void {
    this.moveX = h * f32x4.extract_lane(velocity, 0);
    this.moveY = h * f32x4.extract_lane(velocity, 1);
    this.moveZ = h * f32x4.extract_lane(velocity, 2);
  }
}

/** The off-diagonal block between two vertices. Its rows belong to the one that is eliminated first. */
@unmanaged
export class Coupling {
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
  /** Once planned, the one that is eliminated later. */
  b: Vertex;
  nextAtA: Coupling | null;
  nextAtB: Coupling | null;
  nextInColumn: Coupling | null;
}

/** Eliminating a vertex couples each two of its neighbours. */
@unmanaged
export class Fill {
  first: Coupling;
  second: Coupling;
  target: Coupling;
  next: Fill | null;
}

/** A link. Its vectors point from `a` to `b`. */
@unmanaged
export class Row {
  /** At the start of the tick. */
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
  /** Its length less `goal`, at the present moves. */
  error: f64;
  stiffness: f64;
  sideways: f64;
  lambda: f64;
  total: f64;
  /** What a metre of unexpected error counts for, in the test of convergence. */
  weight: f64;
  a: Vertex;
  b: Vertex;
  coupling: Coupling | null;
  next: Row | null;
  link: i32;
  /** Its place among the tick's live links. */
  index: i32;
  isSlack: bool;
  /** Its rest length is 0, so it has no direction and pulls the same every way. */
  isPoint: bool;
  /** It is left out: broken, or a spring while mending. */
  isIdle: bool;
  isTaut: bool;
}

/** A contact with something fixed. The direct solver finds its normal force, which may be a whole rope's load. */
@unmanaged
export class Support {
  normalX: f64;
  normalY: f64;
  normalZ: f64;
  startGap: f64;
  /** The least move along the normal. */
  floor: f64;
  vertex: Vertex;
  /** The slot of the fixed thing. */
  obstacle: usize;
  /** Its lane of a ContactBlock. */
  lane: usize;
  next: Support | null;
  isPressed: bool;
}

/** Free particles that links join, which are solved as one system. */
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
  rows: Row | null;
  supports: Support | null;
  next: Group | null;
  /** A contact may change a velocity of it. */
  isTouched: bool;
  canBreak: bool;
  hasSlack: bool;
  /** In this substep, its links follow their present directions. */
  isImplicit: bool;
  /** They have had to in this tick. */
  hasStruggled: bool;
}
