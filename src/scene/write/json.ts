import type { SceneData } from '../data';

/** JSON has no infinite numbers. The reader takes these words for them, and userData has none, since it tags its own. */
const spellInfinite = (_: string, value: unknown): unknown => (value === Infinity || value === -Infinity ? String(value) : value);

export const compactJson = (value: unknown): string => JSON.stringify(value, spellInfinite);

/** One item on a line, so that versions of a file compare well. */
export function writeJson(data: SceneData): string {
  const sections = Object.entries(data).map(([key, value]) => {
    const text = Array.isArray(value) ? `[\n${value.map((item) => `    ${compactJson(item)}`).join(',\n')}\n  ]` : compactJson(value);
    return `  "${key}": ${text}`;
  });
  return `{\n${sections.join(',\n')}\n}\n`;
}
