// Runners whose first joints are a slide along x, a slide along z and a hinge.
import type { Info, Task } from '../../env/types';
import type { Range } from '../../mjcf/model';
import { append } from '../arithmetic';
import { Plant } from './plant';
import { isInside, rewardRunning, RUNNER, UPRIGHT } from './running';
import { readSettings, type Settings, type Source } from './settings';

type RunnerSettings = Settings<keyof typeof RUNNER | 'ctrlCostWeight' | 'resetNoiseScale'> & Source;
type WalkerSettings = RunnerSettings & Settings<keyof typeof UPRIGHT | 'healthyZRange' | 'healthyAngleRange'>;

const WALKER = { ...UPRIGHT, frameSkip: 4, ctrlCostWeight: 1e-3, resetNoiseScale: 5e-3 };
/** Of a speed that a walker observes. */
const MOST_OBSERVED = 10;

const plantOf = (task: string, settings: RunnerSettings): Plant => new Plant(settings, { task, joints: ['slide', 'slide', 'hinge'], isOpenEnded: true });

function runner(plant: Plant, settings: RunnerSettings, speedNoise: 'uniform' | 'normal', mostObserved: number): Task & Required<Pick<Task, 'reset'>> {
  const { qpos, qvel } = plant.robot;
  const hidden = settings.excludeCurrentPositionsFromObservation ? 1 : 0;
  return {
    ...plant.basics(plant.stateParts(hidden)),
    reset(random, info) {
      plant.startNearRest(random, settings.resetNoiseScale, speedNoise);
      info.x_position = qpos[0];
    },
    step(action, info) {
      const before = qpos[0];
      plant.advance(action);
      info.x_position = qpos[0];
      return rewardRunning(settings, (qpos[0] - before) / plant.dt, action, info);
    },
    observe: (out) => append(out, append(out, 0, qpos, hidden), qvel, 0, mostObserved),
  };
}

function areInside(numbers: Float64Array, first: number, range: Range): boolean {
  for (let i = first; i < numbers.length; i++) if (!isInside(numbers[i], range)) return false;
  return true;
}

function upright(task: string, settings: WalkerSettings, stateRange: Range): Task {
  const plant = plantOf(task, settings);
  const { qpos, qvel } = plant.robot;
  const running = runner(plant, settings, 'uniform', MOST_OBSERVED);
  const noteHeight = (info: Info): number => (info.z_distance_from_origin = qpos[1] - plant.rest[1]);
  let isHealthy = true;
  return {
    ...running,
    reset(random, info) {
      running.reset(random, info);
      noteHeight(info);
    },
    step(action, info) {
      const reward = running.step(action, info);
      noteHeight(info);
      const isUp = isInside(qpos[1], settings.healthyZRange) && isInside(qpos[2], settings.healthyAngleRange);
      isHealthy = isUp && areInside(qpos, 2, stateRange) && areInside(qvel, 0, stateRange);
      return reward + (info.reward_survive = isHealthy ? settings.healthyReward : 0);
    },
    isTerminated: () => !isHealthy && settings.terminateWhenUnhealthy,
  };
}

export function hopper(options: object): Task {
  const settings = readSettings(options, { ...WALKER, healthyZRange: [0.7, Infinity], healthyAngleRange: [-0.2, 0.2], healthyStateRange: [-100, 100] });
  return upright('Hopper-v5', settings, settings.healthyStateRange);
}

export function walker(options: object): Task {
  return upright('Walker2d-v5', readSettings(options, { ...WALKER, healthyZRange: [0.8, 2], healthyAngleRange: [-1, 1] }), [-Infinity, Infinity]);
}

export function halfCheetah(options: object): Task {
  const settings = readSettings(options, { ...RUNNER, ctrlCostWeight: 0.1, resetNoiseScale: 0.1 });
  return runner(plantOf('HalfCheetah-v5', settings), settings, 'normal', Infinity);
}
