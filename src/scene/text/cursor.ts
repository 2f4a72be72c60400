// The words and the gaps of the quick reader.
import { type Scalar, TextFault } from './tree';

/** The quick reader does not know this form. If it is no YAML either, a message other than '' says what is wrong. */
export class Unusual extends TextFault {}

const [TAB, NEWLINE, SPACE, HASH, STAR, SLASH, COLON, BACKSLASH] = Array.from('\t\n #*/:\\', (character) => character.charCodeAt(0));

/** Past the end of the text a code is NaN, which is blank too. */
const isBlank = (code: number): boolean => !(code > SPACE);
const isBracketOrComma = (code: number): boolean => code === 0x2c || (code | 0x20) === 0x7b || (code | 0x20) === 0x7d;

const NEVER_FIRST = ',[]{}#&*!|>\'"%@`';
const NAME = /[^\s,[\]{}]+/y;
const COLOR = /#\w+(?=[\s,\]}]|$)/y;
const LONE_COLOR = /#(?:[\da-f]{3}){1,2}(?=[ \t]*(?:[\n,\]}]|$)|[ \t]+#)/iy;

export class Cursor {
  at = 0;
  /** The whole file is in brackets, and may have the comments of JavaScript. */
  isJson = false;
  hasSlashComments = false;

  constructor(readonly text: string) {}

  /** '' at the end. */
  get next(): string {
    return this.text.charAt(this.at);
  }

  /** Whether this mark comes next, and a blank after it. */
  sees(mark: string): boolean {
    return this.text.startsWith(mark, this.at) && isBlank(this.text.charCodeAt(this.at + mark.length));
  }

  take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  skipSpaces(): void {
    for (let code = this.text.charCodeAt(this.at); code === SPACE || code === TAB;) code = this.text.charCodeAt(++this.at);
  }

  /** Skips spaces, line ends and comments. */
  skipGap(): void {
    const { text } = this;
    for (;;) {
      const code = text.charCodeAt(this.at);
      if (code === SPACE || code === NEWLINE || code === TAB) this.at++;
      else if (code === HASH && isBlank(text.charCodeAt(this.at - 1))) this.at = this.lineEnd(this.at);
      else if (this.isSlashComment(this.at)) this.skipSlashComment();
      else return;
    }
  }

  lineEnd(from: number): number {
    const end = this.text.indexOf('\n', from);
    return end < 0 ? this.text.length : end;
  }

  /** The name after a `&` or a `*`, if that comes next. */
  name(mark: '&' | '*'): string | undefined {
    if (this.next !== mark) return undefined;
    const name = this.take(NAME)?.slice(1);
    if (!name || (mark === '&' && isBracketOrComma(this.text.charCodeAt(this.at)))) throw new Unusual(this.at, '');
    this.skipSpaces();
    return name;
  }

  /** `#ff8800` is a comment to YAML, but nobody means one right after `color:`, or as all that an anchor names. */
  color(key: string | undefined, anchor: string | undefined): string | undefined {
    if (this.next !== '#') return undefined;
    return key === 'color' ? this.take(COLOR) : anchor === undefined ? undefined : this.take(LONE_COLOR);
  }

  /** A scalar that ends on its line, and the spaces after it. */
  word(inBrackets: boolean): Scalar | undefined {
    const { at, next } = this;
    const bare = next !== '"' && next !== "'";
    const text = bare ? this.bare(inBrackets) : this.quoted(next);
    this.skipSpaces();
    return text === undefined ? undefined : { kind: 'scalar', at, text, bare };
  }

  private bare(inBrackets: boolean): string | undefined {
    const { text, at: start, next } = this;
    const stops = (code: number): boolean => isBlank(code) || (inBrackets && isBracketOrComma(code));
    if (NEVER_FIRST.includes(next) || ((next === '-' || next === '?') && stops(text.charCodeAt(start + 1)))) return undefined;
    let end = start;
    for (let at = start; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === SPACE || code === TAB) continue;
      if (code === NEWLINE || (inBrackets && isBracketOrComma(code)) || (code === HASH && end < at)) break;
      if (code === COLON ? stops(text.charCodeAt(at + 1)) : code === SLASH && text.charCodeAt(at - 1) !== COLON && this.isSlashComment(at)) break;
      end = at + 1;
    }
    this.at = end;
    return end > start ? text.slice(start, end) : undefined;
  }

  private quoted(quote: string): string {
    const { text, at: start } = this;
    const closing = quote.charCodeAt(0);
    let [end, hasEscapes] = [start + 1, false];
    for (; ; end++) {
      const code = text.charCodeAt(end);
      if (code === NEWLINE || end >= text.length) throw new Unusual(start, `this quote is not closed. End the text with ${quote}.`);
      const isEscape = quote === '"' ? code === BACKSLASH : code === closing && text.charCodeAt(end + 1) === closing;
      if (isEscape) [end, hasEscapes] = [end + 1, true];
      else if (code === closing) break;
    }
    this.at = end + 1;
    if (!hasEscapes) return text.slice(start + 1, end);
    if (quote === "'") return text.slice(start + 1, end).replaceAll("''", "'");
    try {
      return JSON.parse(text.slice(start, end + 1)) as string;
    } catch {
      throw new Unusual(start, 'this text has an unknown escape. Write a backslash as \\\\.');
    }
  }

  private isSlashComment(at: number): boolean {
    if (!this.isJson || this.text.charCodeAt(at) !== SLASH) return false;
    const second = this.text.charCodeAt(at + 1);
    return second === SLASH || second === STAR;
  }

  private skipSlashComment(): void {
    this.hasSlashComments = true;
    const end = this.text[this.at + 1] === '/' ? this.lineEnd(this.at) : this.text.indexOf('*/', this.at + 2) + 2;
    if (end < this.at + 2) throw new TextFault(this.at, 'this comment is not closed. End it with */.');
    this.at = end;
  }
}
