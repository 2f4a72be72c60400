// Solves linear rows whose forces have bounds, by an active-set method. With Δ the displacement of `b` less that of `a`, a row pulls them together by
//   stiffness · (axis · Δ − goal) along its axis, from `least` to `most`, and by
//   sideways · (Δ − drift) across it, up to the magnitude `frictionLimit`.
// A part that is at its bound is a constant force. Between solves, each part may switch to or from its bound.
// With a `cone` μ, a row that slips is a single row along axis − μ·slip instead, so that its friction follows its normal force within a solve.
import { cross } from '../../math/rotation';
import { squaredLength } from '../../math/scalar';
import { dot, lengthOf, narrowed, scale, xOf, yOf, zOf } from '../../math/vector';
import { BoundedRow } from './records';
import { addBlockOf, addPull } from './rows';

/** Metres or radians. Rounding must not switch a part back and forth for ever. */
const SLOP = 1e-9;

// @inline
export function stretchOf(bound: BoundedRow): f64 {
  const a = bound.a;
  const b = bound.b;
  return bound.axisX * (b.moveX - a.moveX) + bound.axisY * (b.moveY - a.moveY) + bound.axisZ * (b.moveZ - a.moveZ) - bound.goal;
}

// @inline
export function setDrift(bound: BoundedRow, drift: v128): void {
  bound.driftX = xOf(drift);
  bound.driftY = yOf(drift);
  bound.driftZ = zOf(drift);
}

// @inline
function tiltOf(bound: BoundedRow): f64 {
  return bound.isSlipping ? bound.cone : 0;
}

export function addBoundStiffness(bound: BoundedRow): void {
  const tilt = tiltOf(bound);
  const slip = bound.slip;
  const along = bound.side == 0 ? bound.stiffness / (1 + tilt * tilt) : 0;
  const across = bound.isSlipping ? 0 : bound.sideways;
  if (along + across > 0) addBlockOf(bound, bound.axisX - tilt * xOf(slip), bound.axisY - tilt * yOf(slip), bound.axisZ - tilt * zOf(slip), along, across);
  if (!bound.isSlipping || bound.frictionLimit <= 0) return;
  // Sliding friction has a constant magnitude, so it is stiff only against a change of direction.
  const aside = cross(bound.slip, narrowed(bound.axisX, bound.axisY, bound.axisZ));
  addBlockOf(bound, xOf(aside), yOf(aside), zOf(aside), min(bound.frictionLimit / bound.slipLength, bound.sideways), 0);
}

/** Finds the row's forces at the present displacements. */
export function measureBound(bound: BoundedRow): void {
  bound.lambda = bound.side == 0 ? bound.stiffness * stretchOf(bound) : bound.side > 0 ? bound.most : bound.least;
  if (bound.sideways == 0) return;
  const x = bound.b.moveX - bound.a.moveX - bound.driftX;
  const y = bound.b.moveY - bound.a.moveY - bound.driftY;
  const z = bound.b.moveZ - bound.a.moveZ - bound.driftZ;
  const along = x * bound.axisX + y * bound.axisY + z * bound.axisZ;
  bound.acrossX = x - along * bound.axisX;
  bound.acrossY = y - along * bound.axisY;
  bound.acrossZ = z - along * bound.axisZ;
  const tilt = tiltOf(bound);
  if (tilt == 0) return;
  if (bound.side == 0) bound.lambda = (bound.lambda - bound.stiffness * tilt * dot(bound.slip, narrowed(x, y, z))) / (1 + tilt * tilt);
  bound.frictionLimit = -tilt * bound.lambda;
}

export function addBoundForce(bound: BoundedRow): void {
  measureBound(bound);
  const lambda = bound.lambda;
  if (bound.isSlipping) {
    const force = scale(bound.slip, bound.frictionLimit as f32);
    addPull(bound, lambda * bound.axisX + xOf(force), lambda * bound.axisY + yOf(force), lambda * bound.axisZ + zOf(force));
  } else {
    const k = bound.sideways;
    addPull(bound, lambda * bound.axisX + k * bound.acrossX, lambda * bound.axisY + k * bound.acrossY, lambda * bound.axisZ + k * bound.acrossZ);
  }
}

/** The force across its axis, on `a`. */
export function sidewaysForceOf(bound: BoundedRow): v128 {
  const k = bound.sideways;
  return bound.isSlipping ? scale(bound.slip, bound.frictionLimit as f32) : narrowed(k * bound.acrossX, k * bound.acrossY, k * bound.acrossZ);
}

/** Updates the active set after `measureBound`. Without `mayYield`, the row may leave a bound but not go to one. Returns whether it switched. */
export function reviewBound(bound: BoundedRow, mayYield: bool): bool {
  const side = bound.side;
  const stiffness = bound.stiffness;
  const wanted = stiffness * stretchOf(bound);
  if (side == 0) bound.side = !mayYield ? 0 : i32(wanted > bound.most) - i32(wanted < bound.least);
  else if (bound.most > bound.least && (side > 0 ? wanted < bound.most - SLOP * stiffness : wanted > bound.least + SLOP * stiffness)) bound.side = 0;
  return bound.side != side;
}

/** Points `slip` along the displacement across the axis. Returns the length of that displacement. */
export function aimSlip(bound: BoundedRow): f64 {
  const length = sqrt(squaredLength(bound.acrossX, bound.acrossY, bound.acrossZ)) + 1e-300;
  bound.slip = narrowed(bound.acrossX / length, bound.acrossY / length, bound.acrossZ / length);
  return (bound.slipLength = length);
}

/** As `reviewBound`, for the part across its axis. */
export function reviewSlip(bound: BoundedRow, mayYield: bool): bool {
  const wasSlipping = bound.isSlipping;
  const slip = bound.slip;
  const length = aimSlip(bound);
  // A slip that has reversed must have stopped on the way, so it sticks.
  const goesOn = wasSlipping ? dot(slip, bound.slip) > 0 || lengthOf(slip) == 0 : mayYield;
  bound.isSlipping = bound.frictionLimit == 0 || (goesOn && bound.sideways * length > bound.frictionLimit);
  return bound.isSlipping != wasSlipping;
}
