// Moves points to the surface of a shape, and along it.
import { least } from '../math/scalar';
import { addScaled, dot, lengthOf, sub, withoutW, wOf } from '../math/vector';
import { Collider } from '../state/collider';
import { measure } from './field';
import { boundOf, question } from './question';

/** In bounds: a point that is this near has been projected. */
const PROJECTED: f32 = 1e-3;
/** A surface that slopes by less than this is level. */
const LEVEL: f32 = 1e-3;
const MOST_STEPS = 10;

/** The nearest point of a shape. One step does for a true distance. */
export function project(shape: Collider, point: v128): v128 {
  for (let step = 0; step < MOST_STEPS; step++) {
    const nearest = measure(shape, question().origin, point, true);
    point = addScaled(point, withoutW(nearest), -wOf(nearest));
    if (!(abs(wOf(nearest)) > PROJECTED * boundOf(shape))) break;
  }
  return point;
}

/** Down its surface to the lowest point, with `up` as up: gradient descent, with the steps of Barzilai and Borwein (1988). */
export function descend(shape: Collider, point: v128, up: v128): v128 {
  let slope = slopeAt(shape, point, up);
  let rate = shape.girth;
  for (let step = 0, failures = 0; step < MOST_STEPS && failures < 2 && lengthOf(slope) > LEVEL; step++) {
    const next = project(shape, addScaled(point, slope, -rate));
    const moved = sub(next, point);
    // At a corner, no way leads down.
    if (!(dot(moved, up) < 0)) {
      failures++;
      rate *= 0.25;
      continue;
    }
    const change = sub(slopeAt(shape, next, up), slope);
    rate = least(abs(dot(moved, change)) / (dot(change, change) + 1e-12), 8 * boundOf(shape));
    point = next;
    slope = addScaled(slope, change, 1);
  }
  return point;
}

function slopeAt(shape: Collider, point: v128, up: v128): v128 {
  const normal = withoutW(measure(shape, question().origin, point, true));
  return addScaled(up, normal, -dot(up, normal));
}
