// An index's part in its world's snapshots.
import type { FocusData, SavedStream, StreamState } from '../../inside';
import { FocusState } from './focus';
import { withIds } from './keys';
import type { Records, Stored } from './records';
import type { Request } from './request';
import { loadState, type Pieces, saveState } from './saved';
import type { BinCoordinates, StreamedObject } from './types';

/** Beside the state, a snapshot has what only this very index can use. */
interface Moment<Id> extends SavedStream {
  readonly state: StreamState<Id>;
  readonly now: number;
  readonly writes: number;
  readonly foci: readonly FocusState[];
  readonly unclaimed: readonly FocusState[];
  /** By the coordinates of their bins. */
  readonly requests: Map<string, Request>;
  /** For each of the state's objects. */
  readonly stored: readonly (Stored | null)[];
}

export class Timeline<Id> {
  /** What the listeners knew when a restore began. */
  private known: { objects: Map<Id, StreamedObject>; bins: readonly Readonly<BinCoordinates>[] } | null = null;
  /** The records that have been overwritten since the snapshot that is being restored. */
  private overwritten = new Map<Id, Stored>();
  private readonly openedFoci = new WeakMap<FocusData<unknown>, FocusState>();

  constructor(
    private readonly pieces: Pieces<Id>,
    private readonly records: Records<Id>,
  ) {}

  save(): Moment<Id> {
    const { context, registry, foci } = this.pieces;
    const requests = new Map<string, Request>();
    for (const { at, request } of context.grid.loading) if (request) requests.set(at.join(), request);
    return {
      state: saveState(this.pieces),
      now: context.now,
      writes: this.records.writes,
      foci: foci.list.slice(),
      unclaimed: foci.unclaimed,
      requests,
      stored: Array.from(registry.members.values(), ({ stored }) => stored),
    };
  }

  rewind(saved: SavedStream | undefined, notes: unknown[]): void {
    const { context, registry } = this.pieces;
    const { state, requests } = this.momentOf(saved);
    const living = [...registry.members.values()].filter(({ object }) => !object.removed);
    this.known = { objects: new Map(living.map(({ id, object }) => [id, object])), bins: context.loadedBins };
    this.overwritten = this.records.rewind(notes, new Set(state.objects.map(({ id }) => id)), requests, (id) => registry.get(id)?.object);
  }

  load(saved: SavedStream | undefined): void {
    const { context, registry, foci } = this.pieces;
    const moment = this.momentOf(saved);
    context.now = moment.now;
    this.records.writes = moment.writes;
    loadState(this.pieces, moment.state, moment.foci);
    foci.unclaimed = moment.unclaimed;
    if (moment.requests.size > 0) for (const bin of context.grid.loading) bin.request = moment.requests.get(bin.at.join()) ?? null;
    moment.state.objects.forEach(({ id }, i) => {
      const member = registry.members.get(id);
      if (member) member.stored = this.overwritten.get(id) ?? moment.stored.at(i) ?? null;
    });
    this.overwritten.clear();
  }

  /** Posts what a restore has changed. */
  announce(): void {
    const { context, registry } = this.pieces;
    const { events, grid, loadedBins } = context;
    if (!this.known) return;
    const { objects, bins } = this.known;
    this.known = null;
    const kept = new Set<readonly number[]>();
    for (const bin of bins) {
      const present = grid.find(...bin);
      if (present?.isAnnounced) kept.add(present.at);
      else events.post('unload', { bin });
    }
    const removed = [...objects.keys()].filter((id) => registry.get(id)?.object !== objects.get(id));
    const added = [...registry.members.keys()].filter((id) => registry.get(id) && registry.get(id)?.object !== objects.get(id));
    events.post('restore', { added, removed });
    for (const bin of loadedBins) if (!kept.has(bin)) events.post('load', { bin });
  }

  /** With nothing saved, the index is younger than the snapshot. With only a state, that is from a file or bytes. */
  private momentOf(saved: SavedStream | undefined): Moment<Id> {
    if (saved && 'requests' in saved) return saved as Moment<Id>;
    const { settings, now } = this.pieces.context;
    const opened = (saved?.state ?? { size: settings.size, objects: [], foci: [] }) as StreamState;
    const foci = opened.foci.map((data) => {
      const focus = this.openedFoci.get(data) ?? new FocusState(data.radius);
      this.openedFoci.set(data, focus);
      return focus;
    });
    return { state: withIds(opened, settings.store), now, writes: 0, foci, unclaimed: foci, requests: new Map(), stored: [] };
  }
}
