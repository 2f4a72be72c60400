import type { Character } from '../../index';
import { addSavedCharacter } from '../../inside';
import type { CharacterData, Path } from '../data';
import type { Loading } from './loading';

const OF_ITS_BODY = ['position', 'quaternion', 'mass', 'layer', 'mask', 'group'] as const;

export function addCharacter(loading: Loading, { body, currentHeight, ...options }: CharacterData, path: Path): Character {
  if (body === undefined) {
    if (currentHeight !== undefined) throw new TypeError('addCharacter: currentHeight needs a body.');
    return loading.world.addCharacter(options);
  }
  const misplaced = OF_ITS_BODY.find((key) => options[key] !== undefined);
  if (misplaced) throw new TypeError(`addCharacter: ${misplaced} belongs in its body, since it names one.`);
  const given = Object.entries({ ...options, currentHeight }).filter(([, value]) => value !== undefined);
  return addSavedCharacter(loading.world, loading.member('body', body, [...path, 'body']), Object.fromEntries(given));
}
