// The cost of a constraint is a convex function of its residuals, and its force is minus the gradient. The costs are those of MuJoCo's documentation.
import { CONSTRAINT_ROW_BYTES, ConstraintKind, ConstraintRow, SoftConstraint } from './records';

/** The piece of an elliptic cone's cost on which a contact slips. It is the only one that is not quadratic. */
export const SLIPPING = -1;

/** Finds the forces and the Hessian at this share of the Newton step. Returns the piece of the cost, which is 0 where there is no curvature. */
// @inline
export function evaluateCost(constraint: SoftConstraint, share: f64): i32 {
  if (constraint.kind == ConstraintKind.Pyramidal) return evaluatePyramid(constraint, share);
  if (constraint.kind == ConstraintKind.Elliptic) return evaluateEllipse(constraint, share);
  const row = constraint.row(0);
  const force = -constraint.stiffness * (row.residual + share * row.change);
  const piece = force <= constraint.low ? 0 : force >= constraint.high ? 2 : 1;
  row.force = piece == 0 ? constraint.low : piece == 2 ? constraint.high : force;
  row.diagonal = piece == 1 ? constraint.stiffness : 0;
  return piece;
}

/** Each row of friction makes two edges, normal ± friction × that row, and each edge can only push. */
function evaluatePyramid(constraint: SoftConstraint, share: f64): i32 {
  const normal = constraint.row(0);
  const along = normal.residual + share * normal.change;
  const stiffness = constraint.stiffness;
  let piece = 0;
  let force = 0.0;
  let diagonal = 0.0;
  for (let at = changetype<usize>(constraint.row(1)); at < constraint.rowsEnd; at += CONSTRAINT_ROW_BYTES) {
    const row = changetype<ConstraintRow>(at);
    const across = row.friction * (row.residual + share * row.change);
    const hasUpper = along + across < 0;
    const hasLower = along - across < 0;
    const upper = select<f64>(stiffness, 0, hasUpper);
    const lower = select<f64>(stiffness, 0, hasLower);
    force -= upper * (along + across) + lower * (along - across);
    diagonal += upper + lower;
    row.force = row.friction * (lower * (along - across) - upper * (along + across));
    row.diagonal = row.friction * row.friction * (upper + lower);
    row.mixed = row.friction * (upper - lower);
    piece = 4 * piece + 2 * i32(hasUpper) + i32(hasLower);
  }
  normal.force = force;
  normal.diagonal = diagonal;
  return piece;
}

/** With n the residual along the normal, t the length of friction × residual over the other rows, and μ the slope, slipping costs ½·D·(n − t)² / (1 + μ²). */
function evaluateEllipse(constraint: SoftConstraint, share: f64): i32 {
  const normal = constraint.row(0);
  const along = normal.residual + share * normal.change;
  const squaredSlope = constraint.slope * constraint.slope;
  let squared = 0.0;
  for (let at = changetype<usize>(constraint.row(1)); at < constraint.rowsEnd; at += CONSTRAINT_ROW_BYTES) {
    const row = changetype<ConstraintRow>(at);
    row.slip = row.friction * (row.residual + share * row.change);
    squared += row.slip * row.slip;
  }
  const across = sqrt(squared);
  const piece = along >= across ? 0 : squaredSlope * along + across <= 0 ? 1 : SLIPPING;
  const stiffness = piece == 0 ? 0 : piece == 1 ? constraint.stiffness : constraint.stiffness / (1 + squaredSlope);
  normal.force = stiffness * (piece == SLIPPING ? across - along : -along);
  normal.diagonal = stiffness;
  const sideways = piece == SLIPPING ? normal.force / across : stiffness / squaredSlope;
  const perLength = piece == SLIPPING ? 1 / across : 0;
  constraint.slipCurvature = piece == SLIPPING ? stiffness - sideways : 0;
  for (let at = changetype<usize>(constraint.row(1)); at < constraint.rowsEnd; at += CONSTRAINT_ROW_BYTES) {
    const row = changetype<ConstraintRow>(at);
    row.force = -sideways * row.friction * row.slip;
    row.diagonal = sideways * row.friction * row.friction;
    row.slip *= row.friction * perLength;
    row.mixed = -stiffness * row.slip;
  }
  return piece;
}

/** Multiplies the rows' `weighted` by the Hessian, in place. */
// @inline
export function weighByHessian(constraint: SoftConstraint): void {
  const normal = constraint.row(0);
  const along = normal.weighted;
  let sum = normal.diagonal * along;
  let slip = 0.0;
  for (let at = changetype<usize>(constraint.row(1)); constraint.piece == SLIPPING && at < constraint.rowsEnd; at += CONSTRAINT_ROW_BYTES) {
    slip += constraint.slipCurvature * changetype<ConstraintRow>(at).slip * changetype<ConstraintRow>(at).weighted;
  }
  for (let at = changetype<usize>(constraint.row(1)); at < constraint.rowsEnd; at += CONSTRAINT_ROW_BYTES) {
    const row = changetype<ConstraintRow>(at);
    sum += row.mixed * row.weighted;
    row.weighted = row.diagonal * row.weighted + row.mixed * along + row.slip * slip;
  }
  normal.weighted = sum;
}
