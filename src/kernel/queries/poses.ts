// Poses for the bridge to copy out.
import { blendRotations, inverseOf, rotate } from '../math/rotation';
import { narrowedPairs, sub, wOf, xOf, yOf, zOf } from '../math/vector';
import { memberAfter } from '../memory/bitset';
import { resetScratch, take } from '../memory/scratch';
import { itemAt, NONE, recordAt, strideOf, table, TableId } from '../memory/tables';
import { anchorAt } from '../state/anchor';
import { MOVING_BODY, nodeAt, NodeFlag, traitsAt } from '../state/node';
import { Place } from '../state/place';
import { Pose } from '../state/pose';
import { rigidOf } from '../state/rigid';
import { settings } from '../state/settings';

const LONE_POSE = memory.data(offsetof<Pose>(), 8);

/** The address of the poses of `count` bodies, end to end: whole or only their positions, and as f64 or f32. */
export function packPoses(count: i32, isBlended: bool, isWhole: bool, isNarrow: bool): usize {
  let from = table(TableId.Poses).base + strideOf<Pose>();
  if (isWhole && !isBlended && !isNarrow) return from;
  resetScratch();
  const packed = take(strideOf<Pose>() * count + 32);
  if (isBlended) {
    memory.copy(packed, from, strideOf<Pose>() * count);
    from = packed;
    for (let id = memberAfter(TableId.AwakeNodes, NONE); id != NONE; id = memberAfter(TableId.AwakeNodes, id)) {
      if (nodeAt(id).has(MOVING_BODY)) blend(id, id, itemAt<Pose>(packed, rigidOf(id).pose - 1));
    }
  }
  const bytes = count * (isWhole ? 56 : 24);
  for (let i = 0; !isWhole && i < count; i++) {
    v128.store(packed + 24 * i, v128.load(from + strideOf<Pose>() * i));
    store<f64>(packed + 24 * i, load<f64>(from + strideOf<Pose>() * i, 16), 16);
  }
  if (!isWhole) from = packed;
  for (let at = 0; isNarrow && at < bytes; at += 32) v128.store(packed + (at >> 1), narrowedPairs(v128.load(from + at), v128.load(from + at, 16)));
  return packed;
}

/** The address of the blended pose of a body, or of the blended position of an anchor. */
export function blendPose(node: i32): usize {
  blend(nodeAt(node).has(NodeFlag.Anchor) ? anchorAt(node).body : node, node, changetype<Pose>(LONE_POSE));
  return LONE_POSE;
}

/** The centre of mass goes along a line, and the rotation along the shorter arc. `point` is the body itself, for its origin, or an anchor. */
function blend(body: i32, point: i32, into: Pose): void {
  const rigid = rigidOf(body);
  const node = nodeAt(body);
  const previous = traitsAt(body).previous;
  const behind = 1 - settings().alpha;
  const now = rigid.rotation;
  const before = rigid.previousRotation;
  const pose = recordAt<Pose>(TableId.Poses, rigid.pose);
  const place = point == body ? changetype<Place>(pose) : changetype<Place>(nodeAt(point));
  // Computed as a change from the last tick's pose, so that the result is exact for a body at rest and for an alpha of 1.
  into.x = place.x - behind * (node.x - previous.x);
  into.y = place.y - behind * (node.y - previous.y);
  into.z = place.z - behind * (node.z - previous.z);
  for (let at: usize = 24; at < offsetof<Pose>(); at += 16) v128.store(changetype<usize>(into) + at, v128.load(changetype<usize>(pose) + at));
  if (behind == 0 || !v128.any_true(f32x4.ne(now, before))) return;
  const q = blendRotations(now, before, behind as f32);
  const arm = node.to(place);
  into.shift(sub(rotate(q, rotate(inverseOf(now), arm)), arm));
  into.rotationX = xOf(q);
  into.rotationY = yOf(q);
  into.rotationZ = zOf(q);
  into.rotationW = wOf(q);
}
