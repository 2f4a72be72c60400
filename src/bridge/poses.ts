// Copies the poses of bodies, and the ends of links, into one array with no allocation.
import { POSE_NUMBERS } from '../math/poses';
import { type Blend, blendNode, type Floats, type IdList } from './copy';
import { Link, Settings } from './generated/layout';
import type { Kernel } from './kernel';

export { POSE_NUMBERS };

function setAlpha({ settings }: Kernel, { alpha }: Blend): void {
  settings.heap.f64[(settings.addressOf() + Settings.alpha) >>> 3] = alpha;
}

/** `width` is POSE_NUMBERS, or 3 for the positions alone. */
export function copyPoses(kernel: Kernel, count: number, blend: Blend | null, width: number, out: Floats): void {
  const isNarrow = out.BYTES_PER_ELEMENT === 4;
  if (blend) setAlpha(kernel, blend);
  const address = kernel.call.packPoses(count, blend !== null, width === POSE_NUMBERS, isNarrow);
  out.set(kernel.nodes.heap.view(4 * width + (blend ? 2 : 0) + Number(isNarrow), address, width * count, isNarrow));
}

/** Of a body, or the first three numbers for an anchor. */
export function copyBlendedPose(kernel: Kernel, node: number, blend: Blend, width: number, out: Floats, to: number): void {
  setAlpha(kernel, blend);
  const from = kernel.call.blendPose(node) >>> 3;
  for (let i = 0; i < width; i++) out[to + i] = kernel.nodes.heap.f64[from + i];
}

export function copyLinkEnds(kernel: Kernel, { ids, count }: IdList, blend: Blend, out: Floats): void {
  const { i32 } = kernel.links.heap;
  for (let i = 0; i < count; i++) {
    const link = kernel.links.addressOf(ids[i]);
    copyEnd(kernel, i32[(link + Link.a) >> 2], i32[(link + Link.pointA) >> 2], blend, out, 6 * i);
    copyEnd(kernel, i32[(link + Link.b) >> 2], i32[(link + Link.pointB) >> 2], blend, out, 6 * i + 3);
  }
}

function copyEnd(kernel: Kernel, node: number, point: number, blend: Blend, out: Floats, to: number): void {
  if (node === point) blendNode(kernel, node, blend, out, to);
  else copyBlendedPose(kernel, point, blend, 3, out, to);
}
