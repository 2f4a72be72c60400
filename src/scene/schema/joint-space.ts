import type { ContactMaterialOptions, ContactPairOptions, JointSoftnessOptions, JointSpaceOptions, SoftnessOptions } from '../../index';
import { type Fields, list, optional, options, required, word } from './fields';
import { number, numbers } from './values';

const SOFTNESS: Fields<SoftnessOptions> = {
  solref: optional(numbers, 'A time constant in seconds and a damping ratio, or minus a stiffness and minus a damping. Default: [0.02, 1].'),
  solimp: optional(numbers, 'The least and the most impedance, and the width, midpoint and power of the curve between. Default: [0.9, 0.95, 0.001, 0.5, 2].'),
  margin: optional(number, 'Metres or radians: it acts from this far before it is reached. Default: 0.'),
};

export const softness = options<SoftnessOptions>('softness', SOFTNESS);

export const jointSoftness = options<JointSoftnessOptions>('jointSoftness', {
  ...SOFTNESS,
  inverseMass: optional(number, 'It gives way in proportion to this. Default: the acceleration that a unit of its effort gives it.'),
  torqueScale: optional(number, 'For a fixed joint: the metres that a radian of its error counts as. Default: 1.'),
});

const condim = optional(number, '1 has no friction, 3 resists sliding, 4 also spinning, and 6 also rolling. Default: 3.');

const material = options<ContactMaterialOptions>('contactMaterial', {
  ...SOFTNESS,
  condim,
  spinFriction: optional(number, 'Metres: the most torque against spinning, over the normal force. Default: 0.005.'),
  rollFriction: optional(number, 'The same against rolling. Default: 0.0001.'),
  priority: optional(number, 'Of two that differ in this, the higher decides all but the margin. Default: 0.'),
  solmix: optional(number, 'Its weight in the mean of two softnesses. Default: 1.'),
  center: optional(numbers, "Where the body's mass is felt: three metres from its centre of mass, in its frame. Default: [0, 0, 0]."),
});

const pair = options<ContactPairOptions>('contactPair', {
  materials: required(numbers, 'Two indices in materials. Their shapes collide whatever their layers and joints say.'),
  ...SOFTNESS,
  condim,
  friction: optional(numbers, 'Against sliding along two tangents, spinning, and rolling about the tangents. Default: [1, 1, 0.005, 0.0001, 0.0001].'),
});

export const jointSpace = options<JointSpaceOptions>('jointSpace', {
  integrator: optional(word('explicit', 'euler', 'implicit', 'midpoint'), 'How a step is taken. Default: euler.'),
  cone: optional(word('pyramidal', 'elliptic'), 'The form of the friction cone. Default: pyramidal.'),
  impratio: optional(number, 'How many times stiffer friction is than the normal of a contact. Default: 1.'),
  materials: optional(list(material), 'A shape names one by its index. Default: none.'),
  pairs: optional(list(pair), 'Pairs of materials with a law of their own. Default: none.'),
});
