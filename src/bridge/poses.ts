// Copies the poses of bodies into one array, with no allocation: x, y, z of the origin, and then the quaternion.
import type { Blend, Floats, IdList } from './copy';
import { Node, Rigid, Traits } from './generated/layout';
import type { Kernel } from './kernel';

export const POSE_NUMBERS = 7;

const POSITION = Node.x[0];
const PREVIOUS_POSITION = Traits.previousX[0];
const RIGID = Traits.rigid[0];
const ROTATION = Rigid.x[0];
const PREVIOUS_ROTATION = Rigid.previousX[0];
const ORIGIN = Rigid.originX[0];

export function copyPoses({ poses }: Kernel, count: number, out: Floats): void {
  out.set(poses.numbers(count));
}

export function copyBlendedPoses(kernel: Kernel, { ids, count }: IdList, blend: Blend, out: Floats): void {
  for (let i = 0; i < count; i++) blendPose(kernel, ids[i], blend, 0, out, POSE_NUMBERS * i);
}

/**
 * The centre of mass is blended along a line, and the rotation along the shorter arc.
 * `point` is the address of the point to give, measured from the body's node in its frame, or 0 for its origin.
 */
export function blendPose({ nodes, traits, rigids }: Kernel, id: number, { alpha }: Blend, point: number, out: Floats, to: number): void {
  const { f64, i32 } = nodes.heap;
  const behind = 1 - alpha;
  const record = traits.addressOf(id);
  const rigid = rigids.addressOf(i32[(record + RIGID) >> 2]);
  const q = (rigid + ROTATION) >> 3;
  const p = (nodes.addressOf(id) + POSITION) >> 3;
  let x = f64[q];
  let y = f64[q + 1];
  let z = f64[q + 2];
  let w = f64[q + 3];
  let px = f64[p];
  let py = f64[p + 1];
  let pz = f64[p + 2];
  if (behind > 0) {
    const r = (rigid + PREVIOUS_ROTATION) >> 3;
    const before = (record + PREVIOUS_POSITION) >> 3;
    const share = x * f64[r] + y * f64[r + 1] + z * f64[r + 2] + w * f64[r + 3] < 0 ? -behind : behind;
    x = x * alpha + f64[r] * share;
    y = y * alpha + f64[r + 1] * share;
    z = z * alpha + f64[r + 2] * share;
    w = w * alpha + f64[r + 3] * share;
    const inverse = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
    x *= inverse;
    y *= inverse;
    z *= inverse;
    w *= inverse;
    px -= behind * (px - f64[before]);
    py -= behind * (py - f64[before + 1]);
    pz -= behind * (pz - f64[before + 2]);
  }
  const c = (point || rigid + ORIGIN) >> 3;
  // The point, turned: c + w·t + q × t, with t = 2·q × c.
  const tx = 2 * (y * f64[c + 2] - z * f64[c + 1]);
  const ty = 2 * (z * f64[c] - x * f64[c + 2]);
  const tz = 2 * (x * f64[c + 1] - y * f64[c]);
  out[to] = px + (f64[c] + w * tx + y * tz - z * ty);
  out[to + 1] = py + (f64[c + 1] + w * ty + z * tx - x * tz);
  out[to + 2] = pz + (f64[c + 2] + w * tz + x * ty - y * tx);
  out[to + 3] = x;
  out[to + 4] = y;
  out[to + 5] = z;
  out[to + 6] = w;
}
