import { readOptions } from '../input/options';
import { angleOf, arcCosine } from '../math/trig';
import type { Vec3, Vec3Like } from '../math/vec3';
import { point as checkPoint } from '../math/vectors';
import type { Assembly, Body, Joint, World } from '../world';
import { aim, type Equip, Figure, FIGURE_OPTIONS, type FigureOptions, figureSize } from './figure';
import { assemble, assertWorld } from './parts';

/** The options of {@link robotArm}. */
export interface RobotArmOptions extends FigureOptions {
  /** From its shoulder to its tip, in metres. Default: 1. */
  length?: number;
  /** Of what moves, in kilograms. Default: 20. */
  mass?: number;
}

/** An arm on a static base. */
export interface RobotArm extends Assembly {
  /** Metres from its shoulder to its tip, as it was built. */
  readonly length: number;
  /** The end of its hand at the last tick, in metres. */
  readonly tip: Vec3;
  /** Sets its motors' targets so that its tip goes to `point`, in metres, or as near as it can. */
  reach(point: Vec3Like): void;
}

const ARM_OPTIONS = { ...FIGURE_OPTIONS, length: figureSize };

// In lengths of the figure: the heights of its joints as it points up, and the radius of its hand.
const BASE = 0.1;
const SHOULDER = 0.25;
const ELBOW = 0.75;
const WRIST = 1.12;
const TIP = 1.25;
const HAND_RADIUS = 0.03;

/**
 * Builds an arm that points up. Its bodies are `'base'`, `'turret'`, `'upperArm'`, `'forearm'` and `'hand'`, and the hinges between
 * them `'waist'`, `'shoulder'`, `'elbow'` and `'wrist'`. Each has a position motor. At full reach it can hold half its own mass.
 */
export function robotArm(world: World, options?: RobotArmOptions): RobotArm {
  assertWorld(world, 'robotArm');
  const { length = 1, mass = 20, name, userData, ...rest } = readOptions(ARM_OPTIONS, options, 'robotArm');
  return assemble(world, 'robotArm', { kind: 'robotArm', name, userData }, (assembly) => {
    const figure = new Figure(world, assembly, length, mass, rest);
    const hinge = (label: string, a: Body, b: Body, height: number, strength: number, limit?: number): Joint =>
      figure.join(label, a, b, [0, height, 0], limit ? [0, 0, -1] : [0, 1, 0], {
        type: 'hinge',
        limits: limit ? [-limit, limit] : undefined,
        motor: { maxEffort: strength * figure.moment },
      });
    const base = figure.box('base', 1, [0.3, BASE, 0.3], [0, BASE / 2, 0], 'static');
    const turret = figure.limb('turret', 0.3, 0.08, [0, BASE + 0.08, 0], [0, SHOULDER, 0]);
    const upperArm = figure.limb('upperArm', 0.42, 0.055, [0, SHOULDER, 0], [0, ELBOW, 0]);
    const forearm = figure.limb('forearm', 0.22, 0.04, [0, ELBOW, 0], [0, WRIST, 0]);
    const hand = figure.limb('hand', 0.06, HAND_RADIUS, [0, WRIST, 0], [0, TIP - HAND_RADIUS, 0]);
    hinge('waist', base, turret, BASE, 0.6);
    hinge('shoulder', turret, upperArm, SHOULDER, 1, 1.9);
    hinge('elbow', upperArm, forearm, ELBOW, 0.45, 2.6);
    hinge('wrist', forearm, hand, WRIST, 0.12, 1.9);
    return figure.finish(robotArmOf);
  });
}

export const robotArmOf: Equip<Omit<RobotArm, keyof Assembly>> = (_world, _assembly, length, body, joint) => {
  const [base, hand] = ['base', 'hand'].map(body);
  const [waist, shoulder, elbow, wrist] = ['waist', 'shoulder', 'elbow', 'wrist'].map(joint);
  return {
    get length(): number {
      return length;
    },
    get tip(): Vec3 {
      return hand.localToWorld([0, ((TIP - WRIST + HAND_RADIUS) / 2) * length, 0]);
    },
    reach(point: Vec3Like): void {
      const { x, y, z } = base.worldToLocal(checkPoint(point, 'reach', 'point')).scale(1 / length);
      const out = Math.sqrt(x * x + z * z);
      const up = y + BASE / 2 - SHOULDER;
      // With the wrist straight, the two halves of the arm are equally long.
      const bend = arcCosine(Math.sqrt(out * out + up * up));
      const heading = angleOf(x, -z);
      aim(waist, heading + (waist.removed ? 0 : 2 * Math.PI * Math.round((waist.position - heading) / (2 * Math.PI))));
      aim(shoulder, angleOf(up, out) - bend);
      aim(elbow, 2 * bend);
      aim(wrist, 0);
    },
  };
};
