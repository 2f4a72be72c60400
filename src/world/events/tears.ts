import { LinkFlag } from '../../bridge/kernel';
import type { ConstraintEntry } from '../constraints/entry';
import type { Core } from '../core';
import type { ParticleEntry } from '../particles/entry';
import type { SurfaceEntry } from '../surfaces/entry';
import { stressOf } from '../surfaces/overloads';
import { tear } from '../surfaces/tearing';
import type { TearEvent } from './types';

/** Tears the surfaces of those links that the kernel has marked. Returns the events, for when nothing else is left to change. */
export function tearSurfaces({ kernel: { links }, linkOwners }: Core, ids: number[]): TearEvent[] {
  const overloads = new Map(ids.map((id) => [id, stressOf(linkOwners[id] as ConstraintEntry)]));
  const bySurface = new Map<SurfaceEntry, ConstraintEntry[]>();
  for (const id of ids.sort((a, b) => (overloads.get(b) as number) - (overloads.get(a) as number))) {
    const link = linkOwners[id] as ConstraintEntry;
    const surface = (link.b as ParticleEntry).deformable as SurfaceEntry;
    links.setFlag(id, LinkFlag.Torn, false);
    const overloaded = bySurface.get(surface);
    if (overloaded) overloaded.push(link);
    else bySurface.set(surface, [link]);
  }
  return [...bySurface].flatMap(([entry, overloaded]) => {
    if (!tear(entry, overloaded)) return [];
    entry.cook();
    const { handle: surface, assembly } = entry;
    const owner = assembly?.handle;
    return [{ cloth: owner && 'indices' in owner ? (owner as unknown as TearEvent['cloth']) : surface, surface }];
  });
}
