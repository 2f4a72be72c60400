// Adding, changing and removing the colliders of a body. A change is bracketed by `liftBody` and `placeBody`.
import { extentOf, listCollider, unlistCollider } from '../broadphase/colliders';
import { forgetPairs, pairCollider } from '../broadphase/pairs';
import { wakeTouched } from '../islands/wake';
import { lengthOf, wOf } from '../math/vector';
import { wakeOverlapped } from '../narrowphase/contacts';
import { distanceTo } from '../narrowphase/shapes';
import { colliderAt, ShapeType } from '../state/collider';
import { NONE, table, TableId } from '../state/memory';
import { nodeAt, NodeFlag, traitsAt } from '../state/node';

export function addCollider(body: i32): i32 {
  const wanted = table(TableId.Colliders).count + 2;
  table(TableId.Branches).reserve(2 * wanted);
  table(TableId.Planes).reserve(wanted);
  const id = table(TableId.Colliders).acquire();
  colliderAt(id).body = body;
  colliderAt(id).nextOfBody = traitsAt(body).firstCollider;
  traitsAt(body).firstCollider = id;
  return id;
}

/** Takes a body out of play, and wakes what lay on it. */
export function liftBody(body: i32): void {
  wakeTouched(body);
  forgetPairs(body);
  for (let id = traitsAt(body).firstCollider; id != NONE; id = colliderAt(id).nextOfBody) unlistCollider(id);
}

export function placeBody(body: i32): void {
  if (nodeAt(body).has(NodeFlag.Disabled)) return;
  for (let id = traitsAt(body).firstCollider; id != NONE; id = colliderAt(id).nextOfBody) {
    const collider = colliderAt(id);
    listCollider(id);
    pairCollider(id, collider.type == ShapeType.Plane ? Infinity : 1.001 * lengthOf(extentOf(collider)));
  }
  wakeOverlapped(body);
}

/** The body must have been lifted. */
export function removeColliders(body: i32): void {
  const traits = traitsAt(body);
  while (traits.firstCollider != NONE) {
    const id = traits.firstCollider;
    traits.firstCollider = colliderAt(id).nextOfBody;
    table(TableId.Colliders).release(id);
  }
}

export function distanceToBody(body: i32, x: f64, y: f64, z: f64): f32 {
  let nearest: f32 = Infinity;
  for (let id = traitsAt(body).firstCollider; id != NONE; id = colliderAt(id).nextOfBody) {
    nearest = min(nearest, wOf(distanceTo(colliderAt(id), x, y, z)));
  }
  return nearest;
}
