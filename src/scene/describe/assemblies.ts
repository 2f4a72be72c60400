import type { Assembly, Thing } from '../../index';
import { equipmentOf, readAssembly } from '../../inside';
import { type AssemblyData, type Kind, LISTS } from '../data';
import { kindOf, KINDS } from '../kinds';
import type { Saving } from './saving';

export function describeAssembly(saving: Saving, assembly: Assembly): AssemblyData {
  if (!assembly.state.every(Number.isFinite)) saving.refuse(assembly, 'state has a number that is not finite', 'Write only finite numbers there.');
  const { parts, labels } = readAssembly(saving.world, assembly);
  const equipment = equipmentOf(saving.world, assembly);
  const own = Object.entries(Object.getOwnPropertyDescriptors(assembly)).filter(([key]) => key !== 'userData' && !equipment?.keys.includes(key));
  const fields = {
    kind: assembly.kind,
    selfCollision: assembly.selfCollision,
    state: Array.from(assembly.state, (value) => value + 0),
    builtWith: equipment?.given,
    parts: runsOf(parts),
    labels: labels.length > 0 ? Object.fromEntries(labels.map(([label, part]) => [label, saving.refer(part)])) : undefined,
    properties:
      own.length > 0 ? (saving.encode(assembly, 'properties', Object.defineProperties({}, Object.fromEntries(own))) as AssemblyData['properties']) : undefined,
  };
  return saving.item(assembly, fields, { kind: 'assembly', selfCollision: true, state: [], parts: [] });
}

/** Only an assembly within it has parts of several kinds, so only that starts a new run. */
function runsOf(parts: readonly Thing[]): NonNullable<AssemblyData['parts']> {
  const runs: Partial<Record<Kind, number[]>>[] = [];
  for (const part of parts) {
    const kind = kindOf(part) as Kind;
    if (runs.length === 0 || (runs[runs.length - 1].assembly && kind !== 'assembly')) runs.push({});
    (runs[runs.length - 1][kind] ??= []).push(part.index);
  }
  return runs.map((run) => Object.fromEntries(KINDS.flatMap((kind) => (run[kind] ? [[LISTS[kind], run[kind]]] : []))));
}
