// What follows from where a vehicle's wheels are: who bears how much of its weight, what it turns about, and which wheels share an axle.
import type { Kernel } from '../../bridge/kernel';
import { type Vec3, ZERO } from '../../math/vec3';
import type { Build } from './options';

/** Metres. Wheels that are nearer than this to a line are on it. */
const ON_LINE = 1e-6;

/** Seen from above: metres to the left of the middle of all wheels, and ahead of it. */
interface Spot {
  aside: number;
  ahead: number;
}

export const meanOf = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

export const leftOf = ({ up, forward }: Pick<Build, 'up' | 'forward'>): Vec3 => up.cross(forward).normalize();

const middleOf = (positions: readonly Vec3[]): Vec3 => positions.reduce((sum, position) => sum.add(position), ZERO).scale(1 / positions.length);

export function spotsOf(axes: Pick<Build, 'up' | 'forward'>, positions: readonly Vec3[]): Spot[] {
  const [left, middle] = [leftOf(axes), middleOf(positions)];
  return positions.map((position) => ({ aside: position.sub(middle).dot(left), ahead: position.sub(middle).dot(left.cross(axes.up)) }));
}

export const isLeading = ({ ahead }: Spot): boolean => ahead > ON_LINE;

/**
 * The most even shares of the weight that balance about a centre of mass c are 1 / n + (S⁻¹·spot) · c, where S sums spot × spotᵀ over the wheels.
 * Springs in proportion to them all sag alike, so the chassis sits level. Returns each S⁻¹·spot.
 */
function shareGradients(spots: readonly Spot[]): Spot[] {
  const sum = (term: (spot: Spot) => number): number => spots.length * meanOf(spots.map(term));
  // Wheels in one line leave S singular.
  const padding = 1e-9 * sum(({ aside, ahead }) => aside * aside + ahead * ahead) + ON_LINE * ON_LINE;
  const [xx, zz, xz] = [sum(({ aside }) => aside * aside) + padding, sum(({ ahead }) => ahead * ahead) + padding, sum(({ aside, ahead }) => aside * ahead)];
  const determinant = xx * zz - xz * xz;
  return spots.map(({ aside, ahead }) => ({ aside: (zz * aside - xz * ahead) / determinant, ahead: (xx * ahead - xz * aside) / determinant }));
}

/** For each wheel, the one that is nearest to its mirror image, if that is mutual. Otherwise it is the wheel itself. */
function partnersOf(spots: readonly Spot[]): number[] {
  const nearest = spots.map((spot) => {
    const distances = spots.map(({ aside, ahead }) => Math.abs(aside + spot.aside) + Math.abs(ahead - spot.ahead));
    return distances.indexOf(Math.min(...distances));
  });
  return nearest.map((other, i) => (nearest[other] === i ? other : i));
}

/** `ids` are those of its wheels. */
export function writeBuild({ vehicles, wheels }: Kernel, id: number, ids: readonly number[], build: Build): void {
  const left = leftOf(build);
  const forward = left.cross(build.up);
  const positions = build.wheels.map(({ position }) => position);
  const spots = spotsOf(build, positions);
  const [middle, gradients, partners] = [middleOf(positions), shareGradients(spots), partnersOf(spots)];
  const [steered, fixed] = [true, false].map((isSteered) => spots.filter((_, i) => build.wheels[i].steered === isSteered).map(({ ahead }) => ahead));
  // It turns about a point on the line through its unsteered wheels.
  const pivot = fixed.length > 0 ? meanOf(fixed) : 0;
  const wheelbase = Math.max(0, ...steered.map((ahead) => Math.abs(ahead - pivot)));
  const [driven, handbraked] = (['driven', 'handbrake'] as const).map((role) => build.wheels.filter((wheel) => wheel[role]).length);
  vehicles.setVector(id, 'forwardX', forward);
  vehicles.setVector(id, 'upX', build.up);
  vehicles.set(id, 'wheelbase', wheelbase > ON_LINE ? wheelbase : 0);
  vehicles.set(id, 'halfTrack', Math.max(...spots.map(({ aside }) => Math.abs(aside))));
  build.wheels.forEach((wheel, i) => {
    const gradient = left.scale(gradients[i].aside).add(forward.scale(gradients[i].ahead));
    const { radius, width, travel, frequency, dampingRatio, friction, rollingResistance } = wheel;
    const fields = {
      ...{ radius, width, travel, frequency, dampingRatio, friction, rollingResistance },
      share: 1 / spots.length - gradient.dot(middle),
      driveShare: wheel.driven ? 1 / driven : 0,
      handbrakeShare: wheel.handbrake ? 1 / handbraked : 0,
      ahead: spots[i].ahead - pivot,
      aside: spots[i].aside,
      partner: partners[i],
      isSteered: Number(wheel.steered),
      isLeading: Number(isLeading(spots[i])),
    };
    wheels.setVector(ids[i], 'x', wheel.position);
    wheels.setVector(ids[i], 'shareX', gradient);
    for (const [field, value] of Object.entries(fields)) wheels.set(ids[i], field as keyof typeof fields, value);
  });
}
