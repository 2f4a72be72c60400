import type { Vec3 } from '../../math/vec3';
import type { Body } from '../bodies/body';
import { Handle, makeHandle } from '../handle';
import type { JointSoftness, JointSoftnessOptions, Softness, SoftnessOptions } from '../softness';
import { axesOptionsOf, JointAxes } from './axes';
import type { NumberOption } from './coordinate';
import type { JointEntry } from './entry';
import { axisOf, outOf } from './frames';
import { type Motor, motorOptionsOf } from './motor';
import {
  assertFits,
  type AxesOptions,
  JOINT_OPTIONS,
  type JointFrame,
  type JointFrameOptions,
  type JointType,
  LOCKED_AXES,
  type MotorOptions,
} from './options';

type Option = keyof typeof JOINT_OPTIONS;

/**
 * Holds two bodies together. Make one with {@link World.addJoint}. Its position is in radians, or in metres for a slider,
 * and an effort is in newton-metres, or newtons. A write wakes its bodies, unless the value is the same.
 */
export class Joint extends Handle {
  readonly #entry: JointEntry;

  private constructor(entry: unknown) {
    super(entry);
    this.#entry = entry as JointEntry;
  }

  /** What it leaves free. */
  get type(): JointType {
    return this.#live.type;
  }

  /** Its first body. `null` is the world. */
  get a(): Body | null {
    return this.#live.a?.handle ?? null;
  }

  /** Its second body. */
  get b(): Body {
    return this.#live.b.handle;
  }

  /** Of frame B relative to frame A, along the axis or right-handed about it. It counts whole turns. For a ball joint it is the twist, and for a generic joint 0. */
  get position(): number {
    return this.#entry.measure('position');
  }

  /** The change of its position, per second. */
  get velocity(): number {
    return this.#entry.measure('velocity');
  }

  /** Its six axes, as in `joint.axes.x.position`. Those of a generic joint can be assigned, all together or one at a time. */
  get axes(): JointAxes {
    return (this.#live.axes ??= makeHandle(JointAxes, this.#entry));
  }

  set axes(value: AxesOptions) {
    this.#entry.setAxes({ ...LOCKED_AXES, ...this.#check('axes', axesOptionsOf(value)) });
  }

  /** For a ball joint: the angle between the axes of its frames, in radians. For any other it is 0. */
  get swing(): number {
    return this.#entry.measure('swing');
  }

  /** What it exerts on `b`, in newtons along the world's axes, as a mean over the last tick. It holds while it sleeps. */
  get force(): Vec3 {
    return this.#load('forceX');
  }

  /** The same for torque about its anchor, in newton-metres. Its motor, limits, spring and couplings are included. */
  get torque(): Vec3 {
    return this.#load('torqueX');
  }

  /** Where frame B is in the world at the last tick, in metres. */
  get anchor(): Vec3 {
    return outOf(this.#live.b.pose, this.frameB).position;
  }

  /** The x of that frame, in the world. */
  get axis(): Vec3 {
    return axisOf(outOf(this.#live.b.pose, this.frameB));
  }

  /** Where it holds `a`, in that body's frame or the world's. Assigning moves the bodies to fit, and gives them no speed by it. */
  get frameA(): JointFrame {
    return this.#live.frameA;
  }

  set frameA(value: JointFrameOptions) {
    this.#setFrame('frameA', value);
  }

  /** Where it holds `b`, in that body's frame. */
  get frameB(): JointFrame {
    return this.#live.frameB;
  }

  set frameB(value: JointFrameOptions) {
    this.#setFrame('frameB', value);
  }

  /** Its least and greatest position, if it has limits. */
  get limits(): readonly [low: number, high: number] | undefined {
    return this.#entry.coordinate.limits;
  }

  set limits(value: readonly number[] | undefined) {
    this.#entry.coordinate.setLimits(this.#checkOrClear('limits', value));
  }

  /** In a world with `jointSpace`: how its limits give way, if it has a softness of its own. */
  get softness(): JointSoftness | undefined {
    return this.#entry.coordinate.getSoftness('softness');
  }

  set softness(value: JointSoftnessOptions | undefined) {
    this.#entry.coordinate.setSoftness('softness', this.#checkOrClear('softness', value));
  }

  /** The same for its friction. */
  get frictionSoftness(): Softness | undefined {
    return this.#entry.coordinate.getSoftness('frictionSoftness');
  }

  set frictionSoftness(value: SoftnessOptions | undefined) {
    this.#entry.coordinate.setSoftness('frictionSoftness', this.#checkOrClear('frictionSoftness', value));
  }

  /** For a ball joint: the greatest {@link Joint.swing}, if it has a limit. */
  get swingLimit(): number | undefined {
    const limit = this.#get('swingLimit');
    return limit < Infinity ? limit : undefined;
  }

  set swingLimit(value: number | undefined) {
    this.#set('swingLimit', this.#checkOrClear('swingLimit', value) ?? Infinity);
  }

  /** Of its spring: effort for each unit of position. */
  get stiffness(): number {
    return this.#get('stiffness');
  }

  set stiffness(value: number) {
    this.#set('stiffness', this.#check('stiffness', value));
  }

  /** The position at which its spring is relaxed. */
  get restPosition(): number {
    return this.#get('restPosition');
  }

  set restPosition(value: number) {
    this.#set('restPosition', this.#check('restPosition', value));
  }

  /** Effort for each unit of velocity. */
  get damping(): number {
    return this.#get('damping');
  }

  set damping(value: number) {
    this.#set('damping', this.#check('damping', value));
  }

  /** The effort that it takes to move it. */
  get friction(): number {
    return this.#get('friction');
  }

  set friction(value: number) {
    this.#set('friction', this.#check('friction', value));
  }

  /** Inertia of its own: kg·m², or kilograms for a slider. */
  get armature(): number {
    return this.#get('armature');
  }

  set armature(value: number) {
    this.#set('armature', this.#check('armature', value));
  }

  /** Newtons, as a mean over a tick. `Infinity` never breaks. */
  get breakForce(): number {
    return this.#get('breakForce');
  }

  set breakForce(value: number) {
    this.#set('breakForce', this.#check('breakForce', value));
  }

  /** The same for its torque, in newton-metres. */
  get breakTorque(): number {
    return this.#get('breakTorque');
  }

  set breakTorque(value: number) {
    this.#set('breakTorque', this.#check('breakTorque', value));
  }

  /** What drives it, if anything does. Write to it, as in `joint.motor.target = 1`, or assign options or `undefined`. */
  get motor(): Motor | undefined {
    return this.#entry.coordinate.motor;
  }

  set motor(value: MotorOptions | undefined) {
    this.#entry.coordinate.setMotor(this.#checkOrClear('motor', motorOptionsOf(value)));
  }

  /** Whether its two bodies collide with each other. */
  get collide(): boolean {
    return this.#live.collides;
  }

  set collide(value: boolean) {
    this.#entry.setCollides(this.#check('collide', value));
  }

  get #live(): JointEntry {
    this.#entry.assertAlive();
    return this.#entry;
  }

  #get(field: NumberOption): number {
    return this.#entry.coordinate.get(field);
  }

  #load(field: 'forceX' | 'torqueX'): Vec3 {
    return this.#entry.kernel.joints.getVector(this.#entry.sequence[0].record, field);
  }

  #check<Field extends Option>(field: Field, value: unknown): ReturnType<(typeof JOINT_OPTIONS)[Field]> {
    const checked = JOINT_OPTIONS[field](value, 'Joint', field);
    assertFits(this.type, field, checked, 'Joint');
    return checked as ReturnType<(typeof JOINT_OPTIONS)[Field]>;
  }

  #checkOrClear<Field extends Option>(field: Field, value: unknown): ReturnType<(typeof JOINT_OPTIONS)[Field]> | undefined {
    return value === undefined ? undefined : this.#check(field, value);
  }

  #set(field: NumberOption, value: number): void {
    this.#entry.coordinate.setNumber(field, value);
  }

  #setFrame(side: 'frameA' | 'frameB', value: unknown): void {
    const frame = this.#check(side, value);
    const entry = this.#entry;
    if (frame.position.equals(entry[side].position) && frame.quaternion.equals(entry[side].quaternion)) return;
    entry[side] = frame;
    entry.followBodies();
    entry.changed();
  }
}
