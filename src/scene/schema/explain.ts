// Puts what the schema refused into words.
import { describe } from '../../input/checks';
import { nearest } from '../../input/options';
import { DataFault, type Path } from '../data';
import { findLookalike } from '../text/lookalikes';
import type { Wrong } from './fields';
import { KeyFault } from './keys';

/** What people call an option that edit distance would not find. */
const SYNONYMS = new Map(
  Object.entries({
    rotation: 'quaternion',
    orientation: 'quaternion',
    angle: 'quaternion',
    weight: 'mass',
    bounce: 'restitution',
    bounciness: 'restitution',
    elasticity: 'restitution',
    stiffness: 'compliance',
    speed: 'velocity',
    id: 'name',
    fixed: 'pinned',
    static: 'pinned',
    dt: 'fixedDt',
    timestep: 'fixedDt',
    from: 'a',
    to: 'b',
    springs: 'constraints',
    objects: 'bodies',
    body: 'bodies',
  }),
);

const spellPath = (path: Path): string => path.map((step, i) => (typeof step === 'number' ? `[${step}]` : i > 0 ? `.${step}` : step)).join('') || 'a scene';

const valueAt = (plain: unknown, path: Path): unknown => path.reduce((value, step) => (value as Record<string, unknown> | undefined)?.[step], plain);

function unknownKey(path: Path, known: string[]): string {
  const key = String(path.at(-1));
  const synonym = SYNONYMS.get(key.toLowerCase());
  const guess = `Did you mean "${synonym !== undefined && known.includes(synonym) ? synonym : nearest(key, known)}"?`;
  const lookalike = findLookalike(key);
  const advice = lookalike ? `${lookalike.advice}.` : /[:=]/.test(key) ? 'Write "key: value", with a space after the colon.' : guess;
  if (path.length === 1) return `unknown key ${describe(key)}. ${advice} Keep templates and notes under "templates".`;
  return `unknown key ${describe(key)} in ${spellPath(path.slice(0, -1))}. ${advice}`;
}

export function explain({ why, path }: Wrong, plain: unknown): DataFault {
  if ('known' in why) return new KeyFault(path, unknownKey(path, why.known));
  const field = spellPath(path);
  if ('complaint' in why) return new DataFault(path, `${field} ${why.complaint}`);
  const value = valueAt(plain, path);
  if (value === undefined) return new DataFault(path, `${field} is required. Give it ${why.wanted}.`);
  if (value === null) return new DataFault(path, `${field} has no value. Give it ${why.wanted}, or remove it.`);
  const lookalike = typeof value === 'string' ? findLookalike(value) : undefined;
  const advice = lookalike ? `${lookalike.advice}.` : why.advice;
  return new DataFault(path, `${field} must be ${why.wanted}, got ${describe(value)}.${advice ? ` ${advice}` : ''}`);
}
