// Tells manifolds, links and joints the forces of a step, as means over the tick. A joint's force is what balances all the bodies beyond it.
import { most } from '../../math/scalar';
import { Spatial, Vector64, vector64At } from '../../math/spatial';
import { addScaled, dot, zero } from '../../math/vector';
import { Joint, jointOf } from '../../state/joint';
import { LinkFlag } from '../../state/link';
import { manifoldAt } from '../../state/manifold';
import { nodeAt, NodeFlag } from '../../state/node';
import { pairAt } from '../../state/pair';
import { settings } from '../../state/settings';
import { contactAt, Work } from '../../state/work';
import { shareOfStep } from './coordinates';
import { anchorIn, placeOn } from './kinematics';
import {
  CONSTRAINT_ROW_BYTES,
  ConstraintKind,
  ConstraintRow,
  Coordinate,
  COORDINATE_BYTES,
  Multibody,
  SoftConstraint,
  temporary,
  TouchPoint,
  TreeBody,
} from './records';

export function clearManifolds(work: Work): void {
  for (let i = 0; i < work.contactCount; i++) {
    const manifold = manifoldAt(pairAt(contactAt(work.contacts, i).pair).manifold);
    manifold.normalForces = manifold.frictionForce = manifold.force = manifold.torque = zero();
    manifold.setDepth(most(-manifold.separation, 0));
  }
}

export function reportForces(system: Multibody): void {
  const share = shareOfStep(system);
  const wrench = temporary<Spatial>(3);
  for (let body = system.first; body != null; body = body!.next) {
    // From here on, `acceleration` is only the part that the coordinates' accelerations give.
    const acceleration = body.acceleration.copy(changetype<TreeBody>(body.parent).acceleration);
    for (let at = body.dofs; at < body.dofsEnd; at += COORDINATE_BYTES) {
      acceleration.add(changetype<Coordinate>(at), load<f64>(changetype<Coordinate>(at).entryOf(system.accelerations)));
    }
    body.addedLoad.setMomentum(body.inertia, acceleration);
  }
  for (let closure = system.closures; closure != null; closure = closure!.next) {
    if (closure.link.has(LinkFlag.Joint)) fadeLoad(jointOf(closure.link), share);
    else closure.link.tension *= (1 - share) as f32;
  }
  for (let constraint = system.constraints; constraint != null; constraint = constraint!.next) {
    if (constraint.limited != null) changetype<Joint>(constraint.limited).limitEffort += min(abs(constraint.row(0).force), 1e29) as f32;
    if (constraint.a == null || constraint.row(0).force == 0) continue;
    wrench.clear();
    for (let at = constraint.rows; at < constraint.rowsEnd; at += CONSTRAINT_ROW_BYTES)
      wrench.add(changetype<ConstraintRow>(at), changetype<ConstraintRow>(at).force);
    changetype<TreeBody>(constraint.a).addedLoad.add(wrench, -1);
    changetype<TreeBody>(constraint.b).addedLoad.add(wrench, 1);
    const closure = constraint.closure;
    if (closure == null) reportContact(system, constraint, wrench);
    else if (closure.link.has(LinkFlag.Joint)) addJointLoad(jointOf(closure.link), closure.b, anchorIn(closure.link.pointB), wrench, -share);
    else closure.link.tension -= (constraint.row(0).force * share) as f32;
  }
  for (let body = system.last; body != null; body = body!.previous) {
    changetype<TreeBody>(body.parent).addedLoad.add(body.addedLoad, 1);
    const joint = body.joint;
    if (joint == null) continue;
    fadeLoad(joint, share);
    addJointLoad(joint, body, body.pivot, body.load.add(body.addedLoad, 1), share);
  }
}

// @inline
function forceIn(joint: Joint): Vector64 {
  return vector64At(changetype<usize>(joint) + offsetof<Joint>('forceX'));
}

// @inline
function torqueIn(joint: Joint): Vector64 {
  return vector64At(changetype<usize>(joint) + offsetof<Joint>('torqueX'));
}

// @inline
function fadeLoad(joint: Joint, share: f64): void {
  forceIn(joint).setScaled(forceIn(joint), 1 - share);
  torqueIn(joint).setScaled(torqueIn(joint), 1 - share);
}

// @inline
function addJointLoad(joint: Joint, body: TreeBody, anchor: Vector64, wrench: Spatial, share: f64): void {
  const point = placeOn(body, anchor, temporary<Vector64>(0));
  forceIn(joint).setSum(forceIn(joint), wrench.linear, share);
  torqueIn(joint).setSum(torqueIn(joint), wrench.torqueAbout(point, point), share);
}

function reportContact(system: Multibody, constraint: SoftConstraint, wrench: Spatial): void {
  const point = changetype<TouchPoint>(constraint.point);
  const manifold = manifoldAt(point.pair.manifold);
  const share = (system.h / settings().fixedDt) as f32;
  const centre = temporary<Vector64>(0).setSum(changetype<Vector64>(nodeAt(point.pair.a)), system.origin, -1);
  manifold.setNormalForce(point.index, constraint.row(0).force as f32);
  manifold.force = addScaled(manifold.force, wrench.linear.narrowed, share);
  manifold.torque = addScaled(manifold.torque, wrench.torqueAbout(centre, centre).narrowed, share);
  if (constraint.kind != ConstraintKind.Bounded) nodeAt(point.a.isListed ? point.a.id : point.b.id).flags |= NodeFlag.Frictional;
}

/** For those who listen. */
export function reportOutcomes(work: Work): void {
  for (let i = 0; i < work.contactCount; i++) {
    const contact = contactAt(work.contacts, i);
    const manifold = manifoldAt(pairAt(contact.pair).manifold);
    contact.setOutcome(dot(manifold.force, manifold.normal) * (settings().fixedDt as f32), manifold.separation);
  }
}
