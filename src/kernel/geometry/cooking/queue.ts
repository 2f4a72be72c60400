// A binary heap of vertices, least length first. It grows at the top of the scratch stack.
import { releaseScratch, scratchTop, take, takeArray } from '../../memory/scratch';

@unmanaged
export class Queue {
  base: usize;
  count: i32;

  push(vertex: i32, length: f32): void {
    const entry = keyOf(vertex, length);
    releaseScratch(this.base);
    take(8 * (this.count + 2));
    let at = ++this.count;
    for (; at > 1 && this.entryAt(at >> 1) > entry; at >>= 1) store<u64>(this.base + 8 * at, this.entryAt(at >> 1));
    store<u64>(this.base + 8 * at, entry);
  }

  /** Returns the bits of the length, and below them the vertex. */
  pop(): u64 {
    const first = this.entryAt(1);
    const last = this.entryAt(this.count--);
    let at = 1;
    for (let child = 2; child <= this.count; child = 2 * at) {
      child += i32(child < this.count && this.entryAt(child + 1) < this.entryAt(child));
      if (this.entryAt(child) >= last) break;
      store<u64>(this.base + 8 * at, this.entryAt(child));
      at = child;
    }
    store<u64>(this.base + 8 * at, last);
    return first;
  }

  @inline
  entryAt(index: i32): u64 {
    return load<u64>(this.base + 8 * index);
  }
}

/** The bits of a length that is not negative sort as it does. */
// @inline
export function keyOf(vertex: i32, length: f32): u64 {
  return ((reinterpret<u32>(length) as u64) << 32) | (vertex as u64);
}

export function startQueue(): Queue {
  const queue = changetype<Queue>(takeArray<Queue>(1));
  queue.base = scratchTop();
  return queue;
}
