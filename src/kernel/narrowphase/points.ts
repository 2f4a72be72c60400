// Chooses the points of a collision that a manifold keeps, and hands the old points' forces on to them.
import { Collision } from '../geometry/solid';
import { componentOf, cross } from '../math/rotation';
import { most } from '../math/scalar';
import { add, dot, isZero, lengthOf, scale, sub, unitOf, withoutW, withW, wOf, zero } from '../math/vector';
import { Collider } from '../state/collider';
import { Manifold, MOST_POINTS } from '../state/manifold';
import { haveMaterials } from '../state/material';
import { frictionByRules, mixFriction, restitutionByRules } from '../state/mixing';
import { settings } from '../state/settings';
import { leadRollingPoints } from './rolling';

/** In least half extents: points whose separations differ by much less than this count as touching alike. */
const LEVEL: f32 = 0.004;
/** A face with less slope than this counts as level too. Its first point is sought toward the collision's `lead`, so that it keeps its choice. */
const LEAD_SLOPE: f32 = 1e-3;
/** A contact whose normal keeps a cosine above this from one interval to the next is the same contact. */
export const SAME_SIDE: f32 = 0.7;

/** The direction in which a manifold's first point lies from the middle of its points, or zero. */
export function leadOf(manifold: Manifold): v128 {
  let sum = zero();
  for (let i = 1; i < manifold.count; i++) sum = add(sum, sub(manifold.point0, manifold.pointAt(i)));
  return unitOf(withoutW(sum));
}

/** Drops the points that are out of range, and of more than four keeps the deepest and those that span the most area. */
export function keepPoints(collision: Collision, range: f32, size: f32): void {
  let count = 0;
  for (let i = 0; i < collision.count; i++) {
    const point = collision.pointAt(i);
    if (wOf(point) <= range || wOf(point) == collision.separation) collision.setPoint(count++, point);
    else collision.addFeature(i + 1);
  }
  collision.count = min(count, MOST_POINTS);
  if (count <= MOST_POINTS) return;
  const across = withoutW(sub(collision.pointAt(0), collision.pointAt(count >> 1)));
  const level = LEVEL * size + LEAD_SLOPE * lengthOf(across);
  if (isZero(collision.lead)) collision.lead = unitOf(across);
  for (let kept = 0; kept < MOST_POINTS; kept++) {
    let best = kept;
    let bestMerit: f32 = -Infinity;
    for (let i = kept; i < count; i++) {
      const merit = meritOf(collision, collision.pointAt(i), kept, level);
      if (merit <= bestMerit) continue;
      bestMerit = merit;
      best = i;
    }
    collision.addFeature(best);
    const chosen = collision.pointAt(best);
    collision.setPoint(best, collision.pointAt(kept));
    collision.setPoint(kept, chosen);
  }
}

/**
 * First the deepest, then the furthest from it, from the line of those two, and from the triangle of the three. Each distance is divided by
 * the point's height, so that the one which a tilt would bring down first goes first.
 */
// @inline
function meritOf(collision: Collision, point: v128, kept: i32, level: f32): f32 {
  if (kept == 0) return LEAD_SLOPE * dot(point, collision.lead) - wOf(point);
  const first = collision.pointAt(0);
  const perHeight: f32 = 1 / (wOf(point) - collision.separation + level);
  if (kept == 1) return lengthOf(sub(point, first)) * perHeight;
  const second = collision.pointAt(1);
  const side = areaOf(first, second, point, collision.normal);
  if (kept == 2) return abs(side) * perHeight;
  const third = collision.pointAt(2);
  const outward = scale(collision.normal, copysign<f32>(1, -areaOf(first, second, third, collision.normal)));
  return most(areaOf(first, second, point, outward), most(areaOf(second, third, point, outward), areaOf(third, first, point, outward))) * perHeight;
}

// @inline
function areaOf(a: v128, b: v128, c: v128, normal: v128): f32 {
  return dot(cross(sub(b, a), sub(c, a)), normal);
}

/** Moves the points of a collision that was found after its first solid had moved by `offset` back to where that began. */
export function moveBack(collision: Collision, offset: v128): void {
  const back = withW(offset, dot(collision.normal, offset));
  for (let i = 0; i < collision.count; i++) collision.setPoint(i, sub(collision.pointAt(i), back));
  collision.separation -= wOf(back);
}

/** Stores the points in the manifold, with the material of two colliders. They keep their forces if they lie on the same features. */
export function adopt(manifold: Manifold, collision: Collision, first: Collider, second: Collider, size: f32): void {
  if (!haveMaterials(first, second)) {
    leadRollingPoints(collision, first, 1);
    leadRollingPoints(collision, second, -1);
  }
  manifold.minExtent = size;
  manifold.friction = mixFriction(first.sqrtFriction, second.sqrtFriction);
  manifold.restitution = most(first.restitution, second.restitution);
  if (settings().hasMixRules) {
    manifold.friction = frictionByRules(first.sqrtFriction, second.sqrtFriction, first.mixRules, second.mixRules);
    manifold.restitution = restitutionByRules(first.restitution, second.restitution, first.mixRules, second.mixRules);
  }
  if (first.isFrictionless & second.isFrictionless) manifold.friction = 0;
  if (manifold.count == 0 || dot(manifold.normal, collision.normal) <= SAME_SIDE) {
    manifold.normalForces = manifold.frictionForce = zero();
    manifold.setDepth(0);
  } else if (!collision.hasFeatures || manifold.features != collision.features || manifold.count != collision.count) {
    matchForces(manifold, collision);
  }
  for (let i = 0; i < collision.count; i++) manifold.setPoint(i, collision.pointAt(i));
  manifold.count = collision.count;
  manifold.features = collision.hasFeatures ? collision.features : u32.MAX_VALUE;
  manifold.normal = collision.normal;
  manifold.separation = collision.separation;
}

/** Each old normal force goes to the nearest new point, which still works when corners swap or merge. */
function matchForces(manifold: Manifold, collision: Collision): void {
  const oldForces = manifold.normalForces;
  manifold.normalForces = zero();
  for (let old = 0; old < manifold.count; old++) {
    const nearest = nearestPoint(collision, manifold.pointAt(old));
    manifold.setNormalForce(nearest, manifold.normalForceAt(nearest) + (old == 3 ? wOf(oldForces) : componentOf(oldForces, old)));
  }
}

// @inline
function nearestPoint(collision: Collision, point: v128): i32 {
  let nearest = 0;
  let best: f32 = Infinity;
  for (let i = 0; i < collision.count; i++) {
    const apart = sub(collision.pointAt(i), point);
    if (dot(apart, apart) >= best) continue;
    best = dot(apart, apart);
    nearest = i;
  }
  return nearest;
}
