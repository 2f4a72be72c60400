import { readOptions } from '../input/options';
import { finite } from '../input/quantities';
import { angleOf, arcCosine, cosine, sine } from '../math/trig';
import type { Assembly, Body, Joint, World } from '../world';
import { aim, type Equip, Figure, FIGURE_OPTIONS, type FigureOptions, figureSize } from './figure';
import { assemble, assertWorld } from './parts';

/** The options of {@link quadruped}. */
export interface QuadrupedOptions extends FigureOptions {
  /** From its front hips to its rear ones, in metres. Default: 0.5. */
  length?: number;
  /** Of all of it, in kilograms. Default: 15. */
  mass?: number;
}

/** A robot on four legs. It faces along the x of its torso. */
export interface Quadruped extends Assembly {
  /** Metres between its front and its rear hips, as it was built. */
  readonly length: number;
  /** The body that its legs hang from. */
  readonly torso: Body;
  /**
   * Sets its motors' targets to those of a trot, at the world's present time. Call it before every tick. `speed` is in metres per
   * second, and `turnRate` in radians per second to its left, with the default 0. With both 0 it stands. It senses only its speed,
   * to start gently, so it only comes near them, and it takes no longer strides than its legs can.
   */
  walk(speed: number, turnRate?: number): void;
}

interface Leg {
  /** Of its hip. */
  x: number;
  z: number;
  roll: Joint;
  hip: Joint;
  knee: Joint;
}

const QUADRUPED_OPTIONS = { ...FIGURE_OPTIONS, length: figureSize };

// In lengths of the figure.
const SEGMENT = 0.4;
const FOOT_RADIUS = 0.04;
const HIPS = [
  ['frontLeft', 0.5, -0.3],
  ['frontRight', 0.5, 0.3],
  ['rearLeft', -0.5, -0.3],
  ['rearRight', -0.5, 0.3],
] as const;
const LIFT = 0.1;
const LONGEST_STRIDE = 0.3;
/** Radians by which its thighs lean back as it stands, and its shins forward. */
const CROUCH = 0.7;
const DROP = /* @__PURE__ */ (() => SEGMENT * cosine(CROUCH))();
/** Seconds for both pairs of legs to step, at a length of 1 m. It goes with the root of the length, as a pendulum's period does. */
const PERIOD = 0.5;
/** Metres per second, at a length of 1 m, by which its feet may outrun it. A sudden start would twist it off its course. */
const LEAD = 0.3;
/** In moments of the figure: its motors' greatest effort, and their effort for a radian of error. */
const STRENGTH = 0.6;
const GAIN = 3;
/** In periods: the time over which they damp. */
const DAMPING = 0.04;

/**
 * Builds a robot that stands on four legs, facing +x. Each leg is `'frontLeft'`, `'frontRight'`, `'rearLeft'` or `'rearRight'`, and has the
 * bodies `Thigh` and `Shin`, and the hinges `Roll`, `Hip` and `Knee`, as in `'frontLeftKnee'`. Each hinge has a position motor, and is at 0 as it stands.
 */
export function quadruped(world: World, options?: QuadrupedOptions): Quadruped {
  assertWorld(world, 'quadruped');
  const { length = 0.5, mass = 15, name, userData, ...rest } = readOptions(QUADRUPED_OPTIONS, options, 'quadruped');
  const period = PERIOD * Math.sqrt(length);
  const height = 2 * DROP + FOOT_RADIUS;
  return assemble(world, 'quadruped', { kind: 'quadruped', name, userData }, (assembly) => {
    const figure = new Figure(world, assembly, length, mass, { friction: 1, ...rest });
    const motor = { maxEffort: STRENGTH * figure.moment, pid: { p: GAIN * figure.moment, d: GAIN * figure.moment * DAMPING * period } };
    const torso = figure.box('torso', 0.64, [1.2, 0.22, 0.44], [0, height, 0]);
    for (const [leg, x, z] of HIPS) {
      const top = [x, height, z];
      const middle = [x - SEGMENT * sine(CROUCH), height - DROP, z];
      const thigh = figure.limb(`${leg}Thigh`, 0.065, 0.06, top, middle);
      const shin = figure.limb(`${leg}Shin`, 0.025, FOOT_RADIUS, middle, [x, FOOT_RADIUS, z]);
      figure.join(`${leg}Roll`, torso, thigh, top, [1, 0, 0], { type: 'hinge', limits: [-0.7, 0.7], motor });
      figure.join(`${leg}Hip`, torso, thigh, top, [0, 0, 1], { type: 'hinge', limits: [-1.4, 1.8], motor });
      figure.join(`${leg}Knee`, thigh, shin, middle, [0, 0, 1], { type: 'hinge', limits: [-1.1, 1.3], motor });
    }
    return figure.finish(quadrupedOf);
  });
}

export const quadrupedOf: Equip<Omit<Quadruped, keyof Assembly>> = (world, assembly, length, body, joint) => {
  const period = PERIOD * Math.sqrt(length);
  const torso = body('torso');
  const legs = HIPS.map(([leg, x, z]): Leg => ({ x, z, roll: joint(`${leg}Roll`), hip: joint(`${leg}Hip`), knee: joint(`${leg}Knee`) }));
  return {
    get length(): number {
      return length;
    },
    get torso(): Body {
      return torso;
    },
    walk(speed: number, turnRate = 0): void {
      if (assembly.removed) throw new Error('This quadruped was removed, and cannot walk. Check its "removed" property first.');
      const most = torso.velocity.length() + LEAD * Math.sqrt(length);
      const stride = (Math.min(Math.max(finite(speed, 'walk', 'speed'), -most), most) * period) / (2 * length);
      const turn = (finite(turnRate, 'walk', 'turnRate') * period) / 2;
      for (const leg of legs) step(leg, (world.time + world.fixedDt) / period, stride, turn, 2 * DROP);
    },
  };
};

/** Diagonal legs move together. A foot spends half a cycle on the ground, where it goes back by the `stride` and the `turn` of the torso. */
function step({ x, z, roll, hip, knee }: Leg, cycles: number, stride: number, turn: number, height: number): void {
  const phase = 2 * ((cycles + (x * z > 0 ? 0.5 : 0)) % 1);
  const reach = Math.abs(stride) + Math.abs(turn) * Math.abs(x);
  const ahead = (phase < 1 ? 0.5 - phase : -0.5 * cosine(Math.PI * (phase - 1))) * Math.min(1, LONGEST_STRIDE / reach);
  const forward = ahead * (stride + turn * z);
  const aside = -ahead * turn * x;
  const down = height - (phase < 1 || reach === 0 ? 0 : LIFT * sine(Math.PI * (phase - 1)));
  const below = Math.sqrt(down * down + aside * aside);
  const bend = arcCosine(Math.sqrt(below * below + forward * forward) / (2 * SEGMENT));
  aim(roll, angleOf(down, -aside));
  aim(hip, angleOf(below, forward) - bend + CROUCH);
  aim(knee, 2 * (bend - CROUCH));
}
