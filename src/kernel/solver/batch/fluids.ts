// Buoyancy and drag. With M = ρ·V the mass of fluid that a node displaces, it is pushed by −M·g at the centroid of V (Archimedes), and by
// drag·M·(u − v) toward the fluid's velocity u. Its spin decays at the same rate. V is measured in every substep, under the plane of the fluid's
// surface over each shape, and above that of its floor.
import { distanceTo } from '../../geometry/distance';
import { ellipsoidUnder, isOpenMesh, volumeUnder } from '../../geometry/measures';
import { planeBetweenPoints } from '../../geometry/rays';
import { cross, integrateRotation, inverseOf, rotate } from '../../math/rotation';
import { least, most } from '../../math/scalar';
import { add, addScaled, dot, isZero, lengthOf, mul, scale, splat, sub, unitOf, vector, withoutW, withW, wOf, zero } from '../../math/vector';
import { takeArray } from '../../memory/scratch';
import { NONE, TableId } from '../../memory/tables';
import { Collider, colliderAt } from '../../state/collider';
import { firstKey, nextKey } from '../../state/edge';
import { Node, nodeAt, NodeFlag, traitsAt } from '../../state/node';
import { pairAt } from '../../state/pair';
import { rigidOf } from '../../state/rigid';
import { settings } from '../../state/settings';
import { isFluid } from '../../state/surface';
import { Batch, SLOT } from './batch';

/** (ω·h)² of the fastest bobbing that a substep follows. What is lighter or flatter than that is damped, or it would skip on the surface for ever. */
const MOST_STIFFNESS: f32 = 0.1;
/** Such a thing goes under within one substep, unopposed. It is brought up over this many, since at once it would leave faster than it came. */
const RISING_SUBSTEPS: f32 = 4;
/** In the fluid's extents: how far outside it the rays that find its surface and its floor begin. */
const RAY_MARGIN: f32 = 0.01;
/** Metres. Scenes put things exactly on the seam of two fluids, where both would act. So the rays pass this far to one side. */
const OFF_SEAM: f32 = 1.3e-4;

/** A shape or a particle that is near a fluid. Those of one node follow each other. */
@unmanaged
export class Immersion {
  /** The planes that the fluid lies between. xyz: a normal that points up. w: the offset from where the node began the interval. A floor may be zero. */
  surface: v128;
  floor: v128;
  /** The fluid's velocity. */
  flow: v128;
  /** What `volumeUnder` gives for the whole shape, once that has been needed. */
  whole: v128;
  /** None for a particle. */
  shape: Collider | null;
  fluid: Collider;
  slot: usize;
  isOpen: bool;
  next: Immersion | null;
}

export function findImmersions(batch: Batch): Immersion | null {
  let first: Immersion | null = null;
  for (let slot: usize = SLOT; slot < batch.freeEnd; slot += SLOT) {
    const node = nodeAt(batch.nodeIn(slot));
    for (let key = firstKey(TableId.Pairs, batch.nodeIn(slot)); key != NONE; key = nextKey(TableId.Pairs, key)) {
      const pair = pairAt(key >> 1);
      const own = key & 1 ? pair.collider : pair.firstCollider;
      const fluid = colliderAt(key & 1 ? pair.firstCollider : pair.collider);
      // A custom shape floats as a whole, and not by its parts.
      if (!isFluid(fluid) || (fluid.owner | colliderAt(own).owner) != NONE) continue;
      const centre = addScaled(own == NONE ? zero() : node.to(colliderAt(own)), vector(1, 0.79, 0.61), OFF_SEAM);
      const surface = boundaryOf(fluid, node, centre, 1);
      if (isZero(surface)) continue;
      const immersion = changetype<Immersion>(takeArray<Immersion>(1));
      immersion.surface = surface;
      immersion.floor = boundaryOf(fluid, node, centre, -1);
      immersion.flow = add(vector(fluid.flowX, fluid.flowY, fluid.flowZ), traitsAt(fluid.body).velocity);
      immersion.shape = own == NONE ? null : colliderAt(own);
      immersion.fluid = fluid;
      immersion.slot = slot;
      immersion.isOpen = isOpenMesh(colliderAt(own));
      immersion.next = first;
      first = immersion;
    }
  }
  return first;
}

/** The plane in which the vertical line through a point leaves a fluid at its top (`side` 1) or its bottom (−1). It is zero if there is none. */
function boundaryOf(fluid: Collider, node: Node, point: v128, side: f32): v128 {
  if (fluid.isFlat) {
    const nearest = distanceTo(fluid, node.x, node.y, node.z);
    return side > 0 ? withW(nearest, -wOf(nearest)) : zero();
  }
  const up = isZero(unitOf(settings().gravity)) ? vector(0, 1, 0) : f32x4.neg(unitOf(settings().gravity));
  const middle = dot(up, sub(node.to(fluid), point));
  const reach = side * (extentAlong(fluid, fluid.solidAxes.transposedTimes(up)) * (1 + RAY_MARGIN) + RAY_MARGIN);
  const plane = planeBetweenPoints(fluid, node, addScaled(point, up, middle + reach), addScaled(point, up, middle - reach));
  return dot(plane, up) < 0 ? f32x4.neg(plane) : plane;
}

/** How far a collider's box reaches along a direction in its own frame. */
// @inline
function extentAlong(shape: Collider, direction: v128): f32 {
  return dot(f32x4.abs(direction), shape.solidHalf) + wOf(shape.solidHalf);
}

/** The part of a shape that is under a plane. */
@unmanaged
class Submerged {
  /** w: its volume. xyz: that × its centroid, from the node. */
  moment: v128;
  /** Metres from the plane down to the shape's lowest point, or a little more. */
  depth: f32;
}

const SUBMERGED = memory.data(offsetof<Submerged>(), 16);

/** `turn` is the node's rotation so far in this interval. The result lasts until the next call. */
function submergedUnder(batch: Batch, immersion: Immersion, plane: v128, turn: v128): Submerged {
  const part = changetype<Submerged>(SUBMERGED);
  const node = nodeAt(batch.nodeIn(immersion.slot));
  const level = wOf(plane) - dot(plane, batch.offset(immersion.slot));
  const shape = immersion.shape;
  if (shape == null) {
    part.depth = level + node.radius;
    part.moment = ellipsoidUnder(withoutW(splat(node.radius)), withoutW(plane), level);
    return part;
  }
  const centre = rotate(turn, node.to(shape));
  const normal = shape.solidAxes.transposedTimes(rotate(inverseOf(turn), withoutW(plane)));
  const offset = level - dot(plane, centre);
  const extent = extentAlong(shape, normal);
  if (offset >= extent && wOf(immersion.whole) == 0) immersion.whole = volumeUnder(shape, normal, extent, immersion.isOpen);
  const local = offset >= extent ? immersion.whole : offset > -extent ? volumeUnder(shape, normal, offset, immersion.isOpen) : zero();
  part.depth = offset + extent;
  part.moment = withW(addScaled(rotate(turn, shape.solidAxes.times(local)), centre, wOf(local)), wOf(local));
  return part;
}

/** At the start of a substep. */
export function applyFluids(batch: Batch, first: Immersion | null): void {
  while (first != null) first = applyToNode(batch, first);
}

/** Takes the immersions of one node, and returns the next node's first. */
function applyToNode(batch: Batch, first: Immersion): Immersion | null {
  const slot = first.slot;
  const id = batch.nodeIn(slot);
  const isBody = nodeAt(id).has(NodeFlag.Dynamic);
  const turn = isBody ? integrateRotation(f32x4(0, 0, 0, 1), withoutW(batch.offset(slot + batch.end))) : f32x4(0, 0, 0, 1);
  // Each of these is over the node's own mass. w of `displaced` is M, and its xyz the moment of that.
  let displaced = zero();
  let momentum = zero();
  let dragRate: f32 = 0;
  let massPerDepth: f32 = 0;
  let immersion: Immersion | null = first;
  for (; immersion != null && immersion.slot == slot; immersion = immersion!.next) {
    const underFloor = isZero(immersion.floor) ? zero() : submergedUnder(batch, immersion, immersion.floor, turn).moment;
    const under = submergedUnder(batch, immersion, immersion.surface, turn);
    const part = scale(sub(under.moment, underFloor), immersion.fluid.fluidDensity * nodeAt(id).inverseMass);
    if (!(wOf(part) > 0 && under.depth > 0)) continue;
    displaced = add(displaced, part);
    momentum = addScaled(momentum, immersion.flow, wOf(part));
    dragRate += immersion.fluid.fluidDrag * wOf(part);
    massPerDepth += wOf(part) / under.depth;
  }
  const ratio = wOf(displaced);
  if (!(ratio > 0 && ratio < Infinity)) return immersion;
  if (dragRate > 0) batch.islandIn(slot).isDamped = true;

  const fall = scale(settings().gravity, (traitsAt(id).gravityScale as f32) * batch.h);
  const rigid = rigidOf(id);
  const mass: f32 = 1 / nodeAt(id).inverseMass;
  // A push away from the centre of mass meets less inertia.
  const lever = scale(cross(unitOf(fall), displaced), 1 / ratio);
  const massShare: f32 = 1 / (mass * dot(lever, rigid.worldInverseInertia.times(lever)) + 1);
  const stiffness = (massPerDepth * lengthOf(fall) * batch.h) / massShare;
  const damping = dragRate * batch.h + most(stiffness - MOST_STIFFNESS, 0) * RISING_SUBSTEPS;
  // Drag can take no more than all of the relative velocity. Beyond that the lift in excess of weight shrinks, which keeps the terminal speed.
  const share = least(damping, 1);
  const lift = damping > 1 ? (ratio - massShare) / damping + massShare : ratio;
  const change = addScaled(scale(sub(scale(momentum, 1 / ratio), batch.velocity(slot)), share), fall, -lift);
  batch.addFiniteVelocity(slot, mul(change, rigid.linearFreedom));
  if (!isBody) return immersion;
  const torque = scale(lever, lengthOf(fall) * lift * mass);
  batch.addFiniteVelocity(slot + batch.end, addScaled(rigid.worldInverseInertia.times(torque), batch.velocity(slot + batch.end), -share));
  return immersion;
}
