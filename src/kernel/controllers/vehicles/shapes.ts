// Drops a wheel on to one collider. Planes, boxes and meshes have closed forms, and the rest take the general shape cast.
import { listTriangles } from '../../geometry/meshes/search';
import { Triangle, TRIANGLE_BYTES } from '../../geometry/meshes/triangle';
import { componentOf } from '../../math/rotation';
import { least } from '../../math/scalar';
import { add, addScaled, dot, lengthOf, scale, sub, vector, weighted, withoutW, withW, wOf, xOf, yOf, zero, zOf } from '../../math/vector';
import { clearBytes, releaseScratch, scratchTop } from '../../memory/scratch';
import { itemAt } from '../../memory/tables';
import { partInWay } from '../../narrowphase/custom/casts';
import { castShape, describeHit } from '../../narrowphase/shape-cast';
import { Collider, ShapeType } from '../../state/collider';
import { Hit } from '../../state/hit';
import { Place } from '../../state/place';
import { Drop, EDGE_MARGIN, STEEPEST } from './drop';

const PROBE = memory.data(offsetof<Collider>() + 16, 16);
const AXES = memory.data(3 * offsetof<Place>(), 16);
const HIT = memory.data(offsetof<Hit>(), 16);

/** `origin` is the wheel's centre at full compression. */
export function dropOnCollider(drop: Drop, origin: Place, collider: Collider): void {
  if (collider.isMesh) dropOnMesh(drop, origin, collider);
  else if (collider.type == ShapeType.Plane) dropOnPlane(drop, origin, collider);
  else if (collider.type == ShapeType.Box) dropOnBox(drop, origin, collider);
  // A custom shape gives only the first part in the way. If that is a wall beside the wheel, a smaller wheel may still find the floor.
  else if (!castAt(drop, origin, collider, 1) && collider.type == ShapeType.Custom) castAt(drop, origin, collider, 0.25);
}

function dropOnPlane(drop: Drop, origin: Place, plane: Collider): void {
  const normal = plane.solidV;
  if (dot(normal, drop.v) < STEEPEST) return;
  const depth = (plane.x - origin.x) * plane.vx + (plane.y - origin.y) * plane.vy + (plane.z - origin.z) * plane.vz;
  const distance = drop.toPlane(normal, scale(normal, depth as f32));
  drop.offer(distance, normal, drop.treadPoint(normal, distance));
}

function dropOnBox(drop: Drop, origin: Place, box: Collider): void {
  const axes = box.solidAxes;
  const centre = origin.to(box);
  const cosines = axes.transposedTimes(drop.v);
  for (let axis = 0; axis < 3; axis++) {
    const cosine = componentOf(cosines, axis);
    if (abs(cosine) < STEEPEST) continue;
    const normal = scale(axes.column(axis), copysign<f32>(1, cosine));
    const middle = addScaled(centre, normal, componentOf(box.solidHalf, axis));
    const distance = drop.toPlane(normal, middle);
    // The whole box is behind this plane.
    if (distance >= drop.distance) return;
    const point = drop.treadPoint(normal, distance);
    const isPast = i32x4.bitmask(f32x4.gt(f32x4.abs(axes.transposedTimes(sub(drop.rimPoint(normal, point), middle))), box.solidHalf));
    if ((isPast & 7 & ~(1 << axis)) == 0) {
      drop.offer(distance, normal, point);
      return;
    }
    const s = scale(axes.column((axis + 1) % 3), componentOf(box.solidHalf, (axis + 1) % 3));
    const t = scale(axes.column((axis + 2) % 3), componentOf(box.solidHalf, (axis + 2) % 3));
    drop.meetEdge(add(add(middle, s), t), sub(add(middle, s), t));
    drop.meetEdge(add(sub(middle, s), t), sub(sub(middle, s), t));
    drop.meetEdge(add(add(middle, t), s), sub(add(middle, t), s));
    drop.meetEdge(add(sub(middle, t), s), sub(sub(middle, t), s));
  }
}

/** Faces come first, since the one under the wheel rules out the edges of all that lie in its plane. */
function dropOnMesh(drop: Drop, origin: Place, mesh: Collider): void {
  const axes = mesh.solidAxes;
  const depth = (drop.distance + drop.radius) * 0.5;
  const half = weighted(
    f32x4.abs(axes.transposedTimes(drop.u)),
    f32x4.abs(axes.transposedTimes(drop.v)),
    f32x4.abs(axes.transposedTimes(drop.w)),
    vector(drop.halfWidth, depth, drop.radius),
  );
  const list = listTriangles(mesh, origin, scale(drop.v, -depth), withoutW(half), zero());
  const end = scratchTop();
  for (let at = list; at < end; at += TRIANGLE_BYTES) {
    const triangle = changetype<Triangle>(at);
    const cosine = dot(triangle.normal, drop.v);
    const normal = scale(withoutW(triangle.normal), copysign<f32>(1, cosine));
    const distance: f32 = (triangle.isOneSided ? cosine : abs(cosine)) < STEEPEST ? Infinity : drop.toPlane(normal, triangle.u);
    triangle.normal = withW(triangle.normal, distance);
    if (!(distance < drop.distance)) continue;
    const point = drop.treadPoint(normal, distance);
    if (triangle.holds(drop.rimPoint(normal, point), 0)) drop.offer(distance, normal, point);
  }
  for (let at = list; at < end; at += TRIANGLE_BYTES) {
    const triangle = changetype<Triangle>(at);
    if (!(wOf(triangle.normal) + EDGE_MARGIN * drop.radius < drop.distance)) continue;
    drop.meetEdge(triangle.u, triangle.v);
    drop.meetEdge(triangle.v, triangle.w);
    drop.meetEdge(triangle.w, triangle.u);
  }
  releaseScratch(list);
}

/** Casts a cylinder of this share of the wheel's size, whose lowest point is the wheel's. Returns false if it met a wall. */
function castAt(drop: Drop, origin: Place, collider: Collider, size: f32): bool {
  const probe = probeOf(drop, origin, size);
  const down = f32x4.neg(drop.v);
  const target = collider.type == ShapeType.Custom ? partInWay(probe, xOf(down), yOf(down), zOf(down), drop.distance, collider, false) : collider;
  if (target == null) return true;
  const way = castShape(probe, xOf(down), yOf(down), zOf(down), drop.distance, target) as f32;
  if (!(way < drop.distance)) return true;
  const hit = changetype<Hit>(HIT);
  hit.widen(addScaled(origin.to(probe), down, way));
  const separation = describeHit(hit);
  const normal = vector(hit.normalX as f32, hit.normalY as f32, hit.normalZ as f32);
  const cosine = dot(normal, drop.v);
  if (!(cosine >= STEEPEST)) return false;
  drop.offer(way > 0 ? way : least(separation, 0) / cosine, normal, hit.narrowed);
  return true;
}

function probeOf(drop: Drop, origin: Place, size: f32): Collider {
  const probe = changetype<Collider>(PROBE);
  const radius = drop.radius * size;
  const halfWidth = drop.halfWidth * size;
  clearBytes(PROBE, offsetof<Collider>());
  probe.set(origin.x, origin.y, origin.z);
  probe.shift(scale(drop.v, radius - drop.radius));
  probe.type = ShapeType.Frustum;
  probe.halfX = probe.halfZ = radius;
  probe.halfY = halfWidth;
  probe.setForm(vector(radius, halfWidth, radius));
  probe.innerRadius = least(radius, halfWidth);
  probe.outerRadius = lengthOf(vector(radius, halfWidth, 0));
  itemAt<Place>(AXES, 0).widen(drop.w);
  itemAt<Place>(AXES, 1).widen(drop.u);
  itemAt<Place>(AXES, 2).widen(drop.v);
  probe.setAxes(AXES, drop.w, drop.u, drop.v);
  return probe;
}
