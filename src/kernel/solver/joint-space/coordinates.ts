// What acts along a degree of freedom, a distance or a coupling: its spring, damper, motor, friction and limits. Springs are explicit, as in MuJoCo, and keep
// their energy. One that is too stiff for the step goes over to backward Euler, so no gain is too high.
import { addSpan, dotSpan } from '../../math/dense';
import { xOf, yOf } from '../../math/vector';
import { takeZeroed } from '../../memory/scratch';
import { Joint, MotorMode } from '../../state/joint';
import { Softness } from '../../state/material';
import { traitsAt } from '../../state/node';
import { Integrator, settings } from '../../state/settings';
import { followGains, integralGrowthOf, isStriving, servoSpeedOf } from '../joints/motors';
import { Axis } from '../joints/records';
import { addInertiaAlong } from './dynamics';
import { measureBall } from './kinematics';
import { ConstraintKind, Coordinate, COORDINATE_BYTES, Multibody, SoftConstraint, TreeBody } from './records';
import { addSoftConstraint, oneSidedResponseTo, responseTo, RIGID_GIVE, softnessOr } from './softness';

/** For a spring: stiffness × h² × inverse mass. For a damper: damping × h × inverse mass. Past this, an explicit step overshoots. */
const MOST_EXPLICIT = 1.0;

const MOTOR_AXIS = memory.data(offsetof<Axis>(), 16);

/** It begins the step's list of constraints. */
export function actOnCoordinates(system: Multibody): void {
  system.constraints = null;
  system.isDamped = system.isFactored = false;
  for (let body = system.first; body != null; body = body!.next) if (body.hasBall && body.joint != null) limitBall(system, body, measureBall(body));
  for (let coordinate = system.coordinates; coordinate != null; coordinate = coordinate!.next) {
    const options = coordinate.options;
    const h = system.h;
    let effort = -options.stiffness * (coordinate.position - options.restPosition) - options.damping * coordinate.speed;
    coordinate.resistance = options.damping * h * implicitShareOf(system, coordinate, options.damping, true);
    if (isTooStiff(system, coordinate, options.stiffness)) {
      effort -= options.stiffness * h * coordinate.speed;
      addInertiaAlong(system, system.masses, coordinate, options.stiffness * h * h);
    }
    coordinate.effort = coordinate.motorResistance = 0;
    coordinate.motor = null;
    if (options.mode != MotorMode.Off) driveCoordinate(system, coordinate);
    addSpan(system.imbalance, coordinate.jacobian, coordinate.begin, coordinate.end, -effort - coordinate.effort);
    coordinate.resistance += coordinate.motorResistance;
    if (coordinate.resistance > 0) system.isDamped = true;
    if (options.friction > 0) {
      const response = responseTo(system, softnessOr(options.frictionSoftness), 0, 0, options.weight);
      addBounded(system, coordinate, response.stiffness, response.damping * coordinate.speed, -options.friction, options.friction);
    }
    if (!coordinate.isOfBall) limitCoordinate(system, coordinate);
  }
  // Dampers that come after the constraints, as MuJoCo's do, would undo the balance of a motor that is one of those, and a strong one would feed it.
  if (!system.isDamped || (system.lead == 0 && !hasSolvedMotor(system))) return;
  system.isDamped = false;
  for (let coordinate = system.coordinates; coordinate != null; coordinate = coordinate!.next) {
    if (coordinate.resistance > 0) addInertiaAlong(system, system.masses, coordinate, coordinate.resistance);
  }
}

function hasSolvedMotor(system: Multibody): bool {
  for (let coordinate = system.coordinates; coordinate != null; coordinate = coordinate!.next) if (coordinate.motor != null) return true;
  return false;
}

// @inline
function isTooStiff(system: Multibody, coordinate: Coordinate, stiffness: f64): bool {
  return stiffness * system.h * system.h * coordinate.options.weight > MOST_EXPLICIT;
}

// @inline
function isTooDamped(system: Multibody, coordinate: Coordinate, damping: f64): bool {
  return damping * system.h * coordinate.options.weight > MOST_EXPLICIT;
}

/** How far into the step a damper takes its speed. MuJoCo's Euler is implicit only in the joints' own dampers. */
// @inline
function implicitShareOf(system: Multibody, coordinate: Coordinate, damping: f64, isOwn: bool): f64 {
  if (system.integrator == Integrator.Implicit || isTooDamped(system, coordinate, damping)) return 1;
  if (system.integrator == Integrator.Explicit) return 0;
  return system.integrator == Integrator.Euler ? f64(isOwn && isDof(system, coordinate)) : system.lead;
}

// @inline
function isDof(system: Multibody, coordinate: Coordinate): bool {
  return changetype<usize>(coordinate) < system.dofsEnd;
}

/** About the most mass or inertia that a motor moves. */
function inertiaAlong(system: Multibody, coordinate: Coordinate): f64 {
  if (!isDof(system, coordinate)) return 1 / (coordinate.options.weight as f64);
  return load<f64>(coordinate.entryOf(system.masses + system.stride * ((coordinate.end >> 3) - 1)));
}

function addBounded(system: Multibody, coordinate: Coordinate, stiffness: f64, residual: f64, low: f64, high: f64): SoftConstraint {
  const constraint = addSoftConstraint(system, ConstraintKind.Bounded, 1, stiffness);
  constraint.begin = coordinate.begin;
  constraint.end = coordinate.end;
  constraint.low = low;
  constraint.high = high;
  constraint.row(0).jacobian = coordinate.jacobian;
  constraint.row(0).residual = residual;
  return constraint;
}

// @inline
function limitCoordinate(system: Multibody, coordinate: Coordinate): void {
  const options = coordinate.options;
  const softness = softnessOr(options.softness);
  if (options.limitEffort != 0) options.limitEffort = 0;
  if (options.low == options.high) {
    const error = coordinate.position - options.low;
    const response = responseTo(system, softness, -abs(error), error, options.weight);
    addBounded(system, coordinate, response.stiffness, response.damping * coordinate.speed + copysign(response.pull, error), -Infinity, Infinity);
    return;
  }
  // A rigid limit acts before it is reached.
  const reach = softness.isGiven ? softness.margin + abs(coordinate.speed) * system.lead * system.h : Infinity;
  if (coordinate.position - options.low < reach) addLimit(system, coordinate, softness, coordinate.position - options.low, 1);
  if (options.high - coordinate.position < reach) addLimit(system, coordinate, softness, options.high - coordinate.position, -1);
}

/** `sign` is the direction in which it pushes. */
function addLimit(system: Multibody, coordinate: Coordinate, softness: Softness, distance: f64, sign: f64): void {
  const response = oneSidedResponseTo(system, softness, distance, coordinate.speed, coordinate.options.weight);
  if (response == null) return;
  const residual = response.damping * coordinate.speed + sign * response.pull;
  addBounded(system, coordinate, response.stiffness, residual, sign > 0 ? 0 : -Infinity, sign > 0 ? Infinity : 0).limited = coordinate.options;
}

function limitBall(system: Multibody, body: TreeBody, angle: f64): void {
  const joint = changetype<Joint>(body.joint);
  const softness = softnessOr(joint.softness);
  joint.limitEffort = 0;
  if (!joint.hasLimits || angle == 0) return;
  const whole = changetype<Coordinate>(takeZeroed(COORDINATE_BYTES));
  whole.options = joint;
  whole.begin = body.ballDof(0).begin;
  whole.end = body.span;
  whole.jacobian = takeZeroed(system.stride);
  for (let i = 0; i < 3; i++) {
    const dof = body.ballDof(i);
    store<f64>(dof.entryOf(whole.jacobian), dof.position / angle);
    whole.speed += (dof.speed * dof.position) / angle;
  }
  addLimit(system, whole, softness, joint.high - angle, -1);
}

function driveCoordinate(system: Multibody, coordinate: Coordinate): void {
  const joint = coordinate.options;
  const h = system.h;
  const most = joint.maxEffort;
  const isServo = joint.mode == MotorMode.Position;
  const error = min(max(joint.target, joint.low), joint.high) - coordinate.position;
  if (settings().allowSleep && most > 0 && (isServo ? isStriving(joint, abs(error)) : joint.target != 0))
    traitsAt(changetype<TreeBody>(system.first).id).sleepTime = 0;
  if (joint.mode == MotorMode.Effort) {
    coordinate.effort = min(max(joint.target, -most), most);
    return;
  }
  if (!joint.hasGains) {
    const inertia = inertiaAlong(system, coordinate);
    const speed = isServo ? copysign(servoSpeedOf(h, system.stepsLeft, joint, abs(error), inertia, joint.isSlider ? Infinity : 1), error) : joint.target;
    const allowed = min(max(speed, min(joint.low - coordinate.position, 0) / h), max(joint.high - coordinate.position, 0) / h);
    coordinate.motor = addBounded(system, coordinate, 1 / (RIGID_GIVE * joint.weight), (coordinate.speed - allowed) / h, -most, most);
    return;
  }
  const damping = isServo ? joint.d : joint.p;
  if (joint.i > 0 || (isServo ? isTooStiff(system, coordinate, joint.p) : joint.d > 0)) {
    const axis = changetype<Axis>(MOTOR_AXIS);
    axis.speed = coordinate.speed as f32;
    followGains(
      joint,
      axis,
      joint.target - coordinate.position,
      joint.integral,
      inertiaAlong(system, coordinate),
      f64(isTooStiff(system, coordinate, joint.p)),
      h,
    );
    coordinate.motor = addBounded(system, coordinate, 1 / (xOf(axis.motor) as f64), (coordinate.speed - yOf(axis.motor)) / h, -most, most);
    return;
  }
  const effort = joint.integral + joint.p * (joint.target - (isServo ? coordinate.position : 0)) - damping * coordinate.speed;
  const resistance = damping * h * implicitShareOf(system, coordinate, damping, false);
  // An effort that a step would swing from bound to bound must be solved with its bounds.
  if (most < Infinity && isTooDamped(system, coordinate, damping))
    coordinate.motor = addBounded(system, coordinate, resistance, -effort / resistance, -most, most);
  else if (abs(effort) > most) coordinate.effort = copysign(most, effort);
  else {
    coordinate.effort = effort;
    coordinate.motorResistance = resistance;
  }
}

/** After a step: adds a motor's effort to its mean, and to its integral unless it is saturated. */
export function tallyMotors(system: Multibody): void {
  for (let coordinate = system.coordinates; coordinate != null; coordinate = coordinate!.next) {
    const joint = coordinate.options;
    if (joint.mode == MotorMode.Off) continue;
    const motor = coordinate.motor;
    const effort = motor != null ? motor.row(0).force : coordinate.effort;
    joint.effort += (effort - joint.effort) * shareOfStep(system);
    if (joint.i == 0) continue;
    const h = system.h;
    const speed = coordinate.speed + h * dotSpan(coordinate.jacobian, system.accelerations, coordinate.begin, coordinate.end);
    const isServo = joint.mode == MotorMode.Position;
    const growth = isServo
      ? integralGrowthOf(joint, inertiaAlong(system, coordinate), joint.target - coordinate.position, speed, h)
      : joint.i * h * (joint.target - speed);
    if (effort * copysign(1, growth) < joint.maxEffort) joint.integral = min(max(joint.integral + growth, -joint.maxEffort), joint.maxEffort);
  }
}

/** The weight of this step in a mean over the tick so far. */
// @inline
export function shareOfStep(system: Multibody): f64 {
  return min(system.h / (settings().fixedDt - system.h * (system.stepsLeft - 1)), 1);
}
