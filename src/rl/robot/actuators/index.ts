// All the actuators of a robot, and the drives that they are dealt into.
import type { Coupling, MotorOptions } from '../../../index';
import { MotorLine } from '../../../inside';
import type { Place, Warnings } from '../../mjcf/error';
import type { JointModel, Model, Range } from '../../mjcf/model';
import type { Rig } from '../rig';
import type { Transmissions } from '../transmissions';
import { couple, SpatialTransmission, type Sum, termsOf, type Transmission, weighed } from '../transmissions/transmission';
import { Actuator, scaled } from './actuator';
import { type Drive, EffortDrive, ForceDrive, ServoDrive } from './drives';
import { Fitter, type Visit } from './fitting';
import { JointRanges, sharedJointsOf } from './joint-ranges';

/** What bounds the sum of the actuators on one joint or tendon. That of a tendon is before their gear. */
function rangeOf([{ model, gear }, ...others]: readonly Actuator[], shared: ReadonlySet<JointModel>, warnings: Warnings): Range | undefined {
  const { transmission: own, place } = model;
  if (own.type === 'joint') return (own.joint.type === 'hinge' || own.joint.type === 'slide') && !shared.has(own.joint) ? own.joint.effortRange : undefined;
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
  /** Whether any acts on bodies, and not on joints. */
  readonly hasLoads: boolean;
  private readonly drives: Drive[] = [];
  /** The drives whose efforts change from tick to tick under one control. */
  private readonly restless: Drive[];
  private readonly stateful: Actuator[];
  private readonly ranges: JointRanges | undefined;

  constructor(
    model: Model,
    private readonly rig: Rig,
    private readonly transmissions: Transmissions,
    ctrl: Float64Array,
    visit: Visit,
    warnings: Warnings,
  ) {
    const state = model.actuators.filter(({ actIndex }) => actIndex !== undefined).map(() => 0);
    this.act = state.length > 0 ? rig.world.addAssembly({ kind: 'activations', state }, () => undefined).state : new Float64Array(0);
    const { outlook } = transmissions.carriers;
    const controls = {
      outlook,
      isExact: model.settings.integrator === 'midpoint',
      ctrl,
      act: this.act,
      timestep: model.settings.timestep,
      clampsCtrl: model.settings.on.clampctrl,
    };
    const fitter = new Fitter(model, transmissions, visit, warnings);
    this.all = model.actuators.map((own, index) => {
      const [transmission, gear] = transmissions.ofActuator(own);
      return new Actuator(own, index, transmission, gear, fitter.fit(own, transmission, gear), controls);
    });
    const groups = new Map<Transmission, Actuator[]>();
    const working = this.all.filter(({ model: { isOn } }) => isOn);
    for (const own of working) {
      if (!groups.has(own.transmission)) groups.set(own.transmission, []);
      groups.get(own.transmission)?.push(own);
    }
    const shared = sharedJointsOf(model, rig, working);
    for (const [transmission, members] of groups)
      this.deal(transmission, members, rangeOf(members, shared, warnings), model.settings.integrator === 'implicit');
    const addMotor = (joint: JointModel): MotorLine => this.addMotor(transmissions.of(joint).sum(), joint.place, 'effort', 0);
    this.ranges = shared.size > 0 ? new JointRanges(shared, rig, transmissions, working, model.settings.on.actuation, addMotor) : undefined;
    this.stateful = working.filter(({ model: { actIndex } }) => actIndex !== undefined);
    this.restless = this.drives.filter(({ readsState, members }) => readsState || members.some(({ model: { actIndex } }) => actIndex !== undefined));
    this.hasLoads = this.drives.some(({ transmission }) => transmission instanceof SpatialTransmission);
    this.readsState = shared.size > 0 || this.drives.some(({ readsState, transmission }) => readsState && transmission.readsJoints);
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
    this.ranges?.apply();
    for (let i = 0; i < this.stateful.length; i++) this.stateful[i].advance();
  }

  /** What they exerted in the last tick, for each number of qvel. If it `hasLoads`, `start` must be the qpos that the tick began with. */
  readEfforts(efforts: Float64Array, start: Float64Array): void {
    const { loads } = this.transmissions;
    efforts.fill(0);
    for (let i = 0; i < this.drives.length; i++) {
      const { transmission, effort } = this.drives[i];
      transmission.project(effort, efforts, loads);
    }
    if (this.hasLoads) loads.drain(efforts, start);
    this.ranges?.addEfforts(efforts);
  }

  private deal(transmission: Transmission, members: Actuator[], range: Range | undefined, isImplicit: boolean): void {
    for (const member of members) member.fellows = members;
    // A body can have hundreds of muscles, whose joints would cost far more than their forces. Their damping is mild, and explicit in MuJoCo's Euler too.
    const needsMotor = members.some(({ isServo, model }) => isServo && model.transmission.type !== 'body' && (isImplicit || model.gainType !== 'muscle'));
    if (transmission instanceof SpatialTransmission && !needsMotor) {
      this.drives.push(new ForceDrive(transmission, members, range));
      return;
    }
    const sum = this.transmissions.sumOf(transmission);
    if (termsOf(sum).length === 0) return;
    // Each servo with bounds of its own has a motor of its own, unless their sum has bounds too.
    const apart = range ? [] : members.filter(({ isServo, bounds }) => isServo && bounds);
    const together = members.filter((member) => range !== undefined || !(member.isServo && member.bounds));
    const parts = [together, ...apart.map((member) => [member])].filter(({ length }) => length > 0);
    // The solver judges by a motor's inverse mass whether a step would overshoot. Motors that share a mass each have less of it.
    const sharing = Math.max(2 * (parts.length - 1), Number(transmission instanceof SpatialTransmission));
    const inverseMass = sharing > 0 ? sharing * this.transmissions.inverseMassOf(transmission) : 0;
    const addMotor = (mode: MotorOptions['mode']): MotorLine => this.addMotor(sum, members[0].model.place, mode, inverseMass);
    for (const part of parts) {
      const hasGains = part.some(({ isServo }) => isServo);
      this.drives.push(hasGains ? new ServoDrive(transmission, part, range, sum, addMotor) : new EffortDrive(transmission, part, range, addMotor('effort')));
    }
  }

  /** On a sum that has terms: its joint's own motor if that is free, and otherwise a new coupling's. */
  private addMotor(sum: Sum, place: Place, mode: MotorOptions['mode'], inverseMass: number): MotorLine {
    const { world } = this.rig;
    const motor: MotorOptions = mode === 'effort' ? { mode } : { mode, pid: {} };
    const [{ joint, ratio }, ...others] = termsOf(sum);
    if (others.length > 0 || ratio !== 1 || joint.motor || joint.type === 'distance')
      return new MotorLine(world, couple(world, place, sum, { motor, softness: inverseMass > 0 ? weighed({}, inverseMass) : undefined }) as Coupling);
    joint.motor = motor;
    return new MotorLine(world, joint);
  }
}
