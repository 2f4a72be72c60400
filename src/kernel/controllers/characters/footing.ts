// What a capsule stands on. Its round foot meets the edge of a step with a steep normal, so there the surfaces beside the edge decide.
import { distanceTo } from '../../geometry/distance';
import { Triangle } from '../../geometry/meshes/triangle';
import { mostOf } from '../../math/rotation';
import { least, most } from '../../math/scalar';
import { add, addScaled, dot, isZero, scale, splat, unitOf, withoutW, withW, wOf, xOf, yOf, zero, zOf } from '../../math/vector';
import { Collider, ShapeType } from '../../state/collider';
import { Firmness, mover, Obstacle, separationFrom } from './mover';
import { addPlane, clearPlanes, nearestInFront, planeCount } from './planes';

/** A cosine: a normal that is this near to another is the same. */
const SAME: f32 = 0.9999;
/** A sine: a contact whose normal rises by less than this is with a wall. */
const LEAST_RISE: f32 = 0.01;
/** In radii: what is this near is stood on. */
const REACH: f32 = 0.01;
/** In radii: how far beside a contact a surface is first looked for. If that fails, it is looked for four times as far. */
const BESIDE: f32 = 0.1;
const MOST_STEPS = 16;

@unmanaged
export class Footing {
  point: v128;
  /** That of the surface, which sets the pace on a slope. */
  normal: v128;
  /** That of the contact, along which it is borne. */
  bearing: v128;
  /** Metres from the capsule. */
  gap: f32;
  obstacle: Obstacle;
}

const FOOTING = memory.data(offsetof<Footing>(), 16);

/** Valid until the next call. It is null if nothing bears the capsule there. */
export function findFooting(at: v128): Footing | null {
  const state = mover();
  const footing = changetype<Footing>(FOOTING);
  const reach = REACH * state.radius;
  let rise: f32 = 0;
  let isSteepFound = false;
  for (let obstacle = state.first; obstacle != null; obstacle = obstacle!.next) {
    const plane = separationFrom(obstacle, at, reach);
    if (wOf(plane) > reach || dot(plane, state.up) <= most(rise, LEAST_RISE)) continue;
    if (!state.isWalkable(plane)) isSteepFound = true;
    else if (isFace(obstacle, plane) && takeFooting(footing, obstacle, at, plane, plane)) rise = dot(plane, state.up);
    else isSteepFound = true;
  }
  if (rise == 0) return isSteepFound && (findEdge(footing, at, reach) || findHollow(footing, at)) ? footing : null;
  // It may have just begun to rise over an edge.
  if (footing.gap > 2 * state.touch) findEdge(footing, at, 2 * state.touch);
  return footing;
}

function takeFooting(footing: Footing, obstacle: Obstacle, at: v128, plane: v128, normal: v128): bool {
  footing.obstacle = obstacle;
  footing.gap = wOf(plane);
  footing.point = pointOf(at, plane);
  footing.normal = withoutW(normal);
  footing.bearing = withoutW(plane);
  return true;
}

/** The obstacle's point, for a contact of the foot. */
// @inline
function pointOf(at: v128, plane: v128): v128 {
  return withoutW(addScaled(addScaled(at, mover().up, -mover().half), plane, -mover().radius - wOf(plane)));
}

function isFace(obstacle: Obstacle, normal: v128): bool {
  const triangle = obstacle.triangle;
  if (triangle != null) return abs(dot(normal, triangle.normal)) > SAME;
  const type = obstacle.shape.type;
  if (type == ShapeType.Box) return mostOf(f32x4.abs(obstacle.shape.solidAxes.transposedTimes(normal))) > SAME;
  return obstacle.shape.isFlat || type == ShapeType.Sphere;
}

/** Takes the least steep edge or curve that bears it. */
function findEdge(footing: Footing, at: v128, reach: f32): bool {
  const state = mover();
  let nearest: f32 = Infinity;
  for (let obstacle = state.first; obstacle != null; obstacle = obstacle!.next) {
    const plane = separationFrom(obstacle, at, reach);
    if (dot(plane, state.up) > LEAST_RISE) nearest = least(nearest, wOf(plane));
  }
  let rise: f32 = 0;
  for (let obstacle = state.first; obstacle != null; obstacle = obstacle!.next) {
    const plane = separationFrom(obstacle, at, reach);
    const isWalkable = state.isWalkable(plane);
    if (wOf(plane) > reach || dot(plane, state.up) <= most(rise, LEAST_RISE) || (!isWalkable && obstacle.firmness == Firmness.Light)) continue;
    const point = pointOf(at, plane);
    const outward = unitOf(state.level(plane));
    const drop: f32 = isWalkable ? 0 : riserBelow(point, outward);
    if (drop == Infinity) continue;
    const top = topBehind(point, outward, state.stepHeight - drop);
    // The edge of a triangle that is flush with a steep face is near too, but the face is nearer.
    if (isZero(top) && !(isWalkable && wOf(plane) <= nearest + state.touch * 0.1)) continue;
    takeFooting(footing, obstacle, at, plane, isZero(top) ? plane : top);
    rise = dot(plane, state.up);
  }
  return rise > 0;
}

/** How far below an edge there is ground in front of it, or Infinity if that is more than a step. */
function riserBelow(edge: v128, outward: v128): f32 {
  const state = mover();
  for (let beside = BESIDE * state.radius; beside < state.radius; beside *= 4) {
    const hit = castDown(addScaled(edge, outward, beside), state.stepHeight + 4 * state.touch);
    if (state.isWalkable(hit)) return wOf(hit);
  }
  return Infinity;
}

/** The normal of walkable ground behind an edge that is at most `room` higher, or zero. */
function topBehind(edge: v128, outward: v128, room: f32): v128 {
  const state = mover();
  for (let beside = BESIDE * state.radius; beside < state.radius; beside *= 4) {
    // The top may slope up or down from the edge.
    const above = most(room, 0) + beside;
    const hit = castDown(addScaled(addScaled(edge, outward, -beside), state.up, above), above + beside);
    if (state.isWalkable(hit)) return withoutW(hit);
  }
  return zero();
}

/** A ray down. xyz: the normal that it meets, or zero. w: the distance. */
function castDown(from: v128, reach: f32): v128 {
  const state = mover();
  let hit = withW(zero(), reach);
  for (let obstacle = state.first; obstacle != null; obstacle = obstacle!.next) {
    const triangle = obstacle.triangle;
    const met = triangle != null ? downToTriangle(from, triangle) : downToShape(from, obstacle.shape);
    if (wOf(met) == -Infinity) return zero();
    // Of two that meet there, the flatter is the one that is seen from above.
    const isFirst = wOf(met) < wOf(hit) - state.touch || (wOf(met) <= wOf(hit) + state.touch && dot(met, state.up) > dot(hit, state.up));
    if (wOf(met) >= 0 && isFirst) hit = met;
  }
  return hit;
}

/** Its w is below 0 for a miss. */
function downToTriangle(from: v128, triangle: Triangle): v128 {
  const up = mover().up;
  const rise = dot(triangle.normal, up);
  const way = triangle.heightOf(from) / rise;
  const isHit = abs(rise) > LEAST_RISE && way >= 0 && triangle.holds(addScaled(from, up, -way), -mover().touch);
  return withW(scale(triangle.normal, copysign<f32>(1, rise)), isHit ? way : -1);
}

/** The same, and its w is −Infinity if it starts inside. */
function downToShape(from: v128, shape: Collider): v128 {
  const state = mover();
  for (let step = 0, way: f32 = 0; step < MOST_STEPS; step++) {
    const point = addScaled(from, state.up, -way);
    const plane = distanceTo(shape, state.shape.x + xOf(point), state.shape.y + yOf(point), state.shape.z + zOf(point));
    const closing = dot(plane, state.up);
    if (wOf(plane) < 0 && step == 0) return splat(-Infinity);
    if (closing <= 0) break;
    if (wOf(plane) <= 2 * state.touch) return withW(plane, way + state.touch);
    way += (wOf(plane) - state.touch) / closing;
  }
  return splat(-1);
}

/** Steep faces bear it together if they leave it no steeper way down than a slope that it could walk, as in a trough. */
function findHollow(footing: Footing, at: v128): bool {
  const state = mover();
  const reach = REACH * state.radius;
  let rise: f32 = 0;
  clearPlanes();
  for (let obstacle = state.first; obstacle != null; obstacle = obstacle!.next) {
    const plane = separationFrom(obstacle, at, reach);
    if (wOf(plane) > (isFace(obstacle, plane) ? reach : state.touch) || obstacle.firmness == Firmness.Light || dot(plane, state.up) < -LEAST_RISE) continue;
    addPlane(withoutW(plane), zero(), 0);
    if (dot(plane, state.up) > rise && takeFooting(footing, obstacle, at, plane, plane)) rise = dot(plane, state.up);
  }
  if (planeCount() < 2 || rise <= LEAST_RISE) return false;
  footing.normal = footing.bearing = unitOf(add(state.up, nearestInFront(f32x4.neg(state.up), 1e-4)));
  return state.isWalkable(footing.normal);
}
