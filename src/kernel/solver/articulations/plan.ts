// Finds whether a group is a small tree of joints, which can be solved as an articulation, and lays out its links.
import { takeArray, takeZeroed } from '../../memory/scratch';
import { JointType } from '../../state/joint';
import { Articulation, ArticulationLink, Dof, PAIR_BYTES } from '../direct/articulation-records';
import { AxisRow, Group, JointBlock, SolverBody, Vertex } from '../direct/records';
import { planCoupling } from './couplings';

/** The cost grows with the cube of the degrees of freedom, and past this many the sparse matrix is cheaper. */
const MOST_DOFS = 48;
/** The group's mass × a body's longest arm², over that body's least moment of inertia. Beyond this, the f32 sums of torques lose the body's own. */
const MOST_LEVERAGE = 3e4;

/** Returns null unless the group is only bodies, whose joints close no loop and cannot break. */
export function planArticulation(group: Group): Articulation | null {
  if (group.jointBlocks == null || group.rows != null || group.edgeContacts != null || group.canBreak) return null;
  let bodies = 0;
  for (let vertex = group.first; vertex != null; vertex = vertex!.next) {
    const body = vertex.translation.body;
    if (body == null || body.rigid.locks != 0 || group.mass * body.squaredSize > MOST_LEVERAGE * body.leastMoment || ++bodies > 2 * MOST_DOFS) return null;
  }
  const articulation = changetype<Articulation>(takeArray<Articulation>(1));
  // Joints to fixed things come first, so that a body which hangs from one does not become a floating root.
  for (let jointBlock: JointBlock | null = group.jointBlocks; jointBlock != null; jointBlock = jointBlock!.nextJointBlock) {
    if (jointBlock.joint.joint.type == JointType.Distance) return null;
    const held = jointBlock.a.translation.body == null ? jointBlock.b : jointBlock.b.translation.body == null ? jointBlock.a : null;
    if (held != null && !grow(group, articulation, null, jointBlock, held)) return null;
  }
  // The body that was made first is most likely the trunk.
  for (let vertex = group.last; vertex != null; vertex = vertex!.previous) {
    if (changetype<SolverBody>(vertex.translation.body).link == null && !grow(group, articulation, null, null, vertex)) return null;
  }
  if (articulation.count > MOST_DOFS) return null;
  articulation.stride = 16 * ((articulation.count + 1) >> 1);
  articulation.dofs = takeArray<Dof>(articulation.count);
  articulation.masses = takeZeroed(articulation.stride * (2 * articulation.count + 2));
  articulation.matrix = articulation.masses + articulation.stride * articulation.count;
  articulation.pivots = articulation.matrix + articulation.stride * articulation.count;
  articulation.steps = articulation.pivots + articulation.stride;
  articulation.spare = takeZeroed((PAIR_BYTES >> 4) * articulation.stride);
  for (let link = articulation.first; link != null; link = link!.next) {
    const jointBlock = link.jointBlock;
    link.jacobian = takeZeroed(PAIR_BYTES * ((link.end + 1) >> 1));
    for (let index = link.begin, free = jointBlock == null ? 0 : jointBlock.joint.free; index < link.end; index++, free &= free - 1) {
      articulation.dof(index).axisRow = jointBlock == null ? changetype<AxisRow>(takeArray<AxisRow>(1)) : jointBlock.axisRow(ctz(free));
    }
  }
  for (let block = group.couplings; block != null; block = block!.nextJointBlock) planCoupling(block);
  return articulation;
}

/** Adds the body of `end`, and all beyond it. Returns false if it meets a body twice. */
function grow(group: Group, articulation: Articulation, parent: ArticulationLink | null, from: JointBlock | null, end: Vertex): bool {
  const body = changetype<SolverBody>(end.translation.body);
  if (body.link != null) return false;
  const link = changetype<ArticulationLink>(takeArray<ArticulationLink>(1));
  const last = articulation.last;
  body.link = link;
  link.body = body;
  link.jointBlock = from;
  link.parent = parent != null ? parent : changetype<ArticulationLink>(takeArray<ArticulationLink>(1));
  link.sign = from != null && from.a == end ? -1 : 1;
  link.begin = articulation.count;
  link.end = articulation.count += from == null ? 6 : popcnt(from.joint.free);
  link.previous = last;
  if (last != null) last.next = link;
  else articulation.first = link;
  articulation.last = link;
  for (let jointBlock: JointBlock | null = group.jointBlocks; jointBlock != null; jointBlock = jointBlock!.nextJointBlock) {
    const far = jointBlock.a.translation == body.translation ? jointBlock.b : jointBlock.b.translation == body.translation ? jointBlock.a : null;
    if (far != null && jointBlock != from && (far.translation.body == null || !grow(group, articulation, link, jointBlock, far))) return false;
  }
  return true;
}
