// A joint in the direct solver. Each of its laws is straight in pieces, and is on one piece at a time.
// Together, those of an axis then exert `bias − stiffness × its move`. Between solves, each may go on to the next piece.
import { cross } from '../../math/rotation';
import { clamp, least64, most64, squaredLength } from '../../math/scalar';
import { add, dot, isZero, lengthOf, sub, wOf, xOf, yOf, zOf } from '../../math/vector';
import { linkAt, LinkFlag } from '../../state/link';
import { strideOf, takeArray, takeZeroed } from '../../state/memory';
import { Batch } from '../batch';
import { CREEP_SPEED } from '../contacts';
import { curlOf, findBends, jointOn } from '../joints/geometry';
import { weightOf } from '../joints/laws';
import { ALL_AXES, Law, LiveJoint, PIECED_LAWS, TURNING_AXES } from '../joints/records';
import { addWrenchBlock } from './levers';
import { Group, Knuckle, Lever, Row, Strut, Vertex } from './records';
import { addBlockOf, addPull } from './rows';
import { Draft, endAt, turnOf } from './vertices';

/** How much stiffer a limit is than the rest, so that a motor gives way to it. */
const LIMIT_STIFFNESS = 10.0;
/** In masses of a group with contacts, for friction. Limits and friction that were far stiffer than those would make it shiver. */
const SEATED_STIFFNESS = 10.0;
/** In a loop, joints repeat each other. Any stiffer, and the rounding of their poses would show as loads. */
const LOOP_STIFFNESS = 1e-3;
/** Newton-seconds. It keeps the square of a load within the range of an f32. */
const MOST_IMPULSE: f32 = 1e16;
/** Metres or radians. Rounding must not switch a law back and forth for ever. */
const SLOP = 1e-9;

export function draftKnuckle(batch: Batch, draft: Draft, live: LiveJoint): void {
  const knuckle = changetype<Knuckle>(takeZeroed(strideOf<Knuckle>() + strideOf<Strut>() * 6));
  const turning = changetype<Row>(takeArray<Row>(1));
  draft.isSolo = linkAt(live.source.link).has(LinkFlag.Meshed);
  draft.add(knuckle, endAt(batch, draft, live.slotA, live.localA), endAt(batch, draft, live.slotB, live.localB));
  if (knuckle.a.isLever) changetype<Lever>(knuckle.a).row = knuckle;
  if (knuckle.b.isLever) changetype<Lever>(knuckle.b).row = knuckle;
  knuckle.isJoint = true;
  knuckle.joint = live;
  knuckle.turning = turning;
  knuckle.lambda = lengthOf(live.linear) * batch.h;
  turning.a = turnOf(batch, knuckle.a);
  turning.b = turnOf(batch, knuckle.b);
}

/** Before the hulls and levers begin. */
export function armKnuckle(knuckle: Knuckle): void {
  const live = knuckle.joint;
  armEnd(knuckle.a, knuckle.turning.a, live.armA);
  armEnd(knuckle.b, knuckle.turning.b, live.armB);
}

function armEnd(end: Vertex, turning: Vertex, arm: v128): void {
  if (end.isLever) {
    const lever = changetype<Lever>(end);
    lever.arm = arm;
    lever.owner.squaredSize = most64(lever.owner.squaredSize, dot(arm, arm));
    return;
  }
  const swing = add(cross(turning.move, arm), curlOf(turning.move, arm));
  end.moveX += xOf(swing);
  end.moveY += yOf(swing);
  end.moveZ += zOf(swing);
}

/** Each law starts on the piece that the last substep suggests. */
export function beginKnuckle(group: Group, knuckle: Knuckle): void {
  const live = knuckle.joint;
  weighLaws(group, knuckle);
  knuckle.piecedLaws = 0;
  for (let laws = live.laws & PIECED_LAWS; laws != 0; laws &= laws - 1) {
    const axis = live.axis(ctz(laws) >> 2);
    const kind = ctz(laws) & 3;
    const law = axis.law(kind);
    knuckle.setSide(ctz(laws), 0);
    if (wOf(law) == 0 || (kind == Law.Motor && wOf(law) == Infinity)) continue;
    knuckle.piecedLaws |= laws & -laws;
    const impulse = axis.impulse(kind);
    const heading = axis.speed - (impulse == 0 ? (0 as f32) : copysign<f32>(CREEP_SPEED * axis.norm, impulse));
    let side = i32(heading > zOf(law)) - i32(heading < yOf(law));
    if (kind != Law.Limit) {
      const wanted = impulse + (yOf(law) - axis.speed) / (weightOf(live, axis) + xOf(law) + 1e-20);
      side = i32(wanted < -0.999 * wOf(law)) - i32(wanted > 0.999 * wOf(law));
    }
    knuckle.setSide(ctz(laws), side);
    if (kind != Law.Friction) continue;
    // Friction starts as stretched as it was left, or it would creep.
    const stretch = (impulse / load<f64>(knuckle.stiffnessAt(ctz(laws)))) as f32;
    axis.friction = f32x4(0, stretch, stretch, wOf(law));
  }
}

/** Follows the present moves. Returns how far that has changed its bends, in sizes. */
export function bendKnuckle(knuckle: Knuckle): f64 {
  const live = knuckle.joint;
  const linear = live.bendLinear;
  const angular = live.bendAngular;
  findBends(live, knuckle.turning.a.move, knuckle.turning.b.move, sub(knuckle.b.move, knuckle.a.move));
  return live.free == TURNING_AXES ? 0 : lengthOf(sub(live.bendLinear, linear)) / live.size + lengthOf(sub(live.bendAngular, angular));
}

/** Finds the stiffness of each law's stiff piece. A tree needs none for its locked axes. */
export function weighLaws(group: Group, knuckle: Knuckle): void {
  const live = knuckle.joint;
  knuckle.laws = 0;
  for (let axes = group.tree != null ? live.free : ALL_AXES; axes != 0; axes &= axes - 1) {
    const index = ctz(axes);
    const axis = live.axis(index);
    const perNorm = 1 / ((axis.norm * axis.norm) as f64);
    const rigid = group.rigidity * perNorm * (group.hasLoop && !live.isFree(index) ? LOOP_STIFFNESS : 1);
    const strut = knuckle.strut(index);
    knuckle.laws |= live.laws & (15 << (4 * index));
    strut.hold = least64(1 / (xOf(axis.hold) as f64), rigid);
    if (!live.isFree(index)) continue;
    strut.motor = least64(1 / (xOf(axis.motor) as f64), rigid);
    strut.friction = group.seats == null ? rigid : least64(rigid, SEATED_STIFFNESS * (group.mass * perNorm + jointOn(live, index).armature));
    strut.limit = strut.friction * LIMIT_STIFFNESS;
  }
}

/** Adds the piece that a law is on. A limit is stiff outside its range, and any other law inside its bounds. */
// @inline
function addPiece(batch: Batch, knuckle: Knuckle, index: i32, sum: Strut): void {
  const kind = index & 3;
  const law = knuckle.joint.axis(index >> 2).law(kind);
  const side = knuckle.side(index);
  if (wOf(law) > 0 && (kind == Law.Limit) == (side != 0)) {
    const stiffness = load<f64>(knuckle.stiffnessAt(index));
    sum.stiffness += stiffness;
    sum.bias += batch.h * stiffness * (side > 0 ? zOf(law) : yOf(law));
  } else if (side != 0) sum.bias -= batch.h * (side as f64) * wOf(law);
}

/** Returns the strut of an axis, with the sum of its laws. */
export function sumPieces(batch: Batch, knuckle: Knuckle, index: i32): Strut {
  const strut = knuckle.strut(index);
  strut.stiffness = strut.bias = 0;
  for (let laws = knuckle.laws & (15 << (4 * index)); laws != 0; laws &= laws - 1) addPiece(batch, knuckle, ctz(laws), strut);
  return strut;
}

export function addKnuckleStiffness(batch: Batch, knuckle: Knuckle): void {
  for (let index = 0; index < 6; index++) {
    const strut = sumPieces(batch, knuckle, index);
    const axis = knuckle.joint.axis(index);
    if (strut.stiffness == 0) continue;
    const isTorque = isZero(axis.linear);
    const direction = isTorque ? axis.angular : axis.linear;
    if (isTorque || isZero(axis.angular)) addBlockOf(isTorque ? knuckle.turning : knuckle, xOf(direction), yOf(direction), zOf(direction), strut.stiffness, 0);
    else addWrenchBlock(knuckle, axis, strut.stiffness);
  }
}

// @inline
function partOf(row: Row, direction: v128, bend: v128): f64 {
  const a = row.a;
  const b = row.b;
  return xOf(direction) * (b.moveX - a.moveX + xOf(bend)) + yOf(direction) * (b.moveY - a.moveY + yOf(bend)) + zOf(direction) * (b.moveZ - a.moveZ + zOf(bend));
}

/** Finds the move of each axis. If it `exerts`, its ends get their forces. */
export function measureKnuckle(knuckle: Knuckle, exerts: bool): void {
  const live = knuckle.joint;
  let x = 0.0;
  let y = 0.0;
  let z = 0.0;
  for (let index = 0; index < 6; index++) {
    if (((live.laws >> (4 * index)) & 15) == 0) continue;
    const strut = knuckle.strut(index);
    const linear = live.axis(index).linear;
    const angular = live.axis(index).angular;
    const isTurning = !isZero(angular);
    strut.move = (isZero(linear) ? 0 : partOf(knuckle, linear, live.bendLinear)) + (isTurning ? partOf(knuckle.turning, angular, live.bendAngular) : 0);
    const pull = strut.stiffness * strut.move - strut.bias;
    x += pull * xOf(linear);
    y += pull * yOf(linear);
    z += pull * zOf(linear);
    if (exerts && isTurning) addPull(knuckle.turning, pull * xOf(angular), pull * yOf(angular), pull * zOf(angular));
  }
  if (exerts) addPull(knuckle, x, y, z);
  else knuckle.lambda = sqrt(squaredLength(x, y, z));
}

/** Unless it `mayYield`, a law only goes on to a piece that can add no energy and no effort. Returns whether any switched. */
export function reviewKnuckle(batch: Batch, knuckle: Knuckle, mayYield: bool): bool {
  const live = knuckle.joint;
  let hasChanged = false;
  for (let laws = knuckle.piecedLaws; laws != 0; laws &= laws - 1) {
    const index = ctz(laws);
    const kind = index & 3;
    const axis = live.axis(index >> 2);
    const law = axis.law(kind);
    const side = knuckle.side(index);
    const move = knuckle.strut(index >> 2).move;
    const give = kind == Law.Limit ? 0 : wOf(law) / load<f64>(knuckle.stiffnessAt(index));
    const above = move - batch.h * (zOf(law) + give);
    const below = batch.h * (yOf(law) - give) - move;
    const next = side == 0 ? i32(above > 0) - i32(below > 0) : (side > 0 ? above : below) < -SLOP ? 0 : side;
    if (!mayYield && kind == Law.Limit && next == 0 && (side > 0 ? zOf(law) : yOf(law)) * (side as f32) > 0) {
      // It can no longer let go, so it must not pull the joint up to it.
      axis.limit = f32x4(0, side < 0 ? 0 : yOf(law), side > 0 ? 0 : zOf(law), Infinity);
      hasChanged = true;
    }
    if (next == side || (!mayYield && (kind == Law.Friction) != (next == 0))) continue;
    knuckle.setSide(index, next);
    hasChanged = true;
  }
  return hasChanged;
}

const PIECE = memory.data(offsetof<Strut>('move'), 8);

/** Leaves the impulse of each law in the joint. */
export function publishKnuckle(batch: Batch, knuckle: Knuckle): void {
  const live = knuckle.joint;
  const piece = changetype<Strut>(PIECE);
  for (let laws = knuckle.laws; laws != 0; laws &= laws - 1) {
    piece.stiffness = piece.bias = 0;
    addPiece(batch, knuckle, ctz(laws), piece);
    const impulse = (piece.bias - piece.stiffness * knuckle.strut(ctz(laws) >> 2).move) / batch.h;
    live.axis(ctz(laws) >> 2).setImpulse(ctz(laws) & 3, clamp(impulse as f32, MOST_IMPULSE));
  }
  for (let free = live.free; free != 0; free &= free - 1) jointOn(live, ctz(free)).lastSpeed = (knuckle.strut(ctz(free)).move / batch.h) as f32;
}
