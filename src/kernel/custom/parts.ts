// Asks the bridge what two shapes have that may touch, and lists the answers on the scratch stack.
// The first shape moves, and the second stands still. Vectors are from the centre of the first.
import { chooseCollider, runCollider } from '../host';
import { squaredLength } from '../math/scalar';
import { add, addScaled, dot, lengthOf, narrowed, scale, splat, sub, withoutW, withW, wOf, xOf, yOf, zOf } from '../math/vector';
import { findTouch } from '../narrowphase/pairs/table';
import { firstSolid, lastTouch, secondSolid } from '../narrowphase/solid';
import { Collider, MOST_CONTACT_POINTS, ShapeType } from '../state/collider';
import { MOST_COORDINATE } from '../state/limits';
import { NONE, scratchTop, take } from '../state/memory';
import { Place } from '../state/place';
import { touchField } from './probes';

/** The bridge's answer for a pair. */
export enum Choice {
  /** By their signed distances. */
  Fields,
  /** A collider, with the first shape as its `a`, or the second. */
  Forward,
  Backward,
}

@unmanaged
export class Part extends Collider {
  /** It stands for the first shape of the pair. */
  isFirst: bool;
  /** The child that is nearest to it, and how near. */
  heir: i32;
  nearness: f32;
}

export const PART_BYTES = (offsetof<Part>() + 15) & ~15;

@unmanaged
export class Question {
  /** How far the first goes in the tick or the cast. */
  travel: v128;
  /** The whole of the first. Each of the two that follow may be a box of its shape. */
  origin: Collider;
  first: Collider;
  second: Collider;
  /** The one of those in whose frame the collider answers. */
  a: Collider;
  /** Metres by which either may stray from that. */
  margin: f32;
  /** The first part that a contact may join. */
  parts: usize;
  /** One of the two is such a box. */
  isNested: bool;
}

/** Contacts whose normals have a cosine above this share a manifold, as the corners of a face do. */
const ONE_FACE: f32 = 0.9998;

const QUESTION = memory.data(offsetof<Question>(), 16);
/** For the collider, as f64 in the frame of its `a`: where `b` is, its axes, its travel, and its extent. */
const VIEW = memory.data(6 * offsetof<Place>(), 8);
const BOX = memory.data(offsetof<Collider>(), 16);

// @inline
export function question(): Question {
  return changetype<Question>(QUESTION);
}

/** Returns where the parts begin. They end at the top of the scratch stack. */
export function findParts(first: Collider, second: Collider, travel: v128, margin: f32): usize {
  const asked = question();
  const parts = (asked.parts = scratchTop());
  asked.origin = first;
  asked.travel = travel;
  asked.margin = margin;
  asked.isNested = false;
  ask(first, second);
  if (first.type != ShapeType.Custom || second.type != ShapeType.Custom) return parts;
  // The kernel cannot take a box against a custom shape, so it asks that about each box.
  const end = (asked.parts = scratchTop());
  asked.isNested = true;
  for (let at = parts; at < end; at += PART_BYTES) {
    const part = changetype<Part>(at);
    if (part.type == ShapeType.Contact) takePart(part, false);
    else ask(part.isFirst ? part : first, part.isFirst ? second : part);
  }
  return end;
}

function ask(first: Collider, second: Collider): void {
  const asked = question();
  const choice = chooseCollider(first, second);
  asked.first = first;
  asked.second = second;
  if (choice == Choice.Fields) {
    touchField(first, second);
    return;
  }
  const a = (asked.a = choice == Choice.Forward ? first : second);
  const b = a == first ? second : first;
  view(0, a, b.x - a.x, b.y - a.y, b.z - a.z);
  let extent = splat(b.type == ShapeType.Plane ? ((4 * MOST_COORDINATE) as f32) : (b.radius as f32));
  for (let axis = 0; axis < 3; axis++) {
    const along = changetype<Place>(changetype<usize>(b) + offsetof<Collider>('ux') + offsetof<Place>() * axis);
    const seen = view(1 + axis, a, along.x, along.y, along.z);
    extent = addScaled(extent, f32x4.abs(narrowed(seen.x, seen.y, seen.z)), load<f32>(changetype<usize>(b) + 4 * axis, offsetof<Collider>('solidHalf')));
  }
  const travel = a == first ? f32x4.neg(asked.travel) : asked.travel;
  view(4, a, xOf(travel), yOf(travel), zOf(travel));
  view(5, a, 0, 0, 0).shift(extent);
  runCollider(VIEW, asked.margin);
}

function view(index: i32, frame: Collider, x: f64, y: f64, z: f64): Place {
  const seen = changetype<Place>(VIEW + offsetof<Place>() * index);
  seen.x = x * frame.ux + y * frame.uy + z * frame.uz;
  seen.y = x * frame.vx + y * frame.vy + z * frame.vz;
  seen.z = x * frame.wx + y * frame.wy + z * frame.wz;
  return seen;
}

/** Makes `part` a copy of `whole`, at a point in the frame of that. */
function placeIn(part: Collider, whole: Collider, u: f64, v: f64, w: f64): Collider {
  memory.copy(changetype<usize>(part), changetype<usize>(whole), offsetof<Collider>());
  part.x += u * whole.ux + v * whole.vx + w * whole.wx;
  part.y += u * whole.uy + v * whole.vy + w * whole.wy;
  part.z += u * whole.uz + v * whole.vz + w * whole.wz;
  return part;
}

/** A box between two corners in the frame of `whole`, which lasts until the next call. */
export function boxIn(whole: Collider, lowU: f64, lowV: f64, lowW: f64, highU: f64, highV: f64, highW: f64): Collider {
  const box = placeIn(changetype<Collider>(BOX), whole, (lowU + highU) / 2, (lowV + highV) / 2, (lowW + highW) / 2);
  box.type = ShapeType.Box;
  box.halfX = (highU - lowU) / 2;
  box.halfY = (highV - lowV) / 2;
  box.halfZ = (highW - lowW) / 2;
  box.radius = 0;
  box.narrow();
  return box;
}

function takePart(like: Collider, isFirst: bool): Part {
  const part = changetype<Part>(placeIn(changetype<Collider>(take(PART_BYTES)), like, 0, 0, 0));
  part.isFirst = isFirst;
  part.heir = part.leaf = NONE;
  part.nearness = Infinity;
  return part;
}

/** For the bridge: a solid box of `a`. */
export function addBox(lowU: f64, lowV: f64, lowW: f64, highU: f64, highV: f64, highW: f64): void {
  const asked = question();
  const isFirst = asked.a == asked.first;
  const box = boxIn(asked.a, lowU, lowV, lowW, highU, highV, highW);
  if (!asked.isNested) {
    takePart(box, isFirst);
    return;
  }
  const touch = lastTouch();
  touch.bias = 1;
  firstSolid().loadCollider(isFirst ? box : asked.first, asked.origin);
  secondSolid().loadCollider(isFirst ? asked.second : box, asked.origin);
  findTouch(firstSolid(), secondSolid(), touch);
  for (let i = 0; i < touch.count; i++) {
    const gap = wOf(touch.pointAt(i));
    if (gap <= lengthOf(asked.travel) + asked.margin) addTouch(addScaled(touch.pointAt(i), touch.normal, gap * 0.5), touch.normal, gap);
  }
}

/** For the bridge: a point of the surface of `a`, the normal out of that, and the gap to `b`. */
export function addContact(u: f64, v: f64, w: f64, normalU: f64, normalV: f64, normalW: f64, gap: f64): void {
  const asked = question();
  const a = asked.a;
  const point = asked.origin.to(placeIn(changetype<Collider>(BOX), a, u, v, w));
  const length = sqrt(squaredLength(normalU, normalV, normalW));
  const normal = add(addScaled(scale(a.solidU, (normalU / length) as f32), a.solidV, (normalV / length) as f32), scale(a.solidW, (normalW / length) as f32));
  if (a == asked.first) addTouch(point, f32x4.neg(normal), gap as f32);
  else addTouch(addScaled(point, normal, gap as f32), normal, gap as f32);
}

/** A sphere of one shape, and a plane of the other with the gap to it in w. */
export function addPlane(centre: v128, radius: f32, plane: v128, isFirst: bool): void {
  const normal = withoutW(plane);
  if (isFirst) addTouch(addScaled(centre, normal, -radius), normal, wOf(plane));
  else addTouch(addScaled(centre, normal, -radius - wOf(plane)), f32x4.neg(normal), wOf(plane));
}

/** `point` is on the first shape, and `normal` points at that. Facets have no use for it: their vertices get their own. */
function addTouch(point: v128, normal: v128, gap: f32): void {
  const asked = question();
  if (asked.first.type == ShapeType.Skin || asked.second.type == ShapeType.Skin) return;
  let at = asked.parts;
  while (at < scratchTop() && !canJoin(changetype<Part>(at), normal)) at += PART_BYTES;
  const part = changetype<Part>(at);
  if (at == scratchTop()) {
    takePart(asked.second, false);
    part.type = ShapeType.Contact;
    part.x = asked.origin.x;
    part.y = asked.origin.y;
    part.z = asked.origin.z;
    part.shift(addScaled(point, normal, -gap));
    part.vx = xOf(normal);
    part.vy = yOf(normal);
    part.vz = zOf(normal);
    part.solidV = withoutW(normal);
    // A plane has no girth to hand on.
    if (asked.second.type == ShapeType.Plane) part.solidHalf = asked.first.solidHalf;
    part.pointCount = 0;
  }
  const height = dot(part.solidV, sub(point, asked.origin.to(part)));
  v128.store(part.points + 16 * part.pointCount++, withW(point, gap - height));
}

// @inline
function canJoin(part: Part, normal: v128): bool {
  return part.type == ShapeType.Contact && part.pointCount < MOST_CONTACT_POINTS && dot(part.solidV, normal) > ONE_FACE;
}

export function boundOf(shape: Collider): f32 {
  return shape.type == ShapeType.Plane ? Infinity : lengthOf(shape.solidHalf) + (shape.radius as f32);
}
