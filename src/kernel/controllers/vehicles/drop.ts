// Drops a wheel, which is a cylinder, along its strut on to faces and edges, in closed form. The strut is square to the axle, so along the axle
// the cylinder is a circle, and an edge that is clipped to its width is a segment in that circle's plane.
import { Matrix } from '../../math/rotation';
import { clamp, least, most } from '../../math/scalar';
import { addScaled, dot, scale, sub, unitOf, vector, xOf, yOf, zOf } from '../../math/vector';

/** The cosine of the steepest ground, from the strut. What is steeper is a wall, and is left to the chassis. */
export const STEEPEST: f32 = 0.3;
/** In radii: an edge must hold the wheel higher than a face does by this much, or rounding would choose between them. */
export const EDGE_MARGIN: f32 = 3e-4;
/** The most that an edge's normal leans along the axle. A tyre's shoulder rides up an edge that a rigid rim would be turned aside by. */
const MOST_LEAN: f32 = 0.5;

/** Its axes are the axle, the strut and the heading. Points are from the wheel's centre at full compression. */
@unmanaged
export class Drop extends Matrix {
  /** Of the highest contact so far. */
  normal: v128;
  point: v128;
  /** For one-way shapes: the chassis's velocity, and the collider that the wheel last stood on. */
  velocity: v128;
  lastGround: i32;
  /** Metres that the wheel comes down to it, which are below 0 if it is past its travel. Until there is one, this is the reach. */
  distance: f32;
  radius: f32;
  halfWidth: f32;

  /** How far it comes down to a plane that is not too steep. That bounds the distance to all that lies in the plane. */
  @inline
  toPlane(normal: v128, point: v128): f32 {
    const lean = dot(normal, this.u);
    return (-dot(normal, point) - this.radius * sqrt<f32>(most(1 - lean * lean, 0)) - this.halfWidth * abs(lean)) / dot(normal, this.v);
  }

  /** The point of the middle of its tread that is nearest to a plane, once it has come down by `distance`. */
  @inline
  treadPoint(normal: v128, distance: f32): v128 {
    return addScaled(scale(this.v, -distance), unitOf(addScaled(normal, this.u, -dot(normal, this.u))), -this.radius);
  }

  /** From that point to the rim that touches the plane. */
  @inline
  rimPoint(normal: v128, treadPoint: v128): v128 {
    return addScaled(treadPoint, this.u, copysign<f32>(this.halfWidth, -dot(normal, this.u)));
  }

  /** What is above the axle at full compression is a roof. */
  @inline
  offer(distance: f32, normal: v128, point: v128): void {
    if (!(distance < this.distance && dot(point, this.v) <= 0)) return;
    this.distance = distance;
    this.normal = normal;
    this.point = point;
  }

  meetEdge(first: v128, second: v128): void {
    const start = this.transposedTimes(first);
    const edge = sub(this.transposedTimes(second), start);
    let from: f32 = 0;
    let to: f32 = 1;
    if (abs(xOf(edge)) > 1e-12) {
      const middle = -xOf(start) / xOf(edge);
      const half = this.halfWidth / abs(xOf(edge));
      from = most(from, middle - half);
      to = least(to, middle + half);
    } else if (abs(xOf(start)) > this.halfWidth) return;
    if (from > to) return;
    // The circle touches the edge's line where its radius is square to that.
    const length = sqrt<f32>(yOf(edge) * yOf(edge) + zOf(edge) * zOf(edge));
    const tangent: f32 =
      abs(zOf(edge)) > 1e-12 ? ((this.radius * yOf(edge) * copysign<f32>(1, zOf(edge))) / length - zOf(start)) / zOf(edge) : copysign<f32>(2, yOf(edge));
    const share = least(most(tangent, from), to);
    const touched = addScaled(start, edge, share);
    const sine = zOf(touched) / this.radius;
    if (!(sine * sine < 1 - STEEPEST * STEEPEST)) return;
    const cosine = sqrt<f32>(1 - sine * sine);
    const distance = -yOf(touched) - this.radius * cosine;
    if (distance + EDGE_MARGIN * this.radius >= this.distance) return;
    const isOnRim = share != tangent && share > 0 && share < 1;
    const lean: f32 = isOnRim ? clamp((sine * zOf(edge) - cosine * yOf(edge)) / xOf(edge), MOST_LEAN) : 0;
    // The load spreads over the width, so it does not jump from rim to rim as the wheel rocks.
    const across = xOf(start) + xOf(edge) * (from + to) * 0.5;
    this.offer(distance, this.times(unitOf(vector(lean, cosine, -sine))), this.times(vector(across, yOf(touched), zOf(touched))));
  }
}
