import type { AxisName, Body, Coupling, Joint, JointOptions, World } from '../index';
import { readOptions } from '../input/options';
import { AXES } from '../math/vec3';
import { type Coordinate, INTEGRAL_FIELDS } from '../world/joints/coordinate';
import { turnToward } from '../world/joints/frames';
import { JOINT_OPTIONS } from '../world/joints/options';
import { coreOf } from './open';

export { NUMBERS as JOINT_NUMBERS } from '../world/joints/coordinate';
export { AXIS_NAMES } from '../world/joints/options';

export interface JointState {
  /** Whole turns are counted from here, and the positions of a sequence are sought from here. */
  nearPosition: number;
  /** What its motor's integral gain has built up. That of an orientation motor is a vector. */
  integral: number | number[];
}

function readCoordinate(coordinate: Coordinate): JointState {
  const integral = INTEGRAL_FIELDS.map((field) => coordinate.get(field));
  return { nearPosition: coordinate.get('lastPosition'), integral: integral[1] === 0 && integral[2] === 0 ? integral[0] : integral };
}

function writeCoordinate({ owner, record }: Coordinate, { nearPosition, integral }: JointState): void {
  owner.kernel.joints.set(record, 'lastPosition', nearPosition);
  [integral].flat().forEach((part, i) => owner.kernel.joints.set(record, INTEGRAL_FIELDS[i], part));
}

/** With `axis`, which must be free, it is the state of that axis of a generic joint. */
function coordinateOf(world: World, joint: Joint, axis?: AxisName): Coordinate {
  const entry = coreOf(world).joints.entries[joint.index];
  return axis ? (entry.coordinateAt(axis) as Coordinate) : entry.coordinate;
}

export function readJoint(world: World, joint: Joint, axis?: AxisName): JointState & { sequence: Joint[] } {
  const { sequence } = coreOf(world).joints.entries[joint.index];
  return { ...readCoordinate(coordinateOf(world, joint, axis)), sequence: sequence.map(({ handle }) => handle) };
}

export function writeJoint(world: World, joint: Joint, state: JointState, axis?: AxisName): void {
  writeCoordinate(coordinateOf(world, joint, axis), state);
}

/** After its bodies were placed by these numbers, which then hold even where they could not be measured back. Those of a sequence come in its order. */
export function keepJointState(world: World, joint: Joint, position: number, speed: number): void {
  const { kernel, record, sequence } = coreOf(world).joints.entries[joint.index];
  kernel.joints.set(record, 'lastPosition', position);
  kernel.joints.set(record, 'lastSpeed', speed);
  kernel.call.sealJoint(sequence[0].id);
}

export interface CouplingState {
  /** The position that it keeps, if it is held. */
  heldAt: number | undefined;
  integral: number;
}

export function readCoupling(world: World, coupling: Coupling): CouplingState {
  const { coordinate } = coreOf(world).couplings.entries[coupling.index];
  return { heldAt: coupling.held ? coordinate.get('low') : undefined, integral: coordinate.get('integral') };
}

export function writeCoupling(world: World, coupling: Coupling, { heldAt, integral }: CouplingState): void {
  const entry = coreOf(world).couplings.entries[coupling.index];
  entry.kernel.joints.set(entry.id, 'integral', integral);
  if (heldAt === undefined) return;
  for (const field of ['low', 'high'] as const) entry.kernel.joints.set(entry.id, field, heldAt);
  entry.changed();
}

/** Returns a function that gives the position and the velocity of each, always in the same array. A sequence is measured once for all its members. */
export function measureJoints(world: World, joints: readonly Joint[]): () => Float64Array {
  const core = coreOf(world);
  const entries = joints.map(({ index }) => core.joints.entries[index]);
  const measured = new Float64Array(2 * entries.length);
  return () => {
    for (let i = 0; i < entries.length; i++) {
      const { kernel, sequence, record } = entries[i];
      if (i === 0 || sequence !== entries[i - 1].sequence) kernel.call.measureJoint(sequence[0].id);
      measured[2 * i] = kernel.joints.get(record, 'position');
      measured[2 * i + 1] = kernel.joints.get(record, 'velocity');
    }
    return measured;
  };
}

/** Adds a hinge or a slider after the last of a sequence, or in one of its own, whatever `addJoint` would make of its frames. */
export function addJointAfter(world: World, before: Joint | null, a: Body | null, b: Body, options: JointOptions): Joint {
  const { kernel, linkOwners, joints, bodies } = coreOf(world);
  const { frameA, frameB } = readOptions(JOINT_OPTIONS, options, 'addJoint');
  if (!frameA || !frameB) throw new TypeError('addJoint: after needs frameA and frameB.');
  const members = before ? [...joints.entries[before.index].sequence] : [];
  const frames = [...members.map((member) => [member.frameA, member.frameB]), [frameA, frameB]];
  // For that one call the other joints of the pair are hidden, and the axes of this sequence stand square to each other.
  const square = (place: number) => ({ position: AXES[0], quaternion: turnToward(AXES[place % 3]) });
  const links = kernel.linksBetween(a ? bodies.entries[a.index].id : kernel.world, bodies.entries[b.index].id);
  const owners = links.map((link) => linkOwners[link]);
  for (const link of links) linkOwners[link] = members.find(({ id }) => id === link);
  members.forEach((member, place) => (member.frameB = square(place)));
  const joint = world.addJoint(a, b, { ...options, frameA: square(members.length), frameB: square(members.length) });
  links.forEach((link, i) => (linkOwners[link] = owners[i]));
  const entry = joints.entries[joint.index];
  entry.sequence.forEach((member, place) => ([member.frameA, member.frameB] = frames[place]));
  entry.followBodies();
  entry.changed();
  return joint;
}

/** Puts these, which are the last of the world's joints, in this order. */
export function orderJoints(world: World, ordered: readonly Joint[]): void {
  const { joints } = coreOf(world);
  const entries = ordered.map(({ index }) => joints.entries[index]);
  for (const entry of entries) joints.remove(entry);
  for (const entry of entries) joints.add(entry);
}
