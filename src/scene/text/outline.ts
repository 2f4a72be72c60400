// The quick reader of indented YAML. It knows the forms that scenes are made of, and hands any other entry to the `yaml` package,
// which takes some thirty times as long, and 150 bytes of memory for each character.
import { readInline } from './brackets';
import { Cursor, Unusual } from './cursor';
import { Grower } from './grower';
import { readInFull } from './in-full';
import { type Entry, type Node, type Scalar, TextFault } from './tree';

/** The column at the end of the document. */
const END = -1;
const DIRECTIVE = /%.*/y;

class Outline {
  private readonly cursor: Cursor;
  private readonly grower = new Grower();
  /** Of what the cursor is at, between entries. */
  private column = 0;

  constructor(private readonly text: string) {
    this.cursor = new Cursor(text);
  }

  document(): Node {
    const { cursor } = this;
    cursor.isJson = true;
    do cursor.skipGap();
    while (cursor.take(DIRECTIVE));
    if (cursor.sees('---')) cursor.at += 3;
    cursor.skipGap();
    cursor.isJson = cursor.next === '{' || cursor.next === '[';
    if (!cursor.isJson) this.nextLine();
    const root =
      this.column === END
        ? this.grower.scalar(0, '', true)
        : this.orInFull(
            END,
            () => this.nested(END),
            (node) => node,
          );
    if (this.column !== END) throw this.misplaced();
    const end = cursor.at;
    for (; cursor.sees('---') || cursor.sees('...'); cursor.skipGap()) cursor.at += 3;
    if (cursor.next !== '') throw new TextFault(end, 'a second document begins here, and a scene is one. Remove this line and join them, or make two files.');
    return root;
  }

  /** Moves to the next thing that is not a gap, which must begin its line. */
  private nextLine(): void {
    const { cursor, text } = this;
    cursor.skipGap();
    const start = text.lastIndexOf('\n', cursor.at - 1) + 1;
    this.column = cursor.next === '' || (cursor.at === start && (cursor.sees('---') || cursor.sees('...'))) ? END : cursor.at - start;
    for (let at = start; at < start + this.column; at++) {
      if (text[at] === '\t') throw new TextFault(at, 'there is a tab in the indentation. Indent YAML with spaces.');
    }
  }

  private misplaced(): TextFault {
    return new TextFault(
      this.cursor.at,
      'the indentation of this line matches nothing above it. Line it up with its neighbours; an item of a list begins with "- ".',
    );
  }

  /** Reads the entry at the cursor, or the whole document. `pick` takes the result from what `yaml` makes of the same lines. */
  private orInFull<T>(indent: number, quickly: () => T, pick: (node: Node) => T | undefined): T {
    const { cursor, grower } = this;
    const [start, mark, level] = [cursor.at, grower.mark, grower.level];
    try {
      return quickly();
    } catch (error) {
      if (!(error instanceof Unusual) || (cursor.isJson && cursor.hasSlashComments)) throw error;
      grower.rewind(mark, Math.max(level - 1, 0));
      const end = this.endOfEntry(start, indent);
      const result = pick(readInFull(this.text, start, end, grower, error));
      if (result === undefined) throw new TextFault(start, 'expected "key: value" here, with a space after the colon.');
      grower.level = level;
      cursor.at = end;
      this.nextLine();
      return result;
    }
  }

  /** Indentation alone bounds an entry. At its own, only a closing bracket, the value of a `?` key or a key's list goes on with it. */
  private endOfEntry(start: number, indent: number): number {
    const line = new Cursor(this.text);
    line.at = start;
    const isItem = line.sees('-');
    for (;;) {
      const end = Math.min(line.lineEnd(line.at) + 1, this.text.length);
      line.at = end;
      if (line.next === '' || line.sees('---') || line.sees('...')) return end;
      line.skipSpaces();
      const column = line.at - end;
      const goesOn = column === indent && (']}'.includes(line.next) || line.sees(':') || (!isItem && line.sees('-')));
      if (column <= indent && !goesOn && !'#\n'.includes(line.next)) return end;
    }
  }

  private key(): Scalar | undefined {
    const { cursor } = this;
    const key = cursor.word(false);
    if (!key || !cursor.sees(':')) return undefined;
    cursor.at++;
    return key;
  }

  private seesKey(): boolean {
    const { at } = this.cursor;
    const isKey = this.key() !== undefined;
    this.cursor.at = at;
    return isKey;
  }

  /** What begins at `column`, within an entry at `indent`. */
  private nested(indent: number): Node {
    const node = this.cursor.sees('-') ? this.list(this.column) : this.seesKey() ? this.map(this.column) : this.inline(indent);
    if (this.column > indent) throw this.misplaced();
    return node;
  }

  private list(indent: number): Node {
    const { cursor, grower } = this;
    const { at } = cursor;
    const items: Node[] = [];
    const item = (): Node => {
      cursor.at++;
      return this.value(indent);
    };
    grower.open(at);
    while (this.column === indent && cursor.sees('-')) items.push(this.orInFull(indent, item, (node) => (node.kind === 'list' ? node.items[0] : undefined)));
    return grower.list(at, items);
  }

  private map(indent: number): Node {
    const { cursor, grower } = this;
    const { at } = cursor;
    const entries: Entry[] = [];
    const entry = (): Entry[] => {
      if (cursor.sees('-')) throw this.misplaced();
      const key = this.key();
      if (!key) throw new Unusual(cursor.at, '');
      return [{ key, value: this.value(indent, key.text) }];
    };
    grower.open(at);
    while (this.column === indent)
      for (const one of this.orInFull(indent, entry, (node) => (node.kind === 'map' ? node.entries : undefined))) entries.push(one);
    return grower.map(at, entries);
  }

  /** What follows a key's colon, or an item's dash. */
  private value(indent: number, key?: string): Node {
    const { cursor, grower } = this;
    const afterMark = cursor.at;
    cursor.skipSpaces();
    const anchor = cursor.name('&');
    const { at } = cursor;
    const color = cursor.color(key, anchor);
    if (color !== undefined) return grower.anchor(anchor, this.endLine(indent, grower.scalar(at, color, false)));
    if ('#\n'.includes(cursor.next)) {
      this.nextLine();
      const hasValue = this.column > indent || (this.column === indent && key !== undefined && cursor.sees('-'));
      return grower.anchor(anchor, hasValue ? this.nested(indent) : grower.scalar(afterMark - 1, '', true));
    }
    if (key !== undefined || anchor !== undefined) return grower.anchor(anchor, this.inline(indent));
    this.column = indent + 1 + at - afterMark;
    return this.nested(indent);
  }

  private inline(indent: number): Node {
    return this.endLine(indent, readInline(this.cursor, this.grower, false));
  }

  private endLine(indent: number, node: Node): Node {
    const { cursor } = this;
    if (cursor.isJson) cursor.skipGap();
    else cursor.skipSpaces();
    const isEnd = cursor.isJson ? cursor.next === '' || cursor.sees('---') || cursor.sees('...') : '#\n'.includes(cursor.next);
    if (!isEnd) throw new Unusual(cursor.at, cursor.next === ':' ? '' : `unexpected "${cursor.next}" after the end of a value.`);
    this.nextLine();
    if (this.column > indent) throw new Unusual(cursor.at, this.misplaced().message);
    return node;
  }
}

export const readTree = (text: string): Node => new Outline(text).document();
