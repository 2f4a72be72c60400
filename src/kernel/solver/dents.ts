// Dents in the substeps: one pass of rigid velocity contacts with a round friction cone, after the links, and with no
// warm start. A facet is light and gives way at once, so its links carry the load, and what presses on it stays on its side.
import { requestForContact } from '../islands/pace';
import { splatW } from '../math/lanes';
import { cross } from '../math/rotation';
import { least, most } from '../math/scalar';
import { add, addScaled, dot, lengthOf, mul, scale, sub, withoutW, withW, wOf, zero } from '../math/vector';
import { Dent } from '../skins/dent';
import { measureDent } from '../skins/measure';
import { Rigid } from '../state/rigid';
import { nodeAt, NodeFlag, traitsAt } from '../state/node';
import { settings } from '../state/settings';
import { Batch } from './batch';
import { MOST_PUSH_SPEED } from './contacts';

/** The share of an overlap that one substep undoes. */
const PUSH: f32 = 0.5;
/** Metres per second at which a thing leaves a solid. Facets on opposite sides push against each other, and a faster push would shake it. */
const BURIED_SPEED: f32 = 0.3;
/** In thicknesses: how far the two may move before they are measured again, and the depth that 'auto' allows. */
const WEAR: f32 = 0.2;
const ALLOWED_DEPTH: f32 = 0.25;

/** What leaves a net at more than this many metres a second gets this share of its push. */
const REBOUND_SPEED: f32 = 0.5;
const REBOUND_SHARE: f32 = 0.02;

/** Takes the batch's own out of the tick's list. */
export function claimDents(batch: Batch): void {
  let dent = changetype<Dent | null>(batch.work.dents);
  let others: Dent | null = null;
  while (dent != null) {
    const taken: Dent = dent;
    dent = taken.next;
    if (taken.batch != batch.index) {
      taken.next = others;
      others = taken;
      continue;
    }
    for (let end: usize = 0; end < 4; end++) store<i32>(changetype<usize>(taken) + 4 * end, nodeAt(taken.end(end) as i32).slot);
    taken.moved = withW(zero(), toleranceOf(taken));
    taken.next = batch.dents;
    batch.dents = taken;
  }
  batch.work.dents = changetype<usize>(others);
}

// @inline
function toleranceOf(dent: Dent): f32 {
  const tolerance = most(WEAR * dent.thickness, wOf(dent.plane) * 0.5);
  return tolerance * tolerance;
}

/** Σ weight × the vector of each end in one of a batch's arrays. */
// @inline
function sumOf(batch: Batch, array: usize, dent: Dent): v128 {
  const first = addScaled(scale(v128.load(array + dent.end(0)), dent.weight(0)), v128.load(array + dent.end(1)), dent.weight(1));
  const sum = withoutW(add(first, addScaled(scale(v128.load(array + dent.end(2)), dent.weight(2)), v128.load(array + dent.end(3)), dent.weight(3))));
  return isTurning(dent) ? add(sum, cross(v128.load(array + batch.end + dent.end(0)), dent.arm)) : sum;
}

// @inline
function isTurning(dent: Dent): bool {
  return dent.rigid != null && dent.end(0) != 0;
}

export function remeasure(batch: Batch, dent: Dent): void {
  const base = batch.offset(dent.end(1));
  const first = withoutW(add(dent.first, sub(batch.offset(dent.end(0)), base)));
  const second = withoutW(add(dent.second, sub(batch.offset(dent.end(2)), base)));
  const third = withoutW(add(dent.third, sub(batch.offset(dent.end(3)), base)));
  measureDent(dent, first, second, third, isTurning(dent) ? v128.load(batch.turns + dent.end(0)) : zero());
  dent.moved = withW(sumOf(batch, batch.offsets, dent), toleranceOf(dent));
}

export function solveDents(batch: Batch): void {
  const rate: f32 = 1 / batch.h;
  for (let dent = batch.dents; dent != null; dent = dent!.next) {
    if (dent.isDirect) continue;
    let moved = sub(sumOf(batch, batch.offsets, dent), dent.moved);
    if (dot(moved, moved) > wOf(dent.moved)) {
      remeasure(batch, dent);
      moved = zero();
    }
    const gap = wOf(dent.plane) + dot(dent.plane, moved);
    const velocity = sumOf(batch, batch.velocities, dent);
    const approach = -dot(dent.plane, velocity) - most(gap * rate, most(gap * rate * PUSH, dent.isBuried ? -BURIED_SPEED : -MOST_PUSH_SPEED));
    if (approach > 0) press(batch, dent, velocity, approach);
    if (batch.substep == batch.substeps && gap < -ALLOWED_DEPTH * dent.thickness) requestForContact(traitsAt(dent.mover), batch.pace * 1.2);
  }
}

// @inline
function press(batch: Batch, dent: Dent, velocity: v128, approach: f32): void {
  const normal = withoutW(dent.plane);
  let weight: f32 = 0;
  let leastWeight: f32 = 0;
  for (let end = usize(dent.rigid != null); end < 4; end++) {
    const share = abs(dent.weight(end)) * wOf(batch.velocity(dent.end(end)));
    weight += share * abs(dent.weight(end));
    leastWeight = most(leastWeight, share);
  }
  // Right beside a pin, the far corners would have to fly to open the gap. None is moved by more than is missing.
  weight = most(weight, leastWeight);
  const give = dent.rigid != null ? weight + yieldOf(batch, dent, normal) : weight;
  if (give < 1e-13) return;
  const push = approach / give;
  let impulse = scale(normal, push);
  if (dent.friction > 0) {
    const sliding = addScaled(velocity, normal, -dot(velocity, normal));
    const speed = lengthOf(sliding) + 1e-18;
    const across = dent.rigid != null ? weight + yieldOf(batch, dent, scale(sliding, 1 / speed)) : weight;
    impulse = addScaled(impulse, sliding, -least((dent.friction * push) / speed, 1 / across));
    dent.isGripped = true;
  }
  for (let end: usize = 1; end < 4; end++) pushEnd(batch, dent, end, impulse);
  // What a net stretches is the solver's error, and would throw a ball back as fast as it came. The pins take most of that push.
  if (dent.isCaught && batch.end == batch.freeEnd && dot(batch.velocity(dent.end(0)), normal) > REBOUND_SPEED) impulse = scale(impulse, REBOUND_SHARE);
  if (dent.rigid == null) pushEnd(batch, dent, 0, impulse);
  else if (batch.isFree(dent.end(0))) pushBody(batch, dent, impulse);
  if (dent.manifold != null) tallyDent(dent, impulse);
}

// @inline
function pushEnd(batch: Batch, dent: Dent, end: usize, impulse: v128): void {
  batch.addSoundVelocity(dent.end(end), mul(scale(impulse, dent.weight(end)), splatW(batch.velocity(dent.end(end)))));
}

/** The speed that a unit impulse along a direction gives the body's point along it. */
function yieldOf(batch: Batch, dent: Dent, direction: v128): f32 {
  const rigid = changetype<Rigid>(dent.rigid);
  const lever = cross(dent.arm, direction);
  return dot(mul(direction, rigid.slides), direction) * wOf(batch.velocity(dent.end(0))) + dot(lever, rigid.response.times(lever));
}

function pushBody(batch: Batch, dent: Dent, impulse: v128): void {
  const rigid = changetype<Rigid>(dent.rigid);
  const slot = dent.end(0);
  batch.addSoundVelocity(slot, mul(mul(impulse, rigid.slides), splatW(batch.velocity(slot))));
  batch.addSoundVelocity(slot + batch.end, rigid.response.times(cross(dent.arm, impulse)));
}

/** `impulse` is on the first thing. */
export function tallyDent(dent: Dent, impulse: v128): void {
  const manifold = dent.manifold;
  if (manifold == null) return;
  const force = scale(impulse, dent.sign / (settings().fixedDt as f32));
  manifold.force = add(manifold.force, force);
  manifold.torque = add(manifold.torque, cross(dent.arm, force));
  manifold.setPush(0, lengthOf(manifold.force));
}

export function saveDents(batch: Batch): void {
  for (let dent = batch.dents; dent != null; dent = dent!.next) if (dent.isGripped) nodeAt(dent.mover).flags |= NodeFlag.Gripped;
}
