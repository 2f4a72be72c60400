// What word processors and keyboards put in the place of YAML's own marks.

const LOOKALIKES: [RegExp, string][] = [
  [/[\u2018-\u201f\u00ab\u00bb]/, 'is a typographic quote. Type a straight one: "'],
  [/[\u2010-\u2015\u2212\uff0d]/, 'is a typographic minus or dash. Type a plain one: -'],
  [/[\u00a0\u2000-\u200b\u202f\u2060\u3000\ufeff]/, 'is a no-break, wide or invisible space. Type a plain space'],
  [/[\uff01-\uff5e]/, 'is a full-width character. Type the plain one'],
];

/** The first in a text, and what to do about it. */
export function findLookalike(text: string): string | undefined {
  for (const [pattern, advice] of LOOKALIKES) {
    const at = text.search(pattern);
    if (at >= 0) return `"${text[at]}" (U+${text.charCodeAt(at).toString(16).toUpperCase().padStart(4, '0')}) ${advice}`;
  }
  return undefined;
}
