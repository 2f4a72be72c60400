// Chooses the islands that are solved in joint space (../solver/joint-space/): robots, and mechanisms that free bodies would follow badly.
import { cosineOf, sineOf } from '../math/functions';
import { cross, multiply, rotate } from '../math/rotation';
import { add, lengthOf, narrowed, vector } from '../math/vector';
import { NONE } from '../memory/tables';
import { colliderAt } from '../state/collider';
import { ABOUT_N, ALL_AXES, isPlain, Joint, jointAt, jointOf, JointType, MotorMode } from '../state/joint';
import { Link, linkAt, LinkFlag, LinkKind } from '../state/link';
import { materialOf } from '../state/material';
import { NodeFlag } from '../state/node';
import { rigidOf, WORLD } from '../state/rigid';
import { Integrator, settings } from '../state/settings';
import { freeEndOf, islandOf, JointSpaceWish, Work } from '../state/work';
import { BODY_COST } from './substeps';

/** In particles: a larger island is left to the other solvers, unless it is a robot's. */
const MOST_SIZE = 24 * BODY_COST;
/** The sine of the angle from gimbal lock, within which the positions of a sequence are measured too poorly from its bodies. */
const NEAR_LOCK: f32 = 0.35;

/** Call it once the islands are gathered. */
export function chooseJointSpace(work: Work): void {
  for (let i = 0; settings().integrator != Integrator.None && i < work.memberCount; i++) {
    const member = work.memberAt(i);
    if (materialOf(colliderAt(rigidOf(member.node).firstCollider)) != NONE) member.island.isInJointSpace = true;
  }
  for (let i = 0; i < work.linkCount; i++) {
    const live = work.linkAt(i);
    if (live.kind != LinkKind.Joint || live.wish == JointSpaceWish.Never) continue;
    const island = islandOf(freeEndOf(live));
    if (island.isInJointSpace || island.size > MOST_SIZE || island.flags & NodeFlag.Displaced) continue;
    // The other solvers have restitution, and find contacts again after a blow.
    const isFree = live.wish == JointSpaceWish.WhileFree && !(island.flags & NodeFlag.Touching);
    if (isFree || isNearLock(jointOf(linkAt(live.link)))) island.isInJointSpace = true;
  }
}

/** Whether the first and the last joint of a sequence of three may move its body alike within this tick. */
function isNearLock(first: Joint): bool {
  if (!first.isSequence || jointAt(first.next).next == NONE) return false;
  const middle = jointAt(first.next);
  const last = jointAt(middle.next);
  if (first.isSlider != last.isSlider) return false;
  const axis = vector(1, 0, 0);
  const half = middle.isSlider ? 0 : middle.lastPosition / 2;
  const frame = multiply(middle.frameA, f32x4(sineOf(half) as f32, 0, 0, cosineOf(half) as f32));
  const reach = NEAR_LOCK + (middle.isSlider ? 0 : ((abs(middle.lastSpeed) * settings().fixedDt) as f32));
  if (lengthOf(cross(axis, rotate(multiply(frame, last.frameA), axis))) > reach) return false;
  const slide = vector(middle.isSlider ? (middle.lastPosition as f32) : 0, 0, 0);
  const apart = add(narrowed(middle.stepX, middle.stepY, middle.stepZ), rotate(frame, add(narrowed(last.stepX, last.stepY, last.stepZ), slide)));
  return first.isSlider || lengthOf(cross(axis, apart)) < reach * rigidOf(linkAt(first.link).b).boundingRadius;
}

/** Whether joint space takes a joint's type and options. */
export function fitsJointSpace(link: Link): bool {
  const joint = jointOf(link);
  for (let part: Joint | null = joint; part != null; part = part!.follower) if (part.breakForce < Infinity || part.breakTorque < Infinity) return false;
  if (joint.isGeneric && joint.type == JointType.General) return isFloating(link);
  return joint.type != JointType.Ball || (isWholeBall(link) && (!joint.isGeneric || isPlain(joint.on(ABOUT_N))));
}

/** Whether nothing acts on a ball joint's twist or swing alone. Limits on its twist that equal that on its swing are one limit on its whole angle. */
function isWholeBall(link: Link): bool {
  const joint = jointOf(link);
  const isLimitWhole = joint.hasLimits ? joint.high == joint.swingLimit && joint.low == -joint.high : joint.swingLimit >= Math.PI;
  return isLimitWhole && joint.mode == MotorMode.Off && joint.restPosition == 0 && !link.has(LinkFlag.Coupled);
}

/** Whether a generic joint frees all six axes from the world's, and only resists them. */
function isFloating(link: Link): bool {
  const joint = jointOf(link);
  if (joint.free != ALL_AXES || link.a != WORLD || link.has(LinkFlag.Coupled) || joint.frameAW != 1) return false;
  for (let index = 0; index < 6; index++) {
    if (joint.on(index).hasLimits || joint.on(index).mode != MotorMode.Off || joint.on(index).restPosition != 0) return false;
  }
  return true;
}
