import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { makeVectorEnv, MjcfError, serveEnvs } from 'tautline/rl';
import { build } from 'tsup';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { actionsOf } from '../support/actions.js';
import { open, play } from '../support/envs.js';
import { brick, stlOf } from '../support/asset-files.js';
import { MODELS } from '../support/task-models.js';
import fragile, { EXIT, THROW } from './fragile-task.js';

// The package's own worker exists only once it is built, and test/package starts that. These are bundled from the sources.
const folder = mkdtempSync(join(tmpdir(), 'tautline-workers-'));
const at = (path) => fileURLToPath(new URL(path, import.meta.url));
beforeAll(() =>
  build({
    config: false,
    silent: true,
    entry: [at('fragile-task.js')],
    outDir: folder,
    format: 'esm',
    outExtension: () => ({ js: '.mjs' }),
    noExternal: [/^(?!node:)/],
    removeNodeProtocol: false,
    esbuildOptions(options) {
      options.alias = { 'tautline/rl': at('../../src/rl/index.ts'), tautline: at('../../src/index.ts') };
      // The kernel that this thread has.
      options.plugins.unshift({
        name: 'checked',
        setup: (bundler) => bundler.onResolve({ filter: /generated\/binary$/ }, () => ({ path: at('../../src/bridge/generated/binary-checked.ts') })),
      });
    },
  }),
);
afterAll(() => rmSync(folder, { recursive: true }));

const MODULE = pathToFileURL(join(folder, 'fragile-task.mjs'));

/** Also returns the workers that it started. */
async function openVector(task, options) {
  const started = [];
  const startWorker = () => started[started.push(new Worker(MODULE)) - 1];
  const envs = await makeVectorEnv(task, { startWorker, ...options });
  onTestFinished(() => envs.close());
  return { envs, started };
}

const memberOf = (numbers, i, count) => [...numbers.slice((i * numbers.length) / count, ((i + 1) * numbers.length) / count)];

describe.each([0, 1, 2])('with %i workers', (workers) => {
  it.each([
    ['Quadruped', {}],
    ['Humanoid-v5', { model: MODELS['Humanoid-v5'], healthyZRange: [1.205, 2] }],
  ])('member i of %s is an environment with seed + i, which resets on the step after its end', async (name, given) => {
    const [count, options] = [3, { ...given, maxEpisodeSteps: 4 }];
    const { envs } = await openVector(name, { count, workers, ...options });
    const singles = Array.from({ length: count }, () => open(name, options));
    expect(envs).toMatchObject({ count, observationSpace: singles[0].observationSpace, actionSpace: singles[0].actionSpace, maxEpisodeSteps: 4 });
    let expected = singles.map((env, i) => env.reset({ seed: 40 + i }));
    expect([...(await envs.reset({ seed: 40 })).observation]).toEqual(expected.flatMap(({ observation }) => [...observation]));
    const draw = actionsOf(count * envs.actionSpace.shape[0]);
    const history = [];
    for (let step = 0; step < 12; step++) {
      const actions = draw();
      const restart = (env) => ({ ...env.reset(), reward: 0, terminated: false, truncated: false });
      expected = singles.map((env, i) => (expected[i].terminated || expected[i].truncated ? restart(env) : env.step(memberOf(actions, i, count))));
      history.push([await envs.step(actions), expected]);
    }
    // Only now, so that an array that was used twice would show.
    for (const [batch, members] of history) {
      expect([...batch.observation]).toEqual(members.flatMap(({ observation }) => [...observation]));
      for (const field of ['reward', 'terminated', 'truncated']) expect([...batch[field]]).toEqual(members.map((member) => Number(member[field])));
      const keys = new Set(members.flatMap(({ info }) => Object.keys(info)));
      const column = (key) => Float64Array.from(members, ({ info }) => info[key]?.[0] ?? info[key] ?? NaN);
      expect(batch.info).toEqual(Object.fromEntries([...keys].map((key) => [key, column(key)])));
    }
    expect(history.some(([batch]) => batch[name === 'Quadruped' ? 'truncated' : 'terminated'].includes(1))).toBe(true);
  });

  it.each(['Hopper-v5', 'Humanoid-v5'])('%s gives the same run after every reset with one seed', async (name) => {
    const { envs } = await openVector(name, { count: 3, workers, maxEpisodeSteps: 25, model: MODELS[name] });
    async function run(seed) {
      const draw = actionsOf(3);
      const results = [await envs.reset({ seed })];
      while (results.length < 40) results.push(await envs.step(draw()));
      return results;
    }
    const first = await run(2n ** 63n);
    expect(await run(2n ** 63n + 3n)).not.toEqual(first);
    expect(await run(2n ** 63n)).toEqual(first);
  });

  it('resets in the same step, and keeps what the episode ended with', async () => {
    const options = { model: MODELS['Hopper-v5'], maxEpisodeSteps: 2 };
    const { envs } = await openVector('Hopper-v5', { count: 2, workers, autoresetMode: 'sameStep', ...options });
    await envs.reset();
    expect((await envs.step([1, 1])).final).toBeUndefined();
    await envs.reset({ resetMask: [true, false] });
    const { observation, reward, truncated, info, final } = await envs.step([1, 1]);
    const single = open('Hopper-v5', options);
    const last = play(single, 1, () => [1]).at(-1);
    expect([memberOf(observation, 1, 2), reward[1], [...truncated]]).toEqual([[...single.reset().observation], last.reward, [0, 1]]);
    expect([...final.observation]).toEqual([...last.observation.map(() => NaN), ...last.observation]);
    expect([...final.info.x_velocity, info.x_velocity[1]]).toEqual([NaN, last.info.x_velocity, NaN]);
    expect((await envs.step([1, 1])).reward[1]).toBe(single.step([1]).reward);
  });

  it('with no automatic resets, steps no member until those that have ended are reset', async () => {
    const { envs } = await openVector(fragile, { count: 3, workers, autoresetMode: 'disabled', maxEpisodeSteps: 2 });
    const sums = async (result) => [...(await result).observation.filter((_, i) => i % 2 === 0)];
    await expect(envs.reset({ resetMask: [1, 0, 1] })).rejects.toThrow('Reset all of them first');
    await envs.reset();
    await envs.step([1, 2, 3]);
    expect(await sums(envs.reset({ resetMask: [true, false, true] }))).toEqual([0, 2, 0]);
    const { truncated } = await envs.step([1, 2, 3]);
    await expect(envs.step([1, 2, 3])).rejects.toThrow('member 1 has ended');
    await expect(envs.reset({ resetMask: [true] })).rejects.toThrow('resetMask must be a list of 3');
    await expect(envs.reset({ resetMask: [0, 2, 0] })).rejects.toThrow('resetMask[1] must be true or false');
    await envs.reset({ resetMask: truncated });
    expect(await sums(envs.step([1, 2, 3]))).toEqual([2, 2, 6]);
  });

  it("reads, calls and sets its members' attributes", async () => {
    const { envs } = await openVector(fragile, { count: 3, workers });
    expect(await envs.call('nextSeed')).toEqual([0n, 1n, 2n]);
    await envs.setAttr('gain', 2);
    await envs.setAttr('gain', [undefined, 3, 4]);
    await envs.reset();
    await expect(envs.call('gian')).rejects.toThrow('no attribute "gian". Did you mean "gain"?');
    await expect(envs.setAttr('gain', [1])).rejects.toThrow('one value or an array of 3');
    await expect(envs.setAttr('scaled', 1)).rejects.toThrow('scaled cannot be set');
    expect(await envs.call('scaled', 10)).toEqual([[20], [30], [40]]);
    expect([...(await envs.step([1, 1, 1])).reward]).toEqual([2, 3, 4]);
  });

  it('begins as with seed 0, and takes a list of seeds', async () => {
    const { envs } = await openVector(MODULE, { count: 2, workers });
    const startsOf = (seed) =>
      [{ seed }, undefined].map(
        (
          (env) => (options) =>
            env.reset(options).observation[1]
        )(open(fragile)),
      );
    const starts = async (options) => (await envs.reset(options)).observation.filter((_, i) => i % 2);
    expect([...(await starts())]).toEqual([startsOf(0)[0], startsOf(1)[0]]);
    expect([...(await starts({ seed: [9, null] }))]).toEqual([startsOf(9)[0], startsOf(1)[1]]);
    await expect(envs.reset({ seed: [1] })).rejects.toThrow('reset: seed must be a number or a list of 2');
  });

  it('steps no member for a bad action, and runs overlapping calls in order, on copies', async () => {
    const { envs } = await openVector(fragile, { count: 2, workers, gain: 10 });
    await expect(envs.step([0, 0])).rejects.toThrow('step: call reset first');
    const actions = [1, 2];
    const calls = [envs.reset(), envs.step(actions), envs.step([1, NaN]), envs.step([1]), envs.step(actions.fill(3)), envs.close(), envs.step(actions)];
    const outcomes = (await Promise.allSettled(calls)).map(({ value, reason }) => reason?.message ?? (value && [value.observation[0], value.observation[2]]));
    expect(outcomes).toEqual([
      [0, 0],
      [10, 20],
      'step: action[0] of member 1 must be a number, got NaN.',
      'step: actions must be a flat list of 2: 1 for each of 2 members, got a list of 1.',
      [40, 50],
      undefined,
      'step: this environment is closed.',
    ]);
  });

  it('names a member whose task throws, and works again after a reset', async () => {
    const { envs } = await openVector(fragile, { count: 2, workers });
    await envs.reset();
    await expect(envs.step([1, THROW])).rejects.toThrow('step: member 1 failed: It broke.');
    await expect(envs.step([1, 1])).rejects.toThrow('call reset first');
    await envs.reset();
    expect([...(await envs.step([1, 2])).reward]).toEqual([1, 2]);
  });

  it('reads included files and meshes, and rejects what makeEnv refuses', async () => {
    const readFile = (path) => ({ 'all.xml': MODELS['Hopper-v5'], 'rock.stl': stlOf(brick(1, 1, 1)) })[path];
    const rock = '<asset><mesh file="rock.stl"/></asset><worldbody><geom type="mesh" mesh="rock" pos="9 9 0"/></worldbody>';
    const { envs } = await openVector('Hopper-v5', { count: 2, workers, model: `<mujoco><include file="all.xml"/>${rock}</mujoco>`, readFile });
    expect((await envs.reset()).observation).toHaveLength(14);
    await expect(openVector('Hopper-v5', { count: 2, workers, model: '<mujoco>' })).rejects.toThrow(MjcfError);
    await expect(openVector(fragile, { count: 2, workers, gain: 'high' })).rejects.toThrow('The gain is no number.');
    await expect(openVector(new URL('missing.mjs', MODULE), { count: 2, workers })).rejects.toThrow('missing.mjs');
  });
});

describe('a worker that dies', () => {
  it('in a step rejects it and all that follow, and the others are ended', async () => {
    const { envs, started } = await openVector(fragile, { count: 4, workers: 2 });
    await envs.reset();
    const otherExit = new Promise((resolve) => started[0].on('exit', resolve));
    const outcomes = await Promise.allSettled([envs.step([0, 0, 0, EXIT]), envs.step([0, 0, 0, 0]), envs.reset()]);
    for (const { reason } of outcomes) expect(reason.message).toMatch('The worker of members 2 to 3 has died: it exited with code 3.');
    await otherExit;
  });

  it('while idle rejects the next call', async () => {
    const { envs, started } = await openVector('CartPole', { count: 1, workers: 5 });
    expect(started).toHaveLength(1);
    await started[0].terminate();
    await expect(envs.reset()).rejects.toThrow('has died');
  });

  it.each([
    ['throw new Error("No start.")', 'No start.'],
    ['0', 'it exited with code 0'],
  ])('as it starts, by %s, rejects makeVectorEnv', async (code, message) => {
    await expect(makeVectorEnv('CartPole', { count: 2, workers: 2, startWorker: () => new Worker(code, { eval: true }) })).rejects.toThrow(message);
  });
});

it.each([
  ['CartPole', undefined, 'count is required'],
  ['CartPole', { count: 5000 }, 'count must be a whole number from 1 to 4096'],
  ['CartPole', { count: 1, workers: 0.5 }, 'workers must be a whole number'],
  ['CartPole', { count: 1, worker: 1 }, 'unknown option "worker"'],
  ['CartPole', { count: 1, workers: 1, startWorker: () => 5 }, 'the result of startWorker must be a Worker'],
  ['CartPole', { count: 1, autoresetMode: 'never' }, "autoresetMode must be one of 'nextStep'"],
  [5, { count: 1 }, 'task must be a name, a URL or a function'],
  ['./task.js', { count: 1 }, 'new URL('],
  [fragile, { count: 1, workers: 1 }, 'a function cannot be sent to a worker'],
  [MODULE, { count: 1, workers: 1, gain: Math.abs }, 'the option gain is a function'],
])('makeVectorEnv rejects bad input %#', (task, options, message) => expect(makeVectorEnv(task, options)).rejects.toThrow(message));

it('serveEnvs rejects outside a worker', () => expect(serveEnvs()).rejects.toThrow('call it in a worker'));
