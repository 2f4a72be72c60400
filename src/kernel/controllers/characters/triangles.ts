// The separation of a capsule from a triangle, in closed form.
import { Triangle } from '../../geometry/meshes/triangle';
import { allX, allY, allZ, dotLanes } from '../../math/lanes';
import { componentOf, largestOf } from '../../math/rotation';
import { least } from '../../math/scalar';
import {
  add,
  addScaled,
  div,
  dot,
  greater,
  lengthOf,
  lesser,
  mul,
  scale,
  splat,
  sub,
  vector,
  weighted,
  withoutW,
  withW,
  xOf,
  yOf,
  zero,
  zOf,
} from '../../math/vector';

/** xyz: the normal that points at the capsule. w: their separation. */
export function capsuleFromTriangle(triangle: Triangle, centre: v128, axis: v128, half: f32, radius: f32): v128 {
  let normal = withoutW(triangle.normal);
  if (!triangle.isOneSided && triangle.heightOf(centre) < 0) normal = withoutW(f32x4.neg(normal));
  const lowest = addScaled(centre, axis, -copysign<f32>(half, dot(axis, normal)));
  const height = dot(normal, sub(lowest, triangle.u));
  if (height >= 0 && triangle.holds(lowest, 0)) return withW(normal, height - radius);
  // Its core goes through the triangle or, on a height field, lies under it.
  const top = dot(normal, sub(addScaled(centre, sub(centre, lowest), 1), triangle.u));
  const share = least(height / (height - top), 1);
  if (height < 0 && (top > 0 || triangle.isOneSided) && triangle.holds(addScaled(lowest, sub(centre, lowest), share + share), 0)) {
    return withW(normal, height - radius);
  }
  const nearest = coreFromEdges(triangle, centre, axis, half);
  const distance = lengthOf(nearest);
  return withW(distance == 0 || (triangle.isOneSided && dot(nearest, normal) < 0) ? normal : scale(nearest, 1 / distance), distance - radius);
}

/** The shortest vector from an edge to the core, with a lane for each edge (Ericson, "Real-Time Collision Detection", 5.1.9). */
// @inline
function coreFromEdges(triangle: Triangle, centre: v128, axis: v128, half: f32): v128 {
  const x = sub(allX(triangle.u, triangle.v, triangle.w, triangle.u), splat(xOf(centre)));
  const y = sub(allY(triangle.u, triangle.v, triangle.w, triangle.u), splat(yOf(centre)));
  const z = sub(allZ(triangle.u, triangle.v, triangle.w, triangle.u), splat(zOf(centre)));
  const edgeX = sub(f32x4.shuffle(x, x, 1, 2, 0, 1), x);
  const edgeY = sub(f32x4.shuffle(y, y, 1, 2, 0, 1), y);
  const edgeZ = sub(f32x4.shuffle(z, z, 1, 2, 0, 1), z);
  const squared = greater(dotLanes(edgeX, edgeY, edgeZ, edgeX, edgeY, edgeZ), splat(1e-30));
  const rise = weighted(edgeX, edgeY, edgeZ, axis);
  const start = weighted(x, y, z, axis);
  const behind = dotLanes(edgeX, edgeY, edgeZ, x, y, z);
  let share = withinEdge(div(sub(mul(rise, start), behind), greater(sub(squared, mul(rise, rise)), splat(1e-30))));
  let along = withinCore(add(start, mul(share, rise)), half);
  share = withinEdge(div(sub(mul(along, rise), behind), squared));
  along = withinCore(add(start, mul(share, rise)), half);
  const apartX = sub(scale(along, xOf(axis)), add(x, mul(share, edgeX)));
  const apartY = sub(scale(along, yOf(axis)), add(y, mul(share, edgeY)));
  const apartZ = sub(scale(along, zOf(axis)), add(z, mul(share, edgeZ)));
  const lane = largestOf(f32x4.neg(dotLanes(apartX, apartY, apartZ, apartX, apartY, apartZ)));
  return vector(componentOf(apartX, lane), componentOf(apartY, lane), componentOf(apartZ, lane));
}

// @inline
function withinEdge(share: v128): v128 {
  return lesser(greater(share, zero()), splat(1));
}

// @inline
function withinCore(along: v128, half: f32): v128 {
  return lesser(greater(along, splat(-half)), splat(half));
}
