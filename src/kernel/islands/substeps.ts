// How many substeps an island gets: a base count times a substep multiplier. Contacts and links request the multiplier
// that would keep their error small. A request fades, so the count rises at once and falls slowly.
// Islands with the same multiplier are solved together, as a batch, which keeps the four SIMD lanes full.
import { least, most } from '../math/scalar';
import { lengthOf, sub } from '../math/vector';
import { NONE } from '../memory/tables';
import { Deformable, deformableAt } from '../state/deformable';
import { NodeFlag, Traits, traitsAt } from '../state/node';
import { settings } from '../state/settings';
import { Island } from '../state/work';

/** Substeps a second at multiplier 1. */
export const BASE_RATE = 240.0;
const MULTIPLIERS = memory.data<f32>([1, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 8, 12, 16, 24, 32, 48, 64]);
export const MULTIPLIER_COUNT = 16;
/**
 * Only a deformable that bears something heavy, or whips, requests more than this multiplier.
 * It gets more as long as its island costs less than LOAD_BUDGET particles do at multiplier 1.
 */
export const MOST_MULTIPLIER: f32 = 16;
const LOAD_BUDGET: f32 = 65536;
/** The least multiplier for cloth, because its first jolt comes before it has requested anything. */
export const CLOTH_MULTIPLIER: f32 = 2;
/** Bounded cloth gets at most twice that or, if it is fine, this much for each vertex along its side. */
const BOUND_PER_ROW: f32 = 0.125;
/** It may also have this many substeps in the time that the air takes to pass a triangle, and this many in a radian of a crease's vibration. */
const FLUTTER_SUBSTEPS: f32 = 12;
const BENDING_SUBSTEPS: f32 = 4;
/** Contacts may raise an island's multiplier until the island costs as much as this many particles do at multiplier 1. */
const CONTACT_BUDGET: f32 = 8192;
const LINK_BUDGET: f32 = 3145728;
/** The finest cloth may also pass MOST_MULTIPLIER: it may have this much for each vertex along its side. */
const MULTIPLIER_PER_ROW: f32 = 0.1875;
/** In a long tick, the multiplier rises only until there are about this many substeps. */
const MOST_SUBSTEPS: f32 = 1000;
/** In those budgets, a body counts as this many particles. */
export const BODY_COST = 2;
/** The stretch beyond its compliance that an iterated link is allowed. */
export const ALLOWED_STRAIN: f32 = 0.04;
/** How fast a request fades, per second. A whip through cloth is over sooner than a pile's jostling. */
export const CONTACT_FADE: f32 = 1;
export const LINK_FADE: f32 = 3;
export const LOAD_FADE: f32 = 20;

/** The index of its multiplier. */
export function levelFor(island: Island): i32 {
  let level = 0;
  if (settings().substeps == 0) {
    const size = island.size as f32;
    const affordable = least(LINK_BUDGET / size, most(most(LOAD_BUDGET / size, MOST_MULTIPLIER), sqrt<f32>(size) * MULTIPLIER_PER_ROW));
    const forLinks = most(least(island.linkMultiplier, affordable), island.flags & NodeFlag.Cloth ? CLOTH_MULTIPLIER : 1);
    const wanted = least(most(least(island.contactMultiplier, CONTACT_BUDGET / size), forLinks), MOST_SUBSTEPS / (baseSubsteps() as f32));
    while (level < MULTIPLIER_COUNT - 1 && multiplierOf(level) < wanted) level++;
  }
  return level;
}

// @inline
export function multiplierOf(level: i32): f32 {
  return load<f32>(MULTIPLIERS + 4 * level);
}

/** The substeps in a tick at multiplier 1. */
export function baseSubsteps(): i32 {
  return max(1, ceil(settings().fixedDt * BASE_RATE - 1e-6) as i32);
}

/** In a whole tick. */
export function substepsOf(multiplier: f32): i32 {
  return settings().substeps != 0 ? settings().substeps : (ceil((baseSubsteps() as f32) * multiplier) as i32);
}

/** What is left of a request after one tick. */
export function fadePerTick(rate: f32): f32 {
  return 1 / (1 + rate * (settings().fixedDt as f32));
}

/** What asks for substeps. Each has its own budget, and fades at its own rate. */
export enum Demand {
  Contact,
  Link,
  /** As Link, but it may pass MOST_MULTIPLIER. */
  Load,
}

// @inline
function ceilingOf(traits: Traits): f32 {
  return traits.deformable == NONE || !deformableAt(traits.deformable).isBounded ? MOST_MULTIPLIER : ceilingFor(deformableAt(traits.deformable));
}

/** The most that a blow may ask for cloth. It is higher where the cloth needs more even when it is calm: if it is fine or stiff, or flutters in fast air. */
function ceilingFor(deformable: Deformable): f32 {
  const airSpeed = lengthOf(sub(traitsAt(deformable.somePin).velocity, settings().wind));
  const forFlutter = (airSpeed * FLUTTER_SUBSTEPS) / (deformable.longest * (BASE_RATE as f32) + 1e-18);
  // A crease between vertices of mass m that lie l apart vibrates at about 4·√(stiffness / m) / l radians a second.
  const vertices = deformable.vertices as f32;
  const bending = (sqrt<f32>(vertices / (deformable.mass * (deformable.bendCompliance as f32) + 1e-18)) * 4) / (deformable.longest + 1e-9);
  const forMesh = most(sqrt<f32>(vertices) * BOUND_PER_ROW, (bending * BENDING_SUBSTEPS) / (BASE_RATE as f32));
  return least(most(most(forMesh, forFlutter), 2 * CLOTH_MULTIPLIER), MOST_MULTIPLIER);
}

// @inline
export function request(traits: Traits, demand: Demand, multiplier: f32): void {
  const granted = least(multiplier, demand == Demand.Load ? multiplierOf(MULTIPLIER_COUNT - 1) : ceilingOf(traits));
  if (demand == Demand.Contact) traits.contactMultiplier = most(traits.contactMultiplier, granted);
  else traits.linkMultiplier = most(traits.linkMultiplier, granted);
}

/**
 * An iterated constraint yields to its load as a spring does, whose stiffness grows with the square of the multiplier. So it reports `excess`,
 * its error over its tolerance as they would be at multiplier 1, and gets the root of that, up to `ceiling`.
 */
// @inline
export function reportError(traits: Traits, demand: Demand, excess: f32, ceiling: f32 = Infinity): void {
  if (excess > 1) request(traits, demand, least(sqrt<f32>(excess), ceiling));
}
