// Drives a doll. It has three modes: carried, with kinematic bodies; striving, with motors; and limp. It keeps nothing between calls but `State`.
import { share } from '../../input/quantities';
import { blendPoses, placePose, POSE_NUMBERS, relatePose } from '../../math/poses';
import { Quat } from '../../math/quat';
import { Vec3 } from '../../math/vec3';
import { type Assembly, Body, Joint, type World } from '../../world';
import { readPoses } from './bones';
import { fitLimits, moveAnchor, springOf, turnsToward } from './joints';
import { Capsules } from './overlaps';
import { HEAD, PAIR_BITS, type State, viewState } from './state';

/** The labels of a limb's parts. The joint of a limb with no parent holds it to its guide: a kinematic body that the animation carries. */
export const labelsOf = (limb: number) => ({ body: `#body ${limb}`, joint: `#joint ${limb}`, guide: `#guide ${limb}` });

/** Metres per second squared. A doll is as strong as this needs in any world, and stronger in a heavier one. */
const GRAVITY = 9.81;
/** Metres. A larger doll is as quick as one of this size, since animations do not slow down for giants. */
const HUMAN_SIZE = 2.3;
// At a vigour of 1: the rate of a joint's spring, in that of a pendulum as long as the doll, and the efforts, in those that bear a weight.
const JOINT_RATE = 30;
const GUIDE_RATE = 10;
const JOINT_EFFORT = 8;
const GUIDE_FORCE = 4;
const GUIDE_TORQUE = 2;
/** From this strength it can bear its weight. Its limbs then pass through each other, as an animation's do, or crossed legs would stay crossed. */
const STANDING = 0.25;
/** In sizes of the doll. */
const ANCHOR_TOLERANCE = 1e-3;

/** It is the strength while that is low, and rises to 5, so that a doll just short of being carried is nearly as exact. */
const vigourOf = (strength: number): number => strength / (1 - 0.8 * strength);

const positionIn = (poses: Float64Array, bone: number): Vec3 =>
  new Vec3(poses[POSE_NUMBERS * bone], poses[POSE_NUMBERS * bone + 1], poses[POSE_NUMBERS * bone + 2]);

function rotationIn(poses: Float64Array, bone: number): Quat {
  const at = POSE_NUMBERS * bone;
  return new Quat(poses[at + 3], poses[at + 4], poses[at + 5], poses[at + 6]);
}

export function writePose(poses: Float64Array, bone: number, position: Vec3, { x, y, z, w }: Quat): void {
  const at = POSE_NUMBERS * bone;
  poses[at] = position.x;
  poses[at + 1] = position.y;
  poses[at + 2] = position.z;
  poses[at + 3] = x;
  poses[at + 4] = y;
  poses[at + 5] = z;
  poses[at + 6] = w;
}

export class Doll {
  readonly state: State;
  private readonly labels: ReturnType<typeof labelsOf>[];
  // The rest is scratch. A pose for each bone: as given to this call, and where the bodies are.
  private readonly given: Float64Array;
  private readonly actual: Float64Array;
  private readonly capsules = new Capsules();
  /** None for one that the user has removed. */
  private readonly bodies: (Body | undefined)[] = [];

  constructor(
    private readonly world: World,
    private readonly assembly: Assembly,
  ) {
    this.state = viewState(assembly.state);
    this.labels = Array.from(this.state.bones, (_, limb) => labelsOf(limb));
    this.given = new Float64Array(this.state.aims.length);
    this.actual = new Float64Array(this.state.aims.length);
  }

  bodyAt(limb: number, kind: 'body' | 'guide' = 'body'): Body | undefined {
    const part = this.assembly.part(this.labels[limb][kind]);
    return part instanceof Body ? part : undefined;
  }

  jointAt(limb: number): Joint | undefined {
    const part = this.assembly.part(this.labels[limb].joint);
    return part instanceof Joint && part.type === (this.state.parents[limb] < 0 ? 'generic' : 'ball') ? part : undefined;
  }

  setPose(poses: unknown): void {
    const { state, given, bodies } = this;
    readPoses(poses, 'setPose', given);
    this.findBodies();
    const strength = state.head[HEAD.strength];
    // Static bodies stop, drop their paths, and do not pull each other along by their joints.
    for (const body of bodies) if (body) body.type = 'static';
    bodies.forEach((body, limb) => {
      this.placeGuide(limb, given, strength);
      if (body) Object.assign(body, { position: positionIn(given, state.bones[limb]), quaternion: rotationIn(given, state.bones[limb]) });
    });
    this.aim(1);
    this.fit(true, strength);
    for (const body of bodies) if (body) body.type = strength === 1 ? 'kinematic' : 'dynamic';
  }

  follow(poses: unknown, wanted: unknown): void {
    const { state, given, bodies } = this;
    readPoses(poses, 'follow', given);
    const strength = share(wanted, 'follow', 'strength');
    this.findBodies();
    const before = state.head[HEAD.strength];
    const isReleased = before === 1 && strength < 1;
    this.aim(strength);
    state.head[HEAD.strength] = strength;
    if (strength !== before) bodies.forEach((_, limb) => this.setMotors(limb, strength));
    if (strength < 1) this.fit(isReleased, strength);
    for (let limb = 0; limb < bodies.length; limb++) {
      const body = bodies[limb];
      if (!body) continue;
      if (isStriving(strength) !== isStriving(before)) this.placeGuide(limb, isReleased ? this.actual : given, strength);
      if (strength === 1) body.type = 'kinematic';
      else if (isReleased) release(body);
      const carried = strength === 1 ? body : strength > 0 && state.parents[limb] < 0 ? this.bodyAt(limb, 'guide') : undefined;
      if (carried?.type === 'kinematic') carried.moveTo(positionIn(given, state.bones[limb]), rotationIn(given, state.bones[limb]));
    }
  }

  /** The poses of all bones, until the next call. */
  renderPoses(): Float64Array {
    const { actual, bodies } = this;
    const { carriers, bones, parents } = this.state;
    const progress = this.progress;
    this.findBodies();
    for (let limb = 0; limb < bones.length; limb++) {
      const body = bodies[limb];
      if (body) writePose(actual, bones[limb], body.renderPosition, body.renderQuaternion);
      else this.carry(bones[limb], parents[limb], progress);
    }
    for (let bone = 0; bone < carriers.length; bone++) if (bones[carriers[bone]] !== bone) this.carry(bone, carriers[bone], progress);
    return actual;
  }

  private findBodies(): void {
    for (let limb = 0; limb < this.labels.length; limb++) this.bodies[limb] = this.bodyAt(limb);
  }

  /** Metres per second squared. */
  private get gravity(): number {
    return Math.max(this.world.gravity.length(), GRAVITY * Math.max(1, this.state.head[HEAD.size] / HUMAN_SIZE));
  }

  /** Radians per second. */
  private pendulumRate(strength: number): number {
    return Math.sqrt((vigourOf(strength) * this.gravity) / this.state.head[HEAD.size]);
  }

  /** The share of the way that the offsets have gone to the aims. */
  private get progress(): number {
    const { head } = this.state;
    // A scene file starts its clock again.
    const elapsed = Math.max(0, this.world.time - head[HEAD.time]);
    return Math.min(1, (elapsed * JOINT_RATE * this.pendulumRate(head[HEAD.strength])) / 2);
  }

  private carry(bone: number, limb: number, progress: number): void {
    const { offsets, aims, bones } = this.state;
    const at = POSE_NUMBERS * bone;
    blendPoses(offsets, aims, at, progress, this.actual, at);
    if (limb >= 0) placePose(this.actual, POSE_NUMBERS * bones[limb], this.actual, at, this.actual, at);
  }

  /** Takes the given poses as its aims. A limp doll keeps the offsets that it has. */
  private aim(strength: number): void {
    const { head, carriers, bones, parents, offsets, aims } = this.state;
    if (strength === 0 && head[HEAD.strength] === 0) return;
    const progress = this.progress;
    for (let bone = 0, at = 0; bone < carriers.length; bone++, at += POSE_NUMBERS) {
      const limb = bones[carriers[bone]] === bone ? parents[carriers[bone]] : carriers[bone];
      blendPoses(offsets, aims, at, progress, offsets, at);
      if (limb >= 0) relatePose(this.given, POSE_NUMBERS * bones[limb], at, aims, at);
      else for (let i = at; i < at + POSE_NUMBERS; i++) aims[i] = this.given[i];
    }
    if (strength === 1) offsets.set(aims);
    if (strength === 0) aims.set(offsets);
    head[HEAD.time] = this.world.time;
  }

  /** Makes its joints and contacts admit the pose that it has, and the one that it strives for. It `hasJumped` if no solver put it there. */
  private fit(hasJumped: boolean, strength: number): void {
    const { state, actual, bodies } = this;
    const { bones, parents, offsets, aims } = state;
    for (let limb = 0; limb < bones.length; limb++) {
      const body = bodies[limb];
      const joint = this.jointAt(limb);
      const bone = bones[limb];
      if (!body) continue;
      writePose(actual, bone, body.position, body.quaternion);
      this.capsules.place(limb, body, actual, bone);
      if (!joint) continue;
      if (parents[limb] < 0) {
        const { motor, position } = joint.axes.aboutX;
        if (motor && isStriving(strength)) motor.target = turnsToward(0, position);
        continue;
      }
      // An animation may stretch a bone, or bend one that has no body, and so move the joints beyond it.
      if (hasJumped) relatePose(actual, POSE_NUMBERS * bones[parents[limb]], POSE_NUMBERS * bone, offsets, POSE_NUMBERS * bone);
      if (hasJumped || strength > 0) moveAnchor(joint, positionIn(offsets, bone), hasJumped ? 0 : ANCHOR_TOLERANCE * state.head[HEAD.size]);
      const { motor, frameA, frameB } = joint;
      const target = isStriving(strength) ? frameA.quaternion.inverse().multiply(rotationIn(aims, bone)).multiply(frameB.quaternion) : undefined;
      if (motor && target) motor.orientation = target;
      fitLimits(joint, state, limb, hasJumped, target);
    }
    this.fitContacts(hasJumped, strength);
  }

  private fitContacts(hasJumped: boolean, strength: number): void {
    const { bodies, capsules } = this;
    const { parents, passing } = this.state;
    const isUntangled = strength >= STANDING && strength < 1;
    for (let limb = 1, pair = 0; limb < bodies.length; limb++) {
      for (let other = 0; other < limb; other++, pair++) {
        const a = bodies[limb];
        const b = bodies[other];
        if (!a || !b || parents[limb] === other) continue;
        const word = Math.floor(pair / PAIR_BITS);
        const bit = 1 << (pair % PAIR_BITS);
        const didPass = (passing[word] & bit) !== 0;
        const passes = isUntangled || ((hasJumped || didPass) && capsules.overlap(limb, other));
        if (passes === didPass) continue;
        passing[word] ^= bit;
        this.world.setCollision(a, b, !passes);
      }
    }
  }

  private setMotors(limb: number, strength: number): void {
    const joint = this.jointAt(limb);
    if (!joint) return;
    const { parents, masses, inertias } = this.state;
    const rate = this.pendulumRate(strength);
    const most = vigourOf(strength) * this.gravity;
    // The radius of gyration stands for the arm at which the weight acts.
    const mostAngular = most / Math.sqrt(inertias[limb] / masses[limb]);
    if (parents[limb] >= 0) {
      const spring = springOf(inertias[limb], JOINT_RATE * rate, 0.8, JOINT_EFFORT * mostAngular);
      joint.motor = isStriving(strength) ? { ...spring, orientation: joint.motor?.orientation } : undefined;
    } else if (isStriving(strength)) {
      const along = { motor: springOf(masses[limb], GUIDE_RATE * rate, 1, GUIDE_FORCE * most) };
      const about = { motor: springOf(inertias[limb], GUIDE_RATE * rate, 1, GUIDE_TORQUE * mostAngular) };
      joint.axes = { x: along, y: along, z: along, aboutX: about, aboutY: about, aboutZ: about };
    }
  }

  /** A guide is enabled only while the doll strives. It is moved while it is not, so that it pulls nothing along. */
  private placeGuide(limb: number, poses: Float64Array, strength: number): void {
    const guide = this.bodyAt(limb, 'guide');
    const bone = this.state.bones[limb];
    if (guide) Object.assign(guide, { enabled: false, position: positionIn(poses, bone), quaternion: rotationIn(poses, bone) }).enabled = isStriving(strength);
  }
}

const isStriving = (strength: number): boolean => strength > 0 && strength < 1;

/** The velocity of a kinematic body is that of its origin, and of a dynamic one that of its centre of mass. */
function release(body: Body): void {
  const velocity = body.velocityAt(body.localToWorld(body.centerOfMass));
  body.type = 'dynamic';
  body.velocity = velocity;
}
