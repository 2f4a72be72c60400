// `tautline check`
import type { World } from '../index';
import { report } from './failure';
import { simulate } from './simulation';
import { readSource } from './source';

const LISTS = { bodies: 'body', particles: 'particle', constraints: 'constraint', joints: 'joint', couplings: 'coupling' };

function verdictOn(world: World): string {
  const counts = Object.entries(LISTS).flatMap(([plural, singular]) => {
    const { length } = world[plural as keyof typeof LISTS];
    return length === 0 ? [] : `${length} ${length === 1 ? singular : plural}`;
  });
  return counts.length > 0 ? `ok, ${counts.join(', ')}` : 'empty: it makes no bodies or particles';
}

async function checkFile(path: string): Promise<void> {
  const source = await readSource(path);
  const simulation = await simulate(source, { exact: false, onPrint: () => undefined });
  try {
    // Loading a script calls none of its update functions.
    if (source.kind === 'script') simulation.tick();
    console.log('%s', `${path}: ${verdictOn(simulation.world)}`);
  } finally {
    simulation.world.dispose();
  }
}

export async function check(paths: string[]): Promise<void> {
  for (const path of paths) await checkFile(path).catch(report);
}
