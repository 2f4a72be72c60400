// Guesses how far each limb may turn on its parent, from its name if that tells, and otherwise from its place in the skeleton.
import { NO_ROTATION, Quat } from '../../math/quat';
import { angleOf } from '../../math/trig';
import { AXES, type Vec3, ZERO } from '../../math/vec3';
import type { Anatomy } from './anatomy';
import type { Limb } from './limbs';

/** Of a ball joint, in radians. A hinge is one that cannot swing. */
export interface Range {
  /** In the world, at rest. */
  axis: Vec3;
  /** It takes that axis to the middle of the cone. */
  lean: Quat;
  swing: number;
  low: number;
  high: number;
}

/** The swing and the twist of each kind of joint, in radians. */
const FREEDOMS: Partial<Record<string, [number, number]>> = {
  head: [0.7, 1],
  neck: [0.5, 0.5],
  upperArm: [1.8, 1.2],
  hand: [0.9, 0.8],
  thigh: [1.1, 0.6],
  foot: [0.7, 0.3],
};
const TRUNK = [0.5, 0.4];
const LIMB_ROOT = [1.4, 0.7];
const WITHIN_LIMB = [1.2, 0.3];
const TAIL = [0.6, 0.3];
/** A longer chain of bodies is a tail or a tentacle. */
const LONGEST_LIMB = 4;
// Radians: how far a knee or an elbow folds, the least bend at rest that shows which way, and how far the cone of a hip leans forward.
const FOLD = 2.5;
const CLEAR_BEND = 0.25;
const HIP_LEAN = 0.5;
/** Radians by which a knee or an elbow gives sideways. With none, a fallen figure is slower to come to rest. */
const PLAY = 0.05;

export function rangeOf(limb: Limb, parent: Limb, { facing }: Anatomy): Range {
  const { position, bone } = limb.node;
  const given = bone.joint ?? {};
  // A second bone of the same name only continues the first.
  const role = limb.node.role === parent.node.role ? undefined : limb.node.role;
  const before = position.sub(parent.node.position).normalize();
  const along = [limb.ends[0].position.sub(position).normalize(), before].find((way) => !way.equals(ZERO)) ?? AXES[1];
  const fold = foldOf(role, before, along, facing);
  const isFolding = fold && (role === 'shin' || role === 'forearm') && given.swingLimit === undefined;
  const { type = isFolding ? 'hinge' : 'ball' } = given;
  if (type === 'fixed') return { axis: along, lean: NO_ROTATION, swing: 0, low: 0, high: 0 };
  if (type === 'hinge') {
    const axis = given.axis ?? fold?.axis ?? along.cross(Math.abs(along.z) < 0.9 ? AXES[2] : AXES[1]).normalize();
    const [low, high] = given.limits ?? (fold && !given.axis ? [-Math.max(fold.bend, 0), Math.max(FOLD - fold.bend, 0)] : [-FOLD / 2, FOLD / 2]);
    return { axis, lean: NO_ROTATION, swing: given.type ? 0 : PLAY, low, high };
  }
  const [swing, twist] = FREEDOMS[role ?? ''] ?? freedomByPlace(limb);
  const [low, high] = given.limits ?? [-twist, twist];
  const isHip = role === 'thigh' && facing && !given.axis && given.swingLimit === undefined;
  return { axis: given.axis ?? along, lean: isHip ? Quat.fromAxisAngle(facing.left, -HIP_LEAN) : NO_ROTATION, swing: given.swingLimit ?? swing, low, high };
}

/** The axis about which it folds, and the angle by which it has at rest. A straight knee folds back, and a straight elbow forward. */
function foldOf(role: string | undefined, before: Vec3, along: Vec3, facing: Anatomy['facing']): { axis: Vec3; bend: number } | undefined {
  const normal = before.cross(along);
  const isBent = normal.length() > CLEAR_BEND;
  const axis = (isBent ? normal : facing && (role === 'shin' ? facing.left : along.cross(facing.forward)))?.normalize();
  return axis && !axis.equals(ZERO) ? { axis, bend: angleOf(before.dot(along), normal.dot(axis)) } : undefined;
}

function freedomByPlace(limb: Limb): number[] {
  let [first, last, count] = [limb, limb, 1];
  for (; last.children.length === 1; count++) last = last.children[0];
  for (; first.parent?.children.length === 1; count++) first = first.parent;
  if (last.children.length > 1) return TRUNK;
  return count > LONGEST_LIMB ? TAIL : first === limb ? LIMB_ROOT : WITHIN_LIMB;
}
