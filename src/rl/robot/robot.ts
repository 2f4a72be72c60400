import { wholeBetween } from '../../input/checks';
import type { Frame } from '../frames';
import type { Warnings } from '../mjcf/error';
import { type Model, WIDTHS } from '../mjcf/model';
import { assertNumbers } from '../numbers';
import { dragOf } from './fluid';
import { Keyframes } from './keyframes';
import { Machinery } from './machinery';
import { partsOf } from './parts';
import { place } from './placing';
import { readerOf } from './reading';
import { buildRig, type Rig } from './rig';
import { Sensors } from './sensors';
import { settleSprings } from './springs';
import type { Robot } from './types';
import { addUnevenWeights } from './weights';

const stepCount = wholeBetween(1, 1e9);

/** The qpos of the pose that the file gives. */
function restOf({ bodies }: Model): Float64Array {
  const numbers = bodies.flatMap(({ joints, position, quaternion: { x, y, z, w } }) =>
    joints.flatMap(({ type, ref }) => (type === 'free' ? [...position.toArray(), w, x, y, z] : type === 'ball' ? [1, 0, 0, 0] : ref)),
  );
  return Float64Array.from(numbers);
}

/** A copy, whose quaternions have length 1. */
function normalised({ joints }: Model, given: ArrayLike<number>): Float64Array {
  const qpos = Float64Array.from(given);
  for (const { type, qposIndex } of joints.filter((joint) => WIDTHS[joint.type][0] > 1)) {
    const at = qposIndex + WIDTHS[type][0] - 4;
    const parts = qpos.subarray(at, at + 4);
    const length = Math.sqrt(parts.reduce((sum, part) => sum + part * part, 0));
    if (length === Infinity) throw new RangeError(`setState: qpos[${at}] must begin a quaternion, got numbers that are far too large.`);
    // As in MuJoCo, zeros are no rotation.
    parts.set(length === 0 ? [1, 0, 0, 0] : parts.map((part) => part / length));
  }
  return qpos;
}

export function makeRobot(model: Model, warnings: Warnings): Robot {
  settleSprings(model);
  const rig = buildRig(model, warnings);
  try {
    return robotOf(model, rig, warnings);
  } catch (error) {
    rig.world.dispose();
    throw error;
  }
}

function robotOf(model: Model, rig: Rig, warnings: Warnings): Robot {
  const { world } = rig;
  const rest = restOf(model);
  const still = new Float64Array(model.joints.reduce((count, { type }) => count + WIDTHS[type][1], 0));
  const [qpos, qvel, actuatorEfforts, ctrl] = [rest.slice(), still.slice(), still.slice(), new Float64Array(model.actuators.length)];
  const readJoints = readerOf(rig, qpos, qvel);
  const machinery = new Machinery(model, rig, { qpos, qvel, ctrl }, warnings);
  /** The qpos before the last tick. */
  const start = qpos.slice();
  const { act } = machinery.actuators;
  if (model.settings.fluid) world.on('beforeTick', dragOf(rig, machinery.carriers, model.settings.fluid));
  addUnevenWeights(rig, machinery.carriers);
  const keyframes = new Keyframes(model, { time: 0, qpos: rest, qvel: still, act: act.map(() => 0), ctrl: ctrl.slice(), mocaps: [] });
  const sensors = new Sensors(model, rig, machinery, { qpos, qvel, actuatorEfforts }, warnings);

  function move(positions: ArrayLike<number>, speeds: ArrayLike<number>, mocaps?: readonly Frame[]): void {
    assertNumbers(positions, qpos.length, 'setState', 'qpos');
    assertNumbers(speeds, qvel.length, 'setState', 'qvel');
    const [nextPositions, nextSpeeds] = [normalised(model, positions), Float64Array.from(speeds)];
    place(rig, nextPositions, nextSpeeds, mocaps);
    qpos.set(nextPositions);
    qvel.set(nextSpeeds);
  }

  function setState(positions: ArrayLike<number>, speeds: ArrayLike<number> = still): void {
    move(positions, speeds);
    sensors.restart();
  }

  function readState(): void {
    readJoints();
    sensors.update();
  }

  function step(count = 1): void {
    stepCount(count, 'step', 'count');
    assertNumbers(ctrl, ctrl.length, 'step', 'ctrl');
    assertNumbers(act, act.length, 'step', 'act');
    for (let tick = 0; tick < count; tick++) {
      const keepsStart = machinery.actuators.hasLoads && tick === count - 1;
      if (machinery.readsState || (keepsStart && tick > 0)) readJoints();
      if (keepsStart) start.set(qpos);
      machinery.beforeTick(tick === 0);
      if (tick === count - 1) sensors.prepare();
      world.tick();
    }
    readJoints();
    machinery.actuators.readEfforts(actuatorEfforts, start);
    sensors.update();
  }

  function reset(keyframe?: string | number): void {
    const start = keyframes.find(keyframe);
    move(start.qpos, start.qvel, start.mocaps);
    ctrl.set(start.ctrl);
    act.set(start.act);
    actuatorEfforts.fill(0);
    sensors.restart(start.time);
  }

  return Object.freeze({
    world,
    qpos,
    qvel,
    ctrl,
    act,
    actuatorEfforts,
    get sensordata() {
      return sensors.data;
    },
    warnings: warnings.all,
    sensors: sensors.parts,
    keyframes: keyframes.parts,
    ...partsOf(model, rig, machinery),
    setState,
    step,
    readState,
    reset,
  });
}
