import { type Body, type BodyOptions, type ShapeOptions, Vec3, type World } from '../../index';
import { density as checkDensity } from '../../input/quantities';
import { resumeSteered, setDensity, setShapeData } from '../../inside';
import type { BodyData, Path, PlacedShapeData } from '../data';
import type { Loading } from './loading';
import type { Shapes } from './shapes';

/** Without its `userData`, which may refer to what comes later. */
export const shapeOptionsOf = (shapes: Shapes, placed: PlacedShapeData, path: Path): ShapeOptions => ({
  ...placed,
  shape: shapes.get(placed.shape, [...path, 'shape']),
  userData: undefined,
});

export function addBody({ world }: Loading, shapes: Shapes, { steered, ...data }: BodyData, path: Path): Body {
  if (steered && data.type !== 'kinematic') throw new RangeError('addBody: steered is only for a kinematic body.');
  const options: BodyOptions = {
    ...data,
    shape: data.shape === undefined ? undefined : shapes.get(data.shape, [...path, 'shape']),
    shapes: data.shapes?.map((placed, i) => shapeOptionsOf(shapes, placed, [...path, 'shapes', i])),
  };
  const body = addWeighed(world, options);
  if (steered) resumeSteered(world, body, Vec3.from(data.velocity ?? [0, 0, 0]), Vec3.from(data.angularVelocity ?? [0, 0, 0]));
  return body;
}

/** The API takes a mass or a density, and a body whose shapes have their own may hold both. */
function addWeighed(world: World, options: BodyOptions): Body {
  const { density, mass } = options;
  if (density === undefined || mass === undefined || !options.shapes?.some((shape) => shape.density !== undefined)) return world.addBody(options);
  const body = world.addBody({ ...options, density: undefined });
  setDensity(world, body, checkDensity(density, 'addBody', 'density'));
  return body;
}

export function giveShapeData(loading: Loading, body: Body, { shapes }: BodyData, path: Path): void {
  if (!shapes?.some(({ userData }) => userData !== undefined)) return;
  const all = shapes.map(({ userData }, i) => loading.decode(userData, [...path, 'shapes', i, 'userData']));
  setShapeData(loading.world, body, all);
}
