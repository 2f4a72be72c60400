// A short path of a robot beside MuJoCo's, and beside MuJoCo's own at a shorter timestep.
import { seededRandom } from '../bench/lib/random.mjs';
import { distance, randomControls } from './compare.js';

const FINER = 5;

/** The qpos after each timestep of the model, for each of which `side` takes `parts` steps. */
function pathOf(side, parts, { state, controls, steps }) {
  side.setState(...state);
  side.ctrl.set(controls);
  return Array.from({ length: steps }, () => (side.step(parts), side.qpos.slice()));
}

/** The largest differences of qpos from MuJoCo's, under fixed controls, from the pose of the file with speeds of up to `speed`. */
export function pathErrors({ robot, reference }, seed, { seconds = 0.3, speed = 0 } = {}) {
  const random = seededRandom(seed);
  const { timestep } = reference.model.opt;
  const controls = randomControls(robot, random);
  const run = { controls, state: [reference.model.qpos0.slice(), robot.qvel.map(() => random.between(-speed, speed))], steps: Math.round(seconds / timestep) };
  robot.reset();
  const [ours, theirs] = [pathOf(robot, 1, run), pathOf(reference, 1, run)];
  reference.model.opt.timestep = timestep / FINER;
  const finer = pathOf(reference, FINER, run);
  reference.model.opt.timestep = timestep;
  const errorOf = (path) => Math.max(...path.map((qpos, i) => distance(qpos, theirs[i])));
  return { ours: errorOf(ours), own: errorOf(finer) };
}
