/* global TextDecoder, TextEncoder */
import { wrongType } from '../input/checks';
import { LuaError } from './error';
import { luaLimits } from './limits';

const ENCODING_OF_MARK: Record<string, string | undefined> = { '255,254': 'utf-16le', '254,255': 'utf-16be' };
const LINE_END = /\r\n?|\n/;

const lineAt = (text: string, index: number): number => text.slice(0, index).split(LINE_END).length;

/** A script's text as Lua's parser takes it, with every line where it was. */
export class Source {
  readonly text: string;

  constructor(
    source: unknown,
    readonly name: string,
  ) {
    const bytes = ArrayBuffer.isView(source) ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength) : undefined;
    if (!bytes && typeof source !== 'string') throw wrongType('runLua', 'source', 'a string or a Uint8Array', source);
    const given = bytes ?? (source as string);
    if (given.length > luaLimits.sourceBytes || (!bytes && new TextEncoder().encode(source as string).length > luaLimits.sourceBytes)) {
      throw new LuaError(name, undefined, `the script is longer than the limit of ${luaLimits.sourceBytes} bytes.`);
    }
    const text = typeof given === 'string' ? given : this.decode(given);
    this.refuseWide(text);
    this.text = text.replace(/^\uFEFF+/, '').replace(/^#.*/, '');
  }

  /** Whether the script could reach the global `name` at all. It cannot load code, so it must spell that or the table of globals. */
  mayUse(name: string): boolean {
    return new RegExp(`\\b(${name}|_G|_ENV)\\b`).test(this.text);
  }

  /** The first line that gives the global `name` a value, as far as the text shows. */
  lineThatSets(name: string): number | undefined {
    if (!/^\w+$/.test(name)) return undefined;
    const index = this.text.search(new RegExp(`(?<!local[ \\t]{1,9})\\b(function[ \\t]+${name}\\b|${name}[ \\t]*=(?!=))`));
    return index < 0 ? undefined : lineAt(this.text, index);
  }

  /** Lua names only the first byte of a character that has no place in code, such as one pasted from a word processor. */
  explain(error: LuaError): LuaError {
    if (error.line === undefined || !/near '<\\[12]\d\d>'$/.test(error.reason)) return error;
    const line = this.text.split(LINE_END, error.line)[error.line - 1];
    const stray = /\P{ASCII}/u.exec(line.replace(/"[^"]*"|'[^']*'/g, ''))?.[0];
    if (!stray) return error;
    const code = (stray.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
    return new LuaError(
      this.name,
      error.line,
      `${stray} (U+${code}) may stand only in a string or a comment. Use plain quotes, spaces and signs, and names in a to z.`,
    );
  }

  private refuseWide(text: string): void {
    if (!text.slice(0, 4).includes('\0')) return;
    throw new LuaError(this.name, 1, 'this looks like UTF-16 that was read as UTF-8, or has no byte-order mark. Save the script as UTF-8.');
  }

  private decode(bytes: Uint8Array): string {
    const encoding = ENCODING_OF_MARK[bytes.subarray(0, 2).join()] ?? 'utf-8';
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
      const text = new TextDecoder(encoding).decode(bytes);
      this.refuseWide(text);
      throw new LuaError(this.name, lineAt(text, text.indexOf('\uFFFD')), `this line is not valid ${encoding.toUpperCase()}. Save the script as UTF-8.`);
    }
  }
}
