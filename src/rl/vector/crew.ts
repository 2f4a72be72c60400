// Deals the members out to threads.
import { callable } from '../../input/checks';
import { makeAnyEnv } from '../env/make';
import { ownStarter } from './host';
import { assertAlike, Members } from './members';
import type { Description, Plan, Share } from './protocol';
import { Remote } from './remote';

export interface Crew {
  description: Description;
  shares: { share: Share; first: number; count: number }[];
  /** Once a worker has died. The others are then ended too. */
  readonly death: Error | undefined;
}

export async function crewInThisThread(plan: Plan, task: unknown): Promise<Crew> {
  const share = await Members.make(plan, task);
  return { description: share.description, shares: [{ share, first: 0, count: plan.count }], death: undefined };
}

/** Makes one member of a named task here. That gives its errors their classes before any thread starts, and finds the files that it reads. */
function rehearse(plan: Plan): Plan {
  if (plan.task.name === undefined) return plan;
  const { readFile, ...options } = plan.options;
  const files: Plan['files'] = readFile === undefined ? undefined : new Map();
  if (files) callable(readFile, 'makeVectorEnv', 'readFile');
  const record = (path: string) => files?.set(path, (readFile as (path: string) => string)(path)).get(path);
  makeAnyEnv(plan.task.name, files ? { ...options, readFile: record } : options).close();
  return { ...plan, options, files };
}

function assertSendable({ options }: Plan): void {
  const key = Object.keys(options).find((name) => typeof options[name] === 'function');
  if (key !== undefined) throw new TypeError(`makeVectorEnv: the option ${key} is a function, which cannot be sent to a worker.`);
}

export async function crewOfWorkers(given: Plan, workers: number, startWorker: (() => unknown) | undefined): Promise<Crew> {
  const plan = rehearse(given);
  assertSendable(plan);
  const start = startWorker ?? (await ownStarter());
  const shares: { share: Remote; first: number; count: number }[] = [];
  const openings: Promise<Description>[] = [];
  let death: Error | undefined;

  function endAll(reason?: Error): void {
    death ??= reason;
    for (const { share } of shares) void share.close(reason);
  }

  try {
    for (let i = 0; i < workers; i++) {
      const [first, end] = [i, i + 1].map((edge) => Math.floor((edge * plan.count) / workers));
      const run = { first, count: end - first };
      shares.push({ share: new Remote(start(), { ...plan, ...run }, endAll), ...run });
      openings.push(shares[i].share.open());
    }
    const descriptions = await Promise.all(openings);
    assertAlike(descriptions);
    return {
      description: descriptions[0],
      shares,
      get death() {
        return death;
      },
    };
  } catch (error) {
    endAll();
    await Promise.allSettled(openings);
    throw error;
  }
}
