// All the actuators of a robot, and the drives that they are dealt into.
import type { Coupling, MotorOptions } from '../../../index';
import { MotorLine } from '../../../inside';
import type { Warnings } from '../../mjcf/error';
import type { Model, Range } from '../../mjcf/model';
import type { Rig } from '../rig';
import type { Transmissions } from '../transmissions';
import { couple, LEAST_RATIO, SpatialTransmission, type Sum, termsOf, type Transmission } from '../transmissions/transmission';
import { Actuator, scaled } from './actuator';
import { type Drive, EffortDrive, ForceDrive, ServoDrive } from './drives';
import { Fitter, type Visit } from './fitting';

/** What bounds the sum of the actuators on one joint or tendon. That of a tendon is before their gear. */
function rangeOf([{ model, gear }, ...others]: readonly Actuator[], warnings: Warnings): Range | undefined {
  const { transmission: own, place } = model;
  if (own.type === 'joint') return own.joint.type === 'hinge' || own.joint.type === 'slide' ? own.joint.effortRange : undefined;
  if (own.type !== 'tendon' || !own.tendon.effortRange) return undefined;
  if (others.some((other) => other.gear !== gear || (model.forceRange ?? other.bounds)))
    warnings.add(place, "a tendon's actuatorfrcrange acts after the forceranges of its actuators, and with the gear of the first.");
  return scaled(own.tendon.effortRange, gear);
}

export class Actuators {
  readonly all: readonly Actuator[];
  /** One for each that has a state. It is the state of an assembly, so snapshots have it. */
  readonly act: Float64Array;
  /** Whether `apply` reads qpos and qvel. */
  readonly readsState: boolean;
  private readonly drives: Drive[] = [];
  /** The drives whose efforts change from tick to tick under one control. */
  private readonly restless: Drive[];
  private readonly stateful: Actuator[];

  constructor(
    model: Model,
    private readonly rig: Rig,
    private readonly transmissions: Transmissions,
    ctrl: Float64Array,
    visit: Visit,
    private readonly warnings: Warnings,
  ) {
    const state = model.actuators.filter(({ actIndex }) => actIndex !== undefined).map(() => 0);
    this.act = state.length > 0 ? rig.world.addAssembly({ kind: 'activations', state }, () => undefined).state : new Float64Array(0);
    const controls = { ctrl, act: this.act, timestep: model.settings.timestep, clampsCtrl: model.settings.on.clampctrl };
    const fitter = new Fitter(model, transmissions, visit, warnings);
    this.all = model.actuators.map((own, index) => {
      const [transmission, gear] = transmissions.ofActuator(own);
      return new Actuator(own, index, transmission, gear, fitter.fit(own, transmission, gear), controls);
    });
    const groups = new Map<Transmission, Actuator[]>();
    const working = this.all.filter(({ model: { isOn } }) => isOn);
    for (const own of working) (groups.get(own.transmission) ?? (groups.set(own.transmission, []).get(own.transmission) as Actuator[])).push(own);
    for (const [transmission, members] of groups) this.deal(transmission, members, fitter);
    this.stateful = working.filter(({ model: { actIndex } }) => actIndex !== undefined);
    this.restless = this.drives.filter(({ readsState, members }) => readsState || members.some(({ model: { actIndex } }) => actIndex !== undefined));
    this.readsState = this.drives.some(({ readsState, transmission }) => readsState && transmission.readsJoints);
    this.checkJointRanges(model, [...groups.values()]);
  }

  /** Before a tick. `isFirst` says that the controls may have changed. */
  apply(isFirst: boolean): void {
    const drives = isFirst ? this.drives : this.restless;
    for (let i = 0; i < drives.length; i++) {
      const drive = drives[i];
      if (drive.readsState) drive.transmission.measure();
      for (let j = 0; j < drive.members.length; j++) drive.members[j].aim();
      drive.apply();
    }
    for (let i = 0; i < this.stateful.length; i++) this.stateful[i].advance();
  }

  /** What they exerted in the last tick, for each number of qvel. */
  readEfforts(efforts: Float64Array): void {
    const { loads } = this.transmissions;
    let hasLoads = false;
    efforts.fill(0);
    for (let i = 0; i < this.drives.length; i++) {
      const { transmission, effort, readsState } = this.drives[i];
      if (transmission instanceof SpatialTransmission) {
        hasLoads = true;
        if (!readsState) transmission.measure();
      }
      transmission.project(effort, efforts, loads);
    }
    if (hasLoads) loads.drain(efforts);
  }

  private deal(transmission: Transmission, members: Actuator[], fitter: Fitter): void {
    for (const member of members) member.fellows = members;
    const range = rangeOf(members, this.warnings);
    // A muscle's damping is mild, and a body can have hundreds of muscles, whose joints would cost far more than their forces.
    const servos = members.filter(({ isServo, model }) => isServo && model.gainType !== 'muscle');
    if (transmission instanceof SpatialTransmission && (servos.length === 0 || !('sum' in transmission))) {
      for (const servo of servos) {
        servo.aim();
        fitter.checkStep(servo);
      }
      this.drives.push(new ForceDrive(transmission, members, range));
      return;
    }
    const sum = (transmission as Required<Transmission>).sum();
    const addMotor = this.motorsOn(sum, members[0]);
    if (!addMotor) return;
    // Each servo with bounds of its own has a motor of its own, unless their sum has bounds too.
    const apart = range ? [] : members.filter(({ isServo, bounds }) => isServo && bounds);
    const together = members.filter((member) => range !== undefined || !(member.isServo && member.bounds));
    for (const part of [together, ...apart.map((member) => [member])].filter(({ length }) => length > 0)) {
      const hasGains = part.some(({ isServo }) => isServo);
      this.drives.push(
        hasGains ? new ServoDrive(transmission, part, range, sum.offset, addMotor) : new EffortDrive(transmission, part, range, addMotor('effort')),
      );
    }
  }

  /** Returns what makes another motor on a sum: a joint's own if that is free, and otherwise a coupling's. None if the sum is constant. */
  private motorsOn(sum: Sum, { model: { place } }: Actuator): ((mode: MotorOptions['mode']) => MotorLine) | undefined {
    const { world } = this.rig;
    const terms = termsOf(sum);
    if (terms.length === 0) return undefined;
    return (mode) => {
      const motor: MotorOptions = mode === 'effort' ? { mode } : { mode, pid: {} };
      const [{ joint, ratio }] = terms;
      if (terms.length > 1 || ratio !== 1 || joint.motor || joint.type === 'distance')
        return new MotorLine(world, couple(world, place, sum, { motor }) as Coupling);
      joint.motor = motor;
      return new MotorLine(world, joint);
    };
  }

  /** A joint's actuatorfrcrange is also meant to bound what reaches it through tendons and sites. */
  private checkJointRanges({ joints }: Model, groups: readonly Actuator[][]): void {
    const bounded = joints.filter(({ effortRange, type }) => effortRange && (type === 'hinge' || type === 'slide'));
    for (const [{ model, transmission }] of bounded.length > 0 ? groups : []) {
      if (model.transmission.type === 'joint' && !(transmission instanceof SpatialTransmission)) continue;
      const moment = this.transmissions.momentOf(transmission);
      if (bounded.some(({ qvelIndex }) => Math.abs(moment[qvelIndex]) > LEAST_RATIO))
        this.warnings.add(model.place, "a joint's actuatorfrcrange bounds only the actuators that name that joint, and not this one.");
    }
  }
}
