// The normal of least overlap knows only the two shapes as they now stand. These correct it by what else is known.
import { distanceTo } from '../geometry/distance';
import { planeBetweenPoints } from '../geometry/rays';
import { Collision, Solid } from '../geometry/solid';
import { componentOf, cross, largestOf, unitAxis } from '../math/rotation';
import { least, most } from '../math/scalar';
import { add, addScaled, dot, greater, isZero, lengthOf, lesser, scale, splat, sub, withoutW, withW, wOf, xOf, yOf, zero, zOf } from '../math/vector';
import { NONE, TableId } from '../memory/tables';
import { Collider, colliderAt, isGeneral, ShapeType } from '../state/collider';
import { firstKey, nextKey } from '../state/edge';
import { manifoldAt } from '../state/manifold';
import { nodeAt } from '../state/node';
import { firstShapeOf, Pair } from '../state/pair';
import { Place } from '../state/place';
import { rigidOfNode } from '../state/rigid';
import { clipAlong, SAME_NORMAL } from './convex/clipping';
import { findCover, FLUSH, LEANING, mayHaveNeighbours, neighbourAt, touchPoint } from './covers';
import { collideAlong } from './pairs/faces';
import { collideSolids } from './pairs/table';

/** A cosine between the normals of a pair in two intervals. */
const SAME_FACE: f32 = 0.9;
/** Radians in an interval. After a larger rotation the last normal says little. */
const MOST_ROTATION: f32 = 0.5;
/** In bounding radii of a box: how far a large round surface is flattened under it. */
const FLATTENING: f32 = 0.005;

/**
 * Something thin, or crushed, can be pressed more than halfway through what it touches. The least overlap would then push it out
 * on the far side. So a pair whose normal has turned round, for which this is called, keeps the side that it came from.
 */
export function keepSide(pair: Pair, first: Solid, second: Solid, collision: Collision): void {
  const manifold = manifoldAt(pair.manifold);
  if (collision.separation >= 0 && !v128.any_true(manifold.normalForces)) return;
  const rotation = lengthOf(rigidOfNode(nodeAt(pair.a)).lastDeltaRotation) + lengthOf(rigidOfNode(nodeAt(pair.b)).lastDeltaRotation);
  if (first.source.isFlat || second.source.isFlat || (rotation > MOST_ROTATION && first.type != ShapeType.Sphere && second.type != ShapeType.Sphere)) return;
  collideAlong(first, second, manifold.normal, collision);
  if (collision.count == 0) collideSolids(first, second, collision);
}

// @inline
export function mayHideFaces(solid: Solid): bool {
  return mayHaveNeighbours(solid.source) && (solid.type == ShapeType.Box || isGeneral(solid.type));
}

/**
 * Where boxes lie flush, the faces between them are inside one surface, and nothing can hit those or their edges. A contact that leans
 * on such a face takes the normal of an open face instead. Returns false if that leaves no contact.
 * `moved` is how far the first solid has been moved from where it stands.
 */
export function hideInnerFaces(pair: Pair, first: Solid, second: Solid, moved: v128, collision: Collision): bool {
  for (let side = 0; side < 2; side++) {
    const box = side == 0 ? second : first;
    if (second.source.isFlat || !mayHideFaces(box)) continue;
    if (box.type != ShapeType.Box) {
      if (hideInnerEdge(pair, first, second, side, moved, collision)) return true;
      continue;
    }
    const normal = box.transposedTimes(side == 0 ? collision.normal : f32x4.neg(collision.normal));
    // A face that was open stays open.
    if (dot(manifoldAt(pair.manifold).normal, collision.normal) > SAME_FACE && dot(f32x4.abs(normal), splat(1)) < 1 + LEANING) continue;
    const slop = FLUSH * least(first.minExtent, second.minExtent);
    let open = normal;
    for (let axis = 0; axis < 3; axis++) {
      const face = scale(unitAxis(axis), copysign<f32>(1, componentOf(normal, axis)));
      if (dot(face, normal) > LEANING && isCovered(pair, box, face, slop, side == 0 ? zero() : moved, collision))
        open = addScaled(open, face, -dot(face, normal));
    }
    if (isZero(sub(open, normal))) continue;
    if (lengthOf(open) <= LEANING * 2) return false;
    const axis = largestOf(f32x4.abs(open));
    collideAlong(first, second, scale(box.column(axis), copysign<f32>(1, side == 0 ? componentOf(open, axis) : -componentOf(open, axis))), collision);
    return collision.count > 0;
  }
  return true;
}

/** The same for a general solid. It has no list of faces, so a contact that is hidden takes the normal of its cover. Returns whether it is one. */
function hideInnerEdge(pair: Pair, first: Solid, second: Solid, side: i32, moved: v128, collision: Collision): bool {
  if (dot(manifoldAt(pair.manifold).normal, collision.normal) > SAME_NORMAL && collision.count > 2) return false;
  const slop = FLUSH * least(first.minExtent, second.minExtent);
  const sign: f32 = side == 0 ? 1 : -1;
  const viewpoint = side == 0 ? sub(first.centre, moved) : add(second.centre, moved);
  const cover = findCover(pair, nodeAt(pair.a), side == 0 ? second : first, viewpoint, sign, side == 0 ? zero() : moved, collision, LEANING, slop);
  if (!cover.isHiding) return false;
  const touch = touchPoint(collision, -sign, slop);
  clipAlong(first, second, scale(withoutW(cover.plane), sign), collision);
  const lowest = -(side == 0 ? first : second).reachAlong(f32x4.neg(withoutW(cover.plane)));
  const height = most(dot(cover.plane, touch), lowest) - wOf(cover.plane);
  if (collision.count == 0) collision.addPoint(side == 0 ? touch : addScaled(touch, collision.normal, height), height);
  return true;
}

/** Whether a face of a box lies against another shape at every point of the collision. `face` is its normal, in the frame of the box. */
function isCovered(pair: Pair, box: Solid, face: v128, slop: f32, moved: v128, collision: Collision): bool {
  const inner = greater(sub(box.half, splat(slop)), zero());
  for (let i = 0; i < collision.count; i++) {
    const onBox = lesser(greater(box.transposedTimes(sub(collision.pointAt(i), box.centre)), f32x4.neg(inner)), inner);
    const beyond = addScaled(onBox, face, dot(f32x4.abs(face), box.half) + slop - dot(onBox, face));
    if (!isInNeighbour(pair, box.source, sub(add(box.centre, box.times(beyond)), moved), box.times(face))) return false;
  }
  return true;
}

/** The point is from the pair's first node. */
function isInNeighbour(pair: Pair, box: Collider, point: v128, outward: v128): bool {
  const origin = nodeAt(pair.a);
  const shape = box.body == pair.a ? colliderAt(pair.collider) : firstShapeOf(pair);
  for (let key = firstKey(TableId.Pairs, box.body == pair.a ? pair.b : pair.a); key != NONE; key = nextKey(TableId.Pairs, key)) {
    const neighbour = neighbourAt(key, box);
    if (neighbour == null) continue;
    // A mesh has no inside, but it can hide a point from a shape.
    if (neighbour.isMesh ? isZero(planeBetweenPoints(neighbour, origin, origin.to(shape), point)) : !holds(neighbour, origin, point)) continue;
    // Shapes that are parting uncover each other, and what is buried in them needs every face to find its way out.
    const isParting = dot(sub(nodeAt(neighbour.body).travel, nodeAt(box.body).travel), outward) > 0;
    if (!isParting && (neighbour.isMesh || isOutside(shape, neighbour)) && isOutside(shape, box)) return true;
  }
  return false;
}

// @inline
function holds(shape: Collider, origin: Place, point: v128): bool {
  return wOf(distanceTo(shape, origin.x + xOf(point), origin.y + yOf(point), origin.z + zOf(point))) < 0;
}

// @inline
function isOutside(shape: Collider, other: Collider): bool {
  return wOf(distanceTo(other, shape.x, shape.y, shape.z)) > 0;
}

/**
 * A box on a large sphere or capsule touches it at a point that runs far for a slight tilt, and would rock on it for ever. Real surfaces
 * flatten into a patch (Hertz), of radius √(2 × the radius of curvature × the flattening). So each point is spread over such a patch.
 * One of the solids must be a box, and the other not.
 */
export function widenPatch(pair: Pair, first: Solid, second: Solid, collision: Collision): void {
  const box = first.type == ShapeType.Box ? first : second;
  const round = box == first ? second : first;
  if (round.radius <= lengthOf(box.half) || collision.count > 2) return;
  // What is lighter than the box is rolling on it, and must go on rolling.
  if (nodeAt(pair.a).inverseMass > nodeAt(pair.b).inverseMass != (box == first)) return;
  const normal = box.transposedTimes(collision.normal);
  const face = largestOf(f32x4.abs(normal));
  if (abs(componentOf(normal, face)) < 0.9999) return;
  const radius = sqrt<f32>(round.radius * lengthOf(box.half) * (2 * FLATTENING));
  const across = collision.count == 1 ? box.column((face + 1) % 3) : cross(collision.normal, round.v);
  const along = collision.count == 1 ? box.column((face + 2) % 3) : zero();
  const ends = collision.count;
  for (let i = 3; i >= 0; i--) {
    const point = collision.pointAt(i % ends);
    const local = box.transposedTimes(sub(point, box.centre));
    const wanted = add(local, box.transposedTimes(add(scale(across, i & 2 ? radius : -radius), scale(along, i & 1 ? radius : -radius))));
    const within = addScaled(box.half, unitAxis(face), abs(componentOf(local, face)));
    collision.setPoint(i, withW(add(box.centre, box.times(lesser(greater(wanted, f32x4.neg(within)), within))), wOf(point)));
  }
  collision.count = 4;
}
