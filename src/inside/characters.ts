import type { Body, Character, CharacterOptions, World } from '../index';
import { readOptions } from '../input/options';
import { size } from '../input/quantities';
import { CharacterEntry, characterState } from '../world/characters/entry';
import { CHARACTER_OPTIONS } from '../world/characters/options';
import { coreOf } from './open';

export { CHARACTER_DEFAULTS } from '../world/characters/entry';

/** The `up` that it was given, if any. */
export const chosenUpOf = (world: World, character: Character): Character['up'] | undefined => coreOf(world).characters.entries[character.index].state.up;

/** Gives a character to a body that is there already. */
export function addSavedCharacter(world: World, body: Body, options: CharacterOptions & { currentHeight?: number }): Character {
  const core = coreOf(world);
  const { radius, height, stepHeight, maxSlope, pushForce, up, walkVelocity, name } = CHARACTER_OPTIONS;
  const schema = { radius, height, stepHeight, maxSlope, pushForce, up, walkVelocity, name, currentHeight: size };
  const { name: givenName, ...given } = readOptions(schema, options, 'addCharacter');
  const entry = core.bodies.entries[body.index];
  if (core.controlled.has(entry)) throw new RangeError('addCharacter: body is already that of another character.');
  core.names.assertFree(givenName, 'addCharacter');
  const character = new CharacterEntry(core, entry, characterState(given, 'addCharacter'));
  core.kernel.call.resumeWalk(character.id);
  return character.enlist(givenName, undefined);
}
