// Turns an index into data and back. Snapshots, the hash and bytes all use that one form, so none of them can lack a field.
import type { Attempt, BinData, FocusData, ObjectState, Progress, ProxyData, StreamState } from '../../inside';
import type { AutoBudget } from './auto-budget';
import type { Context } from './context';
import type { Edge } from './edge';
import type { Foci } from './foci';
import type { FocusState } from './focus';
import type { Bin } from './grid';
import { Hold } from './hold';
import { Member, ObjectProxy } from './proxy';
import type { Registry } from './registry';
import type { StreamedObject } from './types';

/** The pieces of an index that have a state. */
export interface Pieces<Id> {
  readonly context: Context<Id>;
  readonly registry: Registry<Id>;
  readonly edge: Edge<Id>;
  readonly foci: Foci<Id>;
  readonly autoBudget: AutoBudget;
}

/** It stands for an object that was removed before the state was stored, and is dropped as that one would have been. */
const REMOVED = /* @__PURE__ */ Object.freeze({ removed: true }) as unknown as StreamedObject;

function placesOf<T>(items: Iterable<T>): (item: T) => number {
  const places = new Map<T, number>();
  for (const item of items) places.set(item, places.size);
  return (item) => places.get(item) ?? -1;
}

export function saveState<Id>({ context, registry, edge, foci, autoBudget }: Pieces<Id>): StreamState<Id> {
  const { grid, changes, settings, now } = context;
  const placeOfMember = placesOf<ObjectProxy>(registry.members.values());
  const placeOfBin = placesOf(grid.bins);
  const waitOf = (dueAt: number): number => Math.max(0, dueAt - now);

  const saveBin = ({ at, state, isAnnounced, askedAt, dueAt, failures, members, arrivals }: Bin): BinData<Id> => ({
    at,
    state,
    isAnnounced,
    askedAt,
    wait: waitOf(dueAt),
    failures,
    members: members ? Array.from(members, placeOfMember) : [],
    arrivals: arrivals.map(({ id, stamp, dueAt, failures }) => ({ id: id as Id, stamp, wait: waitOf(dueAt), failures })),
  });

  const saveProxy = (proxy: ObjectProxy): ProxyData => {
    const { object, span, velocities, radius, displacement, isNew, wasStill, hasNewParts, hasNewShapes, hold } = proxy;
    const member = registry.isMember(proxy) ? proxy : null;
    return {
      member: placeOfMember(proxy),
      part: member || object.removed ? null : (object as ProxyData['part']),
      span: span.slice(),
      velocities: velocities.slice(),
      radius,
      displacement,
      isNew,
      wasStill,
      hasNewParts,
      hasNewShapes,
      hold: hold && hold.save(),
      wait: waitOf(member?.dueAt ?? 0),
      failures: member?.failures ?? 0,
    };
  };

  return {
    size: settings.size,
    objects: Array.from(registry.members.values(), ({ id, object, bin, ownConnections }) => ({
      id,
      object: object.removed ? null : object,
      bin: bin.at,
      ties: ownConnections,
    })),
    foci: foci.list.map(({ target, place, radius, awaited, isRemoved }) => ({
      target,
      position: place.slice(0, 3),
      radius,
      awaited: awaited as FocusData<Id>['awaited'],
      isRemoved,
    })),
    progress: {
      hysteresis: settings.hysteresis,
      budget: settings.budget,
      overhang: edge.overhang.slice(),
      ticksBehind: autoBudget.ticksBehind,
      isHurrying: autoBudget.isHurrying,
      isStale: foci.isStale,
      ...(changes.save() as Pick<Progress<Id>, 'lastStamp' | 'changes'>),
      bins: Array.from(grid.bins, saveBin),
      loading: Array.from(grid.loading, placeOfBin),
      leaving: Array.from(grid.leaving, placeOfBin),
      proxies: registry.proxies.map(saveProxy),
      frames: foci.list.map(({ wanted, kept, proxy }) => ({ wanted: wanted.slice(), kept: kept.slice(), proxy: proxy?.slot ?? -1 })),
    },
  };
}

/** `handles` are the foci, one for each of the state's. It leaves the world as it is. */
export function loadState<Id>(pieces: Pieces<Id>, { objects, foci: savedFoci, progress }: StreamState<Id>, handles: readonly FocusState[]): void {
  const { context, registry, foci } = pieces;
  context.clear();
  registry.clear();
  for (const focus of foci.list.splice(0)) focus.isRemoved = true;
  savedFoci.forEach(({ target, position: [x, y, z], radius, awaited, isRemoved }, i) => {
    const focus = Object.assign(handles[i], { target, radius, awaited, isRemoved, proxy: null });
    focus.moveTo({ x, y, z });
    foci.list.push(focus);
  });
  if (progress) loadProgress(pieces, objects.map(memberOf), progress);
  else startAnew(pieces, objects);
}

const memberOf = <Id>({ id, object, ties }: ObjectState<Id>): Member<Id> => new Member(id, object ?? REMOVED, ties);

/** The objects are in bins that are closed. Those that a focus wants are opened by the next tick, before anything is unloaded. */
function startAnew<Id>({ context, registry, edge, foci, autoBudget }: Pieces<Id>, objects: readonly ObjectState<Id>[]): void {
  const { grid, settings } = context;
  edge.overhang.fill(settings.overhang);
  autoBudget.rest();
  foci.isStale = foci.list.length > 0;
  for (const saved of objects) {
    if (saved.object?.removed !== false) continue;
    const bin = grid.obtain(saved.bin[0], saved.bin[1], saved.bin[2]);
    const member = memberOf(saved);
    grid.leaving.add(bin);
    registry.add(member, bin);
    edge.learn(member);
  }
}

function loadProgress<Id>({ context, registry, edge, foci, autoBudget }: Pieces<Id>, members: readonly Member<Id>[], progress: Progress<Id>): void {
  const { grid, changes, settings, now } = context;
  const attemptOf = ({ wait, failures }: Attempt) => ({ dueAt: now + wait, failures });
  settings.hysteresis = progress.hysteresis;
  settings.budget = progress.budget;
  edge.overhang.splice(0, 6, ...progress.overhang);
  autoBudget.ticksBehind = progress.ticksBehind;
  autoBudget.isHurrying = progress.isHurrying;
  foci.isStale = progress.isStale;
  changes.load(progress);

  const bins = progress.bins.map((saved) => {
    const { at, state, isAnnounced, askedAt } = saved;
    const bin = Object.assign(grid.obtain(at[0], at[1], at[2]), { state, isAnnounced, askedAt }, attemptOf(saved));
    bin.arrivals = saved.arrivals.map((arrival) => ({ id: arrival.id, stamp: arrival.stamp, ...attemptOf(arrival) }));
    for (const place of saved.members) (bin.members ??= new Set()).add(Object.assign(members[place], { bin }));
    if (state === 'loaded') grid.complete(bin);
    return bin;
  });
  for (const place of progress.loading) grid.loading.add(bins[place]);
  for (const place of progress.leaving) grid.leaving.add(bins[place]);

  for (const member of members) registry.members.set(member.id, member);
  for (const saved of progress.proxies) {
    const proxy = saved.member < 0 ? new ObjectProxy(saved.part ?? REMOVED) : Object.assign(members[saved.member], attemptOf(saved));
    proxy.load(saved);
    proxy.hold = saved.hold && new Hold(saved.hold);
    registry.enlist(proxy);
  }
  progress.frames.forEach(({ wanted, kept, proxy }, i) => {
    const focus = foci.list[i];
    focus.wanted.splice(0, 6, ...wanted);
    focus.kept.splice(0, 6, ...kept);
    focus.proxy = proxy < 0 ? null : registry.proxies[proxy];
    if (focus.proxy) focus.proxy.followers++;
  });
}

/** The same state, with each id replaced. */
export function mapIds<From, To>({ size, objects, foci, progress }: StreamState<From>, change: (id: From) => To): StreamState<To> {
  const changed = <Item extends { id: From }>(item: Item) => ({ ...item, id: change(item.id) });
  return {
    size,
    objects: objects.map(changed),
    foci: foci.map((focus) => ({ ...focus, awaited: focus.awaited && changed(focus.awaited) })),
    progress: progress && {
      ...progress,
      changes: progress.changes.map(changed),
      bins: progress.bins.map((bin) => ({ ...bin, arrivals: bin.arrivals.map(changed) })),
    },
  };
}
