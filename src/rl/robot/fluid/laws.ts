// The two models of drag in MuJoCo's documentation ("Fluid forces").
import { boxOf, type Inertial } from '../../inertia';
import type { Fluid } from '../../mjcf/settings';
import { Vector } from '../transmissions/vector';

/**
 * Each list has three linear parts and then three angular ones, along the axes of the thing that is dragged. From its `motion` through the
 * fluid, a law fills in the `wrench` on it, and for each part the `damping`: about how much that wrench changes for a unit of speed.
 */
export type Law = (motion: Float64Array, wrench: Float64Array, damping: Float64Array) => void;

const byAxis = (sizes: readonly number[], part: (own: number, next: number, last: number) => number): number[] =>
  [0, 1, 2].map((axis) => part(sizes[axis], sizes[(axis + 1) % 3], sizes[(axis + 2) % 3]));
const fourthPower = (length: number): number => length * length * length * length;

/** By Stokes's law, for a sphere of the mean of these diameters. */
function viscousDamping(diameters: readonly number[], viscosity: number): [sliding: number, turning: number] {
  const mean = (diameters[0] + diameters[1] + diameters[2]) / 3;
  return [3 * Math.PI * viscosity * mean, Math.PI * viscosity * mean * mean * mean];
}

/** A body is taken for the box of the same inertia. Density resists it with the square of its speed. */
export function boxLaw({ mass, moments }: Inertial, { density, viscosity }: Fluid): Law {
  const edges = boxOf(mass, moments);
  const [sliding, turning] = viscousDamping(edges, viscosity);
  const quadratic = [
    ...byAxis(edges, (_, next, last) => (density * next * last) / 2),
    ...byAxis(edges, (own, next, last) => (density * own * (fourthPower(next) + fourthPower(last))) / 64),
  ];
  return (motion, wrench, damping) => {
    for (let i = 0; i < 6; i++) {
      const viscous = i < 3 ? sliding : turning;
      const inertial = quadratic[i] * Math.abs(motion[i]);
      wrench[i] = -(viscous + inertial) * motion[i];
      damping[i] = viscous + 2 * inertial;
    }
  };
}

/** Lamb's coefficient for flow along the radius a: ⅔ abc R_D(b², c², a²), by Carlson's duplication (1995). */
function kappaOf(a: number, b: number, c: number): number {
  let [x, y, z, sum, weight] = [b * b, c * c, a * a, 0, 1];
  for (let round = 0; round < 30; round++) {
    const step = Math.sqrt(x * y) + Math.sqrt(y * z) + Math.sqrt(z * x);
    sum += (3 * weight) / (Math.sqrt(z) * (z + step));
    [x, y, z, weight] = [(x + step) / 4, (y + step) / 4, (z + step) / 4, weight / 4];
  }
  return (2 / 3) * a * b * c * sum;
}

/** The fluid that an ellipsoid carries along, as volumes and as moments for a unit of density (Tuckerman 1925). */
function addedInertiaOf(radii: readonly number[], volume: number): number[] {
  const kappas = byAxis(radii, kappaOf);
  const moments = radii.map((_, axis) => {
    const [j, k] = [(axis + 1) % 3, (axis + 2) % 3];
    const [difference, sum, change] = [radii[j] * radii[j] - radii[k] * radii[k], radii[j] * radii[j] + radii[k] * radii[k], kappas[j] - kappas[k]];
    return difference === 0 ? 0 : ((volume / 5) * difference * difference * Math.abs(change)) / Math.max(Math.abs(2 * difference + sum * change), 1e-14);
  });
  return [...kappas.map((kappa) => (volume * kappa) / Math.max(2 - kappa, 1e-14)), ...moments];
}

const [velocity, spin, normal, spare, force, torque] = Array.from({ length: 6 }, () => new Vector());

/** Added mass, drag, and the lifts of Magnus and of Kutta. The coefficients are those of `fluidcoef`. */
export function ellipsoidLaw(
  radii: readonly number[],
  [blunt, slender, angular, kutta, magnus]: readonly number[],
  { density, viscosity }: Fluid,
  timestep: number,
): Law {
  const volume = (4 / 3) * Math.PI * radii[0] * radii[1] * radii[2];
  const [, middle, longest] = [...radii].sort((a, b) => a - b);
  const [largestArea, largestMoment] = [Math.PI * middle * longest, (8 / 15) * Math.PI * middle * fourthPower(longest)];
  const moments = byAxis(radii, (own, next, last) => (8 / 15) * Math.PI * own * fourthPower(Math.max(next, last)));
  const turning = moments.map((moment) => density * (angular * moment + slender * (largestMoment - moment)));
  const faces = byAxis(radii, (_, next, last) => next * next * last * last);
  const added = addedInertiaOf(radii, volume).map((part) => density * part);
  const [mostMass, mostMoment] = [Math.max(...added.slice(0, 3)), Math.max(...added.slice(3))];
  const viscous = viscousDamping(
    radii.map((radius) => 2 * radius),
    viscosity,
  );
  return (motion, wrench, damping) => {
    const speed = velocity.set(motion[0], motion[1], motion[2]).length;
    spin.set(motion[3], motion[4], motion[5]);
    // That of the section which casts its shadow along its velocity.
    normal.set(faces[0] * motion[0], faces[1] * motion[1], faces[2] * motion[2]);
    const along = normal.dot(velocity);
    const area = along > 0 ? Math.PI * Math.sqrt(normal.dot(normal) / along) : 0;
    const drag = viscous[0] + density * speed * (blunt * area + slender * (largestArea - area));
    const twist = viscous[1] + spare.set(turning[0] * spin.x, turning[1] * spin.y, turning[2] * spin.z).length;
    spare.set(added[0] * motion[0], added[1] * motion[1], added[2] * motion[2]);
    force
      .set(0, 0, 0)
      .addCross(spare, spin)
      .addCross(spin, velocity, magnus * density * volume);
    torque.copy(spin).scale(-twist).addCross(spare, velocity);
    torque.addCross(spare.set(added[3] * spin.x, added[4] * spin.y, added[5] * spin.z), spin);
    if (area > 0) force.addCross(spare.set(0, 0, 0).addCross(normal, velocity), velocity, (kutta * density * area * along) / (speed * normal.dot(normal)));
    force.add(velocity, -drag).write(wrench, 0);
    torque.write(wrench, 3);
    // The other forces do no work, but they can be as stiff as drag. The moment of added mass turns it across the flow as a spring would.
    damping.fill(2 * drag + Math.abs(kutta) * density * area * speed + (mostMass + Math.abs(magnus) * density * volume) * spin.length, 0, 3);
    damping.fill(2 * twist + mostMoment * spin.length + mostMass * speed * speed * timestep, 3, 6);
  };
}
