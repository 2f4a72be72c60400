// Simulated seconds a second on Gymnasium's models, beside MuJoCo's WebAssembly build, and what a second worker adds.
import { loadMjcf, makeVectorEnv } from '../../dist/rl/index.js';
import { playerOf, RULES } from '../mujoco/episodes.js';
import { hasModels, readModel } from '../mujoco/folder.js';
import { openReference } from '../mujoco/reference.js';
import { median, times } from './lib/math.mjs';
import { seededRandom } from './lib/random.mjs';
import { startStopwatch } from './lib/stopwatch.mjs';

const TASKS = { hopper: 'Hopper-v5', half_cheetah: 'HalfCheetah-v5', ant: 'Ant-v5', humanoid: 'Humanoid-v5' };
/** The two sides take turns. The first rounds only warm up. */
const [WARM_UP, ROUNDS] = [2, 9];
const TIMESTEPS = 10_000;
const [MEMBERS, VECTOR_STEPS] = [64, 60];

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

function compareWithMujoco(model) {
  const robot = loadMjcf(readModel(model));
  const timers = [robot, openReference(readModel(model))].map((side) => timerOf(side, robot, RULES[model]));
  const rounds = times(WARM_UP + ROUNDS, () => timers.map((timer) => timer())).slice(WARM_UP);
  const ratio = median(rounds.map(([ours, theirs]) => ours.rate / theirs.rate));
  const rates = [0, 1].map((side) => median(rounds.map((round) => round[side].rate)).toFixed(0));
  row(
    model,
    ...rates,
    ratio.toFixed(2),
    rounds
      .at(-1)
      .map(({ length }) => length.toFixed(0))
      .join(', '),
  );
  return ratio;
}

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

if (!hasModels) process.exit(1);
heading('Simulated seconds a second, on one core', 'model', 'tautline', 'MuJoCo', 'ratio', 'episode lengths');
const ratios = Object.keys(TASKS).map(compareWithMujoco);
row('geometric mean', '', '', (ratios.reduce((product, ratio) => product * ratio) ** (1 / ratios.length)).toFixed(2), '');
heading(`Steps a second of ${MEMBERS} environments`, 'task', 'one worker', 'two', 'ratio', 'rewards');
for (const model of Object.keys(TASKS)) await compareWorkers(model);
