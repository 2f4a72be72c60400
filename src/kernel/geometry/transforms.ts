// What follows from a body's pose: where its colliders and anchors are, and its inverse inertia in the world's frame.
import { both, dot64, plus } from '../math/f64x2';
import { invert, Matrix, rotateTensor, transformTensor, unitAxis } from '../math/rotation';
import { dot, mul, scale } from '../math/vector';
import { threadLocal } from '../memory/parallel';
import { clearBytes } from '../memory/scratch';
import { itemAt, NONE, recordAt, table, TableId } from '../memory/tables';
import { Anchor, anchorAt } from '../state/anchor';
import { Collider, colliderAt } from '../state/collider';
import { firstKey, nextKey } from '../state/edge';
import { pointAt } from '../state/link';
import { Node, nodeAt, NodeFlag } from '../state/node';
import { Place } from '../state/place';
import { Pose } from '../state/pose';
import { Rigid, rigidOf } from '../state/rigid';

/** The axes of the body that is being followed, as three Places. */
const AXES = memory.data(3 * offsetof<Place>(), 16);

export function listPose(body: i32, index: i32): void {
  table(TableId.Poses).reserve(index + 1);
  rigidOf(body).pose = index;
  followPose(body);
}

export function followPose(body: i32): void {
  const node = nodeAt(body);
  const rigid = rigidOf(body);
  const pose = recordAt<Pose>(TableId.Poses, rigid.pose);
  const axes = threadLocal(AXES);
  writeAxes(axes, rigid.x, rigid.y, rigid.z, rigid.w);
  const u = itemAt<Place>(axes, 0).narrowed;
  const v = itemAt<Place>(axes, 1).narrowed;
  const w = itemAt<Place>(axes, 2).narrowed;
  carry(pose, node, axes, changetype<usize>(rigid) + offsetof<Rigid>('originX'));
  pose.rotationX = rigid.x;
  pose.rotationY = rigid.y;
  pose.rotationZ = rigid.z;
  pose.rotationW = rigid.w;
  if (node.has(NodeFlag.Fixed)) clearBytes(changetype<usize>(rigid.worldInverseInertia), offsetof<Matrix>());
  else if (rigid.locks == 0) transformTensor(rigid.inverseInertia, u, v, w, rigid.worldInverseInertia);
  else updateWorldInverseInertia(rigid);
  for (let id = rigid.firstCollider; id != NONE; id = colliderAt(id).nextOfBody) {
    const collider = colliderAt(id);
    carry(collider, node, axes, changetype<usize>(collider) + offsetof<Collider>('localX'));
    if (abs(collider.rotationX) + abs(collider.rotationY) + abs(collider.rotationZ) > 0) orientCollider(collider, rigid);
    else collider.setAxes(axes, u, v, w);
  }
  for (let key = firstKey(TableId.Links, body); key != NONE; key = nextKey(TableId.Links, key)) if (pointAt(key) != body) carryAnchor(pointAt(key), node, axes);
}

/** Sets a collider's world axes, from its own rotation and then that of `body`. */
export function orientCollider(collider: Collider, body: Rigid): void {
  const x = collider.rotationX;
  const y = collider.rotationY;
  const z = collider.rotationZ;
  const w = collider.rotationW;
  writeAxes(
    changetype<usize>(collider) + offsetof<Collider>('ux'),
    body.w * x + body.x * w + body.y * z - body.z * y,
    body.w * y + body.y * w + body.z * x - body.x * z,
    body.w * z + body.z * w + body.x * y - body.y * x,
    body.w * w - (body.x * x + body.y * y + body.z * z),
  );
  collider.narrow();
}

export function placeAnchor(id: i32): void {
  const rigid = rigidOf(anchorAt(id).body);
  writeAxes(threadLocal(AXES), rigid.x, rigid.y, rigid.z, rigid.w);
  carryAnchor(id, nodeAt(anchorAt(id).body), threadLocal(AXES));
}

// @inline
function carryAnchor(id: i32, body: Node, axes: usize): void {
  carry(nodeAt(id), body, axes, changetype<usize>(anchorAt(id)) + offsetof<Anchor>('localX'));
  nodeAt(id).slot = 0;
}

/** `local` is the address of a point in the body's frame. */
// @inline
function carry(place: Place, body: Node, axes: usize, local: usize): void {
  const point = changetype<Place>(local);
  const across = dot64(v128.load(axes), v128.load(axes, 24), v128.load(axes, 48), both(point.x), both(point.y), both(point.z));
  const along = itemAt<Place>(axes, 0).z * point.x + itemAt<Place>(axes, 1).z * point.y + itemAt<Place>(axes, 2).z * point.z;
  v128.store(changetype<usize>(place), plus(v128.load(changetype<usize>(body)), across));
  place.z = body.z + along;
}

/** The columns of a quaternion's matrix, as three Places. */
function writeAxes(axes: usize, x: f64, y: f64, z: f64, w: f64): void {
  const s = 2 / (x * x + y * y + z * z + w * w);
  itemAt<Place>(axes, 0).set(1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w));
  itemAt<Place>(axes, 1).set(s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w));
  itemAt<Place>(axes, 2).set(s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y));
}

export function updateWorldInverseInertia(rigid: Rigid): void {
  const freeAxes = rigid.angularFreedom;
  const isLocked = dot(freeAxes, freeAxes) < 3;
  const local = isLocked ? rigid.inertia : rigid.inverseInertia;
  const inverseInertia = rigid.worldInverseInertia;
  rotateTensor(local, rigid.rotation, inverseInertia);
  if (!isLocked) return;
  // Invert only the block of the free axes. The locked axes get a temporary diagonal of similar size, so that the matrix is not singular.
  const size = inverseInertia.trace;
  for (let i = 0; i < 3; i++) {
    const axis = unitAxis(i);
    inverseInertia.setColumn(i, dot(axis, freeAxes) > 0 ? mul(inverseInertia.column(i), freeAxes) : scale(axis, size));
  }
  invert(inverseInertia, inverseInertia, size);
  for (let i = 0; i < 3; i++) inverseInertia.setColumn(i, mul(inverseInertia.column(i), freeAxes));
}
