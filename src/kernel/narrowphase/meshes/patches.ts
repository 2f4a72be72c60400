// Merges the contacts with a mesh's triangles into a few patches, each with one normal. Each patch becomes a manifold.
import { Collision, COLLISION_BYTES, MOST_CORNERS } from '../../geometry/solid';
import { least, most } from '../../math/scalar';
import { dot, sub, wOf, zero } from '../../math/vector';
import { threadLocal } from '../../memory/parallel';
import { addTo } from '../../memory/tables';
import { manifoldAt, MOST_POINTS } from '../../state/manifold';
import { SAME_NORMAL } from '../convex/clipping';
import { POLYGON } from '../convex/polygons';
import { keepPoints, leadOf, moveBack } from '../points';
import { encounter, firstHolder, holderAfter, lastNormalOf } from './encounter';

const MOST_PATCHES = 8;
/** In slops: points that are nearer to each other than this are one. */
const SAME_POINT: f32 = 2;

/** It is followed by its Collision, whose points are as of the start of the interval. */
@unmanaged
export class Patch {
  /** Where the shape had moved to when it was first found, and when. */
  offset: v128;
  time: f32;
  /** The offset of a plane with its normal that the shape is kept in front of. NaN if there is none. */
  level: f32;
  /** The triangle of its deepest point. */
  triangle: i32;
  /** While manifolds are handed on: a pair has taken it. */
  isTaken: bool;

  @inline
  get collision(): Collision {
    return changetype<Collision>(changetype<usize>(this) + 32);
  }
}

const PATCH_BYTES = 32 + COLLISION_BYTES;
const PATCHES = memory.data(MOST_PATCHES * PATCH_BYTES, 16);
const COUNT = memory.data(4, 4);

// @inline
export function patchCount(): i32 {
  return load<i32>(COUNT);
}

// @inline
export function patchAt(index: i32): Patch {
  return changetype<Patch>(PATCHES + PATCH_BYTES * index);
}

// @inline
export function clearPatches(): void {
  store<i32>(COUNT, 0);
}

/** The lead (see Collision) of the manifold that had this normal. */
export function lastLeadAlong(normal: v128): v128 {
  for (let pair = firstHolder(); pair != null; pair = holderAfter(pair!)) {
    if (dot(lastNormalOf(pair), normal) > 0.99) return leadOf(manifoldAt(pair.manifold));
  }
  return zero();
}

/** Adds the points of a collision that was found at this time. Returns their patch, or null if nearer ones have taken all the room. */
export function addToPatches(found: Collision, time: f32, triangle: i32): Patch | null {
  const meeting = encounter();
  const offset = meeting.offsetAt(time);
  if (time > 0) moveBack(found, offset);
  const patch = patchFor(found, offset, time);
  if (patch == null) return null;
  const collision = patch.collision;
  // A shape that tips over what bent its path goes on closing, by as much as it turns.
  const closing = most(meeting.closingAfter(found.normal, 0), least(-dot(found.normal, meeting.travel), meeting.slack));
  const range = most(meeting.slack + closing, found.separation);
  const near = SAME_POINT * meeting.slop;
  if (found.separation < collision.separation) patch.triangle = triangle;
  collision.separation = least(collision.separation, found.separation);
  for (let i = 0; i < found.count; i++) {
    const point = found.pointAt(i);
    if (wOf(point) > range) continue;
    if (collision.count == MOST_CORNERS) keepOutline(collision);
    let same = 0;
    while (same < collision.count && dot(sub(collision.pointAt(same), point), sub(collision.pointAt(same), point)) > near * near) same++;
    if (same == collision.count) collision.setPoint(collision.count++, point);
    else if (wOf(point) < wOf(collision.pointAt(same))) collision.setPoint(same, point);
  }
  return patch;
}

/** Makes room, by keeping the best points and then the best of the rest. */
function keepOutline(collision: Collision): void {
  const count = collision.count;
  collision.lead = lastLeadAlong(collision.normal);
  keepPoints(collision, Infinity, encounter().size);
  for (let i = 0; i < MOST_POINTS; i++) {
    v128.store(threadLocal(POLYGON) + 16 * i, collision.pointAt(i));
    collision.setPoint(i, collision.pointAt(count - 1 - i));
  }
  collision.count = count - MOST_POINTS;
  keepPoints(collision, Infinity, encounter().size);
  for (let i = 0; i < MOST_POINTS; i++) collision.setPoint(collision.count++, v128.load(threadLocal(POLYGON) + 16 * i));
}

function patchFor(found: Collision, offset: v128, time: f32): Patch | null {
  const meeting = encounter();
  let furthest = 0;
  let mostRoom: f32 = -Infinity;
  for (let i = 0; i < patchCount(); i++) if (dot(patchAt(i).collision.normal, found.normal) > SAME_NORMAL) return patchAt(i);
  for (let i = 0; patchCount() == MOST_PATCHES && i < MOST_PATCHES; i++) {
    const room = roomOf(patchAt(i));
    if (room <= mostRoom) continue;
    mostRoom = room;
    furthest = i;
  }
  if (patchCount() == MOST_PATCHES && most(found.separation, 0) + time * meeting.size >= mostRoom) return null;
  const patch = patchAt(patchCount() == MOST_PATCHES ? furthest : addTo(COUNT, 1));
  patch.offset = offset;
  patch.time = time;
  patch.level = NaN;
  patch.isTaken = false;
  patch.collision.start(found.normal);
  patch.collision.lead = zero();
  return patch;
}

/** How far from touching it is. */
// @inline
function roomOf(patch: Patch): f32 {
  return most(patch.collision.separation, 0) + patch.time * encounter().size;
}
