// Solves triangle and edge contacts in the substeps: one pass of rigid velocity constraints with a round friction cone, after the links and with no
// warm start. A triangle is light and yields at once, so its links carry the load, and whatever presses on it stays on the same side.
import { Demand, request } from '../../islands/substeps';
import { splatW } from '../../math/lanes';
import { cross } from '../../math/rotation';
import { least, most } from '../../math/scalar';
import { add, addScaled, dot, isZero, lengthOf, mul, scale, sub, withoutW, withW, wOf, zero } from '../../math/vector';
import { NONE } from '../../memory/tables';
import { measureTriangleContact } from '../../narrowphase/deformables/measure';
import { deformableAt } from '../../state/deformable';
import { nodeAt, NodeFlag, traitsAt } from '../../state/node';
import { Rigid } from '../../state/rigid';
import { settings } from '../../state/settings';
import { surfaceVelocityOf } from '../../state/surface';
import { TriangleContact } from '../../state/triangle-contact';
import { Batch } from '../batch/batch';
import { DRIFT_CORRECTION_SPEED, MOST_BIAS_SPEED } from '../batch/tolerances';

/** The share of an overlap that one substep undoes. */
const BIAS_RATE: f32 = 0.5;
/** Metres per second at which a gentle contact undoes overlap. */
const GENTLE_SPEED: f32 = 0.3;
/** In thicknesses: how far the two sides may move before their contact is measured again, and the depth that 'auto' allows. */
const REUSE_DISTANCE: f32 = 0.2;
const ALLOWED_DEPTH: f32 = 0.25;

/** Something that leaves a net at more than this many metres a second gets only this share of its impulse. */
const REBOUND_SPEED: f32 = 0.5;
const REBOUND_SHARE: f32 = 0.02;

/** Gives the ends of the batch's triangle contacts their slots. */
export function prepareTriangleContacts(batch: Batch): void {
  batch.triangleContacts = changetype<TriangleContact | null>(batch.work.triangleContacts);
  for (let contact = batch.triangleContacts; contact != null; contact = contact!.next) {
    for (let end: usize = 0; end < 4; end++) store<i32>(changetype<usize>(contact) + 4 * end, nodeAt(contact.node(end)).slot);
    contact.moved = withW(zero(), squaredToleranceOf(contact));
  }
}

// @inline
function squaredToleranceOf(contact: TriangleContact): f32 {
  const tolerance = most(REUSE_DISTANCE * contact.thickness, wOf(contact.plane) * 0.5);
  return tolerance * tolerance;
}

/** Σ weight × the vector of each end in one of a batch's arrays. */
// @inline
function sumOf(batch: Batch, array: usize, contact: TriangleContact): v128 {
  const first = addScaled(scale(v128.load(array + contact.slot(0)), contact.weight(0)), v128.load(array + contact.slot(1)), contact.weight(1));
  const sum = withoutW(
    add(first, addScaled(scale(v128.load(array + contact.slot(2)), contact.weight(2)), v128.load(array + contact.slot(3)), contact.weight(3))),
  );
  return canRotate(contact) ? add(sum, cross(v128.load(array + batch.end + contact.slot(0)), contact.arm)) : sum;
}

// @inline
function canRotate(contact: TriangleContact): bool {
  return contact.rigid != null && contact.slot(0) != 0;
}

export function remeasure(batch: Batch, contact: TriangleContact): void {
  const base = batch.offset(contact.slot(1));
  const first = withoutW(add(contact.first, sub(batch.offset(contact.slot(0)), base)));
  const second = withoutW(add(contact.second, sub(batch.offset(contact.slot(2)), base)));
  const third = withoutW(add(contact.third, sub(batch.offset(contact.slot(3)), base)));
  measureTriangleContact(contact, first, second, third, canRotate(contact) ? v128.load(batch.deltaRotations + contact.slot(0)) : zero());
  contact.moved = withW(sumOf(batch, batch.offsets, contact), squaredToleranceOf(contact));
}

export function solveTriangleContacts(batch: Batch): void {
  const rate = batch.rate;
  for (let contact = batch.triangleContacts; contact != null; contact = contact!.next) {
    if (contact.isDirect) continue;
    let moved = sub(sumOf(batch, batch.offsets, contact), contact.moved);
    if (dot(moved, moved) > wOf(contact.moved)) {
      remeasure(batch, contact);
      moved = zero();
    }
    const separation = wOf(contact.plane) + dot(contact.plane, moved);
    if (!isZero(contact.backing)) restOnBacking(batch, contact);
    if (contact.braced >= 0) brace(batch, contact, separation);
    const velocity = sumOf(batch, batch.velocities, contact);
    const approach =
      -dot(contact.plane, velocity) - most(separation * rate, most(separation * rate * BIAS_RATE, contact.isGentle ? -GENTLE_SPEED : -MOST_BIAS_SPEED));
    if (approach > 0) applyContactImpulse(batch, contact, velocity, approach);
    if (batch.substep == batch.substeps && separation < -ALLOWED_DEPTH * contact.thickness)
      request(traitsAt(contact.mover), Demand.Contact, batch.multiplier * 1.2);
  }
}

// @inline
function applyContactImpulse(batch: Batch, contact: TriangleContact, velocity: v128, approach: f32): void {
  const normal = withoutW(contact.plane);
  let cornerInverseMass: f32 = 0;
  let leastInverseMass: f32 = 0;
  for (let end = usize(contact.rigid != null); end < 4; end++) {
    const share = abs(contact.weight(end)) * wOf(batch.velocity(contact.slot(end)));
    cornerInverseMass += share * abs(contact.weight(end));
    leastInverseMass = most(leastInverseMass, share);
  }
  // Right beside a pin, the far corners would have to move very fast to separate the contact. So no corner is moved by more than the error.
  cornerInverseMass = most(cornerInverseMass, leastInverseMass);
  const normalInverseMass = contact.rigid != null ? cornerInverseMass + inverseMassAt(batch, contact, normal) : cornerInverseMass;
  if (normalInverseMass < 1e-13) return;
  const normalImpulse = approach / normalInverseMass;
  let impulse = add(scale(normal, normalImpulse), frictionOf(batch, contact, velocity, normalImpulse, cornerInverseMass));
  for (let end: usize = 1; end < 4; end++) applyToEnd(batch, contact, end, impulse);
  // A net's stretch is solver error, and would throw a ball back as fast as it came. The pins take most of that impulse instead.
  if (contact.isCaught && batch.end == batch.freeEnd && dot(batch.velocity(contact.slot(0)), normal) > REBOUND_SPEED) impulse = scale(impulse, REBOUND_SHARE);
  applyToFirst(batch, contact, impulse);
}

/** `inverseMass` is that of the ends that are no body. */
// @inline
function frictionOf(batch: Batch, contact: TriangleContact, velocity: v128, normalImpulse: f32, inverseMass: f32): v128 {
  if (!(contact.friction > 0)) return zero();
  const ofSurfaces = add(velocity, surfaceVelocityAt(contact));
  const sliding = addScaled(ofSurfaces, withoutW(contact.plane), -dot(ofSurfaces, contact.plane));
  const speed = lengthOf(sliding) + 1e-18;
  if (contact.rigid != null) inverseMass += inverseMassAt(batch, contact, scale(sliding, 1 / speed));
  contact.hasFriction = true;
  return scale(sliding, -least((contact.friction * normalImpulse) / speed, 1 / inverseMass));
}

// @inline
function applyToFirst(batch: Batch, contact: TriangleContact, impulse: v128): void {
  if (contact.rigid == null) applyToEnd(batch, contact, 0, impulse);
  else if (batch.isFree(contact.slot(0))) applyToBody(batch, contact, impulse);
  if (contact.manifold != null) tallyTriangleContact(contact, impulse);
}

// @inline
function applyToEnd(batch: Batch, contact: TriangleContact, end: usize, impulse: v128): void {
  batch.addFiniteVelocity(contact.slot(end), mul(scale(impulse, contact.weight(end)), splatW(batch.velocity(contact.slot(end)))));
}

/** In longest sides of a triangle: how far a load may press a vertex past the reach of its tether. */
const BRACED_EXCESS: f32 = 0.03;
/** The least cosine between a tether and the push of a load. It bounds the tension, which in a level sheet has no bound. */
const LEAST_SLOPE: f32 = 0.1;

/** The most pull on a tether, in the strengths of a strip that is as wide as the longest side. */
const TEARING_PULL: f32 = 2;

/**
 * Light links would need hundreds of substeps to stop a heavy thing. So where it has pressed a vertex to the end of a tether, it meets the pin itself:
 * the contact acts as that of a fixed surface, and the tether takes the tension that this implies.
 */
function brace(batch: Batch, contact: TriangleContact, separation: f32): void {
  const deformable = deformableAt(traitsAt(contact.base).deformable);
  const vertex = nodeAt(deformable.nodeOf(contact.braced));
  const normal = withoutW(contact.plane);
  const slot = contact.slot(0);
  for (let rank = 0; rank < 2; rank++) {
    const route = deformable.routeOf(contact.braced, rank);
    if (route.pin == NONE || route.isOfPin) return;
    const pin = nodeAt(route.pin);
    const tether = add(pin.to(vertex), sub(batch.offset(vertex.slot), batch.offset(pin.slot)));
    const distance = lengthOf(tether);
    const slope = most(-dot(tether, normal) / (distance + 1e-18), LEAST_SLOPE);
    const room = (route.length + BRACED_EXCESS * deformable.longest - distance) / slope + separation;
    const velocity = sub(ofFirst(batch, batch.velocities, contact), withoutW(batch.velocity(pin.slot)));
    const approach = -dot(normal, velocity) - most(room * batch.rate, -DRIFT_CORRECTION_SPEED);
    const ofParticle: f32 = contact.rigid == null ? wOf(batch.velocity(slot)) : 0;
    const inverseMass = contact.rigid == null ? ofParticle : inverseMassAt(batch, contact, normal);
    if (!(approach > 0 && inverseMass > 1e-13)) continue;
    // A thread that is about to tear does not first stop the thing that tears it.
    const pull = least(approach / (inverseMass * slope), TEARING_PULL * (deformable.tearForce as f32) * deformable.longest * batch.h);
    applyToFirst(batch, contact, add(scale(normal, pull * slope), frictionOf(batch, contact, velocity, pull * slope, ofParticle)));
    if (rank == 0) contact.nearImpulse += pull;
    else contact.farImpulse += pull;
  }
}

/** Cloth cannot be pinched thinner. Its light vertices could not bear the load, so what lies behind them does. */
function restOnBacking(batch: Batch, contact: TriangleContact): void {
  const normal = withoutW(contact.backing);
  const slot = contact.slot(0);
  const velocity = ofFirst(batch, batch.velocities, contact);
  const room = wOf(contact.backing) + dot(normal, ofFirst(batch, batch.offsets, contact));
  const approach = -dot(normal, velocity) - most(room * batch.rate, -DRIFT_CORRECTION_SPEED);
  const ofParticle: f32 = contact.rigid == null ? wOf(batch.velocity(slot)) : 0;
  const inverseMass = contact.rigid == null ? ofParticle : inverseMassAt(batch, contact, normal);
  if (approach > 0 && inverseMass > 1e-13)
    applyToFirst(batch, contact, add(scale(normal, approach / inverseMass), frictionOf(batch, contact, velocity, approach / inverseMass, ofParticle)));
}

/** The vector of the first object, at the contact, in one of a batch's arrays. */
// @inline
function ofFirst(batch: Batch, array: usize, contact: TriangleContact): v128 {
  const linear = withoutW(v128.load(array + contact.slot(0)));
  return canRotate(contact) ? add(linear, cross(v128.load(array + batch.end + contact.slot(0)), contact.arm)) : linear;
}

/** That of the first object's surface, if it is a conveyor. */
// @inline
export function surfaceVelocityAt(contact: TriangleContact): v128 {
  return settings().hasConveyors && contact.rigid != null ? surfaceVelocityOf(contact.collider) : zero();
}

/** The body's inverse mass at the contact point, along a direction. */
function inverseMassAt(batch: Batch, contact: TriangleContact, direction: v128): f32 {
  const rigid = changetype<Rigid>(contact.rigid);
  const angularJacobian = cross(contact.arm, direction);
  return (
    dot(mul(direction, rigid.linearFreedom), direction) * wOf(batch.velocity(contact.slot(0))) +
    dot(angularJacobian, rigid.worldInverseInertia.times(angularJacobian))
  );
}

function applyToBody(batch: Batch, contact: TriangleContact, impulse: v128): void {
  const rigid = changetype<Rigid>(contact.rigid);
  const slot = contact.slot(0);
  batch.addFiniteVelocity(slot, mul(mul(impulse, rigid.linearFreedom), splatW(batch.velocity(slot))));
  batch.addFiniteVelocity(slot + batch.end, rigid.worldInverseInertia.times(cross(contact.arm, impulse)));
}

/** `impulse` is the one on end 0 of the contact. */
export function tallyTriangleContact(contact: TriangleContact, impulse: v128): void {
  const manifold = contact.manifold;
  if (manifold == null) return;
  const force = scale(impulse, contact.sign / (settings().fixedDt as f32));
  manifold.force = add(manifold.force, force);
  manifold.torque = add(manifold.torque, cross(contact.arm, force));
  manifold.setNormalForce(0, lengthOf(manifold.force));
}

export function saveTriangleContacts(batch: Batch): void {
  for (let contact = batch.triangleContacts; contact != null; contact = contact!.next) {
    if (contact.hasFriction) nodeAt(contact.mover).flags |= NodeFlag.Frictional;
    if (contact.braced < 0) continue;
    const deformable = deformableAt(traitsAt(contact.base).deformable);
    deformable.addLoad(deformable.routeOf(contact.braced, 0), contact.nearImpulse / batch.seconds);
    deformable.addLoad(deformable.routeOf(contact.braced, 1), contact.farImpulse / batch.seconds);
  }
}
