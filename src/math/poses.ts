// Poses in flat arrays, with no allocation: x, y, z, and then a unit quaternion. Each function may write over what it reads.

export const POSE_NUMBERS = 7;

type Numbers = ArrayLike<number>;
type Out = Record<number, number>;

/** Writes the point at `pointAt`, which is given in the frame of the pose at `at`, as seen from outside. */
export function placePoint(poses: Numbers, at: number, points: Numbers, pointAt: number, out: Out, to: number): void {
  const x = poses[at + 3];
  const y = poses[at + 4];
  const z = poses[at + 5];
  const w = poses[at + 6];
  const vx = points[pointAt];
  const vy = points[pointAt + 1];
  const vz = points[pointAt + 2];
  // v + w·t + q × t, with t = 2·q × v.
  const tx = 2 * (y * vz - z * vy);
  const ty = 2 * (z * vx - x * vz);
  const tz = 2 * (x * vy - y * vx);
  out[to] = poses[at] + vx + tx * w + (y * tz - z * ty);
  out[to + 1] = poses[at + 1] + vy + ty * w + (z * tx - x * tz);
  out[to + 2] = poses[at + 2] + vz + tz * w + (x * ty - y * tx);
}

/** The same for a whole pose. */
export function placePose(outer: Numbers, at: number, inner: Numbers, innerAt: number, out: Out, to: number): void {
  const x = outer[at + 3];
  const y = outer[at + 4];
  const z = outer[at + 5];
  const w = outer[at + 6];
  const bx = inner[innerAt + 3];
  const by = inner[innerAt + 4];
  const bz = inner[innerAt + 5];
  const bw = inner[innerAt + 6];
  placePoint(outer, at, inner, innerAt, out, to);
  out[to + 3] = w * bx + x * bw + y * bz - z * by;
  out[to + 4] = w * by + y * bw + z * bx - x * bz;
  out[to + 5] = w * bz + z * bw + x * by - y * bx;
  out[to + 6] = w * bw - x * bx - y * by - z * bz;
}

const back = /* @__PURE__ */ new Float64Array(POSE_NUMBERS);

/** The reverse: writes the pose at `at` in the frame of the one at `outerAt`. */
export function relatePose(poses: Numbers, outerAt: number, at: number, out: Out, to: number): void {
  for (let i = 3; i < 6; i++) back[i] = -poses[outerAt + i];
  back[6] = poses[outerAt + 6];
  for (let i = 0; i < POSE_NUMBERS; i++) out[to + i] = poses[at + i] - (i < 3 ? poses[outerAt + i] : 0);
  placePose(back, 0, out as Numbers, to, out, to);
}

/** Writes the pose that is a `share` of the way between two that have the same place in their arrays. The rotation goes the short way. */
export function blendPoses(from: Numbers, until: Numbers, at: number, share: number, out: Out, to: number): void {
  let dot = 0;
  for (let i = 3; i < POSE_NUMBERS; i++) dot += from[at + i] * until[at + i];
  for (let i = 0; i < POSE_NUMBERS; i++) out[to + i] = (i >= 3 && dot < 0 ? share - 1 : 1 - share) * from[at + i] + share * until[at + i];
  normalizePose(out, to);
}

/** Gives its quaternion length 1. Returns false, and leaves it, if it has none. */
export function normalizePose(poses: Out, at: number): boolean {
  let squared = 0;
  for (let i = at + 3; i < at + POSE_NUMBERS; i++) squared += poses[i] * poses[i];
  if (!(squared > 0)) return false;
  for (let i = at + 3; i < at + POSE_NUMBERS; i++) poses[i] /= Math.sqrt(squared);
  return true;
}
