// A solid against a contact part: points with one normal, which were found for a custom shape.
import { Collision, Solid } from '../../geometry/solid';
import { add, dot, sub, wOf } from '../../math/vector';

/** The points of a contact follow the first solid as it is moved along its path. */
export function solidAgainstContact(a: Solid, contact: Solid, collision: Collision): void {
  collision.start(contact.v);
  for (let i = 0; i < contact.source.pointCount; i++) {
    const point = v128.load(contact.source.points + 16 * i);
    collision.addPoint(add(a.centre, point), dot(sub(add(a.centre, point), contact.centre), contact.v) + wOf(point));
  }
  collision.hasFeatures = false;
}
