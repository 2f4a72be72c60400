// From wrenches on links to efforts on joints, as in the backward pass of recursive Newton-Euler. It needs only qpos.
import { cosine, sine } from '../../../math/trig';
import type { JointModel } from '../../mjcf/model';
import type { Rig } from '../rig';
import type { Carrier } from './carriers';
import { Vector } from './vector';

const [spare, arm] = [new Vector(), new Vector()];

export class Loads {
  /** For each link, along its own axes and about its origin. */
  private readonly forces: Vector[];
  private readonly torques: Vector[];

  constructor(
    private readonly links: Rig['links'],
    private readonly qpos: Float64Array,
  ) {
    [this.forces, this.torques] = [links.map(() => new Vector()), links.map(() => new Vector())];
  }

  /** Adds `factor` × a wrench that is along the world's axes, and about the link's centre of mass. */
  add(carrier: Carrier, force: Vector, torque: Vector, factor: number): void {
    if (carrier.index === 0) return;
    arm.copy(carrier.centre).add(carrier.origin, -1);
    this.torques[carrier.index].add(carrier.toLocal(spare.copy(torque).addCross(arm, force)), factor);
    this.forces[carrier.index].add(carrier.toLocal(spare.copy(force)), factor);
  }

  /** Adds what they come to for each number of qvel, and forgets them. */
  drain(efforts: Float64Array, qpos = this.qpos): void {
    const { links, forces, torques } = this;
    for (let i = links.length - 1; i > 0; i--) {
      const force = forces[i];
      const torque = torques[i];
      if (force.dot(force) + torque.dot(torque) === 0) continue;
      const { parent, frame, joints } = links[i];
      for (let j = joints.length - 1; j >= 0; j--) this.pass(joints[j], force, torque, qpos, efforts);
      if (parent > 0) {
        forces[parent].add(force.rotate(frame.quaternion, frame.quaternion.w));
        torques[parent].add(torque.rotate(frame.quaternion, frame.quaternion.w)).addCross(frame.position, force);
      }
      force.set(0, 0, 0);
      torque.set(0, 0, 0);
    }
  }

  /** Takes a joint's share of a wrench, and moves the wrench to the frame before that joint. */
  private pass({ type, anchor, axis, ref, qposIndex, qvelIndex }: JointModel, force: Vector, torque: Vector, qpos: Float64Array, efforts: Float64Array): void {
    if (type === 'slide') {
      efforts[qvelIndex] += force.dot(axis);
      torque.addCross(axis, force, qpos[qposIndex] - ref);
      return;
    }
    if (type !== 'free') torque.addCross(anchor, force, -1);
    const skipped = type === 'free' ? 3 : 0;
    const at = qposIndex + skipped;
    const half = (qpos[at] - ref) / 2;
    if (type === 'hinge') efforts[qvelIndex] += torque.dot(axis);
    else addVector(efforts, qvelIndex + skipped, torque);
    const w = type === 'hinge' ? cosine(half) : qpos[at];
    const turn = type === 'hinge' ? spare.copy(axis).scale(sine(half)) : spare.set(qpos[at + 1], qpos[at + 2], qpos[at + 3]);
    torque.rotate(turn, w).addCross(anchor, force.rotate(turn, w));
    if (type === 'free') addVector(efforts, qvelIndex, force);
  }
}

function addVector(numbers: Float64Array, at: number, { x, y, z }: Vector): void {
  numbers[at] += x;
  numbers[at + 1] += y;
  numbers[at + 2] += z;
}
