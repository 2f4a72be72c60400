// In brackets, a decimal comma is valid YAML with another meaning.
import { describe } from '../../input/checks';
import { type Entry, type Node, type Scalar, TextFault } from './tree';

/** Whether only a comma parts two values that would together be a number. */
const isSplitNumber = (whole: Scalar, fraction: Scalar): boolean =>
  fraction.at === whole.at + whole.text.length + 1 && whole.bare && fraction.bare && /^[-+]?\d+$/.test(whole.text) && /^\d/.test(fraction.text);

function decimalComma(whole: Scalar, fraction: Scalar, advice = ''): TextFault {
  const joined = (mark: string): string => describe(whole.text + mark + fraction.text);
  return new TextFault(whole.at, `${joined(',')} looks like a decimal comma. Write ${joined('.')}${advice}.`);
}

/** `{ mass: 1,5 }` is a mass of 1, and a key "5" with no value. */
export function assertNoSplitValue(entries: Entry[]): void {
  for (let i = 1; i < entries.length; i++) {
    const { key, value } = entries[i];
    if (value.kind !== 'scalar' || value.text !== '' || !value.bare) continue;
    const before = entries[i - 1].value;
    if (before.kind === 'scalar' && isSplitNumber(before, key)) throw decimalComma(before, key);
  }
}

/** `[1,5,2]` is three numbers, but in `[1,5, 2]` the commas are of two kinds. */
export function assertNoSplitItem(items: Node[]): void {
  let [split, isSpaced] = [0, false];
  for (let i = 1; i < items.length; i++) {
    const [before, item] = [items[i - 1], items[i]];
    if (before.kind !== 'scalar' || item.kind !== 'scalar') return;
    isSpaced ||= before.bare && item.at !== before.at + before.text.length + 1;
    if (split === 0 && isSplitNumber(before, item)) split = i;
  }
  if (split > 0 && isSpaced) throw decimalComma(items[split - 1] as Scalar, items[split] as Scalar, ', or put a space after the comma if they are two numbers');
}
