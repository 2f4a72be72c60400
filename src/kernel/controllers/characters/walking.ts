// Moves a capsule among its obstacles. Each move goes a short way and is then put back outside them, deepest first, so the inner edges of
// what is flush never count. A step is a lift, a move and a drop.
import { least, most } from '../../math/scalar';
import { add, addScaled, dot, lengthOf, scale, sub, unitOf, withoutW, withW, wOf, zero } from '../../math/vector';
import { findFooting, Footing } from './footing';
import { Firmness, mover, separationFrom } from './mover';
import { addPlane, clearPlanes, MOST_PLANES, nearestInFront, planeCount } from './planes';

/** In radii: the longest move that cannot take the capsule's core through something. */
export const LONGEST_MOVE: f32 = 0.6;
/** A sine. An overhang that is flatter than this leaves no way to the side. */
const LEAST_LEAN: f32 = 0.05;
const MOST_STEPS = 16;

@unmanaged
class Slide {
  /** Something that it cannot walk on stopped it, or something heavy that it is left to push. */
  isBlocked: bool;
  isPushing: bool;
  /** The sum of the normals of what stopped it. */
  wall: v128;
}

const SLIDE = memory.data(offsetof<Slide>(), 16);

// @inline
export function lastSlide(): Slide {
  return changetype<Slide>(SLIDE);
}

/** The deepest overlap with what is at least this firm, or with anything that can be walked on if `isWalking`. Its w is 0 if there is none. */
function deepestAt(at: v128, firmness: Firmness, isWalking: bool): v128 {
  const state = mover();
  let deepest = zero();
  for (let obstacle = state.first; obstacle != null; obstacle = obstacle!.next) {
    if (obstacle.firmness < firmness && !isWalking) continue;
    const plane = separationFrom(obstacle, at, 0);
    if (wOf(plane) >= least(wOf(deepest), -state.touch)) continue;
    if (obstacle.firmness >= firmness || state.isWalkable(plane)) deepest = plane;
    else if (obstacle.firmness == Firmness.Heavy) lastSlide().isPushing = true;
  }
  return deepest;
}

/** The nearest place that overlaps nothing this firm. Its w is 1 if none was found. */
export function depenetrate(from: v128, firmness: Firmness): v128 {
  let at = from;
  clearPlanes();
  for (let plane = deepestAt(at, firmness, false); wOf(plane) < 0; plane = deepestAt(at, firmness, false)) {
    if (planeCount() == MOST_PLANES) return withW(at, 1);
    addPlane(withoutW(plane), at, -wOf(plane));
    at = nearestInFront(from, mover().touch * 0.5);
  }
  return at;
}

/** Moves along the level. Walkable ground lifts it, and all else is an upright wall, so that it cannot be climbed. */
export function slide(from: v128, by: v128, firmness: Firmness): v128 {
  const state = mover();
  let wanted = add(from, by);
  let at = wanted;
  clearPlanes();
  for (let tries = 0; tries < 2 * MOST_PLANES; tries++) {
    const plane = deepestAt(at, firmness, true);
    if (wOf(plane) == 0) return at;
    if (state.isWalkable(plane)) {
      const lift = scale(state.up, -wOf(plane) / dot(plane, state.up));
      wanted = add(wanted, lift);
      at = add(at, lift);
      continue;
    }
    const sideways = state.level(plane);
    const lean = lengthOf(sideways);
    lastSlide().isBlocked = true;
    if (lean < LEAST_LEAN) break;
    lastSlide().wall = add(lastSlide().wall, sideways);
    addPlane(scale(sideways, 1 / lean), at, -wOf(plane) / lean);
    at = nearestInFront(wanted, state.touch * 0.5);
  }
  return from;
}

/** How far it can go along `up`, times `sign`, up to `reach`. */
export function castUpright(from: v128, sign: f32, reach: f32): f32 {
  const state = mover();
  const direction = scale(state.up, sign);
  for (let obstacle = state.first; obstacle != null; obstacle = obstacle!.next) {
    for (let step = 0, way: f32 = 0; step < MOST_STEPS && way < reach + state.radius * 0.02; step++) {
      const plane = separationFrom(obstacle, addScaled(from, direction, way), 0);
      const closing = -dot(plane, direction);
      // What is loose and is already being pushed does not hold it up.
      if (closing <= 1e-3 || (obstacle.firmness <= Firmness.Heavy && way == 0 && wOf(plane) < -state.touch && !state.isWalkable(plane))) break;
      // It must sink in deeper than it may be in a wall beside it, whose inner edges then never stop it.
      if (wOf(plane) > -1.5 * state.touch && step < MOST_STEPS - 1) {
        way += (wOf(plane) + 2 * state.touch) / closing;
        continue;
      }
      if (obstacle.firmness > Firmness.Light || state.isWalkable(plane)) reach = least(reach, most(way + wOf(plane) / closing, 0));
      break;
    }
  }
  return reach;
}

/** Where a drop has ended, with its footing there. */
@unmanaged
export class Stance extends Footing {
  at: v128;
  isGrounded: bool;

  /** Takes this place if something bears it there, and returns whether that is so. */
  stand(at: v128): bool {
    const footing = findFooting(at);
    this.at = at;
    this.isGrounded = footing != null;
    if (footing != null) memory.copy(changetype<usize>(this), changetype<usize>(footing), offsetof<Footing>());
    return footing != null;
  }

  /** Drops by at most `reach` onto what bears it, or else stays where it is. */
  drop(from: v128, reach: f32): bool {
    const up = mover().up;
    const way = castUpright(from, -1, reach);
    if (way < reach && this.stand(addScaled(from, up, -way))) return true;
    // A leaning wall may hold it just above the floor, so it slips down that.
    const lower = addScaled(from, up, -least(way + LONGEST_MOVE * mover().radius, reach));
    const slipped = way < reach ? depenetrate(lower, Firmness.Ground) : withW(from, 1);
    if (wOf(slipped) == 0 && this.stand(slipped)) return true;
    this.at = from;
    return (this.isGrounded = false);
  }
}

const TRIAL = memory.data(offsetof<Stance>(), 16);

/** Walks by a level vector that is no longer than LONGEST_MOVE, over slopes and steps. */
export function walk(stance: Stance, by: v128): void {
  const state = mover();
  const from = stance.at;
  const floor = dot(stance.point, state.up);
  const descent = state.stepHeight + lengthOf(by) / most(state.leastRise, 0.1);
  lastSlide().isBlocked = lastSlide().isPushing = false;
  const flat = slide(from, by, Firmness.Ground);
  const isBlocked = lastSlide().isBlocked;
  const isPushing = lastSlide().isPushing;
  stance.drop(flat, descent);
  if (!isBlocked && !isPushing) return;

  const lift = castUpright(from, 1, state.stepHeight + 8 * state.touch);
  const over = slide(addScaled(from, state.up, lift), by, Firmness.Ground);
  const gain = dot(sub(over, stance.at), unitOf(by));
  const trial = changetype<Stance>(TRIAL);
  const leastGain = isPushing ? -state.touch : state.touch;
  if (leastGain > gain || !trial.drop(over, lift + descent)) return;
  const isLowEnough =
    dot(trial.point, state.up) - floor <= state.stepHeight + 4 * state.touch + (state.isWalkable(stance.normal) ? slopeRise(stance, trial) : 0);
  const isBetter = dot(sub(trial.at, stance.at), unitOf(by)) >= state.touch || (isPushing && trial.obstacle.firmness == Firmness.Heavy);
  if (isLowEnough && isBetter && trial.gap <= 2 * state.touch) memory.copy(changetype<usize>(stance), TRIAL, offsetof<Stance>());
}

/** How much the ground of one footing has risen where it comes to another. */
function slopeRise(from: Stance, to: Stance): f32 {
  const state = mover();
  return from.isGrounded ? most(-dot(state.level(sub(to.point, from.point)), from.normal) / dot(from.normal, state.up), 0) : 0;
}
