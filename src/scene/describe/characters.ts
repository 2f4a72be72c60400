import type { Character } from '../../index';
import { CHARACTER_DEFAULTS, chosenUpOf } from '../../inside';
import type { CharacterData } from '../data';
import { listed, type Saving } from './saving';

export function describeCharacter(saving: Saving, character: Character): CharacterData {
  const { body, radius, height, currentHeight, stepHeight, maxSlope, pushForce, walkVelocity } = character;
  const up = chosenUpOf(saving.world, character);
  const fields = {
    body: saving.member(body),
    radius,
    height,
    currentHeight,
    stepHeight,
    maxSlope,
    pushForce,
    up: up && listed(up),
    walkVelocity: listed(walkVelocity),
  };
  return saving.item(character, fields, { ...CHARACTER_DEFAULTS, currentHeight: height, walkVelocity: [0, 0, 0] });
}
