import { type Box, holds } from './box';
import type { Member } from './proxy';
import type { Request } from './request';
import type { BinCoordinates } from './types';

/** An id that is yet to be created. */
export interface Arrival {
  readonly id: unknown;
  /** When the index heard of it, as a stamp of the change log. */
  readonly stamp: number;
  dueAt: number;
  failures: number;
}

/** A bin goes through these in order. A closed one is not wanted, and is there only until its members have left. */
export type BinState = 'unlisted' | 'listing' | 'filling' | 'loaded' | 'closed';

export class Bin {
  state: BinState = 'closed';
  /** Null while it has never had any, which is true of most bins. */
  members: Set<Member> | null = null;
  /** The last is the next to be made. */
  arrivals: Arrival[] = [];
  /** While it is loaded: a bit for each loaded bin of the 27 round it, itself included. */
  around = 0;
  /** Listeners were told that it is loaded. */
  isAnnounced = false;
  /** When `list` was last called, as a stamp of the change log. */
  askedAt = 0;
  /** While it is listing. */
  request: Request | null = null;
  /** The tick from which `list` may be called, or called again. */
  dueAt = 0;
  failures = 0;
  /** The square of its distance from the nearest focus, in bins. */
  rank = 0;

  /** `next` has the same hash. */
  constructor(
    readonly at: Readonly<BinCoordinates>,
    public next: Bin | undefined,
  ) {}

  get isLoading(): boolean {
    return this.state !== 'loaded' && this.state !== 'closed';
  }

  /** Whether its `list` has failed or is overdue. */
  get isStalled(): boolean {
    return this.failures > 0 && (this.state === 'unlisted' || this.state === 'listing');
  }
}

/** Teschner et al. 2003, cut to what engines keep as a small integer, so that a look-up allocates nothing. */
const hashOf = (i: number, j: number, k: number): number => (Math.imul(i, 73856093) ^ Math.imul(j, 19349663) ^ Math.imul(k, 83492791)) & 0x3fffffff;

/** The bins that are wanted or hold something. No other has a record. */
export class Grid {
  readonly bins = new Set<Bin>();
  /** Those that have something to list or to create, nearest first. */
  loading = new Set<Bin>();
  /** Those that no focus keeps. */
  readonly leaving = new Set<Bin>();
  private readonly chains = new Map<number, Bin>();

  find(i: number, j: number, k: number): Bin | undefined {
    let bin = this.chains.get(hashOf(i, j, k));
    while (bin && (bin.at[0] !== i || bin.at[1] !== j || bin.at[2] !== k)) bin = bin.next;
    return bin;
  }

  /** A new one is closed. */
  obtain(i: number, j: number, k: number): Bin {
    const known = this.find(i, j, k);
    if (known) return known;
    const hash = hashOf(i, j, k);
    // Adding 0 turns -0 into 0.
    const bin = new Bin(Object.freeze<BinCoordinates>([i + 0, j + 0, k + 0]), this.chains.get(hash));
    this.chains.set(hash, bin);
    this.bins.add(bin);
    return bin;
  }

  delete(bin: Bin): void {
    const hash = hashOf(...bin.at);
    let before = this.chains.get(hash);
    if (before !== bin) {
      while (before && before.next !== bin) before = before.next;
      if (before) before.next = bin.next;
    } else if (bin.next) this.chains.set(hash, bin.next);
    else this.chains.delete(hash);
    this.bins.delete(bin);
    this.leaving.delete(bin);
  }

  clear(): void {
    for (const collection of [this.bins, this.loading, this.leaving, this.chains]) collection.clear();
  }

  open(bin: Bin): void {
    bin.state = 'unlisted';
    bin.dueAt = bin.failures = 0;
    this.leaving.delete(bin);
    this.loading.add(bin);
  }

  complete(bin: Bin): void {
    bin.state = 'loaded';
    this.tellNeighbours(bin, true);
  }

  close(bin: Bin): void {
    if (bin.state === 'loaded') this.tellNeighbours(bin, false);
    bin.state = 'closed';
    bin.arrivals = [];
    bin.request = null;
    this.loading.delete(bin);
    this.leaving.add(bin);
  }

  /** Whether every bin of a box is loaded. A bin in the box, if one is known, saves the look-ups. */
  covers(cells: Box, within: Bin | undefined): boolean {
    if (within) {
      if (within.state !== 'loaded') return false;
      const needed = bitsOf(cells, within.at);
      if (needed !== 0) return (needed & ~within.around) === 0;
    }
    for (let i = cells[0]; i <= cells[3]; i++) {
      for (let j = cells[1]; j <= cells[4]; j++) for (let k = cells[2]; k <= cells[5]; k++) if (this.find(i, j, k)?.state !== 'loaded') return false;
    }
    return true;
  }

  /** Whether any bin of a box, which may be vast, is loaded or on its way. */
  hasOpen(cells: Box): boolean {
    for (const bin of this.bins) if (bin.state !== 'closed' && holds(cells, bin.at)) return true;
    return false;
  }

  /** Bit (di + 1) + 3 (dj + 1) + 9 (dk + 1) is the neighbour at that offset, so bit 26 − n is the opposite of bit n. */
  private tellNeighbours(bin: Bin, isLoaded: boolean): void {
    const [i, j, k] = bin.at;
    bin.around = 0;
    for (let bit = 0; bit < 27; bit++) {
      const other = this.find(i + (bit % 3) - 1, j + (((bit / 3) | 0) % 3) - 1, k + ((bit / 9) | 0) - 1);
      if (other?.state !== 'loaded') continue;
      bin.around |= 1 << bit;
      other.around = isLoaded ? other.around | (1 << (26 - bit)) : other.around & ~(1 << (26 - bit));
    }
  }
}

/** A box as bits of `around`, or 0 if it reaches further. The three factors have no bits in common, so their product has no carries. */
function bitsOf(cells: Box, at: Readonly<BinCoordinates>): number {
  let bits = 1;
  for (let axis = 0, displacement = 1; axis < 3; axis++, displacement *= 3) {
    const low = cells[axis] - at[axis] + 1;
    const high = cells[axis + 3] - at[axis] + 1;
    if (low < 0 || high > 2) return 0;
    let row = 0;
    for (let place = low; place <= high; place++) row |= 1 << (displacement * place);
    bits *= row;
  }
  return bits;
}
