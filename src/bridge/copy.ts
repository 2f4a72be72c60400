// Copies vectors of many nodes into one array, with no allocation.
import { Node, Traits } from './generated/layout';
import type { Kernel } from './kernel';
import type { TableRecords } from './records';

export type Floats = Float32Array | Float64Array;

/** Ids in an array that may have room to spare. */
export interface IdList {
  readonly ids: Int32Array;
  readonly count: number;
}

/** The share of the way from the last tick but one to the last. In an object, so that passing it boxes no number. */
export interface Blend {
  readonly alpha: number;
}

export function copyPositions({ nodes }: Kernel, list: IdList, out: Floats): void {
  copyVectors(nodes, Node.x, list, out);
}

export function copyVelocities({ traits }: Kernel, list: IdList, out: Floats): void {
  copyVectors(traits, Traits.velocityX, list, out);
}

function copyVectors(records: TableRecords<typeof Node> | TableRecords<typeof Traits>, offset: number, { ids, count }: IdList, out: Floats): void {
  const { f64 } = records.heap;
  const first = (records.addressOf(0) + offset) >> 3;
  const stride = records.stride >> 3;
  for (let i = 0, to = 0; i < count; i++, to += 3) {
    const from = first + ids[i] * stride;
    out[to] = f64[from];
    out[to + 1] = f64[from + 1];
    out[to + 2] = f64[from + 2];
  }
}

export function copyBlended(kernel: Kernel, list: IdList, blend: Blend, out: Floats): void {
  const { ids, count } = list;
  for (let i = 0; i < count; i++) blendNode(kernel, ids[i], blend, out, 3 * i);
}

const POSITION = Node.x;
const PREVIOUS = Traits.previousX;

export function blendNode({ nodes, traits }: Kernel, id: number, { alpha }: Blend, out: Floats, to: number): void {
  const { f64 } = nodes.heap;
  const now = (nodes.addressOf(id) + POSITION) >> 3;
  const before = (traits.addressOf(id) + PREVIOUS) >> 3;
  // In this form, what is still and what has alpha 1 come out exact.
  const behind = 1 - alpha;
  out[to] = f64[now] - behind * (f64[now] - f64[before]);
  out[to + 1] = f64[now + 1] - behind * (f64[now + 1] - f64[before + 1]);
  out[to + 2] = f64[now + 2] - behind * (f64[now + 2] - f64[before + 2]);
}
