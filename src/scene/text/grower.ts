// Grows the tree for both readers. Aliases, merges and repeated keys are settled here, in linear time: `yaml` searches for each.
import { describe } from '../../input/checks';
import { nearest } from '../../input/options';
import { sceneLimits, spellCount } from '../limits';
import { type Entry, type List, type Mapping, type Node, type Scalar, TextFault } from './tree';

/** A text counts as one more value for every so many characters, since each alias of it is checked again. */
const CHARACTERS_PER_VALUE = 64;
/** Up to this many keys are quicker to compare than to hash. */
const FEW_KEYS = 12;
const MOST_SUGGESTIONS = 10_000;

const sizeOf = (node: Node): number => (node.kind === 'scalar' ? 1 + Math.floor(node.text.length / CHARACTERS_PER_VALUE) : node.size);
const isMerge = ({ key }: Entry): boolean => key.text === '<<' && key.bare;

export const tooDeep = (at: number): TextFault => new TextFault(at, `the nesting is too deep: the limit is ${sceneLimits.nesting} levels of lists and maps.`);

function assertUnique(entries: Entry[]): void {
  const seen = entries.length > FEW_KEYS ? new Set<string>() : undefined;
  for (let i = 0; i < entries.length; i++) {
    const { text, at } = entries[i].key;
    let isRepeated = seen?.has(text) ?? false;
    if (seen) seen.add(text);
    else for (let j = 0; j < i; j++) isRepeated ||= entries[j].key.text === text;
    if (isRepeated && !isMerge(entries[i])) throw new TextFault(at, `duplicate key ${describe(text)}. Keep one of them, or begin a new item with "- ".`);
  }
}

/** A map's own keys win, and then the earlier of the maps that it merges. */
function merge(entries: Entry[]): Entry[] {
  const merged = entries.filter((entry) => !isMerge(entry));
  const seen = new Set(merged.map(({ key }) => key.text));
  for (const { key, value } of entries.filter(isMerge)) {
    for (const source of value.kind === 'list' ? value.items : [value]) {
      if (source.kind !== 'map') throw new TextFault(key.at, '<< merges a map or a list of maps, as in "<<: *name".');
      for (const entry of source.entries) {
        if (!seen.has(entry.key.text)) merged.push(entry);
        seen.add(entry.key.text);
      }
    }
  }
  return merged;
}

/** `{ mass: 1,5 }` is, to YAML, a mass of 1 and a key "5" with no value. */
function assertNoDecimalComma(entries: Entry[]): void {
  for (let i = 1; i < entries.length; i++) {
    const { key, value } = entries[i];
    if (value.kind !== 'scalar' || value.text !== '' || !value.bare) continue;
    const before = entries[i - 1].value;
    if (before.kind === 'scalar' && isSplitNumber(before, key)) throw decimalComma(before, key);
  }
}

/** Whether only a comma parts two values that would together be a number. */
export const isSplitNumber = (whole: Scalar, fraction: Scalar): boolean =>
  fraction.at === whole.at + whole.text.length + 1 && whole.bare && fraction.bare && /^[-+]?\d+$/.test(whole.text) && /^\d/.test(fraction.text);

export function decimalComma(whole: Scalar, fraction: Scalar, advice = ''): TextFault {
  const joined = (mark: string): string => describe(whole.text + mark + fraction.text);
  return new TextFault(whole.at, `${joined(',')} looks like a decimal comma. Write ${joined('.')}${advice}.`);
}

export class Grower {
  /** The lists and maps that are open. */
  level = 0;
  private values = 0;
  private readonly anchors = new Map<string, Node | undefined>();
  /** Each anchor, with what its name stood for before. */
  private readonly history: [name: string, node: Node | undefined][] = [];

  scalar(at: number, text: string, bare: boolean): Scalar {
    const node: Scalar = { kind: 'scalar', at, text, bare };
    this.count(at, sizeOf(node));
    return node;
  }

  /** Before the contents of a list or a map. */
  open(at: number): void {
    this.count(at, 1);
    if (++this.level > sceneLimits.nesting) throw tooDeep(at);
  }

  list(at: number, items: Node[]): List {
    const node: List = { kind: 'list', at, items, size: 1, depth: 1 };
    for (const item of items) this.hold(node, item);
    this.level--;
    return node;
  }

  map(at: number, written: Entry[]): Mapping {
    assertNoDecimalComma(written);
    assertUnique(written);
    const node: Mapping = { kind: 'map', at, entries: written.some(isMerge) ? merge(written) : written, size: 1, depth: 1 };
    for (const { value } of node.entries) this.hold(node, value);
    this.level--;
    return node;
  }

  anchor(name: string | undefined, node: Node): Node {
    if (name === undefined) return node;
    this.history.push([name, this.anchors.get(name)]);
    this.anchors.set(name, node);
    return node;
  }

  alias(at: number, name: string): Node {
    const node = this.anchors.get(name);
    if (!node) {
      const others = [...this.anchors.keys()].filter((known) => known !== name && known.length < CHARACTERS_PER_VALUE).slice(-MOST_SUGGESTIONS);
      const guess = others.length > 0 ? ` Did you mean "*${nearest(name, others)}"?` : '';
      throw new TextFault(at, `unknown alias ${describe(`*${name}`)}: its anchor must stand before it, and not round it.${guess}`);
    }
    this.count(at, sizeOf(node));
    if (node.kind !== 'scalar' && this.level + node.depth > sceneLimits.nesting) throw tooDeep(at);
    return node;
  }

  /** Where to {@link rewind} to, in order to read a part again. */
  get mark(): number {
    return this.history.length;
  }

  rewind(mark: number, level: number): void {
    for (const [name, node] of this.history.splice(mark).reverse()) this.anchors.set(name, node);
    this.level = level;
  }

  private hold(parent: List | Mapping, child: Node): void {
    parent.size += sizeOf(child);
    if (child.kind !== 'scalar') parent.depth = Math.max(parent.depth, child.depth + 1);
  }

  private count(at: number, values: number): void {
    this.values += values;
    if (this.values > sceneLimits.values) {
      throw new TextFault(at, `too many values: the limit is ${spellCount(sceneLimits.values)}, with every alias expanded.`);
    }
  }
}
