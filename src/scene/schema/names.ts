// Matches references to names that look the same but are not spelt the same.
import { LISTS, type Member, type SceneData } from '../data';
import { isMap } from './keys';

const SECTIONS = [...Object.values(LISTS), 'build'] as const;

/** Gives each reference in the scene the value that `renew` returns. `isMember`: a whole number can stand there. */
function renewReferences(data: SceneData, renew: (reference: Member, isMember: boolean) => Member): void {
  const at = (holder: object | undefined, keys: string[] | undefined, isMember: boolean): void => {
    const values = (holder ?? {}) as Record<string, Member | null | undefined>;
    for (const key of keys ?? Object.keys(values)) {
      const value = values[key];
      const renewed = value === undefined || value === null || Array.isArray(value) ? value : renew(value, isMember);
      if (renewed !== value) values[key] = renewed;
    }
  };
  for (const options of data.build ?? []) {
    at(options, ['from', 'to'], false);
    for (const end of [options.from, options.to]) if (isMap(end) && !('of' in end)) at(end, ['body'], true);
  }
  for (const constraint of data.constraints ?? []) at(constraint, ['a', 'b'], false);
  for (const attachment of data.attach ?? []) at(attachment, ['particle', 'body'], true);
  for (const character of data.characters ?? []) at(character, ['body'], true);
  for (const joint of data.joints ?? []) at(joint, ['a', 'b', 'after'], true);
  for (const { terms } of data.couplings ?? []) for (const term of terms) at(term, ['joint'], true);
  for (const { particles } of [...(data.surfaces ?? []), ...(data.ropes ?? [])]) at(particles, undefined, true);
  for (const { constraints } of data.ropes ?? []) at(constraints, undefined, true);
  for (const vehicle of data.vehicles ?? []) at(vehicle, ['chassis'], true);
  for (const { parts = [], labels } of data.assemblies ?? []) {
    for (const part of parts) for (const members of Object.values(part)) at(members, undefined, true);
    at(labels, undefined, false);
  }
  for (const pair of data.passThrough ?? []) at(pair, undefined, false);
}

/**
 * - é is one code point or two, depending on what typed it. A name keeps its own spelling, and references take that.
 * - `b: 7` is a place in a list, unless the file has `name: 7` with no quotes. `b: "7"` is a name, unless nothing has it.
 */
export function matchNames(data: SceneData, written: Record<string, unknown>): void {
  const [names, numerals, byNormalForm] = [new Set<string>(), new Set<number>(), new Map<string, string>()];
  for (const section of SECTIONS) {
    for (const { name } of (written[section] ?? []) as { name?: string | number | boolean | null }[]) {
      if (name === undefined || name === null) continue;
      if (typeof name === 'number') numerals.add(name);
      names.add(String(name));
      byNormalForm.set(String(name).normalize(), String(name));
    }
  }
  const match = (name: string): string => (names.has(name) ? name : (byNormalForm.get(name.normalize()) ?? name));
  renewReferences(data, (reference, isMember) => {
    if (typeof reference === 'number') return numerals.has(reference) ? String(reference) : reference;
    if (typeof reference !== 'string') return 'of' in reference ? { ...reference, of: match(reference.of) } : reference;
    return isMember && !names.has(reference) && /^(0|[1-9]\d*)$/.test(reference) ? Number(reference) : match(reference);
  });
}
