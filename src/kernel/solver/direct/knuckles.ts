// A joint in the direct solver. Each of its laws is straight in pieces, and is on one piece at a time.
// Together, those of an axis then exert `bias − stiffness × its move`. Between solves, each may go on to the next piece.
import { cross, inverseOf, rotate } from '../../math/rotation';
import { clamp, most64, squaredLength } from '../../math/scalar';
import { add, dot, isZero, lengthOf, sub, wOf, xOf, yOf, zOf } from '../../math/vector';
import { linkAt, LinkFlag } from '../../state/link';
import { strideOf, takeArray, takeZeroed } from '../../state/memory';
import { Rigid } from '../../state/rigid';
import { Batch } from '../batch';
import { CREEP_SPEED } from '../contacts';
import { curlOf, findBends, jointOn } from '../joints/geometry';
import { sumImpulses } from '../joints/joints';
import { weightOf } from '../joints/laws';
import { Law, LiveJoint, PIECED_LAWS, TURNING_AXES } from '../joints/records';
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
  const tie = knuckle.tie;
  if (tie != null) turning.coupling = tie.turns;
}

/** Before the hulls and levers begin. */
export function armKnuckle(knuckle: Knuckle): void {
  const live = knuckle.joint;
  armEnd(knuckle.a, knuckle.turning.a, live.rigidA, live.armA);
  armEnd(knuckle.b, knuckle.turning.b, live.rigidB, live.armB);
}

function armEnd(end: Vertex, turning: Vertex, rigid: Rigid, arm: v128): void {
  if (end.isLever) {
    const lever = changetype<Lever>(end);
    lever.local = rotate(inverseOf(rigid.rotation), arm);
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
  knuckle.group = group;
  for (let laws = live.laws & PIECED_LAWS; laws != 0; laws &= laws - 1) {
    const axis = live.axis(ctz(laws) >> 2);
    const kind = ctz(laws) & 3;
    const law = axis.law(kind);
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
    const stretch = (impulse / stiffnessOf(knuckle, ctz(laws))) as f32;
    axis.friction = f32x4(0, stretch, stretch, wOf(law));
  }
  bendKnuckle(knuckle);
}

/** Follows the present moves. Returns how far that has changed its bends, in sizes. */
export function bendKnuckle(knuckle: Knuckle): f64 {
  const live = knuckle.joint;
  const linear = live.bendLinear;
  const angular = live.bendAngular;
  findBends(live, knuckle.turning.a.move, knuckle.turning.b.move, sub(knuckle.b.move, knuckle.a.move));
  return live.free == TURNING_AXES ? 0 : lengthOf(sub(live.bendLinear, linear)) / live.size + lengthOf(sub(live.bendAngular, angular));
}

/** Of a law's stiff piece. */
function stiffnessOf(knuckle: Knuckle, index: i32): f64 {
  const axis = knuckle.joint.axis(index >> 2);
  const group = knuckle.group;
  const kind = index & 3;
  const perNorm = 1 / ((axis.norm * axis.norm) as f64);
  let rigid = group.rigidity * perNorm;
  if (group.hasLoop && !knuckle.joint.isFree(index >> 2)) rigid *= LOOP_STIFFNESS;
  if (group.seats != null && (kind == Law.Limit || kind == Law.Friction))
    rigid = min(rigid, SEATED_STIFFNESS * (group.mass * perNorm + jointOn(knuckle.joint, index >> 2).armature));
  return min(1 / (xOf(axis.law(kind)) as f64), kind == Law.Limit ? rigid * LIMIT_STIFFNESS : rigid);
}

/** Writes the piece that a law is on. A limit is stiff outside its range, and any other law inside its bounds. */
function findPiece(batch: Batch, knuckle: Knuckle, index: i32, piece: Strut): void {
  const axis = knuckle.joint.axis(index >> 2);
  const kind = index & 3;
  const law = axis.law(kind);
  const side = knuckle.side(index);
  const isStiff = wOf(law) > 0 && (kind == Law.Limit) == (side != 0);
  piece.stiffness = isStiff ? stiffnessOf(knuckle, index) : 0;
  piece.bias = batch.h * (isStiff ? piece.stiffness * (side > 0 ? zOf(law) : yOf(law)) : side == 0 ? 0 : (-side as f64) * wOf(law));
}

const PIECE = memory.data(offsetof<Strut>(), 8);

export function addKnuckleStiffness(batch: Batch, knuckle: Knuckle): void {
  const live = knuckle.joint;
  const piece = changetype<Strut>(PIECE);
  for (let index = 0; index < 6; index++) {
    const strut = knuckle.strut(index);
    const axis = live.axis(index);
    strut.stiffness = strut.bias = 0;
    for (let laws = live.laws & (15 << (4 * index)); laws != 0; laws &= laws - 1) {
      findPiece(batch, knuckle, ctz(laws), piece);
      strut.stiffness += piece.stiffness;
      strut.bias += piece.bias;
    }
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
  for (let laws = live.laws & PIECED_LAWS; laws != 0; laws &= laws - 1) {
    const index = ctz(laws);
    const kind = index & 3;
    const axis = live.axis(index >> 2);
    const law = axis.law(kind);
    if (wOf(law) == 0) continue;
    const side = knuckle.side(index);
    const move = knuckle.strut(index >> 2).move;
    const give = kind == Law.Limit ? 0 : wOf(law) / stiffnessOf(knuckle, index);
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

/** Leaves the impulse of each law in the joint. */
export function publishKnuckle(batch: Batch, knuckle: Knuckle): void {
  const live = knuckle.joint;
  const piece = changetype<Strut>(PIECE);
  for (let laws = live.laws; laws != 0; laws &= laws - 1) {
    findPiece(batch, knuckle, ctz(laws), piece);
    const impulse = (piece.bias - piece.stiffness * knuckle.strut(ctz(laws) >> 2).move) / batch.h;
    live.axis(ctz(laws) >> 2).setImpulse(ctz(laws) & 3, clamp(impulse as f32, MOST_IMPULSE));
  }
  for (let free = live.free; free != 0; free &= free - 1) jointOn(live, ctz(free)).lastSpeed = (knuckle.strut(ctz(free)).move / batch.h) as f32;
  sumImpulses(live);
}
