// Solves triangle and edge contacts in the substeps: one pass of rigid velocity constraints with a round friction cone, after the links and with no
// warm start. A triangle is light and yields at once, so its links carry the load, and whatever presses on it stays on the same side.
import { Demand, request } from '../../islands/substeps';
import { splatW } from '../../math/lanes';
import { cross } from '../../math/rotation';
import { least, most } from '../../math/scalar';
import { add, addScaled, dot, lengthOf, mul, scale, sub, withoutW, withW, wOf, zero } from '../../math/vector';
import { measureTriangleContact } from '../../narrowphase/deformables/measure';
import { nodeAt, NodeFlag, traitsAt } from '../../state/node';
import { Rigid } from '../../state/rigid';
import { settings } from '../../state/settings';
import { surfaceVelocityOf } from '../../state/surface';
import { TriangleContact } from '../../state/triangle-contact';
import { Batch } from '../batch/batch';
import { MOST_BIAS_SPEED } from '../batch/tolerances';

/** The share of an overlap that one substep undoes. */
const BIAS_RATE: f32 = 0.5;
/**
 * Metres per second at which something buried in a soft solid is pushed out. Triangles on opposite sides push against each other, and more speed
 * would shake it.
 */
const BURIED_SPEED: f32 = 0.3;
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
    const velocity = sumOf(batch, batch.velocities, contact);
    const approach =
      -dot(contact.plane, velocity) - most(separation * rate, most(separation * rate * BIAS_RATE, contact.isBuried ? -BURIED_SPEED : -MOST_BIAS_SPEED));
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
  let impulse = scale(normal, normalImpulse);
  if (contact.friction > 0) {
    const ofSurfaces = add(velocity, surfaceVelocityAt(contact));
    const sliding = addScaled(ofSurfaces, normal, -dot(ofSurfaces, normal));
    const speed = lengthOf(sliding) + 1e-18;
    const tangentInverseMass = contact.rigid != null ? cornerInverseMass + inverseMassAt(batch, contact, scale(sliding, 1 / speed)) : cornerInverseMass;
    impulse = addScaled(impulse, sliding, -least((contact.friction * normalImpulse) / speed, 1 / tangentInverseMass));
    contact.hasFriction = true;
  }
  for (let end: usize = 1; end < 4; end++) applyToEnd(batch, contact, end, impulse);
  // A net's stretch is solver error, and would throw a ball back as fast as it came. The pins take most of that impulse instead.
  if (contact.isCaught && batch.end == batch.freeEnd && dot(batch.velocity(contact.slot(0)), normal) > REBOUND_SPEED) impulse = scale(impulse, REBOUND_SHARE);
  if (contact.rigid == null) applyToEnd(batch, contact, 0, impulse);
  else if (batch.isFree(contact.slot(0))) applyToBody(batch, contact, impulse);
  if (contact.manifold != null) tallyTriangleContact(contact, impulse);
}

// @inline
function applyToEnd(batch: Batch, contact: TriangleContact, end: usize, impulse: v128): void {
  batch.addFiniteVelocity(contact.slot(end), mul(scale(impulse, contact.weight(end)), splatW(batch.velocity(contact.slot(end)))));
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
  for (let contact = batch.triangleContacts; contact != null; contact = contact!.next)
    if (contact.hasFriction) nodeAt(contact.mover).flags |= NodeFlag.Frictional;
}
