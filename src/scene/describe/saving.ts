// What the descriptions of all kinds share: references, names and userData, and leaving out what is the default.
import { type HandleOptions, limits, type Thing, type Vec3, type World } from '../../index';
import { describe } from '../../input/checks';
import type { StreamState } from '../../inside';
import { type ColliderData, type Kind, LISTS, type Member, type Reference } from '../data';
import { kindOf } from '../kinds';
import { encodeUserData } from '../user-data';
import type { ShapeTable } from './shapes';

/** An object that is reached in many ways is written out each time, so this bounds them all together. */
const MOST_USER_VALUES = 10_000_000;

export const listed = ({ x, y, z }: Vec3): number[] => [x + 0, y + 0, z + 0];

/** Cut back to a length that an option may have. Rounding, or a pin that was moved, can leave a speed above that. */
export const atMost = (vector: Vec3, length: number): Vec3 => (vector.length() <= length ? vector : vector.scale((0.999999 * length) / vector.length()));

const isSame = (a: unknown, b: unknown): boolean =>
  a === b || (Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((item, i) => item === b[i]));

/** Without the fields that are undefined, or as in `defaults`. */
export function trimmed<T extends object>(fields: T, defaults: Partial<Record<keyof T, unknown>> = {}): T {
  const kept: Partial<T> = {};
  for (const key in fields) {
    const value = fields[key];
    if (value !== undefined && !isSame(value, defaults[key])) kept[key] = (value === 0 ? 0 : value) as typeof value;
  }
  return kept as T;
}

/** What a file cannot hold. */
export class Unsavable extends TypeError {}

export class Saving {
  private userValues = 0;

  /** `call` is what errors begin with. */
  constructor(
    readonly world: World,
    readonly call: string,
    readonly hasUserData: boolean,
    readonly shapes: ShapeTable,
    readonly colliders: ColliderData[],
    readonly streams: readonly StreamState[],
  ) {}

  refer(thing: Thing): Reference {
    return thing.name ?? ({ [kindOf(thing) as Kind]: thing.index } as Reference);
  }

  member(thing: Thing): Member {
    return thing.name ?? thing.index;
  }

  /** Between its name and its userData. */
  item<T extends object>(thing: Thing, fields: T, defaults?: Partial<Record<keyof T, unknown>>): T & HandleOptions {
    const userData = thing.userData === undefined ? undefined : this.encode(thing, 'userData', thing.userData);
    return trimmed({ name: thing.name, ...fields, userData }, defaults);
  }

  encode(owner: Thing, field: string, value: unknown): unknown {
    if (!this.hasUserData) return undefined;
    const refuse = (where: string, what: string): never =>
      this.refuse(owner, `${where} is ${what}`, 'Make it plain data, or leave all such data out with { userData: false }.');
    return encodeUserData(value, field, {
      refer: (thing) => (!thing.removed && this.world[LISTS[kindOf(thing) as Kind]][thing.index] === thing ? this.refer(thing) : undefined),
      count: () => {
        if (++this.userValues > MOST_USER_VALUES) refuse(field, `past the ${MOST_USER_VALUES} values that a file may hold`);
      },
      refuse,
    });
  }

  /** A length or a point that the world worked out can be further than any that may be given. */
  assertNear(owner: Thing, field: string, metres: readonly number[]): void {
    if (metres.every((part) => Math.abs(part) <= limits.coordinate)) return;
    this.refuse(owner, `${field} passes the limit of ${limits.coordinate} m`, 'Remove it first.');
  }

  refuse(owner: Thing, fault: string, fix: string): never {
    const kind = kindOf(owner) as Kind;
    const which = owner.name === undefined ? `${LISTS[kind]}[${owner.index}]` : `the ${kind} ${describe(owner.name)}`;
    throw new Unsavable(`${this.call}: a file cannot hold ${which}, because its ${fault}. ${fix}`);
  }
}
