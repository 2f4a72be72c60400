import { wholeBetween } from '../../input/checks';
import type { Warnings } from '../mjcf/error';
import { type Model, WIDTHS } from '../mjcf/model';
import { assertNumbers } from '../numbers';
import { dragOf } from './fluid';
import { Machinery } from './machinery';
import { partsOf } from './parts';
import { place } from './placing';
import { readerOf } from './reading';
import { buildRig, type Rig } from './rig';
import type { Robot } from './types';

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
  const readState = readerOf(rig, qpos, qvel);
  const machinery = new Machinery(model, rig, { qpos, qvel, ctrl }, warnings);
  const { act } = machinery.actuators;
  if (model.settings.fluid) world.on('beforeTick', dragOf(rig, model.settings.fluid));

  function setState(positions: ArrayLike<number>, speeds: ArrayLike<number> = still): void {
    assertNumbers(positions, qpos.length, 'setState', 'qpos');
    assertNumbers(speeds, qvel.length, 'setState', 'qvel');
    const [nextPositions, nextSpeeds] = [normalised(model, positions), Float64Array.from(speeds)];
    place(rig, nextPositions, nextSpeeds);
    qpos.set(nextPositions);
    qvel.set(nextSpeeds);
  }

  function step(count = 1): void {
    stepCount(count, 'step', 'count');
    assertNumbers(ctrl, ctrl.length, 'step', 'ctrl');
    assertNumbers(act, act.length, 'step', 'act');
    for (let tick = 0; tick < count; tick++) {
      if (machinery.readsState) readState();
      machinery.beforeTick(tick === 0);
      world.tick();
    }
    readState();
    machinery.actuators.readEfforts(actuatorEfforts);
  }

  function reset(): void {
    setState(rest);
    ctrl.fill(0);
    act.fill(0);
    actuatorEfforts.fill(0);
  }

  return Object.freeze({
    world,
    qpos,
    qvel,
    ctrl,
    act,
    actuatorEfforts,
    warnings: warnings.all,
    ...partsOf(model, rig, machinery),
    setState,
    step,
    readState,
    reset,
  });
}
