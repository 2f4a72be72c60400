// Gives worlds their place in a pool.
import type { JoinPool } from '../inside';
import type { RunPart } from './board';
import type { Crew } from './crew';
import { startRunner } from './runner';
import { sharedMemory, sharedModules } from './shared-kernel';

export function seatsOf(crew: Crew): JoinPool {
  const departures = new FinalizationRegistry((world: number) => crew.post({ world }));
  let worlds = 0;

  return (unpackKernel, tableSize) => {
    const modules = sharedModules(unpackKernel);
    const workplace = { module: modules[1], memory: sharedMemory(), tableSize };
    const world = ++worlds;
    let run: RunPart | undefined;

    /** The workers learn of a world only when it first has work to share. */
    function introduce(): RunPart {
      crew.post({ world, workplace });
      departures.register(workplace, world);
      return startRunner(workplace);
    }

    const imports = {
      memory: workplace.memory,
      countThreads: () => crew.threads,
      fork: (job: number, parts: number, pages: number) => crew.fork(world, (run ??= introduce()), job, parts, pages),
    };
    return [imports, modules, () => crew.check()];
  };
}
