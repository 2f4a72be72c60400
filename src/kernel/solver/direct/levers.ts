// A lever is a point of a body that rows treat as a particle. It moves by shift + turn × arm,
// and hands the forces and blocks that they give it on to the two vertices of its body.
import { cross, rotate } from '../../math/rotation';
import { most64, squaredLength } from '../../math/scalar';
import { add, dot, narrowed, scale, sub, xOf, yOf, zOf } from '../../math/vector';
import { Place } from '../../state/place';
import { Batch } from '../batch';
import { Wrench } from '../joints/records';
import { couple } from './order';
import { Coupling, Group, Knuckle, Lever, Tie, Vertex } from './records';
import { SWING_KEPT, unresolvedShare } from './swings';

/** In extents of its body: an arm that is shorter than this hardly turns it. */
const SHORT_ARM: f32 = 0.01;

/** Two 3×3 blocks. */
const WORK = memory.data(2 * 72, 8);
const SHARES = memory.data(4 * 32, 8);

/** What a vertex gets of a wrench. */
@unmanaged
class Share extends Place {
  vertex: Vertex;
}

/** At the start of a substep. */
export function beginLevers(batch: Batch, group: Group): void {
  for (let lever = group.levers; lever != null; lever = lever!.nextLever) {
    const hull = lever.owner;
    const row = lever.row;
    if (row == null) continue;
    const arm = row.isJoint ? lever.arm : rotate(hull.rigid.rotation, lever.local);
    const response = hull.rigid.response;
    const squared = dot(arm, arm);
    // The sum of its two inverse moments across the arm, × arm².
    const yielding = most64(response.trace * squared - dot(arm, response.times(arm)), 0);
    lever.startArm = lever.arm = arm;
    lever.startVelocity = add(hull.shift.startVelocity, cross(hull.turn.startVelocity, arm));
    lever.weight = hull.shift.weight + (yielding as f32);
    lever.sideways = squared > 1e-20 ? abs(row.lambda) / sqrt<f32>(squared) : 0;
    lever.drift = scale(hull.rigid.swing, SWING_KEPT * batch.h);
    hull.geometric += lever.sideways * yielding;
    hull.arms += i32(squared > SHORT_ARM * SHORT_ARM * hull.rigid.bound * hull.rigid.bound);
  }
  for (let lever = group.levers; lever != null; lever = lever!.nextLever) {
    // A body that hangs from one joint cannot turn without swinging, so its mass counts too.
    const row = lever.row;
    if (row == null || !row.isJoint || lever.owner.arms != 1 || dot(lever.arm, lever.arm) < lever.owner.squaredSize * 0.25) continue;
    lever.owner.geometric = min(lever.owner.geometric, lever.sideways * (row.a.shift.weight + row.b.shift.weight));
  }
  for (let lever = group.levers; lever != null; lever = lever!.nextLever) lever.sideways *= unresolvedShare(lever.owner.geometric);
}

/** Moves each lever to where its body has taken it. Returns the largest such move, in arms. */
export function followHulls(group: Group): f64 {
  let worst = 0.0;
  for (let lever = group.levers; lever != null; lever = lever!.nextLever) {
    const shift = lever.owner.shift;
    const turn = lever.owner.turn;
    const armX = xOf(lever.startArm) as f64;
    const armY = yOf(lever.startArm) as f64;
    const armZ = zOf(lever.startArm) as f64;
    // Cayley's rotation, as the body will make it. A contact's lever keeps to the straight line, as its plane does.
    const squared = lever.row == null ? 0 : squaredLength(turn.moveX, turn.moveY, turn.moveZ);
    const ease = 1 + squared / 12;
    const first = ease / (1 + 0.25 * ease * ease * squared);
    const second = lever.row == null ? 0 : 0.5 * ease * first;
    const x = turn.moveY * armZ - turn.moveZ * armY;
    const y = turn.moveZ * armX - turn.moveX * armZ;
    const z = turn.moveX * armY - turn.moveY * armX;
    const moveX = shift.moveX + first * x + second * (turn.moveY * z - turn.moveZ * y);
    const moveY = shift.moveY + first * y + second * (turn.moveZ * x - turn.moveX * z);
    const moveZ = shift.moveZ + first * z + second * (turn.moveX * y - turn.moveY * x);
    worst = most64(worst, squaredLength(moveX - lever.moveX, moveY - lever.moveY, moveZ - lever.moveZ) / (squaredLength(armX, armY, armZ) + 1e-12));
    lever.moveX = moveX;
    lever.moveY = moveY;
    lever.moveZ = moveZ;
  }
  return sqrt(worst);
}

/** For a step of Newton's method, as `realign`. */
export function realignLever(lever: Lever, caution: f64): void {
  const row = lever.row;
  if (row == null) return;
  const shift = lever.owner.shift;
  const turn = lever.owner.turn;
  lever.arm = add(lever.startArm, narrowed(lever.moveX - shift.moveX, lever.moveY - shift.moveY, lever.moveZ - shift.moveZ));
  const geometric = abs(row.lambda) / (sqrt<f32>(dot(lever.arm, lever.arm)) + 1e-10);
  lever.sideways = geometric + caution;
  // Caution resists the whole turn, as a damper would. Resisting only the next step would keep a wild turn, and fling the load by it.
  lever.drift = scale(turn.move, (geometric / (lever.sideways + 1e-300)) as f32);
}

export function passForceOn(lever: Lever): void {
  const turn = lever.owner.turn;
  const slip = cross(sub(turn.move, lever.drift), lever.arm);
  const x = lever.stepX - lever.sideways * xOf(slip);
  const y = lever.stepY - lever.sideways * yOf(slip);
  const z = lever.stepZ - lever.sideways * zOf(slip);
  const arm = lever.arm;
  lever.owner.shift.addForce(lever.stepX, lever.stepY, lever.stepZ);
  turn.addForce(yOf(arm) * z - zOf(arm) * y, zOf(arm) * x - xOf(arm) * z, xOf(arm) * y - yOf(arm) * x);
}

/** After a solve: the step that the solve expects of it. */
export function takeStep(lever: Lever): void {
  const shift = lever.owner.shift;
  const turn = lever.owner.turn;
  const arm = lever.arm;
  lever.moveX += lever.stepX = shift.stepX + turn.stepY * zOf(arm) - turn.stepZ * yOf(arm);
  lever.moveY += lever.stepY = shift.stepY + turn.stepZ * xOf(arm) - turn.stepX * zOf(arm);
  lever.moveZ += lever.stepZ = shift.stepZ + turn.stepX * yOf(arm) - turn.stepY * xOf(arm);
}

// With R the matrix of arm × …, a block K between two points becomes K, R·K, K·Rᵀ and R·K·Rᵀ between their bodies' vertices.

export function passBlockOn(lever: Lever): void {
  const block = changetype<Coupling>(WORK);
  const turned = changetype<Coupling>(WORK + 72);
  const hull = lever.owner;
  hull.shift.addBlock(lever.xx, lever.yx, lever.yy, lever.zx, lever.zy, lever.zz);
  block.xx = lever.xx;
  block.yy = lever.yy;
  block.zz = lever.zz;
  block.xy = block.yx = lever.yx;
  block.xz = block.zx = lever.zx;
  block.yz = block.zy = lever.zy;
  addCoupling(hull.coupling, hull.shift, turnBlock(block, lever.arm, turned));
  block.xx += lever.sideways;
  block.yy += lever.sideways;
  block.zz += lever.sideways;
  turnBlock(turnBlock(block, lever.arm, turned), lever.arm, block);
  hull.turn.addBlock(block.xx, block.yx, block.yy, block.zx, block.zy, block.zz);
}

export function passCouplingOn(tie: Tie): void {
  const block = changetype<Coupling>(tie.row.coupling);
  const turned = changetype<Coupling>(WORK);
  const a = tie.row.a;
  const b = tie.row.b;
  addCoupling(tie.shifts, a.shift, block);
  if (a.isLever) addCoupling(tie.turnOfA, b.shift, turnBlock(block, changetype<Lever>(a).arm, turned));
  if (a.isLever && b.isLever)
    addCoupling(tie.turns, changetype<Lever>(a).owner.turn, turnBlock(turned, changetype<Lever>(b).arm, changetype<Coupling>(WORK + 72)));
  if (b.isLever) addCoupling(tie.turnOfB, a.shift, turnBlock(block, changetype<Lever>(b).arm, turned));
  memory.fill(changetype<usize>(block), 0, 72);
}

/** Adds stiffness · j·jᵀ over the four vertices of a joint's bodies, for an axis j that is both a force and a torque. */
export function addWrenchBlock(knuckle: Knuckle, wrench: Wrench, stiffness: f64): void {
  const block = changetype<Coupling>(WORK);
  for (let i = 0; i < 4; i++) {
    const end = i & 2 ? knuckle.b : knuckle.a;
    if (!end.isLever) continue;
    const lever = changetype<Lever>(end);
    const own = changetype<Share>(SHARES + 32 * i);
    const sign = i & 2 ? 1.0 : -1.0;
    const x = sign * xOf(wrench.linear);
    const y = sign * yOf(wrench.linear);
    const z = sign * zOf(wrench.linear);
    own.vertex = i & 1 ? lever.owner.turn : lever.shift;
    own.x = i & 1 ? sign * xOf(wrench.angular) + yOf(lever.arm) * z - zOf(lever.arm) * y : x;
    own.y = i & 1 ? sign * yOf(wrench.angular) + zOf(lever.arm) * x - xOf(lever.arm) * z : y;
    own.z = i & 1 ? sign * zOf(wrench.angular) + xOf(lever.arm) * y - yOf(lever.arm) * x : z;
    for (let j = knuckle.a.isLever ? 0 : 2; j <= i; j++) {
      for (let entry: usize = 0; entry < 9; entry++) {
        store<f64>(WORK + 8 * entry, stiffness * load<f64>(SHARES + 32 * i + 8 * (entry / 3)) * load<f64>(SHARES + 32 * j + 8 * (entry % 3)));
      }
      if (j == i) own.vertex.addBlock(block.xx, block.yx, block.yy, block.zx, block.zy, block.zz);
      else addCoupling(couple(own.vertex, changetype<Share>(SHARES + 32 * j).vertex), own.vertex, block);
    }
  }
}

/** Writes (R·block)ᵀ. */
function turnBlock(block: Coupling, arm: v128, into: Coupling): Coupling {
  const armX = xOf(arm) as f64;
  const armY = yOf(arm) as f64;
  const armZ = zOf(arm) as f64;
  for (let column = changetype<usize>(block), row = changetype<usize>(into), end = row + 72; row < end; column += 8, row += 24) {
    const x = load<f64>(column);
    const y = load<f64>(column, 24);
    const z = load<f64>(column, 48);
    store<f64>(row, armY * z - armZ * y);
    store<f64>(row, armZ * x - armX * z, 8);
    store<f64>(row, armX * y - armY * x, 16);
  }
  return into;
}

/** The rows of `block` are those of `vertex`. */
function addCoupling(coupling: Coupling, vertex: Vertex, block: Coupling): void {
  const along: usize = coupling.a == vertex ? 8 : 24;
  for (let from = changetype<usize>(block), to = changetype<usize>(coupling), end = from + 72; from < end; from += 24, to += 32 - along) {
    store<f64>(to, load<f64>(to) + load<f64>(from));
    store<f64>(to + along, load<f64>(to + along) + load<f64>(from, 8));
    store<f64>(to + 2 * along, load<f64>(to + 2 * along) + load<f64>(from, 16));
  }
}
