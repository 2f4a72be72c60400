// What MuJoCo's compiler works out for an actuator from the rest of the model: the damping for a dampratio, and a muscle's range of lengths and peak force.
import { MjcfError, type Warnings } from '../../mjcf/error';
import type { ActuatorModel, Model, Range } from '../../mjcf/model';
import type { Transmissions } from '../transmissions';
import { JointSum, type Transmission } from '../transmissions/transmission';
import { clampTo, type Fit, scaled } from './actuator';
import { Muscle } from './muscles';

/** A search for the end of a length takes so many steps. The first is so many radians or metres, and each next one is this share of the last. */
const SEARCH_STEPS = 60;
const FIRST_STEP = 0.5;
const SHRINKING = 0.9;
/** A moment arm that is this much less than the largest is only rounding. */
const NEGLIGIBLE = 1e-6;

/** Runs `look` with the robot in a pose, and then puts it back. `look` may move it on, by `move`. */
export type Visit = <T>(look: (qpos: Float64Array, move: () => void) => T) => T;

const dot = (a: Float64Array, b: Float64Array): number => a.reduce((sum, part, i) => sum + part * b[i], 0);

export class Fitter {
  constructor(
    private readonly model: Model,
    private readonly transmissions: Transmissions,
    private readonly visit: Visit,
    private readonly warnings: Warnings,
  ) {}

  fit(own: ActuatorModel, transmission: Transmission, gear: number): Fit {
    const moment = (): Float64Array => this.transmissions.momentOf(transmission).map((arm) => gear * arm);
    if (own.dampingRatio !== undefined) return { damping: 2 * own.dampingRatio * Math.sqrt(Math.max(own.gain[0], 0) * this.loadOf(moment())) };
    if (own.gainType !== 'muscle' && own.biasType !== 'muscle') return {};
    const range = own.lengthRange ?? scaled(this.reachOf(own, transmission), gear);
    if (!(range[1] - range[0] > 1e-9 && range[1] - range[0] < Infinity))
      throw new MjcfError(own.place, 'the limits of its joints give this muscle no range of lengths. Give it a lengthrange.');
    const acceleration = (): number => {
      const response = this.transmissions.masses.solve(moment());
      return Math.sqrt(dot(response, response));
    };
    const muscle = (type: string, parameters: number[]) => (type === 'muscle' ? new Muscle(parameters, range, acceleration) : undefined);
    return { active: muscle(own.gainType, own.gain), passive: muscle(own.biasType, own.bias) };
  }

  /** The mass that it feels, as MuJoCo estimates that: the sum over its degrees of freedom of their own, over the square of its moment arm. */
  private loadOf(moment: Float64Array): number {
    const least = NEGLIGIBLE * moment.reduce((most, arm) => Math.max(most, Math.abs(arm)), 0);
    return moment.reduce((sum, arm, i) => (Math.abs(arm) > least ? sum + this.transmissions.masses.diagonal(i) / (arm * arm) : sum), 0);
  }

  /** The least and the greatest length within the limits. As in MuJoCo, each is the one that pulling leads to from the pose of the file. */
  private reachOf({ place, transmission: own }: ActuatorModel, transmission: Transmission): Range {
    const { joints, equalities } = this.model;
    const tendon = own.type === 'tendon' ? own.tendon : undefined;
    if (equalities.length > 0) this.warnings.add(place, "a muscle's range of lengths is found without the equalities. Give it a lengthrange.");
    const ends = [-1, 1].map((sign) => {
      if (transmission instanceof JointSum)
        return transmission.terms.reduce(
          (sum, { joint, coefficient }) => sum + scaled(joint.writtenRange ?? [-Infinity, Infinity], coefficient)[Number(sign > 0)],
          0,
        );
      return this.visit((qpos, move) => {
        for (let i = 0, step = FIRST_STEP; i < SEARCH_STEPS; i++, step *= SHRINKING) {
          const moment = this.transmissions.momentOf(transmission);
          const least = NEGLIGIBLE * Math.sqrt(dot(moment, moment));
          for (const { type, qposIndex, qvelIndex, writtenRange } of joints) {
            const arms = moment.subarray(qvelIndex, qvelIndex + (type === 'free' ? 6 : type === 'ball' ? 3 : 1));
            if (arms.every((arm) => Math.abs(arm) <= least)) continue;
            if (arms.length > 1) throw new MjcfError(place, `finding the range of a muscle across a ${type} joint is not supported. Give it a lengthrange.`);
            qpos[qposIndex] = clampTo(qpos[qposIndex] + sign * Math.sign(arms[0]) * step, writtenRange);
          }
          move();
        }
        transmission.measure();
        return transmission.length;
      });
    });
    return [clampTo(ends[0], tendon?.writtenRange), clampTo(ends[1], tendon?.writtenRange)];
  }
}
