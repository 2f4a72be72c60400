import type { Task } from '../../env/types';
import { appendVector, sumOfSquares } from '../arithmetic';
import { findBody, type Fit, Plant } from './plant';
import { readSettings } from './settings';

/** The arm's hinges come first, and then two slides of the object and two of the goal. */
const ARM = 7;
const JOINTS: Fit['joints'] = [...Array.from({ length: ARM }, () => 'hinge' as const), 'slide', 'slide', 'slide', 'slide'];
/** Metres: the ranges that the object's slides are drawn from, and how near to 0 they may not be together. */
const FIELD = [
  [-0.3, 0],
  [-0.2, 0.2],
];
const CLEARANCE = 0.17;
/** Radians per second. */
const SPEED_NOISE = 0.005;
const EPISODE = 100;

export function pusher(options: object): Task {
  const settings = readSettings(options, { frameSkip: 5, rewardNearWeight: 0.5, rewardDistWeight: 1, rewardControlWeight: 0.1 });
  const names = ['tips_arm', 'object', 'goal'];
  const plant = new Plant(settings, { task: 'Pusher-v5', joints: JOINTS, bodies: names });
  const { robot } = plant;
  const { qpos, qvel } = robot;
  const bodies = names.map((name) => robot.bodies[findBody(robot, name)]);
  const [tip, object, goal] = bodies;
  return {
    ...plant.basics(2 * ARM + 3 * bodies.length, EPISODE),
    reset(random) {
      const positions = plant.rest.slice().fill(0, ARM);
      const slides = positions.subarray(ARM);
      do slides.set(FIELD.map(([low, high]) => random.uniform(low, high)));
      while (sumOfSquares(slides) <= CLEARANCE * CLEARANCE);
      const speeds = plant.restSpeeds.map((speed, i) => (i < ARM ? speed + random.uniform(-SPEED_NOISE, SPEED_NOISE) : 0));
      robot.setState(positions, speeds);
    },
    step(action, info) {
      plant.advance(action);
      const { position } = object;
      info.reward_dist = -settings.rewardDistWeight * position.distanceTo(goal.position);
      info.reward_ctrl = -settings.rewardControlWeight * sumOfSquares(action);
      info.reward_near = -settings.rewardNearWeight * position.distanceTo(tip.position);
      return info.reward_dist + info.reward_ctrl + info.reward_near;
    },
    observe(out) {
      for (let i = 0; i < ARM; i++) {
        out[i] = qpos[i];
        out[ARM + i] = qvel[i];
      }
      let at = 2 * ARM;
      for (const { position } of bodies) at = appendVector(out, at, position);
    },
  };
}
