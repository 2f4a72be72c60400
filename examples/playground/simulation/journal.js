/** Lines that the console keeps, and the characters of each. */
const MOST_LINES = 300;
const LONGEST_LINE = 2000;

/** What a run has printed and what stopped its script, each with its tick, so that a rewind can hide them. */
export class Journal {
  /** Each `{ tick, text }`. */
  lines = [];
  /** `{ tick, error }`. */
  failure;

  print(tick, text) {
    this.lines.push({ tick, text: text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text });
    if (this.lines.length > MOST_LINES) this.lines.shift();
  }

  dropAfter(last) {
    this.lines = this.lines.filter(({ tick }) => tick <= last);
    if (this.failure?.tick > last) this.failure = undefined;
  }
}
