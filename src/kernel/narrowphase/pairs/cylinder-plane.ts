// A cylinder against a plane, for soft contacts. Their stiffness adds up over the points, so these are the ones that MuJoCo takes: the lowest point of
// each rim, and two more on the lower rim that make an equilateral triangle with the first.
import { Collision, Solid } from '../../geometry/solid';
import { cross } from '../../math/rotation';
import { add, addScaled, lengthOf, scale, sub, vector, xOf, yOf, zOf } from '../../math/vector';
import { ShapeType } from '../../state/collider';
import { addOverPlane } from './rounds';

// @inline
export function isCylinderOnPlane(a: Solid, b: Solid): bool {
  return a.type == ShapeType.Frustum && b.type == ShapeType.Plane && xOf(a.form) == zOf(a.form);
}

export function cylinderAgainstPlane(cylinder: Solid, plane: Solid, collision: Collision): void {
  const local = cylinder.transposedTimes(plane.v);
  const across = vector(-xOf(local), 0, -zOf(local));
  const tilt = lengthOf(across);
  const radial = scale(tilt > 1e-6 ? scale(cylinder.times(across), 1 / tilt) : cylinder.u, xOf(cylinder.form));
  const down = scale(cylinder.v, yOf(local) > 0 ? -yOf(cylinder.form) : yOf(cylinder.form));
  const cap = add(cylinder.centre, down);
  const behind = addScaled(cap, radial, -0.5);
  const aside = scale(cross(radial, cylinder.v), sqrt<f32>(0.75));
  collision.start(plane.v);
  addOverPlane(add(cap, radial), plane, collision);
  addOverPlane(add(sub(cylinder.centre, down), radial), plane, collision);
  addOverPlane(add(behind, aside), plane, collision);
  addOverPlane(sub(behind, aside), plane, collision);
}
