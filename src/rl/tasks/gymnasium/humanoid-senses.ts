// What both humanoids observe after `qpos` and `qvel`, and report of their tendons.
import { clamp } from '../../../math/clamp';
import type { Info } from '../../env/types';
import type { Range } from '../../mjcf/model';
import { append, sumOfSquares } from '../arithmetic';
import type { Plant, Structure } from './plant';
import type { Settings } from './settings';
import { INERTIA_ROW, Spatial, SPATIAL_ROW } from './spatial';

export const ALL_SENSES = {
  includeCinertInObservation: true,
  includeCvelInObservation: true,
  includeQfrcActuatorInObservation: true,
  includeCfrcExtInObservation: true,
};

const FREE_SPEEDS = 6;

type Write = (out: Float64Array, at: number) => number;

/** Call `spatial.locate()` after each move, before the methods. */
interface Senses {
  spatial: Spatial;
  extras: Structure;
  /** Of contacts, as of the last `readLoadCost`. */
  loads: Float64Array;
  readLoadCost(weight: number, range: Range): number;
  observeExtras(out: Float64Array, at: number): void;
  describe(info: Info): void;
}

function readTendons({ robot: { tendons } }: Plant, field: 'length' | 'speed'): Float64Array {
  const numbers = new Float64Array(tendons.length);
  for (let i = 0; i < numbers.length; i++) numbers[i] = tendons[i][field];
  return numbers;
}

export function humanoidSenses(plant: Plant, settings: Settings<keyof typeof ALL_SENSES>): Senses {
  const { qvel, actuatorEfforts } = plant.robot;
  const spatial = new Spatial(plant);
  const loads = new Float64Array(SPATIAL_ROW * spatial.rows);
  const sections: [name: string, isOn: boolean, size: number, write: Write][] = [
    ['cinert', settings.includeCinertInObservation, INERTIA_ROW * spatial.rows, (out, at) => spatial.writeInertias(out, at)],
    ['cvel', settings.includeCvelInObservation, SPATIAL_ROW * spatial.rows, (out, at) => spatial.writeVelocities(out, at)],
    ['qfrc_actuator', settings.includeQfrcActuatorInObservation, qvel.length - FREE_SPEEDS, (out, at) => append(out, at, actuatorEfforts, FREE_SPEEDS)],
    ['cfrc_ext', settings.includeCfrcExtInObservation, loads.length, (out, at) => append(out, at, loads)],
  ];
  const writers = sections.flatMap(([, isOn, , write]) => (isOn ? write : []));
  return {
    spatial,
    extras: { ...Object.fromEntries(sections.map(([name, isOn, size]) => [name, isOn ? size : 0])), ten_length: 0, ten_velocity: 0 },
    loads,
    readLoadCost(weight, range) {
      spatial.readContactLoads(loads);
      return clamp(weight * sumOfSquares(loads), range[0], range[1]);
    },
    observeExtras(out, at) {
      for (const write of writers) at = write(out, at);
    },
    describe(info) {
      info.tendon_length = readTendons(plant, 'length');
      info.tendon_velocity = readTendons(plant, 'speed');
    },
  };
}
