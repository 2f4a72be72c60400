// What all builders accept, and how they check it.
import { anything, flag, text, wrongType } from '../input/checks';
import { limits } from '../input/limits';
import { bits, color, friction, gravityScale, group, MIX_OPTIONS, share } from '../input/quantities';
import type { Vec3Like } from '../math/vec3';
import { velocity } from '../math/vectors';
import { type Assembly, type AssemblyOptions, type HandleOptions, type MaterialOptions, World } from '../world';

/** What every builder accepts. `name` and `userData` go to the assembly, and the rest to each of its particles. */
export interface BuilderOptions extends MaterialOptions, HandleOptions {
  /** Metres per second. Default: (0, 0, 0). */
  velocity?: Vec3Like;
  /** What the world's gravity is multiplied by. Default: 1. */
  gravityScale?: number;
  /** Whether their contacts with other particles and with the ground fire events. Default: false. */
  contactEvents?: boolean;
}

export const BODY_PART_OPTIONS = {
  friction,
  restitution: share,
  ...MIX_OPTIONS,
  layer: bits,
  mask: bits,
  group,
  enabled: flag,
  color,
  velocity,
  gravityScale,
  name: text,
  userData: anything,
};

export const BUILDER_OPTIONS = { ...BODY_PART_OPTIONS, contactEvents: flag };

export function assertWorld(world: unknown, call: string): void {
  if (!(world instanceof World)) throw wrongType(call, 'world', 'a World', world);
}

/** As `world.addAssembly`, but what is refused names the builder that the user called, and not the calls that it makes. */
// eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- Extra is what a callback returns
export function assemble<Extra extends object | void = void>(
  world: World,
  call: string,
  options: AssemblyOptions,
  build: (assembly: Assembly) => Extra,
): Extra extends object ? Assembly & Extra : Assembly {
  return inNameOf(call, () => world.addAssembly(options, build));
}

/** What `act` refuses names `call`. */
export function inNameOf<Result>(call: string, act: () => Result): Result {
  try {
    return act();
  } catch (cause) {
    if (!(cause instanceof RangeError || cause instanceof TypeError)) throw cause;
    throw new (cause instanceof RangeError ? RangeError : TypeError)(cause.message.replace(/^\w+(?=: )/, call), { cause });
  }
}

/** Below this many parts, it is quicker to build and take back than to copy the world's lists for counting. */
const FEW_PARTS = 10_000;

/** Refuses at once what would pass the world's limits only after a long build. */
export function assertRoom(world: World, call: string, particles: number, constraints: number): void {
  if (particles + constraints < FEW_PARTS) return;
  for (const [kind, more] of [
    ['particles', particles],
    ['constraints', constraints],
  ] as const) {
    const total = world[kind].length + more;
    if (total > limits[kind]) throw new RangeError(`${call}: a world holds at most ${limits[kind]} ${kind}, and this would make ${total}.`);
  }
}

/** One of `count` equal shares of a mass. No particle has less than one. */
export function shareMass(total: number, count: number, call: string): number {
  if (total / count >= limits.leastMass) return total / count;
  throw new RangeError(`${call}: mass must be at least ${+(count * limits.leastMass).toPrecision(6)} for this many particles, got ${total}.`);
}

/** The mass at each place of a row or a grid. If it `isStiff`, a particle has half for each border that it is on, or a coarse one would droop more than a fine one. */
export function massesAlong(counts: number[], total: number, isStiff: boolean, call: string): (...place: number[]) => number {
  const parts = counts.reduce((product, count) => product * (isStiff ? 2 * (count - 1) : count), 1);
  const least = shareMass(total, parts, call);
  return (...place) => place.reduce((mass, at, axis) => (isStiff && at % (counts[axis] - 1) > 0 ? 2 * mass : mass), least);
}

/** Gives `own` properties that read and write those of `source`. */
export function forward<Own extends object, Source, Key extends keyof Source>(own: Own, source: Source, keys: Key[]): Own & Pick<Source, Key> {
  for (const key of keys) Object.defineProperty(own, key, { enumerable: true, get: () => source[key], set: (value: Source[Key]) => (source[key] = value) });
  return own as Own & Pick<Source, Key>;
}
