// Keeps the store in step with a world that is rewound.
// A save overwrites a record that an older snapshot still needs, and the index cannot read records. So it notes an image of each object as
// `create` made it, which is what the record stood for. A restore makes that object again, gives it the image, and saves it.
import { applyImage, type Attachment, type Image, takeImage } from '../../inside';
import { scramble } from '../../math/random';
import { type Context, isThenable } from './context';
import type { Factory } from './factory';
import type { Bin } from './grid';
import { partsOf } from './parts';
import type { Member } from './proxy';
import { Request } from './request';
import type { BinCoordinates, StreamedObject } from './types';

/** What a record of the store stands for. */
export interface Stored {
  readonly image: Image;
  readonly bin: Readonly<BinCoordinates>;
}

type Note<Id> =
  | { readonly kind: 'save'; readonly id: Id; readonly before: Stored | null; readonly after: Stored }
  | { readonly kind: 'notify' | 'forget'; readonly id: Id; readonly bin: readonly number[] }
  | { readonly kind: 'list'; readonly key: string; readonly tick: number; readonly bin: readonly number[]; readonly request: Request };

/** What has become of one id's record since a snapshot. */
interface Fate {
  /** None if the user wrote to it first, and so must take that back. */
  wanted: Stored | null;
  present: Stored | null;
  isForgotten: boolean;
}

export class Records<Id> {
  /** Sums up the writes to the store that led to the present. It is compared only within this index. */
  writes = 0;
  /** Records that the store has failed to take back. Until it does, the index corrects its answers by these. */
  private readonly owed = new Map<Id, Stored>();
  /** Those of ticks that were undone, by their tick, bin and `writes`. */
  private readonly requests = new Map<string, Request>();
  private lastRequestTick = 0;
  private readonly serials = new WeakMap<object, number>();
  private lastSerial = 0;

  constructor(
    private readonly context: Context<Id>,
    private readonly factory: Factory<Id>,
    private readonly attachment: Attachment,
  ) {}

  /** After `create`. */
  made(member: Member<Id>, bin: Bin): void {
    if (!this.attachment.isJournalKept) return;
    const { world } = this.context;
    const parts = partsOf(member.object);
    const owed = this.owed.get(member.id);
    if (owed) applyImage(world, parts, owed.image);
    member.stored = owed ?? { image: takeImage(world, parts, true), bin: bin.at };
  }

  /** Calls `save`, and throws what that throws. */
  save(member: Member<Id>): void {
    const { id, object, bin, parts } = member;
    const after = this.attachment.isJournalKept ? { image: takeImage(this.context.world, parts, false), bin: bin.at } : null;
    this.write(id, object, bin.at);
    if (!after) return;
    this.note({ kind: 'save', id, before: member.stored, after });
    this.count(id, bin.at);
    member.stored = after;
  }

  /** The user has written to the store. */
  edited(kind: 'notify' | 'forget', id: Id, bin: readonly number[] = []): void {
    if (!this.attachment.isJournalKept) return;
    this.owed.delete(id);
    this.note({ kind, id, bin });
    this.count(id, bin);
  }

  /** The request that this same question had before a restore, or a new one. */
  requestFor({ at }: Bin): Request {
    const { now } = this.context;
    if (now > this.lastRequestTick) this.requests.clear();
    const key = `${now} ${at.join()} ${this.writes}`;
    const request = this.requests.get(key) ?? new Request();
    this.note({ kind: 'list', key, tick: now, bin: at, request });
    return request;
  }

  /** What `list` would have said, had the store taken back all its records. */
  correct({ at }: Bin, ids: readonly Id[]): readonly Id[] {
    const { owed } = this;
    if (owed.size === 0) return ids;
    return [...ids.filter((id) => !owed.has(id)), ...[...owed.keys()].filter((id) => isSameBin((owed.get(id) as Stored).bin, at))];
  }

  /**
   * Undoes the saves since a snapshot, but for the objects that were in the world then, whose records mean nothing until they are saved again.
   * For those it returns what the store has now. `pending` are the requests of that snapshot, and `objectOf` finds what is in the world now.
   */
  rewind(notes: unknown[], inWorld: Set<unknown>, pending: Map<string, Request>, objectOf: (id: Id) => StreamedObject | undefined): Map<Id, Stored> {
    const fates = new Map<Id, Fate>();
    const asked = new Map(pending);
    for (const note of notes as Note<Id>[]) {
      if (note.kind === 'list') {
        this.requests.set(note.key, note.request);
        asked.set(note.bin.join(), note.request);
        this.lastRequestTick = Math.max(this.lastRequestTick, note.tick);
        continue;
      }
      if (!fates.has(note.id) && note.kind === 'notify') asked.get(note.bin.join())?.undone.add(note.id);
      const fate = fates.get(note.id) ?? { wanted: note.kind === 'save' ? note.before : null, present: null, isForgotten: false };
      fate.present = note.kind === 'save' ? note.after : null;
      fate.isForgotten ||= note.kind === 'forget';
      fates.set(note.id, fate);
    }
    const stored = new Map<Id, Stored>();
    const debts = [...this.owed].filter(([id]) => !fates.has(id) && !inWorld.has(id));
    for (const [id, { wanted, present, isForgotten }] of fates) {
      if (inWorld.has(id)) {
        if (present) stored.set(id, present);
      } else if (wanted && (wanted !== present || this.owed.has(id))) {
        this.note({ kind: 'save', id, before: present, after: wanted });
        this.putBack(id, wanted, objectOf(id), isForgotten);
      }
    }
    for (const [id, wanted] of debts) this.putBack(id, wanted, objectOf(id), false);
    return stored;
  }

  /** Tries again to give the store what it is owed. Each object is in the world only for its save. */
  payDebts(isInWorld: (id: Id) => boolean): void {
    const { world, events } = this.context;
    for (const [id, wanted] of [...this.owed]) {
      if (isInWorld(id) || this.context.isOver) continue;
      const object = this.putBack(id, wanted, undefined, false);
      if (object) events.deferErrors(() => world.remove(object));
    }
  }

  /** Returns the object, if there came to be one. */
  private putBack(id: Id, wanted: Stored, present: StreamedObject | undefined, mayBeDeleted: boolean): StreamedObject | undefined {
    const { world, events } = this.context;
    let object = present;
    try {
      object ??= this.factory.make(id).object;
      this.factory.endRun();
      applyImage(world, partsOf(object), wanted.image);
      this.write(id, object, wanted.bin);
    } catch (error) {
      if (!object && mayBeDeleted) return undefined;
      this.owed.set(id, wanted);
      events.post('error', { error, call: object ? 'save' : 'create', id, bin: wanted.bin });
    }
    return object;
  }

  private write(id: Id, object: StreamedObject, bin: Readonly<BinCoordinates>): void {
    const { settings, events } = this.context;
    const store: { save(...parameters: Parameters<typeof settings.store.save>): unknown } = settings.store;
    const result = store.save(id, object, [...bin]);
    if (isThenable(result)) result.then(undefined, (error: unknown) => events.post('error', { error, call: 'save', id, bin }));
    this.owed.delete(id);
  }

  private note(note: Note<Id>): void {
    this.attachment.note(note);
  }

  private count(id: Id, bin: readonly number[]): void {
    const isObject = typeof id === 'object' || typeof id === 'function';
    if (isObject && !this.serials.has(id as object)) this.serials.set(id as object, ++this.lastSerial);
    const text = `${String(isObject ? this.serials.get(id as object) : id)} ${bin.join()}`;
    for (let i = 0; i < text.length; i++) this.writes = scramble(this.writes + text.charCodeAt(i)) | 0;
  }
}

const isSameBin = (a: readonly number[], b: readonly number[]): boolean => a[0] === b[0] && a[1] === b[1] && a[2] === b[2];
