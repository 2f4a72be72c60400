// From the tree to plain values, for the schema.
import { isScalar, type ScalarTag, Schema } from 'yaml';
import { isTemplateKey, setOwn } from '../schema/keys';
import { assertNoSplitItem } from './decimal-commas';
import { findLookalike } from './lookalikes';
import { type Entry, type Node, type Scalar, TextFault } from './tree';

/** These hold the user's own data, which is read as YAML 1.2 reads it. */
const OWN_DATA = new Set(['userData', 'properties']);
/** The keys of these maps are the user's own names. */
const NAMED = new Set(['labels', 'shapes']);
/** Whole numbers in these are often written in groups: `[0,1,2, 2,3,0]`. */
const GROUPED = new Set([
  'indices',
  'tetrahedra',
  'vertices',
  'heights',
  'uvs',
  'normals',
  'rest',
  'cut',
  'pinned',
  'particles',
  'constraints',
  'bodies',
  'joints',
  'weights',
  'matrix',
  'pose',
]);

/** The forms of null, booleans and numbers in YAML 1.2. */
const CORE_TAGS = new Schema({ schema: 'core' }).tags.filter((tag): tag is ScalarTag => tag.test !== undefined);
const [NULL_TAG] = CORE_TAGS.filter(({ tag }) => tag === 'tag:yaml.org,2002:null');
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
  const tag = bare ? CORE_TAGS.find(({ test }) => test?.test(text)) : undefined;
  const value = tag ? tag.resolve(text, () => undefined, {}) : text;
  return isScalar(value) ? value.value : value;
}

/** A number or a boolean only if that gives the same text back. So a name keeps its spelling, and the schema reads the other forms. */
function scalar({ at, text, bare }: Scalar): unknown {
  if (!bare) return text;
  const number = Number(text);
  if (String(number) === text) return number;
  if (text === 'true' || text === 'false') return text === 'true';
  if (TYPOGRAPHIC_QUOTES.test(text)) throw new TextFault(at, findLookalike(text) ?? '');
  return NULL_TAG.test?.test(text) ? null : text;
}

function option(node: Node, key: string): unknown {
  if (OWN_DATA.has(key)) return ownData(node);
  // YAML reads a blank as null, which here is the world. That is more often a name that was forgotten.
  if (key === 'a' && node.kind === 'scalar' && node.bare && node.text === '') {
    throw new TextFault(node.at, 'a has no value. Give it a name, or remove it to hold to the world.');
  }
  if (node.kind === 'scalar') return scalar(node);
  if (node.kind === 'map') return objectOf(node.entries, NAMED.has(key) ? (value) => option(value, '') : option);
  if (!GROUPED.has(key)) assertNoSplitItem(node.items);
  return node.items.map((item) => option(item, ''));
}

export function toPlain(root: Node): unknown {
  if (root.kind !== 'map') return option(root, '');
  return objectOf(root.entries, (node, key) => (isTemplateKey(key) ? null : option(node, key)));
}
