// Runners whose first joint is a free one.
import { clamp } from '../../../math/clamp';
import type { Info, Task } from '../../env/types';
import { append, sumOfSquares } from '../arithmetic';
import { ALL_SENSES, humanoidSenses } from './humanoid-senses';
import { findBody, Plant, type Structure } from './plant';
import { describePlace, isInside, rewardRunning, UPRIGHT } from './running';
import { readSettings, type Settings } from './settings';
import { Spatial, SPATIAL_ROW } from './spatial';

/** How one of the two differs from the other. */
interface Traits {
  speedNoise: 'uniform' | 'normal';
  /** What it observes after `qpos` and `qvel`. */
  extras: Structure;
  /** The point whose speed is rewarded, as it is now. */
  locate(): { x: number; y: number };
  isHealthy(height: number): boolean;
  /** Fills `loads`, and returns their cost. It follows `locate`. */
  readLoads(): number;
  /** Of contacts. They are zeros until the first step. */
  loads: Float64Array;
  observeExtras(out: Float64Array, at: number): void;
  describe?(info: Info): void;
}

function runner(plant: Plant, settings: Settings<keyof typeof UPRIGHT | 'ctrlCostWeight' | 'resetNoiseScale'>, traits: Traits): Task {
  const { qpos, qvel } = plant.robot;
  const hidden = settings.excludeCurrentPositionsFromObservation ? 2 : 0;

  function describe(info: Info): void {
    describePlace(qpos, info);
    traits.describe?.(info);
  }

  return {
    ...plant.basics({ ...plant.stateParts(hidden), ...traits.extras }),
    reset(random, info) {
      plant.startNearRest(random, settings.resetNoiseScale, traits.speedNoise);
      traits.locate();
      traits.loads.fill(0);
      describe(info);
    },
    step(action, info) {
      const { x, y } = traits.locate();
      plant.advance(action);
      const after = traits.locate();
      describe(info);
      const reward = rewardRunning(settings, (after.x - x) / plant.dt, action, info);
      info.y_velocity = (after.y - y) / plant.dt;
      info.reward_contact = -traits.readLoads();
      info.reward_survive = traits.isHealthy(qpos[2]) ? settings.healthyReward : 0;
      return reward + info.reward_contact + info.reward_survive;
    },
    observe: (out) => traits.observeExtras(out, append(out, append(out, 0, qpos, hidden), qvel)),
    isTerminated: () => settings.terminateWhenUnhealthy && !traits.isHealthy(qpos[2]),
  };
}

export function ant(options: object): Task {
  const settings = readSettings(options, {
    ...UPRIGHT,
    ctrlCostWeight: 0.5,
    contactCostWeight: 5e-4,
    mainBody: 1,
    healthyZRange: [0.2, 1],
    contactForceRange: [-1, 1],
    resetNoiseScale: 0.1,
    includeCfrcExtInObservation: true,
  });
  const plant = new Plant(settings, { task: 'Ant-v5', joints: ['free'], isOpenEnded: true, bodies: [settings.mainBody] });
  const main = plant.robot.bodies[findBody(plant.robot, settings.mainBody)];
  const spatial = new Spatial(plant);
  const loads = new Float64Array(SPATIAL_ROW * spatial.rows);
  const [[lowest, highest], [least, most]] = [settings.healthyZRange, settings.contactForceRange];
  return runner(plant, settings, {
    speedNoise: 'normal',
    extras: { cfrc_ext: settings.includeCfrcExtInObservation ? loads.length : 0 },
    locate: () => main.position,
    isHealthy: (height) => height >= lowest && height <= highest,
    readLoads() {
      spatial.locate();
      spatial.readContactLoads(loads);
      for (let i = 0; i < loads.length; i++) loads[i] = clamp(loads[i], least, most);
      return settings.contactCostWeight * sumOfSquares(loads);
    },
    loads,
    observeExtras(out, at) {
      if (settings.includeCfrcExtInObservation) out.set(loads, at);
    },
  });
}

export function humanoid(options: object): Task {
  const settings = readSettings(options, {
    ...UPRIGHT,
    forwardRewardWeight: 1.25,
    ctrlCostWeight: 0.1,
    contactCostWeight: 5e-7,
    contactCostRange: [-Infinity, 10],
    healthyReward: 5,
    healthyZRange: [1, 2],
    resetNoiseScale: 0.01,
    ...ALL_SENSES,
  });
  const plant = new Plant(settings, { task: 'Humanoid-v5', joints: ['free'], isOpenEnded: true });
  const senses = humanoidSenses(plant, settings);
  const { spatial } = senses;
  return runner(plant, settings, {
    ...senses,
    speedNoise: 'uniform',
    locate() {
      spatial.locate();
      return spatial.centre;
    },
    isHealthy: (height) => isInside(height, settings.healthyZRange),
    readLoads: () => senses.readLoadCost(settings.contactCostWeight, settings.contactCostRange),
  });
}
