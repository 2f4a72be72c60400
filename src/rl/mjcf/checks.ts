// Refuses the attributes that are not in the vocabulary.
import { describe } from '../../input/checks';
import { nearest } from '../../input/options';
import { MjcfError } from './error';
import { mjcfLimits } from './limits';
import { LONG_ATTRIBUTES, type Vocabulary } from './vocabulary';
import type { Element } from './xml';

export const words = (text: string): string[] => text.split(/\s+/).filter(Boolean);

export const isAmong = (word: string, list = ''): boolean => ` ${list} `.includes(` ${word} `);

const isOff = (value: string): boolean => words(value).every((word) => Number(word) === 0 || isAmong(word, 'false none auto disable'));

/** Refuses what we lack, unless it is off, or one of the elements that lie `over` this one sets it anew. */
export function checkSupport(element: Element, { unsupported, refused }: Vocabulary, over: readonly Element[] = []): void {
  for (const name of words(`${unsupported ?? ''} ${refused ?? ''}`)) {
    const value = element.attributes[name] as string | undefined;
    if (value === undefined || (isOff(value) && !isAmong(name, refused)) || over.some(({ attributes }) => name in attributes)) continue;
    throw new MjcfError(element, `${name} of <${element.tag}> is not supported, and it changes the motion.`);
  }
}

export function checkSpelling(element: Element, { known, unsupported, refused }: Vocabulary): void {
  for (const [name, value] of Object.entries(element.attributes)) {
    // Each element of a class reads the values of that class again.
    if (value.length > mjcfLimits.attribute && !isAmong(name, LONG_ATTRIBUTES))
      throw new MjcfError(element, `${name} of <${element.tag}> is too long: mjcfLimits.attribute is ${mjcfLimits.attribute}.`);
    if (![known, unsupported, refused].some((list) => isAmong(name, list))) {
      const all = words(known);
      throw new MjcfError(
        element,
        `<${element.tag}> has the unknown attribute ${describe(name)}.${all.length > 0 ? ` Did you mean "${nearest(name, all)}"?` : ''}`,
      );
    }
  }
}

export function checkElement(element: Element, vocabulary: Vocabulary): void {
  checkSpelling(element, vocabulary);
  checkSupport(element, vocabulary);
}
