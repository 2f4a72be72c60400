// Reading in batches, and by JSON.parse, against the `yaml` package reading a whole file.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parse, parseDocument, stringify } from 'yaml';
import { readJson } from '../../src/scene/text/json';
import { ownData, toPlain } from '../../src/scene/text/plain';
import { TextFault } from '../../src/scene/text/tree';
import { readTree } from '../../src/scene/text/yaml';

const reference = (text) => parse(text, { merge: true, logLevel: 'error' });

const word = fc.string({ unit: fc.constantFrom(...'abc  019-:#,[]{}&*!|>\'"%@?\\/\n\té.~'), maxLength: 12 });
const { value } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 4 }, word, fc.double(), fc.integer(), fc.boolean(), fc.constant(null), tie('list'), tie('map'), tie('twins')),
  list: fc.array(tie('value'), { maxLength: 4 }),
  map: fc.dictionary(word, tie('value'), { maxKeys: 4, noNullPrototype: true }),
  twins: tie('map').map((shared) => [shared, { again: shared }]),
}));
const style = fc.record({
  indent: fc.integer({ min: 2, max: 4 }),
  indentSeq: fc.boolean(),
  collectionStyle: fc.constantFrom('any', 'flow'),
  defaultStringType: fc.constantFrom('PLAIN', 'QUOTE_SINGLE', 'QUOTE_DOUBLE'),
  flowCollectionPadding: fc.boolean(),
  lineWidth: fc.constantFrom(0, 20, 80),
});

const SAMPLE = `# A comment
base: &base { p: one, q: [x, 'y z', "w"] } # another
list:
  - name: first
    <<: *base
    inner:
    - - a
      - b

    -
      k: &word v
  - &second
    name: *word
    text: |
      line
       more
  - { <<: [*base, *second], name: third }
last: two
  lines
`;

describe.each([1, 7, 2000])('the reader, in batches of %i lexemes,', (batch) => {
  const read = (text) => ownData(readTree(text, batch));

  it.each([
    SAMPLE,
    '%YAML 1.2\n---\na: 1\n...\n',
    '--- { a: 1 }\n',
    '  a: 1\n  b:\n  - 2\n',
    'a: !!str 5\nb: !!map { c: d }',
    '? a\n: b\nc: d',
    'a: >-\n  one\n  two\n\n# c\nb: |+\n  x\n\nc: 1',
    'a:\n  - k: |2\n       x\n    j: "one\n      two"',
    '%TAG !y! tag:yaml.org,2002:\n---\na: [!y!str 1, !y!str 2, 3]\nb: 4',
    'a: &x [&x 1, 2]\nb: *x',
    'a: "color: #fff, &b #fff }" # color: #fff\nb: |\n  color: #fff\n',
    'a: [b: c, { d }, "e":f]',
    'a: &x 1\nb: [*x, &x 2, !!str 3]\nc: *x',
    'a:\n  - &k b: c\n    d: *k',
    'a: [\n  1,\n  2\n]\nb: http://host/#c',
    'a:\n  &x\n  b: c\nd: *x',
    'a: &x #abc\n  b: c',
    'a: "\\x41\\e"',
    "a: 'it''s'\n'b c' :\td",
  ])('agrees with the yaml package on %j', (text) => {
    expect(read(text)).toEqual(reference(text));
  });

  it('agrees on whatever that package writes', () => {
    const agrees = (data, options) => {
      const text = stringify({ data }, options);
      fc.pre(parseDocument(text).errors.length === 0);
      expect(read(text)).toEqual(reference(text));
    };
    fc.assert(fc.property(value, style, agrees), { seed: 1, numRuns: Number(process.env.RUNS ?? 400) });
  });

  it('agrees with JSON.parse', () => {
    const agrees = (data, indent) => {
      const text = JSON.stringify([data], null, indent);
      expect(read(text)).toEqual(JSON.parse(text));
    };
    fc.assert(fc.property(fc.jsonValue({ stringUnit: 'binary' }), fc.constantFrom(0, 2, '\t'), agrees), { seed: 2, numRuns: 500 });
  });

  it('after slips of the hand, reads what the package reads or names a place', () => {
    const slip = fc.tuple(fc.nat(SAMPLE.length), fc.nat(2), fc.constantFrom('', ' ', '  ', '\n', ...'-:#,[]{}&*|>\'"a'));
    const agrees = (slips) => {
      const text = slips.reduce((before, [at, cut, put]) => before.slice(0, at) + put + before.slice(at + cut), SAMPLE);
      const [mine, theirs] = [read, reference].map((reader) => {
        try {
          return reader(text);
        } catch (error) {
          return error;
        }
      });
      if (mine instanceof Error) expect(mine, text).toBeInstanceOf(TextFault);
      if (parseDocument(text, { uniqueKeys: false }).errors.some(({ message }) => !message.startsWith('Comments')))
        expect(mine, text).toBeInstanceOf(TextFault);
      // In a merge, the package renames an empty key.
      if (theirs instanceof Error || JSON.stringify(theirs).includes('"null":')) return;
      // These are YAML, but a scene has no use for them.
      if (mine instanceof Error) expect(mine.message, text).toMatch(/a key must be text|unknown alias|duplicate key/);
      else expect(mine, text).toEqual(theirs);
    };
    fc.assert(fc.property(fc.array(slip, { minLength: 1, maxLength: 2 }), agrees), { seed: 3, numRuns: Number(process.env.RUNS ?? 400) });
  });
});

describe('the quick path for JSON', () => {
  const JSON_SAMPLE = '{"name":10,"a":[1,5,2,true,"x, y"],\n "b":{"a":null,"<<":{"c":-0.5},"userData":[1e+21,"\\n"]}}';

  it('takes what programs write', () => {
    for (const indent of [0, 2, '\t']) expect(readJson(JSON.stringify(JSON.parse(JSON_SAMPLE), null, indent))).toEqual(JSON.parse(JSON_SAMPLE));
  });

  it.each([
    '{"a":1,"a":1}',
    '{"a":1,"\\u0061":2}',
    '{"name":1.0}',
    '{"a":[1,5, 2]}',
    '{"a":[1,5 ,2]}',
    '{"a":1e999}',
    `{"a":${'['.repeat(100)}${']'.repeat(100)}}`,
  ])('leaves %s to the yaml package', (text) => expect(readJson(text)).toBeUndefined());

  it('gives what the yaml package would, or nothing', () => {
    const slip = fc.tuple(fc.nat(JSON_SAMPLE.length), fc.nat(1), fc.constantFrom('', ...' \t\n,0.5abe-', '"a":1,'));
    const agrees = (slips) => {
      const text = slips.reduce((before, [at, cut, put]) => before.slice(0, at) + put + before.slice(at + cut), JSON_SAMPLE);
      const quick = readJson(text);
      fc.pre(quick !== undefined);
      expect(quick, text).toEqual(toPlain(readTree(text)));
    };
    fc.assert(fc.property(fc.array(slip, { minLength: 1, maxLength: 3 }), agrees), { seed: 4, numRuns: Number(process.env.RUNS ?? 500) });
  });
});
