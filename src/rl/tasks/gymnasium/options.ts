import type { EnvOptions } from '../../env/types';
import type { MjcfOptions } from '../../load';

/** What each of Gymnasium's tasks accepts. The options are Gymnasium's keywords in camel case, with its defaults. */
export interface ModelTaskOptions extends EnvOptions, MjcfOptions {
  /** MJCF: the file's text, or its bytes. */
  model: string | Uint8Array;
  /** Timesteps of the model in one step. */
  frameSkip?: number;
}

/** The options of `'InvertedPendulum-v5'`. */
export interface PendulumOptions extends ModelTaskOptions {
  /** The size of the noise that a reset adds to `qpos` and `qvel`. */
  resetNoiseScale?: number;
}

/** The options of `'InvertedDoublePendulum-v5'`. */
export interface DoublePendulumOptions extends PendulumOptions {
  /** For each step on which it stays up. Default: 10. */
  healthyReward?: number;
}

/** The options of `'Reacher-v5'`. */
export interface ReacherOptions extends ModelTaskOptions {
  /** The cost of a metre between the fingertip and the target. Default: 1. */
  rewardDistWeight?: number;
  /** The cost of the action's sum of squares. Default: 1. */
  rewardControlWeight?: number;
}

/** The options of `'Pusher-v5'`. */
export interface PusherOptions extends ModelTaskOptions {
  /** The cost of a metre between the arm's tip and the object. Default: 0.5. */
  rewardNearWeight?: number;
  /** The cost of a metre between the object and the goal. Default: 1. */
  rewardDistWeight?: number;
  /** The cost of the action's sum of squares. Default: 0.1. */
  rewardControlWeight?: number;
}

/** The options of `'HalfCheetah-v5'` and `'Swimmer-v5'`, which every task that runs along x has. */
export interface RunnerOptions extends ModelTaskOptions {
  /** The reward for a metre per second along x. Default: 1, and 1.25 for Humanoid. */
  forwardRewardWeight?: number;
  /** The cost of the action's sum of squares. */
  ctrlCostWeight?: number;
  /** The size of the noise that a reset adds to `qpos` and `qvel`. */
  resetNoiseScale?: number;
  /** Whether the observation leaves out where it is over the ground. Default: true. */
  excludeCurrentPositionsFromObservation?: boolean;
}

/** The options of a runner that can fall. */
export interface UprightOptions extends RunnerOptions {
  /** For each step on which it is healthy. Default: 1, and 5 for Humanoid. */
  healthyReward?: number;
  /** Default: true. */
  terminateWhenUnhealthy?: boolean;
  /** The heights of its root at which it is healthy, in metres: `[low, high]`. */
  healthyZRange?: readonly number[];
}

/** The options of `'Walker2d-v5'`. */
export interface WalkerOptions extends UprightOptions {
  /** The angles of its root at which it is healthy, in radians. Default: ±1, and ±0.2 for Hopper. */
  healthyAngleRange?: readonly number[];
}

/** The options of `'Hopper-v5'`. */
export interface HopperOptions extends WalkerOptions {
  /** Bounds on `qvel`, and on `qpos` after the height, within which it is healthy. Default: ±100. */
  healthyStateRange?: readonly number[];
}

/** The options of `'Ant-v5'`. */
export interface AntOptions extends UprightOptions {
  /** The cost of the clipped contact forces' sum of squares. Default: 5e-4. */
  contactCostWeight?: number;
  /** What contact forces and torques are clipped to. Default: ±1. */
  contactForceRange?: readonly number[];
  /** The name or index of the body whose speed is rewarded. Default: 1. */
  mainBody?: string | number;
  /** Whether it observes the contact forces. Default: true. */
  includeCfrcExtInObservation?: boolean;
}

/** The options of `'Humanoid-v5'`. */
export interface HumanoidOptions extends UprightOptions, HumanoidObservationOptions {
  /** The cost of the contact forces' sum of squares. Default: 5e-7. */
  contactCostWeight?: number;
  /** What that cost is clipped to. Default: up to 10. */
  contactCostRange?: readonly number[];
}

/** The options of `'HumanoidStandup-v5'`. */
export interface StandupOptions extends Omit<RunnerOptions, 'forwardRewardWeight'>, HumanoidObservationOptions {
  /** The reward for its height in metres, over the model's timestep in seconds. Default: 1. */
  uphCostWeight?: number;
  /** The cost of the contact forces' sum of squares. Default: 5e-7. */
  impactCostWeight?: number;
  /** What that cost is clipped to. Default: up to 10. */
  impactCostRange?: readonly number[];
}

/** What a humanoid observes after `qpos` and `qvel`. */
export interface HumanoidObservationOptions {
  /** Whether it observes the bodies' inertias. Default: true. */
  includeCinertInObservation?: boolean;
  /** Whether it observes the bodies' velocities. Default: true. */
  includeCvelInObservation?: boolean;
  /** Whether it observes the actuators' efforts. Default: true. */
  includeQfrcActuatorInObservation?: boolean;
  /** Whether it observes the contact forces. Default: true. */
  includeCfrcExtInObservation?: boolean;
}

/** Gymnasium's tasks by name, each with its options. */
export interface GymnasiumOptions {
  /** Balance a pole on a cart. */
  'InvertedPendulum-v5': PendulumOptions;
  /** Balance two poles, one on the other. */
  'InvertedDoublePendulum-v5': DoublePendulumOptions;
  /** Bring a flat arm's tip to a target. */
  'Reacher-v5': ReacherOptions;
  /** Push a cylinder to a goal, with an arm of seven joints. */
  'Pusher-v5': PusherOptions;
  /** Swim with three links, in a plane. */
  'Swimmer-v5': RunnerOptions;
  /** Hop on one leg, in a plane. */
  'Hopper-v5': HopperOptions;
  /** Walk on two legs, in a plane. */
  'Walker2d-v5': WalkerOptions;
  /** Run on a front and a rear leg, in a plane. */
  'HalfCheetah-v5': RunnerOptions;
  /** Walk on four legs. */
  'Ant-v5': AntOptions;
  /** Walk as a human. */
  'Humanoid-v5': HumanoidOptions;
  /** Get up from the ground, as a human. */
  'HumanoidStandup-v5': StandupOptions;
}
