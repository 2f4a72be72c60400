// What the tasks that run along x share.
import type { Info } from '../../env/types';
import type { Range } from '../../mjcf/model';
import { sumOfSquares } from '../arithmetic';
import type { Settings } from './settings';

export const RUNNER = { frameSkip: 5, forwardRewardWeight: 1, excludeCurrentPositionsFromObservation: true };
export const UPRIGHT = { ...RUNNER, healthyReward: 1, terminateWhenUnhealthy: true };

export const isInside = (value: number, range: Range): boolean => value > range[0] && value < range[1];

/** The reward for `speed`, less the cost of the action. That is of the action as it was given, beyond its bounds too. */
export function rewardRunning(settings: Settings<'forwardRewardWeight' | 'ctrlCostWeight'>, speed: number, action: Float64Array, info: Info): number {
  info.x_velocity = speed;
  info.reward_forward = settings.forwardRewardWeight * speed;
  info.reward_ctrl = -settings.ctrlCostWeight * sumOfSquares(action);
  return info.reward_forward + info.reward_ctrl;
}

/** For a robot whose `qpos` begins with x and y. */
export function describePlace(qpos: Float64Array, info: Info): void {
  info.x_position = qpos[0];
  info.y_position = qpos[1];
  info.distance_from_origin = Math.sqrt(qpos[0] * qpos[0] + qpos[1] * qpos[1]);
}
