// The contacts of a figure in a world that has a `contactTime` τ. They follow the model in MuJoCo's documentation (Todorov,
// "Convex and analytically-invertible dynamics with contacts and constraints", 2014). With r the gap and s the speed of slip:
//   r″ ≥ −(2/τ)·r′ − r/τ²  while it overlaps, and friction slows s at no more than the rate 2/τ.
// What friction fails to slow also parts the contact, by the coefficient × that speed: its lift.
import { decayOf } from '../../math/functions';
import { settings } from '../../state/settings';
import { Batch } from '../batch';
import { stretchOf } from './bounds';
import { Bound, Prop, Seat } from './records';

/** It is solved again if its lift is off by more than this share, and by more than this many girths. */
const LIFT_CHANGE = 0.1;
const LEAST_LIFT = 1e-3;

/** The share of a speed that is left after a substep. */
function keptOf(batch: Batch): f64 {
  return decayOf((2 * batch.h) / settings().contactTime);
}

/** Its ends must be at their moves of the last substep. */
export function soften(batch: Batch, prop: Prop, gap: f64): void {
  const kept = keptOf(batch);
  prop.goal = 0;
  const coasting = stretchOf(prop);
  prop.goal = kept * min(coasting, gap > 0 ? 0 : Infinity) - (gap > 0 ? gap : gap * (1 - kept) * min(batch.h / (2 * settings().contactTime), 1));
  prop.isTaut = min(gap, gap + coasting) < 0;
}

export function softenFriction(batch: Batch, friction: Bound): void {
  const kept = keptOf(batch);
  friction.driftX += kept * (friction.b.moveX - friction.a.moveX);
  friction.driftY += kept * (friction.b.moveY - friction.a.moveY);
  friction.driftZ += kept * (friction.b.moveZ - friction.a.moveZ);
}

export function beginLift(seat: Seat): void {
  seat.lift = 0;
  addLift(seat, seat.coefficient * changetype<Bound>(seat.friction).slipLength);
}

/** Goes halfway, since a lift presses harder and so slips less. Unless it `mayRise`, it only falls, which can add no energy. Returns whether it changed. */
export function reviewLift(seat: Seat, mayRise: bool): bool {
  const friction = seat.friction;
  if (friction == null) return false;
  const lack = seat.coefficient * friction.slipLength - seat.lift;
  if (abs(lack) <= LIFT_CHANGE * seat.lift + LEAST_LIFT * seat.size || (lack > 0 && !mayRise)) return false;
  return addLift(seat, mayRise ? 0.5 * lack : lack);
}

/** Returns whether any of its points touches. */
function addLift(seat: Seat, change: f64): bool {
  let hasChanged = false;
  for (let prop = seat.props; prop != null; prop = prop!.nextOfSeat) {
    if (!prop.isTaut) continue;
    prop.goal += change;
    hasChanged = true;
  }
  seat.lift += change;
  return hasChanged;
}
