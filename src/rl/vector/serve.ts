import { callable } from '../../input/checks';
import type { TaskMaker } from '../env/types';
import { connectToOwner, holdLock } from './host';
import { Members } from './members';
import { type Greeting, messageOf, type Order, type Plan } from './protocol';

/**
 * Makes the worker that calls it serve a vector environment. Call it in the module that your `startWorker` starts.
 *
 * @param makeTask - The function that `makeVectorEnv` is given, which cannot cross threads. A name or a URL needs none.
 */
export async function serveEnvs(makeTask?: TaskMaker): Promise<void> {
  if (makeTask !== undefined) callable(makeTask, 'serveEnvs', 'makeTask');
  let members: Members | undefined;

  /** The first request is the plan. The owner sends none until the last has its reply. */
  async function answer(request: unknown): Promise<void> {
    try {
      if (members) {
        send({ value: members.run(request as Order) });
      } else {
        members = await Members.make(request as Plan, makeTask);
        send({ value: members.description });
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

  const send = await connectToOwner((request) => void answer(request));
  send({ lock: await holdLock() } satisfies Greeting);
}
