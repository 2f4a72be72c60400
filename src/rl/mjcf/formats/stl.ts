// STL, binary or text. The parser passes over what it does not understand, so that is refused first.
import { parseSTL } from '@amandaghassaei/stl-parser';
import type { Source } from '../files';
import { assertLength, bytesOf, DECIMAL, refuseLine, textOf, type Triangles } from './source';

const HEADER = 84;
const TRIANGLE = 50;
const BAD_VERTEX = new RegExp(String.raw`\bvertex(?!(?:\s+${DECIMAL}){3}\s+(?:vertex|endloop)\b)`);

function textVertices(source: Source): Float32Array {
  // A solid's name may hold any word.
  const text = textOf(source)
    .toLowerCase()
    .replace(/^[ \t]*((?:end)?solid).*/gm, '$1');
  if (!/^\s*solid/.test(text)) throw new Error('it is not STL as text, which begins with "solid". For a binary file, readFile must return bytes.');
  if (!text.trimEnd().endsWith('endsolid')) throw new Error('it is cut short: it does not end with "endsolid".');
  const bad = text.search(BAD_VERTEX);
  if (bad >= 0) refuseLine(text, bad, '"vertex" and three numbers, in a loop');
  const countOf = (word: RegExp): number => text.match(word)?.length ?? 0;
  const facets = countOf(/\bfacet\b/g);
  const isClosed = text.lastIndexOf('facet') === text.lastIndexOf('endfacet') + 'end'.length;
  if (!isClosed || countOf(/\bendfacet\b/g) !== facets || countOf(/\bvertex\b/g) !== 3 * facets)
    throw new Error('each facet must have three vertices and an "endfacet".');
  // As one solid, and long enough to be told from a binary file.
  return parseSTL(`${'solid'.padEnd(HEADER)}${text.replaceAll('solid', '')}endsolid`).vertices;
}

function verticesOf(source: Source): Float32Array {
  if (typeof source === 'string') return textVertices(source);
  if (source.length === 0) throw new Error('it is empty.');
  const bytes = bytesOf(source);
  const count = source.length < HEADER ? 0 : bytes.getUint32(HEADER - 4, true);
  // A binary file may begin with "solid" too. But the last byte of its count is 0, which in text is true only of UTF-16.
  const hasMark = source[0] + source[1] === 0xff + 0xfe;
  if (source.length !== HEADER + TRIANGLE * count && (hasMark || !source.subarray(0, HEADER).includes(0)) && source.length >= HEADER)
    return textVertices(source);
  assertLength(bytes, HEADER + TRIANGLE * count, `a header and ${count} triangles`);
  return parseSTL(source.slice().buffer).vertices;
}

export function readStl(source: Source): Triangles {
  const vertices = verticesOf(source);
  return { vertices, corners: new Uint32Array(vertices.length / 3).map((_, i) => i) };
}
