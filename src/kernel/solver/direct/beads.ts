// A dent of a rope in the direct solver. Its bead is a vertex that stands for c − (1 − t)·a − t·b: the move of the other
// thing c, less that of the point of the link ab that it touches. One bounded row holds the bead. Since
//   (c − (1 − t)·a − t·b)² = (1 − t)·(c − a)² + t·(c − b)² − t·(1 − t)·(a − b)²,
// whatever that row gives the bead is handed on to three plain rows between a, b and c.
import { cross } from '../../math/rotation';
import { most } from '../../math/scalar';
import { add, addScaled, lengthOf, scale, withoutW, wOf, xOf, yOf, zero, zOf } from '../../math/vector';
import { Dent } from '../../skins/dent';
import { takeArray } from '../../state/memory';
import { nodeAt, NodeFlag } from '../../state/node';
import { Batch } from '../batch';
import { ANCHORED_PUSH, CREEP_SPEED, MOST_PUSH_SPEED } from '../contacts';
import { remeasure, tallyDent } from '../dents';
import { measureBound, reviewSlip, sidewaysForceOf } from './bounds';
import { Bead, Group, Lever, Prop, Row, Seat, Vertex } from './records';
import { addBlockBetween, addPull, aim } from './rows';
import { Draft, endAt } from './vertices';

/** In masses of its group. A rope that sticks at several points is held more than it has freedom for, and any stiffer they would fling it. */
const STIFFNESS = 8.0;
/** Its friction goes down to this share of that as it runs faster than this many metres a second. The points at which it touches a wheel do not keep their distances. */
const RUNNING_SHARE: f32 = 0.04;
const RUNNING_SPEED: f32 = 0.1;
/** In thicknesses: a gap of less than this is tried as pressed first. */
const NEARLY_PRESSED: f32 = 0.01;
/** And an overlap beyond this is mended by the next tick, which gives no speed. */
const STRAY: f32 = 0.5;

export function draftBeads(batch: Batch, draft: Draft): void {
  for (let dent = batch.dents; dent != null; dent = dent!.next) {
    if (!dent.isDirect) continue;
    // Where its link went to iteration, so does the dent.
    dent.isDirect = (draft.has(dent.end(1)) || draft.has(dent.end(2))) && isKnown(batch, draft, dent.end(1)) && isKnown(batch, draft, dent.end(2));
    if (dent.isDirect) draftBead(batch, draft, dent);
  }
}

// @inline
function isKnown(batch: Batch, draft: Draft, slot: usize): bool {
  return draft.has(slot) || !batch.isFree(slot);
}

function draftBead(batch: Batch, draft: Draft, dent: Dent): void {
  const bead = changetype<Bead>(takeArray<Bead>(1));
  const seat = changetype<Seat>(takeArray<Seat>(1));
  const prop = changetype<Prop>(takeArray<Prop>(1));
  const a = endAt(batch, draft, dent.end(1), zero());
  const b = endAt(batch, draft, dent.end(2), zero());
  const c = endAt(batch, draft, dent.end(0), dent.arm);
  bead.dent = dent;
  bead.seat = seat;
  bead.shift = a.mass == 0 ? b : a;
  bead.near = draftPart(draft, a, c);
  bead.far = draftPart(draft, b, c);
  bead.along = draftPart(draft, a, b);
  seat.props = prop;
  seat.friction = dent.friction > 0 ? prop : null;
  seat.coefficient = dent.friction;
  prop.bead = bead;
  prop.least = -Infinity;
  draft.addBound(prop, endAt(batch, draft, 0, zero()), bead, dent.plane);
}

function draftPart(draft: Draft, a: Vertex, b: Vertex): Row {
  const row = changetype<Row>(takeArray<Row>(1));
  row.isPart = true;
  row.a = a;
  row.b = b;
  if (a.shift.mass + b.shift.mass > 0) draft.add(row, a, b);
  return row;
}

/** Before the levers begin. */
export function beginBead(batch: Batch, group: Group, bead: Bead): void {
  const dent = bead.dent;
  const seat = bead.seat;
  const prop = changetype<Prop>(seat.props);
  const other = bead.near.b;
  remeasure(batch, dent);
  const gap = wOf(dent.plane);
  if (other.isLever) changetype<Lever>(other).startArm = changetype<Lever>(other).arm = dent.arm;
  else if (other.mass == 0 && other.slot != 0 && dent.rigid != null)
    other.coast(add(batch.velocity(other.slot), cross(v128.load(batch.spins + other.slot), dent.arm)), batch.h);
  aim(prop, xOf(dent.plane), yOf(dent.plane), zOf(dent.plane));
  // Right beside a pin, the far end would have to fly to open the gap.
  const leverage = dent.weight(1) * f32(bead.along.a.mass > 0) + dent.weight(2) * f32(bead.along.b.mass > 0);
  prop.goal =
    other.shift.mass == 0 && leverage > -0.1
      ? -1e9
      : gap > 0
        ? -gap
        : min<f64>(-gap * ANCHORED_PUSH, (batch.isMending ? MOST_PUSH_SPEED : CREEP_SPEED) * batch.h);
  prop.stiffness = min(STIFFNESS * group.mass, group.rigidity);
  prop.side = i32(prop.goal < -NEARLY_PRESSED * dent.thickness || (batch.substep > 1 && prop.side != 0));
  if (seat.friction == null) return;
  if (batch.isMending || prop.side != 0) seat.load = 0;
  const speed = lengthOf(bead.shift.startVelocity) / RUNNING_SPEED;
  prop.sideways = prop.stiffness * most(RUNNING_SHARE, (1 as f32) / (speed * speed + 1));
  prop.grip = seat.coefficient * seat.load;
}

/** Once the levers have begun. What slips keeps its state, in the direction that it now has. */
export function aimSlips(group: Group): void {
  followBeads(group);
  for (let bead = group.beads; bead != null; bead = bead!.nextBead) {
    const friction = bead.seat.friction;
    if (friction == null) continue;
    measureBound(friction);
    friction.slip = zero();
    reviewSlip(friction, false);
  }
}

/** Moves each to where its three vertices now have it, and clears its force. */
export function followBeads(group: Group): void {
  for (let bead = group.beads; bead != null; bead = bead!.nextBead) {
    const a = bead.along.a;
    const b = bead.along.b;
    const c = bead.near.b;
    const t = -bead.dent.weight(2) as f64;
    bead.moveX = c.moveX - a.moveX - t * (b.moveX - a.moveX);
    bead.moveY = c.moveY - a.moveY - t * (b.moveY - a.moveY);
    bead.moveZ = c.moveZ - a.moveZ - t * (b.moveZ - a.moveZ);
    bead.stepX = bead.stepY = bead.stepZ = 0;
  }
}

export function passBeadBlocks(group: Group): void {
  for (let bead = group.beads; bead != null; bead = bead!.nextBead) {
    const t = -bead.dent.weight(2) as f64;
    passBlock(bead, bead.near, 1 - t);
    passBlock(bead, bead.far, t);
    passBlock(bead, bead.along, t * (t - 1));
    bead.xx = bead.yy = bead.zz = bead.yx = bead.zx = bead.zy = 0;
  }
}

function passBlock(bead: Bead, row: Row, share: f64): void {
  addBlockBetween(row, share * bead.xx, share * bead.yx, share * bead.yy, share * bead.zx, share * bead.zy, share * bead.zz);
}

export function passBeadForces(group: Group): void {
  for (let bead = group.beads; bead != null; bead = bead!.nextBead) {
    const t = -bead.dent.weight(2) as f64;
    addPull(bead.near, (t - 1) * bead.stepX, (t - 1) * bead.stepY, (t - 1) * bead.stepZ);
    addPull(bead.far, -t * bead.stepX, -t * bead.stepY, -t * bead.stepZ);
  }
}

export function tallyBead(batch: Batch, bead: Bead): void {
  const prop = changetype<Prop>(bead.seat.props);
  if (prop.lambda >= 0) return;
  if (wOf(bead.dent.plane) < -STRAY * bead.dent.thickness) nodeAt(bead.dent.mover).flags |= NodeFlag.Displaced;
  bead.dent.isGripped = bead.dent.friction > 0;
  tallyDent(bead.dent, scale(addScaled(sidewaysForceOf(prop), withoutW(bead.dent.plane), prop.lambda as f32), -1 / batch.h));
}
