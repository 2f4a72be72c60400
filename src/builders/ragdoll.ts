import { readOptions } from '../input/options';
import { Quat } from '../math/quat';
import type { Assembly, Body, Joint, World } from '../world';
import { Figure, FIGURE_OPTIONS, type FigureOptions, figureSize } from './figure';
import { assemble, assertWorld } from './parts';

/** The options of {@link ragdoll}. */
export interface RagdollOptions extends FigureOptions {
  /** Metres. Default: 1.75. */
  height?: number;
  /** Of all of it, in kilograms. Default: 70. */
  mass?: number;
}

const RAGDOLL_OPTIONS = { ...FIGURE_OPTIONS, height: figureSize };

/** In moments of the figure, for the joint of a body that has all its mass. It lets a limb fall, and stops it rocking. */
const FRICTION = 0.008;

/**
 * Builds a limp human, who stands facing +z with arms out. Its bodies are `'pelvis'`, `'chest'` and `'head'`, and after `'left'` or
 * `'right'`: `UpperArm`, `Forearm`, `Thigh`, `Shin` and `Foot`. Its joints are `'waist'` and `'neck'`, and in the same way
 * `Shoulder`, `Elbow`, `Hip`, `Knee` and `Ankle`. The shares of its mass are near those of Plagenhoef et al., 1983.
 */
export function ragdoll(world: World, options?: RagdollOptions): Assembly {
  assertWorld(world, 'ragdoll');
  const { height = 1.75, mass = 70, name, userData, ...rest } = readOptions(RAGDOLL_OPTIONS, options, 'ragdoll');
  return assemble(world, 'ragdoll', { kind: 'ragdoll', name, userData }, (assembly) => {
    const figure = new Figure(world, assembly, height, mass, rest);
    /** With a `swingLimit` it is a ball joint, and otherwise a hinge. */
    const join = (label: string, a: Body, b: Body, anchor: number[], axis: number[], limits: number[], swingLimit?: number): Joint =>
      figure.join(label, a, b, anchor, axis, { type: swingLimit ? 'ball' : 'hinge', limits, swingLimit, friction: (FRICTION * figure.moment * b.mass) / mass });
    const pelvis = figure.limb('pelvis', 0.142, 0.06, [-0.04, 0.54, 0], [0.04, 0.54, 0]);
    const chest = figure.limb('chest', 0.35, 0.08, [0, 0.67, 0], [0, 0.77, 0]);
    const head = figure.limb('head', 0.081, 0.055, [0, 0.915, 0], [0, 0.945, 0]);
    join('waist', pelvis, chest, [0, 0.6, 0], [0, 1, 0], [-0.6, 0.6], 0.6);
    join('neck', chest, head, [0, 0.86, 0], [0, 1, 0], [-1.1, 1.1], 0.7);
    for (const [side, x] of [
      ['left', 1],
      ['right', -1],
    ] as const) {
      const upperArm = figure.limb(`${side}UpperArm`, 0.028, 0.027, [0.125 * x, 0.805, 0], [0.265 * x, 0.805, 0]);
      const forearm = figure.limb(`${side}Forearm`, 0.022, 0.023, [0.305 * x, 0.805, 0], [0.477 * x, 0.805, 0]);
      const thigh = figure.limb(`${side}Thigh`, 0.1, 0.043, [0.055 * x, 0.48, 0], [0.055 * x, 0.32, 0]);
      const shin = figure.limb(`${side}Shin`, 0.0465, 0.031, [0.055 * x, 0.26, 0], [0.055 * x, 0.075, 0]);
      const foot = figure.box(`${side}Foot`, 0.017, [0.055, 0.04, 0.15], [0.055 * x, 0.02, 0.04]);
      join(`${side}Shoulder`, chest, upperArm, [0.115 * x, 0.805, 0], [x, 0, 0], [-1.2, 1.2], 1.7);
      join(`${side}Elbow`, upperArm, forearm, [0.285 * x, 0.805, 0], [0, -x, 0], [0, 2.5]);
      const hip = join(`${side}Hip`, pelvis, thigh, [0.055 * x, 0.52, 0], [0, -1, 0], [-0.6, 0.6], 1.1);
      // The cone leans forward, because a leg goes further that way than back.
      const lean = Quat.fromAxisAngle(pelvis.quaternion.inverse().rotate(figure.quaternion.rotate([1, 0, 0])), -0.6);
      hip.frameA = { ...hip.frameA, quaternion: lean.multiply(hip.frameA.quaternion) };
      join(`${side}Knee`, thigh, shin, [0.055 * x, 0.285, 0], [1, 0, 0], [0, 2.4]);
      join(`${side}Ankle`, shin, foot, [0.055 * x, 0.04, 0], [1, 0, 0], [-0.35, 0.8]);
    }
  });
}
