// A shape that moves in a straight line against a collider. A hit leaves the two in the first and the second Solid.
import { extentIn, listTriangles, triangleCollider } from '../geometry/meshes/search';
import { Triangle, TRIANGLE_BYTES } from '../geometry/meshes/triangle';
import { Collision, firstSolid, lastCollision, middleOfNearest, secondSolid, Solid } from '../geometry/solid';
import { least } from '../math/scalar';
import { add, dot, lengthOf, narrowed, sub, withW, zero } from '../math/vector';
import { releaseScratch, scratchTop, take } from '../memory/scratch';
import { Collider, isGeneral, ShapeType } from '../state/collider';
import { Hit } from '../state/hit';
import { Place } from '../state/place';
import { isTouch, lastStep, MOST_CAST_STEPS, nextStep, passes } from './advancement';
import { separate } from './convex/separation';
import { castAtMesh } from './mesh-cast';
import { collideSolids } from './pairs/table';

const ORIGIN = memory.data(offsetof<Place>(), 8);

/** The first distance up to `end` along a unit direction at which the two touch, or Infinity. */
export function castShape(moving: Collider, dx: f64, dy: f64, dz: f64, end: f64, target: Collider): f64 {
  if (moving.isMesh && target.type != ShapeType.Contact) return castMesh(moving, dx, dy, dz, end, target);
  if (target.isMesh) return castAtMesh(moving, dx, dy, dz, end, target);
  const first = firstSolid();
  const second = secondSolid();
  const collision = lastCollision();
  const origin = changetype<Place>(ORIGIN);
  first.loadCollider(moving, moving);
  collision.prepare(0, Infinity);
  for (let step = 0, distance = 0.0; step < MOST_CAST_STEPS && distance <= end && distance < Infinity; step++) {
    origin.x = moving.x + distance * dx;
    origin.y = moving.y + distance * dy;
    origin.z = moving.z + distance * dz;
    second.loadCollider(target, origin);
    const separation = separationOf(first, second, collision);
    if (end == 0) return separation <= 0 ? 0 : Infinity;
    const closing = -dot(collision.normal, narrowed(dx, dy, dz));
    const size = least(first.minExtent, second.minExtent);
    if (passes(separation, closing, size)) break;
    if (isTouch(separation, size, lengthOf(second.centre))) return max(0, distance + lastStep(separation, closing));
    distance += nextStep(separation, closing);
  }
  return Infinity;
}

/** Along the normal that it leaves in the collision. */
export function separationOf(first: Solid, second: Solid, collision: Collision): f32 {
  const isAnyGeneral = isGeneral(first.type) || isGeneral(second.type);
  if (isAnyGeneral && !second.source.isFlat) separate(first, second, collision);
  else collideSolids(first, second, collision);
  if (isAnyGeneral || second.type == ShapeType.Contact) return collision.separation;
  const normal = collision.normal;
  return dot(normal, sub(first.centre, second.centre)) - first.extentAlong(normal) - second.extentAlong(normal) - first.radius - second.radius;
}

/** A mesh moves only past sensors. Each of its triangles that is near the target is cast by itself. */
function castMesh(mesh: Collider, dx: f64, dy: f64, dz: f64, end: f64, target: Collider): f64 {
  const halfPath = narrowed(dx * end * 0.5, dy * end * 0.5, dz * end * 0.5);
  const collider = take(offsetof<Collider>());
  const list = target.isFlat
    ? listTriangles(mesh, mesh, zero(), mesh.solidHalf, withW(target.solidV, dot(target.solidV, mesh.to(target)) + (end as f32)))
    : listTriangles(mesh, mesh, sub(mesh.to(target), halfPath), add(extentIn(mesh, target), f32x4.abs(mesh.solidAxes.transposedTimes(halfPath))), zero());
  let nearest = Infinity;
  for (let at = list, last = scratchTop(); at < last && nearest > 0; at += TRIANGLE_BYTES) {
    nearest = min(nearest, castShape(triangleCollider(collider, changetype<Triangle>(at), mesh, mesh), dx, dy, dz, end, target));
  }
  releaseScratch(collider);
  return nearest;
}

/** After a `castShape` that hit: moves a hit from the centre of the moving shape to the middle of the points that touch. Returns their separation. */
export function describeHit(hit: Hit): f32 {
  const collision = lastCollision();
  // Where a pair of edges ties with a face, only the face gives the right points.
  collision.bias = 0.1;
  collideSolids(firstSolid(), secondSolid(), collision);
  hit.shift(middleOfNearest(collision.points, collision.count, least(firstSolid().minExtent, secondSolid().minExtent) * 1e-3));
  hit.setNormal(collision.normal);
  return collision.separation;
}
