// A transmission is one number that follows from the pose, its length, and the way in which a force along that length acts on the robot.
import { type Coupling, type CouplingOptions, type Joint, type JointSoftnessOptions, limits, type SoftnessOptions, type World } from '../../../index';
import { pushBody } from '../../../inside';
import { clamp } from '../../../math/clamp';
import { MjcfError, type Place } from '../../mjcf/error';
import type { JointModel, Term } from '../../mjcf/model';
import { at } from '../refusals';
import type { Carrier, Outlook } from './carriers';
import type { Loads } from './loads';
import { Vector } from './vector';

/** A length as the world's solver knows it: the offset, plus the ratio × the position of each of these joints. */
export interface Sum {
  ratios: Map<Joint, number>;
  offset: number;
  /** Those that have been made of it. */
  couplings: Coupling[];
}

/** The least that a coupling takes. */
export const LEAST_RATIO = 1e-6;

export const usableRatio = (ratio: number): number => (ratio < 0 ? -1 : 1) * clamp(Math.abs(ratio), LEAST_RATIO, 1 / LEAST_RATIO);

/** What must be brought up to date before each tick. */
export interface Follower {
  /** Whether `follow` reads qpos. */
  readonly readsJoints: boolean;
  follow(): void;
}

export interface Transmission {
  /** As of the last `measure`. */
  readonly length: number;
  readonly speed: number;
  /** Whether `measure` reads qpos and qvel, and not only the bodies. */
  readonly readsJoints: boolean;
  measure(): void;
  /** Adds a force along it, in part to the efforts on the joints and in part to the loads on the links. It must have been measured. */
  project(force: number, efforts: Float64Array, loads: Loads): void;
}

export function lengthOf(transmission: Transmission): number {
  transmission.measure();
  return transmission.length;
}

export function speedOf(transmission: Transmission): number {
  transmission.measure();
  return transmission.speed;
}

export function addRatio({ ratios }: Sum, joint: Joint, ratio: number): void {
  ratios.set(joint, (ratios.get(joint) ?? 0) + ratio);
}

export const termsOf = ({ ratios }: Sum): { joint: Joint; ratio: number }[] =>
  [...ratios].map(([joint, ratio]) => ({ joint, ratio })).filter(({ ratio }) => Math.abs(ratio) >= LEAST_RATIO);

/** With the inverse mass that MuJoCo would take, unless that is 0. The world would find its own with the anchors and the ratios of the moment. */
export const weighed = (softness: SoftnessOptions, inverseMass: number): JointSoftnessOptions =>
  inverseMass > 0 ? { ...softness, inverseMass: clamp(inverseMass, 1e-15, 1e30) } : softness;

/** None if the sum is constant. */
export function couple(world: World, place: Place, sum: Sum, options: CouplingOptions): Coupling | undefined {
  const terms = termsOf(sum);
  if (terms.length > limits.termsPerCoupling)
    throw new MjcfError(place, `this acts on ${terms.length} joints or stretches between bodies, and limits.termsPerCoupling is ${limits.termsPerCoupling}.`);
  if (terms.length === 0) return undefined;
  sum.couplings.push(at(place, () => world.addCoupling(terms, options)));
  return sum.couplings.at(-1);
}

/** Of a hinge, a slide or a fixed tendon. */
export class JointSum implements Transmission {
  length = 0;
  speed = 0;
  readonly readsJoints = true;

  constructor(
    readonly terms: readonly Term[],
    private readonly joints: ReadonlyMap<JointModel, Joint>,
    private readonly qpos: Float64Array,
    private readonly qvel: Float64Array,
    private readonly outlook: Outlook,
  ) {}

  measure(): void {
    const { terms } = this;
    this.length = this.speed = 0;
    for (let i = 0; i < terms.length; i++) {
      const { joint, coefficient } = terms[i];
      this.length += coefficient * this.qpos[joint.qposIndex];
      this.speed += coefficient * this.qvel[joint.qvelIndex];
    }
    this.length += this.outlook.seconds * this.speed;
  }

  project(force: number, efforts: Float64Array): void {
    const { terms } = this;
    for (let i = 0; i < terms.length; i++) efforts[terms[i].joint.qvelIndex] += terms[i].coefficient * force;
  }

  sum(): Sum {
    const sum: Sum = { ratios: new Map(), offset: 0, couplings: [] };
    for (const { joint, coefficient } of this.terms) {
      addRatio(sum, this.joints.get(joint) as Joint, coefficient);
      sum.offset += coefficient * joint.ref;
    }
    return sum;
  }
}

/** What a unit of force exerts on one link: along the world's axes, and about its centre of mass. */
interface Wrench {
  carrier: Carrier;
  force: Vector;
  torque: Vector;
}

const [arm, scaledForce, scaledTorque] = [new Vector(), new Vector(), new Vector()];

/** One that acts on bodies. By virtual work, its speed is the power of the wrenches of a unit force. */
export abstract class SpatialTransmission implements Transmission {
  length = 0;
  speed = 0;
  readonly readsJoints: boolean = false;
  /** One for each link that it acts on. If those change, only the first `count` hold. */
  readonly wrenches: Wrench[] = [];
  private count = 0;

  measure(): void {
    this.count = this.speed = 0;
    this.length = this.trace();
    for (let i = 0; i < this.count; i++) {
      const { carrier, force, torque } = this.wrenches[i];
      this.speed += force.dot(carrier.velocity) + torque.dot(carrier.spin);
    }
  }

  project(factor: number, _: Float64Array, loads: Loads): void {
    for (let i = 0; i < this.count; i++) {
      const { carrier, force, torque } = this.wrenches[i];
      loads.add(carrier, force, torque, factor);
    }
  }

  /** Applies a force for the next tick. It must have been measured. */
  exert(factor: number): void {
    for (let i = 0; i < this.count; i++) {
      const { carrier, force, torque } = this.wrenches[i];
      pushBody(carrier.world, carrier.body, scaledForce.copy(force).scale(factor), scaledTorque.copy(torque).scale(factor));
    }
  }

  /** Measures its carriers, lists its wrenches, and returns its length. */
  protected abstract trace(): number;

  /** Lists `factor` × a force at a point on `b`, and its reaction on `a`. */
  protected push(a: Carrier, b: Carrier, point: Vector, force: Vector, factor = 1): void {
    for (let sign = -1; sign <= 1 && a !== b; sign += 2) {
      const wrench = this.wrenchOn(sign < 0 ? a : b);
      wrench.force.add(force, sign * factor);
      wrench.torque.addCross(arm.copy(point).add(wrench.carrier.centre, -1), force, sign * factor);
    }
  }

  /** The same for a torque. */
  protected twist(a: Carrier, b: Carrier, torque: Vector): void {
    this.wrenchOn(a).torque.add(torque, -1);
    this.wrenchOn(b).torque.add(torque);
  }

  private wrenchOn(carrier: Carrier): Wrench {
    const { wrenches } = this;
    for (let i = this.count - 1; i >= 0; i--) if (wrenches[i].carrier === carrier) return wrenches[i];
    const wrench = (wrenches[this.count++] ??= { carrier, force: new Vector(), torque: new Vector() });
    wrench.carrier = carrier;
    wrench.force.set(0, 0, 0);
    wrench.torque.set(0, 0, 0);
    return wrench;
  }
}
