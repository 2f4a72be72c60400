// An animation puts limbs inside each other, and contacts would throw them apart. So such a pair passes through each other until it has parted.
import { clamp } from '../../math/clamp';
import { placePoint, POSE_NUMBERS } from '../../math/poses';
import { AXES, Vec3 } from '../../math/vec3';
import { type Body, type PlacedShape, shapeBounds } from '../../world';

/** The centres of a capsule's caps, and its radius. */
const CAPSULE_NUMBERS = 7;

function capsuleOf({ shape, position, quaternion }: PlacedShape): number[] {
  if (shape.type === 'sphere' || shape.type === 'capsule') {
    const half = quaternion.rotate(AXES[1]).scale(shape.type === 'capsule' ? shape.length / 2 : 0);
    return [...position.sub(half).toArray(), ...position.add(half).toArray(), shape.radius];
  }
  // A shape that the user has put in counts as the ball round its bounds.
  const { min, max } = shapeBounds(shape);
  const centre = position.add(quaternion.rotate(Vec3.from(min).lerp(max, 0.5))).toArray();
  return [...centre, ...centre, Vec3.from(min).distanceTo(max) / 2];
}

/** The capsules of a doll's limbs in one pose. */
export class Capsules {
  private readonly limbs: { shapes: readonly PlacedShape[]; local: number[]; placed: Float64Array }[] = [];

  /** The limb's pose is that of `bone` in `poses`. */
  place(limb: number, { shapes }: Body, poses: Float64Array, bone: number): void {
    if (this.limbs.at(limb)?.shapes !== shapes) {
      const local = shapes.flatMap(capsuleOf);
      this.limbs[limb] = { shapes, local, placed: Float64Array.from(local) };
    }
    const { local, placed } = this.limbs[limb];
    for (let at = 0; at < local.length; at += CAPSULE_NUMBERS) {
      placePoint(poses, POSE_NUMBERS * bone, local, at, placed, at);
      placePoint(poses, POSE_NUMBERS * bone, local, at + 3, placed, at + 3);
    }
  }

  overlap(first: number, second: number): boolean {
    const a = this.limbs[first].placed;
    const b = this.limbs[second].placed;
    for (let i = 0; i < a.length; i += CAPSULE_NUMBERS) for (let j = 0; j < b.length; j += CAPSULE_NUMBERS) if (capsulesOverlap(a, i, b, j)) return true;
    return false;
  }
}

/** By the nearest points of two segments, a + s·u and b + t·v (Ericson 2005, section 5.1.9). r is a − b. */
function capsulesOverlap(a: Float64Array, i: number, b: Float64Array, j: number): boolean {
  let uu = 0;
  let uv = 0;
  let vv = 0;
  let ur = 0;
  let vr = 0;
  let rr = 0;
  for (let axis = 0; axis < 3; axis++) {
    const u = a[i + 3 + axis] - a[i + axis];
    const v = b[j + 3 + axis] - b[j + axis];
    const r = a[i + axis] - b[j + axis];
    uu += u * u;
    uv += u * v;
    vv += v * v;
    ur += u * r;
    vr += v * r;
    rr += r * r;
  }
  const t = shareOf(uv * shareOf(uv * vr - vv * ur, uu * vv - uv * uv) + vr, vv);
  const s = shareOf(uv * t - ur, uu);
  const reach = a[i + 6] + b[j + 6];
  return rr + s * s * uu + t * t * vv + 2 * (s * ur - t * vr - s * t * uv) < reach * reach;
}

const shareOf = (part: number, whole: number): number => (whole > 0 ? clamp(part / whole, 0, 1) : 0);
