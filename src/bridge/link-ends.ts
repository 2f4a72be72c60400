// Copies both ends of links into one array, with no allocation.
import { type Blend, blendNode, type Floats, type IdList } from './copy';
import { Anchor, Link } from './generated/layout';
import type { Kernel } from './kernel';
import { blendPose } from './poses';

export function copyLinkEnds(kernel: Kernel, { ids, count }: IdList, blend: Blend, out: Floats): void {
  const { i32 } = kernel.links.heap;
  for (let i = 0; i < count; i++) {
    const link = kernel.links.addressOf(ids[i]);
    blendEnd(kernel, i32[(link + Link.a[0]) >> 2], i32[(link + Link.pointA[0]) >> 2], blend, out, 6 * i);
    blendEnd(kernel, i32[(link + Link.b[0]) >> 2], i32[(link + Link.pointB[0]) >> 2], blend, out, 6 * i + 3);
  }
}

const pose = /* @__PURE__ */ new Float64Array(7);

/** An anchor is drawn where its body is. */
function blendEnd(kernel: Kernel, node: number, point: number, blend: Blend, out: Floats, to: number): void {
  if (node === point) {
    blendNode(kernel, node, blend, out, to);
    return;
  }
  blendPose(kernel, node, blend, kernel.anchors.addressOf(point) + Anchor.localX[0], pose, 0);
  for (let axis = 0; axis < 3; axis++) out[to + axis] = pose[axis];
}
