// Adding, changing and removing bodies. A change of pose, shape or kind is bracketed by `liftBody` and `placeBody`.
import { pairWithBodies } from '../broadphase/bodies';
import { isCovered, listCollider, unlistCollider } from '../broadphase/colliders';
import { forgetPairs, pairCollider } from '../broadphase/pairs';
import { extentOf } from '../geometry/bounds';
import { distanceTo } from '../geometry/distance';
import { measureAt } from '../geometry/signed-distance';
import { CONTACT_MARGIN } from '../geometry/spheres';
import { followPose } from '../geometry/transforms';
import { wakeImmersed } from '../islands/fluids';
import { deactivate } from '../islands/sleep';
import { wake, wakeTouched } from '../islands/wake';
import { invert } from '../math/rotation';
import { least, most, squaredLength } from '../math/scalar';
import { add, clampLength, dot, lengthOf, mul, narrowed, wOf } from '../math/vector';
import { keepScratch, NONE, table, TableId } from '../memory/tables';
import { updateManifold } from '../narrowphase/manifolds';
import { updateMeshPair } from '../narrowphase/meshes/pairs';
import { separationFromCollider } from '../narrowphase/particles';
import { colliderAt, isGeneral, ShapeType } from '../state/collider';
import { firstKey, nextKey } from '../state/edge';
import { MOST_SPIN } from '../state/limits';
import { allowManifolds, manifoldAt } from '../state/manifold';
import { MOVING_BODY, nodeAt, NodeFlag, traitsAt } from '../state/node';
import { pairAt, PairKind, sensorCodeOf, skipExtras } from '../state/pair';
import { isParent } from '../state/parent-pairs';
import { rigidOf } from '../state/rigid';
import { settings } from '../state/settings';
import { cancelTargets, turnTargets } from './inputs';
import { forgetSpeeds } from './joints';
import { addNode, materialChanged, removeNode, reviewLinks } from './nodes';

/** The least moment of inertia, as a fraction of the sum of the three. Below it, rounding would spin up a thin rod. */
const LEAST_MOMENT = 1e-5;

/** The body starts static, with no rotation and no collider. It is out of the simulation until `placeBody`. */
export function addBody(x: f64, y: f64, z: f64): i32 {
  table(TableId.Rigids).reserve(table(TableId.Rigids).count + 2);
  const body = addNode(NodeFlag.Fixed, x, y, z);
  const rigid = table(TableId.Rigids).acquire();
  traitsAt(body).rigid = rigid;
  rigidOf(body).w = 1;
  rigidOf(body).rememberRotation();
  return body;
}

/** Makes room for more colliders, so that running out of memory leaves nothing half done. */
export function reserveColliders(count: i32): void {
  const wanted = table(TableId.Colliders).count + count + 1;
  table(TableId.Branches).reserve(2 * wanted);
  table(TableId.Planes).reserve(wanted);
  table(TableId.Colliders).reserve(wanted);
}

export function addCollider(body: i32): i32 {
  reserveColliders(1);
  const id = table(TableId.Colliders).acquire();
  colliderAt(id).body = body;
  colliderAt(id).nextOfBody = rigidOf(body).firstCollider;
  rigidOf(body).firstCollider = id;
  return id;
}

/** Sets the inertia tensor, about the centre of mass and in the body's frame. */
export function setInertia(body: i32, xx: f64, yy: f64, zz: f64, xy: f64, yz: f64, zx: f64): void {
  const rigid = rigidOf(body);
  // A thin rod's two large moments are each half the sum, so the determinant gives its small one.
  const sum = xx + yy + zz;
  const determinant = xx * (yy * zz - yz * yz) - xy * (xy * zz - yz * zx) + zx * (xy * yz - yy * zx);
  const floor = max(0, LEAST_MOMENT * sum - (4 * determinant) / (sum * sum));
  rigid.inertiaU = narrowed(xx + floor, xy, zx);
  rigid.inertiaV = narrowed(xy, yy + floor, yz);
  rigid.inertiaW = narrowed(zx, yz, zz + floor);
  colliderAt(rigid.firstCollider).weight = 0;
  invert(rigid.inertia, rigid.inverseInertia, (xx + yy + zz) as f32);
  const isRound = abs(xx - yy) + abs(yy - zz) + abs(xy) + abs(yz) + abs(zx) < 1e-6 * xx;
  rigid.hasNoGyroscopicTorque = isRound || dot(rigid.angularFreedom, rigid.angularFreedom) < 3;
}

/** Takes a body out of the simulation, and wakes what it touched. Its colliders stay in the tree, since a small move keeps them within their fat boxes. */
export function liftBody(body: i32): void {
  wakeTouched(body);
  wakeImmersed(body);
  forgetPairs(body);
  // Its pose is still blended from the last tick's, unless the edit makes it jump.
  const previous = traitsAt(body).previous;
  const x = previous.x;
  const y = previous.y;
  const z = previous.z;
  const rotation = rigidOf(body).previousRotation;
  deactivate(body);
  previous.x = x;
  previous.y = y;
  previous.z = z;
  rigidOf(body).previousRotation = rotation;
}

/** A position or a rotation that has jumped is not blended across the jump. A jump of the position also ends the body's path. */
export function placeBody(body: i32, hasMoved: bool, hasTurned: bool): void {
  keepScratch(false);
  const isStill = !nodeAt(body).has(MOVING_BODY) || nodeAt(body).has(NodeFlag.Disabled);
  if (hasMoved || isStill) traitsAt(body).rememberPosition(nodeAt(body));
  if (hasTurned || isStill) rigidOf(body).rememberRotation();
  if (hasMoved || isStill || !nodeAt(body).has(NodeFlag.Kinematic)) cancelTargets(body);
  else if (hasTurned) turnTargets(body);
  rigidOf(body).loadTick = settings().tick - 1;
  followPose(body);
  measureBody(body);
  materialChanged(body);
  reviewLinks(body, true);
  if (nodeAt(body).has(NodeFlag.Dynamic)) forgetSpeeds(body);
  if (nodeAt(body).has(NodeFlag.Sensor)) settings().hasSensors = true;
  const isEnabled = !nodeAt(body).has(NodeFlag.Disabled);
  const canMove = nodeAt(body).has(MOVING_BODY);
  for (let id = rigidOf(body).firstCollider; id != NONE; id = colliderAt(id).nextOfBody) {
    if (isEnabled && canMove && isCovered(colliderAt(id))) continue;
    unlistCollider(id);
    if (!isEnabled) continue;
    listCollider(id);
    // A body that can move is awake now, and the next tick finds its pairs.
    if (canMove) continue;
    pairCollider(id, colliderAt(id).type == ShapeType.Plane ? Infinity : 1.001 * lengthOf(extentOf(colliderAt(id))));
    pairWithBodies(id);
  }
  if (isEnabled) wakeOverlapped(body);
  wakeImmersed(body);
}

/** In radii of a body. */
const WELL_INSIDE: f32 = 0.75;

/** A body's radius is its least half extent: half the least thickness of any of its shapes. */
function measureBody(body: i32): void {
  let minExtent: f32 = Infinity;
  let reach: f32 = 0;
  let rounding: f32 = 0;
  for (let id = rigidOf(body).firstCollider; id != NONE; id = colliderAt(id).nextOfBody) {
    const shape = colliderAt(id);
    minExtent = least(minExtent, shape.minExtent);
    rounding = most(rounding, shape.radius as f32);
    const core = shape.type >= ShapeType.Mesh ? (shape.outerRadius as f64) : sqrt(squaredLength(shape.halfX, shape.halfY, shape.halfZ));
    reach = most(reach, (sqrt(squaredLength(shape.localX, shape.localY, shape.localZ)) + core) as f32);
  }
  nodeAt(body).radius = nodeAt(body).has(MOVING_BODY) ? minExtent : 0;
  rigidOf(body).reach = reach;
  rigidOf(body).boundingRadius = reach + rounding;
  const node = nodeAt(body);
  for (let id = rigidOf(body).firstCollider; id != NONE; id = colliderAt(id).nextOfBody) {
    const shape = colliderAt(id);
    shape.holdsCentreOfMass = isGeneral(shape.type) && wOf(distanceTo(shape, node.x, node.y, node.z)) < node.radius * -WELL_INSIDE;
  }
}

/** The body must have been lifted. */
export function removeColliders(body: i32): void {
  const rigid = rigidOf(body);
  while (rigid.firstCollider != NONE) {
    const id = rigid.firstCollider;
    rigid.firstCollider = colliderAt(id).nextOfBody;
    unlistCollider(id);
    table(TableId.Colliders).release(id);
  }
}

export function removeBody(body: i32): void {
  const record = traitsAt(body).rigid;
  liftBody(body);
  removeColliders(body);
  removeNode(body);
  table(TableId.Rigids).release(record);
}

export function addAngularImpulse(body: i32, x: f64, y: f64, z: f64): void {
  const rigid = rigidOf(body);
  rigid.setAngularVelocity(
    clampLength(mul(add(rigid.angularVelocity, rigid.worldInverseInertia.times(narrowed(x, y, z))), rigid.angularFreedom), MOST_SPIN as f32),
  );
  wake(body);
}

export function distanceToBody(body: i32, x: f64, y: f64, z: f64): f32 {
  let nearest: f32 = Infinity;
  for (let id = rigidOf(body).firstCollider; id != NONE; id = colliderAt(id).nextOfBody) nearest = min(nearest, wOf(measureAt(colliderAt(id), x, y, z, true)));
  return nearest;
}

/** Wakes whatever a static body has been put into. */
function wakeOverlapped(body: i32): void {
  for (let key = skipExtras(firstKey(TableId.Pairs, body)); key != NONE; key = skipExtras(nextKey(TableId.Pairs, key))) {
    const pair = pairAt(key >> 1);
    const node = nodeAt(pair.a);
    // Only a tick can tell whether a parent pair touches.
    if (isParent(pair)) wake(pair.a);
    if (isParent(pair) || (node.flags | nodeAt(body).flags) & NodeFlag.Proxy || sensorCodeOf(pair) != 0) continue;
    if (pair.kind == PairKind.Mesh) {
      if (node.isAsleep && updateMeshPair(key >> 1) < CONTACT_MARGIN * node.radius) wake(pair.a);
      continue;
    }
    allowManifolds(1);
    if ((pair.isRigid ? updateManifold(pair, false) : separationFromCollider(node, pair)) < CONTACT_MARGIN * node.radius) wake(pair.a);
    if (pair.isRigid) manifoldAt(pair.manifold).reuseDistance = 0;
  }
}
