// Where colliders are listed: bounded ones in the tree, and planes, which have no box, in a list of their own.
import { extentOf } from '../geometry/bounds';
import { add, narrowed, splat, sub } from '../math/vector';
import { NONE, table, TableId } from '../memory/tables';
import { Collider, colliderAt, ShapeType } from '../state/collider';
import { branchAt, insertLeaf, removeLeaf, searchTree } from './tree';

type Visitor = (subject: i32, collider: i32) => void;

/** Whether a collider has a leaf that still holds it. */
// @inline
export function isCovered(collider: Collider): bool {
  const centre = collider.narrowed;
  const extent = extentOf(collider);
  return collider.leaf != NONE && branchAt(collider.leaf).holds(sub(centre, extent), add(centre, extent));
}

export function listCollider(id: i32): void {
  const collider = colliderAt(id);
  if (collider.type == ShapeType.Plane) {
    table(TableId.Planes).push(id);
    return;
  }
  collider.paired.empty();
  const centre = collider.narrowed;
  const extent = extentOf(collider);
  collider.leaf = insertLeaf(id, sub(centre, extent), add(centre, extent), false);
}

export function unlistCollider(id: i32): void {
  const collider = colliderAt(id);
  if (collider.leaf != NONE) {
    removeLeaf(collider.leaf);
    collider.leaf = NONE;
    return;
  }
  if (collider.type != ShapeType.Plane) return;
  const planes = table(TableId.Planes);
  for (let i = 0; i < planes.count; i++) {
    if (planes.idAt(i) == id) store<i32>(planes.base + (i << 2), planes.idAt(--planes.count));
  }
}

// @inline
export function searchPlanes(visit: Visitor, subject: i32): void {
  const planes = table(TableId.Planes);
  for (let i = 0; i < planes.count; i++) visit(subject, planes.idAt(i));
}

/** Visits every plane, and every other collider whose box overlaps the box round a sphere. */
// @inline
export function searchColliders(x: f64, y: f64, z: f64, radius: f32, visit: Visitor, subject: i32): void {
  if (table(TableId.Colliders).count == 0) return;
  searchPlanes(visit, subject);
  const centre = narrowed(x, y, z);
  searchTree(sub(centre, splat(radius)), add(centre, splat(radius)), visit, subject);
}
