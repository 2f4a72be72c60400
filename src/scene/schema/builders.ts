import type * as api from '../../index';
import type { BuildData } from '../data';
import { breakForce, contactEvents, FABRIC, gravityScale, HANDLE, MATERIAL, ROPE_MATERIAL, SKIN } from './common';
import { either, type Fields, list, optional, options, orEmpty, required, type Schema, variants, word } from './fields';
import { type ChainEnd, chainEnd } from './references';
import { angle, flag, number, numbers, text } from './values';
import { pair, rotation, vector } from './vectors';

type Name = BuildData['builder'];

function builder<Options>(name: Name, description: string, fields: Fields<Options>): Schema<BuildData> {
  return options<BuildData>(name, { builder: required(word(name), description), ...fields });
}

const EVERY = { velocity: optional(vector, 'Metres per second. Default: [0, 0, 0].'), gravityScale, ...MATERIAL, ...HANDLE };
const OF_PARTICLES: Fields<api.BuilderOptions> = { ...EVERY, contactEvents };
const FIGURE: Fields<api.FigureOptions> = {
  position: optional(vector, 'The point that it stands on, in metres. Default: [0, 0, 0].'),
  quaternion: optional(rotation, 'Its rotation about that point. Default: upright.'),
  ...EVERY,
};

const selfCollision = optional(flag, 'Whether it collides with itself. Default: false.');
const stretch = optional(number, 'Metres per newton by which a square piece stretches. Default: 0.');
const turned = optional(rotation, 'How it is turned. Default: not at all.');
const totalMass = (usual: number) => optional(number, `Of all of it, in kilograms. Default: ${usual}.`);

const boneJoint = options<api.BoneJointOptions>('boneJoint', {
  type: optional(word('ball', 'hinge', 'fixed'), 'What it leaves free. Default: ball, or hinge for a knee or an elbow.'),
  axis: optional(vector, 'In the world, at rest. Default: along the bone, or across it for a hinge.'),
  limits: optional(pair(angle, 'two, [low, high]'), 'Of the turn about that axis, in radians. Default: a guess.'),
  swingLimit: optional(angle, 'For a ball joint: the most that its axis may lean, in radians. Default: a guess.'),
  friction: optional(number, 'The torque that it takes to turn it, in newton-metres. Default: enough to stop a limb rocking.'),
  breakForce,
});

const bone = options<api.BoneOptions>('bone', {
  name: optional(text, 'Usual names tell what it is for. Default: none.'),
  parent: required(number, 'The index of its parent, or -1 for a root.'),
  position: required(vector, 'In the world, at rest, in metres.'),
  quaternion: turned,
  radius: optional(number, 'Gives it a body that is this thick, in metres. With 0 it has none. Default: from the skeleton.'),
  joint: optional(boneJoint, 'Gives it a body with this joint. Default: a guess.'),
});

const BUILDERS: Record<Name, Schema<BuildData>> = {
  chain: builder<Omit<api.ChainOptions, 'from' | 'to'> & { from?: ChainEnd; to?: ChainEnd }>('chain', 'A rope of particles.', {
    from: optional(chainEnd, 'Where it begins, in metres, or what it is tied to: a name, or { body, anchor }. Default: [-3, 13, 0].'),
    to: optional(chainEnd, 'Where it ends, or what it is tied to. Default: length metres along x, or 9.5.'),
    count: optional(number, 'The number of particles, at least 2. Default: 20.'),
    length: optional(number, 'At rest, in metres. More than the distance makes it sag. Default: the distance.'),
    radius: optional(number, 'Of each particle, in metres. Default: 0.4 of a link, and at most 0.2.'),
    mass: totalMass(20),
    pinned: optional(word('first', 'last', 'both', 'none'), 'Which ends are pinned. Default: first, or none if either end is tied.'),
    compliance: optional(number, 'Of the whole chain, in metres per newton. Default: 0.'),
    slack: optional(flag, 'Whether the links resist stretching only. Default: false.'),
    breakForce,
    selfCollision,
    ...ROPE_MATERIAL,
    ...OF_PARTICLES,
  }),
  gridCloth: builder<api.GridClothOptions>('gridCloth', 'A rectangle of cloth.', {
    columns: optional(number, 'Particles in a row, at least 2. Default: 20.'),
    rows: optional(number, 'Particles in a column, at least 2. Default: 20.'),
    origin: optional(vector, 'The first corner of the top row, in metres. Default: [-1, 3, 0].'),
    across: optional(vector, 'The top edge, in metres. Default: [2, 0, 0].'),
    down: optional(vector, 'The side edge, in metres. Default: [0, -2, 0].'),
    mass: totalMass(1),
    radius: optional(number, 'Half its thickness, in metres. Default: 0.4 of the smaller spacing.'),
    pinned: optional(either(word('top', 'topCorners', 'corners', 'none'), numbers), 'A word, or a list of row × columns + column. Default: top.'),
    compliance: stretch,
    shear: optional(flag, 'Whether diagonal threads keep its cells from skewing. Default: true.'),
    selfCollision,
    ...FABRIC,
    ...OF_PARTICLES,
  }),
  randomPile: builder<api.RandomPileOptions>('randomPile', 'Particles scattered in a box.', {
    count: optional(number, 'The number of particles. Default: 64.'),
    min: optional(vector, 'The low corner of the box, in metres. Default: [-5, 4, -5].'),
    max: optional(vector, 'Its high corner, in metres. Default: [5, 14, 5].'),
    radius: optional(either(number, pair(number, 'two, [least, most]')), 'Metres, or the least and the most. Default: [0.25, 0.5].'),
    mass: optional(number, 'Of each particle, in kilograms. Default: 1.'),
    seed: optional(number, 'A whole number. The same seed gives the same pile. Default: 1.'),
    ...OF_PARTICLES,
  }),
  heavySpheres: builder<api.HeavySpheresOptions>('heavySpheres', 'Large, heavy particles.', {
    positions: optional(list(vector, 'a list of vectors'), 'Their centres, in metres. Default: [3, 10, 2] and [-2, 8, -3].'),
    radius: optional(number, 'Metres. Default: 1.'),
    mass: optional(number, 'Of each sphere, in kilograms. Default: 20.'),
    ...OF_PARTICLES,
  }),
  softCube: builder<api.SoftCubeOptions>('softCube', 'A cube of jelly.', {
    position: optional(vector, 'Of its centre, in metres. Default: [0, 2, 0].'),
    quaternion: turned,
    size: optional(number, 'Its edge, in metres. Default: 1.'),
    divisions: optional(number, 'Cells along an edge. Default: 4.'),
    mass: totalMass(10),
    compliance: optional(number, 'Metres per newton by which it is squeezed. Default: 2% under its own weight.'),
    damping: optional(number, 'Per second, of its wobble. Default: 3.'),
    radius: optional(number, 'Of each particle, in metres. Default: a tenth of a cell.'),
    pinned: optional(numbers, 'Places in its particles, which run along x, then y, then z. Default: none.'),
    selfCollision,
    ...OF_PARTICLES,
  }),
  softMesh: builder<api.SoftMeshOptions>('softMesh', 'Cloth or a balloon from a mesh of triangles.', {
    vertices: required(numbers, 'x, y and z of each vertex, in metres.'),
    indices: orEmpty(numbers, 'Three vertices for each triangle. Default: each three in a row.'),
    uvs: optional(numbers, 'u and v of each vertex. Default: none.'),
    position: optional(vector, "Where the mesh's origin is put, in metres. Default: [0, 0, 0]."),
    quaternion: turned,
    mass: totalMass(1),
    radius: optional(number, 'Half its thickness, in metres. Default: a quarter of its mean edge, and at most 2% of its extent.'),
    pinned: optional(numbers, 'The vertices that are pinned. Default: none.'),
    compliance: stretch,
    pressure: optional(number, 'The share of its first volume that it keeps, or 0 for none. Default: 1 if it is closed and has no skin.'),
    skin: optional(options<api.SkinOptions>('skin', SKIN), 'Makes it follow a skeleton. Default: none.'),
    selfCollision,
    ...FABRIC,
    ...OF_PARTICLES,
  }),
  softSolid: builder<api.SoftSolidOptions>('softSolid', 'A rubbery solid that fills a closed mesh.', {
    vertices: required(numbers, 'x, y and z of each vertex, in metres.'),
    indices: orEmpty(numbers, 'Three vertices for each triangle. Default: each three in a row.'),
    normals: optional(numbers, 'x, y and z of the normal at each vertex. Default: from the triangles.'),
    uvs: optional(numbers, 'u and v of each vertex. Default: none.'),
    position: optional(vector, "Where the mesh's origin is put, in metres. Default: [0, 0, 0]."),
    quaternion: turned,
    cellSize: optional(number, 'About the distance between two particles, in metres. Default: what gives some 200.'),
    mass: optional(number, 'Of all of it, in kilograms. Default: from its density.'),
    density: optional(number, 'Kilograms per cubic metre. Default: 1000.'),
    youngModulus: optional(number, 'Pascals. Default: its own weight squeezes it by some 2%.'),
    damping: optional(number, 'Per second, of its wobble. Default: 3.'),
    radius: optional(number, 'Of each particle, in metres. Default: 4% of a cell.'),
    pinned: optional(numbers, 'The vertices whose nearest particles are pinned. Default: none.'),
    selfCollision,
    ...OF_PARTICLES,
  }),
  ragdoll: builder<api.RagdollOptions>('ragdoll', 'A limp human figure.', {
    height: optional(number, 'Metres. Default: 1.75.'),
    mass: totalMass(70),
    ...FIGURE,
  }),
  skeletonRagdoll: builder<api.SkeletonRagdollOptions>('skeletonRagdoll', 'A limp figure with the skeleton of a model.', {
    bones: required(list(bone, 'a list of bones'), 'At rest, in any order.'),
    mass: totalMass(70),
    ...EVERY,
  }),
  quadruped: builder<api.QuadrupedOptions>('quadruped', 'A robot with four legs.', {
    length: optional(number, 'From its front hips to its rear ones, in metres. Default: 0.5.'),
    mass: totalMass(15),
    ...FIGURE,
  }),
  robotArm: builder<api.RobotArmOptions>('robotArm', 'An arm of motors on a fixed base.', {
    length: optional(number, 'From its shoulder to its tip, in metres. Default: 1.'),
    mass: optional(number, 'Of what moves, in kilograms. Default: 20.'),
    ...FIGURE,
  }),
};

export const build = variants('builder', BUILDERS);
