// The substeps that a block's manifolds request for the next tick. A soft contact sinks in proportion to its load over its mass,
// and inversely with the square of the substep multiplier. So the request is √(depth at multiplier 1 / allowed depth).
import { Demand, reportError } from '../../../islands/substeps';
import { laneValue } from '../../../math/lanes';
import { least, most } from '../../../math/scalar';
import { add, div, lengthOf, lesser, mul, splat, sub, zero } from '../../../math/vector';
import { vectorsAt } from '../../../math/wide';
import { threadLocal } from '../../../memory/parallel';
import { Manifold } from '../../../state/manifold';
import { nodeAt, NodeFlag, traitsAt } from '../../../state/node';
import { settings } from '../../../state/settings';
import { SLOT } from '../../batch/batch';
import { FACE_FREQUENCY } from '../../batch/contact-law';
import { Contacts } from '../spans';
import { RigidBlock, RigidSet } from './blocks';

/** In least half extents: the depth that 'auto' allows a face, which must be stiff for a tower to stand, and a single point. */
const FACE_DEPTH: f32 = 0.0015;
const POINT_DEPTH: f32 = 0.02;
/** In the same, an interval: two bodies of a stack move against each other by less than this. */
const STILL: f32 = 0.01;
/** A body with joints requests only this share of the multiplier that those depths call for. */
const JOINTED_SHARE: f32 = 0.3;

/** A heap has more bodies than this that rest on points or edges. */
const HEAP_BODIES: f32 = 64;
/** A heap's deepest contact is far deeper than the rest, and lies where nobody sees it. So its allowed depth grows with its size, up to this many times. */
const MOST_LENIENCE: f32 = 6;
/** An impact is over before more substeps could help, so a request rises by more than this at a time only for the weight of a stack. */
const MOST_RISE: f32 = 0.2;

/** Flags for the ways in which a body bears loads. */
export const enum Bearing {
  /** On a point or an edge. */
  Point = 1,
  /** On a face of another free body. */
  Face = 2,
}

/** Notes one for both bodies of each lane that has a bit. */
// @inline
export function noteBearings(contacts: Contacts, block: RigidBlock, lanes: i32, bearing: Bearing): void {
  for (lanes *= 0x11; lanes != 0; lanes &= lanes - 1) {
    const slot = load<usize>(changetype<usize>(block) + 4 * ctz(lanes));
    if (contacts.batch.isFree(slot)) store<u8>(contacts.bearings + (slot >> 4), bearingsAt(contacts, slot) | bearing);
  }
}

// @inline
function bearingsAt(contacts: Contacts, slot: usize): i32 {
  return load<u8>(contacts.bearings + (slot >> 4));
}

export function countBearings(contacts: Contacts): void {
  for (let slot: usize = SLOT; slot < contacts.batch.freeEnd; slot += SLOT) {
    const island = contacts.batch.islandIn(slot);
    island.pointLoadedBodies += bearingsAt(contacts, slot) & Bearing.Point;
    island.stackedBodies += i32(bearingsAt(contacts, slot) == Bearing.Face);
  }
}

/** For each lane of a block. Depths are in least half extents, at multiplier 1. */
@unmanaged
class Loads {
  points: v128;
  sizes: v128;
  frictions: v128;
  pressedPoints: v128;
  impulses: v128;
  /** The depth that its impulse would cause if it lasted. */
  expectedDepth: v128;
  /** The same, but no more than the depth that it has. */
  lastingDepth: v128;
}

const LOADS = memory.data(offsetof<Loads>(), 16);

/** Also notes which islands friction holds. `separation` is the least of each lane. */
export function requestForBlock(contacts: Contacts, set: RigidSet, block: RigidBlock, separation: v128): void {
  const batch = contacts.batch;
  const loads = changetype<Loads>(threadLocal(LOADS));
  let impulse = zero();
  let mass = zero();
  let pressed = zero();
  for (let i = 0; i < set.points; i++) {
    impulse = add(impulse, block.point(i).impulse);
    mass = add(mass, block.point(i).mass);
    pressed = i32x4.sub(pressed, f32x4.gt(block.point(i).impulse, zero()));
  }
  vectorsAt(threadLocal(LOADS), 0).gather(block.sources, offsetof<Manifold>('count'));
  const perMinExtent = div(splat(batch.atBaseRate(1)), loads.sizes);
  // Direct contacts have no mass here, and do not sink.
  const sinking = v128.and(
    div(mul(impulse, splat(batch.h)), mul(mass, block.byKind(FACE_FREQUENCY * FACE_FREQUENCY, set.frequency * set.frequency))),
    v128.and(block.isIterated, f32x4.gt(mass, zero())),
  );
  loads.pressedPoints = pressed;
  loads.impulses = impulse;
  loads.expectedDepth = mul(sinking, perMinExtent);
  loads.lastingDepth = mul(lesser(sinking, f32x4.neg(separation)), perMinExtent);
  for (let loaded = i32x4.bitmask(f32x4.gt(impulse, zero())); loaded != 0; loaded &= loaded - 1) {
    const offset = 4 * ctz(loaded);
    requestSubsteps(
      contacts,
      set,
      load<usize>(changetype<usize>(block) + offset),
      load<usize>(changetype<usize>(block) + offset, 16),
      threadLocal(LOADS) + offset,
    );
  }
}

// @inline
function requestSubsteps(contacts: Contacts, set: RigidSet, a: usize, b: usize, lane: usize): void {
  const batch = contacts.batch;
  const slot = batch.isFree(a) ? a : b;
  const id = batch.nodeIn(slot);
  if (laneValue(lane, offsetof<Loads>('frictions')) > 0) nodeAt(id).flags |= NodeFlag.Frictional;
  // Only a stack needs stiff faces: bodies that lie flat and still on each other, and rest on nothing with a point or an edge.
  const island = batch.islandIn(slot);
  const isFlat = !((bearingsAt(contacts, a) | bearingsAt(contacts, b)) & Bearing.Point);
  const isStacked =
    isFlat &&
    !set.isAnchored &&
    load<i32>(lane, offsetof<Loads>('pressedPoints')) > 2 &&
    batch.isFree(b) &&
    lengthOf(sub(nodeAt(id).travel, nodeAt(batch.nodeIn(b)).travel)) < STILL * laneValue(lane, offsetof<Loads>('sizes'));
  const lenience = least(most((island.pointLoadedBodies as f32) / HEAP_BODIES, 1), MOST_LENIENCE);
  const isCalm = isStacked && island.pointLoadedBodies <= island.stackedBodies;
  const mostDepth = isCalm ? FACE_DEPTH : POINT_DEPTH * lenience;
  const deltaV = laneValue(lane, offsetof<Loads>('impulses')) * nodeAt(id).inverseMass;
  // In a heap, a few bodies lie flat by chance. They bear much, but make no tall column.
  const allowed = isStacked ? least(stackDepthOf(deltaV, batch.h, isCalm ? Infinity : (island.stackedBodies as f32)), mostDepth) : mostDepth;
  const excess = laneValue(lane, isCalm ? offsetof<Loads>('expectedDepth') : offsetof<Loads>('lastingDepth')) / allowed;
  if (!(excess > 1)) return;
  const isJointed = nodeAt(id).has(NodeFlag.Jointed) || (batch.isFree(b) && nodeAt(batch.nodeIn(b)).has(NodeFlag.Jointed));
  // A stack that is put down bounces up to twice its weight.
  const isWeight = laneValue(lane, offsetof<Loads>('impulses')) <= island.mass * lengthOf(settings().gravity) * batch.h * 2;
  const ceiling: f32 = isCalm && isWeight ? Infinity : traitsAt(id).contactMultiplier + MOST_RISE;
  reportError(traitsAt(id), Demand.Contact, isJointed ? excess * JOINTED_SHARE * JOINTED_SHARE : excess, ceiling);
}

/**
 * A column of N cubes buckles under its own weight once its lowest face sinks by 3.9/N² half extents (Greenhill, 1881), and sways long before.
 * So a face that bears N times the weight of its body is allowed a quarter of that. `deltaV` is what its impulse gives that body.
 */
// @inline
function stackDepthOf(deltaV: f32, h: f32, mostHeight: f32): f32 {
  const share = (lengthOf(settings().gravity) * h) / deltaV;
  return share > 0 ? most(share * share, 1 / (mostHeight * mostHeight)) : Infinity;
}
