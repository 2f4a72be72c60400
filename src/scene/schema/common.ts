// The options that several kinds of object share.
import type { FabricOptions, HandleOptions, MaterialOptions, MixOptions, RopeMaterialOptions, SkinOptions, TractionOptions } from '../../index';
import { MIX_RULES } from '../../input/quantities';
import { either, type Fields, optional, orEmpty, required, word } from './fields';
import { anything, color, flag, number, numbers, text } from './values';
import { vector } from './vectors';

export const HANDLE: Fields<HandleOptions> = {
  name: orEmpty(text, 'Unique in the scene. Other objects refer to it by this.'),
  userData: optional(anything, 'Any data of your own. It comes through untouched.'),
};

export const mixRule = word(...MIX_RULES);

export const MIXES: Fields<MixOptions> = {
  frictionMix: optional(mixRule, "The rule for the friction of its pairs. Default: the other part's, or else the world's."),
  restitutionMix: optional(mixRule, "The rule for the restitution of its pairs. Default: the other part's, or else max."),
};

export const TRACTION: Fields<TractionOptions> = {
  rollingResistance: optional(number, "A ball or a wheel rests on slopes whose tangent is less. Default: 0, or for a shape its body's."),
  surfaceVelocity: optional(vector, "Makes it a conveyor: metres per second, in the body's frame. Default: [0, 0, 0], or for a shape its body's."),
};

export const MATERIAL: Fields<MaterialOptions> = {
  friction: optional(number, "Coulomb's coefficient. Default: 0.5."),
  restitution: optional(number, 'The share of its approach speed that a bounce gives back, from 0 to 1. Default: 0.'),
  ...MIXES,
  layer: optional(number, 'The layers that it is on, as 32 bits. Default: 1.'),
  mask: optional(number, 'The layers that it collides with, as 32 bits. Default: all.'),
  group: optional(number, 'Things with the same group, other than 0, never collide. Default: 0.'),
  enabled: optional(flag, 'While false, it neither moves nor collides. Default: true.'),
  color: orEmpty(color, 'For viewers: "#ff8800", "#f80" or 0xff8800.'),
};

export const FABRIC: Fields<FabricOptions> = {
  bendCompliance: optional(number, 'Radians per newton-metre by which a square piece bends. Default: .inf, which folds freely.'),
  drag: optional(number, "The coefficient of the air's force. About 1 is real. Default: 0."),
  tearForce: optional(number, 'Newtons for each metre of its width at which it tears. Default: .inf.'),
  damping: optional(number, 'Per second, of its ripples. Default: 0.'),
};

export const SKIN: Fields<SkinOptions> = {
  joints: required(numbers, 'Four joints for each vertex.'),
  weights: required(numbers, "The weight of each of those. A vertex's weights are scaled to sum to 1."),
  maxDistance: optional(either(number, numbers), 'Metres that a vertex may be from its skinned place: one number, or one for each vertex. Default: .inf.'),
  backstop: optional(either(number, numbers), 'Metres that a vertex may be behind its skinned place: one number, or one for each vertex. Default: .inf.'),
};

export const ROPE_MATERIAL: Fields<RopeMaterialOptions> = {
  bendCompliance: optional(number, 'Radians per newton-metre by which the whole rope bends. Default: .inf, which bends freely.'),
  solid: optional(flag, 'Whether the segments between its particles collide too. Default: false.'),
};

export const gravityScale = optional(number, "What the world's gravity is multiplied by. Default: 1.");
export const steered = optional(flag, 'For what is pinned or kinematic: its velocity is that of a moveTo, and ends with the next tick. Default: false.');
export const contactEvents = optional(flag, 'Whether contacts with particles and with the ground fire events. Default: false.');
export const breakForce = optional(number, 'Newtons at which it breaks. Default: .inf.');
