// The checks of the tasks' options.
import { anything, between, type Check, flag, listOf, outOfRange, text, wholeBetween } from '../../../input/checks';
import { readOptions } from '../../../input/options';
import { stepLimit } from '../../env/env';
import { bound } from '../../env/spaces';
import type { Range } from '../../mjcf/model';

const weight = between(-1e12, 1e12);

const range: Check<Range> = (value, call, field) => {
  const ends = listOf(bound, 2)(value, call, field);
  if (ends.length < 2 || ends[0] > ends[1]) throw outOfRange(call, field, 'a low and then a high', value);
  return [ends[0], ends[1]];
};

const CHECKS = {
  frameSkip: wholeBetween(1, 1000),
  resetNoiseScale: between(0, 10),
  forwardRewardWeight: weight,
  ctrlCostWeight: weight,
  contactCostWeight: weight,
  uphCostWeight: weight,
  impactCostWeight: weight,
  rewardNearWeight: weight,
  rewardDistWeight: weight,
  rewardControlWeight: weight,
  healthyReward: weight,
  healthyZRange: range,
  healthyAngleRange: range,
  healthyStateRange: range,
  contactForceRange: range,
  contactCostRange: range,
  impactCostRange: range,
  mainBody: (value: unknown, call: string, field: string) => (typeof value === 'string' ? text : wholeBetween(0, 1e6))(value, call, field),
  terminateWhenUnhealthy: flag,
  excludeCurrentPositionsFromObservation: flag,
  includeCinertInObservation: flag,
  includeCvelInObservation: flag,
  includeQfrcActuatorInObservation: flag,
  includeCfrcExtInObservation: flag,
};

type Key = keyof typeof CHECKS;
export type Settings<Own extends Key> = { [Name in Own]: ReturnType<(typeof CHECKS)[Name]> };

/** Unchecked: the loader checks them. */
export interface Source {
  model?: unknown;
  name?: unknown;
  readFile?: unknown;
}

/** A task has the options that it has defaults for. */
export function readSettings<Own extends Key>(options: object, defaults: Settings<Own>): Settings<Own> & Source {
  const own = Object.fromEntries(Object.entries(CHECKS).filter(([key]) => key in defaults));
  return { ...defaults, ...readOptions({ model: anything, name: anything, readFile: anything, maxEpisodeSteps: stepLimit, ...own }, options, 'makeEnv') };
}
