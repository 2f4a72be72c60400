// Drafts the vertices and rows of a batch, before they are sorted into groups.
import { dot, xOf, yOf, zOf } from '../../math/vector';
import { takeArray } from '../../state/memory';
import { nodeAt, NodeFlag } from '../../state/node';
import { rigidOf } from '../../state/rigid';
import { Batch } from '../batch';
import { Bound, Hull, Lever, Row, Vertex } from './records';
import { aim } from './rows';

@unmanaged
export class Draft {
  /** A pointer for each free slot. */
  vertices: usize;
  freeEnd: usize;
  rows: Row | null;
  /** While set, each end gets a vertex of its own. */
  isSolo: bool;

  @inline
  has(slot: usize): bool {
    return slot < this.freeEnd && load<usize>(this.vertices + (slot >> 2)) != 0;
  }

  add(row: Row, a: Vertex, b: Vertex): void {
    row.a = a;
    row.b = b;
    row.next = this.rows;
    this.rows = row;
    if (a.shift.mass != 0 && b.shift.mass != 0) rootOf(a.shift).parent = rootOf(b.shift);
  }

  addBound(bound: Bound, a: Vertex, b: Vertex, axis: v128): Bound {
    bound.isBounded = true;
    bound.grip = Infinity;
    // An axis that is longer than 1 by the rounding of an f32 would give a row a stiffness below 0 along it.
    aim(bound, xOf(axis), yOf(axis), zOf(axis));
    this.add(bound, a, b);
    return bound;
  }
}

export function rootOf(vertex: Vertex): Vertex {
  while (vertex.parent != vertex) {
    vertex.parent = changetype<Vertex>(vertex.parent).parent;
    vertex = changetype<Vertex>(vertex.parent);
  }
  return vertex;
}

/** The vertex of a particle, a lever with this arm on a body, or a pin of its own for anything fixed. */
export function endAt(batch: Batch, draft: Draft, slot: usize, arm: v128): Vertex {
  if (!batch.isFree(slot)) return makeVertex(slot);
  const entry = draft.vertices + (slot >> 2);
  const vertex = !draft.isSolo && draft.has(slot) ? load<Vertex>(entry) : makeMover(batch, slot);
  if (!draft.isSolo) store<Vertex>(entry, vertex);
  const hull = vertex.hull;
  if (hull == null) return vertex;
  const lever = changetype<Lever>(takeArray<Lever>(1));
  lever.isLever = true;
  lever.owner = hull;
  lever.shift = vertex;
  lever.slot = slot;
  lever.local = lever.startArm = lever.arm = arm;
  hull.squaredSize = max<f64>(hull.squaredSize, dot(arm, arm));
  return lever;
}

/** For a lever, or a pin on a body. */
export function turnOf(batch: Batch, end: Vertex): Vertex {
  return end.isLever ? changetype<Lever>(end).owner.turn : makeVertex(end.slot + batch.end);
}

function makeVertex(slot: usize): Vertex {
  const vertex = changetype<Vertex>(takeArray<Vertex>(1));
  vertex.slot = slot;
  vertex.parent = vertex.shift = vertex;
  return vertex;
}

/** For a body, this is the vertex of its shift. */
function makeMover(batch: Batch, slot: usize): Vertex {
  const shift = makeVertex(slot);
  const node = nodeAt(batch.nodeIn(slot));
  shift.weight = node.inverseMass;
  shift.mass = 1 / (node.inverseMass as f64);
  if (!node.has(NodeFlag.Dynamic)) return shift;
  const hull = changetype<Hull>(takeArray<Hull>(1));
  const turn = makeVertex(slot + batch.end);
  const rigid = rigidOf(batch.nodeIn(slot));
  const inverse = rigid.inverseInertia;
  turn.shift = shift;
  turn.mass = hull.leastMoment = 0.5 / ((xOf(inverse.u) as f64) + yOf(inverse.v) + zOf(inverse.w) + 1e-30);
  shift.hull = hull;
  hull.shift = shift;
  hull.turn = turn;
  hull.rigid = rigid;
  hull.squaredSize = rigid.bound * rigid.bound;
  return shift;
}
