// Tethers, or long-range attachments (Kim, Chentanez and Müller, 2012): a vertex of a surface may be no further from a pin than their geodesic
// distance at rest. That removes in one step the stretch that iteration passes along one link at a time.
import { allW, allX, allY, allZ, dotLanes } from '../../math/lanes';
import { most } from '../../math/scalar';
import { add, div, greater, lengthOf, mul, splat, sub, withW, zero } from '../../math/vector';
import { Vectors, vectorsAt } from '../../math/wide';
import { releaseScratch, take, takeArray } from '../../memory/scratch';
import { itemAt, NONE, strideOf, TableId } from '../../memory/tables';
import { anchorAt } from '../../state/anchor';
import { ENDLESS, Quad } from '../../state/cooked';
import { Deformable } from '../../state/deformable';
import { firstKey, nextKey } from '../../state/edge';
import { MOST_SPEED } from '../../state/limits';
import { linkTension } from '../../state/link';
import { nodeAt, NodeFlag } from '../../state/node';
import { settings } from '../../state/settings';
import { Batch } from '../batch/batch';
import { scatter } from '../batch/gather';
import { nextCompensation } from '../links/compensation';
import { Cloth } from './cloth';

@unmanaged
class TetherBlock {
  pinSlots: v128;
  /** From the pin to the vertex, at the start of the interval. */
  x: v128;
  y: v128;
  z: v128;
  length: v128;
  /** The metres that it has moved the vertex in this tick. */
  total: v128;
}

/** `positions` are quads, measured from the deformable's leader. Returns the blocks, or 0 if there is no tether. */
export function prepareTethers(deformable: Deformable, positions: usize): usize {
  const blocks = take(2 * deformable.quads * strideOf<TetherBlock>());
  let known = i32x4.splat(-1);
  let anyPin = zero();
  let slots = zero();
  let x = zero();
  let y = zero();
  let z = zero();
  let loads = zero();
  for (let i = 0; i < 2 * deformable.quads; i++) {
    const tethers = deformable.tethersAt(i);
    const pins = tethers.pins;
    // Neighbours mostly have the same pins.
    if (v128.any_true(v128.xor(pins, known))) {
      const ids = changetype<usize>(tethers);
      const p0 = describePin(deformable, ids);
      const p1 = describePin(deformable, ids + 4);
      const p2 = describePin(deformable, ids + 8);
      const p3 = describePin(deformable, ids + 12);
      slots = i32x4(nodeAt(load<i32>(ids)).slot, nodeAt(load<i32>(ids, 4)).slot, nodeAt(load<i32>(ids, 8)).slot, nodeAt(load<i32>(ids, 12)).slot);
      x = allX(p0, p1, p2, p3);
      y = allY(p0, p1, p2, p3);
      z = allZ(p0, p1, p2, p3);
      loads = allW(p0, p1, p2, p3);
      known = pins;
      anyPin = v128.or(anyPin, pins);
    }
    const block = itemAt<TetherBlock>(blocks, i);
    const position = itemAt<Quad>(positions, i < deformable.quads ? i : i - deformable.quads);
    block.pinSlots = slots;
    block.x = sub(position.x, x);
    block.y = sub(position.y, y);
    block.z = sub(position.z, z);
    block.total = zero();
    block.length = v128.bitselect(splat(ENDLESS), add(tethers.length, mul(tethers.compliance, loads)), i32x4.eq(pins, zero()));
    if (deformable.compensationTime <= 0) continue;
    tethers.compensation = nextCompensation(
      deformable,
      tethers.compensation,
      sub(f32x4.sqrt(dotLanes(block.x, block.y, block.z, block.x, block.y, block.z)), block.length),
      zero(),
    );
    block.length = add(block.length, tethers.compensation);
  }
  if (!v128.any_true(anyPin)) {
    releaseScratch(blocks);
    return 0;
  }
  if (deformable.hasFreePins) takeArray<Vectors>(2 * deformable.quads);
  return blocks;
}

/** If the pins are free, the tether blocks are followed in memory by the impulse that each has put on its pins in this substep. */
// @inline
function recoilOf(cloth: Cloth, index: i32): Vectors {
  return vectorsAt(cloth.tethers + 2 * cloth.deformable.quads * strideOf<TetherBlock>(), index);
}

/** For the pin whose id is at an address. xyz: its position. w: its load. */
// @inline
function describePin(deformable: Deformable, id: usize): v128 {
  return withW(nodeAt(deformable.leader).to(nodeAt(load<i32>(id))), deformable.isElastic ? loadOn(load<i32>(id), deformable.mass) : 0);
}

/** Newtons that no link on the path to a pin is likely to exceed. Tethers allow for that load, so that elastic cloth can still stretch. */
function loadOn(pin: i32, deformableMass: f32): f32 {
  let pull: f32 = nodeAt(pin).has(NodeFlag.Anchor) ? abs(linkTension(anchorAt(pin).link)) : 0;
  for (let key = firstKey(TableId.Links, pin); key != NONE; key = nextKey(TableId.Links, key)) pull += abs(linkTension(key >> 1));
  return most(2 * pull, deformableMass * lengthOf(settings().gravity));
}

/** Where a pin will be at the end of the substep. */
// @inline
function pinAt(batch: Batch, block: TetherBlock, lane: usize): v128 {
  const slot = load<usize>(changetype<usize>(block) + 4 * lane);
  return add(batch.offset(slot), mul(batch.velocity(slot), splat(batch.h)));
}

/** `rank` is 0 for the nearer tethers and 1 for the further. */
export function solveTethers(batch: Batch, cloth: Cloth, rank: i32): void {
  const quads = cloth.deformable.quads;
  const blocks = cloth.tethers;
  const hasFreePins = cloth.deformable.hasFreePins;
  const mayMove = batch.end > batch.freeEnd || hasFreePins;
  const share = splat(cloth.tetherShare);
  const leastDistance = splat(1e-12);
  let index = rank * quads;
  for (let vertices = cloth.predictions, end = vertices + quads * strideOf<Quad>(); vertices < end; vertices += strideOf<Quad>(), index++) {
    const block = itemAt<TetherBlock>(blocks, index);
    const quad = changetype<Quad>(vertices);
    let x = add(block.x, quad.x);
    let y = add(block.y, quad.y);
    let z = add(block.z, quad.z);
    if (mayMove && v128.any_true(block.pinSlots)) {
      const p0 = pinAt(batch, block, 0);
      const p1 = pinAt(batch, block, 1);
      const p2 = pinAt(batch, block, 2);
      const p3 = pinAt(batch, block, 3);
      x = sub(x, allX(p0, p1, p2, p3));
      y = sub(y, allY(p0, p1, p2, p3));
      z = sub(z, allZ(p0, p1, p2, p3));
    }
    const squared = dotLanes(x, y, z, x, y, z);
    if (!v128.any_true(f32x4.gt(squared, mul(block.length, block.length)))) continue;
    const distance = f32x4.sqrt(squared);
    const excess = mul(greater(sub(distance, block.length), zero()), share);
    const factor = div(excess, add(distance, leastDistance));
    block.total = add(block.total, excess);
    quad.x = sub(quad.x, mul(x, factor));
    quad.y = sub(quad.y, mul(y, factor));
    quad.z = sub(quad.z, mul(z, factor));
    // After a teleport the cloth follows its pins. A recoil from that far would spin the bodies that hold them by many turns.
    if (!hasFreePins || batch.isProjecting) continue;
    const recoil = recoilOf(cloth, index);
    // A jerk beyond the limit of speed is left out, since it would grow from one substep to the next until it overflowed.
    const isWithinLimit = f32x4.lt(excess, splat((MOST_SPEED as f32) * batch.h));
    const impulse = div(v128.and(factor, isWithinLimit), greater(mul(quad.w, splat(batch.h)), splat(1e-20)));
    recoil.set(add(recoil.x, mul(x, impulse)), add(recoil.y, mul(y, impulse)), add(recoil.z, mul(z, impulse)));
  }
}

/** Applies the tethers' impulses to free pins. The direct solver must run next, to pass them on to whatever holds the pins. */
export function applyTetherImpulses(batch: Batch, first: Cloth | null): void {
  for (let cloth = first; cloth != null; cloth = cloth!.next) {
    for (let i = 0; cloth.deformable.hasFreePins && cloth.tethers != 0 && i < 2 * cloth.deformable.quads; i++) {
      const recoil = recoilOf(cloth, i);
      if (!v128.any_true(recoil.dot(recoil))) continue;
      for (let array = 0; array < 2; array++) {
        scatter(array ? batch.freeVelocities : batch.velocities, cloth.tethers + i * strideOf<TetherBlock>(), recoil.x, recoil.y, recoil.z, false);
      }
      recoil.set(zero(), zero(), zero());
    }
  }
}

/** `newtons` converts a sum of λ over the tick, in kilogram-metres, to a mean force. */
export function saveTethers(cloth: Cloth, newtons: v128): void {
  const deformable = cloth.deformable;
  deformable.isRouted = false;
  for (let i = 0; i < 2 * deformable.quads; i++) {
    const inverseMass = itemAt<Quad>(cloth.predictions, i < deformable.quads ? i : i - deformable.quads).w;
    deformable.tethersAt(i).load = div(mul(itemAt<TetherBlock>(cloth.tethers, i).total, newtons), greater(inverseMass, splat(1e-13)));
  }
}

/** Mass splitting (Tonge and others, 2012): the pull of all its vertices at once must not throw the lightest of its pins further past them than it was short. */
export function shareForLightPins(deformable: Deformable): f32 {
  let inverseMass: f32 = 0;
  for (let vertex = 0; vertex < deformable.vertices; vertex++) {
    if (deformable.routeOf(vertex, 0).isOfPin) inverseMass = most(inverseMass, nodeAt(deformable.nodeOf(vertex)).inverseMass);
  }
  return 2 / (2 + deformable.mass * inverseMass);
}
