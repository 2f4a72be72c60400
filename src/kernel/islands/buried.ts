// A linked particle that is deep inside a solid makes no contact with it. Its neighbours may be nearer to other faces, and contacts would then stretch
// the cloth or the rope round the solid, and fling it when it slipped off. It is drawn toward the surface instead, by a force that its links can bear.
import { collidesWith } from '../broadphase/filter';
import { distanceTo } from '../geometry/distance';
import { dot, lengthOf, wOf } from '../math/vector';
import { NONE, TableId } from '../memory/tables';
import { Collider, colliderAt, ShapeType } from '../state/collider';
import { farNode, firstKey, nextKey } from '../state/edge';
import { linkAt, LinkFlag } from '../state/link';
import { Node, nodeAt, NodeFlag } from '../state/node';
import { Pair } from '../state/pair';
import { settings } from '../state/settings';

/** In radii: the depth from which it is buried. */
const BURIED_DEPTH: f32 = 1.5;
/** The same for cloth, which a contact so deep would squeeze out at speed. That does not hold for something fixed that it lies on. */
const PINCHED_DEPTH: f32 = 0.5;
/** In the same: a contact that is not this deep holds, whatever its neighbours do. */
export const SUSPECT_DEPTH: f32 = 0.1;

/** For a pair whose first node may be such a particle. */
// @inline
export function isBuried(pair: Pair, a: Node, separation: f32): bool {
  return separation < -SUSPECT_DEPTH * a.radius && a.has(NodeFlag.Particle) && pair.collider != NONE && isBuriedIn(pair.a, colliderAt(pair.collider));
}

/**
 * One that is linked to a deep particle counts too. Its contact would drag that to the surface, and then the next, against those on the far side.
 */
export function isBuriedIn(id: i32, solid: Collider): bool {
  if (firstKey(TableId.Links, id) == NONE || !hasInside(solid)) return false;
  const isDeep = isDeepIn(id, solid);
  for (let key = firstKey(TableId.Links, id); key != NONE; key = nextKey(TableId.Links, key)) {
    if (!linkAt(key >> 1).has(LinkFlag.Inert) && (isDeep || isDeepIn(farNode(TableId.Links, key), solid))) return true;
  }
  return false;
}

/** A plane does not count, since it has only one face. */
// @inline
export function hasInside(solid: Collider): bool {
  return !solid.isMesh && solid.type != ShapeType.Plane && solid.type != ShapeType.Triangle;
}

function isDeepIn(id: i32, solid: Collider): bool {
  const node = nodeAt(id);
  if (!node.has(NodeFlag.Particle)) return false;
  const plane = distanceTo(solid, node.x, node.y, node.z);
  const isOnTop = dot(plane, settings().gravity) * -2 >= lengthOf(settings().gravity);
  const depth = node.has(NodeFlag.Cloth) && (!isOnTop || nodeAt(solid.body).has(NodeFlag.Dynamic)) ? PINCHED_DEPTH : BURIED_DEPTH;
  return wOf(plane) < (1 - depth) * node.radius && collidesWith(id, solid);
}
