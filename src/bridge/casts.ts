// Asks the kernel's queries, and reads what they and its reports of touches leave.
import type { Vec3 } from '../math/vec3';
import type { KernelExports } from './exports';
import { Collider, Hit, Query } from './generated/layout';
import type { Heap } from './heap';
import { LoneRecord, Records } from './records';

const HIT_BYTES = Hit.other[0] + 4;

/** By index. They last until the next call that changes or asks anything. */
class Hits extends Records<typeof Hit> {
  constructor(
    heap: Heap,
    private readonly query: number,
  ) {
    super(heap, Hit);
  }

  get count(): number {
    return this.heap.i32[(this.query + Query.count[0]) >>> 2];
  }

  addressOf(index: number): number {
    return this.heap.i32[(this.query + Query.hits[0]) >>> 2] + index * HIT_BYTES;
  }
}

/** What a cast sees. */
export interface CastFilter {
  mask: number;
  /** The NodeFlags of what it passes through. */
  skips: number;
  isRay: boolean;
  wantsAll: boolean;
}

export class Casts {
  readonly hits: Hits;
  /** The shape that is cast. */
  readonly probe: LoneRecord<typeof Collider>;
  private readonly query: number;
  private readonly origin: number;

  constructor(
    private readonly heap: Heap,
    private readonly call: KernelExports,
  ) {
    this.query = call.queryAddress();
    this.origin = call.probeAddress() >>> 3;
    this.hits = new Hits(heap, this.query);
    this.probe = new LoneRecord(heap, Collider, call.probeAddress());
  }

  setFilter({ mask, skips, isRay, wantsAll }: CastFilter): void {
    const { query } = this;
    const { i32 } = this.heap;
    i32[(query + Query.mask[0]) >>> 2] = mask;
    i32[(query + Query.skips[0]) >>> 2] = skips;
    i32[(query + Query.isRay[0]) >>> 2] = Number(isRay);
    i32[(query + Query.wantsAll[0]) >>> 2] = Number(wantsAll);
  }

  /** The direction has length 1. Returns the number of hits. */
  cast(from: Vec3, direction: Vec3, reach: number): number {
    const { f64 } = this.heap;
    const { origin } = this;
    const at = this.query >>> 3;
    f64[origin] = from.x;
    f64[origin + 1] = from.y;
    f64[origin + 2] = from.z;
    f64[at] = direction.x;
    f64[at + 1] = direction.y;
    f64[at + 2] = direction.z;
    f64[at + 3] = reach;
    return this.call.cast();
  }

  /** Six numbers for each ray, whose directions may have any length but 0. It allocates nothing. */
  castRays(rays: ArrayLike<number>, reach: number, out: Float32Array | Float64Array): void {
    const { origin } = this;
    const at = this.query >>> 3;
    for (let i = 0; i < rays.length; i += 6) {
      const { f64 } = this.heap;
      // Divided by its largest part first, so that no square overflows or vanishes.
      const largest = Math.max(Math.abs(rays[i + 3]), Math.abs(rays[i + 4]), Math.abs(rays[i + 5]));
      const x = rays[i + 3] / largest;
      const y = rays[i + 4] / largest;
      const z = rays[i + 5] / largest;
      const length = Math.sqrt(x * x + y * y + z * z);
      f64[origin] = rays[i];
      f64[origin + 1] = rays[i + 1];
      f64[origin + 2] = rays[i + 2];
      f64[at] = x / length;
      f64[at + 1] = y / length;
      f64[at + 2] = z / length;
      f64[at + 3] = reach;
      out[i / 6] = this.call.cast() > 0 ? this.heap.f64[at + 3] : Infinity;
    }
  }
}
