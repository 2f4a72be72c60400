import type { CharacterData } from '../data';
import { HANDLE, MATERIAL } from './common';
import { optional, options } from './fields';
import { member } from './references';
import { angle, number } from './values';
import { rotation, vector } from './vectors';

export const character = options<CharacterData>('character', {
  position: optional(vector, 'Of its feet, in metres. Default: [0, 0, 0].'),
  quaternion: optional(rotation, 'The way that it faces. Default: no rotation.'),
  radius: optional(number, 'Metres. Default: 0.3.'),
  height: optional(number, 'Metres. Default: 1.8.'),
  mass: optional(number, 'Kilograms. Default: 70.'),
  stepHeight: optional(number, 'The highest step that it climbs, in metres. Default: 0.3.'),
  maxSlope: optional(angle, 'The steepest slope that it walks on, in radians or as 45 deg. Default: 45 deg.'),
  pushForce: optional(number, 'Newtons with which it pushes. Default: 500.'),
  up: optional(vector, 'The direction of its head. Default: against gravity.'),
  walkVelocity: optional(vector, 'Metres per second over what it stands on. Default: [0, 0, 0].'),
  layer: MATERIAL.layer,
  mask: MATERIAL.mask,
  group: MATERIAL.group,
  body: optional(member, 'A body of the scene, which then has its pose, mass, layer, mask and group. Default: it makes its own.'),
  currentHeight: optional(number, 'With body: its height in metres while it waits for room to stand up. Default: its height.'),
  ...HANDLE,
});
