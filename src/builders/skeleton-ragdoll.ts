import { between, wholeBetween } from '../input/checks';
import { limits } from '../input/limits';
import { readOptions, required } from '../input/options';
import { output } from '../input/output';
import { POSE_NUMBERS } from '../math/poses';
import { Quat } from '../math/quat';
import { AXES, type Vec3, ZERO } from '../math/vec3';
import type { Assembly, Body, BodyOptions, FloatArray, Joint, ShapeOptions, World } from '../world';
import type { FigureOptions } from './figure';
import { assemble, assertWorld, BODY_PART_OPTIONS } from './parts';
import { type Anatomy, anatomyOf } from './skeleton/anatomy';
import { type Bone, type BoneOptions, skeleton } from './skeleton/bones';
import { Doll, labelsOf, writePose } from './skeleton/doll';
import { carriersOf, type Limb, limbsOf } from './skeleton/limbs';
import { rangeOf } from './skeleton/ranges';
import { blankState, HEAD, isSound, type State, viewState } from './skeleton/state';

/** The options of {@link skeletonRagdoll}. */
export interface SkeletonRagdollOptions extends Omit<FigureOptions, 'position' | 'quaternion'> {
  /** At rest, in any order, and at most 16,384. Every list of poses has this order. */
  bones: readonly BoneOptions[];
  /** Of all of it, in kilograms. Default: 70. */
  mass?: number;
}

/** A ragdoll with the skeleton of a model. A pose is 7 numbers, in the world: x, y and z in metres, and then a quaternion. */
export interface SkeletonRagdoll extends Assembly {
  /** The number of its bones. */
  readonly boneCount: number;
  /** As last given to `follow`. It starts at 0, which is limp. */
  readonly strength: number;
  /** Puts it in a pose for each bone at once, and at rest. It keeps its strength. */
  setPose(poses: ArrayLike<number>): void;
  /**
   * Gives it a pose for each bone to reach, in the same time as {@link Body.moveTo}. At a `strength` of 1 the animation carries it, and it pushes
   * whatever it meets. Below that, bounded motors strive for the poses. At 0 it is limp, keeps the speed that it had, and does not use them.
   */
  follow(poses: ArrayLike<number>, strength: number): void;
  /** The pose of each bone, blended by {@link World.alpha}. Given `out`, it fills that. */
  readRenderPoses<Out extends FloatArray = Float32Array<ArrayBuffer>>(out?: Out): Out;
  /** The body that carries the bone with this index or name, unless it was removed. */
  bodyOf(bone: number | string): Body | undefined;
  /** The ball joint between that body and its parent, if it has one. */
  jointOf(bone: number | string): Joint | undefined;
}

const SKELETON_OPTIONS = { ...BODY_PART_OPTIONS, bones: skeleton, mass: between(1e-6, 1e9) };

/** Metres per second squared: a joint's friction over the mass of its body and the size of the doll. It lets a limb fall, and stops it rocking. */
const FRICTION = 0.06;
/** Of a figure with no branches, such as a snake, which would roll for ever. */
const ROLLING_RESISTANCE = 0.1;

/**
 * Builds a limp ragdoll from any skeleton. Bones that are long enough get a body of capsules, whose frame is the bone's. The rest,
 * such as fingers, helpers and a root on the floor, are carried by those.
 */
export function skeletonRagdoll(world: World, options: SkeletonRagdollOptions): SkeletonRagdoll {
  const call = 'skeletonRagdoll';
  assertWorld(world, call);
  const { bones: given, mass = 70, name, userData, ...material } = readOptions(SKELETON_OPTIONS, options, call);
  const bones = required(given, call, 'bones');
  const anatomy = anatomyOf(bones);
  const up = world.gravity.equals(ZERO) ? AXES[1] : world.gravity.normalize().negate();
  const limbs = limbsOf(anatomy, bones, up, call);
  return assemble(world, call, { kind: call, name, userData, state: blankState(bones.length, limbs.length) }, (assembly) => {
    const state = viewState(assembly.state);
    state.head[HEAD.size] = anatomy.size;
    state.carriers.set(carriersOf(bones, limbs));
    state.bones.set(limbs.map(({ node }) => node.bone.index));
    state.parents.set(limbs.map(({ parent }) => (parent ? limbs.indexOf(parent) : -1)));
    const rollingResistance = limbs.some(({ children }) => children.length > 1) ? 0 : ROLLING_RESISTANCE;
    const bodies = limbs.map((limb) => addLimb(world, limb, mass, { ...material, rollingResistance }));
    weighBranches(state, bodies);
    const joints = limbs.map((limb, i) => limb.parent && join(world, state, i, rangeOf(limb, limb.parent, anatomy), bodies, limb, anatomy));
    // Of two bones with one name, the first has it.
    for (const bone of [...bones].sort((a, b) => b.index - a.index)) if (bone.name) assembly.label(bone.name, bodies[state.carriers[bone.index]]);
    bodies.forEach((body, i) => {
      const joint = joints[i] ?? addGuide(world, body, up, anatomy.size);
      assembly.label(labelsOf(i).body, body);
      assembly.label(labelsOf(i).joint, joint);
      if (joint.a && !joints[i]) assembly.label(labelsOf(i).guide, joint.a);
    });
    const doll = skeletonRagdollOf(world, assembly);
    doll.setPose(restPosesOf(bones));
    if (material.velocity) for (const body of bodies) body.velocity = material.velocity;
    return doll;
  });
}

function restPosesOf(bones: readonly Bone[]): Float64Array {
  const poses = new Float64Array(POSE_NUMBERS * bones.length);
  for (const { index, position, quaternion } of bones) writePose(poses, index, position, quaternion);
  return poses;
}

function addLimb(world: World, { node, capsules, radius, share }: Limb, mass: number, material: BodyOptions): Body {
  const { position, quaternion } = node.bone;
  const shapes = capsules.map((ends): ShapeOptions => {
    const [from, to] = ends.map((end) => quaternion.inverse().rotate(end.sub(position)));
    const length = from.distanceTo(to);
    if (length < Math.max(0.01 * radius, limits.leastSize)) return { shape: { type: 'sphere', radius }, position: from };
    return { shape: { type: 'capsule', radius, length }, position: from.lerp(to, 0.5), quaternion: turnYToward(to.sub(from).normalize()) };
  });
  return world.addBody({ ...material, shapes, position, quaternion, mass: share * mass });
}

/** A capsule is the same either way up, so it takes the way that is far from half a turn. */
const turnYToward = ({ x, y, z }: Vec3): Quat => Quat.from(y < 0 ? [-z, 0, x, 1 - y] : [z, 0, -x, 1 + y]);

function weighBranches({ parents, masses, inertias }: State, bodies: readonly Body[]): void {
  bodies.forEach((body, limb) => {
    const { mass, inertia } = body;
    const centre = body.localToWorld(body.centerOfMass);
    for (let joint = limb; joint >= 0; joint = parents[joint]) {
      masses[joint] += mass;
      inertias[joint] += Math.max(inertia.x, inertia.y, inertia.z) + mass * centre.sub(bodies[joint].position).lengthSquared();
    }
  });
}

/** The doll sets its limits, from those in its state. */
function join(world: World, state: State, i: number, range: ReturnType<typeof rangeOf>, bodies: readonly Body[], { node }: Limb, { size }: Anatomy): Joint {
  const [a, b] = [bodies[state.parents[i]], bodies[i]];
  const { friction = FRICTION * b.mass * size, breakForce } = node.bone.joint ?? {};
  const joint = world.addJoint(a, b, { type: 'ball', axis: range.axis, friction, breakForce });
  const { position, quaternion } = joint.frameA;
  joint.frameA = { position, quaternion: a.quaternion.inverse().multiply(range.lean).multiply(a.quaternion).multiply(quaternion) };
  [state.swings[i], state.lows[i], state.highs[i]] = [range.swing, range.low, range.high];
  return joint;
}

/** Returns the joint from it to `root`. Its axis is upright, because only the twist can go past half a turn. */
function addGuide(world: World, root: Body, up: Vec3, size: number): Joint {
  const { position, quaternion } = root;
  const shape = { type: 'sphere', radius: Math.max(1e-3 * size, limits.leastSize) } as const;
  const guide = world.addBody({ type: 'kinematic', shape, position, quaternion, mass: limits.leastMass, layer: 0, mask: 0, enabled: false });
  const axes = { x: 'free', y: 'free', z: 'free', aboutX: 'free', aboutY: 'free', aboutZ: 'free' } as const;
  return world.addJoint(guide, root, { type: 'generic', axis: up, axes });
}

/** Makes its own properties from its state and its labelled parts, so that a loaded one gets them too. */
export function skeletonRagdollOf(world: World, assembly: Assembly): Omit<SkeletonRagdoll, keyof Assembly> {
  if (!isSound(assembly.state)) throw new RangeError('skeletonRagdoll: state must be as this builder left it.');
  const doll = new Doll(world, assembly);
  const { head, carriers, parents } = doll.state;

  function limbOf(bone: unknown, call: string): number {
    if (typeof bone !== 'string') return carriers[wholeBetween(0, carriers.length - 1)(bone, call, 'bone')];
    const body = assembly.part(bone);
    return body ? parents.findIndex((_, limb) => doll.bodyAt(limb) === body) : -1;
  }

  return {
    get boneCount(): number {
      return carriers.length;
    },
    get strength(): number {
      return head[HEAD.strength];
    },
    setPose: (poses) => doll.setPose(poses),
    follow: (poses, strength) => doll.follow(poses, strength),
    readRenderPoses<Out extends FloatArray>(out?: Out): Out {
      const filled = output(out, POSE_NUMBERS * carriers.length, 'readRenderPoses');
      filled.set(doll.renderPoses());
      return filled;
    },
    bodyOf(bone) {
      const limb = limbOf(bone, 'bodyOf');
      return limb < 0 ? undefined : doll.bodyAt(limb);
    },
    jointOf(bone) {
      const limb = limbOf(bone, 'jointOf');
      return limb < 0 || parents[limb] < 0 ? undefined : doll.jointAt(limb);
    },
  };
}
