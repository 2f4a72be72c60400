// Long-range attachments (Kim, Chentanez and Müller, 2012): a vertex of a surface may be no further from a pin
// than the way there over the surface. It undoes in one step the stretch that iteration spreads a link at a time.
import { allX, allY, allZ, dotLanes } from '../math/lanes';
import { most } from '../math/scalar';
import { add, div, greater, lengthOf, mul, splat, sub, xOf, yOf, zero, zOf } from '../math/vector';
import { firstKey, nextKey } from '../state/edge';
import { linkAt } from '../state/link';
import { NONE, strideOf, TableId, takeArray } from '../state/memory';
import { Node, nodeAt, traitsAt } from '../state/node';
import { settings } from '../state/settings';
import { tethersAt } from '../state/tethers';
import { Batch, SLOT } from './batch';
import { difference, scatter } from './gather';

@unmanaged
class TetherBlock {
  slots: v128;
  pinSlots: v128;
  /** From the pin to the vertex, at the start of the tick. */
  x: v128;
  y: v128;
  z: v128;
  length: v128;
  mass: v128;
}

@unmanaged
export class TetherSet {
  begin: usize;
  end: usize;
}

/** The tethers to the further pins come first, then those to the nearer. */
export function prepareTethers(batch: Batch): TetherSet {
  const set = changetype<TetherSet>(takeArray<TetherSet>(1));
  if (batch.tethered == 0) return set;
  const quartets = (batch.tethered + 3) >> 2;
  set.begin = takeArray<TetherBlock>(2 * quartets);
  const nearer = set.begin + quartets * strideOf<TetherBlock>();
  set.end = nearer + quartets * strideOf<TetherBlock>();
  let count = 0;
  for (let slot: usize = SLOT; slot < batch.linkedEnd; slot += SLOT) {
    const id = batch.nodeIn(slot);
    if (traitsAt(id).tethers == NONE) continue;
    const tethers = tethersAt(traitsAt(id).tethers);
    const lane: usize = (count >> 2) * strideOf<TetherBlock>() + ((count & 3) << 2);
    fillLane(nearer + lane, nodeAt(id), tethers.firstPin, tethers.firstLength, tethers.firstGive, tethers.surfaceMass);
    fillLane(set.begin + lane, nodeAt(id), tethers.secondPin, tethers.secondLength, tethers.secondGive, tethers.surfaceMass);
    count++;
  }
  return set;
}

// @inline
function fillLane(lane: usize, node: Node, pin: i32, length: f32, give: f32, surfaceMass: f32): void {
  if (pin == NONE) return;
  const between = nodeAt(pin).to(node);
  store<i32>(lane, node.slot, offsetof<TetherBlock>('slots'));
  store<i32>(lane, nodeAt(pin).slot, offsetof<TetherBlock>('pinSlots'));
  store<f32>(lane, xOf(between), offsetof<TetherBlock>('x'));
  store<f32>(lane, yOf(between), offsetof<TetherBlock>('y'));
  store<f32>(lane, zOf(between), offsetof<TetherBlock>('z'));
  store<f32>(lane, give > 0 ? length + give * loadOn(pin, surfaceMass) : length, offsetof<TetherBlock>('length'));
  store<f32>(lane, 1 / node.inverseMass, offsetof<TetherBlock>('mass'));
}

/** Newtons that no link on the way to a pin is likely to exceed, so that tethers leave elastic cloth its stretch. */
function loadOn(pin: i32, surfaceMass: f32): f32 {
  let pull: f32 = 0;
  for (let key = firstKey(TableId.Links, pin); key != NONE; key = nextKey(TableId.Links, key)) pull += abs(linkAt(key >> 1).tension);
  return most(2 * pull, surfaceMass * lengthOf(settings().gravity));
}

/** The further and the nearer tethers take turns, which halves their cost and holds as well. */
export function solveTethers(predictions: usize, set: TetherSet, turn: i32): void {
  const half = (set.end - set.begin) >> 1;
  for (let at = turn & 1 ? set.begin + half : set.begin, end = at + half; at < end; at += strideOf<TetherBlock>()) {
    const block = changetype<TetherBlock>(at);
    const d0 = difference(predictions, at, 0);
    const d1 = difference(predictions, at, 1);
    const d2 = difference(predictions, at, 2);
    const d3 = difference(predictions, at, 3);
    const x = add(block.x, allX(d0, d1, d2, d3));
    const y = add(block.y, allY(d0, d1, d2, d3));
    const z = add(block.z, allZ(d0, d1, d2, d3));
    const squared = dotLanes(x, y, z, x, y, z);
    if (!v128.any_true(f32x4.gt(squared, mul(block.length, block.length)))) continue;
    const distance = f32x4.sqrt(squared);
    const factor = div(mul(greater(sub(distance, block.length), zero()), block.mass), sub(splat(-1e-12), distance));
    scatter(predictions, at, mul(x, factor), mul(y, factor), mul(z, factor), false);
  }
}
