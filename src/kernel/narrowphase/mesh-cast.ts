// A convex shape that moves in a straight line against a mesh. Its box walks the tree, and each triangle is met from a point of the path near it.
import { beginVisits, Corners, depthUnder, meshOf, visitLeaf } from '../geometry/meshes/corners';
import { distanceToMesh, nearestTriangle } from '../geometry/meshes/distance';
import { meshLine } from '../geometry/meshes/rays';
import { currentSearch, extentIn, meshStack, normalOf, offerTriangle, searchFrom, toAxesOf } from '../geometry/meshes/search';
import { Triangle } from '../geometry/meshes/triangle';
import { firstSolid, lastCollision, secondSolid, Solid } from '../geometry/solid';
import { walkLine } from '../geometry/trees/walk';
import { cross } from '../math/rotation';
import { least, most } from '../math/scalar';
import { add, addScaled, dot, greater, lengthOf, lesser, narrowed, scale, splat, sub, sumOf, unitOf, withoutW, wOf, xOf, yOf, zero, zOf } from '../math/vector';
import { Collider, ShapeType } from '../state/collider';
import { Place } from '../state/place';
import { isTouch, lastStep, MOST_CAST_STEPS, nextStep, passes } from './advancement';
import { separate } from './convex/separation';

/** It begins with the start of the path, in the frame of the mesh's vertices. */
@unmanaged
class MeshCast extends Place {
  directionX: f64;
  directionY: f64;
  directionZ: f64;
  /** To the nearest hit so far, or the reach. */
  distance: f64;
  /** To the origin from which the current triangle is met. */
  near: f64;
  /** Along the world's axes. */
  direction: v128;
  /** Of the moving shape, along the mesh's axes. */
  extent: v128;
  /** Of that hit, which is −1 if there is none. */
  normal: v128;
  triangle: i32;
  isOverlapTest: bool;
}

const CAST = memory.data(offsetof<MeshCast>(), 16);
const NEAREST = memory.data(offsetof<Solid>(), 16);

// @inline
function meshCast(): MeshCast {
  return changetype<MeshCast>(CAST);
}

/** The triangle that the last `castAtMesh` hit. */
// @inline
export function triangleHit(): i32 {
  return meshCast().triangle;
}

/** As `castShape`. */
export function castAtMesh(moving: Collider, dx: f64, dy: f64, dz: f64, end: f64, target: Collider): f64 {
  const cast = meshCast();
  const mesh = meshOf(target);
  const search = searchFrom(target, moving.x, moving.y, moving.z);
  firstSolid().loadCollider(moving, moving);
  lastCollision().prepare(0, Infinity);
  cast.triangle = -1;
  if (mesh.columns != 0 && depthUnder(mesh, search) > 0) return meetFromBelow(moving, target);
  cast.x = search.x;
  cast.y = search.y;
  cast.z = search.z;
  toAxesOf(target, dx, dy, dz, changetype<Place>(CAST + offsetof<MeshCast>('directionX')));
  cast.direction = narrowed(dx, dy, dz);
  cast.distance = end;
  cast.isOverlapTest = end == 0;
  cast.extent = add(extentIn(target, moving), withoutW(splat(mesh.rounding as f32)));
  search.visit = meetTriangle;
  meshLine().aim(narrowed(cast.x, cast.y, cast.z), narrowed(cast.directionX, cast.directionY, cast.directionZ), cast.extent, end as f32);
  beginVisits(mesh, search, approachTriangle);
  walkLine(changetype<usize>(mesh), mesh.root, meshLine(), meshStack(), visitLeaf);
  if (cast.triangle < 0) return Infinity;
  firstSolid().centre = zero();
  secondSolid().copy(changetype<Solid>(NEAREST));
  lastCollision().hint = cast.normal;
  return cast.distance;
}

/** What starts under a height field meets the plane of the nearest point of its surface. */
function meetFromBelow(moving: Collider, field: Collider): f64 {
  const nearest = distanceToMesh(field, moving.x, moving.y, moving.z);
  const plane = secondSolid();
  plane.loadCollider(field, moving);
  plane.type = ShapeType.Plane;
  plane.v = withoutW(nearest);
  plane.centre = scale(plane.v, -wOf(nearest));
  meshCast().triangle = nearestTriangle();
  return 0;
}

/** Moves the search to the part of the path where the shape's box overlaps the triangle's. */
function approachTriangle(corners: Corners): void {
  const cast = meshCast();
  const search = currentSearch();
  const a = narrowed(corners.at(0).x, corners.at(0).y, corners.at(0).z);
  const b = narrowed(corners.at(1).x, corners.at(1).y, corners.at(1).z);
  const c = narrowed(corners.at(2).x, corners.at(2).y, corners.at(2).z);
  const low = lesser(lesser(a, b), c);
  const high = greater(greater(a, b), c);
  let near = meshLine().entryInto(low, high) as f64;
  if (near == Infinity) return;
  let far = min(cast.distance, near + sumOf(sub(high, low)) + sumOf(cast.extent) * 2);
  if (sumOf(sub(high, low)) > sumOf(cast.extent) * 16) {
    // A large triangle's plane says more than its box.
    const normal = normalOf(corners);
    const from = corners.at(0).to(cast);
    const rate = dot(normal, narrowed(cast.directionX, cast.directionY, cast.directionZ));
    const room = (dot(f32x4.abs(normal), cast.extent) * 2 + lengthOf(from) * 1e-6) / abs(rate);
    if (room < Infinity) near = max<f64>(near, -dot(normal, from) / rate - room);
    if (room < Infinity) far = min<f64>(far, -dot(normal, from) / rate + room);
    if (near > far) return;
  }
  cast.near = near = max(near - sumOf(cast.extent) * 0.05, 0);
  search.x = cast.x + near * cast.directionX;
  search.y = cast.y + near * cast.directionY;
  search.z = cast.z + near * cast.directionZ;
  const middle = scale(narrowed(cast.directionX, cast.directionY, cast.directionZ), ((far - near) * 0.5) as f32);
  search.enclose(middle, withoutW(add(cast.extent, f32x4.abs(middle))));
  offerTriangle(corners);
}

/** Whether the whole path is to one side of a triangle, by a plane along the path and one of its sides or the shape's axis. */
function isBeside(triangle: Triangle): bool {
  const shape = firstSolid();
  for (let side = 0; side < 4; side++) {
    const across = unitOf(cross(meshCast().direction, side == 3 ? shape.v : sub(triangle.column(side == 2 ? 0 : side + 1), triangle.column(side))));
    let heights = triangle.transposedTimes(across);
    // Toward the triangle.
    const sign = copysign<f32>(1, sumOf(heights));
    heights = scale(heights, sign);
    if (least(least(xOf(heights), yOf(heights)), zOf(heights)) > shape.reachAlong(scale(across, sign)) * 1.001) return true;
  }
  return false;
}

function meetTriangle(triangle: Triangle): void {
  const cast = meshCast();
  const first = firstSolid();
  const second = secondSolid();
  const collision = lastCollision();
  const reach = (cast.distance - cast.near) as f32;
  const size = least(first.minExtent, first.bound);
  first.centre = zero();
  triangle.face(scale(cast.direction, -cast.near as f32));
  // Its plane is the first that separates them. So a shape slides over the inner edges of what it rests on.
  let normal = triangle.normal;
  const lowest = addScaled(first.support(f32x4.neg(normal)), normal, -first.radius);
  let separation = triangle.heightOf(lowest);
  let closing = -dot(normal, cast.direction);
  // An overlap with the plane is excused only if it was as shallow where the cast began.
  const isClear = passes(separation > 0 ? separation : separation + closing * (cast.near as f32), closing, size);
  if (cast.isOverlapTest ? separation > 0 : isClear || separation > most(closing * reach, 0)) return;
  let way: f32 = separation > 0 ? separation / closing : 0;
  second.loadTriangle(triangle, currentSearch().collider);
  if (!(separation > 0 && triangle.holds(addScaled(lowest, cast.direction, way), 0))) {
    if (!cast.isOverlapTest && isBeside(triangle)) return;
    collision.hint = zero();
    for (let step = 0; ; step++) {
      first.centre = scale(cast.direction, way);
      separate(first, second, collision);
      normal = collision.normal;
      separation = collision.separation;
      closing = -dot(normal, cast.direction);
      if (cast.isOverlapTest ? separation > 0 : passes(separation, closing, size) || step == MOST_CAST_STEPS) return;
      if (isTouch(separation, size, way + second.bound)) break;
      way += nextStep(separation, closing);
      if (way > reach) return;
    }
    way += lastStep(separation, closing);
  }
  const distance = max(cast.near + way, 0);
  if (distance > cast.distance || (distance == cast.distance && cast.triangle >= 0 && cast.triangle < triangle.index)) return;
  cast.distance = distance;
  cast.triangle = triangle.index;
  cast.normal = normal;
  meshLine().reach = distance as f32;
  second.centre = addScaled(second.centre, cast.direction, (cast.near - distance) as f32);
  changetype<Solid>(NEAREST).copy(second);
}
