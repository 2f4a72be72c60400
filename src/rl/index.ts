/**
 * Robots from MJCF, and environments for reinforcement learning.
 *
 * @packageDocumentation
 */
export { loadMjcf, type MjcfOptions } from './load';
export { MjcfError } from './mjcf/error';
export { type MjcfLimits, mjcfLimits } from './mjcf/limits';
export type { Robot, RobotActuator, RobotBody, RobotJoint, RobotSite } from './robot/types';
