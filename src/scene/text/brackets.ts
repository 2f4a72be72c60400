// The quick reader of JSON, and of what YAML writes in brackets.
import { describe } from '../../input/checks';
import { type Cursor, Unusual } from './cursor';
import type { Grower } from './grower';
import type { Entry, Node } from './tree';

/** An alias, a scalar on one line, or anything in brackets. */
export function readInline(cursor: Cursor, grower: Grower, inBrackets: boolean): Node {
  const { at, next } = cursor;
  if (next === '[') return readList(cursor, grower);
  if (next === '{') return readMap(cursor, grower);
  const alias = cursor.name('*');
  if (alias !== undefined) return grower.alias(at, alias);
  const word = cursor.word(inBrackets);
  if (!word) throw expected(cursor, 'a value');
  return grower.scalar(at, word.text, word.bare);
}

function expected({ at, next }: Cursor, what: string): Unusual {
  if (next === '') return new Unusual(at, `the file ends where ${what} should be. Was it cut short?`);
  return new Unusual(at, ',]}'.includes(next) ? `expected ${what}, got ${describe(next)}.` : '');
}

function readValue(cursor: Cursor, grower: Grower, key?: string): Node {
  cursor.skipSpaces();
  let anchor = cursor.name('&');
  const { at } = cursor;
  const color = cursor.color(key, anchor);
  if (color !== undefined) return grower.anchor(anchor, grower.scalar(at, color, false));
  cursor.skipGap();
  anchor ??= cursor.name('&');
  const isEmpty = key !== undefined && (cursor.next === ',' || cursor.next === '}');
  return grower.anchor(anchor, isEmpty ? grower.scalar(at, '', true) : readInline(cursor, grower, true));
}

/** Moves to the next item and says so, or else past the closing bracket. */
function hasItem(cursor: Cursor, opening: number, closing: string, isFirst: boolean): boolean {
  const end = cursor.at;
  cursor.skipGap();
  const hasComma = !isFirst && cursor.next === ',';
  if (hasComma) {
    cursor.at++;
    cursor.skipGap();
  }
  if (cursor.next === closing) {
    cursor.at++;
    return false;
  }
  if (cursor.next === '') throw new Unusual(opening, `this bracket is never closed. Add a "${closing}", unless the file was cut short.`);
  if (isFirst || hasComma) return true;
  throw new Unusual(end, `expected a comma or the closing "${closing}" here, got ${describe(cursor.next)}.`);
}

function readList(cursor: Cursor, grower: Grower): Node {
  const at = cursor.at++;
  const items: Node[] = [];
  grower.open(at);
  while (hasItem(cursor, at, ']', items.length === 0)) items.push(readValue(cursor, grower));
  return grower.list(at, items);
}

function readMap(cursor: Cursor, grower: Grower): Node {
  const at = cursor.at++;
  const entries: Entry[] = [];
  grower.open(at);
  while (hasItem(cursor, at, '}', entries.length === 0)) {
    const key = cursor.word(true);
    if (!key) throw expected(cursor, 'a key');
    const end = cursor.at;
    cursor.skipGap();
    if (cursor.next === ':') {
      cursor.at++;
      entries.push({ key, value: readValue(cursor, grower, key.text) });
    } else if (cursor.next === ',' || cursor.next === '}') entries.push({ key, value: grower.scalar(key.at, '', true) });
    else throw new Unusual(end, `expected a colon after the key ${describe(key.text)}.`);
  }
  return grower.map(at, entries);
}
