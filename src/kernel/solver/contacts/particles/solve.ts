// Solves particle contacts as soft, warm-started velocity constraints with a relax pass (Catto, "Solver2D", 2024).
//
// With n the normal, u = n·(va − vb) and m the reduced mass, a pass changes the impulse λ ≥ 0 by
//   Δλ = −massScale · m · (u + bias) − impulseScale · λ.
// At a positive separation s, bias = s / h: the two may close that distance, and no more. In an overlap, the bias pushes them apart
// as ../../batch/contact-law.ts says. The relax pass then takes the bias out of the velocities again.
// Contacts with fixed things are rigid and come last, so no load presses a particle into a wall.
import { allX, allY, allZ, dotLanes } from '../../../math/lanes';
import { add, div, greater, lesser, mul, splat, sub, zero } from '../../../math/vector';
import { Batch } from '../../batch/batch';
import { biasRateOf, CONTACT_FREQUENCY, impulseScaleOf, RIGID_FREQUENCY } from '../../batch/contact-law';
import { difference, scatter, separationChange } from '../../batch/gather';
import { IMPACT_SPEED, MOST_BIAS_SPEED } from '../../batch/tolerances';
import { ANCHORED, Contacts, ContactSet, MUTUAL, Span, Zone } from '../spans';
import { ContactBlock } from './blocks';

/** A task for `inZones`, after something other than a substep has moved the particles. */
export function measureSeparations(contacts: Contacts, zone: Zone): void {
  for (let kind = MUTUAL; kind <= ANCHORED; kind++) {
    for (let at = zone.span(kind).begin; at < zone.span(kind).end; at += contacts.setOf(kind).stride)
      measureSeparation(contacts.batch.offsets, changetype<ContactBlock>(at));
  }
}

// @inline
function measureSeparation(offsets: usize, block: ContactBlock): void {
  block.separation = add(block.startSeparation, inline.always(separationChange(offsets, changetype<usize>(block), block.normal)));
}

/** One pass over a span. Returns whether it met an impact. */
// @inline
export function runPass(batch: Batch, set: ContactSet, span: Span, isMutual: bool, isRelaxing: bool): bool {
  const isPlain = set.isPlain;
  const stride = set.stride;
  let impacts = zero();
  const velocities = batch.velocities;
  const offsets = batch.offsets;
  const rate = splat(batch.rate);
  for (let at = span.begin, end = span.end; at < end; at += stride) {
    const block = changetype<ContactBlock>(at);
    if (isRelaxing) measureSeparation(offsets, block);
    const d0 = difference(velocities, at, 0);
    const d1 = difference(velocities, at, 1);
    const d2 = difference(velocities, at, 2);
    const d3 = difference(velocities, at, 3);
    let vx = allX(d0, d1, d2, d3);
    let vy = allY(d0, d1, d2, d3);
    let vz = allZ(d0, d1, d2, d3);
    if (!isMutual && set.hasConveyors) {
      vx = sub(vx, block.surfaceX);
      vy = sub(vy, block.surfaceY);
      vz = sub(vz, block.surfaceZ);
    }
    const normalSpeed = dotLanes(vx, vy, vz, block.normalX, block.normalY, block.normalZ);
    const wantedImpulse = normalImpulse(block, normalSpeed, mul(block.separation, rate), isMutual, isRelaxing);
    const impulse = isPlain ? wantedImpulse : lesser(wantedImpulse, block.limit);
    const change = sub(impulse, block.impulse);
    block.impulse = impulse;
    if (isMutual && !isRelaxing) impacts = v128.or(impacts, f32x4.gt(f32x4.abs(change), mul(block.mass, splat(IMPACT_SPEED))));
    let x = mul(change, block.normalX);
    let y = mul(change, block.normalY);
    let z = mul(change, block.normalZ);

    if (!isPlain && v128.any_true(block.friction)) {
      // The impulse that would stop the sliding, cut back to the round Coulomb cone.
      const wantedX = sub(block.frictionImpulseX, mul(block.mass, sub(vx, mul(normalSpeed, block.normalX))));
      const wantedY = sub(block.frictionImpulseY, mul(block.mass, sub(vy, mul(normalSpeed, block.normalY))));
      const wantedZ = sub(block.frictionImpulseZ, mul(block.mass, sub(vz, mul(normalSpeed, block.normalZ))));
      const wanted = f32x4.sqrt(dotLanes(wantedX, wantedY, wantedZ, wantedX, wantedY, wantedZ));
      const limit = lesser(mul(block.friction, isMutual ? impulse : add(impulse, block.support)), block.limit);
      const share = div(limit, greater(greater(wanted, limit), splat(1e-18)));
      const frictionX = mul(wantedX, share);
      const frictionY = mul(wantedY, share);
      const frictionZ = mul(wantedZ, share);
      x = add(x, sub(frictionX, block.frictionImpulseX));
      y = add(y, sub(frictionY, block.frictionImpulseY));
      z = add(z, sub(frictionZ, block.frictionImpulseZ));
      block.frictionImpulseX = frictionX;
      block.frictionImpulseY = frictionY;
      block.frictionImpulseZ = frictionZ;
    }
    scatter(velocities, at, x, y, z, isMutual);
  }
  return v128.any_true(impacts);
}

/** The new accumulated normal impulse. `separationRate` is the separation over the substep's length. */
// @inline
function normalImpulse(block: ContactBlock, normalSpeed: v128, separationRate: v128, isMutual: bool, isRelaxing: bool): v128 {
  const overlapBias = isRelaxing
    ? zero()
    : greater(mul(separationRate, splat(biasRateOf(isMutual ? CONTACT_FREQUENCY : RIGID_FREQUENCY))), splat(-MOST_BIAS_SPEED));
  const bias = greater(separationRate, overlapBias);
  const rigid = sub(block.impulse, mul(block.mass, add(normalSpeed, bias)));
  // The relax pass must not be speculative: that would take the speed out of a bounce, or meet a plane after its interval is over.
  if (isRelaxing) return v128.and(greater(rigid, zero()), v128.or(f32x4.gt(block.impulse, zero()), f32x4.le(separationRate, zero())));
  if (!isMutual) return greater(rigid, zero());
  // massScale = 1 − impulseScale, so the soft impulse is the rigid one, scaled.
  const impulseScale = v128.and(splat(impulseScaleOf(CONTACT_FREQUENCY)), f32x4.lt(separationRate, zero()));
  return greater(sub(rigid, mul(rigid, impulseScale)), zero());
}

/** Makes it look as if the contacts had just given last interval's impulses, so that the first substep repeats them. */
export function warmStart(batch: Batch, set: ContactSet, span: Span): void {
  for (let at = span.begin; at < span.end; at += set.stride) {
    const block = changetype<ContactBlock>(at);
    let x = mul(block.impulse, block.normalX);
    let y = mul(block.impulse, block.normalY);
    let z = mul(block.impulse, block.normalZ);
    if (!set.isPlain) {
      x = add(x, block.frictionImpulseX);
      y = add(y, block.frictionImpulseY);
      z = add(z, block.frictionImpulseZ);
    }
    scatter(batch.freeVelocities, at, f32x4.neg(x), f32x4.neg(y), f32x4.neg(z), true);
  }
}

/** After each substep: adds its impulses to the totals for the interval. */
export function tally(set: ContactSet, span: Span): void {
  for (let at = span.begin; set.isTallied && at < span.end; at += set.stride) {
    const block = changetype<ContactBlock>(at);
    addToTotal(block, add(block.impulse, block.support), splat(1));
  }
}

/** Adds an impulse along the normal, and a share of the friction. */
// @inline
export function addToTotal(block: ContactBlock, impulse: v128, share: v128): void {
  block.totalX = add(block.totalX, add(mul(impulse, block.normalX), mul(share, block.frictionImpulseX)));
  block.totalY = add(block.totalY, add(mul(impulse, block.normalY), mul(share, block.frictionImpulseY)));
  block.totalZ = add(block.totalZ, add(mul(impulse, block.normalZ), mul(share, block.frictionImpulseZ)));
}
