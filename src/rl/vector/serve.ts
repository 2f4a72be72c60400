import { callable } from '../../input/checks';
import { messageOf } from '../../input/thrown';
import type { TaskMaker } from '../env/types';
import { connectToOwner, holdLock } from './host';
import { LocalShard } from './local-shard';
import type { Access, Command, Handshake, ShardSpec } from './protocol';

/**
 * Makes the worker that calls it serve a vector environment. Call it in the module that your `startWorker` starts.
 *
 * @param makeTask - The function that `makeVectorEnv` is given, which cannot cross threads. A name or a URL needs none.
 */
export async function serveEnvs(makeTask?: TaskMaker): Promise<void> {
  if (makeTask !== undefined) callable(makeTask, 'serveEnvs', 'makeTask');
  let shard: LocalShard | undefined;

  /** The first request is the spec. The owner sends none until the last has its reply. */
  async function answer(request: ShardSpec | Command | Access): Promise<void> {
    try {
      if (shard) {
        send({ value: 'name' in request ? shard.access(request) : shard.run(request as Command) });
      } else {
        shard = await LocalShard.make(request as ShardSpec, makeTask);
        send({ value: shard.description });
      }
    } catch (error) {
      try {
        send({ error });
      } catch {
        // What was thrown cannot be cloned.
        send({ error: new Error(messageOf(error)) });
      }
    }
  }

  const send = await connectToOwner((request) => void answer(request as ShardSpec | Command | Access));
  send({ lock: await holdLock() } satisfies Handshake);
}
