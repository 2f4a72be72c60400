// A drive exerts the efforts of some actuators on one transmission. Together they exert `constant − stiffness × length − damping × speed` within bounds,
// which is a motor with gains, and so is stable at any timestep. Bounds that are uneven are even ones about a constant effort, from a second motor.
import { limits } from '../../../index';
import type { MotorLine } from '../../../inside';
import { clamp } from '../../../math/clamp';
import type { Range } from '../../mjcf/model';
import { JointSum, type SpatialTransmission, type Sum, type Transmission } from '../transmissions/transmission';
import { type Actuator, clampTo, MOST } from './actuator';

/** The solver's efforts have seven digits, so uneven bounds are drawn in to this many times the effort that is demanded. */
const WIDEST = 1000;
/** Per second. A motor with gains needs some damping, and gets what would cancel its constant effort only at this speed. */
const UNREACHED_SPEED = 1e9;

const within = (value: number, most: number): number => clamp(value, -most, most);
const isEven = (range: Range | undefined): boolean => !range || range[0] === -range[1];

export interface Drive {
  readonly transmission: Transmission;
  readonly members: readonly Actuator[];
  /** Whether `apply` needs the transmission to have been measured. */
  readonly readsState: boolean;
  /** What it exerted in the last tick. */
  readonly effort: number;
  /** Its members must have been aimed. */
  apply(): void;
}

function totalOf(members: readonly Actuator[], range: Range | undefined): number {
  let total = 0;
  for (let i = 0; i < members.length; i++) total += clampTo(members[i].demand, members[i].bounds);
  return within(clampTo(total, range), MOST);
}

/** Works its effort out before each tick, and applies it to the bodies. */
export class ForceDrive implements Drive {
  readonly readsState = true;
  effort = 0;

  constructor(
    readonly transmission: SpatialTransmission,
    readonly members: readonly Actuator[],
    private readonly range: Range | undefined,
  ) {}

  apply(): void {
    this.transmission.exert((this.effort = totalOf(this.members, this.range)));
  }
}

/** For members with no gains. */
export class EffortDrive implements Drive {
  readonly readsState: boolean;

  constructor(
    readonly transmission: Transmission,
    readonly members: readonly Actuator[],
    private readonly range: Range | undefined,
    private readonly motor: MotorLine,
  ) {
    this.readsState = !(transmission instanceof JointSum) || members.some(({ readsState }) => readsState);
  }

  get effort(): number {
    return this.motor.target;
  }

  apply(): void {
    this.motor.aim(totalOf(this.members, this.range));
  }
}

export class ServoDrive implements Drive {
  readonly readsState: boolean;
  private readonly isSpring: boolean;
  /** Whether it has several servos, of which some have bounds of their own. */
  private readonly isMixed: boolean;
  private readonly motor: MotorLine;
  private readonly shift: MotorLine | undefined;

  /** The position of its motors is the length less the offset of `sum`, which for a transmission on bodies may change with each tick. */
  constructor(
    readonly transmission: Transmission,
    readonly members: readonly Actuator[],
    private readonly range: Range | undefined,
    private readonly sum: Sum,
    addMotor: (mode: 'position' | 'velocity' | 'effort') => MotorLine,
  ) {
    const servos = members.filter(({ isServo }) => isServo);
    const isCentred = isEven(range) && (members.length === 1 ? isEven(members[0].bounds) : servos.some(({ bounds }) => !bounds));
    this.isSpring = members.some(({ isSpring }) => isSpring);
    this.isMixed = servos.length > 1 && servos.some(({ bounds }) => bounds);
    this.readsState = !(transmission instanceof JointSum) || !isCentred || this.isMixed || members.some(({ readsState }) => readsState);
    this.motor = addMotor(this.isSpring ? 'position' : 'velocity');
    this.shift = isCentred ? undefined : addMotor('effort');
  }

  get effort(): number {
    return this.motor.effort + (this.shift?.target ?? 0);
  }

  apply(): void {
    const { members, range, shift } = this;
    let [constant, stiffness, damping, low, high] = [0, 0, 0, 0, 0];
    for (let i = 0; i < members.length; i++) {
      const member = members[i];
      const { bounds, isServo, demand } = member;
      const bounded = clampTo(demand, bounds);
      // One motor cannot bound its parts, so a servo that is at its bound counts by its secant: the line from its least effort through that bound.
      const least = clampTo(0, bounds);
      const share = this.isMixed && bounded !== demand ? (bounded - least) / (demand - least) : 1;
      constant += isServo ? least + share * (member.constant - least) : bounded;
      stiffness += share * member.stiffness;
      damping += share * member.damping;
      low += isServo ? (bounds?.[0] ?? -Infinity) : bounded;
      high += isServo ? (bounds?.[1] ?? Infinity) : bounded;
    }
    low = clampTo(low, range);
    high = clampTo(high, range);
    if (shift) {
      const { length, speed } = this.transmission;
      const demand = constant - stiffness * length - damping * speed;
      const reach = Math.min(WIDEST * (Math.abs(demand) + Math.abs(clamp(demand, low, high))), MOST);
      low = within(low, reach);
      high = within(high, reach);
      shift.aim((low + high) / 2);
      constant -= (low + high) / 2;
    }
    this.setMotor(within(constant - stiffness * this.sum.offset, MOST), Math.min(stiffness, MOST), Math.min(damping, MOST), (high - low) / 2);
  }

  private setMotor(constant: number, stiffness: number, givenDamping: number, most: number): void {
    const damping = stiffness > 0 ? givenDamping : Math.max(givenDamping, Math.abs(constant) / UNREACHED_SPEED, 1e-20);
    const gain = this.isSpring ? stiffness : damping;
    const target = gain > 0 ? within(constant / gain, limits.spin) : 0;
    this.motor.tune(
      gain,
      this.isSpring ? damping : 0,
      most < MOST ? most : Infinity,
      gain > 0 && Math.abs(target) < limits.spin ? 0 : constant - gain * target,
    );
    this.motor.aim(target);
  }
}
