// The normal and the separation of any two bounded convex solids. From a good guess, such as the last tick's normal, one run of GJK finds them,
// even if the two overlap a little. Only a deep overlap needs EPA.
import { Collision, Solid } from '../../geometry/solid';
import { mostOf } from '../../math/rotation';
import { least, most } from '../../math/scalar';
import { add, addScaled, greater, isZero, lengthOf, lesser, scale, splat, sub, unitOf, vector, withoutW, wOf } from '../../math/vector';
import { threadLocal } from '../../memory/parallel';
import { ShapeType } from '../../state/collider';
import { asCapsule, holdsFor, meetCap } from './cylinders';
import { leastOverlap } from './epa';
import { gjk, runGjk } from './gjk';

/** In bounding radii of the smaller: how far apart GJK holds the two, and how exact its distance is for a query and for a contact. */
const GAP: f32 = 0.02;
const TOLERANCE: f32 = 2e-6;
const CONTACT_TOLERANCE: f32 = 2e-5;
/** As a share of a contact's separation: how much less exact that may be. */
const LOOSENESS: f32 = 0.05;
/** What f32 loses of a length. */
const ROUNDING_SHARE: f32 = 2e-7;
/** In least half extents: a guess is trusted if the overlap along it is less than this. */
export const SHALLOW_OVERLAP: f32 = 0.05;
/** A box is cropped if it is this many times as large as the other solid. */
const LARGE: f32 = 8;
const MOST_ROUNDS = 6;

const CROPPED = memory.data(offsetof<Solid>(), 16);

/** Gives the collision its normal and one point. It takes the collision's hint, and leaves the normal there. At least one solid is a general one. */
export function separate(a: Solid, b: Solid, collision: Collision): void {
  if (a.type == ShapeType.Sphere || b.type == ShapeType.Sphere) {
    separateSphere(a, b, collision);
    return;
  }
  const isHinted = collision.bias == 1 && !isZero(collision.hint);
  if (!(isHinted && (a.type == ShapeType.Frustum || b.type == ShapeType.Frustum) && separateCylinders(a, b, collision))) separateCores(a, b, collision);
}

/** Returns whether the hint has led to a result. */
function separateCylinders(a: Solid, b: Solid, collision: Collision): bool {
  const hint = collision.hint;
  const shallow = SHALLOW_OVERLAP * least(a.minExtent, b.minExtent);
  if (b.type == ShapeType.Frustum && meetCap(b, a, 1, shallow, collision)) return true;
  if (a.type == ShapeType.Frustum && meetCap(a, b, -1, shallow, collision)) return true;
  const first = asCapsule(a, hint, 0);
  const second = asCapsule(b, hint, 1);
  if (first == a && second == b) return false;
  separateCores(first, second, collision);
  // A capsule holds its cylinder, so what is out of range of the one is of the other.
  if (
    collision.separation > collision.range ||
    (collision.separation > -shallow && holdsFor(a, first, collision.normal) && holdsFor(b, second, collision.normal))
  )
    return true;
  collision.hint = hint;
  return false;
}

function separateCores(a: Solid, b: Solid, collision: Collision): void {
  a = cropped(a, b);
  b = cropped(b, a);
  const run = gjk();
  const radii = a.radius + b.radius;
  const smaller = least(a.bound, b.bound);
  const gap = GAP * smaller;
  const isContact = collision.bias == 1;
  run.looseness = isContact ? LOOSENESS : 0;
  run.tolerance = (isContact ? CONTACT_TOLERANCE : TOLERANCE) * smaller + ROUNDING_SHARE * (most(a.bound, b.bound) + lengthOf(a.centre));
  run.range = collision.range + radii;
  const shallow = SHALLOW_OVERLAP * collision.bias * least(least(a.minExtent, b.minExtent), smaller);
  if (collision.bias == 0 || isZero(collision.hint) || !runGjk(a, b, collision.hint, gap, radii - shallow)) {
    const between = isZero(collision.hint) || collision.bias > 0 ? unitOf(sub(a.centre, b.centre)) : collision.hint;
    const isApart = runGjk(a, b, isZero(between) ? vector(0, 1, 0) : between, -Infinity, -Infinity);
    if (!isApart) run.normal = leastOverlap(a, b, run.normal, run.tolerance);
    // A cast needs only the distance. But against a curve, one run falls short of a very small one.
    if (isApart && collision.bias == 0 && max(a.type, b.type) <= ShapeType.Hull) run.startSeparation = Infinity;
    else if (run.separation < gap && run.separation <= run.range) runGjk(a, b, run.normal, gap, -Infinity);
  }
  // A run that held them apart leans toward the normal that it began with.
  for (let round = 0; round < MOST_ROUNDS && run.startSeparation < gap && run.separation <= run.range; round++) {
    if (run.separation - run.startSeparation <= most(run.tolerance, isContact ? gap * 0.01 : 0) || (run.isFace && run.slip <= shallow * 0.1)) break;
    runGjk(a, b, run.normal, gap, -Infinity);
  }
  collision.start((collision.hint = run.normal));
  // The point of a shape with edges is the more exact.
  const onA = b.type == ShapeType.Triangle || b.type == ShapeType.Hull ? addScaled(run.onB, run.normal, run.separation) : run.onA;
  collision.addPoint(addScaled(onA, run.normal, -a.radius), run.separation - radii);
}

function separateSphere(a: Solid, b: Solid, collision: Collision): void {
  const sphere = a.type == ShapeType.Sphere ? a : b;
  const nearest = (sphere == a ? b : a).nearestTo(sphere.centre);
  const normal = withoutW(nearest);
  collision.start(sphere == a ? normal : f32x4.neg(normal));
  collision.addPoint(addScaled(sphere.centre, normal, sphere == a ? -sphere.radius : -wOf(nearest)), wOf(nearest) - sphere.radius);
}

/** The part of a large box that matters to a small solid. The corners of a whole floor would cost GJK its precision. */
// @inline
function cropped(box: Solid, other: Solid): Solid {
  return box.type == ShapeType.Box && box.bound > LARGE * other.bound ? crop(box, other) : box;
}

function crop(box: Solid, other: Solid): Solid {
  const part = changetype<Solid>(threadLocal(CROPPED));
  const centre = box.transposedTimes(sub(other.centre, box.centre));
  const past = sub(f32x4.abs(centre), box.half);
  // The new faces lie too far away to be the way out.
  const room = withoutW(splat(other.bound * 3 + most(-mostOf(past), 0)));
  const nearest = lesser(greater(centre, f32x4.neg(box.half)), box.half);
  const low = greater(sub(nearest, room), f32x4.neg(box.half));
  part.copy(box);
  part.half = scale(sub(lesser(add(nearest, room), box.half), low), 0.5);
  part.centre = add(box.centre, box.times(add(low, part.half)));
  return part;
}
