// A text file as editors save it. Every runtime has TextDecoder, though the language does not.
/* global TextDecoder */

/** Where a file stops being readable text, and why. */
export interface Garbled {
  at: number;
  reason: string;
}

/** Its lines end in `\n` alone, and it has no byte-order mark. */
export interface Decoded {
  text: string;
  garbled?: Garbled;
}

const tidy = (text: string): string => text.replace(/^\ufeff+/, '').replace(/\r\n?/g, '\n');

/** Without a mark, the first zero byte tells: UTF-8 text has none, and in UTF-16 it is the high half of an ASCII character. */
function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const zero = bytes.subarray(0, 256).indexOf(0);
  return zero < 0 ? 'utf-8' : zero % 2 === 1 ? 'utf-16le' : 'utf-16be';
}

function decodeBytes(bytes: Uint8Array): Decoded {
  const encoding = encodingOf(bytes);
  let text;
  try {
    text = tidy(new TextDecoder(encoding, { fatal: true }).decode(bytes));
  } catch {
    text = tidy(new TextDecoder(encoding).decode(bytes));
    return { text, garbled: { at: text.indexOf('\ufffd'), reason: `the file's encoding is not UTF-8 or UTF-16, or it is not text. Save it as UTF-8.` } };
  }
  const at = text.indexOf('\0');
  return at < 0
    ? { text }
    : { text, garbled: { at, reason: `there is a zero byte here, so the file's encoding is UTF-32, or it is not text. Save it as UTF-8.` } };
}

export function decode(source: string | Uint8Array): Decoded {
  if (typeof source !== 'string') return decodeBytes(source);
  const text = tidy(source);
  const misread = (at: number, what: string): Decoded => ({ text, garbled: { at, reason: `${what}. Pass the file's bytes instead, or save it as UTF-8.` } });
  if (text.startsWith('\u00ef\u00bb\u00bf')) return misread(0, 'this is UTF-8 that was decoded as Latin-1');
  const zero = text.indexOf('\0');
  return zero < 0 ? { text } : misread(zero, 'this text holds zero bytes, as UTF-16 does when it is decoded as UTF-8');
}

/** Both count from 1. */
export function lineAndColumn(text: string, at: number): [line: number, column: number] {
  let [line, start] = [1, 0];
  for (let end = text.indexOf('\n'); end >= 0 && end < at; end = text.indexOf('\n', start)) [line, start] = [line + 1, end + 1];
  return [line, at - start + 1];
}
