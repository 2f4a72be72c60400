// What holds for a tree through a substep, and its matrix for the present pieces of its laws and contacts.
import { cross, unitAxis } from '../../../math/rotation';
import { add, addScaled, dot, scale, sub, vector, xOf, yOf, zero, zOf } from '../../../math/vector';
import { clearBytes } from '../../../state/memory';
import { Batch } from '../../batch';
import { ALL_AXES, Wrench } from '../../joints/records';
import { addBoundStiffness } from '../bounds';
import { sumPieces } from '../knuckles';
import { Bound, Group, Hull, Knuckle, Lever, Vertex } from '../records';
import { addCarried, addProduct, columnOf, factorTree } from './matrix';
import { bendLimb, followLimbs } from './pass';
import { Limb, PAIR_BYTES, Tree } from './records';

/** Near gimbal lock the freedoms of a sequence repeat each other. This is the most that an axis × its motion may be, squared. */
const MOST_SKEW: f32 = 400;

/** After its hulls and levers have begun. Returns false if its freedoms do not serve. */
export function beginTree(batch: Batch, group: Group, tree: Tree): bool {
  memory.fill(tree.masses, 0, tree.matrix - tree.masses);
  for (let limb = tree.first; limb != null; limb = limb!.next) {
    const hull = changetype<Hull>(limb.hull);
    limb.u = hull.u;
    limb.v = hull.v;
    limb.w = hull.w;
    limb.shift = hull.shift.move;
    limb.turn = hull.turn.move;
    limb.drag = zero();
    const knuckle = limb.knuckle;
    if (knuckle == null) beginRoot(tree, limb);
    else if (!beginBranch(batch, tree, limb, knuckle)) return false;
    findJacobian(tree, limb);
  }
  for (let lever = group.levers; lever != null; lever = lever!.nextLever) if (lever.sideways != 0) addDamper(lever);
  for (let limb = tree.first; limb != null; limb = limb!.next) {
    const block = changetype<Hull>(limb.hull).shift;
    block.setBlock(block.mass, 0, block.mass, 0, 0, block.mass);
    addProduct(tree, tree.masses, limb.jacobian, limb.end, block);
    block.setBlock(xOf(limb.u), yOf(limb.u), yOf(limb.v), zOf(limb.u), zOf(limb.v), zOf(limb.w));
    addProduct(tree, tree.masses, limb.jacobian + PAIR_BYTES / 2, limb.end, block);
  }
  followLimbs(group);
  return true;
}

function beginRoot(tree: Tree, limb: Limb): void {
  for (let axis = 0; axis < 6; axis++) {
    const freedom = tree.freedom(limb.begin + axis);
    freedom.set(unitAxis(axis), unitAxis(axis - 3));
    freedom.strut.move = freedom.times(limb.shift, limb.turn);
  }
}

function beginBranch(batch: Batch, tree: Tree, limb: Limb, knuckle: Knuckle): bool {
  const live = knuckle.joint;
  const parent = limb.parent;
  const sign = limb.sign;
  const squaredSize = live.size * live.size;
  limb.arm = sign > 0 ? live.armB : live.armA;
  limb.parentArm = sign > 0 ? live.armA : live.armB;
  if (parent.hull == null) {
    const slot = sign > 0 ? live.slotA : live.slotB;
    parent.shift = scale(batch.velocity(slot), batch.h);
    parent.turn = scale(batch.velocity(slot + batch.end), batch.h);
  }
  bendLimb(limb, live);
  let shift = zero();
  let turn = zero();
  for (let locked = ALL_AXES & ~live.free; locked != 0; locked &= locked - 1) {
    // The locked axes are square to each other once a turn is scaled by the size, as ../../joints/sequences.ts has it.
    const axis = live.axis(ctz(locked));
    const move = sign * batch.h * yOf(axis.hold);
    shift = addScaled(shift, axis.linear, move);
    turn = addScaled(turn, axis.angular, live.isSequence ? move / squaredSize : move);
  }
  limb.closingShift = shift;
  limb.closingTurn = turn;
  shift = add(sub(add(limb.shift, cross(limb.turn, limb.arm)), add(parent.shift, cross(parent.turn, limb.parentArm))), limb.bendShift);
  turn = add(sub(limb.turn, parent.turn), limb.bendTurn);
  for (let index = limb.begin, free = live.free; free != 0; index++, free &= free - 1) {
    const axis = live.axis(ctz(free));
    const motion: Wrench = live.isSequence ? live.motion(ctz(free)) : axis;
    if (axis.norm * axis.norm * motion.times(motion.linear, scale(motion.angular, squaredSize)) > MOST_SKEW) return false;
    tree.freedom(index).set(scale(motion.linear, sign), scale(motion.angular, sign));
    tree.freedom(index).strut.move = sign * axis.times(shift, turn);
  }
  return true;
}

function findJacobian(tree: Tree, limb: Limb): void {
  clear(limb.jacobian, limb.end);
  addCarried(limb.jacobian, limb.parent.jacobian, limb.parent.end, sub(limb.parentArm, limb.arm), 1);
  for (let index = limb.begin; index < limb.end; index++) {
    const freedom = tree.freedom(index);
    storeColumn(columnOf(limb.jacobian, index), sub(freedom.linear, cross(freedom.angular, limb.arm)));
    storeColumn(columnOf(limb.jacobian, index) + PAIR_BYTES / 2, freedom.angular);
  }
}

function clear(jacobian: usize, end: i32): void {
  clearBytes(jacobian, PAIR_BYTES * ((end + 1) >> 1));
}

function storeColumn(at: usize, value: v128): void {
  store<f64>(at, xOf(value));
  store<f64>(at, yOf(value), 16);
  store<f64>(at, zOf(value), 32);
}

/** The geometric stiffness of a joint's arm, which resists a turn across it. */
function addDamper(lever: Lever): void {
  const limb = changetype<Limb>(lever.owner.limb);
  const arm = lever.arm;
  const weighted = scale(arm, lever.sideways as f32);
  const along = dot(arm, weighted);
  limb.u = addScaled(add(limb.u, vector(along, 0, 0)), weighted, -xOf(arm));
  limb.v = addScaled(add(limb.v, vector(0, along, 0)), weighted, -yOf(arm));
  limb.w = addScaled(add(limb.w, vector(0, 0, along)), weighted, -zOf(arm));
  limb.drag = add(limb.drag, cross(weighted, cross(sub(lever.drift, lever.owner.turn.free), arm)));
}

export function assembleTree(batch: Batch, group: Group, tree: Tree): void {
  memory.copy(tree.matrix, tree.masses, tree.matrix - tree.masses);
  for (let limb = tree.first; limb != null; limb = limb!.next) {
    const knuckle = limb.knuckle;
    for (let index = limb.begin, free = knuckle == null ? 0 : knuckle.joint.free; free != 0; index++, free &= free - 1) {
      const diagonal = tree.matrix + (tree.stride + 8) * index;
      store<f64>(diagonal, load<f64>(diagonal) + sumPieces(batch, changetype<Knuckle>(knuckle), ctz(free)).stiffness);
    }
  }
  for (let bound = group.bounds; bound != null; bound = changetype<Bound | null>(bound!.next)) {
    const block = bound.b;
    if (bound.isLoose) continue;
    block.setBlock(0, 0, 0, 0, 0, 0);
    addBoundStiffness(bound);
    clear(tree.spare, tree.count);
    const end = max(addEnd(tree, bound.a, -1), addEnd(tree, bound.b, 1));
    addProduct(tree, tree.matrix, bound.a.isLever || bound.b.isLever ? tree.spare : tree.spare + PAIR_BYTES / 2, end, block);
  }
  factorTree(tree);
}

/** Returns where its freedoms end. */
function addEnd(tree: Tree, end: Vertex, sign: f64): i32 {
  const hull = end.shift.hull;
  if (hull == null) return 0;
  const limb = changetype<Limb>(hull.limb);
  addCarried(tree.spare, limb.jacobian, limb.end, end.isLever ? changetype<Lever>(end).arm : zero(), sign);
  return limb.end;
}
