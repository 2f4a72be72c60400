// A skeleton as its user gives it, and the checks of it and of its poses.
import { between, type Check, describe, isList, listOf, oneOf, outOfRange, text, wholeBetween, wrongType } from '../../input/checks';
import { limits } from '../../input/limits';
import { type Checked, readOptions, required } from '../../input/options';
import { breakForce } from '../../input/quantities';
import { normalizePose, POSE_NUMBERS } from '../../math/poses';
import { direction, NO_ROTATION, type Quat, type QuatLike, rotation } from '../../math/quat';
import { type Vec3, type Vec3Like, vectorOf } from '../../math/vec3';

/** How a bone may turn on its parent. Angles are in radians, from the pose at rest. What is left out is guessed. */
export interface BoneJointOptions {
  /** A `'hinge'` turns only about its axis, and a `'fixed'` joint not at all. Default: `'ball'`, or `'hinge'` for a knee or an elbow with no `swingLimit`. */
  type?: 'ball' | 'hinge' | 'fixed';
  /** In the world, at rest. Default: along the bone, or across it for a hinge. */
  axis?: Vec3Like;
  /** The least and the greatest turn about that axis, as `[low, high]`, within ±π. */
  limits?: readonly number[];
  /** For a ball joint: the most that its axis may lean. */
  swingLimit?: number;
  /** The torque that it takes to turn it, in newton-metres. Default: enough to stop a limb rocking. */
  friction?: number;
  /** Newtons. Past it the limb comes off, and `'break'` fires. Default: `Infinity`. */
  breakForce?: number;
}

/** One bone of a skeleton, at rest. */
export interface BoneOptions {
  /** Usual names, such as `'LeftForeArm'` or `'footIK.r'`, tell what it is for. Default: none. */
  name?: string;
  /** The index of its parent, which may come before or after it, or −1 for a root. */
  parent: number;
  /** Of the joint at which it begins, in the world, in metres. */
  position: Vec3Like;
  /** In the world. Default: no rotation. */
  quaternion?: QuatLike;
  /** Gives it a body that is this thick, in metres. With 0 it has none, and is only carried. Default: from the skeleton. */
  radius?: number;
  /** Gives it a body with this joint. Default: from its name and its place in the skeleton. */
  joint?: BoneJointOptions;
}

export const MOST_BONES = 16_384;
/** Every pair of a doll's bodies is tested for overlap, so they must be few. */
export const MOST_LIMBS = 256;

/** Metres. Any bone is then within the world's limit of any other, along any axes. */
const MOST_COORDINATE = limits.coordinate / 4;
const coordinate = between(-MOST_COORDINATE, MOST_COORDINATE);
const point = vectorOf(coordinate);

const angles: Check<[low: number, high: number]> = (value, call, field) => {
  if (!isList(value) || value.length !== 2) throw wrongType(call, field, 'two numbers, as [low, high]', value);
  const [low, high] = listOf(between(-Math.PI, Math.PI), 2)(value, call, field);
  if (low > high) throw new RangeError(`${call}: ${field} must be [low, high], with low at most high, got [${low}, ${high}].`);
  return [low, high];
};

const JOINT_OPTIONS = {
  type: oneOf('ball', 'hinge', 'fixed'),
  axis: direction,
  limits: angles,
  swingLimit: between(0, Math.PI),
  friction: between(0, 1e15),
  breakForce,
};

type BoneJoint = Checked<typeof JOINT_OPTIONS>;

const joint: Check<BoneJoint> = (value, call, field) => {
  const given = readOptions(JOINT_OPTIONS, value, call, field);
  const { type = 'ball' } = given;
  const misfit = type !== 'ball' && given.swingLimit !== undefined ? 'swingLimit' : type === 'fixed' && given.limits ? 'limits' : undefined;
  if (misfit) throw new TypeError(`${call}: ${field} is a ${type} joint, and cannot have ${misfit}.`);
  return given;
};

const radius: Check<number> = (value, call, field) => (value === 0 ? 0 : between(limits.leastSize, 1e6)(value, call, field));

export interface Bone {
  index: number;
  name?: string;
  parent: number;
  position: Vec3;
  quaternion: Quat;
  radius?: number;
  joint?: BoneJoint;
}

/** It gives them with each parent before its children. */
export const skeleton: Check<Bone[]> = (value, call, field) => {
  const count = isList(value) ? value.length : 0;
  const schema = { name: text, parent: wholeBetween(-1, count - 1), position: point, quaternion: rotation, radius, joint };
  const bone: Check<Omit<Bone, 'index'>> = (item, _, at) => {
    const { parent, position, quaternion = NO_ROTATION, ...rest } = readOptions(schema, item ?? null, call, at);
    return { ...rest, parent: required(parent, call, `${at}.parent`), position: required(position, call, `${at}.position`), quaternion };
  };
  const bones = listOf(bone, MOST_BONES)(value, call, field).map((given, index) => ({ ...given, index }));
  if (count === 0) throw new RangeError(`${call}: ${field} must hold at least one bone, got an empty list.`);
  if (bones.every((each) => each.radius === 0)) throw new RangeError(`${call}: ${field} must hold a bone whose radius is not 0.`);
  return parentsFirst(bones, call, field);
};

function parentsFirst(bones: Bone[], call: string, field: string): Bone[] {
  const sorted = new Set<Bone>();
  for (const first of bones) {
    const ancestors = new Set<Bone>();
    for (let at = first.index; at >= 0 && !sorted.has(bones[at]); at = bones[at].parent) {
      const { name, parent } = bones[at];
      if (ancestors.has(bones[at])) {
        const which = name === undefined ? 'that bone' : describe(name);
        throw new RangeError(`${call}: ${field}[${at}].parent is ${parent}, which makes a cycle: ${which} is its own ancestor. A root has the parent -1.`);
      }
      ancestors.add(bones[at]);
    }
    for (const ancestor of [...ancestors].reverse()) sorted.add(ancestor);
  }
  return [...sorted];
}

const POSE_FIELDS = ['position.x', 'position.y', 'position.z', 'quaternion.x', 'quaternion.y', 'quaternion.z', 'quaternion.w'];

/** Checks a pose for each bone, and copies them to `out` with unit quaternions. */
export function readPoses(poses: unknown, call: string, out: Float64Array): void {
  if (!isList(poses)) throw wrongType(call, 'poses', 'an array of numbers', poses);
  if (poses.length !== out.length) throw outOfRange(call, 'poses', `${out.length} numbers, which is 7 for each bone`, poses);
  for (let bone = 0, at = 0; at < out.length; bone++) {
    for (let i = 0; i < POSE_NUMBERS; i++, at++) {
      const value = poses[at];
      // The full check would make the name of every field, in every frame.
      const isSound = typeof value === 'number' && Math.abs(value) <= MOST_COORDINATE;
      out[at] = isSound ? value : coordinate(value, call, `poses[${at}], the ${POSE_FIELDS[i]} of bone ${bone},`);
    }
    if (!normalizePose(out, at - POSE_NUMBERS))
      throw new RangeError(`${call}: poses[${at - 4}] to poses[${at - 1}], the quaternion of bone ${bone}, must be a rotation, got (0, 0, 0, 0).`);
  }
}
