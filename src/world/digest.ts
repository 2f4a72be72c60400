// A hash of 64 bits, for finding out that two worlds differ. It is no defence against someone who wants a collision.
import { scramble } from '../math/random';
import { Handle } from './handle';

const FLOAT = /* @__PURE__ */ new Float64Array(1);
const WORDS = /* @__PURE__ */ new Int32Array(FLOAT.buffer);

const digests = /* @__PURE__ */ new WeakMap<object, Digest>();

/** Two 32-bit lanes that feed each other. */
export class Digest {
  private low = 0x243f6a88;
  private high = 0x13198a2e;

  add(value: number): void {
    // NaN has many bit patterns, and 0 has two.
    FLOAT[0] = Number.isNaN(value) ? Infinity : value + 0;
    this.low = (scramble(this.low ^ WORDS[0]) + this.high) | 0;
    this.high = (scramble(this.high ^ WORDS[1]) + this.low) | 0;
  }

  /** Numbers and text, at any depth. Keys go in sorted order, so the order in which options were written does not count. */
  addData(data: unknown): void {
    if (typeof data === 'string') for (let i = 0; i < data.length; i++) this.add(data.charCodeAt(i));
    else if (typeof data !== 'object' || data === null) this.add(Number(data ?? -1));
    else if (data instanceof Handle) this.addData(data.removed ? null : [data[Symbol.toStringTag], data.index]);
    else if (ArrayBuffer.isView(data)) this.addOnce(data, (own) => (data as Float32Array).forEach((value) => own.add(value)));
    else if (Array.isArray(data)) for (let i = -1; i < data.length; i++) this.addData(i < 0 ? data.length : data[i]);
    else for (const entry of Object.entries(data).sort(([a], [b]) => (a < b ? -1 : 1))) if (entry[1] !== undefined) this.addData(entry);
  }

  /** For what never changes: `sumUp` runs only the first time that any digest meets it. */
  addOnce(frozen: object, sumUp: (own: Digest) => void): void {
    let own = digests.get(frozen);
    if (!own) {
      sumUp((own = new Digest()));
      digests.set(frozen, own);
    }
    this.add(own.low);
    this.add(own.high);
  }

  toString(): string {
    return [this.high, this.low].map((lane) => (lane >>> 0).toString(16).padStart(8, '0')).join('');
  }
}
