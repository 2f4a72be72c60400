// A triangle of a mesh as the narrow phase takes it: in f32, along the world's axes, from some point near it.
import { allX, allY, allZ, dotLanes } from '../../math/lanes';
import { Matrix } from '../../math/rotation';
import { dot, mul, scale, splat, sub, weighted, xOf, yOf, zOf } from '../../math/vector';

/** Its columns are its corners, which go anticlockwise about its normal. */
@unmanaged
export class Triangle extends Matrix {
  /** Of length 1. The w is the caller's to use. */
  normal: v128;
  index: i32;
  isOneSided: bool;
  isWall: bool;
  /** For the caller: it needs no more work. */
  isDone: bool;

  /** Metres by which a point is in front of its plane. */
  @inline
  heightOf(point: v128): f32 {
    return dot(this.normal, sub(point, this.u));
  }

  /** Turns its front to a point, unless it is one-sided. */
  @inline
  face(point: v128): void {
    if (this.isOneSided || this.heightOf(point) >= 0) return;
    const second = this.v;
    this.v = this.w;
    this.w = second;
    this.normal = f32x4.neg(this.normal);
  }

  /** Whether a point lies over it, and at least `margin` from each side. */
  holds(point: v128, margin: f32): bool {
    // A lane for each side.
    const x = sub(allX(this.u, this.v, this.w, this.u), splat(xOf(point)));
    const y = sub(allY(this.u, this.v, this.w, this.u), splat(yOf(point)));
    const z = sub(allZ(this.u, this.v, this.w, this.u), splat(zOf(point)));
    const sideX = sub(f32x4.shuffle(x, x, 1, 2, 0, 1), x);
    const sideY = sub(f32x4.shuffle(y, y, 1, 2, 0, 1), y);
    const sideZ = sub(f32x4.shuffle(z, z, 1, 2, 0, 1), z);
    const areas = weighted(sub(mul(y, sideZ), mul(z, sideY)), sub(mul(z, sideX), mul(x, sideZ)), sub(mul(x, sideY), mul(y, sideX)), this.normal);
    return i32x4.all_true(f32x4.ge(areas, scale(f32x4.sqrt(dotLanes(sideX, sideY, sideZ, sideX, sideY, sideZ)), margin)));
  }
}

export const TRIANGLE_BYTES = (offsetof<Triangle>() + 15) & ~15;

// @inline
export function copyTriangle(to: usize, from: Triangle): Triangle {
  changetype<Triangle>(to).u = from.u;
  changetype<Triangle>(to).v = from.v;
  changetype<Triangle>(to).w = from.w;
  changetype<Triangle>(to).normal = from.normal;
  v128.store(to, v128.load(changetype<usize>(from), offsetof<Triangle>('index')), offsetof<Triangle>('index'));
  return changetype<Triangle>(to);
}
