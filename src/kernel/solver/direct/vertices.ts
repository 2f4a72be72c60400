// Makes the vertices of particles and bodies, and the levers of bodies.
import { xOf, yOf, zOf } from '../../math/vector';
import { takeArray } from '../../state/memory';
import { Node, NodeFlag } from '../../state/node';
import { rigidOf } from '../../state/rigid';
import { Batch } from '../batch';
import { couple } from './order';
import { Group, Hull, Lever, Vertex } from './records';

/** A fixed node gets a vertex with no mass. For a body, this is that of its shift. */
export function makeVertex(batch: Batch, node: Node): Vertex {
  const vertex = changetype<Vertex>(takeArray<Vertex>(1));
  vertex.slot = node.slot;
  vertex.parent = vertex.shift = vertex;
  if (node.has(NodeFlag.Fixed)) return vertex;
  vertex.weight = node.inverseMass;
  vertex.mass = 1 / (node.inverseMass as f64);
  if (node.has(NodeFlag.Dynamic)) makeHull(batch, vertex);
  return vertex;
}

function makeHull(batch: Batch, shift: Vertex): void {
  const hull = changetype<Hull>(takeArray<Hull>(1));
  const turn = changetype<Vertex>(takeArray<Vertex>(1));
  const rigid = rigidOf(batch.nodeIn(shift.slot));
  const inverse = rigid.inverseInertia;
  turn.slot = shift.slot + batch.end;
  turn.shift = shift;
  turn.mass = hull.leastMoment = 0.5 / ((xOf(inverse.u) as f64) + yOf(inverse.v) + zOf(inverse.w) + 1e-30);
  shift.hull = hull;
  hull.shift = shift;
  hull.turn = turn;
  hull.rigid = rigid;
  hull.squaredSize = rigid.bound * rigid.bound;
  hull.coupling = couple(shift, turn);
}

export function makeLever(hull: Hull): Lever {
  const lever = changetype<Lever>(takeArray<Lever>(1));
  lever.isLever = true;
  lever.owner = hull;
  lever.shift = hull.shift;
  lever.slot = hull.shift.slot;
  return lever;
}

export function addLever(group: Group, lever: Lever): void {
  lever.nextLever = group.levers;
  group.levers = lever;
}
