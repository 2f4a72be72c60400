// A wheel's spring, damper, anti-roll bar and bump stop, as one row along the ground's normal. With c the cosine between that and the strut, a normal
// speed v compresses the strut at −v / c, and a force F along the strut takes F / c from the ground. By backward Euler over a substep h,
//   λ = h·F / c − h·(h·k + d)·v / c².
import { least, most } from '../../math/scalar';
import { LiveWheel } from './records';

/** Per second, and metres per second at most: how fast a wheel that is past its bump stop is pushed back. */
const STOP_RATE: f32 = 20;
const MOST_STOP_SPEED: f32 = 1;
/** Metres per second squared. A greater load on the bump stop is a blow, which the warm start must not repeat. */
const MOST_HELD_LOAD: f32 = 40;
/** In radii: how far a tyre gives. It rests on two bodies while neither is lower than the other by more. */
export const DEFLECTION: f32 = 0.04;

// @inline
export function beginSuspension(own: LiveWheel, antiRoll: f32, h: f32): void {
  const travel = own.wheel.travel;
  const partner = own.partner;
  const compression = least(own.compression, travel);
  const bar: f32 = partner.wheel == own.wheel ? 0 : antiRoll * 0.5 * least(own.stiffness, partner.stiffness);
  // The bar lifts a wheel that hangs in the air, against that wheel's spring.
  const other = most(least(partner.compression, partner.wheel.travel), (compression * bar) / (partner.stiffness + bar));
  const share: f32 = own.compression > 0 ? h / own.cosine : 0;
  own.springImpulse = share * (own.stiffness * compression + bar * (compression - other));
  own.springSlope = (share * (h * (own.stiffness + bar) + own.damping)) / own.cosine;
  const twin = own.twin;
  if (twin != null) {
    // If the higher of the two took the whole load, it would sink below the other in every tick, and they would rattle for ever.
    const deflection = DEFLECTION * own.wheel.radius;
    const part = least(most((own.compression - twin.compression) / deflection + 1, 0), 2) * 0.5;
    own.springSlope = own.springSlope * part + (part > 0 ? (most(own.springImpulse, 0) * h) / (deflection * own.cosine) : (0 as f32));
    own.springImpulse *= part;
  }
  const room = (travel - own.compression) * own.cosine;
  own.stopSpeed = room > 0 ? -room / h : least(-room * least(STOP_RATE, 0.5 / h), MOST_STOP_SPEED);
}

/** The most normal impulse that a substep may start from. */
// @inline
export function mostWarmImpulse(own: LiveWheel, h: f32): f32 {
  return most(own.springImpulse, 0) + h * MOST_HELD_LOAD * own.share;
}

/** The impulses that the spring and the bump stop each need, if the normal speed without this wheel's impulse is `free`. The row takes the greater. */
// @inline
export function springImpulseOf(own: LiveWheel, free: f32): f32 {
  return most(0, (own.springImpulse - own.springSlope * free) / (own.springSlope * own.normal.inverseMass + 1));
}

// @inline
export function stopImpulseOf(own: LiveWheel, free: f32): f32 {
  return (own.stopSpeed - free) / own.normal.inverseMass;
}
