// A tyre, with the engine and the brake on its axle. Its force opposes its slip, which is the velocity at which its tread slides over the ground
// divided by the speed at which it rolls, as in the brush model. The force grows in proportion up to its grip × its load, which rolling and side
// forces share. Solved implicitly that is a soft row whose compliance grows with the rolling speed, so a wheel that is locked or at rest has
// plain Coulomb friction, and does not creep.
import { clamp, least, most } from '../../math/scalar';
import { xOf, yOf } from '../../math/vector';
import { LiveVehicle, LiveWheel } from './records';

/** The slips at which a tyre has all its grip. Those in front are softer, and hold less sideways, so that at its limit a vehicle runs wide and does not spin. */
const LEADING_PEAK_SLIP: f32 = 0.07;
const TRAILING_PEAK_SLIP: f32 = 0.045;
const LEADING_SIDE_GRIP: f32 = 0.95;
/** Stability control takes this share of that for each unit of side slip that the rear tyres have past their peak, down to the least share. */
const STABILITY_GAIN: f32 = 3;
const LEAST_SIDE_GRIP: f32 = 0.4;
/** Metres per second. A slower slide is no spin. */
const LEAST_SPIN_SPEED: f32 = 3;
/** Traction control lets a tread outrun the ground by its peak slip, but by these metres per second at least, and by more in the air. */
const ALLOWED_SPEED: f32 = 0.3;
const ALLOWED_AIR_SPEED: f32 = 5;
const NEWTON_STEPS = 3;

// @inline
function peakSlipOf(own: LiveWheel): f32 {
  return own.wheel.isLeading != 0 ? LEADING_PEAK_SLIP : TRAILING_PEAK_SLIP;
}

/** Before its axles. With both axles sliding nothing would turn a vehicle back into line, so stability control lets the front one go first. */
// @inline
export function beginTyres(live: LiveVehicle): void {
  let ahead: f32 = 0;
  let aside: f32 = 0;
  let trailing: f32 = 0;
  for (let i = 0; i < live.wheelCount; i++) {
    const own = live.wheelAt(i);
    ahead += own.groundSpeed;
    if (own.wheel.isLeading != 0) continue;
    aside += own.sideSpeed;
    trailing += 1;
  }
  live.groundSpeed = ahead / (live.wheelCount as f32);
  const slip = abs(aside) / (trailing * most(live.groundSpeed, LEAST_SPIN_SPEED));
  const isActive = live.vehicle.stabilityControl != 0 && live.vehicle.handbrake == 0 && live.groundSpeed > 0;
  live.leadingSideGrip = most(LEADING_SIDE_GRIP - (isActive ? most(slip - TRAILING_PEAK_SLIP, 0) * STABILITY_GAIN : (0 as f32)), LEAST_SIDE_GRIP);
}

/** Sets what the engine and the brakes give in this substep. `brakeShare` is this wheel's part of the foot brake. */
// @inline
export function beginAxle(live: LiveVehicle, own: LiveWheel, brakeShare: f32, h: f32): void {
  const vehicle = live.vehicle;
  const wheel = own.wheel;
  const throttle = vehicle.throttle as f32;
  const perTorque = h / (wheel.radius * live.mass);
  const braking = (vehicle.brake as f32) * brakeShare + (vehicle.handbrake as f32) * wheel.handbrakeShare;
  own.rollingSpeed = abs(own.treadSpeed);
  own.brakeImpulse = braking * (vehicle.brakeTorque as f32) * perTorque + wheel.rollingResistance * own.wholeLoad * (1 - abs(throttle));
  own.freeMomentum = own.treadSpeed * live.treadMass;
  if (throttle == 0) return;
  const sign = copysign<f32>(1, throttle);
  const torque = least(vehicle.torque as f32, ((vehicle.power as f32) * wheel.radius) / (own.rollingSpeed + 1e-9));
  // In a bend the outer wheels go faster than the vehicle.
  let fastest = (vehicle.topSpeed as f32) + sign * (own.groundSpeed - live.groundSpeed);
  if (vehicle.tractionControl != 0) {
    const allowed: f32 = own.compression > 0 ? most(peakSlipOf(own) * own.rollingSpeed, ALLOWED_SPEED) : ALLOWED_AIR_SPEED;
    fastest = least(fastest, sign * own.groundSpeed + allowed);
  }
  const wanted = live.treadMass * fastest + sign * (own.rolling.impulse + own.twinTraction - own.freeMomentum);
  own.freeMomentum += sign * least(most(wanted, 0), abs(throttle) * torque * wheel.driveShare * perTorque);
}

// @inline
export function shareAxle(twin: LiveWheel, own: LiveWheel): void {
  twin.rollingSpeed = own.rollingSpeed;
  twin.brakeImpulse = own.brakeImpulse;
  twin.freeMomentum = own.freeMomentum;
}

/** For a wheel that nothing touches. */
// @inline
export function spinFreely(live: LiveVehicle, own: LiveWheel): void {
  own.treadSpeed = (own.freeMomentum - clamp(own.freeMomentum, own.brakeImpulse)) / live.treadMass;
}

/**
 * Returns the rolling and side impulses in x and y, and sets the tread's speed. `rolling` and `side` are the wheel's speeds over the ground without
 * them. The tread is far lighter than the chassis, so the brake is solved with the tyre: either it holds the wheel, or it gives all it has.
 */
// @inline
export function solveTyre(live: LiveVehicle, own: LiveWheel, rolling: f32, side: f32): v128 {
  const limit = own.grip * own.normal.impulse;
  const momentum = own.freeMomentum - own.twinTraction;
  let braked = copysign<f32>(own.brakeImpulse, momentum);
  if (abs(momentum) <= own.brakeImpulse + limit) {
    const locked = frictionOf(live, own, rolling, side, own.rolling.inverseMass, limit);
    const needed = momentum - xOf(locked);
    own.treadSpeed = 0;
    if (abs(needed) <= own.brakeImpulse) return locked;
    braked = copysign<f32>(own.brakeImpulse, needed);
  }
  const lightness: f32 = 1 / live.treadMass;
  const coasting = (momentum - braked) * lightness;
  const impulses = frictionOf(live, own, rolling - coasting, side, own.rolling.inverseMass + lightness, limit);
  own.treadSpeed = coasting - xOf(impulses) * lightness;
  return impulses;
}

/**
 * With s the sliding speeds and w the inverse masses, each impulse is −s / (w + γ + ν). γ is the tyre's compliance, and ν ≥ 0 is the least that keeps
 * both within the friction ellipse. Merely scaling them back would turn the force away from the sliding. 1 / |λ| is nearly linear in ν,
 * so Newton's method finds it at once, as in a trust region (Moré and Sorensen, 1983).
 */
function frictionOf(live: LiveVehicle, own: LiveWheel, rolling: f32, side: f32, rollingInverseMass: f32, limit: f32): v128 {
  if (!(limit > 1e-15)) return f32x4(0, 0, 0, 0);
  const narrowing: f32 = own.wheel.isLeading != 0 ? live.leadingSideGrip : 1;
  const compliance = (own.rollingSpeed * peakSlipOf(own)) / limit;
  // In these units the ellipse is the unit circle.
  const speeds = f32x4(-rolling, -side * narrowing, 0, 0);
  let divisors = f32x4((rollingInverseMass + compliance) * limit, (own.side.inverseMass + compliance) * limit * narrowing * narrowing, 1, 1);
  let shares = f32x4.div(speeds, divisors);
  for (let step = 0; ; step++) {
    const squares = f32x4.mul(shares, shares);
    const squared = xOf(squares) + yOf(squares);
    if (squared <= 1) break;
    const length = sqrt<f32>(squared);
    if (step == NEWTON_STEPS || length < 1.01) {
      shares = f32x4.div(shares, f32x4.splat(length));
      break;
    }
    divisors = f32x4.add(divisors, f32x4.splat((length - 1) / (xOf(squares) / squared / xOf(divisors) + yOf(squares) / squared / yOf(divisors))));
    shares = f32x4.div(speeds, divisors);
  }
  return f32x4.mul(shares, f32x4(limit, limit * narrowing, 0, 0));
}
