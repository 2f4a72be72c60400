import { type Body, type Constraint, type Joint, type JointFrame, type Particle, Vec3, type World } from '../../index';
import { liveWorld } from '../api/checks';
import { DEFAULT_MIX, depthOf, locksOf } from '../api/shapes';
import { isFlat, POSITION, ROTATION, ANGULAR_VELOCITY, stateOf, VELOCITY } from '../api/states';
import { nameOf } from '../scene/entities';
import { flip, flipRotation, type Triple } from '../scene/frame';
import { isGeometry } from '../scene/geometries';
import { GeometryLists } from './geometry';
import { assertExportable, called, refusal } from './limits';
import { Code, type Literal, spell, type Table, unless } from './literals';

/** Lua has 255 registers for the arguments of a call, and a table in one needs a few. */
const MOST_ARGUMENTS = 200;
const GEOMETRIES = { hull: 'Hull', mesh: 'Mesh', heightfield: 'Heightfield' };

function geometry(body: Body, isInPlane: boolean, lists: GeometryLists): Table {
  const { shape } = body;
  const flat = unless(false, isFlat(body));
  if (isGeometry(shape)) {
    const size = shape.type === 'heightfield' && { w: shape.size.x / 2, d: shape.size.z / 2 };
    return { shape: GEOMETRIES[shape.type], ...lists.keysOf(shape), ...size, flat };
  }
  switch (shape.type) {
    case 'sphere':
      return isInPlane ? { shape: 'Circle', r: shape.radius } : { shape: 'Sphere', r: shape.radius, flat };
    case 'box': {
      const { x: w, y: h, z: d } = Vec3.from(shape.size).scale(0.5);
      return isInPlane && d === depthOf(w, h) ? { shape: 'Rect', w, h } : { shape: 'Box', w, h, d, flat };
    }
    case 'capsule':
      return { shape: 'Capsule', r: shape.radius, r_top: shape.radiusTop, h: shape.length / 2, flat };
    case 'cylinder':
      return { shape: 'Cylinder', r: shape.radius, r_top: shape.radiusTop, h: shape.length / 2, flat };
    case 'cone':
      return { shape: 'Cone', r: shape.radius, h: shape.length / 2, flat };
    case 'ellipsoid': {
      const { x: w, y: h, z: d } = Vec3.from(shape.radii);
      return { shape: 'Ellipsoid', w, h, d, flat };
    }
    default:
      throw refusal(`the ${shape.type} shape of ${called(body)}`);
  }
}

const listed = ({ x, y, z }: Triple): number[] => [x, y, z];
const spread = (keys: readonly string[], vector: Triple): Table => Object.fromEntries(listed(vector).map((part, axis) => [keys[axis], unless(0, part)]));

function shapeTable(body: Body, lists: GeometryLists): Table {
  const { isFlat, position, rotation, velocity, color } = stateOf(body);
  return {
    ...geometry(body, isFlat && position.z === 0 && rotation.x === 0 && rotation.y === 0, lists),
    ...{ ...spread(POSITION, position), x: position.x, y: position.y },
    ...spread([...ROTATION.slice(0, 2), 'rotation'], rotation),
    ...spread(VELOCITY, velocity),
    ...spread(ANGULAR_VELOCITY, flip(body.angularVelocity)),
    mass: body.mass,
    elasticity: body.restitution,
    friction: body.friction,
    elasticity_mix: unless<Literal>(DEFAULT_MIX, body.restitutionMix ?? false),
    friction_mix: unless<Literal>(DEFAULT_MIX, body.frictionMix ?? false),
    status: unless('dynamic', body.type),
    collision: body.sensor ? 'false' : undefined,
    color: body.color === undefined ? undefined : { ...color },
    name: nameOf(body),
  };
}

const end = (object: Body | Particle | null): Literal => (object ? new Code(`shapes[${object.index + 1}]`) : undefined);
const anchor = (point: Vec3): Literal => (point.length() === 0 ? undefined : listed(flip(point)));
const frame = ({ position, quaternion }: JointFrame): Table => ({ position: listed(flip(position)), quaternion: flipRotation(quaternion).toArray() });

function constraintTable(link: Constraint): Table {
  return {
    a: end(link.a),
    b: end(link.b),
    anchor_a: anchor(link.anchorA),
    anchor_b: anchor(link.anchorB),
    rest_length: link.restLength,
    compliance: unless(0, link.compliance),
    damping: unless(0, link.damping),
    slack: unless(false, link.slack),
    break_force: unless(Infinity, link.breakForce),
    collide: unless(true, link.collide),
    name: nameOf(link),
  };
}

function jointTable(joint: Joint): Table {
  const { motor } = joint;
  return {
    type: joint.type,
    a: end(joint.a),
    b: end(joint.b),
    frame_a: frame(joint.frameA),
    frame_b: frame(joint.frameB),
    limits: joint.limits,
    swing_limit: joint.swingLimit,
    stiffness: unless(0, joint.stiffness),
    rest_position: unless(0, joint.restPosition),
    damping: unless(0, joint.damping),
    friction: unless(0, joint.friction),
    armature: unless(0, joint.armature),
    motor: motor && { mode: motor.mode, target: motor.target, max_effort: unless(Infinity, motor.maxEffort), pid: motor.pid },
    break_force: unless(Infinity, joint.breakForce),
    break_torque: unless(Infinity, joint.breakTorque),
    collide: unless(false, joint.collide),
    name: nameOf(joint),
  };
}

/**
 * A script that builds the world as it now is: one `add_shapes` call, any constraints and joints, and `GRAVITY`. Functions are
 * no part of a world, so it has none. It throws a `TypeError` that names anything that a script cannot hold, such as a particle.
 */
export function exportLua(world: World): string {
  const lists = new GeometryLists();
  const shapes = liveWorld(world, 'exportLua', 'world').bodies.map((body) => `  ${spell(shapeTable(body, lists))}`);
  assertExportable(world, (body) => ({ shape: body.shape, type: body.type, mass: body.mass || undefined, ...locksOf(isFlat(body)) }));
  const links = [
    ...world.constraints.map((link) => `add_constraint${spell(constraintTable(link))}`),
    ...world.joints.map((joint) => `add_joint${spell(jointTable(joint))}`),
  ];
  const [open, close] = shapes.length > MOST_ARGUMENTS ? ['table.unpack({', '})'] : ['', ''];
  const call = `${links.length > 0 ? 'local shapes = ' : ''}add_shapes(${open}\n${shapes.join(',\n')}\n${close})`;
  return `${[...lists.lines, call, ...links, `GRAVITY = ${spell(0 - world.gravity.y)}`].join('\n')}\n`;
}
