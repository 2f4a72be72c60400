import * as z from 'zod/mini';
import type { AxisName, AxisOptions, JointFrameOptions, MotorOptions, PidGains } from '../../index';
import { AXIS_NAMES } from '../../inside';
import type { AxisData, CouplingData, JointData, Path } from '../data';
import { breakForce, HANDLE } from './common';
import { either, type Fields, list, optional, options, orEmpty, parse, required, standingFor, word, Wrong } from './fields';
import { jointSoftness, softness } from './joint-space';
import { isMap } from './keys';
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
  orientation: orEmpty(rotation, 'For a ball joint, in the place of target: the rotation of frame B relative to frame A. Default: none.'),
});

const MOTION: Fields<AxisOptions> = {
  limits: orEmpty(pair(angle, 'two numbers, [low, high]'), 'The least and the greatest position: radians or 90 deg, or metres for a slider. Default: none.'),
  stiffness: optional(number, 'Of a spring: newton-metres per radian, or newtons per metre for a slider. Default: 0.'),
  restPosition: optional(angle, 'Where that spring is relaxed: radians or 90 deg, or metres for a slider. Default: 0.'),
  damping: optional(number, 'Effort for each unit of velocity. Default: 0.'),
  friction: optional(number, 'The effort that it takes to move it, in newton-metres, or newtons for a slider. Default: 0.'),
  armature: optional(number, 'Inertia of its own: kg·m², or kilograms for a slider. Default: 0.'),
  softness: orEmpty(jointSoftness, "In joint space: of its limits, or of a fixed or ball joint with none. Default: MuJoCo's."),
  frictionSoftness: orEmpty(softness, "The same for its friction. Default: MuJoCo's."),
  motor: orEmpty(motor, 'What drives it. Default: none.'),
};

const nearPosition = optional(number, 'Its whole turns are counted from here: radians, or metres for a slider. Default: 0.');
const integral = optional(number, "What its motor's integral gain has built up. Default: 0.");

const axisOptions = options<AxisData>('axis', { ...MOTION, nearPosition, integral });
const axisWord = word('locked', 'free');
const axis = standingFor<AxisData | 'locked' | 'free'>(z.union([axisWord, axisOptions]), (value) =>
  isMap(value) ? parse(axisOptions, value) : parse(axisWord, value),
);

const axes = options<NonNullable<JointData['axes']>>('axes', {
  x: optional(axis, 'Along the x of frame A: locked, free, or options. Default: locked.'),
  y: optional(axis, 'The same along its y.'),
  z: optional(axis, 'The same along its z.'),
  aboutX: optional(axis, 'The same for the twist about x.'),
  aboutY: optional(axis, 'The same for the swing about y.'),
  aboutZ: optional(axis, 'The same for the swing about z.'),
});

const anyJoint = options<JointData>('joint', {
  type: required(word('fixed', 'ball', 'hinge', 'slider', 'generic', 'distance'), 'What it leaves free.'),
  axes: orEmpty(axes, 'For a generic joint: which axes are free, and what acts on each.'),
  a: optional(z.nullable(member), 'One body. Default: the world.'),
  b: required(member, 'The other body.'),
  anchor: optional(vector, 'Its place in the world, in metres. Default: the origin of b.'),
  axis: optional(vector, 'Its direction in the world. Default: [1, 0, 0].'),
  frameA: optional(frame, 'In the place of anchor and axis: where it holds a.'),
  frameB: optional(frame, 'In the place of anchor and axis: where it holds b.'),
  swingLimit: optional(angle, 'For a ball joint: the most that its axes may lean apart, in radians or as 45 deg. Default: none.'),
  ...MOTION,
  breakForce,
  breakTorque: optional(number, 'Newton-metres at which it breaks. Default: .inf.'),
  collide: optional(flag, 'Whether its two bodies collide with each other. Default: false.'),
  nearPosition,
  integral: optional(either(number, vector), "What its motor's integral gain has built up: a vector, if that has an orientation. Default: 0."),
  after: optional(z.nullable(member), 'The joint that it follows in a sequence, or null for none. Default: by the order of the list.'),
  ...HANDLE,
});

interface Written {
  limits?: unknown[] | null;
  restPosition?: unknown;
  motor?: { target?: unknown } | null;
  axes?: Partial<Record<AxisName, Written>>;
}

/** Degrees where metres or newtons stand would load as a wrong number. */
function findMisplacedUnit({ motor }: AxisOptions, written: Written, isLength: boolean): Wrong | undefined {
  const target: [Path, unknown] = [['motor', 'target'], written.motor?.target];
  const refuse = (places: [Path, unknown][], wanted: string): Wrong | undefined => {
    const place = places.find(([, value]) => unitOf(value));
    return place && new Wrong({ wanted }, place[0]);
  };
  if (motor?.mode === 'effort' && unitOf(target[1])) return refuse([target], 'a plain number, since an effort is no angle');
  if (!isLength) return motor?.mode !== 'velocity' && unitOf(target[1])?.isRate ? refuse([target], 'an angle, unless mode is velocity') : undefined;
  const limits = (written.limits ?? []).map((limit, i): [Path, unknown] => [['limits', i], limit]);
  return refuse([...limits, [['restPosition'], written.restPosition], target], 'a plain number, since a slider moves by metres');
}

function findMisplacedUnitOnAxes({ axes = {} }: JointData, written: Written): Wrong | undefined {
  for (const name of AXIS_NAMES) {
    const data = axes[name];
    const wrong = typeof data === 'object' && findMisplacedUnit(data, written.axes?.[name] ?? {}, !name.startsWith('about'));
    if (wrong) return wrong.within(name).within('axes');
  }
  return undefined;
}

export const joint = standingFor<JointData>(anyJoint, (value) => {
  const data = parse(anyJoint, value);
  if (data instanceof Wrong) return data;
  return (
    findMisplacedUnit(data, value as Written, data.type === 'slider' || data.type === 'distance') ?? findMisplacedUnitOnAxes(data, value as Written) ?? data
  );
});

const term = options<CouplingData['terms'][number]>('couplingTerm', {
  joint: required(member, 'A hinge, a slider, a distance joint, a generic joint, or a ball joint for its twist.'),
  ratio: optional(number, 'What its position is multiplied by. Default: 1.'),
  axis: optional(word(...AXIS_NAMES), 'For a generic joint: which of its free axes. Default: the only one.'),
});

const anyCoupling = options<CouplingData>('coupling', {
  terms: required(list(term), 'Its position is the sum of ratio × position over these.'),
  ...MOTION,
  heldAt: optional(angle, 'With no limits, spring, damping, friction, armature or motor: the position that it keeps. Default: the one that it has.'),
  integral,
  ...HANDLE,
});

export const coupling = standingFor<CouplingData>(anyCoupling, (value) => {
  const data = parse(anyCoupling, value);
  return data instanceof Wrong ? data : (findMisplacedUnit(data, value as Written, false) ?? data);
});
