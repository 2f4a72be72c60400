// Lays a batch's manifolds out in blocks before the substeps.
import { cross, perpendicularTo } from '../../math/rotation';
import { least, most } from '../../math/scalar';
import { add, addScaled, dot, lengthOf, mul, scale, splat, sub, vector, withoutW, withW, wOf, xOf, yOf, zero, zOf } from '../../math/vector';
import { Contact, contactAt } from '../../narrowphase/contacts';
import { colliderAt } from '../../state/collider';
import { Manifold, manifoldAt, MOST_POINTS } from '../../state/manifold';
import { itemAt, NONE, takeArray, takeLines } from '../../state/memory';
import { nodeAt, NodeFlag } from '../../state/node';
import { Pair, pairAt } from '../../state/pair';
import { rigidOf } from '../../state/rigid';
import { mixFriction } from '../../state/settings';
import { Batch } from '../batch';
import { startColouring } from '../colouring';
import { laneVector, setLaneVector } from '../contact-blocks';
import { Point, RigidBlock, RigidSet, SETS, Side } from './blocks';
import { partBodies, wideningOf } from './parting';
import { confined } from './spins';

/** In girths: a point that is further than this from touching has little say in where friction acts. */
const BEARING_GAP: f32 = 0.02;

/** For a unit impulse along n, about s, about t, along s, along t and about n: the linear and the angular relative motion. */
const RESPONSES = memory.data(6 * 32, 16);

/** Returns the sets, or 0 if there is no manifold. */
export function prepareManifolds(batch: Batch): usize {
  const work = batch.work;
  if (!work.hasBodies) return 0;
  const sets = takeArray<RigidSet>(SETS);
  for (let i = 0; i < SETS; i++) itemAt<RigidSet>(sets, i).colouring = startColouring(batch);
  let isEmpty = true;
  for (let i = 0; i < work.contactCount; i++) {
    const contact = contactAt(work.contacts, i);
    if (contact.batch != batch.index || contact.points == 0) continue;
    contact.colour = setOf(sets, contact).colouring.choose(contact.a.slot, contact.b.slot);
    isEmpty = false;
  }
  if (isEmpty) return 0;
  const hasParted = partBodies(batch);
  for (let i = 0; i < SETS; i++) {
    const set = itemAt<RigidSet>(sets, i);
    const count = set.colouring.layOut();
    set.points = i & 1 ? MOST_POINTS : 1;
    set.stride = changetype<usize>(changetype<RigidBlock>(0).point(set.points));
    set.begin = takeLines(set.stride * count);
    set.end = set.begin + set.stride * count;
    memory.fill(set.begin, 0, set.stride * count);
  }
  for (let i = 0; i < work.contactCount; i++) {
    const contact = contactAt(work.contacts, i);
    if (contact.batch != batch.index || contact.points == 0) continue;
    const set = setOf(sets, contact);
    contact.setLane(set.colouring.nextLane(contact.colour, set.begin, set.stride));
    fillLane(set, changetype<RigidBlock>(contact.lane), pairAt(contact.pair), batch.h, hasParted ? wideningOf(batch, pairAt(contact.pair)) : 0);
  }
  return sets;
}

// @inline
function setOf(sets: usize, contact: Contact): RigidSet {
  return itemAt<RigidSet>(sets, 2 * i32(contact.b.has(NodeFlag.Fixed)) + i32(contact.points > 1));
}

// Here a block stands for one of its lanes: its address is moved on by 4 for each lane before.

// @inline
function put<T>(record: T, field: usize, value: f32): void {
  store<f32>(changetype<usize>(record) + field, value);
}

/** `widening` is how far the two have been moved apart. The rest of their overlap waits for the next tick. */
function fillLane(set: RigidSet, lane: RigidBlock, pair: Pair, h: f32, widening: f32): void {
  const manifold = manifoldAt(pair.manifold);
  const a = nodeAt(pair.a);
  const b = nodeAt(pair.b);
  const n = manifold.normal;
  const s = perpendicularTo(n);
  const t = cross(n, s);
  const centre = bearingCentre(manifold);
  manifold.centre = withoutW(centre);
  store<i32>(changetype<usize>(lane), a.slot, offsetof<RigidBlock>('slotsA'));
  store<i32>(changetype<usize>(lane), b.slot, offsetof<RigidBlock>('slotsB'));
  setLaneVector(changetype<usize>(lane.axis(0)), 0, n);
  setLaneVector(changetype<usize>(lane.axis(1)), 0, s);
  setLaneVector(changetype<usize>(lane.axis(2)), 0, t);
  memory.fill(RESPONSES, 0, 6 * 32);
  addSide(lane.side(0), pair.a, withoutW(centre), n, s, t);
  addSide(lane.side(1), pair.b, withoutW(sub(add(centre, manifold.lead), a.to(b))), n, s, t);

  const lift = pressing(0, n, s, t);
  const tiltS = pressing(1, n, s, t);
  const tiltT = pressing(2, n, s, t);
  for (let i = 0; i < 3; i++) setLaneVector(changetype<usize>(lane.coupling(i)), 0, pressing(3 + i, n, s, t));
  const leastWeight = (a.inverseMass + b.inverseMass) * 1e-4;
  for (let i = 0; i < manifold.count; i++) {
    const from = sub(manifold.pointAt(i), centre);
    const lever = vector(1, dot(from, t), -dot(from, s));
    const response = addScaled(addScaled(lift, tiltS, yOf(lever)), tiltT, zOf(lever));
    const point = lane.point(i);
    put(point, offsetof<Point>('leverS'), yOf(lever));
    put(point, offsetof<Point>('leverT'), zOf(lever));
    setLaneVector(changetype<usize>(point), offsetof<Point>('lift'), response);
    // Locks may leave nothing that can give way along the normal.
    if (dot(lever, response) <= leastWeight) continue;
    // With a long lever the sum cancels, and rounding must not make the point seem heavier than it is.
    const rounding = (xOf(lift) + yOf(tiltS) * yOf(lever) * yOf(lever) + zOf(tiltT) * zOf(lever) * zOf(lever)) * 1e-5;
    put(point, offsetof<Point>('mass'), 1 / (dot(lever, response) + rounding));
    const gap = most(wOf(manifold.pointAt(i)) + widening, -manifold.depth);
    put(point, offsetof<Point>('startGap'), gap - widening);
    put(point, offsetof<Point>('gap'), gap);
    put(point, offsetof<Point>('impulse'), manifold.pushAt(i) * h);
  }

  const second = colliderAt(pair.collider);
  const isParticle = manifold.collider == NONE;
  const friction = mixFriction(isParticle ? a.grip : sqrt<f32>(colliderAt(manifold.collider).friction as f32), sqrt<f32>(second.friction as f32));
  const restitution = most(isParticle ? a.restitution : (colliderAt(manifold.collider).restitution as f32), second.restitution as f32);
  if (restitution > 0) set.hasBounce = true;
  put(lane, offsetof<RigidBlock>('restitution'), restitution);
  if (friction > 0) fillFriction(lane, manifold, friction, wOf(centre), leastWeight, h);
}

/** xyz: the centre of the points, weighted toward those that touch first. w: their mean distance from it. */
function bearingCentre(manifold: Manifold): v128 {
  if (manifold.count == 1) return withoutW(manifold.point0);
  let nearest: f32 = Infinity;
  for (let i = 0; i < manifold.count; i++) nearest = least(nearest, wOf(manifold.pointAt(i)));
  let sum = zero();
  for (let i = 0; i < manifold.count; i++) sum = addScaled(sum, withW(manifold.pointAt(i), 1), bearingOf(manifold, i, nearest));
  const centre = scale(sum, 1 / wOf(sum));
  let spread: f32 = 0;
  for (let i = 0; i < manifold.count; i++) spread += lengthOf(sub(manifold.pointAt(i), centre)) * bearingOf(manifold, i, nearest);
  return withW(centre, spread / wOf(sum));
}

// @inline
function bearingOf(manifold: Manifold, index: i32, nearest: f32): f32 {
  const behind = (wOf(manifold.pointAt(index)) - nearest) / (BEARING_GAP * manifold.size);
  return (1 as f32) / (behind * behind + 1);
}

/** Fills in one side, and adds its part of RESPONSES. The two sides get opposite impulses and count oppositely, so both add. */
function addSide(side: Side, id: i32, arm: v128, n: v128, s: v128, t: v128): void {
  const node = nodeAt(id);
  // Deep inside something huge, the point midway across the overlap may lie far outside the body.
  arm = confined(arm, rigidOf(id).bound * 2);
  setLaneVector(changetype<usize>(side), offsetof<Side>('armX'), arm);
  if (node.has(NodeFlag.Fixed)) return;
  const response = rigidOf(id).response;
  const weight = withoutW(mul(splat(node.inverseMass), node.has(NodeFlag.Particle) ? splat(1) : rigidOf(id).slides));
  setLaneVector(changetype<usize>(side), offsetof<Side>('weightX'), weight);
  setLaneVector(changetype<usize>(side), offsetof<Side>('xx'), vector(xOf(response.u), yOf(response.v), zOf(response.w)));
  setLaneVector(changetype<usize>(side), offsetof<Side>('xy'), vector(yOf(response.u), zOf(response.v), xOf(response.w)));
  addResponse(0, mul(n, weight), response.times(cross(arm, n)), arm);
  addResponse(1, zero(), response.times(s), arm);
  addResponse(2, zero(), response.times(t), arm);
  addResponse(3, mul(s, weight), response.times(cross(arm, s)), arm);
  addResponse(4, mul(t, weight), response.times(cross(arm, t)), arm);
  addResponse(5, zero(), response.times(n), arm);
}

// @inline
function addResponse(index: i32, velocity: v128, spin: v128, arm: v128): void {
  v128.store(RESPONSES + 32 * index, add(linearResponse(index), add(velocity, cross(spin, arm))));
  v128.store(RESPONSES + 32 * index, add(angularResponse(index), spin), 16);
}

// @inline
function linearResponse(index: i32): v128 {
  return v128.load(RESPONSES + 32 * index);
}

// @inline
function angularResponse(index: i32): v128 {
  return v128.load(RESPONSES + 32 * index, 16);
}

/** The motion along n, about s and about t, for one of the six unit impulses. By symmetry it is also the reverse. */
// @inline
function pressing(index: i32, n: v128, s: v128, t: v128): v128 {
  return vector(dot(linearResponse(index), n), dot(angularResponse(index), s), dot(angularResponse(index), t));
}

function fillFriction(lane: RigidBlock, manifold: Manifold, friction: f32, spread: f32, leastWeight: f32, h: f32): void {
  const s = laneVector(changetype<usize>(lane.axis(1)), 0);
  const t = laneVector(changetype<usize>(lane.axis(2)), 0);
  // Scaled by their sum, so that the determinant stays in range for any mass.
  const sum = dot(linearResponse(3), s) + dot(linearResponse(4), t) + leastWeight;
  const ss = dot(linearResponse(3), s) / sum + 1e-4;
  const st = dot(linearResponse(3), t) / sum;
  const tt = dot(linearResponse(4), t) / sum + 1e-4;
  const twisting = dot(angularResponse(5), manifold.normal);
  put(lane, offsetof<RigidBlock>('friction'), friction);
  put(lane, offsetof<RigidBlock>('slipMass'), (1 as f32) / ((most(ss, tt) + abs(st)) * sum));
  put(lane, offsetof<RigidBlock>('spread'), spread);
  setLaneVector(changetype<usize>(lane), offsetof<RigidBlock>('massSS'), scale(vector(tt, -st, ss), (1 as f32) / ((ss * tt - st * st) * sum)));
  put(lane, offsetof<RigidBlock>('twistMass'), twisting > 1e-30 ? 1 / twisting : 0);
  setLaneVector(changetype<usize>(lane), offsetof<RigidBlock>('dragS'), scale(vector(dot(manifold.drag, s), dot(manifold.drag, t), wOf(manifold.drag)), h));
}
