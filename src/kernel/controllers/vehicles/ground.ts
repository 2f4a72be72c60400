// Finds what a wheel stands on, among the colliders near its vehicle.
import { searchPlanes } from '../../broadphase/colliders';
import { mayCollide } from '../../broadphase/filter';
import { searchTree } from '../../broadphase/tree';
import { extentOf } from '../../geometry/bounds';
import { add, addScaled, dot, isZero, lengthOf, splat, sub, vector, weighted } from '../../math/vector';
import { scratchTop, take } from '../../memory/scratch';
import { NONE } from '../../memory/tables';
import { colliderAt, ShapeType } from '../../state/collider';
import { traitsAt } from '../../state/node';
import { Place } from '../../state/place';
import { settings } from '../../state/settings';
import { ONE_WAY_COSINE, oneWayOf } from '../../state/surface';
import { Drop } from './drop';
import { dropOnCollider } from './shapes';

/** The least that the scratch stack hands out. */
const LISTED_BYTES = 16;
/** Metres per second. A wheel that rises faster through a one-way shape has come from behind it. */
const PASSING_SPEED: f32 = 0.5;

/** Lists the colliders in a box that the wheels of a chassis may stand on. Returns where that begins, and it ends at the top of the scratch stack. */
export function listGrounds(chassis: i32, centre: v128, half: v128): usize {
  const list = scratchTop();
  // Far from the origin, the centre is rounded.
  const extent = add(half, splat(lengthOf(centre) * 1e-6));
  searchPlanes(listGround, chassis);
  searchTree(sub(centre, extent), add(centre, extent), listGround, chassis);
  return list;
}

function listGround(chassis: i32, id: i32): void {
  const collider = colliderAt(id);
  if (collider.body != chassis && collider.sensor == 0 && collider.type != ShapeType.Proxy && mayCollide(chassis, collider)) store<i32>(take(LISTED_BYTES), id);
}

/** The half extents of the box round the lower half of a wheel on its way down. Its middle is `depth` below the wheel's origin. */
// @inline
export function sweptExtent(drop: Drop, depth: f32): v128 {
  return weighted(f32x4.abs(drop.u), f32x4.abs(drop.v), f32x4.abs(drop.w), vector(drop.halfWidth, depth, drop.radius));
}

function isPassing(drop: Drop, id: i32): bool {
  const side = oneWayOf(colliderAt(id));
  if (isZero(side)) return false;
  return (
    dot(side, drop.normal) < ONE_WAY_COSINE || (id != drop.lastGround && dot(side, sub(drop.velocity, traitsAt(colliderAt(id).body).velocity)) > PASSING_SPEED)
  );
}

/** Leaves the highest contact within `reach` in `drop`, and returns its collider, or NONE. It leaves out one body. The order of the list does not matter. */
export function findGround(drop: Drop, origin: Place, reach: f32, list: usize, end: usize, skipped: i32 = NONE): i32 {
  const depth = (reach + drop.radius) * 0.5;
  const extent = sweptExtent(drop, depth);
  let ground = NONE;
  let distance = reach;
  let normal = drop.v;
  let point = drop.v;
  for (let at = list; at < end; at += LISTED_BYTES) {
    const id = load<i32>(at);
    const collider = colliderAt(id);
    if (collider.body == skipped) continue;
    const apart = f32x4.abs(addScaled(origin.to(collider), drop.v, depth));
    if (collider.type != ShapeType.Plane && (i32x4.bitmask(f32x4.gt(apart, add(extent, extentOf(collider)))) & 7) != 0) continue;
    drop.distance = reach;
    dropOnCollider(drop, origin, collider);
    if (drop.distance > distance || (drop.distance == distance && id > ground)) continue;
    if (settings().hasOneWay && isPassing(drop, id)) continue;
    ground = id;
    distance = drop.distance;
    normal = drop.normal;
    point = drop.point;
  }
  drop.distance = distance;
  drop.normal = normal;
  drop.point = point;
  return ground;
}
