// Builds a model in a world. A link is one body, with the joints that lead to it from an earlier link.
import { type Body, type Joint, type JointOptions, World } from '../../index';
import { AXIS_NAMES } from '../../inside';
import { AXES } from '../../math/vec3';
import { type Frame, IDENTITY, compose, rotationFromZ } from '../frames';
import type { Warnings } from '../mjcf/error';
import type { JointModel, Model } from '../mjcf/model';
import { addWeld, MARKER } from './bodies';
import { type Filters, findFilters } from './layers';
import { findMaterials } from './materials';
import { at } from './refusals';
import { type Member, weld, type Weld } from './welds';

interface Link {
  body: Body;
  /** The index of the link that it hangs from. The world's is the first. */
  parent: number;
  /** In the frame of that, in the pose of the file. */
  frame: Frame;
  joints: JointModel[];
}

export interface Rig {
  world: World;
  links: Link[];
  /** For each body of the model. */
  members: (Member & { body: Body })[];
  joints: Map<JointModel, Joint>;
}

/** What one sequence of a world holds, and how near two of its axes may be: see `addJoint`. */
const MOST_IN_SEQUENCE = 3;
const SAME_AXIS = 2e-3;
/** A body between two sequences has this fraction of the mass and inertia of the one that they lead to. */
const CARRIER_FRACTION = 1e-6;
/** Seconds: MuJoCo's default time constant. It holds while a robot touches what joint space does not know, such as cloth. */
const CONTACT_TIME = 0.02;
const X_TO_Z = rotationFromZ(AXES[0]).inverse();

function repeats(a: JointModel, b: JointModel): boolean {
  const apart = a.anchor.sub(b.anchor);
  const isOnAxis = a.type === 'slide' || a.axis.cross(apart).length() <= SAME_AXIS * apart.length() + 1e-8;
  return a.type === b.type && a.axis.cross(b.axis).length() <= SAME_AXIS && isOnAxis;
}

function sequencesOf(joints: readonly JointModel[]): JointModel[][] {
  const sequences: JointModel[][] = [[]];
  for (const joint of joints) {
    const last = sequences[sequences.length - 1];
    if (last.length === MOST_IN_SEQUENCE || last.some((other) => other.type === 'ball' || joint.type === 'ball' || repeats(other, joint)))
      sequences.push([joint]);
    else last.push(joint);
  }
  return sequences;
}

const isResistedFreeJoint = ({ type, stiffness, damping, armature, friction }: JointModel): boolean =>
  type === 'free' && stiffness + damping + armature + friction > 0;

/** A generic joint that is at rest in the pose of the file, and slides along the world's axes. */
function freeOptionsOf({ stiffness, damping, armature, friction, frictionSoftness }: JointModel, { position, quaternion }: Frame): JointOptions {
  const axes = Object.fromEntries(AXIS_NAMES.map((name) => [name, { stiffness, damping, armature, friction, frictionSoftness }]));
  return { type: 'generic', frameA: { position }, frameB: { quaternion: quaternion.inverse() }, axes, collide: true };
}

function optionsOf(joint: JointModel, frame: Frame): JointOptions {
  const { type, anchor, axis, range, ref, stiffness, springRef, damping, armature, friction } = joint;
  const frameB = { position: anchor, quaternion: rotationFromZ(axis).multiply(X_TO_Z) };
  const softnesses = { softness: range && joint.softness, frictionSoftness: friction > 0 ? joint.frictionSoftness : undefined };
  const shared = { frameA: compose(frame, frameB), frameB, stiffness, damping, armature, friction, ...softnesses };
  // Equal limits on its swing and its twist are one limit on its whole angle.
  const most = range && Math.min(range[1], Math.PI);
  if (type === 'ball') return { type, ...shared, ...(most && { swingLimit: most, limits: [-most, most] }) };
  return { type: type === 'slide' ? 'slider' : 'hinge', ...shared, restPosition: springRef - ref, limits: range?.map((limit) => limit - ref) };
}

export function buildRig(model: Model, warnings: Warnings): Rig {
  const { gravity, timestep, place } = model.settings;
  const { welds, members } = weld(model.bodies);
  const { jointSpace, indices } = findMaterials(model, welds);
  const filters = findFilters(model, members, indices);
  const world = at(place, () => new World({ gravity, fixedDt: timestep, sleep: false, frictionMix: 'max', contactTime: CONTACT_TIME, jointSpace }));
  try {
    return fill(world, model, { welds, members }, filters, warnings);
  } catch (error) {
    world.dispose();
    throw error;
  }
}

function fill(world: World, model: Model, { welds, members }: ReturnType<typeof weld>, filters: Filters, warnings: Warnings): Rig {
  const links: Link[] = [];
  const linkOf = new Map<Weld | undefined, number>();
  const bodyOf = (own: Weld | undefined): Body => links[linkOf.get(own) as number].body;
  const joints = new Map<JointModel, Joint>();

  for (const own of welds) {
    const { place } = own.root;
    const pose = compose(own.parent ? bodyOf(own.parent) : IDENTITY, own.frame);
    const body = at(place, () => addWeld(world, own, pose, filters, warnings));
    const sequences = sequencesOf(own.root.joints);
    const carrier = {
      ...pose,
      shapes: [MARKER],
      centerOfMass: body.centerOfMass,
      mass: CARRIER_FRACTION * body.mass,
      inertia: body.inertia.scale(CARRIER_FRACTION),
    };
    sequences.forEach((sequence, i) => {
      const [parent, frame] = i === 0 ? [linkOf.get(own.parent) ?? 0, own.frame] : [links.length - 1, IDENTITY];
      const end = i === sequences.length - 1 ? body : at(place, () => world.addBody(carrier));
      links.push({ body: end, parent, frame, joints: sequence });
      if (sequence.some(isResistedFreeJoint)) at(place, () => world.addJoint(null, end, freeOptionsOf(sequence[0], pose)));
      for (const joint of sequence.filter(({ type }) => type !== 'free')) {
        const options = { ...optionsOf(joint, frame), collide: !model.settings.on.filterparent };
        joints.set(
          joint,
          at(joint.place, () => world.addJoint(parent === 0 ? null : links[parent].body, end, options)),
        );
      }
    });
    linkOf.set(own, links.length - 1);
    if (sequences.length > 1 && own.parent?.parent && model.settings.on.filterparent) world.setCollision(bodyOf(own.parent), body, false);
  }
  for (const [a, b] of filters.wholePairs) world.setCollision(bodyOf(a.weld), bodyOf(b.weld), false);
  // MJCF lets a joint have the name of a body, and a world does not.
  for (const [{ name }, joint] of joints) if (name && !world.find(name)) joint.name = name;
  return { world, links, members: members.map((member) => ({ ...member, body: bodyOf(member.weld) })), joints };
}
