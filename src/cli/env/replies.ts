// What an environment returns, as replies. One environment has the layout of a vector of one.
import { wrongType } from '../../input/checks';
import type { Env, ResetResult, StepResult, VectorEnv, VectorResetResult, VectorStepResult } from '../../rl';
import type { Reply } from './frames';
import type { Model } from './model';

const listOf = (value: number | boolean | ArrayLike<number>): ArrayLike<number> => (typeof value === 'object' ? value : [Number(value)]);

export function descriptionReply(env: Env | VectorEnv, model: Model | undefined): Reply {
  const { observationSpace: observed, actionSpace: acted, maxEpisodeSteps, dt } = env;
  const header = {
    observationSize: observed.shape[0],
    actionSize: acted.shape[0],
    maxEpisodeSteps: Number.isFinite(maxEpisodeSteps) ? maxEpisodeSteps : null,
    dt,
    attributes: env.attributeNames,
    methods: env.methodNames,
    includes: model?.includes ?? [],
    warnings: model?.warnings ?? [],
  };
  return { header, lists: [observed.low, observed.high, acted.low, acted.high] };
}

/** `count` is a vector's, which does not tell an array of one number from a number. */
export function resultReply(result: ResetResult | StepResult | VectorResetResult | VectorStepResult, count: number | undefined): Reply {
  const lists: ArrayLike<number>[] = [result.observation];
  if ('reward' in result) lists.push(listOf(result.reward), listOf(result.terminated), listOf(result.truncated));
  const info = Object.entries<unknown>(result.info).map(([key, value]) => {
    const isArray = value instanceof Float64Array;
    if (!isArray && typeof value !== 'number' && typeof value !== 'boolean') throw wrongType('task', `info.${key}`, 'a number', value);
    lists.push(listOf(value));
    return [key, isArray && value.length !== count ? [value.length / (count ?? 1)] : []];
  });
  return { header: { info }, lists };
}

export function errorReply(error: unknown): Reply {
  const { message, stack } = error instanceof Error ? error : { message: String(error), stack: undefined };
  return { header: { error: message, stack } };
}
