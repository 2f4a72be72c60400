// Runners whose first joint is a free one.
import { clamp } from '../../../math/clamp';
import type { Info, Task } from '../../env/types';
import { append, sumOfSquares } from '../arithmetic';
import { findBody, Plant } from './plant';
import { isInside, rewardRunning, UPRIGHT } from './running';
import { readSettings, type Settings } from './settings';
import { INERTIA_ROW, Spatial, SPATIAL_ROW } from './spatial';

/** How one of the two differs from the other. */
interface Traits {
  speedNoise: 'uniform' | 'normal';
  /** How many numbers it observes after `qpos` and `qvel`. */
  extras: number;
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

const FREE_SPEEDS = 6;

function runner(plant: Plant, settings: Settings<keyof typeof UPRIGHT | 'ctrlCostWeight' | 'resetNoiseScale'>, traits: Traits): Task {
  const { qpos, qvel } = plant.robot;
  const hidden = settings.excludeCurrentPositionsFromObservation ? 2 : 0;

  function describe(info: Info): void {
    info.x_position = qpos[0];
    info.y_position = qpos[1];
    info.distance_from_origin = Math.sqrt(qpos[0] * qpos[0] + qpos[1] * qpos[1]);
    traits.describe?.(info);
  }

  return {
    ...plant.basics(qpos.length - hidden + qvel.length + traits.extras),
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
    extras: settings.includeCfrcExtInObservation ? loads.length : 0,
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

function readTendons({ robot: { tendons } }: Plant, field: 'length' | 'speed'): Float64Array {
  const numbers = new Float64Array(tendons.length);
  for (let i = 0; i < numbers.length; i++) numbers[i] = tendons[i][field];
  return numbers;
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
    includeCinertInObservation: true,
    includeCvelInObservation: true,
    includeQfrcActuatorInObservation: true,
    includeCfrcExtInObservation: true,
  });
  const plant = new Plant(settings, { task: 'Humanoid-v5', joints: ['free'], isOpenEnded: true });
  const { qvel, actuatorEfforts } = plant.robot;
  const spatial = new Spatial(plant);
  const loads = new Float64Array(SPATIAL_ROW * spatial.rows);
  const sections: { isOn: boolean; size: number; write: (out: Float64Array, at: number) => number }[] = [
    { isOn: settings.includeCinertInObservation, size: INERTIA_ROW * spatial.rows, write: (out, at) => spatial.writeInertias(out, at) },
    { isOn: settings.includeCvelInObservation, size: SPATIAL_ROW * spatial.rows, write: (out, at) => spatial.writeVelocities(out, at) },
    { isOn: settings.includeQfrcActuatorInObservation, size: qvel.length - FREE_SPEEDS, write: (out, at) => append(out, at, actuatorEfforts, FREE_SPEEDS) },
    { isOn: settings.includeCfrcExtInObservation, size: loads.length, write: (out, at) => append(out, at, loads) },
  ];
  const observed = sections.filter(({ isOn }) => isOn);
  const [least, most] = settings.contactCostRange;
  return runner(plant, settings, {
    speedNoise: 'uniform',
    extras: observed.reduce((sum, { size }) => sum + size, 0),
    locate() {
      spatial.locate();
      return spatial.centre;
    },
    isHealthy: (height) => isInside(height, settings.healthyZRange),
    readLoads() {
      spatial.readContactLoads(loads);
      return clamp(settings.contactCostWeight * sumOfSquares(loads), least, most);
    },
    loads,
    observeExtras(out, at) {
      for (const { write } of observed) at = write(out, at);
    },
    describe(info) {
      info.tendon_length = readTendons(plant, 'length');
      info.tendon_velocity = readTendons(plant, 'speed');
    },
  });
}
