// A batch's contacts, by zone and by kind, and the way to run a task on them all.
import { parallelFor } from '../../memory/parallel';
import { Batch } from '../batch/batch';
import { BlockSet, Colouring, CURSOR_BYTES } from '../batch/colouring';

// The kinds: particles among themselves, particles against fixed things, and then the sets of ./rigid/blocks.ts.
export const MUTUAL = 0;
export const ANCHORED = 1;
export const FIRST_RIGID = 2;
export const KINDS = 6;

/** The contacts of one kind in one zone. It is followed by its cursors. */
@unmanaged
export class Span extends Colouring {
  /** One bit for each of the interval's contacts, and one more that is always set. */
  members: usize;
  /** Its blocks. */
  begin: usize;
  end: usize;

  /** The index of its next contact or, after the last, the number of the interval's contacts. Start from −1. */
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

export const SPAN_BYTES = offsetof<Span>() + CURSOR_BYTES;

/** It is followed by its Spans. */
@unmanaged
export class Zone {
  /** Its blocks of iterated joints. */
  joints: usize;
  jointsEnd: usize;

  @inline
  span(kind: i32): Span {
    return changetype<Span>(changetype<usize>(this) + offsetof<Zone>() + SPAN_BYTES * kind);
  }
}

export const ZONE_BYTES = offsetof<Zone>() + SPAN_BYTES * KINDS;

type ZoneTask = (contacts: Contacts, zone: Zone) => void;

/** The contacts of a batch. Tasks run in parallel, so a task may set one of these flags, but never clear one. */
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
  /** Passes that are left in this interval, beyond those of every substep. */
  sparePasses: i32;
  /** During depenetration: how far each node is moved. */
  shifts: usize;
  /** One byte for each slot: how its body bore loads in the last interval. See ./rigid/substep-requests.ts. */
  bearings: usize;
  /** For each slot, the inertia that ../line-search.ts uses, or 0 before it first runs. */
  inertias: usize;
  /** What `inZones` is running, and the first zone of the level that it is at. */
  task: ZoneTask;
  level: i32;
  isBackward: bool;
  /** Some contact between particles has friction, bounce or cloth. */
  hasMaterials: bool;
  /** Some particle's contacts are reported. */
  isWatched: bool;
  hasBounce: bool;
  hasRiders: bool;
  /** The running task has met what it looks for. */
  hasFound: bool;

  @inline
  zone(number: i32): Zone {
    return changetype<Zone>(this.zones + ZONE_BYTES * (number - 1));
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

/** Runs a task in each zone, after the zones that contain it. Returns whether any set `hasFound`. */
export function inZones(contacts: Contacts, task: ZoneTask): bool {
  contacts.hasFound = false;
  contacts.task = task;
  // What the last task left in the cache comes first. Zones of one level may run in any order.
  contacts.isBackward = !contacts.isBackward;
  task(contacts, contacts.zone(1));
  for (contacts.level = 2; contacts.level <= contacts.batch.zones.leaves; contacts.level *= 2) parallelFor(contacts.level, 1, runLevel, contacts);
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

/** Contacts between two free particles, or between a free particle and something fixed. */
@unmanaged
export class ContactSet extends BlockSet {
  /** It has no friction, no bounce, no cloth and nothing fixed. */
  isPlain: bool;
  /** Its impulses are summed over the interval, since something may ask for them. */
  isTallied: bool;
  /** Its blocks have room for the velocities of surfaces. */
  hasConveyors: bool;
  /** Some lane has initial overlap, which no load has caused. */
  hasOverlap: bool;
}
