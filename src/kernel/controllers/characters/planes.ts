// The point of a convex region that is nearest to a target, where the region lies in front of a few planes. If the nearest point for the earlier
// planes is behind the next, then the new one lies on that plane (Seidel, "Small-Dimensional Linear Programming and Convex Hulls Made Easy", 1991).
import { cross } from '../../math/rotation';
import { addScaled, dot, withoutW, withW } from '../../math/vector';
import { addTo } from '../../memory/tables';

export const MOST_PLANES = 8;
/** A sine. Planes that are nearer to parallel than this do not meet within reach. */
const PARALLEL_SINE: f32 = 2e-3;

/** xyz of each: its normal. w: its offset. */
const PLANES = memory.data(16 * MOST_PLANES, 16);
const COUNT = memory.data(4, 4);

// @inline
export function clearPlanes(): void {
  store<i32>(COUNT, 0);
}

// @inline
export function planeCount(): i32 {
  return load<i32>(COUNT);
}

/** The plane that a point is `depth` behind. Those past MOST_PLANES are left out. */
export function addPlane(normal: v128, point: v128, depth: f32): void {
  if (planeCount() < MOST_PLANES) v128.store(PLANES + 16 * addTo(COUNT, 1), withW(normal, dot(normal, point) + depth));
}

// @inline
function normalAt(index: i32): v128 {
  return withoutW(v128.load(PLANES + 16 * index));
}

// @inline
function depthAt(index: i32, point: v128): f32 {
  return load<f32>(PLANES + 16 * index, 12) - dot(normalAt(index), point);
}

/** A point may be `tolerance` behind a plane. Where the planes leave no room, the later ones count. */
export function nearestInFront(target: v128, tolerance: f32): v128 {
  let point = target;
  for (let i = 0; i < planeCount(); i++) {
    if (depthAt(i, point) <= tolerance) continue;
    const onPlane = addScaled(target, normalAt(i), depthAt(i, target));
    point = onPlane;
    for (let j = 0; j < i; j++) {
      const line = cross(normalAt(i), normalAt(j));
      const squaredSine = dot(line, line);
      if (depthAt(j, point) <= tolerance || squaredSine < PARALLEL_SINE * PARALLEL_SINE) continue;
      point = addScaled(onPlane, cross(line, normalAt(i)), depthAt(j, onPlane) / squaredSine);
      for (let k = 0; k < j; k++) {
        const rate = dot(normalAt(k), line);
        if (depthAt(k, point) > tolerance && abs(rate) > PARALLEL_SINE) point = addScaled(point, line, depthAt(k, point) / rate);
      }
    }
  }
  return point;
}
