// A batch: the particles and bodies of the islands that share a substep count, packed for the solver.
// Each node has one v128 in each of several arrays, at the same byte offset: its slot. Slot 0 stands for everything
// that is fixed and still. Then come linked nodes, other nodes zone by zone, and pins that are being moved.
import { checkParticleBox } from '../../broadphase/particle-boxes';
import { noteAcceleration } from '../../islands/sleep';
import { CONTACT_FADE, fadePerTick, LINK_FADE, LOAD_FADE, MOST_MULTIPLIER, substepsOf } from '../../islands/substeps';
import { decayOf } from '../../math/functions';
import { least } from '../../math/scalar';
import { lengthOf, scale, sub, withW, zero } from '../../math/vector';
import { LEAST_SLOTS, parallelFor } from '../../memory/parallel';
import { take, takeArray, takeZeroed } from '../../memory/scratch';
import { addTo } from '../../memory/tables';
import { counts } from '../../state/counts';
import { accelerationOf } from '../../state/input';
import { MOST_COORDINATE, MOST_SPEED } from '../../state/limits';
import { Node, nodeAt, NodeFlag, Traits, traitsAt } from '../../state/node';
import { settings } from '../../state/settings';
import { TriangleContact } from '../../state/triangle-contact';
import { Island, Member, Work } from '../../state/work';
import { cutZones, MOST_LEAVES, Zones } from './zones';

export const SLOT = 16;
/** Bytes between arrays. With a power of two of vertices, a quad's four slots in each array would all fall in one set of the cache. */
const STAGGER = 320;

@unmanaged
export class Batch {
  work: Work;
  /** In this interval. A cut lowers it to those that have run. */
  substeps: i32;
  /** The substep that is running, from 1. */
  substep: i32;
  iterations: i32;
  multiplier: f32;
  leastRadius: f32;
  /** Its links are being projected to their right lengths, before the first substep. */
  isProjecting: bool;
  /** Seconds in a substep, and its inverse. */
  h: f32;
  rate: f32;
  /** For each slot, its MotionBounds. */
  bounds: usize;
  /** Some node of it can cause a cut. */
  isWatched: bool;
  /** xyz: velocity. w: inverse mass. */
  velocities: usize;
  /** How far each node has moved since the start of the interval. */
  offsets: usize;
  /** Each velocity without what contacts have added to it in this substep. */
  freeVelocities: usize;
  /** What gravity and forces add to a velocity in one substep. */
  externalDeltaV: usize;
  /** If any body is awake: the same four arrays for rotation. Each follows its linear twin, so `slot + end` indexes a node's angular value. */
  angularVelocities: usize;
  deltaRotations: usize;
  freeAngularVelocities: usize;
  externalDeltaW: usize;
  /**
   * Three such arrays in a row: the inverse mass along each axis, with the bounding radius in w;
   * the diagonal of the inverse inertia, with the inverse mass in w; and the inverse inertia's xy, yz and zx.
   */
  inverseMasses: usize;
  /** An array of BatchBody records, which ./rotation.ts defines. */
  bodies: usize;
  bodyCount: i32;
  /** Its LiveJoints, and the blocks of those that are iterated. */
  joints: usize;
  jointsEnd: usize;
  wideJoints: usize;
  wideJointsEnd: usize;
  /** The first of its LiveCouplings. */
  couplings: usize;
  /** Some joint can break. */
  hasBreakable: bool;
  triangleContacts: TriangleContact | null;
  /** The first of its Immersions, which ./fluids.ts defines, or 0. */
  immersions: usize;
  zones: Zones;
  /** What damping leaves of a velocity in one substep. */
  decay: f32;
  /** For each slot, the id of its node and, if that is free, its Island. */
  nodes: usize;
  islands: usize;
  /** Where the slots of each kind end. */
  linkedEnd: usize;
  freeEnd: usize;
  end: usize;

  /** Those of the substeps of this interval. */
  @inline
  get seconds(): f32 {
    return this.h * (this.substeps as f32);
  }

  /** Whether it has ended before the tick has. */
  @inline
  get isCut(): bool {
    return this.work.timeLeft > 0;
  }

  /** The mean of a quantity over the tick so far, from its means over the earlier intervals and over this one. */
  @inline
  meanOf(earlier: f32, latest: f32): f32 {
    const start = settings().intervalStart as f32;
    return start == 0 ? latest : (earlier * start + latest * this.seconds) / (start + this.seconds);
  }

  /** An error of an iterated constraint, as it would be at multiplier 1. */
  @inline
  atBaseRate(error: f32): f32 {
    return error * this.multiplier * this.multiplier;
  }

  @inline
  get hasJoints(): bool {
    return this.joints != this.jointsEnd;
  }

  @inline
  get hasWideJoints(): bool {
    return this.wideJoints != this.wideJointsEnd;
  }

  @inline
  nodeIn(slot: usize): i32 {
    return load<i32>(this.nodes + (slot >> 2));
  }

  @inline
  islandIn(slot: usize): Island {
    return load<Island>(this.islands + (slot >> 2));
  }

  @inline
  isFree(slot: usize): bool {
    return slot != 0 && slot < this.freeEnd;
  }

  @inline
  velocity(slot: usize): v128 {
    return v128.load(this.velocities + slot);
  }

  @inline
  offset(slot: usize): v128 {
    return v128.load(this.offsets + slot);
  }

  /** Changes a velocity for a reason other than a contact's impulse, so that the warm start does not repeat the change. */
  @inline
  addVelocity(slot: usize, change: v128): void {
    v128.store(this.velocities + slot, f32x4.add(this.velocity(slot), change));
    v128.store(this.freeVelocities + slot, f32x4.add(v128.load(this.freeVelocities + slot), change));
  }

  /** The same, for a change that may overflow an f32 when sizes are at their limits. A component of MOST_SPEED or more is left out, and so is w. */
  @inline
  addFiniteVelocity(slot: usize, change: v128): void {
    this.addVelocity(slot, v128.and(change, f32x4.lt(f32x4.abs(change), f32x4(MOST_SPEED as f32, MOST_SPEED as f32, MOST_SPEED as f32, 0))));
  }
}

export function packBatch(work: Work): Batch {
  const batch = changetype<Batch>(takeArray<Batch>(1));
  batch.work = work;
  const inTick = substepsOf(work.multiplier);
  batch.substeps = max(1, ceil((inTick * settings().timeLeft) / settings().fixedDt - 1e-3) as i32);
  batch.iterations = max(1, settings().iterations);
  batch.multiplier = work.multiplier;
  batch.h = (settings().timeLeft / batch.substeps) as f32;
  batch.rate = 1 / batch.h;
  batch.decay = decayOf(settings().damping * batch.h) as f32;
  batch.zones = cutZones(work);
  counts().substeps = max(counts().substeps, inTick);

  const cursors = takeZeroed(8 * MOST_LEAVES);
  parallelFor(work.memberCount, LEAST_SLOTS, describeMembers, batch);
  groupMembers(batch, cursors);
  batch.end = batch.freeEnd + SLOT * work.pinCount;
  const bytes = work.hasBodies ? batch.end * 2 : batch.end;
  batch.velocities = takeZeroed(bytes + STAGGER);
  batch.offsets = takeZeroed(bytes + STAGGER);
  batch.freeVelocities = takeZeroed(bytes + STAGGER);
  batch.externalDeltaV = takeZeroed(bytes);
  batch.angularVelocities = batch.velocities + batch.end;
  batch.deltaRotations = batch.offsets + batch.end;
  batch.freeAngularVelocities = batch.freeVelocities + batch.end;
  batch.externalDeltaW = batch.externalDeltaV + batch.end;
  batch.nodes = take(batch.end >> 2);
  batch.islands = take(batch.end >> 2);
  batch.zones.slots = takeZeroed(batch.end >> 4);
  assignSlots(batch, cursors);
  parallelFor(slotsBefore(batch.end), LEAST_SLOTS, loadSlots, batch);
  return batch;
}

/** The number of slots from the first free one up to `end`. Tasks count them from 0. */
// @inline
export function slotsBefore(end: usize): i32 {
  return ((end >> 4) as i32) - 1;
}

// @inline
export function slotAt(index: i32): usize {
  return SLOT * (index + 1);
}

/** Linked nodes are group 0, and the others are grouped by their leaf zones. */
// @inline
function cursorOf(cursors: usize, member: Member): usize {
  return member.isLinked ? cursors : cursors + 4 * (member.leaf as usize);
}

function describeMembers(batch: Batch, first: i32, end: i32): void {
  for (let i = first; i < end; i++) {
    const member = batch.work.memberAt(i);
    const node = nodeAt(member.node);
    member.radius = node.radius;
    member.leaf = batch.zones.find(node) as u8;
    member.isLinked = node.has(NodeFlag.Linked);
    member.isBody = node.has(NodeFlag.Dynamic);
  }
}

/** Leaves the first slot of each group at `cursors`. */
function groupMembers(batch: Batch, cursors: usize): void {
  const work = batch.work;
  let leastRadius: f32 = Infinity;
  let bodies = 0;
  for (let i = 0; i < work.memberCount; i++) {
    const member = work.memberAt(i);
    bodies += i32(member.isBody);
    leastRadius = least(leastRadius, member.radius);
    addTo(cursorOf(cursors, member), SLOT);
  }
  batch.leastRadius = leastRadius;
  batch.bodyCount = bodies;
  batch.freeEnd = SLOT;
  for (let at = cursors; at < cursors + 8 * batch.zones.leaves; at += 4) {
    const bytes = load<usize>(at);
    store<usize>(at, batch.freeEnd);
    batch.freeEnd += bytes;
  }
  batch.linkedEnd = load<usize>(cursors, 4);
}

function assignSlots(batch: Batch, cursors: usize): void {
  const work = batch.work;
  for (let i = 0; i < work.memberCount; i++) {
    const member = work.memberAt(i);
    const slot = addTo(cursorOf(cursors, member), SLOT);
    store<u8>(batch.zones.slots + (slot >> 4), member.leaf);
    store<Island>(batch.islands + (slot >> 2), member.island);
    place(batch, member.node, slot);
  }
  for (let i = 0; i < work.pinCount; i++) place(batch, work.pinAt(i), batch.freeEnd + SLOT * i);
}

// @inline
function place(batch: Batch, id: i32, slot: usize): void {
  store<i32>(batch.nodes + (slot >> 2), id);
}

function loadSlots(batch: Batch, first: i32, end: i32): void {
  const contactFade = fadePerTick(CONTACT_FADE);
  const linkFade = fadePerTick(batch.multiplier > MOST_MULTIPLIER ? LOAD_FADE : LINK_FADE);
  for (let slot = slotAt(first); slot < slotAt(end); slot += SLOT) {
    const id = batch.nodeIn(slot);
    nodeAt(id).slot = slot as i32;
    loadVelocity(batch, slot);
    if (slot >= batch.freeEnd) continue;
    v128.store(batch.externalDeltaV + slot, f32x4.mul(accelerationOf(id), f32x4.splat(batch.h)));
    if (!settings().isFirstInterval) continue;
    traitsAt(id).contactMultiplier *= contactFade;
    traitsAt(id).linkMultiplier *= linkFade;
  }
}

// @inline
export function loadVelocity(batch: Batch, slot: usize): void {
  const id = batch.nodeIn(slot);
  const velocity = withW(traitsAt(id).velocity, nodeAt(id).inverseMass);
  v128.store(batch.velocities + slot, velocity);
  v128.store(batch.freeVelocities + slot, velocity);
}

export function unpackBatch(batch: Batch): void {
  parallelFor(slotsBefore(batch.freeEnd), LEAST_SLOTS, unpackSlots, batch);
}

function unpackSlots(batch: Batch, first: i32, end: i32): void {
  for (let slot = slotAt(first); slot < slotAt(end); slot += SLOT) {
    const id = batch.nodeIn(slot);
    const traits = traitsAt(id);
    if (traits.sleepTime > 0) noteAcceleration(traits, scale(sub(batch.velocity(slot), traits.velocity), 1 / batch.seconds), batch.seconds);
    else traits.accelerationTime = 0;
    traits.timeLeft = batch.isCut && !batch.islandIn(slot).isFinished ? batch.work.timeLeft : 0;
    advance(nodeAt(id), traits, batch.offset(slot), batch.velocity(slot));
    checkParticleBox(id, nodeAt(id));
  }
}

/** Moves a node by what the solver found. A node that runs into the limit of speed or of position is stopped at that limit. */
// @inline
function advance(node: Node, traits: Traits, offset: v128, velocity: v128): void {
  node.shift(offset);
  traits.setPath(offset);
  traits.setVelocity(velocity);
  const speed = lengthOf(velocity);
  if (!(speed <= MOST_SPEED && abs(node.x) + abs(node.y) + abs(node.z) <= MOST_COORDINATE)) confine(node, traits, speed);
}

export function confine(node: Node, traits: Traits, speed: f32): void {
  assert(!isNaN(speed) && !isNaN(node.x + node.y + node.z));
  if (speed > MOST_SPEED) traits.setVelocity(isFinite(speed) ? scale(traits.velocity, ((0.999999 * MOST_SPEED) / speed) as f32) : zero());
  if (!isNaN(speed) && max(max(abs(node.x), abs(node.y)), abs(node.z)) <= MOST_COORDINATE) return;
  node.x = traits.previousX;
  node.y = traits.previousY;
  node.z = traits.previousZ;
  traits.setVelocity(zero());
}
