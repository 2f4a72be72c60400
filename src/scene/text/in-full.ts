// All of YAML, by the `yaml` package, for an entry that the quick reader does not know.
import { Composer, type CST, isAlias, isMap, isScalar, Lexer, type ParsedNode, Parser, type YAMLError } from 'yaml';
import { sceneLimits, spellCount } from '../limits';
import { type Grower, tooDeep } from './grower';
import { type Node, TextFault } from './tree';

/** Characters. This many can take the package seconds, and 300 MB. */
const LONGEST_ENTRY = 2_000_000;

const STANDARD_TAG = /^(!|tag:yaml\.org,2002:(str|int|float|bool|null|map|seq|merge))$/;

const ADVICE: Partial<Record<YAMLError['code'], string>> = {
  BLOCK_AS_IMPLICIT_KEY: 'a value holds ": ". Give each key a line of its own, or put the text in quotes.',
  MULTILINE_IMPLICIT_KEY: 'expected "key: value" here, with a space after the colon.',
  TAB_AS_INDENT: 'there is a tab in the indentation. Indent YAML with spaces.',
};

/** The package recurses, so the nesting is watched as it reads. */
function parse(source: string, shift: number): CST.Token[] {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  for (const lexeme of new Lexer().lex(source)) {
    tokens.push(...parser.next(lexeme));
    // Beside the lists and maps, the stack holds the document and a scalar.
    if (parser.stack.length > sceneLimits.nesting + 2) throw tooDeep(parser.offset + shift);
  }
  return [...tokens, ...parser.end()];
}

function grow(node: ParsedNode | null, near: number, shift: number, grower: Grower): Node {
  if (!node) return grower.scalar(near, '', true);
  const at = node.range[0] + shift;
  if (isAlias(node)) return grower.alias(at, node.source);
  const { tag, anchor } = node;
  if (tag !== undefined && !STANDARD_TAG.test(tag))
    throw new TextFault(at, `a scene cannot hold the tag ${tag.replace('tag:yaml.org,2002:', '!!')}. Remove it.`);
  if (isScalar(node)) return grower.anchor(anchor, grower.scalar(at, node.source, tag === undefined ? node.type === 'PLAIN' : !/(!|str)$/.test(tag)));
  grower.open(at);
  if (!isMap(node)) {
    const items = node.items.map((item) => grow(item, at, shift, grower));
    return grower.anchor(anchor, grower.list(at, items));
  }
  const entries = node.items.map((pair) => {
    const key = grow(pair.key, at, shift, grower);
    if (key.kind !== 'scalar') throw new TextFault(key.at, 'a key must be text, not a list or a map.');
    return { key, value: grow(pair.value, key.at, shift, grower) };
  });
  return grower.anchor(anchor, grower.map(at, entries));
}

/** `stuck` is where the quick reader gave up, and what it would say about that. */
export function readInFull(text: string, start: number, end: number, grower: Grower, stuck: TextFault): Node {
  if (end - start > LONGEST_ENTRY) {
    const limit = `this is a mistake, or a rare form of YAML, for which the limit is ${spellCount(LONGEST_ENTRY)} characters in one entry.`;
    throw new TextFault(stuck.at, stuck.message || limit);
  }
  const shift = start === 0 ? 0 : text.lastIndexOf('\n', start - 1) + 1;
  const tokens = parse(' '.repeat(start - shift) + text.slice(start, end), shift);
  const [{ errors, contents }] = new Composer({ schema: 'failsafe', uniqueKeys: false }).compose(tokens, true);
  if (errors.length === 0) return grow(contents, start, shift, grower);
  if (stuck.message) throw stuck;
  const [{ pos, code, message }] = errors;
  const isBareKey = message.startsWith('Implicit map keys');
  throw new TextFault(pos[0] + shift, ADVICE[isBareKey ? 'MULTILINE_IMPLICIT_KEY' : code] ?? `this is not valid YAML: ${message}.`);
}
