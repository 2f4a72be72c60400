// Sorts a batch's contacts by zone and by kind, and colours them. The blocks of one kind lie together as a set, zone after zone.
import { Contact, contactAt } from '../narrowphase/contacts';
import { takeArray, takeLines, takeZeroed } from '../state/memory';
import { Node, NodeFlag } from '../state/node';
import { mixFriction } from '../state/settings';
import { share } from '../state/threads';
import { Batch } from './batch';
import { BlockSet, Colouring, CURSOR_BYTES, takeMasks } from './colouring';
import { ContactSet } from './particles/blocks';

// The kinds: particles among themselves, particles against fixed things, and then the sets of ./rigid/blocks.ts.
export const MUTUAL = 0;
export const ANCHORED = 1;
export const FIRST_RIGID = 2;
export const KINDS = 6;

/** In words of 64 contacts. */
const LEAST_SHARED_WORDS = 8;

/** The contacts of one kind in one zone. It is followed by its cursors. */
@unmanaged
export class Span extends Colouring {
  /** One bit for each of the tick's contacts, and one more that is always set. */
  members: usize;
  /** Its blocks. */
  begin: usize;
  end: usize;

  /** The index of its next contact or, after the last, the number of the tick's contacts. Start from −1. */
  @inline
  after(index: i32): i32 {
    let bits = load<u64>(this.members + ((++index >> 6) << 3)) >> index;
    while (bits == 0) bits = load<u64>(this.members + ((index = (index | 63) + 1) >> 3));
    return index + (ctz(bits) as i32);
  }

  @inline
  add(index: i32): void {
    const word = this.members + ((index >> 6) << 3);
    store<u64>(word, load<u64>(word) | ((1 as u64) << index));
  }
}

const SPAN_BYTES = offsetof<Span>() + CURSOR_BYTES;

@unmanaged
export class Zone {
  @inline
  span(kind: i32): Span {
    return changetype<Span>(changetype<usize>(this) + SPAN_BYTES * kind);
  }
}

type ZoneTask = (contacts: Contacts, zone: Zone) => void;

/** Those of a batch. A task may set one of its flags, but never clear one. */
@unmanaged
export class Contacts {
  batch: Batch;
  zones: usize;
  /** Without bodies there are only the first two. */
  kinds: i32;
  mutual: ContactSet;
  anchored: ContactSet;
  /** The sets of manifolds, or 0. */
  rigid: usize;
  /** Passes that are left in this tick, beyond those of every substep. */
  sparePasses: i32;
  /** While overlap is undone: how far each particle is moved. */
  shifts: usize;
  /** One byte for each slot: whether a point or an edge of it bore a load in the last tick. */
  props: usize;
  /** What `inZones` is running, and the first zone of the level that it is at. */
  task: ZoneTask;
  level: i32;
  isBackward: bool;
  /** Some contact between particles has friction, bounce or cloth. */
  isRich: bool;
  /** Some particle's contacts are reported. */
  isWatched: bool;
  hasBounce: bool;
  /** The running task has met what it looks for. */
  hasFound: bool;

  @inline
  zone(number: i32): Zone {
    return changetype<Zone>(this.zones + SPAN_BYTES * KINDS * (number - 1));
  }

  @inline
  setOf(kind: i32): ContactSet {
    return kind == MUTUAL ? this.mutual : this.anchored;
  }

  @inline
  get zoneCount(): i32 {
    return 2 * this.batch.zones.leaves - 1;
  }

  @inline
  get hasParticles(): bool {
    return this.mutual.begin != this.mutual.end || this.anchored.begin != this.anchored.end;
  }
}

/** Runs a task in each zone, after those that hold it. Returns whether any set `hasFound`. */
export function inZones(contacts: Contacts, task: ZoneTask): bool {
  contacts.hasFound = false;
  contacts.task = task;
  // What the last task left in the cache comes first. Zones of one level may run in any order.
  contacts.isBackward = !contacts.isBackward;
  task(contacts, contacts.zone(1));
  for (contacts.level = 2; contacts.level <= contacts.batch.zones.leaves; contacts.level *= 2) share(contacts.level, 1, runLevel, contacts);
  return contacts.hasFound;
}

export function inParticleZones(contacts: Contacts, task: ZoneTask): bool {
  return contacts.hasParticles && inZones(contacts, task);
}

export function inRigidZones(contacts: Contacts, task: ZoneTask): bool {
  return contacts.rigid != 0 && inZones(contacts, task);
}

function runLevel(contacts: Contacts, begin: i32, end: i32): void {
  for (let i = begin; i < end; i++) contacts.task(contacts, contacts.zone(contacts.level + (contacts.isBackward ? begin + end - 1 - i : i)));
}

export function sortContacts(batch: Batch): Contacts {
  const contacts = changetype<Contacts>(takeArray<Contacts>(1));
  const count = batch.work.contactCount;
  const words = (count >> 6) + 1;
  contacts.batch = batch;
  contacts.kinds = batch.work.hasBodies ? KINDS : FIRST_RIGID;
  contacts.zones = takeZeroed(((contacts.zoneCount - 1) * KINDS + contacts.kinds) * SPAN_BYTES);
  let members = takeZeroed(8 * words * contacts.kinds * contacts.zoneCount);
  for (let kind = 0; kind < contacts.kinds; kind++) {
    const masks = takeMasks(batch);
    for (let number = 1; number <= contacts.zoneCount; number++, members += 8 * words) {
      const span = contacts.zone(number).span(kind);
      span.start(batch, masks, changetype<usize>(span) + offsetof<Span>());
      span.members = members;
      span.add(count);
    }
  }
  share(words, LEAST_SHARED_WORDS, sortWords, contacts);
  inZones(contacts, colourZone);
  return contacts;
}

function sortWords(contacts: Contacts, first: i32, last: i32): void {
  const batch = contacts.batch;
  const list = batch.work.contacts;
  const zones = batch.zones;
  let flags = 0;
  let isRich = false;
  for (let i = 64 * first, end = min(64 * last, batch.work.contactCount); i < end; i++) {
    const contact = contactAt(list, i);
    if (!contact.isIn(batch.work, batch.index)) continue;
    const a = contact.a;
    const b = contact.b;
    const kind = kindOf(contact, a, b);
    contacts.zone(zones.between(a.slot, b.slot)).span(kind).add(i);
    if (kind >= FIRST_RIGID) continue;
    flags |= a.flags | b.flags;
    if (kind == MUTUAL && (mixFriction(a.grip, b.grip) + a.restitution + b.restitution > 0 || (a.flags | b.flags) & NodeFlag.Fabric)) isRich = true;
  }
  if (isRich) contacts.isRich = true;
  if (flags & NodeFlag.Watched) contacts.isWatched = true;
}

/** A limb bears more than its own mass, so its manifolds are of the stiffer kind too. */
// @inline
function kindOf(contact: Contact, a: Node, b: Node): i32 {
  const isFixed = i32(b.has(NodeFlag.Fixed));
  if (contact.points == 0) return isFixed;
  const isLimb = i32(((a.flags | b.flags) & (NodeFlag.Jointed | NodeFlag.Braced)) == NodeFlag.Jointed);
  return FIRST_RIGID + 2 * (isFixed | isLimb) + i32(contact.points > 1);
}

function colourZone(contacts: Contacts, zone: Zone): void {
  const list = contacts.batch.work.contacts;
  const count = contacts.batch.work.contactCount;
  for (let kind = 0; kind < contacts.kinds; kind++) {
    const span = zone.span(kind);
    for (let i = span.after(-1); i < count; i = span.after(i)) contactAt(list, i).colour = span.choose(contactAt(list, i).a.slot, contactAt(list, i).b.slot);
  }
}

/** Gives a set and its spans their blocks, and returns the number of those. */
export function layOutSet(contacts: Contacts, kind: i32, set: BlockSet, stride: usize): i32 {
  let count = 0;
  set.stride = stride;
  set.begin = set.end = takeLines(0, stride);
  for (let number = 1; number <= contacts.zoneCount; number++) {
    const span = contacts.zone(number).span(kind);
    span.begin = set.end;
    count += span.layOut();
    span.end = set.end = set.begin + count * stride;
  }
  takeLines(count, stride);
  return count;
}
