// One solve of a tree: forces are gathered from the leaves, and moves spread from the roots.
import { cross } from '../../../math/rotation';
import { most } from '../../../math/scalar';
import { add, addScaled, dot, lengthOf, narrowed, scale, sub } from '../../../math/vector';
import { Batch } from '../../batch';
import { curlOf, findBends, slideOf } from '../../joints/geometry';
import { LiveJoint } from '../../joints/records';
import { addBoundForce, measureBound } from '../bounds';
import { Bound, Group, Hull, Lever, Vertex } from '../records';
import { substituteTree } from './matrix';
import { Limb, Tree } from './records';

/** Returns the worst error that is left, in sizes. */
export function passTree(group: Group, tree: Tree): f64 {
  spread(group, tree);
  gather(group, tree);
  substituteTree(tree);
  for (let index = 0; index < tree.count; index++) tree.freedom(index).strut.move += load<f64>(tree.steps + 8 * index);
  spread(group, tree);
  for (let bound = group.bounds; bound != null; bound = changetype<Bound | null>(bound!.next)) measureBound(bound);
  let worst: f32 = 0;
  for (let limb = tree.first; limb != null; limb = limb!.next) {
    // A turn of more than a radian is past following. So is one that is not a number.
    if (!(dot(limb.turn, limb.turn) < 1)) return 1;
    const knuckle = limb.knuckle;
    if (knuckle != null) worst = most(worst, bendLimb(limb, knuckle.joint));
  }
  return worst;
}

/** Follows the present moves. Returns how far that has changed its bends. */
export function bendLimb(limb: Limb, live: LiveJoint): f32 {
  const a = limb.sign > 0 ? limb.parent : limb;
  const b = limb.sign > 0 ? limb : limb.parent;
  const curl = sub(curlOf(b.turn, live.armB), curlOf(a.turn, live.armA));
  findBends(live, a.turn, b.turn, add(slideOf(live, a.shift, a.turn, b.shift, b.turn), curl));
  const shift = scale(add(live.bendLinear, curl), limb.sign);
  const turn = scale(live.bendAngular, limb.sign);
  const change = lengthOf(sub(shift, limb.bendShift)) / live.size + lengthOf(sub(turn, limb.bendTurn));
  limb.bendShift = shift;
  limb.bendTurn = turn;
  return change;
}

function spread(group: Group, tree: Tree): void {
  for (let limb = tree.first; limb != null; limb = limb!.next) {
    const parent = limb.parent;
    let shift = add(add(parent.shift, cross(parent.turn, limb.parentArm)), sub(limb.closingShift, limb.bendShift));
    let turn = add(parent.turn, sub(limb.closingTurn, limb.bendTurn));
    for (let index = limb.begin; index < limb.end; index++) {
      const freedom = tree.freedom(index);
      shift = addScaled(shift, freedom.linear, freedom.strut.move as f32);
      turn = addScaled(turn, freedom.angular, freedom.strut.move as f32);
    }
    limb.shift = sub(shift, cross(turn, limb.arm));
    limb.turn = turn;
    changetype<Hull>(limb.hull).shift.coast(limb.shift, 1);
    changetype<Hull>(limb.hull).turn.coast(turn, 1);
  }
  followLimbs(group);
}

/** Moves the ends of its contacts. */
export function followLimbs(group: Group): void {
  for (let lever = group.levers; lever != null; lever = lever!.nextLever) {
    const limb = changetype<Limb>(lever.owner.limb);
    if (lever.row == null) lever.coast(add(limb.shift, cross(limb.turn, lever.arm)), 1);
  }
}

/** Leaves what is not balanced along each freedom as the right-hand side, and in each limb what its joint would have to bear. */
function gather(group: Group, tree: Tree): void {
  for (let limb = tree.first; limb != null; limb = limb!.next) {
    const hull = changetype<Hull>(limb.hull);
    limb.force = scale(sub(hull.shift.free, limb.shift), hull.shift.mass as f32);
    limb.torque = add(limb.times(sub(hull.turn.free, limb.turn)), limb.drag);
  }
  for (let bound = group.bounds; bound != null; bound = changetype<Bound | null>(bound!.next)) {
    if (bound.isLoose) continue;
    const b = bound.b;
    b.stepX = b.stepY = b.stepZ = 0;
    addBoundForce(bound);
    const force = narrowed(b.stepX, b.stepY, b.stepZ);
    exertOn(b, force);
    exertOn(bound.a, f32x4.neg(force));
  }
  for (let limb = tree.last; limb != null; limb = limb!.previous) {
    const parent = limb.parent;
    const force = limb.force;
    const torque = sub(limb.torque, cross(limb.arm, force));
    limb.torque = torque;
    for (let index = limb.begin; index < limb.end; index++) {
      const strut = tree.freedom(index).strut;
      store<f64>(tree.steps + 8 * index, strut.bias - strut.stiffness * strut.move + tree.freedom(index).times(force, torque));
    }
    parent.force = add(parent.force, force);
    parent.torque = add(parent.torque, add(torque, cross(limb.parentArm, force)));
  }
}

/** The end is a lever, a turn or something fixed. */
function exertOn(end: Vertex, force: v128): void {
  const hull = end.shift.hull;
  if (hull == null) return;
  const limb = changetype<Limb>(hull.limb);
  if (end.isLever) limb.force = add(limb.force, force);
  limb.torque = add(limb.torque, end.isLever ? cross(changetype<Lever>(end).arm, force) : force);
}

/** Each joint has exerted what balances all that is beyond it. */
export function publishTree(batch: Batch, group: Group, tree: Tree): void {
  gather(group, tree);
  for (let limb = tree.first; limb != null; limb = limb!.next) {
    const knuckle = limb.knuckle;
    if (knuckle == null) continue;
    knuckle.lambda = lengthOf(limb.force);
    knuckle.joint.set(scale(limb.force, -limb.sign / batch.h), scale(limb.torque, -limb.sign / batch.h));
  }
}
