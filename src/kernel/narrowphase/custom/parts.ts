// Lists on the scratch stack the parts that are found for a pair with a custom shape: boxes, and contacts grouped by normal.
import { firstSolid, lastCollision, secondSolid } from '../../geometry/solid';
import { squaredLength } from '../../math/scalar';
import { add, addScaled, dot, lengthOf, scale, sub, withoutW, withW, wOf, xOf, yOf, zOf } from '../../math/vector';
import { scratchTop, take } from '../../memory/scratch';
import { NONE } from '../../memory/tables';
import { Collider, ShapeType } from '../../state/collider';
import { MOST_CONTACT_POINTS } from '../../state/limits';
import { collideSolids } from '../pairs/table';
import { question } from './question';

@unmanaged
export class Part extends Collider {
  /** It stands for the first shape of the pair. */
  isFirst: bool;
  /** The old child pair that is nearest to this part, and its distance. */
  child: i32;
  childDistance: f32;
}

export const PART_BYTES = (offsetof<Part>() + 15) & ~15;

/** Contacts whose normals have a cosine above this share a manifold, as the corners of a face do. */
const ONE_FACE: f32 = 0.9998;

const BOX = memory.data(offsetof<Collider>(), 16);

/** Makes `part` a copy of `whole`, centred at a point in the frame of `whole`. */
function placeIn(part: Collider, whole: Collider, u: f64, v: f64, w: f64): Collider {
  memory.copy(changetype<usize>(part), changetype<usize>(whole), offsetof<Collider>());
  part.x += u * whole.ux + v * whole.vx + w * whole.wx;
  part.y += u * whole.uy + v * whole.vy + w * whole.wy;
  part.z += u * whole.uz + v * whole.vz + w * whole.wz;
  return part;
}

/** A box between two corners in the frame of `whole`. It is valid until the next call. */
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

export function takePart(like: Collider, isFirst: bool): Part {
  const part = changetype<Part>(placeIn(changetype<Collider>(take(PART_BYTES)), like, 0, 0, 0));
  part.isFirst = isFirst;
  part.child = part.leaf = NONE;
  part.childDistance = Infinity;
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
  const collision = lastCollision();
  collision.prepare(1, Infinity);
  firstSolid().loadCollider(isFirst ? box : asked.first, asked.origin);
  secondSolid().loadCollider(isFirst ? asked.second : box, asked.origin);
  collideSolids(firstSolid(), secondSolid(), collision);
  for (let i = 0; i < collision.count; i++) {
    const separation = wOf(collision.pointAt(i));
    if (separation <= lengthOf(asked.travel) + asked.margin)
      addTouch(addScaled(collision.pointAt(i), collision.normal, separation * 0.5), collision.normal, separation);
  }
}

/** For the bridge: a point on the surface of `a`, the outward normal there, and the separation from `b`. */
export function addContact(u: f64, v: f64, w: f64, normalU: f64, normalV: f64, normalW: f64, separation: f64): void {
  const asked = question();
  const a = asked.a;
  const point = asked.origin.to(placeIn(changetype<Collider>(BOX), a, u, v, w));
  const length = sqrt(squaredLength(normalU, normalV, normalW));
  const normal = add(addScaled(scale(a.solidU, (normalU / length) as f32), a.solidV, (normalV / length) as f32), scale(a.solidW, (normalW / length) as f32));
  if (a == asked.first) addTouch(point, f32x4.neg(normal), separation as f32);
  else addTouch(addScaled(point, normal, separation as f32), normal, separation as f32);
}

/** Adds the contact of a sphere of one shape with a plane of the other. The plane's w is their separation. */
export function addPlane(centre: v128, radius: f32, plane: v128, isFirst: bool): void {
  const normal = withoutW(plane);
  if (isFirst) addTouch(addScaled(centre, normal, -radius), normal, wOf(plane));
  else addTouch(addScaled(centre, normal, -radius - wOf(plane)), f32x4.neg(normal), wOf(plane));
}

/** `point` is on the first shape, and `normal` points at that shape. A deformable proxy gets no such contact, since its vertices get their own. */
function addTouch(point: v128, normal: v128, separation: f32): void {
  const asked = question();
  if (asked.first.type == ShapeType.Proxy || asked.second.type == ShapeType.Proxy) return;
  let at = asked.parts;
  while (at < scratchTop() && !canJoin(changetype<Part>(at), normal)) at += PART_BYTES;
  const part = changetype<Part>(at);
  if (at == scratchTop()) {
    takePart(asked.second, false);
    part.type = ShapeType.Contact;
    part.x = asked.origin.x;
    part.y = asked.origin.y;
    part.z = asked.origin.z;
    part.shift(addScaled(point, normal, -separation));
    part.vx = xOf(normal);
    part.vy = yOf(normal);
    part.vz = zOf(normal);
    part.solidV = withoutW(normal);
    // A plane has no least half extent to hand on.
    if (asked.second.type == ShapeType.Plane) part.solidHalf = asked.first.solidHalf;
    part.pointCount = 0;
  }
  const height = dot(part.solidV, sub(point, asked.origin.to(part)));
  v128.store(part.points + 16 * part.pointCount++, withW(point, separation - height));
}

// @inline
function canJoin(part: Part, normal: v128): bool {
  return part.type == ShapeType.Contact && part.pointCount < MOST_CONTACT_POINTS && dot(part.solidV, normal) > ONE_FACE;
}
