// What skinned cloth and its limbs (../state/limb.ts) mean for waking and for contacts.
import { collidesWith } from '../broadphase/filter';
import { distanceTo } from '../geometry/distance';
import { wOf } from '../math/vector';
import { NONE } from '../memory/tables';
import { Collider } from '../state/collider';
import { Deformable, deformableAt } from '../state/deformable';
import { limbIn } from '../state/limb';
import { nodeAt, NodeFlag, traitsAt } from '../state/node';
import { Pair } from '../state/pair';
import { rigidOf } from '../state/rigid';
import { Skin, skinAt } from '../state/skin';
import { wake, wakeDeformable } from './wake';

/** It stays awake while its skin or a limb moves, however slowly. */
export function keepSkinAwake(skin: Skin): void {
  const deformable = deformableAt(skin.deformable);
  if (deformable.isAwake) traitsAt(deformable.leader).sleepTime = 0;
  else wakeDeformable(skin.deformable);
}

/** In longest sides of a triangle: a limb of this radius cannot slip between three vertices. */
const BLUNT_RADIUS: f32 = 0.75;

/** `wasMet` is whether the pair was a contact in its last interval. Returns whether the vertices do all, so that it needs no triangle contacts. */
export function meetLimb(deformable: Deformable, pair: Pair, wasMet: bool): bool {
  const limb = limbIn(deformable, pair);
  if (limb == null) return false;
  const skin = skinAt(deformable.skin);
  if (skin.isTurning) return true;
  // As a contact, it wakes the cloth when the limb is changed or removed.
  pair.isContact = true;
  if (wOf(nodeAt(limb.body).travel) + rigidOf(limb.body).sweep > 0) keepSkinAwake(skin);
  if (!wasMet) displaceIfInside(skin, limb);
  return nodeAt(limb.body).has(NodeFlag.Dynamic) || (limb.radius as f32) + deformable.thinnest >= BLUNT_RADIUS * deformable.longest;
}

/** Cloth in which a limb has appeared is projected out of it, with no gain of speed. */
function displaceIfInside(skin: Skin, limb: Collider): void {
  for (let vertex = 0; vertex < skin.vertices; vertex++) {
    const id = skin.bindingOf(vertex).node;
    const node = nodeAt(id);
    if (id == NONE || node.has(NodeFlag.Fixed | NodeFlag.Disabled) || wOf(distanceTo(limb, node.x, node.y, node.z)) > 0.5 * node.radius) continue;
    if (!collidesWith(id, limb)) continue;
    wake(id);
    node.flags |= NodeFlag.Displaced;
    return;
  }
}
