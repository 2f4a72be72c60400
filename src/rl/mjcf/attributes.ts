// Reads the attributes of an element, over those that its class gives it.
import { describe } from '../../input/checks';
import { nearest } from '../../input/options';
import { Vec3 } from '../../math/vec3';
import { MjcfError, type Warnings } from './error';
import type { Element } from './xml';

const NUMBER = /^[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf(inity)?)$/i;

export const words = (text: string): string[] => text.split(/\s+/).filter(Boolean);

/** The attributes of one kind of element, each as a list with spaces. Any other is refused. */
export interface Vocabulary {
  /** They are read, or do not change the motion. */
  known: string;
  /** They tune MuJoCo's soft constraints. */
  soft?: string;
  /** They are refused unless they are 0 or false. */
  unsupported?: string;
}

export function refuseChild(parent: Element, child: Element, known: string): never {
  const hint = known === '' ? 'It holds no elements.' : `Is it misspelt, for <${nearest(child.tag, words(known))}>?`;
  throw new MjcfError(child, `<${child.tag}> in <${parent.tag}> is not supported. ${hint}`);
}

export function checkAttributes(element: Element, { known, soft = '', unsupported = '' }: Vocabulary, warnings: Warnings): void {
  const has = (list: string, name: string): boolean => ` ${list} `.includes(` ${name} `);
  for (const [name, value] of Object.entries(element.attributes)) {
    if (has(soft, name)) warnings.add(element, `${name} of <${element.tag}> is left out: contacts, limits and friction are rigid, and begin at the surface.`);
    else if (has(unsupported, name)) {
      const isOff = words(value).every((word) => Number(word) === 0 || word === 'false' || word === 'none');
      if (!isOff) throw new MjcfError(element, `${name} of <${element.tag}> is not supported, and it changes the motion.`);
    } else if (!has(known, name)) {
      throw new MjcfError(element, `<${element.tag}> has the unknown attribute ${describe(name)}. Did you mean "${nearest(name, words(`${known} ${soft}`))}"?`);
    }
  }
}

export class Attributes {
  /** The last is the element itself. */
  private readonly layers: readonly Element[];

  /** `inherited` are those of its defaults, from the outermost. */
  constructor(
    readonly element: Element,
    inherited: readonly Element[] = [],
  ) {
    this.layers = [...inherited, element];
  }

  /** The innermost element that has it. */
  sourceOf(name: string): Element | undefined {
    return this.layers.filter(({ attributes }) => name in attributes).pop();
  }

  /** With only the innermost layer that has any of these. */
  innermostWith(names: readonly string[]): Attributes | undefined {
    const layer = this.layers.filter(({ attributes }) => names.some((name) => name in attributes)).pop();
    return layer && new Attributes(layer);
  }

  has(name: string): boolean {
    return this.sourceOf(name) !== undefined;
  }

  text(name: string): string | undefined {
    return this.sourceOf(name)?.attributes[name];
  }

  word<const Choice extends string>(name: string, ...choices: Choice[]): Choice {
    const word = this.text(name)?.trim() ?? choices[0];
    return choices.find((choice) => choice === word) ?? this.refuse(name, `one of ${choices.join(', ')}`);
  }

  flag(name: string, usual: boolean): boolean {
    return this.word(name, String(usual), String(!usual)) === 'true';
  }

  /** There must be from `least` to as many as `usual`. Those that are missing come from the class, and then from `usual`. */
  numbers(name: string, usual: readonly number[], least = usual.length): number[] {
    const numbers = [...usual];
    for (const layer of this.layers) if (name in layer.attributes) Object.assign(numbers, parseNumbers(layer, name, least, usual.length));
    return numbers;
  }

  number(name: string, usual: number, least = -Infinity): number {
    const [number] = this.numbers(name, [usual]);
    return number >= least && Number.isFinite(number) ? number : this.refuse(name, least > -Infinity ? `a finite number from ${least} up` : 'finite');
  }

  finite(name: string, usual: readonly number[], least?: number): number[] {
    const numbers = this.numbers(name, usual, least);
    return numbers.every(Number.isFinite) ? numbers : this.refuse(name, 'finite');
  }

  vector(name: string, usual = [0, 0, 0]): Vec3 {
    return Vec3.from(this.finite(name, usual));
  }

  /** None unless it is in force: the attribute `limited` says so or, where that is "auto", the range itself. */
  range(name: string, limited: string): [low: number, high: number] | undefined {
    const [low, high] = this.numbers(name, [0, 0]);
    const choice = this.word(limited, 'auto', 'true', 'false');
    if (choice === 'false' || (choice === 'auto' && low === 0 && high === 0)) return undefined;
    if (low < high) return [low, high];
    return this.has(name) ? this.refuse(name, 'a low and then a higher number') : this.fail(`${limited} is true, so <${this.element.tag}> needs a ${name}.`);
  }

  refuse(name: string, wanted: string): never {
    const source = this.sourceOf(name) ?? this.element;
    throw new MjcfError(source, `${name} of <${source.tag}> must be ${wanted}, got ${describe(this.text(name))}.`);
  }

  fail(reason: string): never {
    throw new MjcfError(this.element, reason);
  }
}

function parseNumbers(element: Element, name: string, least: number, most: number): number[] {
  const text = element.attributes[name];
  const parts = words(text);
  if (parts.length >= least && parts.length <= most && parts.every((part) => NUMBER.test(part))) {
    return parts.map((part) => Number(part.replace(/inf.*/i, 'Infinity')));
  }
  const wanted = most === 1 ? 'a number' : `${least === most ? most : `${least} to ${most}`} numbers`;
  const hint = text.includes(',') ? ' Write a decimal point, not a comma, and part numbers with spaces.' : text.includes('\u2212') ? ' Write a plain "-".' : '';
  throw new MjcfError(element, `${name} of <${element.tag}> must be ${wanted}, got ${describe(text)}.${hint}`);
}
