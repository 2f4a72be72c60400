// A body in the direct solver. Its 6×6 block is two vertices that are coupled: one for its shift, and one for its turn.
import { turnTensor } from '../../math/rotation';
import { most64, squaredLength } from '../../math/scalar';
import { narrowed, scale, splat, sub, xOf, yOf, zOf } from '../../math/vector';
import { Batch } from '../batch';
import { Group, Hull, Vertex } from './records';
import { followSwing } from './swings';

/** The most that rigid may be, in masses of the lightest particle, which f64 would otherwise lose in the sums. */
export const MOST_CONDITION = 1e13;
/** The mass of a locked axis, in rigidities. */
const LOCKED = 1e4;
/** Radians that links may turn a body in a substep. Beyond that, Newton's method runs away. */
const MOST_TURN = 1.0;

export function beginHull(batch: Batch, group: Group, hull: Hull): void {
  const rigid = hull.rigid;
  turnTensor(rigid.inertia, rigid.rotation, hull);
  // On an arm that is far longer than the body, f64 would lose its inertia in the same way. So that gets a floor.
  hull.turn.mass = most64(hull.leastMoment, (group.rigidity * hull.squaredSize) / MOST_CONDITION);
  hull.lock = LOCKED * group.rigidity;
  hull.geometric = hull.arms = 0;
  rigid.swing = followSwing(rigid.swing, hull.turn.startVelocity, batch.h);
}

/** Each vertex already has its `mass` on the diagonal, and the force of that mass. */
export function addInertia(hull: Hull): void {
  const floor = hull.leastMoment;
  hull.turn.addBlock(xOf(hull.u) - floor, yOf(hull.u), yOf(hull.v) - floor, zOf(hull.u), zOf(hull.v), zOf(hull.w) - floor);
  addLocks(hull.shift, hull.rigid.slides, hull.lock);
  addLocks(hull.turn, hull.rigid.turns, hull.lock * hull.squaredSize);
}

function addLocks(vertex: Vertex, freedom: v128, mass: f64): void {
  vertex.addBlock(mass * (1 - xOf(freedom)), 0, mass * (1 - yOf(freedom)), 0, 0, mass * (1 - zOf(freedom)));
}

export function addInertialTorque(hull: Hull): void {
  const turn = hull.turn;
  const lag = narrowed(turn.freeX - turn.moveX, turn.freeY - turn.moveY, turn.freeZ - turn.moveZ);
  const torque = sub(hull.times(lag), scale(lag, hull.leastMoment as f32));
  turn.addForce(xOf(torque), yOf(torque), zOf(torque));
}

/** After a solve. A locked axis is very heavy, not infinitely so, and this takes back what it has moved. */
export function restrain(hull: Hull): void {
  const turn = hull.turn;
  const excess = squaredLength(turn.moveX, turn.moveY, turn.moveZ) / most64(squaredLength(turn.freeX, turn.freeY, turn.freeZ), MOST_TURN * MOST_TURN);
  if (excess > 1) scaleMove(turn, splat((1 / sqrt(excess)) as f32));
  if (hull.rigid.locks == 0) return;
  scaleMove(hull.shift, hull.rigid.slides);
  scaleMove(hull.turn, hull.rigid.turns);
}

function scaleMove(vertex: Vertex, by: v128): void {
  vertex.moveX *= xOf(by);
  vertex.moveY *= yOf(by);
  vertex.moveZ *= zOf(by);
}
