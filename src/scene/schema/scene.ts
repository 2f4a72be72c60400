import type { SceneData } from '../data';
import { body } from './bodies';
import { build } from './builders';
import { character } from './characters';
import { list, optional, options, orEmpty, type Schema } from './fields';
import { assembly, rope, surface } from './groups';
import { coupling, joint } from './joints';
import { attachment, constraint, particle } from './particles';
import { reference } from './references';
import { collider, namedShapes } from './shapes';
import { stream } from './streams';
import { number } from './values';
import { pair } from './vectors';
import { vehicle } from './vehicles';
import { world } from './world';

const section = <T>(item: Schema<T>, description: string) => orEmpty(list(item, 'a list, with "- " before each item'), description);

export const scene = options<SceneData>('scene', {
  world: orEmpty(world, 'The settings of the world.'),
  shapes: orEmpty(namedShapes, 'Shapes by name. Any number of bodies can use each, and it is cooked once.'),
  colliders: section(collider, 'Colliders, which the program gives when it loads the scene.'),
  bodies: section(body, 'Rigid bodies.'),
  characters: section(character, 'Capsules that walk. Where a body is wanted, the name of one stands for its body.'),
  particles: section(particle, 'Spheres that do not rotate.'),
  build: section(build, 'Ropes, cloth, piles, soft bodies and figures, each made by a builder.'),
  constraints: section(constraint, 'Rods, springs and strings between particles and bodies.'),
  attach: section(attachment, 'Particles that are carried by bodies.'),
  joints: section(joint, 'Joints between bodies.'),
  couplings: section(coupling, 'Gears, racks, belts and tendons between joints.'),
  surfaces: section(surface, 'Triangles or tetrahedra over particles.'),
  ropes: section(rope, 'Rows of particles that bend, collide and reel as one.'),
  vehicles: section(vehicle, 'Wheels, engines and brakes on bodies.'),
  assemblies: section(assembly, 'Groups of parts.'),
  passThrough: section(pair(reference, 'two objects, [a, b]'), 'Pairs that do not collide.'),
  streams: section(stream, 'What each BinIndex had loaded. A new one with the same size takes it over.'),
  version: optional(number, 'Of the format. Default: the latest.'),
});
