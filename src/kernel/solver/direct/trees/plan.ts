// Finds whether a group is a small tree of joints, and lays out its limbs.
import { takeArray, takeZeroed } from '../../../state/memory';
import { Group, Hull, Knuckle, Strut, Vertex } from '../records';
import { Freedom, Limb, PAIR_BYTES, Tree } from './records';

/** The cost grows with their cube, and past this the sparse matrix is the better buy. */
const MOST_FREEDOMS = 48;
/** The group's mass on a body's longest arm, over that body's least moment. Beyond that, the f32 sums of torques lose the body. */
const MOST_LEVERAGE = 3e4;

/** Returns null unless the group is only bodies, whose joints close no loop and cannot break. */
export function planTree(group: Group): Tree | null {
  if (group.knuckles == null || group.rows != null || group.beads != null || group.canBreak) return null;
  let bodies = 0;
  for (let vertex = group.first; vertex != null; vertex = vertex!.next) {
    const hull = vertex.shift.hull;
    if (hull == null || hull.rigid.locks != 0 || group.mass * hull.squaredSize > MOST_LEVERAGE * hull.leastMoment || ++bodies > 2 * MOST_FREEDOMS) return null;
  }
  const tree = changetype<Tree>(takeArray<Tree>(1));
  // What is fixed comes first, so that a body which hangs from it is no root.
  for (let knuckle: Knuckle | null = group.knuckles; knuckle != null; knuckle = knuckle!.nextKnuckle) {
    const held = knuckle.a.shift.hull == null ? knuckle.b : knuckle.b.shift.hull == null ? knuckle.a : null;
    if (held != null && !grow(group, tree, null, knuckle, held)) return null;
  }
  // The first that was made is most likely the trunk.
  for (let vertex = group.last; vertex != null; vertex = vertex!.previous) {
    if (changetype<Hull>(vertex.shift.hull).limb == null && !grow(group, tree, null, null, vertex)) return null;
  }
  if (tree.count > MOST_FREEDOMS) return null;
  tree.stride = 16 * ((tree.count + 1) >> 1);
  tree.freedoms = takeArray<Freedom>(tree.count);
  tree.masses = takeZeroed(tree.stride * (2 * tree.count + 2));
  tree.matrix = tree.masses + tree.stride * tree.count;
  tree.pivots = tree.matrix + tree.stride * tree.count;
  tree.steps = tree.pivots + tree.stride;
  tree.spare = takeZeroed((PAIR_BYTES >> 4) * tree.stride);
  for (let limb = tree.first; limb != null; limb = limb!.next) {
    const knuckle = limb.knuckle;
    limb.jacobian = takeZeroed(PAIR_BYTES * ((limb.end + 1) >> 1));
    for (let index = limb.begin, free = knuckle == null ? 0 : knuckle.joint.free; index < limb.end; index++, free &= free - 1) {
      tree.freedom(index).strut = knuckle == null ? changetype<Strut>(takeArray<Strut>(1)) : knuckle.strut(ctz(free));
    }
  }
  return tree;
}

/** Adds the body of `end`, and all beyond it. Returns false if it meets a body twice. */
function grow(group: Group, tree: Tree, parent: Limb | null, from: Knuckle | null, end: Vertex): bool {
  const hull = changetype<Hull>(end.shift.hull);
  if (hull.limb != null) return false;
  const limb = changetype<Limb>(takeArray<Limb>(1));
  const last = tree.last;
  hull.limb = limb;
  limb.hull = hull;
  limb.knuckle = from;
  limb.parent = parent != null ? parent : changetype<Limb>(takeArray<Limb>(1));
  limb.sign = from != null && from.a == end ? -1 : 1;
  limb.begin = tree.count;
  limb.end = tree.count += from == null ? 6 : popcnt(from.joint.free);
  limb.previous = last;
  if (last != null) last.next = limb;
  else tree.first = limb;
  tree.last = limb;
  for (let knuckle: Knuckle | null = group.knuckles; knuckle != null; knuckle = knuckle!.nextKnuckle) {
    const far = knuckle.a.shift == hull.shift ? knuckle.b : knuckle.b.shift == hull.shift ? knuckle.a : null;
    if (far != null && knuckle != from && (far.shift.hull == null || !grow(group, tree, limb, knuckle, far))) return false;
  }
  return true;
}
