// Saves the forces of a batch's manifolds after the substeps.
import { requestForContact } from '../../islands/pace';
import { cross } from '../../math/rotation';
import { least, most } from '../../math/scalar';
import { add, addScaled, scale, withW, xOf, yOf, zOf } from '../../math/vector';
import { Contact, contactAt } from '../../narrowphase/contacts';
import { manifoldAt } from '../../state/manifold';
import { nodeAt, NodeFlag, traitsAt } from '../../state/node';
import { pairAt } from '../../state/pair';
import { settings } from '../../state/settings';
import { Batch } from '../batch';
import { laneValue, laneVector } from '../contact-blocks';
import { LEAK, Point, PUSH, RigidBlock, Screw } from './blocks';

/** In girths: the depth that 'auto' allows a face, which must be stiff for a tower to stand, and a single point. */
const FACE_DEPTH: f32 = 0.0015;
const POINT_DEPTH: f32 = 0.02;

export function saveManifolds(batch: Batch): void {
  const work = batch.work;
  for (let i = 0; i < work.contactCount; i++) {
    const contact = contactAt(work.contacts, i);
    if (contact.batch == batch.index && contact.points > 0) saveLane(batch, contact);
  }
}

// @inline
function saveLane(batch: Batch, contact: Contact): void {
  const lane = changetype<RigidBlock>(contact.lane);
  const pair = pairAt(contact.pair);
  const manifold = manifoldAt(pair.manifold);
  const rate: f32 = 1 / batch.h;
  let impulse: f32 = 0;
  let mass: f32 = 0;
  let gap: f32 = Infinity;
  for (let i = 0; i < manifold.count; i++) {
    const point = changetype<usize>(lane.point(i));
    manifold.setPush(i, laneValue(point, offsetof<Point>('impulse')) * rate);
    impulse += laneValue(point, offsetof<Point>('impulse'));
    gap = least(gap, laneValue(point, offsetof<Point>('gap')));
    mass += laneValue(point, offsetof<Point>('mass'));
  }
  manifold.depth = most(-gap, 0);
  const s = laneVector(changetype<usize>(lane.axis(1)), 0);
  const t = laneVector(changetype<usize>(lane.axis(2)), 0);
  const drag = scale(laneVector(contact.lane, offsetof<RigidBlock>('dragS')), rate);
  manifold.drag = withW(addScaled(scale(s, xOf(drag)), t, yOf(drag)), zOf(drag));

  const pressing = laneVector(changetype<usize>(lane.total), offsetof<Screw>('alongN'));
  const rubbing = laneVector(changetype<usize>(lane.total), offsetof<Screw>('alongS'));
  const perTick = (1 / settings().fixedDt) as f32;
  const moment = addScaled(addScaled(scale(manifold.normal, zOf(rubbing)), s, yOf(pressing)), t, zOf(pressing));
  manifold.force = scale(addScaled(addScaled(scale(manifold.normal, xOf(pressing)), s, xOf(rubbing)), t, yOf(rubbing)), perTick);
  manifold.torque = add(scale(moment, perTick), cross(manifold.centre, manifold.force));
  contact.setOutcome(xOf(pressing), gap);
  if (impulse == 0) return;

  const free = nodeAt(pair.a).has(NodeFlag.Fixed) ? pair.b : pair.a;
  if (laneValue(contact.lane, offsetof<RigidBlock>('friction')) > 0) nodeAt(free).flags |= NodeFlag.Gripped;
  // The direct solver's supports do not sink.
  if (mass == 0) return;
  const sinking = (batch.pace * batch.pace * impulse * batch.h * LEAK) / (mass * PUSH * (1 - LEAK));
  requestForContact(traitsAt(free), sqrt<f32>(sinking / (manifold.size * (manifold.count > 2 ? FACE_DEPTH : POINT_DEPTH))));
}
