import * as z from 'zod/mini';
import type { JointFrameOptions, MotorOptions, PidGains } from '../../index';
import type { JointData, Path } from '../data';
import { breakForce, HANDLE } from './common';
import { optional, options, orEmpty, parse, required, standingFor, word, Wrong } from './fields';
import { member } from './references';
import { angle, angleOrRate, flag, number, unitOf } from './values';
import { pair, rotation, vector } from './vectors';

const frame = options<JointFrameOptions>('frame', {
  position: optional(vector, 'Metres. Default: [0, 0, 0].'),
  quaternion: optional(rotation, 'Its x is the axis. Default: no rotation.'),
});

const pid = options<PidGains>('pid', {
  p: optional(number, 'Effort for each unit of error. Default: 0.'),
  i: optional(number, 'The same for its integral over seconds. Default: 0.'),
  d: optional(number, 'The same for its rate per second. Default: 0.'),
});

const motor = options<MotorOptions>('motor', {
  mode: optional(word('position', 'velocity', 'effort'), 'What the target is. Default: position.'),
  target: optional(angleOrRate, 'Radians or 90 deg, that per second, or newton-metres. For a slider: metres, that per second, or newtons. Default: 0.'),
  maxEffort: optional(number, 'The most that it exerts, in newton-metres, or newtons for a slider. Default: .inf.'),
  pid: orEmpty(pid, 'Its gains. Default: none, and it follows its target as tightly as maxEffort allows.'),
});

const anyJoint = options<JointData>('joint', {
  type: required(word('fixed', 'ball', 'hinge', 'slider'), 'What it leaves free.'),
  a: optional(z.nullable(member), 'One body. Default: the world.'),
  b: required(member, 'The other body.'),
  anchor: optional(vector, 'Its place in the world, in metres. Default: the origin of b.'),
  axis: optional(vector, 'Its direction in the world. Default: [1, 0, 0].'),
  frameA: optional(frame, 'In the place of anchor and axis: where it holds a.'),
  frameB: optional(frame, 'In the place of anchor and axis: where it holds b.'),
  limits: orEmpty(pair(angle, 'two numbers, [low, high]'), 'The least and the greatest position: radians or 90 deg, or metres for a slider. Default: none.'),
  swingLimit: optional(angle, 'For a ball joint: the most that its axes may lean apart, in radians or as 45 deg. Default: none.'),
  stiffness: optional(number, 'Of a spring: newton-metres per radian, or newtons per metre for a slider. Default: 0.'),
  restPosition: optional(angle, 'Where that spring is relaxed: radians or 90 deg, or metres for a slider. Default: 0.'),
  damping: optional(number, 'Effort for each unit of velocity. Default: 0.'),
  friction: optional(number, 'The effort that it takes to move it, in newton-metres, or newtons for a slider. Default: 0.'),
  armature: optional(number, 'Inertia of its own: kg·m², or kilograms for a slider. Default: 0.'),
  motor: orEmpty(motor, 'What drives it. Default: none.'),
  breakForce,
  breakTorque: optional(number, 'Newton-metres at which it breaks. Default: .inf.'),
  collide: optional(flag, 'Whether its two bodies collide with each other. Default: false.'),
  nearPosition: optional(number, 'Its whole turns are counted from here: radians, or metres for a slider. Default: 0.'),
  integral: optional(number, "What its motor's integral gain has built up. Default: 0."),
  after: optional(z.nullable(member), 'The joint that it follows in a sequence, or null for none. Default: by the order of the list.'),
  ...HANDLE,
});

interface Written {
  limits?: unknown[] | null;
  restPosition?: unknown;
  motor?: { target?: unknown } | null;
}

/** Degrees where metres or newtons stand would load as a wrong number. */
function findMisplacedUnit({ type, motor }: JointData, written: Written): Wrong | undefined {
  const target: [Path, unknown] = [['motor', 'target'], written.motor?.target];
  const refuse = (places: [Path, unknown][], wanted: string): Wrong | undefined => {
    const place = places.find(([, value]) => unitOf(value));
    return place && new Wrong({ wanted }, place[0]);
  };
  if (motor?.mode === 'effort' && unitOf(target[1])) return refuse([target], 'a plain number, since an effort is no angle');
  if (type !== 'slider') return motor?.mode !== 'velocity' && unitOf(target[1])?.isRate ? refuse([target], 'an angle, unless mode is velocity') : undefined;
  const limits = (written.limits ?? []).map((limit, i): [Path, unknown] => [['limits', i], limit]);
  return refuse([...limits, [['restPosition'], written.restPosition], target], 'a plain number, since a slider moves by metres');
}

export const joint = standingFor<JointData>(anyJoint, (value) => {
  const data = parse(anyJoint, value);
  return data instanceof Wrong ? data : (findMisplacedUnit(data, value as Written) ?? data);
});
