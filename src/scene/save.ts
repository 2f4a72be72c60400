/* global TextEncoder */
import type { World } from '../index';
import { oneOf } from '../input/checks';
import { readOptions } from '../input/options';
import type { Numbers } from './arrays';
import type { SceneData } from './data';
import { beginSaving, describeWorld, SAVING_OPTIONS, type SavingOptions } from './describe';
import { type SceneLimits, sceneLimits, spellCount } from './limits';
import { countValues, valuesIn } from './text/tree';
import { arrayAsText, base64Length } from './write/arrays';
import { writeJson } from './write/json';
import { escapeUnprintable, writeYaml } from './write/yaml';

/** The options of {@link saveScene}. */
export interface SaveOptions extends SavingOptions {
  /** Default: `'yaml'`. */
  format?: 'yaml' | 'json';
}

const SAVE_OPTIONS = { ...SAVING_OPTIONS, format: oneOf('yaml', 'json') };

/**
 * Writes a world as a scene file: its options, and everything in it as it is now. It leaves out the time, sleep, forces that
 * wait for a tick, grabs and listeners. {@link serialize} keeps more.
 *
 * @throws A `TypeError` that names what a file cannot hold, such as a custom shape that is not among `shapes`, or a function in `userData`.
 * @throws A `RangeError` if the file would pass {@link sceneLimits}, and so could not be loaded.
 */
export function saveScene(world: World, options?: SaveOptions): string {
  const { format = 'yaml', ...saving } = readOptions(SAVE_OPTIONS, options, 'saveScene');
  let packedSize = 0;
  const writeArray = (numbers: Numbers): unknown => {
    assertWithin('size', (packedSize += base64Length(numbers)));
    return arrayAsText(numbers);
  };
  const data = describeWorld(beginSaving(world, 'saveScene', saving, writeArray));
  const sections = Object.values(data).filter(Array.isArray);
  assertWithin(
    'objects',
    sections.reduce((count, items) => count + items.length, 0),
  );
  assertWithin('values', countValues(data, valuesInText));
  const text = (format === 'json' ? writeJson : writeYaml)(withHexColors(data));
  assertWithin('size', new TextEncoder().encode(text).length);
  return text;
}

function assertWithin(limit: keyof SceneLimits, count: number): void {
  if (count <= sceneLimits[limit]) return;
  const fault = `sceneLimits.${limit} is ${spellCount(sceneLimits[limit])}, and this world needs at least ${spellCount(count)}`;
  throw new RangeError(`saveScene: the file could not be loaded again, because ${fault}. Use serialize, which holds more.`);
}

/** A text that is too long is refused on the way. */
function valuesInText(text: string): number {
  assertWithin('textLength', escapeUnprintable(JSON.stringify(text)).length);
  return valuesIn(text);
}

function withHexColors(data: SceneData): SceneData {
  const spelt = <Item extends { color?: number }>(item: Item): Item =>
    item.color === undefined ? item : { ...item, color: `#${item.color.toString(16).padStart(6, '0')}` };
  return { ...data, ...(data.bodies && { bodies: data.bodies.map(spelt) }), ...(data.particles && { particles: data.particles.map(spelt) }) };
}
