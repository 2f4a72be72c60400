import { clamp } from '../../../math/clamp';
import { cosine, sine } from '../../../math/trig';
import type { Task } from '../../env/types';
import type { Robot } from '../../robot/types';
import { append } from '../arithmetic';
import { Plant } from './plant';
import { readSettings } from './settings';

/** Radians from upright. */
const MOST_LEAN = 0.2;

export function pendulum(options: object): Task {
  const settings = readSettings(options, { frameSkip: 2, resetNoiseScale: 0.01 });
  const plant = new Plant(settings, { task: 'InvertedPendulum-v5', joints: ['slide', 'hinge'] });
  const { qpos, qvel } = plant.robot;
  const isTerminated = (): boolean => Math.abs(qpos[1]) > MOST_LEAN;
  return {
    ...plant.basics({ qpos: 2, qvel: 2 }),
    reset: (random) => plant.startNearRest(random, settings.resetNoiseScale, 'uniform'),
    step(action, info) {
      plant.advance(action);
      return (info.reward_survive = isTerminated() ? 0 : 1);
    },
    observe: (out) => append(out, append(out, 0, qpos), qvel),
    isTerminated,
  };
}

/** Metres: the height that the tip is drawn toward, and that at which it has fallen. */
const GOAL_HEIGHT = 2;
const LEAST_HEIGHT = 1;
/** Of an observed speed or force. */
const MOST_OBSERVED = 10;
/** Metres from the end of its rail, within which the cart may have been stopped by it. */
const AT_LIMIT = 1e-3;

/** MuJoCo's `qfrc_constraint` of the cart: what is left of the force along its rail without the actuator, the spring and the damper. */
function limitForceOf({ joints: [{ joint, range }], qpos, qvel, actuatorEfforts }: Robot): number {
  if (!joint || !range || (qpos[0] > range[0] + AT_LIMIT && qpos[0] < range[1] - AT_LIMIT)) return 0;
  const passive = joint.stiffness * (joint.restPosition - joint.position) - joint.damping * qvel[0];
  const force = joint.force.dot(joint.axis) - actuatorEfforts[0] - passive;
  return 2 * qpos[0] > range[0] + range[1] ? Math.min(force, 0) : Math.max(force, 0);
}

export function doublePendulum(options: object): Task {
  const settings = readSettings(options, { frameSkip: 5, resetNoiseScale: 0.1, healthyReward: 10 });
  const plant = new Plant(settings, { task: 'InvertedDoublePendulum-v5', joints: ['slide', 'hinge', 'hinge'], needsSite: true });
  const { robot } = plant;
  const { qpos, qvel, sites } = robot;
  let hasFallen = false;
  return {
    ...plant.basics(9),
    reset: (random) => plant.startNearRest(random, settings.resetNoiseScale, 'normal'),
    step(action, info) {
      plant.advance(action);
      const { x, z } = sites[0].position;
      hasFallen = z <= LEAST_HEIGHT;
      info.reward_survive = hasFallen ? 0 : settings.healthyReward;
      info.distance_penalty = -(0.01 * x * x + (z - GOAL_HEIGHT) * (z - GOAL_HEIGHT));
      info.velocity_penalty = -(1e-3 * qvel[1] * qvel[1] + 5e-3 * qvel[2] * qvel[2]);
      return info.reward_survive + info.distance_penalty + info.velocity_penalty;
    },
    observe(out) {
      out[0] = qpos[0];
      for (let pole = 1; pole <= 2; pole++) {
        out[pole] = sine(qpos[pole]);
        out[pole + 2] = cosine(qpos[pole]);
      }
      out[append(out, 5, qvel, 0, MOST_OBSERVED)] = clamp(limitForceOf(robot), -MOST_OBSERVED, MOST_OBSERVED);
    },
    isTerminated: () => hasFallen,
  };
}
