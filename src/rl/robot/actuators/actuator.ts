// One actuator: how its state follows its control, and the force that follows from those.
import { clamp } from '../../../math/clamp';
import type { ActuatorModel, Range } from '../../mjcf/model';
import type { Outlook } from '../transmissions/carriers';
import type { Transmission } from '../transmissions/transmission';
import { type Muscle, muscleTimeOf } from './muscles';

/** The largest force or state. */
export const MOST = 1e15;

export const clampTo = (value: number, range: Range | undefined): number => (range ? clamp(value, range[0], range[1]) : value);

/** A range, times a factor of either sign. */
export const scaled = ([low, high]: Range, factor: number): Range =>
  factor > 0 ? [factor * low, factor * high] : factor < 0 ? [factor * high, factor * low] : [0, 0];

/** e to the −x, for x from 0 up, with the same bits on every host: the series of a 1,024th of x, squared ten times. */
function decay(x: number): number {
  const small = Math.min(x, 64) / 1024;
  let value = 1;
  for (let n = 10; n > 0; n--) value = 1 - (value * small) / n;
  for (let i = 0; i < 10; i++) value *= value;
  return value;
}

/** How much of the way to its goal a filter goes in so many time constants. Euler's method is MuJoCo's, except that it does not overshoot. */
const shareOf = (times: number, isExact: boolean): number => (isExact ? 1 - decay(times) : Math.min(times, 1));

export interface Controls {
  ctrl: Float64Array;
  act: Float64Array;
  timestep: number;
  clampsCtrl: boolean;
  /** Its integrator is of second order, so every filter is taken exactly. */
  isExact: boolean;
  outlook: Outlook;
}

/** What follows from the masses and the poses of the robot. */
export interface Fit {
  /** In the place of the last of its bias. */
  damping?: number;
  active?: Muscle;
  passive?: Muscle;
}

export class Actuator {
  /** As of the last `aim`, its effort on its transmission is `constant − stiffness × length − damping × speed`, within `bounds`. Neither gain is below 0. */
  constant = 0;
  stiffness = 0;
  damping = 0;
  readonly bounds: Range | undefined;
  /** Whether it can have a stiffness, and either gain. */
  readonly isSpring: boolean;
  readonly isServo: boolean;
  /** Whether `aim` reads its transmission. */
  readonly readsState: boolean;
  /** All that work on its transmission. A tendon's range scales their forces down together. */
  fellows: readonly Actuator[] = [];
  /** Of 1, its length and its speed. */
  private readonly gain: number[];
  private readonly bias: number[];
  private readonly ctrlRange: Range | undefined;
  /** The share of the way to its control that a filter goes in one step. */
  private readonly rate: number;

  constructor(
    readonly model: ActuatorModel,
    private readonly index: number,
    readonly transmission: Transmission,
    readonly gear: number,
    private readonly fit: Fit,
    private readonly controls: Controls,
  ) {
    const { gainType, biasType, dynType, forceRange } = model;
    const gain = (this.gain = gainType === 'affine' ? model.gain : [gainType === 'fixed' ? model.gain[0] : 0, 0, 0]);
    const bias = (this.bias = biasType === 'affine' ? [model.bias[0], model.bias[1], fit.damping === undefined ? model.bias[2] : -fit.damping] : [0, 0, 0]);
    this.bounds = forceRange && scaled(forceRange, gear);
    this.ctrlRange = controls.clampsCtrl ? model.ctrlRange : undefined;
    this.isSpring = gear !== 0 && (bias[1] < 0 || gain[1] !== 0);
    this.isServo = this.isSpring || (gear !== 0 && (bias[2] < 0 || gain[2] !== 0 || fit.active !== undefined));
    this.readsState = model.period > 0 || gain[1] !== 0 || gain[2] !== 0 || bias[1] > 0 || bias[2] > 0 || (fit.active ?? fit.passive) !== undefined;
    const steps = controls.timestep / Math.max(model.dyn[0], 1e-15);
    this.rate = shareOf(steps, dynType === 'filterexact' || controls.isExact);
  }

  /** What its law gives for the state that its transmission has measured, before its bounds. */
  get demand(): number {
    return this.constant - this.stiffness * this.transmission.length - this.damping * this.transmission.speed;
  }

  /** In its own units, for the present state and control. */
  get force(): number {
    if (!this.model.isOn) return 0;
    this.transmission.measure();
    const { transmission: own, forceRange } = this.model;
    const range = own.type === 'tendon' ? own.tendon.effortRange : undefined;
    let total = 0;
    for (let i = 0; range && i < this.fellows.length; i++) total += this.fellows[i].forceFor(this.fellows[i].input);
    return clampTo(this.forceFor(this.input) * (total === 0 ? 1 : clampTo(total, range) / total), forceRange);
  }

  aim(): void {
    const { gain, bias, gear, input, transmission } = this;
    this.stiffness = Math.max(-gear * gear * (bias[1] + gain[1] * input), 0);
    this.damping = Math.max(-gear * gear * (bias[2] + gain[2] * input), 0);
    this.constant = gear * (bias[0] + gain[0] * input);
    if (!this.readsState) return;
    const { length, speed } = transmission;
    const { active } = this.fit;
    if (active && input > 0) this.damping += gear * gear * input * active.peak * active.strengthAt(gear * length) * active.dampingAt(gear * speed);
    this.constant = gear * this.forceFor(input) + this.stiffness * length + this.damping * speed;
  }

  /** Moves its state on by a timestep. */
  advance(): void {
    const { actIndex, period } = this.model;
    if (actIndex !== undefined) this.controls.act[actIndex] = period > 0 ? this.nearest(this.next(actIndex)) : this.next(actIndex);
  }

  private get control(): number {
    return clampTo(this.controls.ctrl[this.index], this.ctrlRange);
  }

  /** What its gain multiplies. */
  private get input(): number {
    const { actIndex, isEarly, period } = this.model;
    if (actIndex === undefined) return period > 0 ? this.nearest(this.control) : this.control;
    const { act, outlook, timestep } = this.controls;
    const share = isEarly ? 1 : outlook.seconds / timestep;
    const state = share === 0 ? act[actIndex] : act[actIndex] + share * (this.next(actIndex) - act[actIndex]);
    return period > 0 ? this.nearest(state) : state;
  }

  /** Of the goals that are whole turns apart, the one that is nearest to its length. */
  private nearest(goal: number): number {
    const { period } = this.model;
    return goal - period * Math.round((goal - this.transmission.length) / period);
  }

  private forceFor(input: number): number {
    const { gain, bias, gear, transmission } = this;
    const { active, passive } = this.fit;
    const length = gear * transmission.length;
    const speed = gear * transmission.speed;
    const pull =
      (active ? input * active.peak * active.strengthAt(length) * active.yieldAt(speed) : 0) + (passive ? passive.peak * passive.passiveAt(length) : 0);
    return (gain[0] + gain[1] * length + gain[2] * speed) * input + bias[0] + bias[1] * length + bias[2] * speed - pull;
  }

  /** A muscle's time constant follows its state, so to second order it is that of the middle of the step. */
  private muscleRate(goal: number, state: number): number {
    const { timestep, isExact } = this.controls;
    const rate = shareOf(timestep / Math.max(muscleTimeOf(goal, state, this.model.dyn), 1e-15), isExact);
    return isExact ? shareOf(timestep / Math.max(muscleTimeOf(goal, state + (rate * (goal - state)) / 2, this.model.dyn), 1e-15), true) : rate;
  }

  private next(actIndex: number): number {
    const { dynType, actRange } = this.model;
    const { act, timestep } = this.controls;
    const state = act[actIndex];
    const goal = dynType === 'muscle' ? clamp(this.control, 0, 1) : this.control;
    const rate = dynType === 'muscle' ? this.muscleRate(goal, state) : this.rate;
    return clamp(clampTo(state + (dynType === 'integrator' ? timestep * goal : rate * (goal - state)), actRange), -MOST, MOST);
  }
}
