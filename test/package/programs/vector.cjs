// The rewards of a vector environment after some steps. It is left open.
module.exports = async ({ makeVectorEnv }, task, options) => {
  const envs = await makeVectorEnv(task, { count: 3, ...options });
  const actions = new Float32Array(3 * envs.actionSpace.shape[0]).fill(0.3);
  await envs.reset({ seed: 5 });
  for (let step = 0; step < 5; step++) await envs.step(actions);
  return (await envs.step(actions)).reward.join(' ');
};
