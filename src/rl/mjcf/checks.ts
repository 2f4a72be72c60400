// Refuses the elements and attributes that are not in the vocabulary.
import { describe } from '../../input/checks';
import { nearest } from '../../input/options';
import { MjcfError, type Warnings } from './error';
import { mjcfLimits } from './limits';
import { LONG_ATTRIBUTES, UNSUPPORTED_ELEMENTS, type Vocabulary } from './vocabulary';
import type { Element } from './xml';

export const words = (text: string): string[] => text.split(/\s+/).filter(Boolean);

export const isAmong = (word: string, list = ''): boolean => ` ${list} `.includes(` ${word} `);

const isOff = (value: string): boolean => words(value).every((word) => Number(word) === 0 || isAmong(word, 'false none auto disable'));

export function refuseChild(parent: Element, child: Element, known: string): never {
  const guess = (): string => (known === '' ? 'It holds no elements.' : `Is it misspelt, for <${nearest(child.tag, words(known))}>?`);
  throw new MjcfError(
    child,
    `<${child.tag}> in <${parent.tag}> is not supported. ${isAmong(child.tag, UNSUPPORTED_ELEMENTS) ? 'It changes the motion.' : guess()}`,
  );
}

export function assertEmpty(element: Element): void {
  if (element.children.length > 0) refuseChild(element, element.children[0], '');
}

export function checkElement(element: Element, { known, soft, unsupported, refused, hasChildren }: Vocabulary, warnings: Warnings): void {
  if (!hasChildren) assertEmpty(element);
  for (const [name, value] of Object.entries(element.attributes)) {
    const what = `${name} of <${element.tag}>`;
    // Each element of a class reads the values of that class again.
    if (value.length > mjcfLimits.attribute && !isAmong(name, LONG_ATTRIBUTES))
      throw new MjcfError(element, `${what} is too long: mjcfLimits.attribute is ${mjcfLimits.attribute}.`);
    if (isAmong(name, soft)) {
      if (!isOff(value)) warnings.add(element, `${what} is left out: a robot's contacts and limits have the default time constant of 0.02 s.`);
    } else if (isAmong(name, unsupported) || isAmong(name, refused)) {
      if (isAmong(name, refused) || !isOff(value)) throw new MjcfError(element, `${what} is not supported, and it changes the motion.`);
    } else if (!isAmong(name, known)) {
      const all = words(`${known} ${soft ?? ''}`);
      throw new MjcfError(
        element,
        `<${element.tag}> has the unknown attribute ${describe(name)}.${all.length > 0 ? ` Did you mean "${nearest(name, all)}"?` : ''}`,
      );
    }
  }
}
