import type { Info, Task } from '../../env/types';
import { append, sumOfSquares } from '../arithmetic';
import { ALL_SENSES, humanoidSenses } from './humanoid-senses';
import { Plant } from './plant';
import { readSettings } from './settings';

/** For every step, whatever it does. */
const BONUS = 1;

export function standup(options: object): Task {
  const settings = readSettings(options, {
    frameSkip: 5,
    uphCostWeight: 1,
    ctrlCostWeight: 0.1,
    impactCostWeight: 5e-7,
    impactCostRange: [-Infinity, 10],
    resetNoiseScale: 0.01,
    excludeCurrentPositionsFromObservation: true,
    ...ALL_SENSES,
  });
  const plant = new Plant(settings, { task: 'HumanoidStandup-v5', joints: ['free'], isOpenEnded: true });
  const { qpos, qvel, world } = plant.robot;
  const senses = humanoidSenses(plant, settings);
  const hidden = settings.excludeCurrentPositionsFromObservation ? 2 : 0;

  function sense(info: Info): void {
    senses.spatial.locate();
    info.x_position = qpos[0];
    info.y_position = qpos[1];
    info.z_distance_from_origin = qpos[2] - plant.rest[2];
    senses.describe(info);
  }

  return {
    ...plant.basics({ ...plant.stateParts(hidden), ...senses.extras }),
    reset(random, info) {
      plant.startNearRest(random, settings.resetNoiseScale, 'uniform');
      senses.loads.fill(0);
      sense(info);
    },
    step(action, info) {
      plant.advance(action);
      sense(info);
      // Gymnasium divides by the model's timestep, not by that of a step.
      info.reward_linup = (settings.uphCostWeight * qpos[2]) / world.fixedDt;
      info.reward_quadctrl = -settings.ctrlCostWeight * sumOfSquares(action);
      info.reward_impact = -senses.readLoadCost(settings.impactCostWeight, settings.impactCostRange);
      return info.reward_linup + info.reward_quadctrl + info.reward_impact + BONUS;
    },
    observe: (out) => senses.observeExtras(out, append(out, append(out, 0, qpos, hidden), qvel)),
  };
}
