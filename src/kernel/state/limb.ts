// A limb is a kinematic sphere or capsule that is near skinned cloth. It swings too fast for the planes of ordinary contacts, and nothing can push
// it back. So the cloth's vertices have no pairs with it, and ../solver/cloth/limbs.ts holds them outside it in each substep.
import { isZero } from '../math/vector';
import { NONE } from '../memory/tables';
import { Collider, colliderAt, ShapeType } from './collider';
import { Deformable, DeformableFlag } from './deformable';
import { nodeAt, NodeFlag } from './node';
import { Pair } from './pair';
import { oneWayOf, surfaceVelocityOf } from './surface';

export function isLimbOf(deformable: Deformable, collider: Collider): bool {
  if (!deformable.has(DeformableFlag.Skinned) || (collider.type != ShapeType.Sphere && collider.type != ShapeType.Capsule)) return false;
  const isPlain = collider.sensor == 0 && collider.owner == NONE && isZero(oneWayOf(collider)) && isZero(surfaceVelocityOf(collider));
  return isPlain && nodeAt(collider.body).has(NodeFlag.Kinematic);
}

/** The limb in a pair of a deformable's proxy, if that has one. */
export function limbIn(deformable: Deformable, pair: Pair): Collider | null {
  if (!deformable.has(DeformableFlag.Skinned) || !pair.isRigid) return null;
  const collider = colliderAt(pair.a == deformable.proxy ? pair.collider : pair.ownCollider);
  return isLimbOf(deformable, collider) ? collider : null;
}
