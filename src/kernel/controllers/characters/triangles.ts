// The separation of a capsule from a triangle, in closed form.
import { triangleNearest } from '../../geometry/convex/triangle';
import { Triangle } from '../../geometry/meshes/triangle';
import { least, most } from '../../math/scalar';
import { addScaled, dot, lengthOf, scale, sub, withoutW, withW, wOf } from '../../math/vector';
import { nearestAlong } from '../../narrowphase/pairs/rounds';

/** xyz: the normal that points at the capsule. w: their separation. If that is over `range`, it may be any bound that is too. */
export function capsuleFromTriangle(triangle: Triangle, centre: v128, axis: v128, half: f32, radius: f32, range: f32): v128 {
  let normal = withoutW(triangle.normal);
  if (!triangle.isOneSided && triangle.heightOf(centre) < 0) normal = withoutW(f32x4.neg(normal));
  const lowest = addScaled(centre, axis, -copysign<f32>(half, dot(axis, normal)));
  const height = dot(normal, sub(lowest, triangle.u));
  if (height - radius > range || (height >= 0 && triangle.holds(lowest, 0))) return withW(normal, height - radius);
  // Its core goes through the triangle or, on a height field, lies under it.
  const top = dot(normal, sub(addScaled(centre, sub(centre, lowest), 1), triangle.u));
  const share = least(height / (height - top), 1);
  if (height < 0 && (top > 0 || triangle.isOneSided) && triangle.holds(addScaled(lowest, sub(centre, lowest), share + share), 0)) {
    return withW(normal, height - radius);
  }
  let nearest = triangleNearest(triangle, withoutW(triangle.normal), lowest);
  for (let side = 0; side < 3; side++) {
    const from = triangle.column(side);
    const edge = sub(triangle.column(side == 2 ? 0 : side + 1), from);
    const along = nearestShareOfCore(sub(from, centre), edge, axis, half);
    const start = sub(addScaled(centre, axis, along), from);
    const apart = addScaled(start, edge, -least(most(dot(start, edge) / dot(edge, edge), 0), 1));
    const distance = lengthOf(apart);
    if (distance < wOf(nearest)) nearest = withW(distance > 0 ? scale(apart, 1 / distance) : normal, distance);
  }
  // A core that is nearly parallel to the triangle may be nearest at its other end.
  const other = triangleNearest(triangle, withoutW(triangle.normal), addScaled(centre, sub(centre, lowest), 1));
  if (wOf(other) < wOf(nearest)) nearest = other;
  return withW(triangle.isOneSided && dot(nearest, normal) < 0 ? normal : nearest, wOf(nearest) - radius);
}

/** Where along a core it is nearest to the segment that begins at `from`. */
// @inline
function nearestShareOfCore(from: v128, edge: v128, axis: v128, half: f32): f32 {
  const length = lengthOf(edge);
  return nearestAlong(addScaled(from, edge, 0.5), axis, half, scale(edge, 1 / length), length * 0.5);
}
