import { wrongType } from './checks';

/** An array that a `read…` method can fill. */
export type FloatArray = Float32Array | Float64Array;

/** Checks `out`, or makes one. */
export function output<Out extends FloatArray>(out: Out | undefined, length: number, call: string): Out {
  if (out === undefined) return new Float32Array(length) as Out;
  if (!isFloatArray(out)) throw wrongType(call, 'out', 'a Float32Array or a Float64Array', out);
  if (out.length < length) throw new RangeError(`${call}: out must hold at least ${length} numbers, got ${out.length}.`);
  return out;
}

/** By tag, because `instanceof` fails on an array from another frame or context. */
function isFloatArray(value: unknown): boolean {
  if (!ArrayBuffer.isView(value)) return false;
  const tag: string = (value as FloatArray)[Symbol.toStringTag];
  return tag === 'Float32Array' || tag === 'Float64Array';
}
