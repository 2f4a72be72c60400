// A limb is a sphere or capsule of a moving body that is near skinned cloth. It swings too fast for the planes of ordinary contacts. Nor may the cloth
// push it back: a skin cannot give way, so a body that moves that skin would be flung. So the cloth's vertices have no pairs with it, and ../solver/cloth/limbs.ts holds them outside it in each substep.
import { isZero } from '../math/vector';
import { NONE } from '../memory/tables';
import { Collider, colliderAt, ShapeType } from './collider';
import { Deformable, DeformableFlag } from './deformable';
import { MOVING_BODY, nodeAt, traitsAt } from './node';
import { Pair } from './pair';
import { Rigid, rigidOf } from './rigid';
import { settings } from './settings';
import { oneWayOf, surfaceVelocityOf } from './surface';

export function isLimbOf(deformable: Deformable, collider: Collider): bool {
  if (!deformable.has(DeformableFlag.Skinned) || (collider.type != ShapeType.Sphere && collider.type != ShapeType.Capsule)) return false;
  const isPlain = collider.sensor == 0 && collider.owner == NONE && isZero(oneWayOf(collider)) && isZero(surfaceVelocityOf(collider));
  return isPlain && nodeAt(collider.body).has(MOVING_BODY);
}

/** The limb in a pair of a deformable's proxy, if that has one. */
export function limbIn(deformable: Deformable, pair: Pair): Collider | null {
  if (!deformable.has(DeformableFlag.Skinned) || !pair.isRigid) return null;
  const collider = colliderAt(pair.a == deformable.proxy ? pair.collider : pair.ownCollider);
  return isLimbOf(deformable, collider) ? collider : null;
}

/** Before a tick overwrites a dynamic body's previous pose. */
export function rememberLastTick(body: i32): void {
  const rigid = rigidOf(body);
  rigid.olderRotation = rigid.previousRotation;
  rigid.olderShift = i32x4.replace_lane(traitsAt(body).previous.to(nodeAt(body)), 3, settings().tick);
}

/** Whether it was awake as this tick began, so that `olderRotation` and `olderShift` hold. */
// @inline
export function hasLastTick(rigid: Rigid): bool {
  return i32x4.extract_lane(rigid.olderShift, 3) == (settings().tick as i32);
}
