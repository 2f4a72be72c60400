// Motion clamping, the last defence against tunnelling. In the substep in which a node is struck it moves with contacts that were not
// found for that motion, and a crushing load can press it into a wall. So the path of such a node is swept afterwards with the largest
// sphere that fits in each of its shapes (as Box2D's continuous collision does with a core). Where that sinks too deep, the path is
// bent along the surface. The node keeps its velocity, and the next interval resolves the collision.
import { searchColliders } from '../broadphase/colliders';
import { staysAlone } from '../broadphase/deformables';
import { collidersMeet, collidesWith, particlesCollide } from '../broadphase/filter';
import { fatSphereAt, searchGrid } from '../broadphase/grid';
import { boundOf } from '../geometry/bounds';
import { distanceTo } from '../geometry/distance';
import { listTriangles, triangleCollider } from '../geometry/meshes/search';
import { Triangle, TRIANGLE_BYTES } from '../geometry/meshes/triangle';
import { planeBetweenPoints } from '../geometry/rays';
import { planeAlong } from '../geometry/sphere-sweep';
import { integrateRotation, rotate } from '../math/rotation';
import { least, most } from '../math/scalar';
import { add, addScaled, dot, isZero, lengthOf, scale, splat, sub, withoutW, withW, wOf, xOf, yOf, zero, zOf } from '../math/vector';
import { releaseScratch, scratchTop, take } from '../memory/scratch';
import { NONE, TableId } from '../memory/tables';
import { partOnPath } from '../narrowphase/custom/casts';
import { CLEAR_DEPTH, letsThrough } from '../narrowphase/one-way';
import { Collider, colliderAt, ShapeType, sphereOf } from '../state/collider';
import { isSkinned } from '../state/deformable';
import { firstKey, nextKey } from '../state/edge';
import { accelerationOf } from '../state/input';
import { manifoldAt } from '../state/manifold';
import { MOVING_BODY, nodeAt, NodeFlag } from '../state/node';
import { Pair, pairAt } from '../state/pair';
import { rigidOf } from '../state/rigid';
import { settings } from '../state/settings';
import { contactAt } from '../state/work';
import { Batch, SLOT } from './batch/batch';
import { boundsAt, excessOf } from './batch/bounds';
import { isSoft } from './batch/softness';

/** In radii of the swept sphere: an overlap up to this is left to the next interval's contacts. */
const TOLERATED_DEPTH: f32 = 0.25;
/** In the same: the centre is kept at least this far from what is static. */
const CORE: f32 = 0.25;
/** A path that is bent may run into something else, as in a corner. After this many bends the node stays where it was. */
const MOST_BENDS = 4;
/** Radians an interval. A body that turns by more has left the contacts that were found for it. */
const MOST_TURN: f32 = 1;

/** The node whose path is being swept. */
@unmanaged
class Sweep {
  offset: v128;
  deltaRotation: v128;
  /** xyz: the normal of the first obstacle. w: how far the path must be bent along it. */
  bend: v128;
  /** The share of the path at which that obstacle is met. */
  time: f32;
  batch: Batch;
  /** Whether it is swept against what moves, too. */
  isStrict: bool;
}

const SWEEP = memory.data(offsetof<Sweep>(), 16);

// @inline
function sweep(): Sweep {
  return changetype<Sweep>(SWEEP);
}

/** After the substeps, and before the nodes have moved. */
export function clampMotion(batch: Batch): void {
  for (let i = 0; i < batch.work.contactCount; i++)
    if (contactAt(batch.work.contacts, i).isAnchored) noteIfSunk(batch, pairAt(contactAt(batch.work.contacts, i).pair));
  for (let slot: usize = SLOT; slot < batch.freeEnd; slot += SLOT) {
    const bounds = boundsAt(batch, slot);
    const deltaRotation = batch.bodyCount > 0 ? batch.offset(slot + batch.end) : zero();
    // Most nodes end where they were predicted to, and that is quick to see.
    const miss = sub(batch.offset(slot), bounds.travel);
    if (bounds.reach == 0 && dot(miss, miss) <= bounds.tolerance * abs(bounds.tolerance)) continue;
    // A skin may hold its cloth inside something, and would snatch it back.
    if (isSkinned(batch.nodeIn(slot))) continue;
    const excess = excessOf(bounds, batch.offset(slot), lengthOf(deltaRotation));
    const node = nodeAt(batch.nodeIn(slot));
    if (excess <= bounds.tolerance && lengthOf(deltaRotation) <= MOST_TURN && !node.has(NodeFlag.Strayed)) continue;
    node.flags |= NodeFlag.Strayed;
    if (node.has(NodeFlag.Deferred) && staysAlone(batch.nodeIn(slot), batch.offset(slot))) continue;
    // Soft contacts sink by design, and holding one part of a figure back would open its joints.
    if (isSoft(batch) && node.has(NodeFlag.Jointed)) continue;
    sweep().isStrict =
      bounds.tolerance > -Infinity &&
      excess > most(bounds.cutTolerance < Infinity ? bounds.cutTolerance : 0, node.radius) &&
      !node.has(NodeFlag.Cloth | NodeFlag.Crowded);
    sweep().deltaRotation = deltaRotation;
    clampPath(batch, slot);
  }
}

/** Has an end of a contact swept if it has gone so deep into the fixed end that its core is in danger. */
function noteIfSunk(batch: Batch, pair: Pair): void {
  const isFirstFree = !nodeAt(pair.a).has(NodeFlag.Fixed);
  const node = nodeAt(isFirstFree ? pair.a : pair.b);
  const manifold = manifoldAt(pair.isRigid ? pair.manifold : NONE);
  const closing = dot(manifold.normal, batch.offset(node.slot));
  const depth = pair.isRigid ? (isFirstFree ? -closing : closing) - manifold.separation : pair.depth;
  if (depth > node.radius * 0.5) boundsAt(batch, node.slot).tolerance = -Infinity;
}

function clampPath(batch: Batch, slot: usize): void {
  const id = batch.nodeIn(slot);
  const node = nodeAt(id);
  const path = sweep();
  const wanted = withoutW(batch.offset(slot));
  let bends = 0;
  path.batch = batch;
  for (path.offset = wanted; findObstacle(id); bends++) {
    path.offset = bends < MOST_BENDS ? withoutW(addScaled(path.offset, path.bend, wOf(path.bend))) : zero();
    if (bends < MOST_BENDS) continue;
    if (batch.bodyCount > 0) v128.store(batch.deltaRotations + slot, zero());
    break;
  }
  if (bends == 0) return;
  v128.store(batch.offsets + slot, path.offset);
  // Its links would snap back.
  if (node.has(NodeFlag.Linked) && !node.has(NodeFlag.Cloth)) node.flags |= NodeFlag.Displaced;
  // What is held back against gravity pays for that height from its speed.
  const velocity = batch.velocity(slot);
  const squared = dot(velocity, velocity);
  const cost = dot(accelerationOf(id), sub(path.offset, wanted)) * -2;
  if (cost > 0 && squared > 0) v128.store(batch.velocities + slot, withW(scale(velocity, sqrt<f32>(most(1 - cost / squared, 0))), wOf(velocity)));
}

/** Leaves the first obstacle on the path in the Sweep, and returns whether there is any. */
function findObstacle(id: i32): bool {
  const node = nodeAt(id);
  const path = sweep();
  const x = node.x + 0.5 * xOf(path.offset);
  const y = node.y + 0.5 * yOf(path.offset);
  const z = node.z + 0.5 * zOf(path.offset);
  const radius = lengthOf(path.offset) * 0.5 + most(node.radius, rigidOf(id).boundingRadius);
  path.time = Infinity;
  searchColliders(x, y, z, radius, meetCollider, id);
  // Holding back one particle of a rope would stretch it, which only a collider is worth.
  if (path.isStrict && !(node.has(NodeFlag.Particle) && node.has(NodeFlag.Linked))) searchGrid(x, y, z, radius, fatSphereAt(id).filterKey, meetParticle, id);
  return path.time < Infinity;
}

/** The offset of another node in this interval. One of another batch counts as standing where it now is. */
function offsetOf(id: i32): v128 {
  const batch = sweep().batch;
  const slot = nodeAt(id).slot as usize;
  return slot != 0 && slot < batch.end && (slot & (SLOT - 1)) == 0 && batch.nodeIn(slot) == id ? withoutW(batch.offset(slot)) : zero();
}

function meetCollider(id: i32, found: i32): void {
  const other = colliderAt(found);
  const body = nodeAt(other.body);
  if (other.body == id || other.sensor != 0 || body.has(NodeFlag.Proxy) || (body.has(MOVING_BODY) && !sweep().isStrict)) return;
  // The plane of a contact has held a rope's particle all the way, although the chord of its path may cut through a round body that it slides over.
  if (body.has(MOVING_BODY) && nodeAt(id).has(NodeFlag.Particle) && nodeAt(id).has(NodeFlag.Linked) && hasContactWith(id, found)) return;
  if (nodeAt(id).has(NodeFlag.Particle) && collidesWith(id, other)) meetShapes(id, sphereOf(id), other, other.body);
  for (let own = rigidOf(id).firstCollider; own != NONE; own = colliderAt(own).nextOfBody) {
    if (collidersMeet(colliderAt(own), other)) meetShapes(id, colliderAt(own), other, other.body);
  }
}

function hasContactWith(particle: i32, collider: i32): bool {
  for (let key = firstKey(TableId.Pairs, particle); key != NONE; key = nextKey(TableId.Pairs, key)) {
    if (pairAt(key >> 1).collider == collider && pairAt(key >> 1).isContact) return true;
  }
  return false;
}

const OTHER = memory.data(offsetof<Collider>(), 16);

function meetParticle(id: i32, found: i32): bool {
  if (found == id) return true;
  memory.copy(OTHER, changetype<usize>(sphereOf(found)), offsetof<Collider>());
  if (nodeAt(id).has(NodeFlag.Particle) && particlesCollide(id, found)) meetShapes(id, sphereOf(id), changetype<Collider>(OTHER), found);
  for (let own = rigidOf(id).firstCollider; own != NONE; own = colliderAt(own).nextOfBody) {
    if (collidesWith(found, colliderAt(own))) meetShapes(id, colliderAt(own), changetype<Collider>(OTHER), found);
  }
  return true;
}

/** `own` is a shape of the node `id`, and `other` one of `otherId`. */
function meetShapes(id: i32, own: Collider, other: Collider, otherId: i32): void {
  if (own.type == ShapeType.Custom || own.sensor != 0) return;
  const arm = nodeAt(id).to(own);
  const travel = sub(add(sweep().offset, sub(rotate(integrateRotation(f32x4(0, 0, 0, 1), sweep().deltaRotation), arm), arm)), offsetOf(otherId));
  const isStatic = !nodeAt(otherId).has(MOVING_BODY | NodeFlag.Particle);
  if (own.isMesh && !(isStatic && enclosesCentre(own))) return;
  if (other.isMesh) {
    if (own.holdsCentreOfMass) sweepAtMesh(coreOf(id), other, sub(sweep().offset, offsetOf(otherId)), isStatic);
    else sweepAtMesh(own, other, travel, isStatic);
    return;
  }
  // The smaller of the two is the sphere, so that a broad body does not pass a small one with its rim.
  const isReversed = !isStatic && other.type != ShapeType.Custom && boundOf(other) < boundOf(own);
  const target = other.type == ShapeType.Custom ? partOnPath(own, travel, other) : other;
  if (target == null) return;
  if (isReversed) sweepSphere(target, own, f32x4.neg(travel), -1, isStatic);
  else sweepSphere(own, target, travel, 1, isStatic);
}

function coreOf(body: i32): Collider {
  const core = sphereOf(body);
  core.radius = nodeAt(body).radius;
  core.narrow();
  return core;
}

/** Whether a mesh lies all round its centre. That of a ring or a bowl is in the open, where other things may be. */
function enclosesCentre(mesh: Collider): bool {
  for (let side = 0; side < 6; side++) {
    const far = scale(mesh.solidAxes.column(side >> 1), mesh.outerRadius * (side & 1 ? 2 : -2));
    if (isZero(planeBetweenPoints(mesh, mesh, zero(), far))) return false;
  }
  return true;
}

function sweepAtMesh(own: Collider, mesh: Collider, travel: v128, isStatic: bool): void {
  const half = add(scale(f32x4.abs(mesh.solidAxes.transposedTimes(travel)), 0.5), withoutW(splat(own.minExtent)));
  const collider = take(offsetof<Collider>());
  for (let at = listTriangles(mesh, own, scale(travel, 0.5), half, zero()), end = scratchTop(); at < end; at += TRIANGLE_BYTES) {
    const triangle = changetype<Triangle>(at);
    // What is under a height field may come up.
    if (!triangle.isOneSided || triangle.heightOf(zero()) > 0) sweepSphere(own, triangleCollider(collider, triangle, mesh, own), travel, 1, isStatic);
  }
  releaseScratch(collider);
}

/** Sweeps the sphere that fits in one shape against another. `sign` is 1 if the sphere is that of the node that is clamped. */
function sweepSphere(sphere: Collider, target: Collider, travel: v128, sign: f32, isStatic: bool): void {
  const path = sweep();
  const radius = sphere.minExtent;
  const distance = wOf(distanceTo(target, sphere.x, sphere.y, sphere.z));
  if (distance <= 0 || distance > lengthOf(travel) + radius) return;
  // A sphere that began in the target may stay as deep as it was, and sink further only until its core is reached.
  const clearance = least(radius, distance);
  const limit = most(clearance * (1 - TOLERATED_DEPTH), least(CORE * radius, clearance * 0.999));
  const plane = planeAlong(target, sphere.x, sphere.y, sphere.z, limit, travel);
  const isInside = distance < radius * (1 - CLEAR_DEPTH);
  if (settings().hasOneWay && (letsThrough(target, plane, isInside) || letsThrough(sphere, f32x4.neg(plane), isInside))) return;
  const closing = -dot(plane, travel);
  // Of what moves, a node is held back only from what lies ahead. Otherwise the one that struck it would overtake it.
  if (closing <= wOf(plane) || wOf(plane) >= path.time * closing || (!isStatic && sign * dot(plane, path.offset) >= 0)) return;
  const depth = closing - wOf(plane) + clearance - limit;
  path.time = wOf(plane) / closing;
  path.bend = withW(scale(plane, sign), isStatic ? depth : least(depth, -sign * dot(plane, path.offset)));
}
