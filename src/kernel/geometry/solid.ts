// The input (two Solids) and the output (a Collision) of the narrow phase's pair routines. They work in f32, in a frame at the node of the pair's first
// end.
import { Matrix, mostOf } from '../math/rotation';
import { least } from '../math/scalar';
import { add, addScaled, dot, greater, lengthOf, lesser, scale, sub, withoutW, withW, wOf, yOf, zero } from '../math/vector';
import { threadLocal } from '../memory/parallel';
import { Collider, isGeneral, ShapeType } from '../state/collider';
import { Place } from '../state/place';
import { MOST_FACE_CORNERS } from './convex/face';
import { nearestOf, supportOf } from './convex/table';
import { triangleNearest, triangleSupport } from './convex/triangle';
import { Triangle } from './meshes/triangle';

@unmanaged
export class Solid extends Matrix {
  centre: v128;
  /** The half extents of its core along u, v and w. The shape is that box, grown by `radius`. */
  half: v128;
  /** That of its collider, if it is a general shape. */
  form: v128;
  radius: f32;
  type: i32;
  source: Collider;
  /** Its least half extent. */
  minExtent: f32;

  /** From the centre to one end of a capsule's core. Zero for a sphere. */
  @inline
  get halfAxis(): v128 {
    return scale(this.v, yOf(this.half));
  }

  /** How far the core of a rounded box reaches from the centre along a direction. */
  @inline
  extentAlong(direction: v128): f32 {
    return dot(f32x4.abs(this.transposedTimes(direction)), this.half);
  }

  /** The support point of a rounded box's core: the corner that lies furthest along a direction. */
  @inline
  supportPoint(direction: v128): v128 {
    return add(this.centre, this.times(v128.or(this.half, v128.and(this.transposedTimes(direction), f32x4.splat(-0.0)))));
  }

  /** The support point of the core of any bounded solid. */
  @inline
  support(direction: v128): v128 {
    if (this.type == ShapeType.Triangle) return add(this.centre, triangleSupport(this, direction));
    if (!isGeneral(this.type)) return this.supportPoint(direction);
    return add(this.centre, this.times(supportOf(this.type, this.form, this.transposedTimes(direction))));
  }

  /** How far its surface reaches along a unit direction, from the origin of the frame. */
  reachAlong(direction: v128): f32 {
    return dot(this.support(direction), direction) + this.radius;
  }

  /** The radius of its bounding sphere. */
  @inline
  get bound(): f32 {
    return this.type > ShapeType.Triangle ? this.source.outerRadius : lengthOf(this.half) + this.radius;
  }

  /** As `distanceTo`, for a general shape. */
  nearestTo(point: v128): v128 {
    if (this.type == ShapeType.Triangle) return triangleNearest(this, this.form, sub(point, this.centre));
    const nearest = nearestOf(this.type, this.form, this.transposedTimes(sub(point, this.centre)));
    return withW(this.times(nearest), wOf(nearest));
  }

  copy(other: Solid): void {
    for (let at: usize = 0; at < offsetof<Solid>(); at += 16) v128.store(changetype<usize>(this) + at, v128.load(changetype<usize>(other) + at));
  }

  /** It has no thickness, and so sets no scale for tolerances. */
  loadTriangle(triangle: Triangle, mesh: Collider): void {
    const low = lesser(lesser(triangle.u, triangle.v), triangle.w);
    this.half = scale(sub(greater(greater(triangle.u, triangle.v), triangle.w), low), 0.5);
    this.centre = add(low, this.half);
    this.u = sub(triangle.u, this.centre);
    this.v = sub(triangle.v, this.centre);
    this.w = sub(triangle.w, this.centre);
    this.form = withoutW(triangle.normal);
    this.radius = 0;
    this.type = ShapeType.Triangle;
    this.source = mesh;
    this.minExtent = Infinity;
  }

  loadCollider(collider: Collider, origin: Place): void {
    this.u = collider.solidU;
    this.v = collider.solidV;
    this.w = collider.solidW;
    this.half = withoutW(collider.solidHalf);
    this.radius = wOf(collider.solidHalf);
    this.type = collider.type;
    this.source = collider;
    this.centre = origin.to(collider);
    this.minExtent = wOf(collider.solidHalf) - mostOf(f32x4.neg(collider.solidHalf));
    if (collider.type < ShapeType.Plane) return;
    if (collider.type >= ShapeType.Mesh) {
      this.form = collider.form;
      this.minExtent = collider.innerRadius;
    }
    if (collider.type != ShapeType.Plane) return;
    this.minExtent = Infinity;
    // A plane's own origin may be far away, so it gets the nearest of its points.
    this.centre = scale(this.v, ((collider.x - origin.x) * collider.vx + (collider.y - origin.y) * collider.vy + (collider.z - origin.z) * collider.vz) as f32);
  }
}

/** Clipping one face by another leaves at most this many corners, with the loose ones and the nearest point. */
export const MOST_CORNERS = 4 * MOST_FACE_CORNERS + 1;
export const COLLISION_BYTES = 80 + 16 * MOST_CORNERS;

/** Where two solids touch or are nearest. It is followed by room for MOST_CORNERS points, each with its separation in w. */
@unmanaged
export class Collision {
  /** Pointing at the first solid. */
  normal: v128;
  /** Inputs, for general shapes: a guess at the normal, and the direction in which the first point lay from the middle. Either may be zero. */
  hint: v128;
  lead: v128;
  /** An input: shapes that are further apart than this need only a plane between them. */
  range: f32;
  count: i32;
  /** The least separation of its points. */
  separation: f32;
  /** An input: how much to favour face normals. At 1 a resting pair keeps its choice of normal, and 0 gives the best one. */
  bias: f32;
  /** Which corners and edges its points lie on, as a hash. */
  features: u32;
  /** If not, its points have no feature ids, and each force goes to the nearest new point. */
  hasFeatures: bool;

  @inline
  get points(): usize {
    return changetype<usize>(this) + 80;
  }

  @inline
  pointAt(index: i32): v128 {
    return v128.load(changetype<usize>(this) + 16 * index, 80);
  }

  @inline
  setPoint(index: i32, point: v128): void {
    v128.store(changetype<usize>(this) + 16 * index, point, 80);
  }

  /** Sets the inputs, for a pair of which nothing is known. */
  @inline
  prepare(bias: f32, range: f32): void {
    this.hint = this.lead = zero();
    this.bias = bias;
    this.range = range;
  }

  @inline
  start(normal: v128): void {
    this.normal = normal;
    this.count = this.features = 0;
    this.hasFeatures = true;
    this.separation = Infinity;
  }

  @inline
  addFeature(feature: i32): void {
    this.features = this.features * 0x01000193 + feature;
  }

  /** `surface` is a point of the first solid. The point that is stored lies midway between the two surfaces. */
  @inline
  addPoint(surface: v128, separation: f32): void {
    this.setPoint(this.count++, withW(addScaled(surface, this.normal, separation * -0.5), separation));
    this.separation = least(this.separation, separation);
  }
}

/** The mean of the points whose separations are within `tolerance` of the least. */
export function middleOfNearest(points: usize, count: i32, tolerance: f32): v128 {
  const end = points + 16 * count;
  let level: f32 = Infinity;
  for (let at = points; at < end; at += 16) level = least(level, wOf(v128.load(at)) + tolerance);
  let sum = zero();
  for (let at = points; at < end; at += 16) if (wOf(v128.load(at)) <= level) sum = add(sum, withW(v128.load(at), 1));
  return scale(sum, 1 / wOf(sum));
}

const FIRST = memory.data(offsetof<Solid>(), 16);
const SECOND = memory.data(offsetof<Solid>(), 16);
const COLLISION = memory.data(COLLISION_BYTES, 16);

// The thread-local records of the pair that is being collided.

// @inline
export function firstSolid(): Solid {
  return changetype<Solid>(threadLocal(FIRST));
}

// @inline
export function secondSolid(): Solid {
  return changetype<Solid>(threadLocal(SECOND));
}

// @inline
export function lastCollision(): Collision {
  return changetype<Collision>(threadLocal(COLLISION));
}
