// The limits on positions, speeds and points. The bridge imports them too, so this file must be valid as both TypeScript and AssemblyScript.

/** Metres. At this distance an f64 still resolves a tenth of a micrometre. */
export const MOST_COORDINATE = 1e9;

/** Metres per second. It keeps every product in the solver within the range of an f32. */
export const MOST_SPEED = 1e6;

/** Radians per second. */
export const MOST_SPIN = 1e5;
/** In one contact part of a custom pair. */
export const MOST_CONTACT_POINTS = 7;
/** In one coupling, whose cost grows with their square. */
export const MOST_TERMS = 32;
