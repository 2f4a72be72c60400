// The keyframes of a robot, with what they leave out taken from the file.
import { describe, wholeBetween, wrongType } from '../../input/checks';
import { nearest } from '../../input/options';
import { Quat } from '../../math/quat';
import { point } from '../../math/vectors';
import type { Frame } from '../frames';
import { MjcfError } from '../mjcf/error';
import type { KeyModel } from '../mjcf/keyframes';
import type { Model } from '../mjcf/model';
import { at } from './refusals';
import type { RobotKeyframe } from './types';

export interface Start extends Record<'qpos' | 'qvel' | 'act' | 'ctrl', ArrayLike<number>> {
  time: number;
  /** For each mocap body. With none, they stay where they are. */
  mocaps: Frame[];
}

export class Keyframes {
  readonly parts: readonly RobotKeyframe[];
  private readonly mocaps: Frame[];

  /** `rest` is the start that the file itself gives. */
  constructor(
    private readonly model: Model,
    private readonly rest: Start,
  ) {
    const mocaps = (this.mocaps = model.bodies.filter(({ isMocap }) => isMocap));
    const { qpos, qvel, act, ctrl } = rest;
    const lengths = { qpos: qpos.length, qvel: qvel.length, act: act.length, ctrl: ctrl.length, mpos: 3 * mocaps.length, mquat: 4 * mocaps.length };
    for (const key of model.keyframes) {
      for (const [name, most] of Object.entries(lengths)) {
        const { length } = key[name as 'qpos'];
        if (length > most) throw new MjcfError(key.place, `${name} of <key> must have ${most} numbers for this model, got ${length}.`);
      }
    }
    this.parts = Object.freeze(model.keyframes.map(({ name, time }) => Object.freeze({ name, time })));
  }

  /** By its name or its index. */
  find(given: unknown): Start {
    if (given === undefined) return this.rest;
    if (typeof given !== 'string' && typeof given !== 'number') throw wrongType('reset', 'keyframe', 'a name or an index', given);
    const { keyframes } = this.model;
    if (keyframes.length === 0) throw new RangeError(`reset: the model has no keyframes, got ${describe(given)}.`);
    if (typeof given === 'number') return this.startOf(keyframes[wholeBetween(0, keyframes.length - 1)(given, 'reset', 'keyframe')]);
    const key = keyframes.find(({ name }) => name === given);
    if (key) return this.startOf(key);
    const names = keyframes.slice(0, 1000).flatMap(({ name }) => name ?? []);
    throw new RangeError(`reset: there is no keyframe named ${describe(given)}.${names.length > 0 ? ` Did you mean "${nearest(given, names)}"?` : ''}`);
  }

  private startOf(key: KeyModel): Start {
    const over = (usual: ArrayLike<number>, numbers: number[], first = 0): number[] => Array.from(usual, (number, i) => numbers.at(first + i) ?? number);
    const [qpos, qvel, act, ctrl] = (['qpos', 'qvel', 'act', 'ctrl'] as const).map((name) => over(this.rest[name], key[name]));
    const mocaps = this.mocaps.map(({ position, quaternion: own }, i) => {
      const [w, x, y, z] = over([own.w, own.x, own.y, own.z], key.mquat, 4 * i);
      return at(key.place, () => ({
        position: point(over(position.toArray(), key.mpos, 3 * i), 'reset', 'mpos'),
        quaternion: Quat.from(w || x || y || z ? [x, y, z, w] : [0, 0, 0, 1]),
      }));
    });
    return { time: key.time, qpos, qvel, act, ctrl, mocaps };
  }
}
