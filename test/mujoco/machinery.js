// Compares what tendons and actuators measure and exert.
import { seededRandom } from '../bench/lib/random.mjs';
import { mj } from './reference.js';

/** The largest difference, as a share of the largest number if that is above 1. */
const errorOf = (ours, theirs) =>
  ours.length === theirs.length ? Math.max(0, ...ours.map((number, i) => Math.abs(number - theirs[i]))) / Math.max(1, ...theirs.map(Math.abs)) : NaN;

/** Over random states, controls and activations. */
export function readingErrors({ robot, reference }, count = 30) {
  const { between } = seededRandom(2);
  const errors = {};
  const note = (name, ours, theirs) => (errors[name] = Math.max(errors[name] ?? 0, errorOf([...ours], [...theirs])));
  for (let trial = 0; trial < count; trial++) {
    const state = [reference.model.qpos0.map((number) => number + between(-0.7, 0.7)), robot.qvel.map(() => between(-1, 1))];
    const [ctrl, act] = [robot.ctrl.map(() => between(-1.5, 1.5)), robot.act.map(() => between(-0.2, 1))];
    for (const side of [robot, reference]) side.setState(...state);
    const { model, data } = reference;
    for (const side of [robot, data]) {
      side.ctrl.set(ctrl);
      side.act.set(act);
    }
    mj.mj_forward(model, data);
    const read = (parts, field) => parts.map((part) => part[field]);
    note('tendon length', read(robot.tendons, 'length'), data.ten_length);
    note('tendon speed', read(robot.tendons, 'speed'), data.ten_velocity);
    note('length', read(robot.actuators, 'length'), data.actuator_length);
    note('speed', read(robot.actuators, 'speed'), data.actuator_velocity);
    note('force', read(robot.actuators, 'force'), data.actuator_force);
  }
  return errors;
}

/** Runs two sides from the pose of the file, under the same random controls, and calls `compare` every 0.05 s. */
function runBoth({ actuators }, sides, seconds, compare) {
  const { between } = seededRandom(3);
  for (let time = 0; time < seconds - 1e-9; time += 0.05) {
    const ctrl = actuators.map(({ ctrlRange = [-1, 1] }) => between(...ctrlRange));
    for (const side of sides) {
      side.ctrl.set(ctrl);
      side.step(Math.round(0.05 / (side.world?.fixedDt ?? side.model.opt.timestep)));
    }
    compare();
  }
}

/** The largest differences on the way. */
export function runErrors({ robot, reference }, seconds = 0.5) {
  robot.reset();
  reference.setState(robot.qpos, robot.qvel);
  const errors = { qpos: 0, act: 0, efforts: 0 };
  runBoth(robot, [robot, reference], seconds, () => {
    errors.qpos = Math.max(errors.qpos, ...robot.qpos.map((number, i) => Math.abs(number - reference.qpos[i])));
    errors.act = Math.max(errors.act, errorOf([...robot.act], [...reference.data.act]));
    errors.efforts = Math.max(errors.efforts, errorOf([...robot.actuatorEfforts], [...reference.data.qfrc_actuator]));
  });
  return errors;
}

/** The same for qpos, between MuJoCo and `other`, which is MuJoCo with another timestep. */
export function selfError({ robot, reference }, other, seconds) {
  robot.reset();
  for (const side of [reference, other]) side.setState(robot.qpos, robot.qvel);
  let error = 0;
  runBoth(robot, [reference, other], seconds, () => (error = Math.max(error, ...other.qpos.map((number, i) => Math.abs(number - reference.qpos[i])))));
  return error;
}
