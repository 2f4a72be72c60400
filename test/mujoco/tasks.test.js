// Gymnasium's tasks on its models: what Gymnasium takes from MuJoCo, at equal states.
import { describe, expect, it, onTestFinished } from 'vitest';
import { Vec3 } from '../../dist/index.js';
import { makeEnv } from '../../dist/rl/index.js';
import { actionsOf } from '../support/actions.js';
import { distance, vectorAt } from './compare.js';
import { RULES } from './episodes.js';
import { hasModels, readModel } from './folder.js';
import { loadReference, mj } from './mujoco.js';

const clip = (numbers, most) => Array.from(numbers, (number) => Math.min(Math.max(number, -most), most));
const squares = (numbers) => numbers.reduce((sum, number) => sum + number * number, 0);
const missOf = ({ xpos }) => [0, 1, 2].map((axis) => xpos[9 + axis] - xpos[12 + axis]);
const centreOf = ({ subtree_com }) => subtree_com[3];

/** The reward of a runner. `xOf` gives the place whose speed counts. */
const running =
  (xOf, forward, control, health, contact = () => 0) =>
  ({ data, before, action, dt, isHealthy, loads }) =>
    (forward * (xOf(data) - xOf(before))) / dt - control * squares(action) + health * isHealthy - contact(loads);

const pointOf = ({ xpos }, body) => Vec3.from(xpos.slice(3 * body, 3 * body + 3));
/** Pusher's bodies tips_arm, object and goal. */
const [TIP, OBJECT, GOAL] = [10, 11, 12];
const observeHumanoid = ({ qpos, qvel, cinert, cvel, qfrc_actuator }) => [
  ...qpos.slice(2),
  ...qvel,
  ...cinert.slice(10),
  ...cvel.slice(6),
  ...qfrc_actuator.slice(6),
];
const impactOf = (loads) => Math.min(5e-7 * squares(loads), 10);

const walker = { observe: ({ qpos, qvel }) => [...qpos.slice(1), ...clip(qvel, 10)], reward: running(({ qpos }) => qpos[0], 1, 1e-3, 1) };

/** `observe` leaves out the contact and limit forces that end an observation: they are no function of the state. */
const TASKS = {
  'InvertedPendulum-v5': { file: 'inverted_pendulum', size: 4, observe: ({ qpos, qvel }) => [...qpos, ...qvel], reward: ({ isHealthy }) => Number(isHealthy) },
  'InvertedDoublePendulum-v5': {
    file: 'inverted_double_pendulum',
    size: 9,
    observe: ({ qpos, qvel }) => [qpos[0], ...qpos.slice(1).map(Math.sin), ...qpos.slice(1).map(Math.cos), ...clip(qvel, 10)],
    reward: ({ data: { site_xpos: tip, qvel }, isHealthy }) =>
      10 * isHealthy - 0.01 * tip[0] ** 2 - (tip[2] - 2) ** 2 - 1e-3 * qvel[1] ** 2 - 5e-3 * qvel[2] ** 2,
  },
  'Reacher-v5': {
    file: 'reacher',
    size: 10,
    observe: (data) => [
      ...[Math.cos, Math.sin].flatMap((of) => [...data.qpos.slice(0, 2).map(of)]),
      ...data.qpos.slice(2),
      ...data.qvel.slice(0, 2),
      ...missOf(data).slice(0, 2),
    ],
    reward: ({ data, action }) => -Math.hypot(...missOf(data)) - squares(action),
  },
  'Pusher-v5': {
    file: 'pusher_v5',
    rules: { skip: 5 },
    size: 23,
    observe: (data) => [...data.qpos.slice(0, 7), ...data.qvel.slice(0, 7), ...[TIP, OBJECT, GOAL].flatMap((body) => pointOf(data, body).toArray())],
    reward: ({ data, action }) =>
      -pointOf(data, OBJECT).distanceTo(pointOf(data, GOAL)) - 0.5 * pointOf(data, OBJECT).distanceTo(pointOf(data, TIP)) - 0.1 * squares(action),
  },
  'Swimmer-v5': {
    file: 'swimmer',
    rules: { skip: 4 },
    size: 8,
    observe: ({ qpos, qvel }) => [...qpos.slice(2), ...qvel],
    reward: running(({ qpos }) => qpos[0], 1, 1e-4, 0),
  },
  'Hopper-v5': { file: 'hopper', size: 11, ...walker },
  'Walker2d-v5': { file: 'walker2d_v5', size: 17, ...walker },
  'HalfCheetah-v5': {
    file: 'half_cheetah',
    size: 17,
    observe: ({ qpos, qvel }) => [...qpos.slice(1), ...qvel],
    reward: running(({ qpos }) => qpos[0], 1, 0.1, 0),
  },
  'Ant-v5': {
    file: 'ant',
    size: 105,
    observe: ({ qpos, qvel }) => [...qpos.slice(2), ...qvel],
    reward: running(
      ({ xpos }) => xpos[3],
      1,
      0.5,
      1,
      (loads) => 5e-4 * squares(loads),
    ),
  },
  'Humanoid-v5': { file: 'humanoid', size: 348, observe: observeHumanoid, reward: running(centreOf, 1.25, 0.1, 5, impactOf) },
  // On Humanoid's model, which falls over. The Python tests have its own, which lies on the ground.
  'HumanoidStandup-v5': {
    file: 'humanoid',
    rules: { skip: 5 },
    size: 348,
    observe: observeHumanoid,
    reward: ({ data, action, dt, loads }) => data.qpos[2] / (dt / 5) - 0.1 * squares(action) - impactOf(loads) + 1,
  },
};

function openBoth(name, options) {
  const model = readModel(TASKS[name].file);
  const [env, reference] = [makeEnv(name, { model, ...options }), loadReference(model)];
  onTestFinished(env.close);
  /** Puts MuJoCo in the environment's state. */
  function follow() {
    reference.setState(env.robot.qpos, env.robot.qvel);
    reference.ctrl.set(env.robot.ctrl);
    mj.mj_forward(reference.model, reference.data);
    return reference.data;
  }
  return { env, reference, follow };
}

describe.runIf(hasModels).each(Object.keys(TASKS))('%s', (name) => {
  const { file, size, observe, reward, rules } = TASKS[name];

  it('observes a state as MuJoCo does', () => {
    const { env, reference, follow } = openBoth(name, ['Reacher-v5', 'Pusher-v5'].includes(name) ? {} : { resetNoiseScale: 0.7 });
    expect(env.observationSpace.shape).toEqual([size]);
    expect(Array.from(env.actionSpace.low, (low, i) => [low, env.actionSpace.high[i]]).flat()).toEqual([...reference.model.actuator_ctrlrange]);
    for (let seed = 0; seed < 20; seed++) {
      const { observation } = env.reset({ seed });
      const expected = observe(follow());
      // Rotations and velocities are kept in single precision.
      expect(distance(observation.slice(0, expected.length), expected)).toBeLessThan(1e-5);
    }
  });

  it('gives the same run after every reset with one seed', () => {
    const { env } = openBoth(name);
    const run = (seed) => {
      const draw = actionsOf(env.actionSpace.shape[0]);
      return [env.reset({ seed }), ...Array.from({ length: 60 }, () => env.step(draw()))];
    };
    const first = run(1);
    run(2);
    expect(run(1)).toEqual(first);
  });

  it("rewards and ends steps by Gymnasium's rules", () => {
    const { env, reference, follow } = openBoth(name);
    const { skip, isHealthy: judge = () => true } = rules ?? RULES[file];
    const draw = actionsOf(env.actionSpace.shape[0]);
    env.reset();
    for (let step = 0; step < 150; step++) {
      const { qpos, xpos, subtree_com } = follow();
      const before = { qpos: qpos.slice(), xpos: xpos.slice(), subtree_com: subtree_com.slice() };
      const action = draw().map((share, i) => 1.2 * share * env.actionSpace.high[i]);
      const result = env.step(action);
      const [data, isHealthy] = [follow(), judge(reference)];
      const loads = result.observation.slice(observe(data).length);
      // Joints may gape by a tenth of a millimetre, which moves a centre of mass, and a speed divides that by 15 ms.
      expect(Math.abs(result.reward - reward({ data, before, action, dt: skip * env.world.fixedDt, isHealthy, loads }))).toBeLessThan(0.01);
      expect(result.terminated).toBe(!isHealthy);
      if (name.startsWith('Humanoid')) {
        expect(distance(result.observation.slice(253, 270), data.qfrc_actuator.slice(6))).toBeLessThan(1e-9);
        expect(distance([...result.info.tendon_length, ...result.info.tendon_velocity], [...data.ten_length, ...data.ten_velocity])).toBeLessThan(1e-9);
      }
      if (result.terminated || result.truncated) env.reset();
    }
  });
});

describe.runIf(hasModels)('contact forces', () => {
  // Each runs from the same start by itself. The humanoid is then on its two feet, which have no joints of their own.
  it.each([
    ['Ant-v5', 60, { contactForceRange: [-Infinity, Infinity] }],
    ['Humanoid-v5', 20, {}],
  ])('of %s are on the bodies that MuJoCo has them on after %i steps, about the same point', (name, steps, options) => {
    const { env, reference, follow } = openBoth(name, { resetNoiseScale: 0, ...options });
    env.reset();
    follow();
    const still = new Float64Array(env.actionSpace.shape[0]);
    const ours = Array.from({ length: steps }, () => env.step(still))
      .at(-1)
      .observation.slice(-78);
    reference.step(5 * steps);
    mj.mj_rnePostConstraint(reference.model, reference.data);
    const theirs = reference.data.cfrc_ext.slice(6);
    const touched = (loads) => Array.from({ length: 13 }, (_, row) => loads[6 * row + 5] > 0);
    expect(touched(ours)).toEqual(touched(theirs));
    expect(touched(ours)).toContain(true);
    // How a load is shared between feet is the solver's choice. Where it acts is not: under the lower cap of a sphere or a capsule.
    const [{ geom_xpos, geom_xmat, subtree_com }, { body_geomadr, geom_size }] = [follow(), reference.model];
    for (const row of touched(ours).flatMap((isTouched, i) => (isTouched ? i : []))) {
      const geom = body_geomadr[row + 1];
      const axis = Vec3.from([2, 5, 8].map((i) => geom_xmat[9 * geom + i]));
      const cap = vectorAt(geom_xpos, geom).sub(axis.scale(Math.sign(axis.z) * geom_size[3 * geom + 1]));
      // MuJoCo puts a contact midway between the two surfaces, which Ant's margin keeps 2 cm apart.
      const arm = new Vec3(cap.x, cap.y, (cap.z - geom_size[3 * geom]) / 2).sub(vectorAt(subtree_com, 1));
      const [torque, force] = [vectorAt(ours, 2 * row), vectorAt(ours, 2 * row + 1)];
      // A foot rolls by millimetres within a tick.
      expect(torque.distanceTo(arm.cross(force))).toBeLessThan(0.005 * force.length());
    }
  });
});
