// A rope segment's contact, as a row of the direct solver. An EdgeContact is a virtual vertex that stands for c − (1 − t)·a − t·b: the displacement
// of the other thing c, less that of the point of the link ab that it touches. One bounded row holds that vertex. Since
//   (c − (1 − t)·a − t·b)² = (1 − t)·(c − a)² + t·(c − b)² − t·(1 − t)·(a − b)²,
// whatever that row gives the vertex is passed on to three plain rows between a, b and c.
import { cross } from '../../math/rotation';
import { most } from '../../math/scalar';
import { add, addScaled, lengthOf, scale, withoutW, wOf, xOf, yOf, zero, zOf } from '../../math/vector';
import { takeArray } from '../../memory/scratch';
import { nodeAt, NodeFlag } from '../../state/node';
import { TriangleContact } from '../../state/triangle-contact';
import { Batch } from '../batch/batch';
import { biasRateOf, RIGID_FREQUENCY } from '../batch/contact-law';
import { DRIFT_CORRECTION_SPEED, MOST_BIAS_SPEED } from '../batch/tolerances';
import { remeasure, surfaceVelocityAt, tallyTriangleContact } from '../cloth/triangle-contacts';
import { measureBound, reviewSlip, setDrift, sidewaysForceOf } from './bounds';
import { Attachment, ContactRow, DirectContact, EdgeContact, Group, Row, Vertex } from './records';
import { addBlockBetween, addPull, aim } from './rows';
import { Draft, endAt } from './vertices';

/** In multiples of the group's mass. A rope that sticks at several points is overconstrained, and stiffer contacts would fling it. */
const STIFFNESS = 8.0;
/**
 * The friction's stiffness falls to this share as the rope runs faster than this many metres a second, since the points at which it touches a wheel
 * do not keep their distances.
 */
const RUNNING_SHARE: f32 = 0.04;
const RUNNING_SPEED: f32 = 0.1;
/** In thicknesses: a contact with a smaller separation is tried as active first. */
const NEARLY_PRESSED: f32 = 0.01;
/** In thicknesses: a deeper overlap is removed by projection in the next interval, which adds no velocity. */
const PROJECTED_OVERLAP: f32 = 0.5;

export function draftEdgeContacts(batch: Batch, draft: Draft): void {
  for (let source = batch.triangleContacts; source != null; source = source!.next) {
    if (!source.isDirect) continue;
    // If its link went to the iterative solver, so does the contact.
    source.isDirect =
      (draft.has(source.slot(1)) || draft.has(source.slot(2))) && isKnown(batch, draft, source.slot(1)) && isKnown(batch, draft, source.slot(2));
    if (source.isDirect) draftEdgeContact(batch, draft, source);
  }
}

// @inline
function isKnown(batch: Batch, draft: Draft, slot: usize): bool {
  return draft.has(slot) || !batch.isFree(slot);
}

function draftEdgeContact(batch: Batch, draft: Draft, source: TriangleContact): void {
  const edge = changetype<EdgeContact>(takeArray<EdgeContact>(1));
  const contact = changetype<DirectContact>(takeArray<DirectContact>(1));
  const row = changetype<ContactRow>(takeArray<ContactRow>(1));
  const a = endAt(batch, draft, source.slot(1), zero());
  const b = endAt(batch, draft, source.slot(2), zero());
  const c = endAt(batch, draft, source.slot(0), source.arm);
  edge.source = source;
  edge.contact = contact;
  edge.translation = a.mass == 0 ? b : a;
  edge.near = draftPart(draft, a, c);
  edge.far = draftPart(draft, b, c);
  edge.along = draftPart(draft, a, b);
  contact.rows = row;
  contact.friction = source.friction > 0 ? row : null;
  contact.coefficient = source.friction;
  row.edgeContact = edge;
  row.least = -Infinity;
  draft.addBound(row, endAt(batch, draft, 0, zero()), edge, source.plane);
}

function draftPart(draft: Draft, a: Vertex, b: Vertex): Row {
  const row = changetype<Row>(takeArray<Row>(1));
  row.isPart = true;
  row.a = a;
  row.b = b;
  if (a.translation.mass + b.translation.mass > 0) draft.add(row, a, b);
  return row;
}

/** Call before `beginAttachments`. */
export function beginEdgeContact(batch: Batch, group: Group, edge: EdgeContact): void {
  const source = edge.source;
  const contact = edge.contact;
  const row = changetype<ContactRow>(contact.rows);
  const other = edge.near.b;
  remeasure(batch, source);
  const separation = wOf(source.plane);
  if (other.isAttachment) changetype<Attachment>(other).startArm = changetype<Attachment>(other).arm = source.arm;
  else if (other.mass == 0 && other.slot != 0 && source.rigid != null)
    other.coast(add(batch.velocity(other.slot), cross(v128.load(batch.angularVelocities + other.slot), source.arm)), batch.h);
  aim(row, xOf(source.plane), yOf(source.plane), zOf(source.plane));
  // Right beside a pin, the link's far end would have to move very fast to separate the contact, so the row is switched off.
  const leverage = source.weight(1) * f32(edge.along.a.mass > 0) + source.weight(2) * f32(edge.along.b.mass > 0);
  row.goal =
    other.translation.mass == 0 && leverage > -0.1
      ? -1e9
      : separation > 0
        ? -separation
        : min<f64>(-separation * biasRateOf(RIGID_FREQUENCY), (batch.isProjecting ? MOST_BIAS_SPEED : DRIFT_CORRECTION_SPEED) * batch.h);
  row.stiffness = min(STIFFNESS * group.mass, group.rigidity);
  row.side = i32(row.goal < -NEARLY_PRESSED * source.thickness || (batch.substep > 1 && row.side != 0));
  if (contact.friction == null) return;
  if (batch.isProjecting || row.side != 0) contact.load = 0;
  setDrift(row, batch.isProjecting ? zero() : scale(surfaceVelocityAt(source), -batch.h));
  const speed = lengthOf(edge.translation.startVelocity) / RUNNING_SPEED;
  row.sideways = row.stiffness * most(RUNNING_SHARE, (1 as f32) / (speed * speed + 1));
  row.frictionLimit = contact.coefficient * contact.load;
}

/** Call after `beginAttachments`. A slipping contact keeps slipping, in its present direction. */
export function aimSlips(group: Group): void {
  followEdgeContacts(group);
  for (let edge = group.edgeContacts; edge != null; edge = edge!.nextEdgeContact) {
    const friction = edge.contact.friction;
    if (friction == null) continue;
    measureBound(friction);
    friction.slip = zero();
    reviewSlip(friction, false);
  }
}

/** Sets each edge contact's displacement from those of its three vertices, and clears its force. */
export function followEdgeContacts(group: Group): void {
  for (let edge = group.edgeContacts; edge != null; edge = edge!.nextEdgeContact) {
    const a = edge.along.a;
    const b = edge.along.b;
    const c = edge.near.b;
    const t = -edge.source.weight(2) as f64;
    edge.moveX = c.moveX - a.moveX - t * (b.moveX - a.moveX);
    edge.moveY = c.moveY - a.moveY - t * (b.moveY - a.moveY);
    edge.moveZ = c.moveZ - a.moveZ - t * (b.moveZ - a.moveZ);
    edge.stepX = edge.stepY = edge.stepZ = 0;
  }
}

export function passEdgeContactBlocks(group: Group): void {
  for (let edge = group.edgeContacts; edge != null; edge = edge!.nextEdgeContact) {
    const t = -edge.source.weight(2) as f64;
    passBlock(edge, edge.near, 1 - t);
    passBlock(edge, edge.far, t);
    passBlock(edge, edge.along, t * (t - 1));
    edge.xx = edge.yy = edge.zz = edge.yx = edge.zx = edge.zy = 0;
  }
}

function passBlock(edge: EdgeContact, row: Row, share: f64): void {
  addBlockBetween(row, share * edge.xx, share * edge.yx, share * edge.yy, share * edge.zx, share * edge.zy, share * edge.zz);
}

export function passEdgeContactForces(group: Group): void {
  for (let edge = group.edgeContacts; edge != null; edge = edge!.nextEdgeContact) {
    const t = -edge.source.weight(2) as f64;
    addPull(edge.near, (t - 1) * edge.stepX, (t - 1) * edge.stepY, (t - 1) * edge.stepZ);
    addPull(edge.far, -t * edge.stepX, -t * edge.stepY, -t * edge.stepZ);
  }
}

export function tallyEdgeContact(batch: Batch, edge: EdgeContact): void {
  const row = changetype<ContactRow>(edge.contact.rows);
  if (row.lambda >= 0) return;
  if (wOf(edge.source.plane) < -PROJECTED_OVERLAP * edge.source.thickness) nodeAt(edge.source.mover).flags |= NodeFlag.Displaced;
  edge.source.hasFriction = edge.source.friction > 0;
  tallyTriangleContact(edge.source, scale(addScaled(sidewaysForceOf(row), withoutW(edge.source.plane), row.lambda as f32), -batch.rate));
}
