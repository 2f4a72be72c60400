// Asks the kernel's queries, and reads what they and its reports of touches leave.
import type { Vec3 } from '../math/vec3';
import type { KernelExports } from './generated/exports';
import { Collider, Hit, Query } from './generated/layout';
import type { Heap } from './heap';
import { LoneRecord, Records } from './records';

const HIT_BYTES = Hit.sensor + 4;

type End = readonly [node: number, collider: number];

/** By index. They last until the next call that changes or asks anything. */
class Hits extends Records<typeof Hit> {
  constructor(
    heap: Heap,
    private readonly query: number,
  ) {
    super(heap, Hit);
  }

  get count(): number {
    return this.heap.i32[(this.query + Query.count) >>> 2];
  }

  addressOf(index: number): number {
    return this.heap.i32[(this.query + Query.hits) >>> 2] + index * HIT_BYTES;
  }

  // The same as `get` and `getVector`, without their search for the field.

  node(index: number): number {
    return this.heap.i32[(this.addressOf(index) + Hit.node) >>> 2];
  }

  other(index: number): number {
    return this.heap.i32[(this.addressOf(index) + Hit.other) >>> 2];
  }

  collider(index: number): number {
    return this.heap.i32[(this.addressOf(index) + Hit.collider) >>> 2];
  }

  /** The node and the collider of each end of a touch. */
  ends(index: number): [End, End] {
    return [
      [this.node(index), this.collider(index)],
      [this.other(index), this.get(index, 'otherCollider')],
    ];
  }

  triangle(index: number): number {
    return this.heap.i32[(this.addressOf(index) + Hit.triangle) >>> 2];
  }

  amount(index: number): number {
    return this.heap.f64[(this.addressOf(index) + Hit.amount) >>> 3] + 0;
  }

  point(index: number): Vec3 {
    return this.vectorAt(this.addressOf(index) + Hit.x);
  }

  normal(index: number): Vec3 {
    return this.vectorAt(this.addressOf(index) + Hit.normalX);
  }
}

/** What a cast sees. */
export interface CastFilter {
  mask: number;
  /** The NodeFlags of what it passes through. */
  skips: number;
  seesSensors: boolean;
  isRay: boolean;
  wantsAll: boolean;
  wantsDepths: boolean;
}

export class Casts {
  readonly hits: Hits;
  /** The shape that is cast. */
  readonly probe: LoneRecord<typeof Collider>;
  private readonly query: number;
  private readonly origin: number;

  constructor(
    private readonly heap: Heap,
    private readonly kernel: { readonly call: KernelExports },
  ) {
    const { call } = kernel;
    this.query = call.queryAddress();
    this.origin = call.probeAddress() >>> 3;
    this.hits = new Hits(heap, this.query);
    this.probe = new LoneRecord(heap, Collider, call.probeAddress());
  }

  setFilter({ mask, skips, seesSensors, isRay, wantsAll, wantsDepths }: CastFilter): void {
    const { query } = this;
    const { i32 } = this.heap;
    i32[(query + Query.mask) >>> 2] = mask;
    i32[(query + Query.skips) >>> 2] = skips;
    i32[(query + Query.seesSensors) >>> 2] = Number(seesSensors);
    i32[(query + Query.wantsDepths) >>> 2] = Number(wantsDepths);
    i32[(query + Query.isRay) >>> 2] = Number(isRay);
    i32[(query + Query.wantsAll) >>> 2] = Number(wantsAll);
  }

  /** Casts along the six numbers from `first`: an origin, and a direction of any length but 0. Returns the distance to the nearest hit, or Infinity. */
  cast(lines: ArrayLike<number>, first: number, reach: number): number {
    const { origin } = this;
    const { f64 } = this.heap;
    const at = this.query >>> 3;
    // Divided by its largest part first, so that no square overflows or vanishes.
    const largest = Math.max(Math.abs(lines[first + 3]), Math.abs(lines[first + 4]), Math.abs(lines[first + 5]));
    const x = lines[first + 3] / largest;
    const y = lines[first + 4] / largest;
    const z = lines[first + 5] / largest;
    const length = Math.sqrt(x * x + y * y + z * z);
    f64[origin] = lines[first];
    f64[origin + 1] = lines[first + 1];
    f64[origin + 2] = lines[first + 2];
    f64[at] = x / length;
    f64[at + 1] = y / length;
    f64[at + 2] = z / length;
    f64[at + 3] = reach;
    return this.kernel.call.cast() > 0 ? this.heap.f64[at + 3] : Infinity;
  }
}
