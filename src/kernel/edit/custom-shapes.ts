// Editing custom shapes. Sleeping objects do not query a custom shape, so the shape has to say where it has changed.
import { searchGrid } from '../broadphase/grid';
import { searchTree } from '../broadphase/tree';
import { extentOf } from '../geometry/bounds';
import { wakeIfFree } from '../islands/wake';
import { releaseWheels } from '../islands/wheels';
import { add, lengthOf, narrowed, sub } from '../math/vector';
import { boxIn } from '../narrowphase/custom/parts';
import { colliderAt } from '../state/collider';
import { nodeAt, NodeFlag } from '../state/node';
import { settings } from '../state/settings';

/** Wakes what is near a box in the frame of a collider. */
export function wakeWithin(collider: i32, lowU: f64, lowV: f64, lowW: f64, highU: f64, highV: f64, highW: f64): void {
  const box = boxIn(colliderAt(collider), lowU, lowV, lowW, highU, highV, highW);
  const centre = narrowed(box.x, box.y, box.z);
  const extent = extentOf(box);
  searchTree(sub(centre, extent), add(centre, extent), wakeCollider, 0);
  releaseWheels(colliderAt(collider).body, wakeIfFree);
  searchGrid(box.x, box.y, box.z, lengthOf(extent), 0, wakeParticle, 0);
}

function wakeCollider(_subject: i32, collider: i32): void {
  wakeIfFree(colliderAt(collider).body);
}

function wakeParticle(_subject: i32, particle: i32): bool {
  wakeIfFree(particle);
  return true;
}

/** Flags a body whose pairs may be parent pairs. Call it before `placeBody`. */
export function markCustom(body: i32): void {
  nodeAt(body).flags |= NodeFlag.Custom;
  settings().hasCustoms = true;
}
