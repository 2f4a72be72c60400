/**
 * Robots from MJCF, and environments for reinforcement learning.
 *
 * @packageDocumentation
 */
export { makeEnv } from './env/make';
export type { Env, EnvOptions, Info, Random, ResetOptions, ResetResult, Space, SpaceOptions, StepResult, Task, TaskMaker } from './env/types';
export { loadMjcf, type MjcfOptions } from './load';
export { MjcfError } from './mjcf/error';
export { type MjcfLimits, mjcfLimits } from './mjcf/limits';
export type { Robot, RobotActuator, RobotBody, RobotJoint, RobotKeyframe, RobotSensor, RobotSite, RobotTendon } from './robot/types';
export type { BuiltInName } from './tasks/built-in';
export type {
  AntOptions,
  DoublePendulumOptions,
  GymnasiumOptions,
  HopperOptions,
  HumanoidOptions,
  HumanoidObservationOptions,
  ModelTaskOptions,
  PendulumOptions,
  PusherOptions,
  ReacherOptions,
  RunnerOptions,
  StandupOptions,
  UprightOptions,
  WalkerOptions,
} from './tasks/gymnasium/options';
export { makeVectorEnv } from './vector/make';
export { serveEnvs } from './vector/serve';
export type { AutoresetMode, VectorEnv, VectorOptions, VectorResetOptions, VectorResetResult, VectorStepResult } from './vector/types';
