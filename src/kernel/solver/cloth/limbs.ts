// Holds the vertices of skinned cloth outside its limbs (../../state/limb.ts), which are placed anew for each substep. It moves predictions, as links do,
// with the friction of Macklin et al., "Unified Particle Physics for Real-Time Applications", 2014, section 6.1.
import { collidesWith } from '../../broadphase/filter';
import { dotLanes, splatW } from '../../math/lanes';
import { blendRotations, compose, integrateRotation, inverseOf, rotate } from '../../math/rotation';
import { add, addScaled, div, dot, greater, lesser, mul, narrowed, scale, splat, sub, vector, withoutW, wOf, xOf, yOf, zero, zOf } from '../../math/vector';
import { Vectors } from '../../math/wide';
import { take, takeArray, takeZeroed } from '../../memory/scratch';
import { itemAt, NONE, strideOf, TableId } from '../../memory/tables';
import { Collider } from '../../state/collider';
import { Quad } from '../../state/cooked';
import { deformableAt } from '../../state/deformable';
import { firstKey, nextKey } from '../../state/edge';
import { pathOffset } from '../../state/input';
import { hasLastTick, limbIn } from '../../state/limb';
import { frictionByRules } from '../../state/mixing';
import { nodeAt, NodeFlag, traitsAt } from '../../state/node';
import { pairAt } from '../../state/pair';
import { rigidOf } from '../../state/rigid';
import { settings } from '../../state/settings';
import { SKIN_QUAD_BYTES, SkinWork } from './skin-quads';

/** A vertex that one limb pushes into another gets up to this many passes. */
const MOST_PASSES = 4;

@unmanaged
export class Limb {
  /** Its middle, from the origin of the Motion, and the vector from there to one end of its core. */
  centre: v128;
  halfAxis: v128;
  /** How far it has moved and rotated in this substep. */
  shift: v128;
  rotation: v128;
  collider: Collider;
  /** A Touch for each quad. */
  touches: usize;
  next: Limb | null;
}

/** How the vertices of a quad meet a limb. It is found when they first touch. */
@unmanaged
class Touch {
  /** A mask of those that collide with it. */
  collides: v128;
  friction: v128;
}

/** Lists the limbs that the proxy of its deformable is paired with. */
export function findLimbs(work: SkinWork): void {
  const deformable = deformableAt(work.skin.deformable);
  for (let key = firstKey(TableId.Pairs, deformable.proxy); key != NONE; key = nextKey(TableId.Pairs, key)) {
    const collider = limbIn(deformable, pairAt(key >> 1));
    if (collider != null) moveLimb(work, addLimb(work, collider), 0, 0);
  }
}

/** It has yet to be placed. */
export function addLimb(work: SkinWork, collider: Collider): Limb {
  if (work.overlaps == 0) work.overlaps = take(work.count * strideOf<Overlap>());
  const limb = changetype<Limb>(takeArray<Limb>(1));
  limb.collider = collider;
  limb.touches = takeZeroed(work.count * (strideOf<Touch>() + 1));
  limb.next = changetype<Limb | null>(work.limbs);
  work.limbs = changetype<usize>(limb);
  return limb;
}

/** Puts it where it is when its body's node is at `position`, from the origin of the Motion. */
export function placeLimb(limb: Limb, position: v128, rotation: v128): void {
  const collider = limb.collider;
  const centre = withoutW(add(position, rotate(rotation, narrowed(collider.localX, collider.localY, collider.localZ))));
  const ownRotation = f32x4(collider.rotationX as f32, collider.rotationY as f32, collider.rotationZ as f32, collider.rotationW as f32);
  limb.shift = sub(centre, limb.centre);
  limb.centre = centre;
  limb.halfAxis = rotate(rotation, rotate(ownRotation, vector(0, yOf(collider.solidHalf), 0)));
}

/**
 * Puts it where it is `time` seconds into the interval. Where a dynamic body will go is not known yet, so its limb follows a tick behind. So does a
 * skin that is posed from that body.
 */
export function moveLimb(work: SkinWork, limb: Limb, time: f32, h: f32): void {
  const body = limb.collider.body;
  const rigid = rigidOf(body);
  if (nodeAt(body).has(NodeFlag.Kinematic)) {
    limb.rotation = scale(rigid.angularVelocity, h);
    placeLimb(limb, add(work.motion.to(nodeAt(body)), pathOffset(body, time)), integrateRotation(rigid.rotation, scale(rigid.angularVelocity, time)));
    return;
  }
  const perTick: f32 = hasLastTick(rigid) ? ((1 / settings().fixedDt) as f32) : 0;
  const behind = ((settings().timeLeft as f32) - time) * perTick;
  const older = perTick > 0 ? rigid.olderRotation : rigid.previousRotation;
  const turn = compose(rigid.previousRotation, inverseOf(older));
  limb.rotation = withoutW(scale(turn, copysign<f32>(2 * h * perTick, wOf(turn))));
  placeLimb(
    limb,
    addScaled(work.motion.to(traitsAt(body).previous), withoutW(rigid.olderShift), -behind),
    blendRotations(rigid.previousRotation, older, behind),
  );
}

export function holdOutsideLimbs(work: SkinWork): void {
  for (let pass = 0, isPinched = true; isPinched && pass < MOST_PASSES; pass++) {
    isPinched = false;
    for (let i = 0; pass > 0 && i < work.count; i++) work.quadAt(i).turn.w = zero();
    for (let limb = changetype<Limb | null>(work.limbs); limb != null; limb = limb!.next) if (holdOutside(work, limb, pass == 0)) isPinched = true;
  }
}

/** Four vertices, of which some are inside a limb. xyz: the vectors to them from its core. */
@unmanaged
class Overlap extends Vectors {
  isInside: v128;
  quad: i32;
}

/** Returns whether it has pushed a vertex that another limb had pushed. */
function holdOutside(work: SkinWork, limb: Limb, hasFriction: bool): bool {
  let isPinched: bool = false;
  for (let at = work.overlaps, end = findOverlaps(work, limb); at < end; at += strideOf<Overlap>()) {
    if (pushOut(work, limb, changetype<Overlap>(at), hasFriction && work.offsets != 0)) isPinched = true;
  }
  return isPinched;
}

/** Returns where the list ends. The loop has no branch and no call, so its constants stay in registers. */
function findOverlaps(work: SkinWork, limb: Limb): usize {
  const axis = limb.halfAxis;
  const radius = splatW(limb.collider.solidHalf);
  const centreX = splat(xOf(limb.centre));
  const centreY = splat(yOf(limb.centre));
  const centreZ = splat(zOf(limb.centre));
  const axisX = splat(xOf(axis));
  const axisY = splat(yOf(axis));
  const axisZ = splat(zOf(axis));
  const squared = splat(dot(axis, axis));
  const negated = f32x4.neg(squared);
  const perSquared = splat(1 / (dot(axis, axis) + 1e-30));
  let end = work.overlaps;
  for (let i = 0, count = work.count, quads = work.quads, predictions = work.predictions; i < count; i++) {
    const start = changetype<Quad>(quads + SKIN_QUAD_BYTES * i);
    const vertices = itemAt<Quad>(predictions, i);
    let x = sub(add(start.x, vertices.x), centreX);
    let y = sub(add(start.y, vertices.y), centreY);
    let z = sub(add(start.z, vertices.z), centreZ);
    const along = mul(lesser(greater(dotLanes(x, y, z, axisX, axisY, axisZ), negated), squared), perSquared);
    x = sub(x, mul(along, axisX));
    y = sub(y, mul(along, axisY));
    z = sub(z, mul(along, axisZ));
    const reach = add(radius, start.w);
    const isInside = f32x4.lt(dotLanes(x, y, z, x, y, z), mul(reach, f32x4.abs(reach)));
    const overlap = changetype<Overlap>(end);
    overlap.set(x, y, z);
    overlap.isInside = isInside;
    overlap.quad = i;
    end += strideOf<Overlap>() * usize(v128.any_true(isInside));
  }
  return end;
}

function touchOf(work: SkinWork, limb: Limb, index: i32): Touch {
  const touch = itemAt<Touch>(limb.touches, index);
  const isKnown = limb.touches + work.count * strideOf<Touch>() + index;
  if (load<bool>(isKnown)) return touch;
  store<bool>(isKnown, true);
  const collider = limb.collider;
  for (let lane: usize = 0; lane < 16; lane += 4) {
    const id = load<i32>(changetype<usize>(work.quadAt(index).travel) + lane, offsetof<Quad>('w'));
    if (id == NONE || !collidesWith(id, collider)) continue;
    const friction = frictionByRules(nodeAt(id).sqrtFriction, collider.sqrtFriction, traitsAt(id).mixRules, collider.mixRules);
    store<i32>(changetype<usize>(touch) + lane, -1, offsetof<Touch>('collides'));
    store<f32>(changetype<usize>(touch) + lane, friction, offsetof<Touch>('friction'));
  }
  return touch;
}

const MOVE = memory.data(offsetof<Vectors>(), 16);

/** Returns whether another limb had pushed one of the vertices. */
function pushOut(work: SkinWork, limb: Limb, overlap: Overlap, hasFriction: bool): bool {
  const index = overlap.quad;
  const touch = touchOf(work, limb, index);
  const isPushed = v128.and(overlap.isInside, touch.collides);
  if (!v128.any_true(isPushed)) return false;
  const quad = work.quadAt(index);
  const vertices = itemAt<Quad>(work.predictions, index);
  const normal: Vectors = overlap;
  const move = changetype<Vectors>(MOVE);
  const distance = f32x4.sqrt(normal.dot(normal));
  const depth = v128.and(sub(add(splatW(limb.collider.solidHalf), quad.start.w), distance), isPushed);
  normal.setScaled(normal, div(splat(1), greater(distance, splat(1e-18))));
  move.setScaled(normal, depth);
  if (hasFriction) addFriction(work, limb, index, normal, mul(touch.friction, depth));
  keepInBall(work, index, normal, isPushed);
  vertices.x = add(vertices.x, move.x);
  vertices.y = add(vertices.y, move.y);
  vertices.z = add(vertices.z, move.z);
  const isPinched = v128.any_true(v128.and(quad.turn.w, isPushed));
  quad.turn.w = v128.or(quad.turn.w, isPushed);
  return isPinched;
}

/** Takes back up to `most` metres of how far each vertex has slid over the limb in this substep. */
// @inline
function addFriction(work: SkinWork, limb: Limb, index: i32, normal: Vectors, most: v128): void {
  const start = work.quadAt(index).start;
  const vertices = itemAt<Quad>(work.predictions, index);
  const offsets = itemAt<Quad>(work.offsets, index);
  const move = changetype<Vectors>(MOVE);
  const armX = sub(add(start.x, vertices.x), splat(xOf(limb.centre)));
  const armY = sub(add(start.y, vertices.y), splat(yOf(limb.centre)));
  const armZ = sub(add(start.z, vertices.z), splat(zOf(limb.centre)));
  const spinX = splat(xOf(limb.rotation));
  const spinY = splat(yOf(limb.rotation));
  const spinZ = splat(zOf(limb.rotation));
  let x = sub(sub(vertices.x, offsets.x), add(splat(xOf(limb.shift)), sub(mul(spinY, armZ), mul(spinZ, armY))));
  let y = sub(sub(vertices.y, offsets.y), add(splat(yOf(limb.shift)), sub(mul(spinZ, armX), mul(spinX, armZ))));
  let z = sub(sub(vertices.z, offsets.z), add(splat(zOf(limb.shift)), sub(mul(spinX, armY), mul(spinY, armX))));
  const approach = dotLanes(x, y, z, normal.x, normal.y, normal.z);
  x = sub(x, mul(normal.x, approach));
  y = sub(y, mul(normal.y, approach));
  z = sub(z, mul(normal.z, approach));
  const held = lesser(div(most, greater(f32x4.sqrt(dotLanes(x, y, z, x, y, z)), splat(1e-18))), splat(1));
  move.set(sub(move.x, mul(x, held)), sub(move.y, mul(y, held)), sub(move.z, mul(z, held)));
}

/**
 * A vertex that MOVE would take out of its ball goes to the nearest point of the circle in which the limb's tangent plane cuts that. If the plane
 * misses the ball, the vertex gets as near to it as its freedom allows.
 */
// @inline
function keepInBall(work: SkinWork, index: i32, normal: Vectors, isPushed: v128): void {
  const quad = work.quadAt(index);
  const vertices = itemAt<Quad>(work.predictions, index);
  const move = changetype<Vectors>(MOVE);
  const share = splat(work.share);
  const freedom = quad.gap.w;
  let x = add(sub(add(quad.gap.x, vertices.x), mul(quad.travel.x, share)), move.x);
  let y = add(sub(add(quad.gap.y, vertices.y), mul(quad.travel.y, share)), move.y);
  let z = add(sub(add(quad.gap.z, vertices.z), mul(quad.travel.z, share)), move.z);
  const isOut = v128.and(f32x4.gt(dotLanes(x, y, z, x, y, z), mul(freedom, freedom)), isPushed);
  if (!v128.any_true(isOut)) return;
  const height = dotLanes(x, y, z, normal.x, normal.y, normal.z);
  const kept = greater(lesser(height, freedom), f32x4.neg(freedom));
  x = sub(x, mul(normal.x, height));
  y = sub(y, mul(normal.y, height));
  z = sub(z, mul(normal.z, height));
  const room = f32x4.sqrt(div(sub(mul(freedom, freedom), mul(kept, kept)), greater(dotLanes(x, y, z, x, y, z), splat(1e-30))));
  const inward = v128.and(sub(lesser(room, splat(1)), splat(1)), isOut);
  move.addScaled(normal, v128.and(sub(kept, height), isOut));
  move.set(add(move.x, mul(x, inward)), add(move.y, mul(y, inward)), add(move.z, mul(z, inward)));
}
