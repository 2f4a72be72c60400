// Shifts and turns a character's body outside the solver.
import { followPose } from '../../geometry/transforms';
import { compose, cross, integrateRotation, normalized, perpendicularTo, rotate } from '../../math/rotation';
import { add, dot, isZero, lengthOf, narrowed, scale, sub, unitOf, vector, withoutW, withW, wOf, zero } from '../../math/vector';
import { Character } from '../../state/character';
import { nodeAt, traitsAt } from '../../state/node';
import { rigidOf } from '../../state/rigid';
import { settings } from '../../state/settings';
import { beginMove, Firmness, mover } from './mover';
import { depenetrate } from './walking';

/** In radii: the spacing of the places that are tried for a character that is put inside something. */
const SEARCH_STEP: f32 = 0.5;
const MOST_SEARCH_STEPS = 40;

/** Moves its body with no change of velocity. */
export function shiftCharacter(character: Character, by: v128): void {
  if (isZero(by)) return;
  nodeAt(character.body).shift(by);
  followShift(character.body, by);
}

function followShift(body: i32, by: v128): void {
  // Manifolds and clearances that are reused take its motion from this.
  traitsAt(body).setPath(add(traitsAt(body).path, by));
  followPose(body);
}

/** Turns its body about its feet to a rotation, and then by the least angle that stands it upright. */
export function turnCharacter(character: Character, wanted: v128): void {
  const rigid = rigidOf(character.body);
  const axis = rotate(wanted, vector(0, 1, 0));
  const up = upOf(character, axis);
  const across = cross(axis, up);
  const cosine = dot(axis, up);
  const isUpright = cosine > 0 && dot(across, across) < 1e-12;
  const rotation = isUpright ? wanted : compose(cosine < -0.999999 ? withoutW(perpendicularTo(up)) : normalized(withW(across, 1 + cosine)), wanted);
  if (!v128.any_true(f32x4.ne(rotation, rigid.rotation))) return;
  const feet = narrowed(rigid.originX, rigid.originY, rigid.originZ);
  const shift = withoutW(sub(rotate(rigid.rotation, feet), rotate(rotation, feet)));
  rigid.setRotation(rotation);
  nodeAt(character.body).shift(shift);
  followShift(character.body, shift);
}

/** With no gravity and no direction of its own, it stays as it stands. */
function upOf(character: Character, present: v128): v128 {
  const chosen = narrowed(character.upX, character.upY, character.upZ);
  const gravity = settings().gravity;
  return !isZero(chosen) ? chosen : dot(gravity, gravity) > 1e-30 ? unitOf(f32x4.neg(gravity)) : present;
}

/** The way out of what is firm. Where two things crush it, the one that moves gives way, so it is never pressed through a floor or a wall. */
export function wayOut(from: v128): v128 {
  const free = depenetrate(from, Firmness.Ground);
  // A longer way could lead through a floor.
  if (wOf(free) == 0 && lengthOf(free) <= mover().radius) return free;
  const offStatic = depenetrate(from, Firmness.Static);
  return wOf(offStatic) == 0 ? offStatic : from;
}

/**
 * For a character that has been put somewhere: takes it out of what is fixed, by the nearest way. Where the ways out of several things conflict,
 * it tries places ever further up and round it.
 */
export function escape(character: Character): void {
  const state = beginMove(character, 0);
  const up = state.up;
  const radius = state.radius;
  const side = unitOf(perpendicularTo(up));
  let best = findFreePlace(character, zero(), Infinity);
  for (let step = 1; step <= MOST_SEARCH_STEPS && wOf(best) == Infinity; step++) {
    for (let way = 0; way < 9; way++) {
      const direction = way == 0 ? up : rotate(integrateRotation(f32x4(0, 0, 0, 1), scale(up, (way as f32) * 0.785398)), side);
      const place = findFreePlace(character, withoutW(scale(direction, (step as f32) * SEARCH_STEP * radius)), SEARCH_STEP * radius);
      if (wOf(place) < wOf(best)) best = place;
    }
  }
  if (wOf(best) < Infinity) shiftCharacter(character, withoutW(best));
}

/** A free place within `reach` of an offset. Its w is its distance, or Infinity if there is none. */
function findFreePlace(character: Character, offset: v128, reach: f32): v128 {
  shiftCharacter(character, offset);
  const state = beginMove(character, 0);
  const free = depenetrate(zero(), Firmness.Ground);
  let isFree = wOf(free) == 0 && lengthOf(free) <= reach;
  if (isFree && !isZero(free)) {
    // It may have gone beyond the obstacles that were listed.
    shiftCharacter(character, free);
    beginMove(character, 0);
    const rest = depenetrate(zero(), Firmness.Ground);
    isFree = wOf(rest) == 0 && lengthOf(rest) <= SEARCH_STEP * state.radius;
    shiftCharacter(character, f32x4.neg(free));
  }
  shiftCharacter(character, f32x4.neg(offset));
  return withW(add(offset, free), isFree ? lengthOf(add(offset, free)) : Infinity);
}
