// From the text of a file to its elements, each with its line.
import { parseXml, XmlElement, XmlError, XmlText } from '@rgrove/parse-xml';
import { describe } from '../../input/checks';
import { decode, lineAndColumn } from '../../input/decode';
import { MjcfError, type Place } from './error';
import { mjcfLimits } from './limits';

export interface Element extends Place {
  readonly tag: string;
  readonly attributes: Readonly<Record<string, string>>;
  children: Element[];
}

/** What the files of one model have used of the limits. */
export interface Budget {
  size: number;
  elements: number;
}

/** MuJoCo's parser lets a comment hold "--", and a declaration follow blanks and comments. XML does not, so both are blanked. */
const COMMENT_OR_DECLARATION = /<!--[^]*?(?:-->|$)|<\?xml\s[^<>]*\?>/g;
/** That parser also takes a bare "&" as it stands. */
const BARE_AMPERSAND = /&(?!#?\w{1,32};)/g;

function tidy(text: string, file: string): string {
  const blanked = text.replace(COMMENT_OR_DECLARATION, (found, at: number) => {
    if (found.endsWith('-->') || found.endsWith('?>')) return found.replace(/[^\n]+/g, ' ');
    throw new MjcfError({ file, line: lineAndColumn(text, at)[0] }, 'this is not valid XML: a comment begins here, and has no "-->" to end it.');
  });
  return blanked.replace(BARE_AMPERSAND, '&amp;');
}

const tooMuch = (place: Place, limit: keyof typeof mjcfLimits): MjcfError =>
  new MjcfError(place, `the model is too ${limit === 'nesting' ? 'deeply nested' : 'large'}: mjcfLimits.${limit} is ${mjcfLimits[limit]}.`);

function parse(text: string, file: string): XmlElement {
  try {
    return parseXml(text, { includeOffsets: true }).root as XmlElement;
  } catch (cause) {
    // The parser recurses.
    if (!(cause instanceof XmlError)) throw tooMuch({ file, line: 1 }, 'nesting');
    const [reason] = cause.message.split(/ \(line \d+, column/);
    const hint = /[\u2018-\u201f]/.test(text.split('\n')[cause.line - 1] ?? '') ? ' This line has typographic quotes: write straight ones.' : '';
    throw new MjcfError({ file, line: cause.line }, `this is not valid XML: ${reason}.${hint}`, cause);
  }
}

/** `depth` is that of the element in whose place the root stands. */
export function readXml(source: string | Uint8Array, file: string, budget: Budget, depth: number): Element {
  if ((budget.size += source.length) > mjcfLimits.size) throw tooMuch({ file, line: 1 }, 'size');
  const { text: decoded, garbled } = decode(source);
  if (garbled) throw new MjcfError({ file, line: lineAndColumn(decoded, garbled.at)[0] }, garbled.reason);
  const text = tidy(decoded, file);
  if (text.trim() === '') throw new MjcfError({ file, line: 1 }, 'the file is empty. It must hold a <mujoco> element.');
  // They are counted first, because the parser would take a gigabyte for the millions that fit in a file.
  for (const { index } of text.matchAll(/<[^/!?]/g)) {
    if (++budget.elements > mjcfLimits.elements) throw tooMuch({ file, line: lineAndColumn(text, index)[0] }, 'elements');
  }
  // Elements come in the order of the text, so one pass counts all lines.
  let [line, lineEnd] = [0, -1];
  const placeAt = (at: number): Place => {
    for (; lineEnd < at; line++) lineEnd = text.indexOf('\n', lineEnd + 1) >>> 0;
    return { file, line };
  };
  const convert = ({ name, attributes, children, start }: XmlElement, level: number): Element => {
    const element: Element = { ...placeAt(start), tag: name, attributes, children: [] };
    if (level > mjcfLimits.nesting) throw tooMuch(element, 'nesting');
    for (const child of children) {
      if (child instanceof XmlElement) element.children.push(convert(child, level + 1));
      // A tag that has lost its "<" would vanish in silence.
      else if (child instanceof XmlText && child.text.includes('=')) {
        throw new MjcfError(placeAt(child.start + child.text.search(/\S/)), `the text ${describe(child.text.trim())} is in no tag. Is a "<" missing?`);
      }
    }
    return element;
  };
  return convert(parse(text, file), depth);
}
