// A convex shape against the triangles of a mesh. Most contacts are found from a triangle's plane alone: if the shape's lowest point lies well
// over the triangle, they meet on its face, and so does every other triangle in that plane. The rest take GJK, and count only if nothing covers them.
import { triangleNearest } from '../../geometry/convex/triangle';
import { extentIn, listTriangles } from '../../geometry/meshes/search';
import { Triangle, TRIANGLE_BYTES } from '../../geometry/meshes/triangle';
import { firstSolid, lastCollision, secondSolid } from '../../geometry/solid';
import { least } from '../../math/scalar';
import { add, addScaled, dot, greater, isZero, lengthOf, lesser, splat, sub, withoutW, withW, wOf, zero } from '../../math/vector';
import { releaseScratch, scratchTop } from '../../memory/scratch';
import { NONE } from '../../memory/tables';
import { ShapeType } from '../../state/collider';
import { nodeAt } from '../../state/node';
import { SAME_NORMAL, spread } from '../convex/clipping';
import { LEANING, touchPoint } from '../covers';
import { convexState } from './convex-state';
import { advance, encounter, firstHolder, holderAfter, isHit, lastNormalOf, MOST_RESTARTS } from './encounter';
import { addHiddenOverlap, coverOfTriangle, isHiddenOnShape, liftIfBuried, STEEP } from './hidden';
import { clearPatches, lastLeadAlong, patchAt, patchCount } from './patches';
import { addContact, addFace, guardCentre, meetBesidePatch, meetPlane, timeAtPlane } from './planes';

/** The sine at which a cover must rise to hide a point that a face of the shape only comes near. */
const SLOPING: f32 = 0.1;

/** Leaves the patches of the encounter. */
export function collideConvexWithMesh(): void {
  const meeting = encounter();
  const shape = firstSolid();
  shape.loadCollider(meeting.shape, meeting.origin);
  convexState().start = shape.centre;
  convexState().core = meeting.pair != null && meeting.shape.holdsCentreOfMass ? meeting.origin.to(nodeAt(meeting.shape.body)) : shape.centre;
  const middle = addScaled(shape.centre, meeting.travel, 0.5);
  // However its path bends, that stays in the ball whose diameter is its travel.
  const radius = shape.bound + lengthOf(meeting.travel) * 0.5 + meeting.slack + meeting.slop;
  const list = listTriangles(meeting.mesh, meeting.origin, middle, withW(meeting.reachIn(meeting.mesh, extentIn(meeting.mesh, meeting.shape)), radius), zero());
  const end = scratchTop();
  clearPatches();
  lastCollision().prepare(f32(meeting.pair != null), 0);
  if (end > list && !liftIfBuried()) for (let restarts = 0; !meetTriangles(list, end, restarts < MOST_RESTARTS);) restarts++;
  releaseScratch(list);
}

/** Returns false if it must begin again. */
function meetTriangles(list: usize, end: usize, mayRestart: bool): bool {
  const meeting = encounter();
  const now = convexState();
  clearPatches();
  meeting.beginSearch();
  now.deepest = 0;
  now.list = list;
  now.end = end;
  now.hasFace = false;
  for (let at = list; at < end; at += TRIANGLE_BYTES) {
    const triangle = changetype<Triangle>(at);
    triangle.isDone = meetPlane(triangle);
    if (meeting.mustRestart && mayRestart) return false;
  }
  for (let at = list; at < end; at += TRIANGLE_BYTES) {
    const triangle = changetype<Triangle>(at);
    if (!triangle.isDone && !meetBesidePatch(triangle) && mayReach(triangle)) meetAnywhere(triangle);
    if (meeting.mustRestart && mayRestart) return false;
  }
  for (let at = list; at < end && lengthOf(meeting.travel) > meeting.slop; at += TRIANGLE_BYTES) guardCentre(changetype<Triangle>(at));
  // Deep in a fine mesh, the way out of each triangle is sideways, and covered. The way out of them all is through the cover.
  for (let i = 0; i < patchCount(); i++) if (patchAt(i).collision.separation < now.deepest * 0.5) return true;
  if (now.deepest < -meeting.slop) addHiddenOverlap();
  return true;
}

/** A quick test along the shape's own axes. */
// @inline
function mayReach(triangle: Triangle): bool {
  const meeting = encounter();
  const shape = firstSolid();
  const a = shape.transposedTimes(sub(triangle.u, convexState().start));
  const b = shape.transposedTimes(sub(triangle.v, convexState().start));
  const c = shape.transposedTimes(sub(triangle.w, convexState().start));
  const atBend = shape.transposedTimes(meeting.offsetAt(meeting.bendTime));
  const atEnd = shape.transposedTimes(meeting.offsetAt(1));
  const half = add(shape.half, splat(shape.radius + meeting.slack));
  const isAbove = f32x4.gt(lesser(lesser(a, b), c), add(greater(greater(atBend, atEnd), zero()), half));
  const isBelow = f32x4.lt(greater(greater(a, b), c), sub(lesser(lesser(atBend, atEnd), zero()), half));
  return (i32x4.bitmask(v128.or(isAbove, isBelow)) & 7) == 0;
}

function meetAnywhere(triangle: Triangle): void {
  const meeting = encounter();
  const shape = firstSolid();
  const other = secondSolid();
  const collision = lastCollision();
  const now = convexState();
  other.loadTriangle(triangle, meeting.mesh);
  shape.centre = now.start;
  if (shape.type != ShapeType.Sphere) {
    const guess = bestGuess(triangle);
    if (wOf(guess) > meeting.closingAfter(guess, 0) + meeting.slack) return;
    collision.hint = withoutW(guess);
  }
  const time = advance(shape, now.start, other, collision);
  if (time < 0) return;
  collision.lead = shape.type == ShapeType.Frustum ? lastLeadAlong(collision.normal) : zero();
  const isOnShapeFace = spread(shape, other, collision);
  const isOnFace = dot(collision.normal, triangle.normal) > SAME_NORMAL;
  const isMiss = !isHit(collision, time);
  if (isHiddenOnShape(time)) return;
  const cover = coverOfTriangle(isOnFace ? STEEP : isOnShapeFace && isMiss ? SLOPING : LEANING);
  const isPlaneClear = wOf(triangle.normal) >= least(collision.separation, 0) - meeting.slop;
  const isOpen = isZero(cover.plane) || (isOnFace && !cover.isHiding);
  // In a hollow, the triangle's plane goes on behind its cover, where it is in nobody's way.
  if (
    isOpen
      ? isOnFace && isPlaneClear && collision.count == 1
      : !cover.isHiding && isPlaneClear && !(isMiss && timeAtPlane(triangle.normal, wOf(triangle.normal)) > 0)
  ) {
    addFace(triangle, time, true);
  } else if (isOpen) {
    addContact(triangle, time, isOnFace ? isPlaneClear : collision.separation > -meeting.slop);
  } else if (time == 0 && collision.separation < now.deepest) {
    now.deepest = collision.separation;
    now.deepestCover = cover.plane;
    now.deepestPoint = touchPoint(collision, -1, meeting.slop);
    now.deepestTriangle = triangle.index;
  }
}

/** Of a few likely normals, the one along which the shape is furthest from a triangle, with that separation in w. */
function bestGuess(triangle: Triangle): v128 {
  const toCentre = withoutW(triangleNearest(triangle, withoutW(triangle.normal), convexState().start));
  const apart = separationAlong(toCentre);
  let best = apart > wOf(triangle.normal) ? withW(toCentre, apart) : triangle.normal;
  if (wOf(best) > -encounter().slop) return best;
  for (let pair = firstHolder(); pair != null; pair = holderAfter(pair!)) {
    const separation: f32 = pair.manifold == NONE ? -Infinity : separationAlong(lastNormalOf(pair));
    if (separation > wOf(best)) best = withW(lastNormalOf(pair), separation);
  }
  return best;
}

function separationAlong(normal: v128): f32 {
  return dot(sub(firstSolid().support(f32x4.neg(normal)), secondSolid().support(normal)), normal) - firstSolid().radius;
}
