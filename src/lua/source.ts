/* global TextEncoder */
import { wrongType } from '../input/checks';
import { decode, lineAndColumn } from '../input/decode';
import { LuaError } from './error';
import { luaLimits } from './limits';

/** A Lua string may hold U+0000. UTF-16 with no mark, and UTF-32, show one within this many characters. */
const NUL_FREE_LENGTH = 4;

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
    const { text, garbled } = decode(given, NUL_FREE_LENGTH);
    if (garbled) throw new LuaError(name, lineAndColumn(text, garbled.at)[0], garbled.reason);
    this.text = text.replace(/^#.*/, '');
  }

  /** Whether the script could reach the global `name` at all. It cannot load code, so it must spell that or the table of globals. */
  mayUse(name: string): boolean {
    return new RegExp(`\\b(${name}|_G|_ENV)\\b`).test(this.text);
  }

  /** Whether it calls a method or a field of this name anywhere. */
  calls(name: string): boolean {
    return new RegExp(`[:.]\\s*${name}\\s*\\(`).test(this.text);
  }

  /** The first line that gives the global `name` a value, as far as the text shows. */
  lineThatSets(name: string): number | undefined {
    if (!/^\w+$/.test(name)) return undefined;
    const index = this.text.search(new RegExp(`(?<!local[ \\t]{1,9})\\b(function[ \\t]+${name}\\b|${name}[ \\t]*=(?!=))`));
    return index < 0 ? undefined : lineAndColumn(this.text, index)[0];
  }

  /** Lua names only the first byte of a character that has no place in code, such as one pasted from a word processor or a terminal. */
  explain(error: LuaError): LuaError {
    if (error.line === undefined || !/near '<\\\d+>'$/.test(error.reason)) return error;
    const line = this.text.split('\n', error.line)[error.line - 1];
    const stray = /[^\t\v\f -~]/u.exec(line.replace(/"[^"]*"|'[^']*'/g, ''))?.[0];
    if (!stray) return error;
    const code = (stray.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
    const shown = /\p{Cc}/u.test(stray) ? 'a control character' : stray;
    return new LuaError(
      this.name,
      error.line,
      `${shown} (U+${code}) may stand only in a string or a comment. Use plain quotes, spaces and signs, and names in a to z.`,
    );
  }
}
