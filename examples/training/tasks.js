/** The settings of a run. A task's own take their place. */
const USUAL = {
  seed: 0,
  /** The paper's N: random directions in an iteration. Each costs two episodes. */
  directions: 8,
  /** b: how many of the best of them make the step. */
  top: 4,
  /** α */
  stepSize: 0.02,
  /** ν: how far to move the weights along a direction, to try it. */
  noise: 0.03,
  /** The step at which an episode of training is cut. Checks and scores play whole episodes. */
  horizon: 1000,
  /** Whether to learn without the reward for survival, with which standing still is a local optimum. */
  dropsBonus: false,
  /** The return at which to stop. */
  target: Infinity,
  /** Whether every episode must reach it, and not only their mean. */
  isStrict: false,
  /** Steps in which a search must gain, or begin anew. */
  patience: Infinity,
  /** Iterations between checks, and the episodes of one. */
  checkEvery: 10,
  checkEpisodes: 10,
};

// With less noise it stays for long at a policy that only slows the fall.
const BALANCER = { stepSize: 0.2, noise: 0.3, patience: 150_000, checkEvery: 5 };
const RUNNER = { dropsBonus: true, metres: 'x_position' };

/** `metres` is the key of `info` that says how far it has come. */
export const TASKS = {
  CartPole: { ...BALANCER, target: 500 },
  Reach: {},
  // A metre earns 30, less the cost of the actions, so this is more than 10 m.
  Quadruped: { horizon: 100, target: 300, isStrict: true, patience: 150_000, metres: 'distance' },
  Stand: {},
  'InvertedPendulum-v5': { ...BALANCER, target: 1000 },
  'InvertedDoublePendulum-v5': {},
  'Reacher-v5': { directions: 32, top: 16 },
  'Pusher-v5': { directions: 32, top: 16 },
  'Swimmer-v5': { metres: 'x_position' },
  'Hopper-v5': { ...RUNNER, stepSize: 0.01, noise: 0.025, target: 1500, patience: 400_000 },
  'Walker2d-v5': { ...RUNNER, directions: 40, top: 30, stepSize: 0.03, noise: 0.025 },
  // A stride is short, so short episodes teach it at a fifth of the cost.
  'HalfCheetah-v5': { ...RUNNER, horizon: 200, target: 1500, patience: 150_000 },
  'Ant-v5': { ...RUNNER, directions: 60, top: 20, stepSize: 0.015, noise: 0.025 },
  'Humanoid-v5': { ...RUNNER, directions: 230, top: 230, noise: 0.0075 },
  'HumanoidStandup-v5': { directions: 32, top: 16 },
};

export const settingsOf = (task) => ({ ...USUAL, ...TASKS[task] });
