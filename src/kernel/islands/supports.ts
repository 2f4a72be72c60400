// What bears a heavy load on bounded cloth in place of its light vertices: the pins round it, or something static behind it.
import { distanceTo } from '../geometry/distance';
import { least, most } from '../math/scalar';
import { add, addScaled, dot, lengthOf, scale, unitOf, withW, wOf, zero } from '../math/vector';
import { NONE, TableId } from '../memory/tables';
import { Candidate } from '../narrowphase/deformables/candidate';
import { colliderAt, ShapeType } from '../state/collider';
import { NO_ROUTE } from '../state/cooked';
import { Deformable, restBetween } from '../state/deformable';
import { firstKey, nextKey } from '../state/edge';
import { manifoldAt } from '../state/manifold';
import { nodeAt, NodeFlag } from '../state/node';
import { pairAt } from '../state/pair';
import { TriangleContactKind } from '../state/triangle-contact';

/** The length of the mean direction from the pins, up to which they count as lying all round. Far below a row of them it is nearly 1. */
const MOST_PIN_BIAS: f32 = 0.5;

/** The least cosine between the normals of a load's contact and of what lies behind the cloth, for the cloth to be pinched between them. */
const LEAST_OPPOSITION: f32 = 0.7;

/** See `TriangleContact.backing`. */
export function backingOf(contact: Candidate, deformable: Deformable): v128 {
  const id = deformable.nodeOf(mainCornerOf(contact));
  const vertex = nodeAt(id);
  for (let key = firstKey(TableId.Pairs, id); key != NONE; key = nextKey(TableId.Pairs, key)) {
    const pair = pairAt(key >> 1);
    if (!pair.isContact || pair.collider == NONE || (nodeAt(pair.b).flags & (NodeFlag.Fixed | NodeFlag.Kinematic)) != NodeFlag.Fixed) continue;
    const manifold = manifoldAt(pair.isRigid ? pair.manifold : NONE);
    const plane = pair.isRigid
      ? withW(manifold.normal, manifold.separation + vertex.radius)
      : distanceTo(colliderAt(pair.collider), vertex.x, vertex.y, vertex.z);
    const opposition = dot(plane, contact.plane);
    if (opposition < LEAST_OPPOSITION) continue;
    const point = add(
      addScaled(scale(contact.second, -contact.weight(2)), contact.third, contact.kind == TriangleContactKind.Triangle ? -contact.weight(3) : 0),
      vertex.to(nodeAt(contact.base)),
    );
    return withW(plane, wOf(contact.plane) / opposition + most(wOf(plane) + dot(plane, point) - vertex.radius, 0));
  }
  return zero();
}

/** The vertex of the deformable that has the greatest weight in the contact. */
export function mainCornerOf(contact: Candidate): i32 {
  const third: f32 = contact.kind == TriangleContactKind.Triangle ? contact.weight(3) : 0;
  return contact.corner(third < least(contact.weight(1), contact.weight(2)) ? 2 : i32(contact.weight(2) < contact.weight(1)));
}

/**
 * Whether pins lie on all sides of a contact, so that the cloth cannot slide off what presses there: at rest, the mean of the directions from them
 * is short. The first contact of a pair decides for all of them.
 */
export function isAmongPins(contact: Candidate, deformable: Deformable): bool {
  if (!isNaN(contact.pinBias)) return contact.pinBias < MOST_PIN_BIAS;
  let sum = zero();
  for (let vertex = 0; deformable.routes > 0 && vertex < deformable.vertices; vertex++) {
    const route = deformable.routeOf(vertex, 0);
    const isHeld = route.pin != NONE && route.parent == NO_ROUTE;
    if (isHeld) sum = add(sum, withW(unitOf(restBetween(deformable, vertex, contact.corner(0))), 1));
  }
  contact.pinBias = wOf(sum) > 0 ? lengthOf(sum) / wOf(sum) : 1;
  return contact.pinBias < MOST_PIN_BIAS;
}

/** A particle, a sphere or a capsule. The other shapes have warm-started contacts with the vertices, which bear them. */
// @inline
export function isRound(contact: Candidate): bool {
  return contact.rigid == null || contact.collider.type == ShapeType.Sphere || contact.collider.type == ShapeType.Capsule;
}
