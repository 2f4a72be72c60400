import { ZERO } from '../../../math/vec3';
import { cosine, sine } from '../../../math/trig';
import type { Task } from '../../env/types';
import { sumOfSquares } from '../arithmetic';
import { findBody, Plant } from './plant';
import { readSettings } from './settings';

/** Metres: the radius of the disc that the target is drawn from. */
const FIELD = 0.2;
/** Radians, and radians per second. */
const ANGLE_NOISE = 0.1;
const SPEED_NOISE = 0.005;
const EPISODE = 50;

export function reacher(options: object): Task {
  const settings = readSettings(options, { frameSkip: 2, rewardDistWeight: 1, rewardControlWeight: 1 });
  const bodies = ['fingertip', 'target'];
  const plant = new Plant(settings, { task: 'Reacher-v5', joints: ['hinge', 'hinge', 'slide', 'slide'], bodies });
  const { robot, rest } = plant;
  const { qpos, qvel } = robot;
  const [fingertip, target] = bodies.map((name) => robot.bodies[findBody(robot, name)]);
  let miss = ZERO;
  return {
    ...plant.basics(10, EPISODE),
    reset(random) {
      const [positions, speeds] = [new Float64Array(4), new Float64Array(4)];
      do positions.set([random.uniform(-FIELD, FIELD), random.uniform(-FIELD, FIELD)], 2);
      while (sumOfSquares(positions) >= FIELD * FIELD);
      for (let joint = 0; joint < 2; joint++) {
        positions[joint] = rest[joint] + random.uniform(-ANGLE_NOISE, ANGLE_NOISE);
        speeds[joint] = plant.restSpeeds[joint] + random.uniform(-SPEED_NOISE, SPEED_NOISE);
      }
      robot.setState(positions, speeds);
      miss = fingertip.position.sub(target.position);
    },
    step(action, info) {
      plant.advance(action);
      miss = fingertip.position.sub(target.position);
      info.reward_dist = -settings.rewardDistWeight * miss.length();
      info.reward_ctrl = -settings.rewardControlWeight * sumOfSquares(action);
      return info.reward_dist + info.reward_ctrl;
    },
    observe(out) {
      for (let i = 0; i < 2; i++) {
        out[i] = cosine(qpos[i]);
        out[2 + i] = sine(qpos[i]);
        out[4 + i] = qpos[2 + i];
        out[6 + i] = qvel[i];
      }
      out[8] = miss.x;
      out[9] = miss.y;
    },
  };
}
