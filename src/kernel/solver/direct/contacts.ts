// Contacts in the direct solver: a bounded row (./bounds.ts) for each point and, for a manifold, rows for its sliding and twisting friction.
import { planeAlong } from '../../geometry/sphere-sweep';
import { laneVector, setLaneVector } from '../../math/lanes';
import { cross } from '../../math/rotation';
import { add, addScaled, dot, narrowed, scale, sub, vector, withoutW, withW, wOf, xOf, yOf, zero, zOf } from '../../math/vector';
import { Collider } from '../../state/collider';
import { nodeAt, NodeFlag } from '../../state/node';
import { Batch } from '../batch/batch';
import { biasRateOf, RIGID_FREQUENCY } from '../batch/contact-law';
import { isSoft } from '../batch/softness';
import { DRIFT_CORRECTION_SPEED, MOST_BIAS_SPEED } from '../batch/tolerances';
import { ContactBlock } from '../contacts/particles/blocks';
import { RigidBlock, SpatialVector } from '../contacts/rigid/blocks';
import { measureBound, reviewSlip, setDrift, sidewaysForceOf } from './bounds';
import { soften } from './cones';
import { BoundedRow, ContactRow, DirectContact, Group, Vertex } from './records';
import { aim } from './rows';

/**
 * In multiples of the group's rigidity. A point is stiffer than a link, so that a rope which is forced against a wall stretches and does not go
 * through. A face is softer, to tolerate rounding.
 */
const POINT_STIFFNESS = 10.0;
const FACE_STIFFNESS = 0.1;
/** In multiples of the mass of a group with joints. Its contacts often overconstrain it, and stiffer ones would fling it to correct a tiny error. */
const JOINTED_STIFFNESS = 8.0;
/** In least half extents: a smaller separation counts as 0, so that the rounding of four corners does not rock a box. */
const FLUSH: f32 = 2e-5;
/** In least half extents: a deeper overlap is removed by projection in the next interval, which adds no velocity. */
const PROJECTED_OVERLAP: f32 = 0.02;
/** Friction is solved again if its load has changed by more than this share. */
const LOAD_CHANGE = 0.02;
const JOINTED_LOAD_CHANGE = 0.05;

export function beginDirectContact(batch: Batch, group: Group, contact: DirectContact): void {
  const most: f32 = contact.isLinked ? (batch.isProjecting ? MOST_BIAS_SPEED : DRIFT_CORRECTION_SPEED) * batch.h : 0;
  if (contact.obstacle != null) followSurface(batch, contact);
  let least: f64 = Infinity;
  for (let row = contact.rows; row != null; row = row!.nextOfContact) least = min(least, (row.goal = separationOf(batch, contact, row)));
  const isJointed = group.jointBlocks != null;
  const rigidity = isJointed ? min(JOINTED_STIFFNESS * group.mass, group.rigidity) : group.rigidity;
  const flush = FLUSH * contact.size;
  const room = least - max<f64>(min<f64>(least, flush), -flush);
  contact.isSoft = isJointed && isSoft(batch);
  for (let row = contact.rows; row != null; row = row!.nextOfContact) {
    const separation = row.goal;
    // The goals of a face must lie in a plane, or its four corners would fight each other.
    const higher = separation - least;
    row.goal =
      (room > 0 ? -room : min<f64>(isJointed && batch.isProjecting ? -room : -room * biasRateOf(RIGID_FREQUENCY), most)) - (higher > flush ? higher : 0);
    row.stiffness = isJointed ? rigidity : rigidity * (contact.spread > 0 ? FACE_STIFFNESS : POINT_STIFFNESS);
    carryPins(batch, contact, row);
    if (contact.isSoft) soften(batch, contact, row, separation);
  }
  const friction = contact.friction;
  if (friction == null) return;
  if (friction != contact.rows) carryPins(batch, contact, friction);
  if (contact.isSoft) {
    // Each point of a soft contact has friction of its own.
    if (friction != contact.rows) friction.sideways = friction.frictionLimit = 0;
    if (contact.twist != null) changetype<BoundedRow>(contact.twist).stiffness = 0;
    return;
  }
  friction.sideways = rigidity;
  const twist = contact.twist;
  if (twist != null) twist.stiffness = rigidity * contact.spread * contact.spread;
  setDrift(friction, batch.isProjecting ? zero() : contact.conveyed);
  if (batch.isProjecting) contact.load = 0;
  else if (isJointed) {
    // Warm start: the friction spring starts as stretched as it was left, or the contact would creep.
    friction.driftX -= xOf(contact.frictionLambda) / rigidity;
    friction.driftY -= yOf(contact.frictionLambda) / rigidity;
    friction.driftZ -= zOf(contact.frictionLambda) / rigidity;
    if (twist != null) twist.goal = -wOf(contact.frictionLambda) / twist.stiffness;
  }
  limitFriction(contact);
  measureBound(friction);
  // A slipping contact keeps slipping, in its present direction.
  friction.slip = vector(0, 0, 0);
  reviewSlip(friction, false);
}

/** Finds the contact plane again. A rope may be drawn round an edge within an interval, and one plane for the whole interval would then block it where nothing does. */
function followSurface(batch: Batch, contact: DirectContact): void {
  const row = changetype<ContactRow>(contact.rows);
  const node = nodeAt(batch.nodeIn(contact.slotB));
  const offset = batch.offset(contact.slotB);
  const travel = withoutW(scale(row.b.startVelocity, batch.h));
  const plane = planeAlong(changetype<Collider>(contact.obstacle), node.x + xOf(offset), node.y + yOf(offset), node.z + zOf(offset), node.radius, travel);
  aim(row, xOf(plane), yOf(plane), zOf(plane));
  row.startSeparation = wOf(plane) - dot(plane, offset);
  setLaneVector(row.published - offsetof<ContactBlock>('support'), offsetof<ContactBlock>('normalX'), plane);
}

function separationOf(batch: Batch, contact: DirectContact, row: ContactRow): f32 {
  const moved = sub(motionAt(batch, contact, batch.offsets + contact.slotB, row.armB), motionAt(batch, contact, batch.offsets + contact.slotA, row.armA));
  return row.startSeparation + dot(narrowed(row.axisX, row.axisY, row.axisZ), moved);
}

/** `at` is the address of a velocity or an offset. */
function motionAt(batch: Batch, contact: DirectContact, at: usize, arm: v128): v128 {
  return contact.lane == null ? v128.load(at) : add(v128.load(at), cross(v128.load(at + batch.end), arm));
}

/** Sets the displacement of a contact's fixed ends, including what the rotation of their bodies adds. */
function carryPins(batch: Batch, contact: DirectContact, row: ContactRow): void {
  if (isPin(row.a)) row.a.coast(motionAt(batch, contact, batch.velocities + contact.slotA, row.armA), batch.h);
  if (isPin(row.b)) row.b.coast(motionAt(batch, contact, batch.velocities + contact.slotB, row.armB), batch.h);
}

// @inline
function isPin(end: Vertex): bool {
  return end.translation.mass == 0;
}

function limitFriction(contact: DirectContact): void {
  const frictionLimit = contact.coefficient * contact.load;
  changetype<BoundedRow>(contact.friction).frictionLimit = frictionLimit;
  const twist = contact.twist;
  if (twist == null) return;
  twist.most = frictionLimit * contact.spread;
  twist.least = -twist.most;
}

/** Updates a contact's friction after its rows were reviewed. Returns whether it must be solved again. */
export function reviewDirectContact(batch: Batch, contact: DirectContact, isSound: bool, mayYield: bool, isJointed: bool): bool {
  if (contact.isSoft) return false;
  const friction = contact.friction;
  let hasChanged = !mayYield && stopClosing(contact);
  if (isSound && (contact.lane != null || friction != null) && !batch.isProjecting && takeLoad(contact, isJointed ? JOINTED_LOAD_CHANGE : LOAD_CHANGE))
    hasChanged = true;
  if (friction != null && reviewSlip(friction, isSound)) hasChanged = true;
  return hasChanged;
}

/** Updates the friction limit from the present normal force. Returns whether that changes the force of a slip. */
function takeLoad(contact: DirectContact, tolerance: f64): bool {
  const friction = contact.friction;
  const before = contact.load;
  const twist = contact.twist;
  let load = 0.0;
  for (let row = contact.rows; row != null; row = row!.nextOfContact) load -= row.lambda;
  load = max(load, 0);
  const isSliding =
    (friction != null && friction.isSlipping) || (twist != null && (twist.side != 0 || abs(twist.lambda) > contact.coefficient * load * contact.spread));
  if (abs(load - before) <= tolerance * load && isSliding) return false;
  contact.load = load;
  if (friction != null) limitFriction(contact);
  return isSliding;
}

/**
 * Once points are no longer released, an active one may pull. It must not then pull its separation to 0, which would add energy. Returns whether any
 * goal changed.
 */
function stopClosing(contact: DirectContact): bool {
  let hasChanged = false;
  for (let row = contact.rows; row != null; row = row!.nextOfContact) {
    if (row.side != 0 || row.goal >= 0) continue;
    row.goal = 0;
    hasChanged = true;
  }
  return hasChanged;
}

/** Leaves the impulses of its points in the contact's lane, which tallies and saves them. A particle's friction is found there too. */
export function publishDirectContact(batch: Batch, contact: DirectContact): void {
  for (let row = contact.rows; row != null; row = row!.nextOfContact) store<f32>(row.published, (min(row.lambda, 0) as f32) / -batch.h);
}

export function tallyDirectContact(batch: Batch, contact: DirectContact): void {
  addFriction(batch, contact, offsetof<RigidBlock>() + offsetof<SpatialVector>('alongS'));
}

/** Adds the impulses of its friction in this substep to three fields of its lane: along s, along t and about n. */
function addFriction(batch: Batch, contact: DirectContact, fields: usize): void {
  const friction = contact.friction;
  const lane = changetype<RigidBlock>(contact.lane);
  const twist = contact.twist;
  if (friction == null) return;
  let frictionLambda = sidewaysForceOf(friction);
  for (let row = contact.rows; row != null; row = row!.nextOfContact) if (row != friction) frictionLambda = add(frictionLambda, sidewaysForceOf(row));
  const s = laneVector(changetype<usize>(lane.axis(1)), 0);
  const t = laneVector(changetype<usize>(lane.axis(2)), 0);
  contact.frictionLambda = withW(frictionLambda, twist == null ? 0 : (twist.lambda as f32));
  const forces = vector(dot(frictionLambda, s), dot(frictionLambda, t), wOf(contact.frictionLambda));
  setLaneVector(changetype<usize>(lane), fields, addScaled(laneVector(changetype<usize>(lane), fields), forces, -batch.rate));
}

export function saveDirectContact(batch: Batch, contact: DirectContact): void {
  const first = changetype<ContactRow>(contact.rows);
  for (let row = contact.rows; row != null; row = row!.nextOfContact) {
    const separation = separationOf(batch, contact, row);
    // With no links, no overlap is reported as caused by a load, so depenetration removes it.
    store<f32>(row.reportedSeparation, contact.isLinked ? separation : max<f32>(separation, 0));
    if (contact.isLinked && !contact.isSoft && separation < -PROJECTED_OVERLAP * contact.size)
      nodeAt(batch.nodeIn((isPin(first.a) ? first.b : first.a).slot)).flags |= NodeFlag.Displaced;
  }
  addFriction(batch, contact, offsetof<RigidBlock>('frictionImpulseS'));
}
