// From the tree to plain values, for the schema.
import { isTemplateKey, setOwn } from '../schema/keys';
import { decimalComma, isSplitNumber } from './grower';
import { findLookalike } from './lookalikes';
import { type Entry, type List, type Node, type Scalar, TextFault } from './tree';

/** These hold the user's own data, which is read as YAML 1.2 reads it. */
const OWN_DATA = new Set(['userData', 'properties']);
/** Whole numbers in these are often written in groups: `[0,1,2, 2,3,0]`. */
const GROUPED = new Set(['indices', 'tetrahedra', 'vertices', 'uvs', 'rest', 'cut', 'pinned', 'particles', 'constraints', 'bodies', 'joints']);

const NULL = /^(|~|null|Null|NULL)$/;
const BOOLEAN = /^(true|True|TRUE|false|False|FALSE)$/;
const NUMBER = /^([-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?|0o[0-7]+|0x[\da-fA-F]+)$/;
const NOT_FINITE = /^([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$/;
const TYPOGRAPHIC_QUOTES = /^[\u2018-\u201f]/;

function objectOf(entries: Entry[], read: (node: Node, key: string) => unknown): Record<string, unknown> {
  const object = {};
  for (const { key, value } of entries) setOwn(object, key.text, read(value, key.text));
  return object;
}

export function ownData(node: Node): unknown {
  if (node.kind === 'list') return node.items.map(ownData);
  if (node.kind === 'map') return objectOf(node.entries, ownData);
  const { text, bare } = node;
  if (!bare) return text;
  if (NUMBER.test(text)) return Number(text);
  if (NOT_FINITE.test(text)) return Number(text.replace(/\.inf/i, 'Infinity'));
  return NULL.test(text) ? null : BOOLEAN.test(text) ? /^t/i.test(text) : text;
}

/** A number or a boolean only if that gives the same text back. So a name keeps its spelling, and the schema reads the other forms. */
function scalar({ at, text, bare }: Scalar): unknown {
  if (!bare) return text;
  const number = Number(text);
  if (String(number) === text) return number;
  if (text === 'true' || text === 'false') return text === 'true';
  if (TYPOGRAPHIC_QUOTES.test(text)) throw new TextFault(at, findLookalike(text)?.advice ?? '');
  return NULL.test(text) ? null : text;
}

/** `[1,5,2]` is three numbers, but in `[1,5, 2]` the commas are of two kinds. */
function assertNoDecimalComma({ items }: List): void {
  let [split, isSpaced] = [0, false];
  for (let i = 1; i < items.length; i++) {
    const [before, item] = [items[i - 1], items[i]];
    if (before.kind !== 'scalar' || item.kind !== 'scalar') return;
    isSpaced ||= before.bare && item.at !== before.at + before.text.length + 1;
    if (split === 0 && isSplitNumber(before, item)) split = i;
  }
  if (split > 0 && isSpaced) throw decimalComma(items[split - 1] as Scalar, items[split] as Scalar, ', or put a space after the comma if they are two numbers');
}

function option(node: Node, key: string): unknown {
  if (OWN_DATA.has(key)) return ownData(node);
  if (node.kind === 'scalar') return scalar(node);
  if (node.kind === 'map') return objectOf(node.entries, key === 'labels' ? (value) => option(value, '') : option);
  if (!GROUPED.has(key)) assertNoDecimalComma(node);
  return node.items.map((item) => option(item, ''));
}

export function toPlain(root: Node): unknown {
  if (root.kind !== 'map') return option(root, '');
  return objectOf(root.entries, (node, key) => (isTemplateKey(key) ? null : option(node, key)));
}
