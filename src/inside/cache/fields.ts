// What decides a world's future, or its events, and is neither in its description nor in the kernel's tables. It is stored as JSON.
import { between, type Check, flag, listOf, optional, wholeBetween } from '../../input/checks';
import { limits } from '../../input/limits';
import { record } from '../../input/options';
import { finite, nonNegative } from '../../input/quantities';
import { MOST_SCALE } from '../../input/skins';
import { clamp } from '../../math/clamp';

const MOST_ITEMS = 1e8;

function schemaOfFields() {
  const id = wholeBetween(0, MOST_ITEMS);
  const list = <T>(item: Check<T>): Check<T[]> => listOf(item, MOST_ITEMS);
  /** From 0 among the shapes of its body, from -2 down among the former shapes, and -1 for none. */
  const shape = wholeBetween(-MOST_ITEMS, limits.shapesPerBody);
  const seconds = between(-1e9, 1e9);
  /** Twelve numbers for each joint. A sudden turn mixes them, and so may take a pose somewhat beyond the limits of those that are given. */
  const poses: Check<number[]> = (value, call, field) =>
    list(between(-1e17, 1e17))(value, call, field).map((number, i) => (i % 12 < 9 ? clamp(number, -4 * MOST_SCALE, 4 * MOST_SCALE) : number));
  const timeline = record({
    poses,
    start: seconds,
    end: seconds,
    turnEnd: seconds,
    isGiven: flag,
    isTurnGiven: flag,
    isPosed: flag,
  });
  return record({
    clock: record({ leftover: between(0, 1e3), alpha: between(0, 1), timeAtChange: nonNegative, ticksAtChange: wholeBetween(0, Number.MAX_SAFE_INTEGER) }),
    /** Whether a listener stored it. */
    isStepping: flag,
    // The kernel's id of each thing, in the order of the world's lists.
    ground: id,
    particles: list(id),
    bodies: list(id),
    constraints: list(id),
    joints: list(id),
    couplings: list(id),
    vehicles: list(id),
    characters: list(id),
    /** `vertices` has the vertex at which each particle is drawn. The description rounds both compliances, which are 0 here if they are infinite. */
    surfaces: list(record({ id, vertices: list(id), shearCompliance: nonNegative, timeline: optional(timeline) })),
    ropes: list(record({ id, flexibility: nonNegative, flexibleLength: between(Number.MIN_VALUE, 1e16), seconds: finite, steady: between(-1e16, 1e16) })),
    /** The keys of the parts of each, in the order in which they were made. A description lists them kind by kind. */
    assemblies: list(list(wholeBetween(0, Number.MAX_SAFE_INTEGER))),
    /** `constraint` is an index. */
    winches: list(record({ constraint: id, seconds: finite, steady: between(-1e16, 1e16), isRunning: flag })),
    /** Deformables, by id. */
    stale: list(id),
    /** Ropes, by index. */
    reeling: list(id),
    // The ends of touches, and the sleepers, are the ids of nodes. `doubtful` holds indices of touches.
    watched: wholeBetween(0, 7),
    touches: list(record({ a: id, b: id, sensor: id, shapeA: shape, shapeB: shape, pairs: wholeBetween(-MOST_ITEMS, MOST_ITEMS), isKnown: flag })),
    doubtful: list(id),
    hasSleepListener: flag,
    sleepers: list(id),
  });
}

export type Fields = ReturnType<ReturnType<typeof schemaOfFields>>;

export const parseFields = (json: string): Fields => schemaOfFields()(JSON.parse(json), 'deserialize', 'cache');
