// Estimates the inertia that a motor moves, from which it plans its braking and judges its gains.
import { cross, inverseOf, rotate } from '../../math/rotation';
import { most } from '../../math/scalar';
import { add, dot } from '../../math/vector';
import { threadLocal } from '../../memory/parallel';
import { addTo, NONE, TableId } from '../../memory/tables';
import { couplingOf, termAt } from '../../state/coupling';
import { farNode, firstKey, nextKey } from '../../state/edge';
import { Joint } from '../../state/joint';
import { linkAt, LinkFlag } from '../../state/link';
import { Node, nodeAt, NodeFlag } from '../../state/node';
import { rigidOf } from '../../state/rigid';
import { Batch } from '../batch/batch';
import { jointOn } from './geometry';
import { Axis, LiveJoint, Wrench } from './records';
import { axisOfTerm, liveJointOf } from './terms';

/** The most bodies that are counted on each side of a motor, and the most couplings that are followed from it. */
const MOST_BODIES = 32;
const MOST_COUPLINGS = 16;

const BODIES_LEFT = memory.data(4, 4);
const COUPLINGS_LEFT = memory.data(4, 4);
const IS_HELD = memory.data(1);

// @inline
function inertiaSlot(live: LiveJoint, index: i32): usize {
  return changetype<usize>(live) + offsetof<LiveJoint>('inertias') + 4 * index;
}

export function findInertia(batch: Batch, live: LiveJoint, index: i32): void {
  store<i32>(threadLocal(COUPLINGS_LEFT), MOST_COUPLINGS);
  const inertia = live.coupling != null ? inertiaOfTerms(batch, live.joint, NONE) : gearedInertiaAt(batch, live, index, NONE);
  store<f32>(inertiaSlot(live, index), min(inertia, 1e30) as f32);
}

/** What `findInertia` found, with the armature. */
export function inertiaOf(live: LiveJoint, index: i32): f64 {
  return load<f32>(inertiaSlot(live, index)) + jointOn(live, index).armature + 1e-30;
}

/** Adds what rigid couplings reflect onto an axis: the inertia of their other terms, times the square of its ratio. The term `from` is left out. */
function gearedInertiaAt(batch: Batch, live: LiveJoint, index: i32, from: i32): f64 {
  let inertia = inertiaAt(live, index) as f64;
  for (let id = jointOn(live, index).firstTerm; id != NONE; id = termAt(id).nextOfJoint) {
    const coupling = couplingOf(id);
    if (id == from || coupling.low != coupling.high || addTo(threadLocal(COUPLINGS_LEFT), -1) <= 0) continue;
    inertia += termAt(id).ratio * termAt(id).ratio * inertiaOfTerms(batch, coupling, id);
  }
  return inertia;
}

/** 1 / Σ (ratio² / inertia), over the terms of a coupling that can move, other than `skipped`. */
function inertiaOfTerms(batch: Batch, coupling: Joint, skipped: i32): f64 {
  let inverse = 0.0;
  for (let id = coupling.firstSummand; id != NONE; id = termAt(id).nextSummand) {
    const term = termAt(id);
    const live = liveJointOf(batch, term);
    if (id == skipped || live == null) continue;
    const index = axisOfTerm(live, term);
    inverse += (term.ratio * term.ratio) / (gearedInertiaAt(batch, live, index, id) + jointOn(live, index).armature + 1e-30);
  }
  return inverse > 0 ? 1 / inverse : 0;
}

/**
 * The reduced inertia of the bodies on the two sides of a motor, as if the other joints were locked. A side that is joined to something fixed does not move.
 */
function inertiaAt(live: LiveJoint, index: i32): f32 {
  const id = live.source.link;
  const link = linkAt(id);
  const motion = live.motionAlong(index);
  let inverseInertia: f32 = 0;
  let heaviest: f32 = 0;
  for (let side = 0; side < 2; side++) {
    store<i32>(threadLocal(BODIES_LEFT), MOST_BODIES);
    store<bool>(threadLocal(IS_HELD), false);
    const inertia = inertiaBeyond(side ? link.b : link.a, id, nodeAt(link.pointB), motion);
    heaviest = most(heaviest, inertia);
    if (!load<bool>(threadLocal(IS_HELD))) inverseInertia += 1 / inertia;
  }
  return inverseInertia > 0 ? 1 / inverseInertia : heaviest;
}

/** Twice the kinetic energy of a body and of those jointed beyond it, in a rigid motion that is given at `pivot`. */
function inertiaBeyond(body: i32, from: i32, pivot: Node, motion: Wrench): f32 {
  const node = nodeAt(body);
  if (node.has(NodeFlag.Fixed)) {
    store<bool>(threadLocal(IS_HELD), true);
    return 0;
  }
  const rigid = rigidOf(body);
  const local = rotate(inverseOf(rigid.rotation), motion.angular);
  const velocity = add(motion.linear, cross(motion.angular, pivot.to(node)));
  let inertia = dot(local, rigid.inertia.times(local)) + dot(velocity, velocity) / node.inverseMass;
  for (let key = firstKey(TableId.Links, body); key != NONE && load<i32>(threadLocal(BODIES_LEFT)) > 0; key = nextKey(TableId.Links, key)) {
    if (key >> 1 == from || (linkAt(key >> 1).flags & (LinkFlag.Joint | LinkFlag.Inert)) != LinkFlag.Joint) continue;
    store<i32>(threadLocal(BODIES_LEFT), load<i32>(threadLocal(BODIES_LEFT)) - 1);
    inertia += inertiaBeyond(farNode(TableId.Links, key), key >> 1, pivot, motion);
  }
  return inertia;
}

/** The inverse mass along an axis, from the joint's two bodies alone. It is about the most speed that a unit impulse can give the axis. */
export function inverseMassOf(live: LiveJoint, axis: Axis): f32 {
  const coupling = live.coupling;
  if (coupling != null) return coupling.inverseMass;
  const angularResponse = add(live.rigidA.worldInverseInertia.times(axis.angular), live.rigidB.worldInverseInertia.times(axis.angular));
  return dot(axis.angular, angularResponse) + dot(axis.linear, axis.linear) * (live.source.a.inverseMass + live.source.b.inverseMass);
}

/** The share of a spring that vibrates too fast for a substep to follow. */
export function unresolvedOf(live: LiveJoint, axis: Axis, stiffness: f64, armature: f64, h: f64): f64 {
  const vibration = stiffness == 0 ? 0 : (stiffness * h * h) / (1 / (inverseMassOf(live, axis) as f64) + armature);
  return min(vibration * vibration, 1);
}
