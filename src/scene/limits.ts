/** What one scene file may hold. A file that passes a limit is refused before anything is built. */
export interface SceneLimits {
  /** The longest file: bytes, or the `length` of a string. */
  readonly size: number;
  /** The most characters in one name or other text, as it is written. */
  readonly textLength: number;
  /** The most levels of lists and maps inside each other, with aliases expanded. */
  readonly nesting: number;
  /** The most keys, values, lists and maps, with aliases expanded. A text counts once more for every 64 characters. */
  readonly values: number;
  /** The most objects: the items of all its sections, and the particles, constraints, bodies and joints that its builders make. */
  readonly objects: number;
  /** The most numbers in the arrays of its hulls, meshes and height fields. Equal shapes count once. A serialized world has this limit too. */
  readonly geometry: number;
}

/** The limits of every scene file. */
export const sceneLimits: SceneLimits = /* @__PURE__ */ Object.freeze({
  size: 128 * 1024 * 1024,
  textLength: 5_000_000,
  nesting: 100,
  values: 10_000_000,
  objects: 1_000_000,
  geometry: 250_000_000,
});

/** A count as a message gives it: 1,000,000. */
export const spellCount = (count: number): string => count.toLocaleString('en-US');

export const tooManyObjects = (most: number): string => `too many objects: the limit for a scene is ${spellCount(most)}`;

/** Each bin that a focus loads costs a record and a call to the store, so a few lines of a file could otherwise ask for any amount of work. */
export const MOST_BINS = 10_000_000;

export function assertFewBins(streams: readonly { foci: readonly { radius: number }[] }[], call: string): void {
  const edges = streams.flatMap(({ foci }) => foci.map(({ radius }) => 2 * Math.ceil(radius) + 1));
  const bins = edges.reduce((sum, edge) => sum + edge * edge * edge, 0);
  if (bins > MOST_BINS)
    throw new RangeError(`${call}: the foci of a saved world may load at most ${spellCount(MOST_BINS)} bins in all, and these load ${spellCount(bins)}.`);
}
