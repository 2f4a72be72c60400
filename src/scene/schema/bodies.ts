import type { FluidOptions } from '../../index';
import type { BodyData, PlacedShapeData } from '../data';
import { gravityScale, HANDLE, MATERIAL, mixRule, steered, TRACTION } from './common';
import { list, optional, options, orEmpty, required, word } from './fields';
import { shape } from './shapes';
import { flag, number, text } from './values';
import { locks, rotation, angularVelocity, vector } from './vectors';

const oneWay = optional(vector, "A direction in the body's frame: it is solid only to what arrives from that side. Default: none, or for a shape its body's.");

const fluid = options<FluidOptions>('fluid', {
  density: optional(number, 'Kilograms per cubic metre. Default: 1000.'),
  drag: optional(number, 'Per second, for something of the same density that is wholly under. Default: 2.'),
  velocity: optional(vector, "Its current, in metres per second along the world's axes. Default: [0, 0, 0]."),
});

export const placedShape = options<PlacedShapeData>('placedShape', {
  shape: required(shape, "The solid, or the name of one of the scene's shapes."),
  position: optional(vector, "In the body's frame, in metres. Default: [0, 0, 0]."),
  quaternion: optional(rotation, "Its rotation in the body's frame. Default: none."),
  density: optional(number, "Kilograms per cubic metre. Default: the body's."),
  friction: optional(number, "Coulomb's coefficient. Default: the body's."),
  restitution: optional(number, "From 0 to 1. Default: the body's."),
  frictionMix: optional(mixRule, "The rule for the friction of its pairs. Default: the body's."),
  restitutionMix: optional(mixRule, "The rule for the restitution of its pairs. Default: the body's."),
  ...TRACTION,
  oneWay,
  layer: optional(number, "The layers that it is on, as 32 bits. Default: the body's."),
  mask: optional(number, "The layers that it collides with, as 32 bits. Default: the body's."),
  slick: optional(flag, 'Two shapes that are both slick have no friction against each other. Default: false.'),
  material: optional(number, "An index in the materials of the world's jointSpace. Default: none."),
  sensor: optional(flag, 'It touches nothing and weighs nothing, and reports what overlaps it. Default: false.'),
  name: orEmpty(text, 'Yours to use, such as to tell a head from a leg in a hit. It need not be unique.'),
  userData: HANDLE.userData,
});

export const body = options<BodyData>('body', {
  shape: optional(shape, "Its one shape, or the name of one of the scene's shapes."),
  shapes: optional(list(placedShape), 'Its several shapes.'),
  type: optional(word('dynamic', 'static', 'kinematic'), 'How it moves. Default: dynamic.'),
  position: optional(vector, 'The origin of its frame, in metres. Default: [0, 0, 0].'),
  quaternion: optional(rotation, 'Its rotation: [x, y, z, w], or { axis, angle }. Default: none.'),
  velocity: optional(vector, 'Of its centre of mass, in metres per second. Default: [0, 0, 0].'),
  angularVelocity: optional(angularVelocity, "Radians per second, or degrees as in 90 deg/s, about the world's axes. Default: [0, 0, 0]."),
  steered,
  mass: optional(number, 'Kilograms. Give this or density. Default: from its shapes.'),
  density: optional(number, 'Kilograms per cubic metre. Default: 1000.'),
  centerOfMass: optional(vector, 'In its own frame, in metres. Default: from its shapes.'),
  inertia: optional(vector, 'Its moments about its own axes, in kg·m². Default: from its shapes.'),
  inertiaProducts: optional(vector, 'The entries xy, yz and zx of its inertia tensor. Default: 0 with inertia, and otherwise from its shapes.'),
  damping: optional(number, 'Per second, on its velocity. Default: 0.'),
  angularDamping: optional(number, 'Per second, on its angular velocity. Default: 0.'),
  gravityScale,
  lockTranslation: optional(locks, 'The axes of the world along which it may not move. Default: none.'),
  lockRotation: optional(locks, 'The axes of the world about which it may not turn. Default: none.'),
  sensor: optional(flag, 'A sensor touches nothing, and reports what overlaps it. Default: false.'),
  fluid: optional(fluid, 'Makes it a fluid, which floats and drags what is in it. {} is water. Default: none.'),
  ...TRACTION,
  oneWay,
  ...MATERIAL,
  ...HANDLE,
});
