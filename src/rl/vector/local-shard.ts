// The members that one thread holds, with Gymnasium's automatic resets.
import { callable } from '../../input/checks';
import { messageOf } from '../../input/thrown';
import { importAtRunTime } from '../../workers/host';
import { makeAnyEnv } from '../env/make';
import type { Env } from '../env/types';
import { emptyBatch, finalOf, gather } from './batch';
import { copyOf } from './host';
import type { Access, Batch, Command, Description, Seeds, Shard, ShardSpec } from './protocol';
import type { AutoresetMode } from './types';

type Spaces = Pick<Env, 'observationSpace' | 'actionSpace'>;

export function assertAlike(descriptions: readonly Spaces[]): void {
  const sizesOf = ({ observationSpace, actionSpace }: Spaces): string => `${observationSpace.shape[0]} ${actionSpace.shape[0]}`;
  if (new Set(descriptions.map(sizesOf)).size > 1) throw new RangeError('makeVectorEnv: the task must give every member spaces of the same shapes.');
}

async function importTask(url: string): Promise<unknown> {
  const { default: maker } = (await importAtRunTime(url)) as { default?: unknown };
  callable(maker, 'makeVectorEnv', `the default export of ${url}`);
  return maker;
}

export class LocalShard implements Shard {
  readonly description: Description;
  private readonly batch: Batch;
  private readonly action: Float64Array;

  /** `ownTask` serves a spec that names none. */
  static async make({ task: { name, module }, options, files, autoresetMode, first, count }: ShardSpec, ownTask: unknown): Promise<LocalShard> {
    const task = module === undefined ? (name ?? ownTask) : await importTask(module);
    if (task === undefined) throw new TypeError('makeVectorEnv: the task is a function, so the worker must pass it to serveEnvs.');
    const given = files ? { ...options, readFile: (path: string) => files.get(path) } : options;
    const envs: Env[] = [];
    try {
      while (envs.length < count) envs.push(makeAnyEnv(task, given));
      assertAlike(envs);
    } catch (error) {
      for (const env of envs) env.close();
      throw error;
    }
    // Left alone, all would begin as with seed 0.
    envs.forEach((env, i) => env.setAttr('nextSeed', first + i));
    return new LocalShard(envs, first, autoresetMode);
  }

  private constructor(
    private readonly envs: readonly Env[],
    private readonly first: number,
    private readonly autoresetMode: AutoresetMode,
  ) {
    const [{ observationSpace, actionSpace, maxEpisodeSteps, dt, attributeNames, methodNames }] = envs;
    this.description = { observationSpace, actionSpace, maxEpisodeSteps, dt, attributeNames, methodNames };
    this.batch = emptyBatch(envs.length, observationSpace.shape[0]);
    this.action = new Float64Array(actionSpace.shape[0]);
  }

  run(command: Command): Batch {
    this.batch.info = {};
    this.batch.final = undefined;
    if (Array.isArray(command)) this.forEachMember('reset', (i) => this.reset(i, command[i]));
    else this.forEachMember('step', (i) => this.advance(i, command));
    return this.batch;
  }

  access(request: Access): unknown[] {
    const { envs } = this;
    const results: unknown[] = [];
    // Copied in the caller's thread too, so that no member shares an object, and nothing depends on the count of workers.
    this.forEachMember('args' in request ? 'call' : 'setAttr', (i) => {
      if ('args' in request) results[i] = copyOf(envs[i].call(request.name, ...copyOf(request.args)));
      else if (request.values[i] !== undefined) envs[i].setAttr(request.name, copyOf(request.values[i]));
    });
    return results;
  }

  close(): void {
    for (const env of this.envs) env.close();
  }

  /** A member that throws does not stop the others, or their random numbers would depend on how they are shared out. */
  private forEachMember(call: string, work: (i: number) => void): void {
    let failure: Error | undefined;
    for (let i = 0; i < this.envs.length; i++) {
      try {
        work(i);
      } catch (cause) {
        failure ??= new Error(`${call}: member ${this.first + i} failed: ${messageOf(cause)}`, { cause });
      }
    }
    if (failure) throw failure;
  }

  private reset(i: number, seed?: Seeds[number]): void {
    if (seed === false) return;
    const { batch, envs } = this;
    gather(batch, envs.length, envs[i].reset({ seed }), i, 1);
    batch.reward[i] = batch.terminated[i] = batch.truncated[i] = 0;
  }

  private advance(i: number, actions: Float64Array): void {
    const { terminated, truncated } = this.batch;
    if (this.autoresetMode === 'nextStep' && (terminated[i] || truncated[i])) this.reset(i);
    else this.step(i, actions);
  }

  private step(i: number, actions: Float64Array): void {
    const { action, batch, envs, autoresetMode } = this;
    for (let k = 0; k < action.length; k++) action[k] = actions[i * action.length + k];
    const result = envs[i].step(action);
    batch.reward[i] = result.reward;
    batch.terminated[i] = result.terminated ? 1 : 0;
    batch.truncated[i] = result.truncated ? 1 : 0;
    const beginsAnew = autoresetMode === 'sameStep' && (result.terminated || result.truncated);
    if (beginsAnew) gather(finalOf(batch), envs.length, result, i, 1);
    gather(batch, envs.length, beginsAnew ? envs[i].reset() : result, i, 1);
  }
}
