// Chooses the routine for a pair of solids.
import { solidAgainstContact } from '../../custom/contact';
import { ShapeType } from '../../state/collider';
import { Solid, Touch } from '../solid';
import { boxAgainstBox, boxAgainstPlane } from './boxes';
import { roundAgainstBox } from './round-box';
import { roundAgainstPlane, roundAgainstRound } from './rounds';

/** Each routine takes the simpler solid first. */
// @inline
function rankOf(solid: Solid): i32 {
  return solid.type == ShapeType.Plane ? 2 : i32(solid.type == ShapeType.Box);
}

/** Always gives at least one point. At most one of the two is a plane. */
export function findTouch(a: Solid, b: Solid, touch: Touch): void {
  if (b.type == ShapeType.Contact) {
    solidAgainstContact(a, b, touch);
    return;
  }
  if (rankOf(a) > rankOf(b)) {
    findTouch(b, a, touch);
    touch.normal = f32x4.neg(touch.normal);
    return;
  }
  const isRound = rankOf(a) == 0;
  if (b.type == ShapeType.Plane) {
    if (isRound) roundAgainstPlane(a, b, touch);
    else boxAgainstPlane(a, b, touch);
  } else if (b.type == ShapeType.Box) {
    if (isRound) roundAgainstBox(a, b, touch);
    else boxAgainstBox(a, b, touch);
  } else {
    roundAgainstRound(a, b, touch);
  }
}
