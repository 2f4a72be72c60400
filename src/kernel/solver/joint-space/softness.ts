// The model of MuJoCo's documentation (Todorov, "Convex and analytically-invertible dynamics with contacts and constraints", 2014). A constraint
// with the error r aims for the acceleration −b·r′ − k·d·r, and gets the share d, its impedance, of the way there from what it would do unconstrained.
// One with no softness is rigid: it aims to end the step with no error, as in the other solvers.
import { most64 } from '../../math/scalar';
import { Spatial } from '../../math/spatial';
import { takeZeroed } from '../../memory/scratch';
import { NONE } from '../../memory/tables';
import { materialAt, Softness } from '../../state/material';
import { settings } from '../../state/settings';
import { DRIFT_CORRECTION_SPEED } from '../batch/tolerances';
import { BIAS_RATE } from '../joints/rows';
import { addEfforts } from './kinematics';
import { CONSTRAINT_HEAD, CONSTRAINT_ROW_BYTES, ConstraintKind, ConstraintRow, Multibody, SoftConstraint, TreeBody } from './records';

/** The impedance of a rigid constraint is 1 less this. */
export const RIGID_GIVE = 1e-5;

/** The aim of a constraint is −damping × its speed − `pull`. Its force is `stiffness` × how far its acceleration falls short of that. */
@unmanaged
export class Response {
  damping: f64;
  pull: f64;
  stiffness: f64;
}

const RESPONSE = memory.data(offsetof<Response>(), 8);

/** Its own if it has any, and otherwise the world's, which is none in a world without joint space. */
// @inline
export function softnessOr(own: Softness): Softness {
  return own.isGiven ? own : materialAt(NONE);
}

/** `distance` sets the impedance: it is the error of all the rows that act together. The result lasts until the next call. */
export function responseTo(system: Multibody, softness: Softness, error: f64, distance: f64, weight: f64, share: f64 = 1): Response {
  const response = changetype<Response>(RESPONSE);
  const h = system.h;
  if (!softness.isGiven) {
    response.damping = 1 / h;
    response.pull = (error > 0 ? error / h : max((error * BIAS_RATE) / h, -DRIFT_CORRECTION_SPEED)) / h;
    response.stiffness = 1 / (RIGID_GIVE * weight);
    return response;
  }
  const impedance = impedanceOf(softness, abs(distance));
  const most = softness.solimp1;
  let stiffness = -softness.solref0 / (most * most);
  let damping = -softness.solref1 / most;
  if (softness.solref0 > 0) {
    // A step cannot follow a shorter time constant.
    const rate = 1 / (most * most64(softness.solref0, 2 * (settings().substeps == 0 ? settings().fixedDt : h)));
    stiffness = (rate * rate) / (softness.solref1 * softness.solref1);
    damping = 2 * rate;
  }
  response.damping = damping;
  response.pull = stiffness * impedance * error;
  response.stiffness = (share * impedance) / ((1 - share * impedance) * weight);
  if (system.lead > 0) averageOverStep(response, share * damping * h, share * stiffness * impedance * h * h, share * h);
  return response;
}

/**
 * The midpoint rule wants the mean acceleration over a step, of a spring that may have only two steps in its time constant. With z = b·h and y = k·h²,
 * that follows from the series of exp([0 1; −y −z]) to the fourth power. Past the reach of that series, it is the trapezoidal rule's.
 */
// @inline
function averageOverStep(response: Response, z: f64, y: f64, seconds: f64): void {
  const second = z * z - y;
  const third = z * (second - y);
  const isResolved = z < 1.5 && y < 1.5;
  const kept = isResolved ? 1 - 0.5 * z + second * (1 / 6.0) - third * (1 / 24.0) : 1 / (1 + 0.5 * z);
  const lost = z - 0.5 * second + third * (1 / 6.0) - (z * third - y * second) * (1 / 24.0) - 0.5 * y * kept;
  response.damping = isResolved ? lost / seconds : response.damping * kept;
  response.pull *= kept;
  response.stiffness /= kept;
}

/**
 * For a contact or a limit, which acts only below 0. Returns null if it does not act in this step. The midpoint rule has its distance at the middle
 * of the step, and one that crosses 0 acts for a share of that.
 */
export function oneSidedResponseTo(system: Multibody, softness: Softness, distance: f64, speed: f64, weight: f64): Response | null {
  const error = distance - softness.margin;
  if (!softness.isGiven) return responseTo(system, softness, error, error, weight);
  const travel = abs(speed) * system.lead * system.h;
  if (error >= travel) return null;
  if (error <= -travel) return responseTo(system, softness, error, error, weight);
  const mean = 0.5 * (error - travel);
  return responseTo(system, softness, mean, mean, weight, -mean / travel);
}

// @inline
function impedanceOf(softness: Softness, distance: f64): f64 {
  const width = softness.solimp2;
  if (width <= 1e-15) return 0.5 * (softness.solimp0 + softness.solimp1);
  if (distance >= width) return softness.solimp1;
  const x = distance / width;
  const middle = softness.solimp3;
  const share = x <= middle ? middle * powerOf(x / middle, softness.solimp4) : 1 - (1 - middle) * powerOf((1 - x) / (1 - middle), softness.solimp4);
  return softness.solimp0 + share * (softness.solimp1 - softness.solimp0);
}

/** For a base from 0 to 1. Each binary digit of the exponent's fraction is one more square root. */
function powerOf(base: f64, exponent: f64): f64 {
  if (exponent == 2) return base * base;
  let result = 1.0;
  let square = base;
  for (let whole = exponent as i32; whole > 0; whole >>= 1, square *= square) if (whole & 1) result *= square;
  let fraction = exponent - floor(exponent);
  for (let digit = 0; digit < 32 && fraction > 0; digit++) {
    base = sqrt(base);
    fraction *= 2;
    if (fraction >= 1) result *= base;
    fraction -= floor(fraction);
  }
  return result;
}

/** Its rows have no Jacobians yet. */
export function addSoftConstraint(system: Multibody, kind: ConstraintKind, rows: i32, stiffness: f64): SoftConstraint {
  const constraint = changetype<SoftConstraint>(takeZeroed(CONSTRAINT_HEAD + CONSTRAINT_ROW_BYTES * rows));
  constraint.kind = kind;
  constraint.stiffness = stiffness;
  constraint.high = Infinity;
  constraint.rowsEnd = changetype<usize>(constraint.row(rows));
  constraint.next = system.constraints;
  system.constraints = constraint;
  return constraint;
}

/** One whose rows will push `a` and `b` apart. */
export function addConstraintBetween(system: Multibody, kind: ConstraintKind, rows: i32, stiffness: f64, a: TreeBody, b: TreeBody): SoftConstraint {
  const constraint = addSoftConstraint(system, kind, rows, stiffness);
  constraint.a = a;
  constraint.b = b;
  constraint.end = max(a.span, b.span);
  const bytes = (constraint.end + 15) & ~15;
  const jacobians = takeZeroed(bytes * rows);
  for (let i = 0; i < rows; i++) constraint.row(i).jacobian = jacobians + bytes * i;
  return constraint;
}

/** Finds a row's Jacobian and residual, from its force on `a` and the opposite of that on `b`. */
// @inline
export function aimRow(constraint: SoftConstraint, row: ConstraintRow, onB: Spatial, damping: f64, pull: f64): void {
  const a = changetype<TreeBody>(constraint.a);
  const b = changetype<TreeBody>(constraint.b);
  addEfforts(row.jacobian, a, row, 1);
  addEfforts(row.jacobian, b, onB, -1);
  row.residual = damping * (a.velocity.dot(row) - b.velocity.dot(onB)) + pull;
}
