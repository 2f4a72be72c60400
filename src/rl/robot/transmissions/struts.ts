// Lets the solver know any transmission, so that its servos are implicit. Every wrench is two forces, one through the centre of mass and one beside it.
// Each of those is a distance joint that is laid along it before a tick. So their sum has the transmission's Jacobian, and its offset makes up the length.
import type { Joint } from '../../../index';
import { moveAnchor, setRatios } from '../../../inside';
import { AXES } from '../../../math/vec3';
import type { Carrier } from './carriers';
import { type Follower, type SpatialTransmission, type Sum, usableRatio } from './transmission';
import { Vector } from './vector';

/** Metres: the length of each, and the arm of the one that gives the torque. */
const REACH = 1;

const [arm, beside, through, point, local] = Array.from({ length: 5 }, () => new Vector());

export class Struts implements Follower {
  readonly sum: Sum = { ratios: new Map(), offset: 0, couplings: [] };
  readonly readsJoints: boolean;
  private readonly joints: Joint[];
  private readonly ratios: Float64Array;

  /** It must always act on the same links. As its wrenches balance, the first of those can take all the reactions. */
  constructor(private readonly transmission: SpatialTransmission) {
    transmission.measure();
    const [base, ...others] = transmission.wrenches.map(({ carrier }) => carrier);
    this.readsJoints = transmission.readsJoints;
    this.joints = others.flatMap(({ world, body }) => [0, 1].map(() => world.addJoint(base.body, body, { type: 'distance', collide: true })));
    this.ratios = new Float64Array(this.joints.length);
    this.follow();
    this.joints.forEach((joint, i) => this.sum.ratios.set(joint, this.ratios[i]));
  }

  follow(): void {
    const { transmission, sum } = this;
    const { wrenches } = transmission;
    transmission.measure();
    sum.offset = transmission.length;
    for (let i = 1; i < wrenches.length; i++) {
      const { carrier, force, torque } = wrenches[i];
      arm.set(0, 0, 0);
      for (let axis = 0; axis < 3 && arm.length <= 0.5 * torque.length; axis++) arm.set(0, 0, 0).addCross(torque, AXES[axis]);
      arm.normalize();
      beside.set(0, 0, 0).addCross(torque, arm, 1 / REACH);
      through.copy(force).add(beside, -1);
      this.lay(2 * i - 2, carrier, point.copy(carrier.centre), through);
      this.lay(2 * i - 1, carrier, point.copy(carrier.centre).add(arm, REACH), beside);
    }
    for (const coupling of sum.couplings) setRatios(wrenches[0].carrier.world, coupling, this.ratios);
  }

  private lay(index: number, carrier: Carrier, end: Vector, force: Vector): void {
    const base = this.transmission.wrenches[0].carrier.measure();
    this.ratios[index] = usableRatio(force.length);
    this.sum.offset -= REACH * this.ratios[index];
    moveAnchor(base.world, this.joints[index], 'B', carrier.toLocal(local.copy(end).add(carrier.origin, -1)));
    moveAnchor(base.world, this.joints[index], 'A', base.toLocal(local.copy(end).add(force.normalize(), -REACH).add(base.origin, -1)));
  }
}
