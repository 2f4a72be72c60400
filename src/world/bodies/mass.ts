// The mass, centre of mass and inertia of a body, from its shapes.
import { NO_ROTATION } from '../../math/quat';
import { AXES, type Vec3, ZERO } from '../../math/vec3';
import { NO_MASS } from '../shapes/descriptor';
import { descriptorOf } from '../shapes/table';
import { placedShapes, type Shapes } from './shapes';

/** xx, yy, zz, xy, yz, zx. */
type Tensor = [number, number, number, number, number, number];

export interface MassProperties {
  mass: number;
  /** Of the shapes, in cubic metres. */
  volume: number;
  centre: Vec3;
  inertia: Tensor;
  /** One of its shapes is a mesh that is not closed, and so has no volume to weigh. */
  needsMass: boolean;
}

export interface MassOptions {
  shapes: Shapes;
  density: number;
  mass?: number;
  centerOfMass?: Vec3;
  inertia?: Vec3;
  inertiaProducts?: Vec3;
}

/** The two axes of each entry of a tensor. */
const ENTRIES = [
  [0, 0],
  [1, 1],
  [2, 2],
  [0, 1],
  [1, 2],
  [2, 0],
];

/** Adds `weight` × the symmetric part of a·bᵀ. */
function addOuter(tensor: Tensor, a: Vec3, b: Vec3, weight: number): void {
  tensor[0] += weight * (a.x * b.x);
  tensor[1] += weight * (a.y * b.y);
  tensor[2] += weight * (a.z * b.z);
  tensor[3] += weight * ((a.x * b.y + a.y * b.x) / 2);
  tensor[4] += weight * ((a.y * b.z + a.z * b.y) / 2);
  tensor[5] += weight * ((a.z * b.x + a.x * b.z) / 2);
}

/**
 * Where shapes overlap, both count. A sensor among solid shapes does not. A given centre of mass moves the inertia of the shapes with it.
 * Weighing a mesh takes time, so `skipsMeshes` leaves them out where the result is of no use.
 */
export function massPropertiesOf(options: MassOptions, skipsMeshes = false): MassProperties {
  const { shapes, density, mass: givenMass, centerOfMass, inertia: moments, inertiaProducts } = options;
  const all = placedShapes(shapes);
  const parts = (all.every(({ sensor }) => sensor) ? all : all.filter(({ sensor }) => !sensor)).map(
    ({ shape, position, quaternion, density: own = density }) => {
      const unit = skipsMeshes && shape.type === 'mesh' ? NO_MASS : descriptorOf(shape).mass(shape);
      return {
        unit,
        quaternion,
        density: own,
        mass: unit.volume * own,
        centre: unit.centre.equals(ZERO) ? position : position.add(quaternion.rotate(unit.centre)),
      };
    },
  );
  const volume = parts.reduce((sum, part) => sum + part.unit.volume, 0);
  const total = parts.reduce((sum, part) => sum + part.mass, 0);
  const centre = parts.reduce((sum, part) => (part.mass > 0 && part.centre !== ZERO ? sum.add(part.centre.scale(part.mass / total)) : sum), ZERO);
  const mass = givenMass ?? total;
  const scale = total > 0 ? mass / total : 0;
  const inertia: Tensor = moments ? [moments.x, moments.y, moments.z, 0, 0, 0] : [0, 0, 0, 0, 0, 0];
  for (const part of moments ? [] : parts) {
    const axes = part.quaternion === NO_ROTATION ? AXES : AXES.map((axis) => part.quaternion.rotate(axis));
    ENTRIES.forEach(([i, j], entry) => {
      const value = part.unit.inertia[entry];
      if (value !== 0) addOuter(inertia, axes[i], axes[j], value * part.density * scale * (i === j ? 1 : 2));
    });
    if (part.centre === centre) continue;
    // The parallel axis theorem.
    const offset = part.centre.sub(centre);
    addOuter(inertia, offset, offset, -part.mass * scale);
    for (let i = 0; i < 3; i++) inertia[i] += part.mass * scale * offset.lengthSquared();
  }
  if (inertiaProducts) inertia.splice(3, 3, ...inertiaProducts.toArray());
  return { mass, volume, centre: centerOfMass ?? centre, inertia, needsMass: parts.some(({ unit }) => 'needsMass' in unit) };
}
