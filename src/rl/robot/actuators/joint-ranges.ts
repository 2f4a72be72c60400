// A joint's actuatorfrcrange also bounds what reaches it through tendons and sites and, with actuatorgravcomp, its share of gravcomp. Such a joint gets one
// more motor, which before each tick is set to take away the excess.
import type { MotorLine } from '../../../inside';
import { clamp } from '../../../math/clamp';
import { transformPoint } from '../../frames';
import { type JointModel, type Model, type Range, WIDTHS } from '../../mjcf/model';
import type { Rig } from '../rig';
import type { Transmissions } from '../transmissions';
import type { Carrier } from '../transmissions/carriers';
import { JointSum, SpatialTransmission } from '../transmissions/transmission';
import { Vector } from '../transmissions/vector';
import { type Actuator, clampTo, MOST } from './actuator';

const [lift, torque, arm] = [new Vector(), new Vector(), new Vector()];

const isSimple = ({ type }: JointModel): boolean => type === 'hinge' || type === 'slide';

/** The joints that need it. */
export function sharedJointsOf({ joints }: Model, { links }: Rig, actuators: readonly Actuator[]): Set<JointModel> {
  const reached = new Set<JointModel>();
  for (const { model, transmission } of joints.some(({ effortRange }) => effortRange) ? actuators : []) {
    if (transmission instanceof JointSum && model.transmission.type === 'tendon') for (const { joint } of transmission.terms) reached.add(joint);
    if (!(transmission instanceof SpatialTransmission)) continue;
    // What a body will touch is not known.
    if (model.transmission.type === 'body') for (const joint of joints) reached.add(joint);
    transmission.measure();
    for (const { carrier } of transmission.wrenches)
      for (let link = carrier.index; link > 0; link = links[link].parent) for (const joint of links[link].joints) reached.add(joint);
  }
  return new Set(joints.filter((joint) => joint.countsGravcomp || (joint.effortRange && isSimple(joint) && reached.has(joint))));
}

export class JointRanges {
  /** For each number of qvel, as of the last `apply`. */
  private readonly totals: Float64Array;
  private readonly lifts: Float64Array;
  private readonly parts: { at: number; width: number; countsGravcomp: boolean; range: Range | undefined; motor: MotorLine | undefined }[];
  /** Each compensated body: the kilograms that are lifted, and where on its link. */
  private readonly weights: { carrier: Carrier; mass: number; centre: Vector }[];

  constructor(
    joints: ReadonlySet<JointModel>,
    { members }: Rig,
    private readonly transmissions: Transmissions,
    private readonly actuators: readonly Actuator[],
    isActuated: boolean,
    addMotor: (joint: JointModel) => MotorLine,
  ) {
    [this.totals, this.lifts] = [new Float64Array(transmissions.dofCount), new Float64Array(transmissions.dofCount)];
    this.parts = [...joints].map((joint) => {
      const range = !isSimple(joint) ? undefined : isActuated ? joint.effortRange : ([0, 0] as const);
      return { at: joint.qvelIndex, width: WIDTHS[joint.type][1], countsGravcomp: joint.countsGravcomp, range, motor: range && addMotor(joint) };
    });
    this.weights = members.flatMap(({ frame, model: { inertial, gravityScale } }, body) => {
      if (gravityScale === 1 || !this.parts.some(({ countsGravcomp }) => countsGravcomp)) return [];
      return {
        carrier: transmissions.carriers.of(body),
        mass: (1 - gravityScale) * inertial.mass,
        centre: new Vector().copy(transformPoint(frame, inertial.position)),
      };
    });
  }

  /** It reads qpos and qvel. */
  apply(): void {
    const { totals, lifts } = this;
    const { loads } = this.transmissions;
    for (const { carrier, mass, centre } of this.weights) {
      carrier.measure().toWorld(arm.copy(centre)).add(carrier.origin).add(carrier.centre, -1);
      loads.add(carrier, lift.copy(carrier.world.gravity), torque.set(0, 0, 0).addCross(arm, lift), -mass);
    }
    loads.drain(lifts.fill(0));
    totals.fill(0);
    for (const { transmission, gear, force } of this.actuators) transmission.project(gear * force, totals, loads);
    loads.drain(totals);
    for (const { at, countsGravcomp, range, motor } of this.parts) {
      const total = totals[at] + (countsGravcomp ? lifts[at] : 0);
      motor?.aim(clamp(clampTo(total, range) - total, -MOST, MOST));
    }
  }

  addEfforts(efforts: Float64Array): void {
    for (const { at, width, countsGravcomp, motor } of this.parts) {
      efforts[at] += motor?.target ?? 0;
      for (let i = at; countsGravcomp && i < at + width; i++) efforts[i] += this.lifts[i];
    }
  }
}
