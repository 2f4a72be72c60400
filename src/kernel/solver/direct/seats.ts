// A seat is a contact in the direct solver: a bounded row for each point and, for a manifold, rows for its friction.
import { laneVector, setLaneVector } from '../../math/lanes';
import { cross } from '../../math/rotation';
import { add, addScaled, dot, narrowed, scale, sub, vector, withoutW, withW, wOf, xOf, yOf, zOf } from '../../math/vector';
import { planeAlong } from '../../narrowphase/sweep';
import { Collider } from '../../state/collider';
import { nodeAt, NodeFlag } from '../../state/node';
import { Batch } from '../batch';
import { ContactBlock } from '../particles/blocks';
import { ANCHORED_PUSH, CREEP_SPEED, MOST_PUSH_SPEED } from '../contacts';
import { RigidBlock, Screw } from '../rigid/blocks';
import { isSoft } from '../softness';
import { measureBound, reviewSlip, sidewaysForceOf } from './bounds';
import { soften } from './cones';
import { Bound, Group, Prop, Seat, Vertex } from './records';
import { aim } from './rows';

/** In rigidities. A point is stiffer than a link, so that a rope which is forced against a wall stretches and does not go through. A face must forgive rounding. */
const POINT_STIFFNESS = 10.0;
const FACE_STIFFNESS = 0.1;
/** In masses of a group with joints. Its contacts often hold more than it has freedom for, and any stiffer they would fling it to close a hair's breadth. */
const JOINTED_STIFFNESS = 8.0;
/** In girths: a gap of less than this is none, so that the rounding of four corners does not rock a box. */
const FLUSH: f32 = 2e-5;
/** In girths: an overlap beyond this is mended by the next tick, which gives no speed. */
const STRAY: f32 = 0.02;
/** Friction is solved again if its load has changed by more than this share. */
const LOAD_CHANGE = 0.02;
const JOINTED_LOAD_CHANGE = 0.05;

export function beginSeat(batch: Batch, group: Group, seat: Seat): void {
  const most: f32 = seat.isLinked ? (batch.isMending ? MOST_PUSH_SPEED : CREEP_SPEED) * batch.h : 0;
  if (seat.obstacle != null) followSurface(batch, seat);
  let least: f64 = Infinity;
  for (let prop = seat.props; prop != null; prop = prop!.nextOfSeat) least = min(least, (prop.goal = gapOf(batch, seat, prop)));
  const isJointed = group.knuckles != null;
  const rigidity = isJointed ? min(JOINTED_STIFFNESS * group.mass, group.rigidity) : group.rigidity;
  const flush = FLUSH * seat.size;
  const room = least - max<f64>(min<f64>(least, flush), -flush);
  seat.isSoft = isJointed && isSoft(batch);
  for (let prop = seat.props; prop != null; prop = prop!.nextOfSeat) {
    const gap = prop.goal;
    // The goals of a face must lie in a plane, or its four corners would fight each other.
    const higher = gap - least;
    prop.goal = (room > 0 ? -room : min<f64>(isJointed && batch.isMending ? -room : -room * ANCHORED_PUSH, most)) - (higher > flush ? higher : 0);
    prop.stiffness = isJointed ? rigidity : rigidity * (seat.spread > 0 ? FACE_STIFFNESS : POINT_STIFFNESS);
    carryPins(batch, seat, prop);
    if (seat.isSoft) soften(batch, seat, prop, gap);
  }
  const friction = seat.friction;
  if (friction == null) return;
  if (friction != seat.props) carryPins(batch, seat, friction);
  if (seat.isSoft) {
    // Each point has friction of its own.
    if (friction != seat.props) friction.sideways = friction.grip = 0;
    if (seat.twist != null) changetype<Bound>(seat.twist).stiffness = 0;
    return;
  }
  friction.sideways = rigidity;
  const twist = seat.twist;
  if (twist != null) twist.stiffness = rigidity * seat.spread * seat.spread;
  if (batch.isMending) seat.load = 0;
  else if (isJointed) {
    // Friction starts as stretched as it was left, or it would creep.
    friction.driftX = -xOf(seat.drag) / rigidity;
    friction.driftY = -yOf(seat.drag) / rigidity;
    friction.driftZ = -zOf(seat.drag) / rigidity;
    if (twist != null) twist.goal = -wOf(seat.drag) / twist.stiffness;
  }
  limitFriction(seat);
  measureBound(friction);
  // What slips keeps its state, in the direction that it now has.
  friction.slip = vector(0, 0, 0);
  reviewSlip(friction, false);
}

/** A rope may be drawn round an edge within a tick. One plane for the whole tick would then stand in its way where nothing does. */
function followSurface(batch: Batch, seat: Seat): void {
  const prop = changetype<Prop>(seat.props);
  const node = nodeAt(batch.nodeIn(seat.slotB));
  const offset = batch.offset(seat.slotB);
  const travel = withoutW(scale(prop.b.startVelocity, batch.h));
  const plane = planeAlong(changetype<Collider>(seat.obstacle), node.x + xOf(offset), node.y + yOf(offset), node.z + zOf(offset), node.radius, travel);
  aim(prop, xOf(plane), yOf(plane), zOf(plane));
  prop.startGap = wOf(plane) - dot(plane, offset);
  setLaneVector(prop.published - offsetof<ContactBlock>('support'), offsetof<ContactBlock>('normalX'), plane);
}

function gapOf(batch: Batch, seat: Seat, prop: Prop): f32 {
  const moved = sub(motionAt(batch, seat, batch.offsets + seat.slotB, prop.armB), motionAt(batch, seat, batch.offsets + seat.slotA, prop.armA));
  return prop.startGap + dot(narrowed(prop.axisX, prop.axisY, prop.axisZ), moved);
}

/** `at` is the address of a velocity or an offset. */
function motionAt(batch: Batch, seat: Seat, at: usize, arm: v128): v128 {
  return seat.lane == null ? v128.load(at) : add(v128.load(at), cross(v128.load(at + batch.end), arm));
}

/** The fixed end of a contact moves with the turning of its body too. */
function carryPins(batch: Batch, seat: Seat, prop: Prop): void {
  if (isPin(prop.a)) prop.a.coast(motionAt(batch, seat, batch.velocities + seat.slotA, prop.armA), batch.h);
  if (isPin(prop.b)) prop.b.coast(motionAt(batch, seat, batch.velocities + seat.slotB, prop.armB), batch.h);
}

// @inline
function isPin(end: Vertex): bool {
  return end.shift.mass == 0;
}

function limitFriction(seat: Seat): void {
  const grip = seat.coefficient * seat.load;
  changetype<Bound>(seat.friction).grip = grip;
  const twist = seat.twist;
  if (twist == null) return;
  twist.most = grip * seat.spread;
  twist.least = -twist.most;
}

/** After its rows were reviewed. Returns whether it must be solved again. */
export function reviewSeat(batch: Batch, seat: Seat, isSound: bool, mayYield: bool, isJointed: bool): bool {
  if (seat.isSoft) return false;
  const friction = seat.friction;
  let hasChanged = !mayYield && disarm(seat);
  if (isSound && (seat.lane != null || friction != null) && !batch.isMending && takeLoad(seat, isJointed ? JOINTED_LOAD_CHANGE : LOAD_CHANGE))
    hasChanged = true;
  if (friction != null && reviewSlip(friction, isSound)) hasChanged = true;
  return hasChanged;
}

/** Returns whether that changes the force of a slip. */
function takeLoad(seat: Seat, tolerance: f64): bool {
  const friction = seat.friction;
  const before = seat.load;
  const twist = seat.twist;
  let load = 0.0;
  for (let prop = seat.props; prop != null; prop = prop!.nextOfSeat) load -= prop.lambda;
  load = max(load, 0);
  const isSliding =
    (friction != null && friction.isSlipping) || (twist != null && (twist.side != 0 || abs(twist.lambda) > seat.coefficient * load * seat.spread));
  if (abs(load - before) <= tolerance * load && isSliding) return false;
  seat.load = load;
  if (friction != null) limitFriction(seat);
  return isSliding;
}

/** Once nothing is released any more, a point may pull. It must not then pull its gap shut, which would add energy. Returns whether any could. */
function disarm(seat: Seat): bool {
  let hasChanged = false;
  for (let prop = seat.props; prop != null; prop = prop!.nextOfSeat) {
    if (prop.side != 0 || prop.goal >= 0) continue;
    prop.goal = 0;
    hasChanged = true;
  }
  return hasChanged;
}

/** Leaves the impulses of its points in the contact's lane, which tallies and saves them. A particle's friction is found there too. */
export function publishSeat(batch: Batch, seat: Seat): void {
  for (let prop = seat.props; prop != null; prop = prop!.nextOfSeat) store<f32>(prop.published, (min(prop.lambda, 0) as f32) / -batch.h);
}

export function tallySeat(batch: Batch, seat: Seat): void {
  addFriction(batch, seat, offsetof<RigidBlock>() + offsetof<Screw>('alongS'));
}

/** Adds the impulses of its friction in this substep to three fields of its lane: along s, along t and about n. */
function addFriction(batch: Batch, seat: Seat, fields: usize): void {
  const friction = seat.friction;
  const lane = changetype<RigidBlock>(seat.lane);
  const twist = seat.twist;
  if (friction == null) return;
  let drag = sidewaysForceOf(friction);
  for (let prop = seat.props; prop != null; prop = prop!.nextOfSeat) if (prop != friction) drag = add(drag, sidewaysForceOf(prop));
  const s = laneVector(changetype<usize>(lane.axis(1)), 0);
  const t = laneVector(changetype<usize>(lane.axis(2)), 0);
  seat.drag = withW(drag, twist == null ? 0 : (twist.lambda as f32));
  const forces = vector(dot(drag, s), dot(drag, t), wOf(seat.drag));
  setLaneVector(changetype<usize>(lane), fields, addScaled(laneVector(changetype<usize>(lane), fields), forces, -1 / batch.h));
}

export function saveSeat(batch: Batch, seat: Seat): void {
  const first = changetype<Prop>(seat.props);
  for (let prop = seat.props; prop != null; prop = prop!.nextOfSeat) {
    const gap = gapOf(batch, seat, prop);
    // With no links, no overlap counts as caused by a load, so it is parted.
    store<f32>(prop.reportedGap, seat.isLinked ? gap : max<f32>(gap, 0));
    if (seat.isLinked && !seat.isSoft && gap < -STRAY * seat.size) nodeAt(batch.nodeIn((isPin(first.a) ? first.b : first.a).slot)).flags |= NodeFlag.Displaced;
  }
  addFriction(batch, seat, offsetof<RigidBlock>('dragS'));
}
