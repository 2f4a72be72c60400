// The simple kinds of geom and of site, from their `size`: half edges, or a radius and a half length along z.
import { withArticle } from '../../input/checks';
import type { Shape } from '../../index';
import { NO_ROTATION, Quat } from '../../math/quat';
import { power } from '../../math/power';
import { Vec3, ZERO } from '../../math/vec3';
import type { Frame } from '../frames';
import { boxOf } from '../inertia';
import type { Attributes } from './attributes';
import type { Mesh } from './meshes';
import { readSpan } from './poses';
import type { Settings } from './settings';

/** How many numbers of `size` each needs. */
const SIZES = { sphere: 1, capsule: 2, cylinder: 2, box: 3, ellipsoid: 3 };
export type Primitive = keyof typeof SIZES;
export const PRIMITIVES = Object.keys(SIZES) as Primitive[];

export const Y_TO_Z = Quat.from([1, 0, 0, 1]);

/** `usual` is each number of the size that is not given. */
export function readPrimitive(attributes: Attributes, type: Primitive, usual: number, settings: Settings): { frame: Frame; size: number[] } {
  const { halfLength, ...frame } = readSpan(attributes, settings);
  const size = attributes.finite('size', [usual, usual, usual], 1);
  if (halfLength !== undefined && type === 'sphere') attributes.fail('a sphere cannot have fromto.');
  if (halfLength !== undefined) size.splice(1, 2, SIZES[type] === 2 ? halfLength : size[0], halfLength);
  if (size.slice(0, SIZES[type]).some((part) => part <= 0)) attributes.refuse('size', `${SIZES[type]} above 0 for ${withArticle(type)}`);
  return { frame, size };
}

/** To the box of the same inertia, or with `toBounds` to the box round it. The centre is in the mesh's principal frame. */
export function fitPrimitive(type: Primitive, { inertial: { mass, moments }, bounds: [low, high] }: Mesh, toBounds: boolean): { centre: Vec3; size: number[] } {
  const isRod = SIZES[type] === 2;
  if (toBounds) {
    const [x, y, z] = high.sub(low).scale(0.5).toArray();
    const radius = Math.max(x, y);
    return { centre: low.lerp(high, 0.5), size: type === 'sphere' ? [Math.max(radius, z)] : isRod ? [radius, type === 'capsule' ? z - radius : z] : [x, y, z] };
  }
  const [x, y, z] = boxOf(mass, moments).map((edge) => edge / 2);
  const radius = (x + y) / 2;
  return { centre: ZERO, size: type === 'sphere' ? [(x + y + z) / 3] : isRod ? [radius, type === 'capsule' ? z - radius / 2 : z] : [x, y, z] };
}

/** With its rotation within the geom. */
export function shapeOfPrimitive(type: Primitive, halves: readonly number[]): [Shape, Quat] {
  if (type === 'sphere') return [{ type, radius: halves[0] }, NO_ROTATION];
  if (type === 'box') return [{ type, size: halves.map((half) => 2 * half) }, NO_ROTATION];
  if (type === 'ellipsoid') return [{ type, radii: halves }, NO_ROTATION];
  return [{ type, radius: halves[0], length: 2 * halves[1] }, Y_TO_Z];
}

type Measures = [volume: number, moments: Vec3];

const sumsOfSquares = (x: number, y: number, z: number): Vec3 => new Vec3(y * y + z * z, z * z + x * x, x * x + y * y);

/** The volume, and the moments for each kilogram. */
export function measureSolid(type: Primitive, [a, b, c]: readonly number[]): Measures {
  if (type === 'box') return [8 * a * b * c, sumsOfSquares(a, b, c).scale(1 / 3)];
  if (type === 'ellipsoid') return [(4 / 3) * Math.PI * a * b * c, sumsOfSquares(a, b, c).scale(1 / 5)];
  const half = type === 'sphere' ? 0 : b;
  const [barrel, caps] = [2 * Math.PI * a * a * half, type === 'cylinder' ? 0 : (4 / 3) * Math.PI * a * a * a];
  // Each cap's own centre lies 3r/8 beyond the end of the barrel.
  const across = barrel * ((a * a) / 4 + (half * half) / 3) + caps * (0.4 * a * a + half * half + 0.75 * half * a);
  return [barrel + caps, new Vec3(across, across, (0.5 * barrel + 0.4 * caps) * a * a).scale(1 / (barrel + caps))];
}

/** The exponent in Thomsen's formula for the area of an ellipsoid, which MuJoCo uses. */
const THOMSEN = 1.6075;

/** The area, and the moments for each kilogram. A shell is how a solid changes as its surface moves out, so this takes a central difference. */
export function measureShell(type: Primitive, size: readonly number[]): Measures {
  const step = 1e-5 * Math.min(...size.slice(0, SIZES[type]));
  const [[inner, innerMoments], [outer, outerMoments]] = [-step, step].map((margin) =>
    measureSolid(
      type,
      size.map((half, i) => (type === 'capsule' && i > 0 ? half : half + margin)),
    ),
  );
  const moments = outerMoments
    .scale(outer)
    .sub(innerMoments.scale(inner))
    .scale(1 / (outer - inner));
  if (type !== 'ellipsoid') return [(outer - inner) / (2 * step), moments];
  const mean = size.reduce((sum, half, i) => sum + power(half * size[(i + 1) % 3], THOMSEN), 0) / 3;
  return [4 * Math.PI * power(mean, 1 / THOMSEN), moments];
}
