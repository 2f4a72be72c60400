// What a body's surface does beyond friction and restitution, or what it is in place of a solid, and their form in the kernel.
import type { Kernel } from '../../bridge/kernel';
import { between, type Check, outOfRange } from '../../input/checks';
import { readOptions } from '../../input/options';
import { damping, density } from '../../input/quantities';
import { Vec3, type Vec3Like, ZERO } from '../../math/vec3';
import { anyVector, velocity } from '../../math/vectors';

/** What a body, one of its shapes or the ground does to what rolls or lies on it. A shape's default is its body's. */
export interface TractionOptions {
  /** A ball or a wheel rests on slopes whose tangent is less, and is slowed on the level. A pair takes the larger. Default: 0. */
  rollingResistance?: number;
  /** Makes it a conveyor: friction acts as if its surface moved at this velocity, in metres per second and in the body's frame. Default: (0, 0, 0). */
  surfaceVelocity?: Vec3Like;
}

/** The same for a body or one of its shapes. */
export interface ContactOptions extends TractionOptions {
  /** A direction in the body's frame. It is solid only to what arrives from that side, and lets all else through. Default: none. */
  oneWay?: Vec3Like;
}

/** What makes a body a fluid. */
export interface FluidOptions {
  /** Kilograms per cubic metre. Default: 1000. */
  density?: number;
  /** Per second: the rate at which something of the same density, wholly under, takes on the fluid's velocity and loses its spin. Default: 2. */
  drag?: number;
  /** Its current, in metres per second along the world's axes. The body's own velocity adds to it. Default: (0, 0, 0). */
  velocity?: Vec3Like;
}

/** A fluid as a body holds it, with the defaults filled in. It is frozen. */
export interface Fluid {
  /** Kilograms per cubic metre. */
  readonly density: number;
  /** Per second. */
  readonly drag: number;
  /** Its current, in metres per second. */
  readonly velocity: Vec3;
}

/** These options, once they are checked. */
export interface SurfaceMaterial {
  rollingResistance?: number;
  surfaceVelocity?: Vec3;
  oneWay?: Vec3;
  fluid?: Fluid;
}

const largestOf = ({ x, y, z }: Vec3): number => Math.max(Math.abs(x), Math.abs(y), Math.abs(z));

const direction: Check<Vec3> = (value, call, field) => {
  const vector = anyVector(value, call, field);
  if (largestOf(vector) === 0)
    throw outOfRange(call, field, 'a direction, with a length above 0', 0, 'For a shape that is solid from all sides, use undefined.');
  return vector;
};

/** It divides by the largest part first, so that no square overflows or vanishes. */
export function unitOf(vector: Vec3): Vec3 {
  const largest = largestOf(vector);
  const scaled = new Vec3(vector.x / largest, vector.y / largest, vector.z / largest);
  return scaled.scale(1 / scaled.length());
}

export const TRACTION_OPTIONS = { rollingResistance: between(0, 1e3), surfaceVelocity: velocity };
export const CONTACT_OPTIONS = { ...TRACTION_OPTIONS, oneWay: direction };
const WATER: Fluid = { density: 1000, drag: 2, velocity: ZERO };

export const fluid: Check<Fluid> = (value, call, field) =>
  Object.freeze({ ...WATER, ...readOptions({ density, drag: damping, velocity }, value ?? null, call, field) });

/** The kernel looks for each of these only once some collider has had it. */
export function writeSurface({ colliders, settings }: Kernel, id: number, material: SurfaceMaterial): void {
  const { rollingResistance = 0, surfaceVelocity = ZERO, oneWay, fluid } = material;
  if (rollingResistance > 0) settings.set(0, 'hasRolling', 1);
  if (largestOf(surfaceVelocity) > 0) settings.set(0, 'hasConveyors', 1);
  if (oneWay) settings.set(0, 'hasOneWay', 1);
  if (fluid) settings.set(0, 'hasFluids', 1);
  const side = oneWay ? unitOf(oneWay) : ZERO;
  const flow = fluid?.velocity ?? ZERO;
  colliders.set(id, 'rollingResistance', rollingResistance);
  colliders.set(id, 'surfaceX', surfaceVelocity.x);
  colliders.set(id, 'surfaceY', surfaceVelocity.y);
  colliders.set(id, 'surfaceZ', surfaceVelocity.z);
  colliders.set(id, 'oneWayX', side.x);
  colliders.set(id, 'oneWayY', side.y);
  colliders.set(id, 'oneWayZ', side.z);
  colliders.set(id, 'fluidDensity', fluid?.density ?? 0);
  colliders.set(id, 'fluidDrag', fluid?.drag ?? 0);
  colliders.set(id, 'flowX', flow.x);
  colliders.set(id, 'flowY', flow.y);
  colliders.set(id, 'flowZ', flow.z);
}
