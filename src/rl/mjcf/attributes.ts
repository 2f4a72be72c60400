// Reads the attributes of an element, over those that its class gives it.
import { describe, withArticle } from '../../input/checks';
import { Vec3 } from '../../math/vec3';
import { words } from './checks';
import { MjcfError } from './error';
import type { Element } from './xml';

const NUMBER = /^[-+]?((\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?|inf(inity)?)$/i;

/** As in MuJoCo, an empty attribute is one that is not given. */
const isGiven = ({ attributes }: Element, name: string): boolean => name in attributes && /\S/.test(attributes[name]);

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
    return this.layers.filter((layer) => isGiven(layer, name)).pop();
  }

  /** With only the innermost layer that has any of these. */
  innermostWith(names: readonly string[]): Attributes | undefined {
    const layer = this.layers.filter((each) => names.some((name) => isGiven(each, name))).pop();
    return layer && new Attributes(layer);
  }

  has(name: string): boolean {
    return this.sourceOf(name) !== undefined;
  }

  text(name: string): string | undefined {
    return this.sourceOf(name)?.attributes[name];
  }

  word<const Choice extends string>(name: string, ...choices: Choice[]): Choice {
    const word = (this.element.attributes[name] as string | undefined)?.trim() ?? this.text(name)?.trim() ?? choices[0];
    return choices.find((choice) => choice === word) ?? this.refuse(name, `one of ${choices.join(', ')}`);
  }

  flag(name: string, usual: boolean): boolean {
    return this.word(name, String(usual), String(!usual)) === 'true';
  }

  /** There must be from `least` to as many as `usual`. Those that are missing come from the class, and then from `usual`. */
  numbers(name: string, usual: readonly number[], least = usual.length): number[] {
    const numbers = [...usual];
    for (const layer of this.layers) if (isGiven(layer, name)) Object.assign(numbers, parseNumbers(layer, name, least, usual.length));
    return numbers;
  }

  /** Any number of them. */
  list(name: string): number[] {
    const source = this.sourceOf(name);
    const numbers = source ? parseNumbers(source, name, 1, Infinity) : [];
    return numbers.every(Number.isFinite) ? numbers : this.refuse(name, 'finite');
  }

  number(name: string, usual: number, least = -Infinity): number {
    const [number] = this.numbers(name, [usual]);
    return number >= least && Number.isFinite(number) ? number : this.refuse(name, least > -Infinity ? `a finite number from ${least} up` : 'finite');
  }

  /** A stiffness or a damping, which MJCF lets be a polynomial of three terms. */
  linear(name: string): number {
    const [first, ...higher] = this.finite(name, [0, 0, 0], 1);
    if (higher.some(Boolean)) this.refuse(name, 'one number, as a polynomial is not supported');
    return first >= 0 ? first : this.refuse(name, 'from 0 up');
  }

  finite(name: string, usual: readonly number[], least?: number): number[] {
    const numbers = this.numbers(name, usual, least);
    return numbers.every(Number.isFinite) ? numbers : this.refuse(name, 'finite');
  }

  vector(name: string, usual = [0, 0, 0]): Vec3 {
    return Vec3.from(this.finite(name, usual));
  }

  /** None unless it is in force: the attribute `limited` says so or, where that is "auto", the range itself. */
  range(name: string, limited: string, mayInfer: boolean): [low: number, high: number] | undefined {
    const [low, high] = this.numbers(name, [0, 0]);
    const choice = this.word(limited, 'auto', 'true', 'false');
    if (choice === 'false' || (choice === 'auto' && low === 0 && high === 0)) return undefined;
    if (choice === 'auto' && !mayInfer) this.fail(`autolimits is false, so ${withArticle(name)} needs ${limited}="true" or "false".`);
    if (low < high) return [low, high];
    if (choice === 'auto') return undefined;
    return this.has(name)
      ? this.refuse(name, 'a low and then a higher number')
      : this.fail(`${limited} is true, so <${this.element.tag}> needs ${withArticle(name)}.`);
  }

  refuse(name: string, wanted: string): never {
    const source = this.sourceOf(name) ?? this.element;
    throw new MjcfError(source, `${name} of <${source.tag}> must be ${wanted}, got ${describe(source.attributes[name])}.`);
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
  const wanted = most === 1 ? 'a number' : most === Infinity ? 'numbers' : `${least === most ? most : `${least} to ${most}`} numbers`;
  const hint = text.includes(',') ? ' Write a decimal point, not a comma, and part numbers with spaces.' : text.includes('\u2212') ? ' Write a plain "-".' : '';
  throw new MjcfError(element, `${name} of <${element.tag}> must be ${wanted}, got ${describe(text)}.${hint}`);
}
