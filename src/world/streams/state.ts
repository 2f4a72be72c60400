// The state of an index of bins, as data: for snapshots, the hash, files and bytes. A handle in it may be removed, which `null` also stands for.
import type { Assembly } from '../assemblies/assembly';
import type { Body } from '../bodies/body';
import type { Constraint } from '../constraints/constraint';
import type { Joint } from '../joints/joint';
import type { Particle } from '../particles/particle';

/** An id as files hold it. `null` is one that they cannot. */
export type IdKey = string | number | null;

export interface StreamState<Id = IdKey> {
  readonly size: number;
  readonly objects: readonly ObjectState<Id>[];
  readonly foci: readonly FocusData<Id>[];
  /** All else that decides the ticks to come. Without it, the index lists its bins anew. */
  readonly progress?: Progress<Id>;
}

export interface ObjectState<Id> {
  readonly id: Id;
  readonly object: Body | Particle | Assembly | null;
  readonly bin: readonly number[];
  /** Those that `create` made. */
  readonly ties: readonly (Constraint | Joint | null)[];
}

export interface FocusData<Id> {
  readonly target: Body | Particle | null;
  readonly position: readonly number[];
  readonly radius: number;
  readonly awaited: { readonly id: Id; readonly part: number } | null;
  readonly isRemoved: boolean;
}

/** Its fields are those of the classes in streaming/bins. A wait is in ticks from now, and a link to a record is its place in its list. */
export interface Progress<Id> {
  readonly hysteresis: number;
  readonly budget: number | 'auto';
  readonly overhang: readonly number[];
  readonly ticksBehind: number;
  readonly isHurrying: boolean;
  readonly isStale: boolean;
  readonly lastStamp: number;
  readonly changes: readonly { readonly id: Id; readonly stamp: number }[];
  readonly bins: readonly BinData<Id>[];
  readonly loading: readonly number[];
  readonly leaving: readonly number[];
  readonly proxies: readonly ProxyData[];
  /** For each focus. A proxy of −1 is none. */
  readonly frames: readonly { readonly wanted: readonly number[]; readonly kept: readonly number[]; readonly proxy: number }[];
}

export interface Attempt {
  readonly wait: number;
  readonly failures: number;
}

export interface BinData<Id> extends Attempt {
  readonly at: readonly number[];
  readonly state: 'unlisted' | 'listing' | 'filling' | 'loaded' | 'closed';
  readonly isAnnounced: boolean;
  readonly askedAt: number;
  /** Places in `objects`. */
  readonly members: readonly number[];
  readonly arrivals: readonly (Attempt & { readonly id: Id; readonly stamp: number })[];
}

export interface ProxyData extends Attempt {
  /** A place in `objects`, or −1 for the target of a focus that is not streamed, which is then `part`. */
  readonly member: number;
  readonly part: Body | Particle | null;
  readonly span: readonly number[];
  readonly velocities: readonly number[];
  readonly radius: number;
  readonly displacement: number;
  readonly isNew: boolean;
  readonly wasStill: boolean;
  readonly hasNewParts: boolean;
  readonly hasNewShapes: boolean;
  readonly hold: readonly HeldPart[] | null;
}

/** A part that waits at the edge of what is loaded. */
export interface HeldPart {
  readonly part: Body | Particle;
  /** What it will resume with. */
  readonly velocity: readonly number[];
  readonly angularVelocity: readonly number[];
}
