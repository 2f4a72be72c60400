import type { Rope, Surface, Thing } from '../../index';
import { NO_LIMIT } from '../../input/skins';
import { readRope, readSurface, type SkinState } from '../../inside';
import type { Numbers } from '../arrays';
import type { ModelData, RopeData, SkinData, SurfaceData } from '../data';
import { listed, type Saving, trimmed } from './saving';

const SURFACE_DEFAULTS = {
  bendCompliance: Infinity,
  drag: 0,
  tearForce: Infinity,
  damping: 0,
  pressure: 0,
  compliance: Infinity,
  solid: true,
  bending: 'creases',
  torn: false,
  uvs: [],
  tetrahedra: [],
  cut: [],
  origin: [0, 0, 0],
};

const placesOf = (things: readonly (Thing | null)[]): (number | null)[] => things.map((thing) => thing && thing.index);
const copied = (numbers: number[]): number[] => numbers.map((number) => number + 0);

/** One number where all are the same, and nothing where none is a limit. */
const shortened = (list: number[]): number | number[] | undefined =>
  list.some((limit) => limit !== list[0]) ? list : list[0] < NO_LIMIT ? list[0] : undefined;

function describeSkin({ maxDistance, backstop, ...rest }: SkinState): SkinData {
  const limits = Object.entries({ maxDistance: shortened(maxDistance), backstop: shortened(backstop) }).filter(([, limit]) => limit !== undefined);
  return { ...(rest as SkinData), ...Object.fromEntries(limits) };
}

function describeModel({ shapes }: Saving, { volume, ...arrays }: NonNullable<ReturnType<typeof readSurface>['model']>): ModelData {
  const written = Object.entries<Numbers | undefined>(arrays).map(([key, numbers]) => [key, numbers && shapes.write(numbers)]);
  return trimmed({ volume, ...Object.fromEntries(written) } as ModelData);
}

export function describeSurface(saving: Saving, surface: Surface): SurfaceData {
  const { particles, indices, uvs, tetrahedra, compliance, isThreaded, rest, origin, restVolume, cut, isTorn, skin, model } = readSurface(
    saving.world,
    surface,
  );
  const { bendCompliance, drag, tearForce, damping, solid } = surface;
  const bending = isThreaded ? ('threads' as const) : ('creases' as const);
  const material = { bendCompliance, drag, tearForce, damping, pressure: isTorn ? 0 : surface.pressure, compliance, solid, bending };
  const mesh = { particles: placesOf(particles), indices: copied(indices), tetrahedra, uvs: copied(uvs), rest: copied(rest), restVolume, cut, torn: isTorn };
  const carried = { origin: listed(origin), skin: skin && describeSkin(skin), model: model ? describeModel(saving, model) : undefined };
  return saving.item(surface, { ...material, ...mesh, ...carried }, SURFACE_DEFAULTS);
}

export function describeRope(saving: Saving, rope: Rope): RopeData {
  const { particles, constraints, ...measures } = readRope(saving.world, rope);
  const fields = { ...measures, particles: placesOf(particles), constraints: placesOf(constraints) };
  return saving.item(rope, fields, { lengthNow: measures.length, bendCompliance: Infinity, solid: false });
}
