import type { Task } from '../../env/types';
import { append } from '../arithmetic';
import { Plant } from './plant';
import { describePlace, rewardRunning, RUNNER } from './running';
import { readSettings } from './settings';

export function swimmer(options: object): Task {
  const settings = readSettings(options, { ...RUNNER, frameSkip: 4, ctrlCostWeight: 1e-4, resetNoiseScale: 0.1 });
  const plant = new Plant(settings, { task: 'Swimmer-v5', joints: ['slide', 'slide', 'hinge'], isOpenEnded: true });
  const { qpos, qvel } = plant.robot;
  const hidden = settings.excludeCurrentPositionsFromObservation ? 2 : 0;
  return {
    ...plant.basics(plant.stateParts(hidden)),
    reset(random, info) {
      plant.startNearRest(random, settings.resetNoiseScale, 'uniform');
      describePlace(qpos, info);
    },
    step(action, info) {
      const x = qpos[0];
      const y = qpos[1];
      plant.advance(action);
      describePlace(qpos, info);
      info.y_velocity = (qpos[1] - y) / plant.dt;
      return rewardRunning(settings, (qpos[0] - x) / plant.dt, action, info);
    },
    observe: (out) => append(out, append(out, 0, qpos, hidden), qvel),
  };
}
