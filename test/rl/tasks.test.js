import { describe, expect, it } from 'vitest';
import { actionsOf } from '../support/actions.js';
import { open, play } from '../support/envs.js';
import { MODELS, postModel } from '../support/task-models.js';

const GRAVITY = 9.81;
const near = (numbers, digits) => numbers.map((number) => expect.closeTo(number, digits));
const zeros = (env) => () => new Float64Array(env.actionSpace.shape[0]);

describe('a runner', () => {
  // Its name, then Gymnasium's seconds in a step at 5 ms, and its weights of speed, of the action and of health.
  it.each([
    ['Hopper-v5', 0.02, 1, 1e-3, 1],
    ['Walker2d-v5', 0.02, 1, 1e-3, 1],
    ['HalfCheetah-v5', 0.025, 1, 0.1, 0],
    ['Swimmer-v5', 0.02, 1, 1e-4, 0],
    ['Ant-v5', 0.025, 1, 0.5, 1],
    ['Humanoid-v5', 0.025, 1.25, 0.1, 5],
  ])('%s earns its speed and its health, less its action before clipping', (name, dt, forward, control, health) => {
    const env = open(name, { resetNoiseScale: 0 });
    env.reset();
    env.robot.setState(env.robot.qpos, env.robot.qvel.with(0, 2));
    const { reward, info } = env.step([3]);
    expect(env.world.time).toBeCloseTo(dt, 9);
    expect(info.x_velocity).toBeCloseTo(2, 0);
    expect(info.x_position).toBe(env.robot.qpos[0]);
    expect(reward).toBeCloseTo(forward * info.x_velocity - control * 9 + health + (info.reward_contact ?? 0), 9);
  });

  // Its name, an index in qpos, and values on either side of the bound of health.
  it.each([
    ['Hopper-v5', 2, 0.19, 0.21],
    ['Walker2d-v5', 2, -0.99, -1.01],
    ['Walker2d-v5', 1, 1.99, 2.01],
    ['Ant-v5', 2, 0.99, 1.01],
    ['Humanoid-v5', 2, 1.99, 2.01],
    ['InvertedPendulum-v5', 1, -0.19, -0.21],
  ])('%s ends as qpos[%i] goes from %f to %f', (name, index, inside, outside) => {
    const stepFrom = (value, options) => {
      const env = open(name, { resetNoiseScale: 0, frameSkip: 1, ...options });
      env.reset();
      env.robot.setState(env.robot.qpos.with(index, value));
      const { terminated, info } = env.step([0]);
      return [terminated, info.reward_survive > 0];
    };
    expect(stepFrom(inside)).toEqual([false, true]);
    expect(stepFrom(outside)).toEqual([true, false]);
    if (name !== 'InvertedPendulum-v5') expect(stepFrom(outside, { terminateWhenUnhealthy: false })).toEqual([false, false]);
  });

  it('observes qpos without x, and speeds that only the walkers clip', () => {
    const observe = (name, options) => {
      const env = open(name, options);
      env.reset();
      env.robot.setState([5, 9, 0, 0], [30, 0, 0, 0]);
      return [...env.step([0]).observation];
    };
    expect(observe('Hopper-v5').slice(0, 4)).toEqual(near([9, 0, 0, 10], 1));
    expect(observe('HalfCheetah-v5', { excludeCurrentPositionsFromObservation: false }).slice(0, 5)).toEqual(near([5.75, 9, 0, 0, 30], 1));
  });

  it.each([
    ['Hopper-v5', 5e-3 / Math.sqrt(3), 5e-3 / Math.sqrt(3)],
    ['HalfCheetah-v5', 0.1 / Math.sqrt(3), 0.1],
    ['Ant-v5', 0.1 / Math.sqrt(3), 0.1],
    ['Humanoid-v5', 0.01 / Math.sqrt(3), 0.01 / Math.sqrt(3)],
  ])('%s starts with the deviations %f in qpos and %f in qvel', (name, ...deviations) => {
    const env = open(name);
    const starts = Array.from({ length: 800 }, () => (env.reset(), [env.robot.qpos[0], env.robot.qvel[0]]));
    // The standard error is 2.5% at most.
    expect(deviations.map((deviation, i) => Math.hypot(...starts.map((start) => start[i])) / Math.sqrt(starts.length) / deviation)).toEqual(near([1, 1], 0.7));
  });
});

describe('the spatial observations of a post of 6 kg, with a foot and an arm', () => {
  // The centres of mass are at −0.45, −1 and 0.2 m from its origin.
  const CENTRE = (3 * -0.45 + 2 * -1 + 0.2) / 6;
  const rows = (numbers, width) => [0, 1, 2].map((row) => [...numbers.slice(row * width, (row + 1) * width)]);
  const split = (observation) => {
    const extras = observation.slice(6 + 7);
    return { cinert: rows(extras, 10), cvel: rows(extras.slice(30), 6), effort: extras[48], loads: rows(extras.slice(49), 6) };
  };

  it('give inertia and velocity about the centre of the whole', () => {
    const env = open('Humanoid-v5', { model: postModel(5), frameSkip: 1 });
    expect(env.observationSpace.shape).toEqual([6 + 7 + 3 * (10 + 6 + 6) + 1]);
    env.reset();
    env.world.gravity = [0, 0, 0];
    env.robot.setState([0, 0, 5, 1, 0, 0, 0, 0.25], [0, 0, 0, 0.1, 0, 0, 0]);
    const { observation, info } = env.step([0]);
    const { cinert, cvel } = split(observation);
    const [offset, own] = [-1 - CENTRE, 0.4 * 2 * 0.2 ** 2];
    expect(cinert[1]).toEqual(near([own + 2 * offset ** 2, own + 2 * offset ** 2, own, 0, 0, 0, 0, 0, 2 * offset, 2], 2));
    for (const row of cvel) expect(row).toEqual(near([0.1, 0, 0, 0, -0.1 * CENTRE, 0], 3));
    expect([...info.tendon_length]).toEqual(near([-0.5], 3));
  });

  it('put its weight on the foot, which has no joint, and its effort on the arm', () => {
    const env = open('Humanoid-v5', { model: postModel(1.2), resetNoiseScale: 0 });
    const { observation, info } = play(env, 0, zeros(env), 10).at(-1);
    expect(split(observation).loads).toEqual([0, 6 * GRAVITY, 0].map((weight) => near([0, 0, 0, 0, 0, weight], 1)));
    expect(info.reward_contact).toBeCloseTo(-5e-7 * (6 * GRAVITY) ** 2, 5);
    expect(split(env.step([0.5]).observation).effort).toBe(2.5);
    const start = split(env.reset().observation);
    expect([start.effort, ...start.loads.flat()]).toEqual(Array(19).fill(0));
  });

  it('are clipped for Ant, and can be left out', () => {
    const options = { model: postModel(1.2), resetNoiseScale: 0, healthyZRange: [0, 2] };
    const env = open('Ant-v5', options);
    const { observation, info } = play(env, 0, zeros(env), 10).at(-1);
    expect(rows(observation.slice(13), 6)).toEqual([0, 1, 0].map((weight) => near([0, 0, 0, 0, 0, weight], 1)));
    expect(info.reward_contact).toBeCloseTo(-5e-4, 5);
    expect(open('Ant-v5', { includeCfrcExtInObservation: false }).reset().observation).toHaveLength(13);
    expect(open('Humanoid-v5', { includeCinertInObservation: false, includeQfrcActuatorInObservation: false }).reset().observation).toHaveLength(13 + 36);
  });
});

describe('InvertedDoublePendulum-v5', () => {
  const name = 'InvertedDoublePendulum-v5';

  it('earns 10 less the squared distance of its tip from a height of 2 m', () => {
    const [{ reward, observation }] = play(open(name, { resetNoiseScale: 0 }), 0, () => [0], 1);
    expect(reward).toBeCloseTo(10 - 0.6 ** 2, 5);
    expect([...observation]).toEqual(near([0, 0, 0, 1, 1, 0, 0, 0, 0], 5));
  });

  it.each([1, -1])('observes the force with which the end of its rail holds a push of %i', (push) => {
    const env = open(name, { model: MODELS[name].replace('<option', '<option gravity="0 0 0"'), resetNoiseScale: 0 });
    expect(play(env, 0, () => [push], 1)[0].observation[8]).toBe(0);
    env.robot.setState([0.4 * push, 0, 0]);
    env.step([push]);
    expect(env.step([push]).observation[8]).toBeCloseTo(-5 * push, 1);
  });
});

it('Reacher-v5 pays for the distance to a target within 0.2 m', () => {
  const env = open('Reacher-v5', { rewardControlWeight: 0.1 });
  for (let seed = 0; seed < 30; seed++) {
    const [{ observation, reward }] = play(env, seed, () => [1, -2], 1);
    const [cos1, cos2, sin1, sin2, x, y, , , missX, missY] = observation;
    const tip = [0.15 * cos1 + 0.1 * (cos1 * cos2 - sin1 * sin2), 0.15 * sin1 + 0.1 * (sin1 * cos2 + cos1 * sin2)];
    expect(Math.hypot(x, y)).toBeLessThan(0.2);
    expect([missX, missY, reward]).toEqual(near([tip[0] - x, tip[1] - y, -Math.hypot(missX, missY) - 0.5], 4));
  }
});

it('Pusher-v5 pays for both distances, from an object that starts clear of the goal', () => {
  const env = open('Pusher-v5', { rewardNearWeight: 2 });
  for (let seed = 0; seed < 30; seed++) {
    const [{ observation, reward }] = play(env, seed, () => [1, -2], 1);
    const [tip, object, goal] = [14, 17, 20].map((at) => observation.slice(at, at + 3));
    const gapTo = (other) => Math.hypot(...object.map((number, i) => number - other[i]));
    expect(Math.hypot(object[0] - goal[0], object[1] - goal[1])).toBeGreaterThan(0.17);
    expect(reward).toBeCloseTo(-gapTo(goal) - 2 * gapTo(tip) - 0.5, 9);
  }
});

it('HumanoidStandup-v5 earns its height over the timestep, and never ends', () => {
  const env = open('HumanoidStandup-v5', { model: postModel(1.2), resetNoiseScale: 0, uphCostWeight: 2, impactCostRange: [0.25, 1] });
  const { reward, terminated } = play(env, 0, () => [3], 10).at(-1);
  expect([reward, terminated]).toEqual([expect.closeTo((2 * env.robot.qpos[2]) / 0.005 - 0.9 - 0.25 + 1, 9), false]);
});

describe('a linear policy', () => {
  it('balances CartPole, which falls without one', () => {
    const env = open('CartPole');
    expect(play(env, 1, zeros(env)).at(-1).terminated).toBe(true);
    expect(play(env, 1, ([x, speed, angle, spin]) => [0.1 * x + 0.3 * speed + 5 * angle + spin])).toHaveLength(500);
  });

  it('brings the tip of Reach to its target', () => {
    const env = open('Reach');
    for (const seed of [1, 2, 3]) {
      const episode = play(env, seed, ([out, up, aside]) => [-4 * aside, 4 * out - 3 * up, -7 * out - 2 * up, 0]);
      expect(episode.at(-1).info.distance).toBeLessThan(0.01);
    }
  });

  it('walks Quadruped 10 m by its clock, and it stands without one', () => {
    const env = open('Quadruped');
    expect(play(env, 1, zeros(env), 30).at(-1)).toMatchObject({ terminated: false, info: { distance: expect.closeTo(0, 1) } });
    // A trot: diagonal legs swing together, and bend as they come forward.
    const trot = (observation) => {
      const [sine, cosine] = observation.slice(-2);
      return [1, -1, -1, 1].flatMap((sign) => [0, sign * sine, sign * cosine]);
    };
    const episode = play(env, 1, trot);
    expect(episode.at(-1).info.distance).toBeGreaterThan(10);
    expect(episode.reduce((sum, { info }) => sum + info.speed / 30, 0)).toBeCloseTo(episode.at(-1).info.distance, 6);
  });

  it('keeps Stand up by its ankles, and it falls without one or at random', () => {
    const env = open('Stand');
    for (const policy of [zeros(env), actionsOf(10)]) expect(play(env, 1, policy).at(-1).terminated).toBe(true);
    const lean = (observation) => Array.from({ length: 10 }, (_, joint) => (joint === 5 || joint === 9 ? -8 * observation[3] + 2 * observation[6] : 0));
    expect(play(env, 1, lean).at(-1)).toMatchObject({ terminated: false, truncated: true });
  });
});
