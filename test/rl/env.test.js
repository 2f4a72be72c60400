import { World } from 'tautline';
import { loadMjcf, makeEnv, MjcfError } from 'tautline/rl';
import { loadScene } from 'tautline/scene';
import { describe, expect, it } from 'vitest';
import { actionsOf } from '../support/actions.js';
import { open, play } from '../support/envs.js';
import { MODELS } from '../support/task-models.js';

const NAMES = ['CartPole', 'Reach', 'Quadruped', 'Stand', ...Object.keys(MODELS)];

describe.each(NAMES)('%s', (name) => {
  const playAtRandom = (env, seed, most = 25) => play(env, seed, actionsOf(env.actionSpace.shape[0]), most);

  it('repeats an episode bit for bit, whatever went before', () => {
    const [fresh, used] = [open(name), open(name)];
    playAtRandom(used, 8, 40);
    used.world.gravity = [1, 2, 3];
    expect(used.reset({ seed: 7 })).toEqual(fresh.reset({ seed: 7 }));
    const episode = playAtRandom(fresh, 7);
    expect(playAtRandom(used, 7)).toEqual(episode);
    expect(used.world.hash()).toBe(fresh.world.hash());
    expect(used.reset({ seed: 8 }).observation).not.toEqual(fresh.reset({ seed: 7 }).observation);
  });

  it('fills its spaces with finite numbers, in new arrays', () => {
    const env = open(name);
    const [first, second] = playAtRandom(env, 1, 2);
    const { shape, low, high } = env.observationSpace;
    for (const numbers of [first.observation, low, high]) expect(numbers).toHaveLength(shape[0]);
    expect([...first.observation, first.reward].every(Number.isFinite)).toBe(true);
    expect(first.observation).not.toEqual(second.observation);
    expect(first.info).not.toBe(second.info);
  });

  it('refuses a bad action, and goes on as if it had not come', () => {
    const [env, twin] = [open(name), open(name)];
    const action = actionsOf(env.actionSpace.shape[0])();
    expect(() => env.step(action)).toThrow('step: call reset first');
    for (const each of [env, twin]) each.reset({ seed: 3 });
    expect(() => env.step([...action, 0])).toThrow(`step: action must be a list of ${action.length}, got a list of ${action.length + 1}.`);
    expect(() => env.step(action.with(-1, NaN))).toThrow(`step: action[${action.length - 1}] must be a number, got NaN.`);
    expect(() => env.step(action.with(0, '1'))).toThrow(TypeError);
    expect(() => env.step()).toThrow(TypeError);
    expect(() => env.reset({ seed: -1 })).toThrow('reset: seed must be a whole number');
    expect(env.step(action)).toEqual(twin.step(action));
  });

  it('moves no further for an action beyond its bounds', () => {
    const env = open(name);
    const [atBound, beyond] = [1, 50].map((scale) => play(env, 2, () => env.actionSpace.high.map((bound) => scale * bound), 2));
    expect(beyond.at(-1).observation).toEqual(atBound.at(-1).observation);
  });
});

describe('an environment', () => {
  it('goes on with its random numbers when a reset has no seed, and begins as with seed 0', () => {
    const [env, twin] = [open('CartPole'), open('CartPole')];
    const starts = [env.reset(), env.reset(), env.reset({})];
    expect([twin.reset({ seed: 0 }), twin.reset(), twin.reset()]).toEqual(starts);
    expect(new Set(starts.map(({ observation }) => observation[0])).size).toBe(3);
  });

  it('takes seeds of 64 bits as bigints, each with an episode of its own', () => {
    const env = open('CartPole');
    const startOf = (seed) => env.reset({ seed }).observation.join();
    expect(startOf(2n ** 53n - 1n)).toBe(startOf(2 ** 53 - 1));
    const seeds = Array.from({ length: 64 }, (_, bit) => [1n << BigInt(bit), 2n ** 64n - 1n - (1n << BigInt(bit))]).flat();
    expect(new Set(seeds.map(startOf)).size).toBe(seeds.length);
    for (const seed of [-1n, 2n ** 64n, 2 ** 53]) expect(() => startOf(seed)).toThrow('seed must be a whole number from 0 to 2⁶⁴ − 1');
  });

  it.each([0, 12345, 2 ** 40 + 1, 2n ** 64n - 1n])('goes on from its nextSeed as it would by itself, after the seed %s', (seed) => {
    const [env, other] = [open('HalfCheetah-v5'), open('HalfCheetah-v5')];
    env.reset({ seed });
    for (let episode = 0; episode < 20; episode++) expect(other.reset({ seed: env.call('nextSeed') })).toEqual(env.reset());
  });

  it.each(NAMES)('has the seconds of a step as its dt: %s', (name) => {
    const env = open(name);
    env.reset();
    const before = env.world.time;
    env.step(new Float64Array(env.actionSpace.shape[0]));
    expect(env.world.time - before).toBeCloseTo(env.dt, 9);
  });

  it("restores the controls, the actuators' states and the sensors of a task's robot", () => {
    const sensor = '<sensor><frameangacc objtype="xbody" objname="shin"/><jointpos joint="knee"/></sensor>';
    const env = open(() => {
      const robot = loadMjcf(MODELS['Hopper-v5'].replace('<motor', '<general dyntype="integrator"').replace('</mujoco>', `${sensor}</mujoco>`));
      const step = ([push]) => ((robot.ctrl[0] += push), robot.step(), 0);
      return { world: robot.world, robot, observationSpace: { shape: [4] }, actionSpace: { shape: [1] }, step, observe: (out) => out.set(robot.sensordata) };
    });
    const run = () => [env.reset(), ...play(env, 0, () => [1], 30)];
    expect(run()).toEqual(run());
  });

  it('truncates at its limit, apart from terminating', () => {
    const env = open('CartPole', { maxEpisodeSteps: 3 });
    for (const seed of [1, 2]) {
      expect(play(env, seed, () => [0]).map(({ terminated, truncated }) => [terminated, truncated])).toEqual([0, 0, 1].map((last) => [false, last === 1]));
    }
    expect(play(open('CartPole', { maxEpisodeSteps: Infinity }), 1, () => [1]).at(-1)).toMatchObject({ terminated: true, truncated: false });
  });

  it("has Gymnasium's time limits", () => {
    for (const name in MODELS) expect(open(name).maxEpisodeSteps, name).toBe({ 'Reacher-v5': 50, 'Pusher-v5': 100 }[name] ?? 1000);
  });

  it('disposes of its world when it is closed', () => {
    const env = open('CartPole');
    env.reset();
    env.close();
    expect(env.world.disposed).toBe(true);
    expect(() => env.step([0])).toThrow('step: this environment is closed.');
    expect(() => env.reset()).toThrow('reset: this environment is closed.');
  });

  it.each([
    ['Hopper-v4', undefined, 'unknown task "Hopper-v4". Did you mean "Hopper-v5"?'],
    ['toString', undefined, 'unknown task "toString"'],
    [undefined, undefined, 'task must be a name, or a function'],
    ['CartPole', 5, 'options must be an object'],
    ['CartPole', { maxEpisodeSteps: 0 }, 'maxEpisodeSteps must be a whole number'],
    ['CartPole', { model: '<mujoco/>' }, 'unknown option "model"'],
    ['Hopper-v5', undefined, 'Hopper-v5 needs a model'],
    ['Hopper-v5', { model: 'hopper.xml' }, "model must be a file's text"],
    ['Hopper-v5', { model: MODELS['Hopper-v5'], ctrl_cost_weight: 1 }, 'Did you mean "ctrlCostWeight"?'],
    ['Hopper-v5', { model: MODELS['Hopper-v5'], healthyZRange: [2, 1] }, 'healthyZRange must be a low and then a high'],
    ['HalfCheetah-v5', { model: MODELS['Hopper-v5'], healthyReward: 1 }, 'unknown option "healthyReward"'],
    ['Hopper-v5', { model: MODELS['Ant-v5'] }, 'does not fit Hopper-v5: its joints must begin with slide, slide, hinge, and it has free, hinge.'],
    ['InvertedPendulum-v5', { model: MODELS['InvertedDoublePendulum-v5'] }, 'its joints must be slide, hinge, and it has slide, hinge, hinge.'],
    ['InvertedDoublePendulum-v5', { model: MODELS['InvertedDoublePendulum-v5'].replace(/<site.*?>/, '') }, 'it has no <site>'],
    ['Reacher-v5', { model: MODELS['Reacher-v5'].replace('fingertip', 'tip') }, 'it has no body "fingertip"'],
    ['Ant-v5', { model: MODELS['Ant-v5'], mainBody: 9 }, 'it has no body 9'],
    ['Ant-v5', { model: MODELS['Ant-v5'].replace(/<motor.*?>/, '') }, 'it has no actuator'],
    ['Ant-v5', { model: '<mujoco><worldbody>' }, MjcfError],
  ])('is not made of %s with bad input %#', (name, options, error) => {
    expect(() => makeEnv(name, options)).toThrow(error);
  });
});

describe("a task of one's own", () => {
  const SCENE = `
world: { gravity: [0, 0, 0], fixedDt: 0.1 }
bodies:
  - { name: puck, shape: { type: sphere, radius: 0.1 }, mass: 2 }`;

  function slide({ goal = 1, ...overrides }) {
    const world = loadScene(SCENE);
    const puck = world.find('puck');
    return {
      world,
      observationSpace: { shape: [2] },
      actionSpace: { shape: [1], low: -4, high: [4] },
      reset(random, info) {
        puck.position = [0, (info.start = random.uniform(3, 4)), 0];
      },
      step([force]) {
        puck.applyForce([force, 0, 0]);
        world.tick();
        return puck.velocity.x;
      },
      observe: (out) => out.set([puck.position.x, puck.position.y]),
      isTerminated: () => puck.position.x > goal,
      ...overrides,
    };
  }

  it("runs on a YAML scene, by Newton's law", () => {
    const env = open(slide, { goal: 3.9 });
    expect(env.actionSpace).toEqual({ shape: [1], low: Float64Array.of(-4), high: Float64Array.of(4) });
    expect(env.maxEpisodeSteps).toBe(Infinity);
    const { observation, info } = env.reset({ seed: 5 });
    expect([...observation]).toEqual([0, info.start]);
    // At 2 m/s², 4 m take 2 s.
    const episode = play(env, 5, () => [4]);
    expect(episode).toHaveLength(20);
    expect(episode.at(-1).reward).toBeCloseTo(4, 3);
    expect(play(env, 5, () => [4])).toEqual(episode);
  });

  it('draws normal numbers with the moments 0, 1 and 3, and uniform ones within their bounds', () => {
    const count = 40_000;
    let random;
    open(slide, { reset: (given) => (random = given) }).reset({ seed: 1 });
    const normals = Array.from({ length: count }, random.normal);
    // The powers 1, 2 and 4 have the variances 1, 2 and 96.
    for (const [power, moment, variance] of [
      [1, 0, 1],
      [2, 1, 2],
      [4, 3, 96],
    ]) {
      expect(Math.abs(normals.reduce((sum, x) => sum + x ** power, 0) / count - moment)).toBeLessThan(4 * Math.sqrt(variance / count));
    }
    const uniforms = Array.from({ length: count }, () => random.uniform(-3, 5));
    expect(Math.min(...uniforms)).toBeCloseTo(-3, 2);
    expect(Math.max(...uniforms)).toBeCloseTo(5, 2);
  });

  it.each([
    [{ observe: undefined }, 'task.observe must be a function'],
    [{ isTerminated: true }, 'task.isTerminated must be a function'],
    [{ actionSpace: undefined }, 'task.actionSpace.shape[0] is required'],
    [{ observationSpace: { shape: [2, 2] } }, 'task.observationSpace.shape must be a list of at most 1'],
    [{ actionSpace: { shape: [2], low: [1] } }, 'task.actionSpace.low must be a number or a list of 2'],
    [{ actionSpace: { shape: [1], low: 1, high: 0 } }, 'task.actionSpace.low[0] must be at most its high of 0'],
  ])('is refused with %o, and its world is freed', (mistake, message) => {
    const world = new World();
    expect(() => makeEnv(slide, { world, ...mistake })).toThrow(message);
    expect(world.disposed).toBe(true);
  });

  it('must have a world, at once, and return a reward', () => {
    expect(() => makeEnv(() => ({}))).toThrow('task.world must be a World');
    expect(() => makeEnv(async () => ({}))).toThrow('cannot be async');
    expect(() => play(open(slide, { step() {} }), 1, () => [0])).toThrow("step: the task's reward must be a number, got undefined.");
  });
});
