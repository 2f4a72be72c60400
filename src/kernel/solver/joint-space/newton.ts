// Finds the accelerations that minimise ½·aᵀ·M·a − aᵀ·τ + the costs of the constraints, by Newton's method with a line search. The costs are
// quadratic in pieces, so a step that stays on its pieces is exact. It starts from no acceleration, which is right for what rests, and so keeps
// nothing from one tick to the next.
import { addSpan, copySpan, dotSpan } from '../../math/dense';
import { clearBytes } from '../../memory/scratch';
import { evaluateCost, SLIPPING, weighByHessian } from './costs';
import { CONSTRAINT_ROW_BYTES, ConstraintRow, Multibody } from './records';

const MOST_ITERATIONS = 50;
const MOST_SEARCH_STEPS = 20;
/** As a share of the first: a step that would lower the cost by less is the last. */
const CONVERGED = 1e-10;
/** A line search ends once the slope has fallen to this share. */
const FLAT = 0.01;

export function solveAccelerations(system: Multibody): void {
  if (!system.isFactored) evaluateAll(system, 0);
  let yardstick = 0.0;
  for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
    if (!system.isFactored) factorHessian(system);
    const decrement = findStep(system);
    if (iteration == 0) yardstick = decrement + costOf(system);
    // The imbalance after a whole step is what the linearised forces would balance.
    const inertia = dotSpan(system.steps, system.spare, 0, system.stride) - dotSpan(system.steps, system.imbalance, 0, system.stride);
    system.isFactored = !evaluateAll(system, 1);
    const isLast = system.isFactored || !(decrement > CONVERGED * yardstick);
    takeNewtonStep(system, isLast ? 1 : searchLine(system, inertia, decrement));
    if (isLast) return;
  }
}

/** Returns whether the Hessian has changed. */
function evaluateAll(system: Multibody, share: f64): bool {
  let hasChanged = false;
  for (let constraint = system.constraints; constraint != null; constraint = constraint!.next) {
    const piece = evaluateCost(constraint, share);
    if (piece != constraint.piece || piece == SLIPPING) hasChanged = true;
    constraint.piece = piece;
  }
  return hasChanged;
}

function costOf(system: Multibody): f64 {
  let cost = 0.0;
  for (let constraint = system.constraints; constraint != null; constraint = constraint!.next) {
    cost += (constraint.row(0).force * constraint.row(0).force) / constraint.stiffness;
  }
  return cost;
}

function factorHessian(system: Multibody): void {
  system.resetMatrix();
  for (let constraint = system.constraints; constraint != null; constraint = constraint!.next) {
    if (constraint.row(0).diagonal == 0) continue;
    const begin = constraint.begin;
    for (let column = begin; column < constraint.end; column += 8) {
      let size = 0.0;
      for (let at = constraint.rows; at < constraint.rowsEnd; at += CONSTRAINT_ROW_BYTES) {
        size += abs((changetype<ConstraintRow>(at).weighted = load<f64>(changetype<ConstraintRow>(at).jacobian + column)));
      }
      if (size == 0) continue;
      weighByHessian(constraint);
      const target = system.matrix + system.stride * (column >> 3);
      for (let at = constraint.rows; at < constraint.rowsEnd; at += CONSTRAINT_ROW_BYTES) {
        const row = changetype<ConstraintRow>(at);
        if (row.weighted != 0) addSpan(target, row.jacobian, begin, column + 8, row.weighted);
      }
    }
  }
  system.factor();
}

/** Leaves the step in `steps`, and the imbalance after it in `spare`. Returns twice the fall in cost that it promises. */
function findStep(system: Multibody): f64 {
  const reactions = system.reactions;
  const stride = system.stride;
  clearBytes(reactions, stride);
  for (let constraint = system.constraints; constraint != null; constraint = constraint!.next) {
    for (let at = constraint.rows; constraint.row(0).force != 0 && at < constraint.rowsEnd; at += CONSTRAINT_ROW_BYTES) {
      addSpan(reactions, changetype<ConstraintRow>(at).jacobian, constraint.begin, constraint.end, changetype<ConstraintRow>(at).force);
    }
  }
  copySpan(system.spare, reactions, stride);
  addSpan(reactions, system.imbalance, 0, stride, -1);
  copySpan(system.steps, reactions, stride);
  system.substitute();
  for (let constraint = system.constraints; constraint != null; constraint = constraint!.next) {
    for (let at = constraint.rows; at < constraint.rowsEnd; at += CONSTRAINT_ROW_BYTES) {
      const row = changetype<ConstraintRow>(at);
      row.weighted = row.change = dotSpan(row.jacobian, system.steps, constraint.begin, constraint.end);
    }
    if (constraint.row(0).diagonal == 0) continue;
    weighByHessian(constraint);
    for (let at = constraint.rows; at < constraint.rowsEnd; at += CONSTRAINT_ROW_BYTES) {
      addSpan(system.spare, changetype<ConstraintRow>(at).jacobian, constraint.begin, constraint.end, -changetype<ConstraintRow>(at).weighted);
    }
  }
  return dotSpan(system.steps, reactions, 0, stride);
}

/** Newton's method on the slope along the step, kept within a bracket. The constraints must have been evaluated at 1, and are left so at the result. */
function searchLine(system: Multibody, inertia: f64, decrement: f64): f64 {
  const start = dotSpan(system.steps, system.imbalance, 0, system.stride);
  let low = 0.0;
  let high = Infinity;
  let share = 1.0;
  for (let step = 0; step < MOST_SEARCH_STEPS; step++) {
    let slope = start + share * inertia;
    let curvature = inertia;
    for (let constraint = system.constraints; constraint != null; constraint = constraint!.next) {
      for (let at = constraint.rows; at < constraint.rowsEnd; at += CONSTRAINT_ROW_BYTES)
        changetype<ConstraintRow>(at).weighted = changetype<ConstraintRow>(at).change;
      weighByHessian(constraint);
      for (let at = constraint.rows; at < constraint.rowsEnd; at += CONSTRAINT_ROW_BYTES) {
        const row = changetype<ConstraintRow>(at);
        slope -= row.force * row.change;
        curvature += row.weighted * row.change;
      }
    }
    if (abs(slope) <= FLAT * decrement) break;
    if (slope < 0) low = share;
    else high = share;
    share -= slope / curvature;
    if (!(share > low && share < high)) share = high < Infinity ? 0.5 * (low + high) : 2 * low;
    evaluateAll(system, share);
  }
  return share;
}

function takeNewtonStep(system: Multibody, share: f64): void {
  addSpan(system.accelerations, system.steps, 0, system.stride, share);
  addSpan(system.spare, system.imbalance, 0, system.stride, -1);
  addSpan(system.imbalance, system.spare, 0, system.stride, share);
  for (let constraint = system.constraints; constraint != null; constraint = constraint!.next) {
    for (let at = constraint.rows; at < constraint.rowsEnd; at += CONSTRAINT_ROW_BYTES) {
      const row = changetype<ConstraintRow>(at);
      row.residual += share * row.change;
    }
  }
}
