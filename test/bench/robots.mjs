// Simulated seconds a second on Gymnasium's and dm_control's models, beside MuJoCo's WebAssembly build, and what a second worker adds.
// Usage: robots.mjs [--rounds 9] [--no-workers] [part of a model's name ...]
import { parseArgs } from 'node:util';
import { loadMjcf, makeVectorEnv } from '../../dist/rl/index.js';
import { randomControls } from '../mujoco/compare.js';
import { playerOf } from '../mujoco/episodes.js';
import { readModel } from '../mujoco/folder.js';
import { mj, openReference } from '../mujoco/reference.js';
import { median, times } from './lib/math.mjs';
import { seededRandom } from './lib/random.mjs';
import { robotModels } from './lib/robot-models.mjs';
import { startStopwatch } from './lib/stopwatch.mjs';

const { values: flags, positionals: wanted } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '9' }, 'no-workers': { type: 'boolean' } },
});

const TASKS = { hopper: 'Hopper-v5', half_cheetah: 'HalfCheetah-v5', ant: 'Ant-v5', humanoid: 'Humanoid-v5' };
/** The sides take turns. The first rounds only warm up. */
const [WARM_UP, ROUNDS] = [2, Number(flags.rounds)];
const TIMESTEPS = 10_000;
const [MEMBERS, VECTOR_STEPS] = [64, 60];
/** The quality figure is the worst of this many runs of these seconds. MuJoCo's own is against a timestep this many times shorter. */
const [QUALITY_RUNS, QUALITY_SECONDS, FINER] = [5, 0.3, 5];
const INTEGRATORS = ['Euler', 'RK4', 'implicit', 'implicitfast'];

const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);

function heading(text, ...columns) {
  console.log(`\n${text}\n`);
  row(...columns);
  row(...columns.map(() => '---'));
}

/** Whole episodes of random actions, with their resets. Their mean length shows that both sides do the same work. */
function timerOf(side, robot, rules) {
  const play = playerOf(side, robot, rules);
  let [episodes, allActions] = [0, 0];
  return () => {
    const elapsed = startStopwatch();
    let actions = 0;
    while (actions * rules.skip < TIMESTEPS) actions += play(episodes++);
    allActions += actions;
    return { rate: (1000 * actions * rules.skip * robot.world.fixedDt) / elapsed(), length: allActions / episodes };
  };
}

/** The qpos after each timestep of the model, under controls that are fixed for the run. `side` takes `parts` steps for each. */
function pathOf(side, parts, robot, rest, seed) {
  // That clears the states of its actuators, as `setState` does for MuJoCo.
  robot.reset();
  side.setState(rest, new Float64Array(robot.qvel.length));
  side.ctrl.set(randomControls(robot, seededRandom(seed)));
  return times(Math.round(QUALITY_SECONDS / robot.world.fixedDt), () => (side.step(parts), [...side.qpos])).flat();
}

/** The largest difference of qpos from that of MuJoCo as the file asks for it. */
function errorOf(side, parts, reference, robot) {
  const rest = reference.model.qpos0.slice();
  const errors = times(QUALITY_RUNS, (seed) => {
    const expected = pathOf(reference, 1, robot, rest, seed);
    return pathOf(side, parts, robot, rest, seed).reduce((most, number, i) => Math.max(most, Math.abs(number - expected[i])), 0);
  });
  return Math.max(...errors);
}

/** Prints the model's row, and returns its ratios to the file's integrator and to Euler's. */
function compareWithMujoco({ name, xml, readFile, rulesOf }) {
  const files = {};
  const robot = loadMjcf(xml, { name, readFile: readFile && ((path) => (files[path] = readFile(path))) });
  const cleanups = [() => robot.world.dispose()];
  const [own, euler, finer] = times(3, () => openReference(xml, files, (cleanup) => cleanups.push(cleanup)));
  // Nothing here reads a sensor or the energy, which MuJoCo would compute in every timestep.
  for (const { model } of [own, euler, finer]) {
    model.opt.disableflags |= mj.mjtDisableBit.mjDSBL_SENSOR.value;
    model.opt.enableflags &= ~mj.mjtEnableBit.mjENBL_ENERGY.value;
  }
  euler.model.opt.integrator = mj.mjtIntegrator.mjINT_EULER.value;
  finer.model.opt.timestep /= FINER;
  const integrator = INTEGRATORS[own.model.opt.integrator];

  // A file that asks for Euler's method is timed once, for both ratios.
  const timers = [robot, own, ...(integrator === 'Euler' ? [] : [euler])].map((side) => timerOf(side, robot, rulesOf(robot.world.fixedDt)));
  const rounds = times(WARM_UP + ROUNDS, () => timers.map((timer) => timer())).slice(WARM_UP);
  const rates = [0, 1, -1].map((side) => median(rounds.map((round) => round.at(side).rate)).toFixed(0));
  const ratios = [1, -1].map((side) => median(rounds.map((round) => round[0].rate / round.at(side).rate)));
  const lengths = [0, 1].map((side) => rounds.at(-1)[side].length.toFixed(0));
  const errors = [robot, euler, finer].map((side) => errorOf(side, side === finer ? FINER : 1, own, robot));
  row(name, integrator, ...rates, ...ratios.map((ratio) => ratio.toFixed(2)), ...errors.map((error) => error.toPrecision(2)), lengths.join(', '));
  for (const cleanup of cleanups) cleanup();
  return ratios;
}

const geometricMean = (numbers) => Math.exp(numbers.reduce((sum, number) => sum + Math.log(number), 0) / numbers.length);

async function stepsASecond(envs, actions) {
  const elapsed = startStopwatch();
  let reward = 0;
  for (const action of actions) reward += (await envs.step(action)).reward.reduce((sum, part) => sum + part);
  return { rate: (1000 * MEMBERS * actions.length) / elapsed(), reward };
}

async function compareWorkers(model) {
  const crews = await Promise.all([1, 2].map((workers) => makeVectorEnv(TASKS[model], { count: MEMBERS, workers, model: readModel(model) })));
  const { between } = seededRandom(1);
  const [width] = crews[0].actionSpace.shape;
  const actions = times(VECTOR_STEPS, () => Float32Array.from({ length: MEMBERS * width }, () => between(-1, 1)));
  await Promise.all(crews.map((envs) => envs.reset({ seed: 0 })));
  const all = [];
  while (all.length < WARM_UP + ROUNDS) all.push([await stepsASecond(crews[0], actions), await stepsASecond(crews[1], actions)]);
  await Promise.all(crews.map((envs) => envs.close()));
  const rounds = all.slice(WARM_UP);
  const rates = [0, 1].map((side) => median(rounds.map((round) => round[side].rate)).toFixed(0));
  row(
    TASKS[model],
    ...rates,
    median(rounds.map(([one, two]) => two.rate / one.rate)).toFixed(2),
    all.every(([one, two]) => one.reward === two.reward) ? 'equal' : 'DIFFER',
  );
}

const models = robotModels().filter(({ name }) => wanted.length === 0 || wanted.some((part) => name.includes(part)));
if (models.length === 0 || !(Number.isInteger(ROUNDS) && ROUNDS > 0)) {
  console.error(models.length === 0 ? 'There is no such model.' : '--rounds must be a whole number from 1.');
  process.exit(1);
}

heading(
  `Simulated seconds a second on one core, and the largest error of qpos against MuJoCo in ${QUALITY_SECONDS} s of fixed controls`,
  ...['model', 'its integrator', 'tautline', 'MuJoCo', "MuJoCo's Euler", 'ratio', 'ratio to Euler'],
  ...['error', "Euler's error", `MuJoCo's at 1/${FINER} timestep`, 'episode lengths'],
);
const ratios = [];
for (const model of models) {
  try {
    ratios.push(compareWithMujoco(model));
  } catch (error) {
    row(model.name, `FAILED: ${error.message}`);
    process.exitCode = 1;
  }
}
for (const [label, summary] of Object.entries({ 'geometric mean': geometricMean, least: (numbers) => Math.min(...numbers) })) {
  row(`${label} of ${ratios.length}`, '', '', '', '', ...[0, 1].map((i) => summary(ratios.map((pair) => pair[i])).toFixed(2)), '', '', '', '');
}

const onWorkers = flags['no-workers'] ? [] : Object.keys(TASKS).filter((model) => models.some(({ name }) => name === `gymnasium/${model}`));
if (onWorkers.length > 0) heading(`Steps a second of ${MEMBERS} environments`, 'task', 'one worker', 'two', 'ratio', 'rewards');
for (const model of onWorkers) await compareWorkers(model);
