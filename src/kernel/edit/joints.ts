// Adding, changing and reading joints. Their links are added and removed as any other.
import { wakeCoupling } from '../islands/wake';
import { zero } from '../math/vector';
import { NONE, table, TableId } from '../memory/tables';
import { deviationOf } from '../solver/joints/geometry';
import { measureAhead, placeAtRest, speedAtRest } from '../solver/joints/measure';
import { firstTermOn, unloadCouplings } from '../state/coupling';
import { firstKey, nextKey } from '../state/edge';
import { ABOUT_N, ABOUT_S, ABOUT_T, ANGULAR_AXES, isPlain, Joint, jointAt, jointOf, JointType, unloadJoint } from '../state/joint';
import { linkAt, LinkFlag } from '../state/link';
import { hasKeptState, readKeptState } from '../state/seal';
import { settings } from '../state/settings';
import { addAnchor, addLink, linkChanged, wakeEnds } from './links';

/** As a fraction of the joint's size. If an edit leaves a joint further open than this, it is closed by projection, which adds no velocity. */
export const PROJECTED_GAP: f32 = 1e-3;

/** Returns the id of its link. */
export function addJoint(a: i32, b: i32, isGeneric: bool, isDistance: bool): i32 {
  const records = isGeneric ? 7 : 1;
  table(TableId.Joints).reserve(table(TableId.Joints).count + records + 1);
  const id = addLink(a, b);
  addAnchor(2 * id);
  addAnchor(2 * id + 1);
  linkAt(id).flags = LinkFlag.Joint;
  for (let i = 0; i < records; i++) {
    const record = table(TableId.Joints).acquire();
    jointAt(record).next = linkAt(id).joint;
    linkAt(id).joint = record;
  }
  jointOf(linkAt(id)).isGeneric = i32(isGeneric);
  if (isDistance) jointOf(linkAt(id)).type = JointType.Distance;
  return id;
}

/** Gives back the record of a joint, and those of its axes. */
export function releaseJoint(record: i32): void {
  const isGeneric = jointAt(record).isGeneric != 0;
  while (record != NONE) {
    const next = isGeneric ? jointAt(record).next : NONE;
    table(TableId.Joints).release(record);
    record = next;
  }
}

/** After the bridge has written the fields of a joint, of one of its axes, or of any in its sequence. */
export function jointChanged(id: i32): void {
  const link = linkAt(id);
  const first = jointOf(link);
  forgetForces(first);
  for (let joint: Joint | null = first; joint != null; joint = joint!.follower) joint.link = id;
  first.type = typeOf(first);
  link.flags = firstTermOn(link) != NONE ? link.flags | LinkFlag.Coupled : link.flags & ~LinkFlag.Coupled;
  linkChanged(id);
}

/** Its constraint rows may have changed, so the forces kept for warm starting are invalid. */
export function forgetForces(joint: Joint): void {
  for (let index = 0; index < 6; index++) v128.store(changetype<usize>(joint) + 16 * index, zero());
  joint.hasSpeed = false;
  joint.seal = 0;
  for (let part: Joint | null = joint; part != null; part = part!.follower) part.weight = 0;
}

function typeOf(joint: Joint): JointType {
  if (joint.type == JointType.Distance) return JointType.Distance;
  if (joint.isSequence) return JointType.General;
  if (joint.free == 0) return JointType.Fixed;
  if (joint.isSlider) return JointType.Slider;
  if (joint.free == 1 << ABOUT_N) return JointType.Hinge;
  const isRound = joint.free == ANGULAR_AXES && (!joint.isGeneric || (isPlain(joint.on(ABOUT_S)) && isPlain(joint.on(ABOUT_T))));
  return isRound ? JointType.Ball : JointType.General;
}

/** Clears the last speeds of a body's joints, so that armature does not undo a velocity that the user has set. */
export function forgetSpeeds(body: i32): void {
  for (let key = firstKey(TableId.Links, body); key != NONE; key = nextKey(TableId.Links, key)) jointOf(linkAt(key >> 1)).hasSpeed = false;
}

/** Clears the forces of a body's joints and of their couplings, which were those of another state. */
export function unloadJointsOf(body: i32): void {
  for (let key = firstKey(TableId.Links, body); key != NONE; key = nextKey(TableId.Links, key)) {
    const link = linkAt(key >> 1);
    if (!link.has(LinkFlag.Joint)) continue;
    unloadJoint(jointOf(link));
    unloadCouplings(link);
  }
}

/** Wakes what a joint, one of its axes or a coupling acts on. */
export function wakeJoint(record: i32): void {
  const joint = jointAt(record);
  if (joint.type == JointType.Coupling) wakeCoupling(joint);
  else wakeEnds(joint.link);
}

export function setMotorTarget(record: i32, target: f64): void {
  if (jointAt(record).target != target) wakeJoint(record);
  jointAt(record).target = target + 0;
}

export function isJointOpen(id: i32): bool {
  return deviationOf(placeAtRest(id, false), settings().contactTime > 0) > PROJECTED_GAP;
}

/** Leaves the position, velocity and swing of each joint of a sequence in its record. */
export function measureJoint(id: i32): void {
  if (hasKeptState(linkAt(id))) readKeptState(jointOf(linkAt(id)));
  else measureAhead(id, 0);
}

/** Along any axis of a joint that is in no sequence, locked or free. */
export function axisPosition(id: i32, index: i32): f64 {
  return placeAtRest(id, true).axis(index).position;
}

export function axisVelocity(id: i32, index: i32): f64 {
  return speedAtRest(placeAtRest(id, true), index, 0);
}
