// MuJoCo's model of a muscle, from its documentation ("Muscle actuators"). Its pull is peak × (activation × FL × FV + FP), where those three curves
// take its length and speed in units of its optimal length. The tendon in series does not stretch.
import { clamp } from '../../../math/clamp';
import type { Range } from '../../mjcf/model';

const halfSquare = (x: number): number => (x * x) / 2;

/** From 0 at 0 to 1 at 1, by two parabolas. */
const ease = (x: number): number => (x <= 0 ? 0 : x <= 0.5 ? halfSquare(2 * x) : 1 - halfSquare(2 - 2 * x));

export class Muscle {
  /** Newtons. */
  readonly peak: number;
  private readonly optimal: number;
  /** The length at which the scaled length would be 0. */
  private readonly origin: number;
  private readonly shortest: number;
  private readonly longest: number;
  private readonly fastest: number;
  private readonly mostPassive: number;
  /** How much harder it pulls while it is stretched fast. */
  private readonly eccentric: number;

  /** `parameters` are in the order of gainprm. With no force among them, the peak is its scale over the acceleration that a unit force gives. */
  constructor(parameters: readonly number[], [low, high]: Range, acceleration: () => number) {
    const [from, to, force, scale, lmin, lmax, vmax, fpmax, fvmax] = parameters;
    this.peak = force >= 0 ? force : scale / Math.max(acceleration(), 1e-15);
    this.optimal = (high - low) / (to - from);
    this.origin = low - from * this.optimal;
    [this.shortest, this.longest, this.fastest, this.mostPassive, this.eccentric] = [lmin, lmax, vmax * this.optimal, fpmax, fvmax - 1];
  }

  /** FL. */
  strengthAt(length: number): number {
    const scaled = (length - this.origin) / this.optimal;
    const end = scaled <= 1 ? this.shortest : this.longest;
    return ease((scaled - end) / (1 - end));
  }

  /** FV. */
  yieldAt(speed: number): number {
    const { eccentric } = this;
    const scaled = Math.max(speed / this.fastest, -1);
    if (scaled <= 0) return (1 + scaled) * (1 + scaled);
    return 1 + eccentric - (scaled < eccentric ? ((eccentric - scaled) * (eccentric - scaled)) / eccentric : 0);
  }

  /** The slope of FV. */
  dampingAt(speed: number): number {
    const scaled = speed / this.fastest;
    return (2 * (scaled <= 0 ? Math.max(1 + scaled, 0) : scaled < this.eccentric ? 1 - scaled / this.eccentric : 0)) / this.fastest;
  }

  /** FP: a parabola up to halfway from the optimal length to the longest, and then a line. */
  passiveAt(length: number): number {
    const stretch = (2 * Math.max((length - this.origin) / this.optimal - 1, 0)) / (this.longest - 1);
    return this.mostPassive * (stretch <= 1 ? halfSquare(stretch) : stretch - 0.5);
  }
}

/** Seconds in which an activation follows its control: longer to rise and shorter to fall, the more active it is (Millard et al. 2013). */
export function muscleTimeOf(control: number, activation: number, parameters: readonly number[]): number {
  const slowing = 0.5 + 1.5 * clamp(activation, 0, 1);
  const smoothing = parameters[2];
  const x = smoothing > 0 ? clamp((control - activation) / smoothing + 0.5, 0, 1) : Number(control > activation);
  const rising = x * x * x * (10 + x * (6 * x - 15));
  return rising * parameters[0] * slowing + ((1 - rising) * parameters[1]) / slowing;
}
