// An assembly is made before its constraints and surfaces, which depend on whether its particles collide, and gets its parts after them.
import type { Assembly, Thing } from '../../index';
import { enclose, equip, separate, writeAssembly } from '../../inside';
import { type AssemblyData, DataFault, type Kind, LISTS, type Path } from '../data';
import { type Handles, KINDS } from '../kinds';
import { attempt, type Loading } from './loading';

const MOST_ASSEMBLY_DEPTH = 64;

export function addAssemblies(loading: Loading, list: readonly AssemblyData[] = []): void {
  const { world } = loading;
  const made = loading.addAll('assembly', list, ({ kind, selfCollision, state, name }) =>
    world.addAssembly({ kind, selfCollision, state, name }, () => undefined),
  );
  const outers = new Map<Assembly, Assembly>();
  list.forEach((data, i) => {
    for (const inner of claim(loading, made[i], data, ['assembly'], ['assemblies', i])) outers.set(inner, made[i]);
  });
  made.forEach((assembly, i) => {
    let depth = 0;
    for (let outer = outers.get(assembly); outer; outer = outers.get(outer)) {
      if (++depth > MOST_ASSEMBLY_DEPTH)
        throw new DataFault(['assemblies', i], `An assembly cannot be within itself, or within more than ${MOST_ASSEMBLY_DEPTH}.`);
    }
  });
  list.forEach((data, i) => separate(world, made[i], claim(loading, made[i], data, ['particle'], ['assemblies', i])));
}

export function finishAssemblies(loading: Loading, list: readonly AssemblyData[] = []): void {
  const { world } = loading;
  const each = (act: (assembly: Assembly, data: AssemblyData, path: Path) => void): void =>
    list.forEach((data, i) => attempt(['assemblies', i], () => act(loading.member('assembly', i, []), data, ['assemblies', i])));
  each((assembly, data, path) => writeAssembly(world, assembly, claim(loading, assembly, data, KINDS, path), []));
  each((assembly, { labels = {} }, path) => {
    for (const [label, part] of Object.entries(labels))
      attempt([...path, 'labels', label], () => assembly.label(label, loading.thing(part, [...path, 'labels', label])));
  });
  each((assembly, { builtWith, properties }, path) => {
    if (builtWith) attempt([...path, 'builtWith'], () => writeAssembly(world, assembly, [], [equip(world, assembly, builtWith)]));
    if (properties) attempt([...path, 'properties'], () => writeAssembly(world, assembly, [], [loading.decode(properties, [...path, 'properties']) as object]));
  });
}

/** Its parts of these kinds, in order. */
function claim<K extends Kind>(loading: Loading, assembly: Assembly, { parts = [] }: AssemblyData, kinds: readonly K[], path: Path): Handles[K][] {
  const claimed = new Set<Thing>();
  parts.forEach((run, at) => {
    for (const kind of kinds) {
      run[LISTS[kind]]?.forEach((member, i) => {
        const place = [...path, 'parts', at, LISTS[kind], i];
        const part = loading.member(kind, member, place);
        if (claimed.has(part) || !enclose(loading.world, assembly, part)) throw new DataFault(place, `This ${kind} is already a part of an assembly.`);
        claimed.add(part);
      });
    }
  });
  return [...claimed] as Handles[K][];
}
