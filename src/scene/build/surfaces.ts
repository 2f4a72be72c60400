import { type Particle, type Surface, Vec3, type VolumeOptions } from '../../index';
import { between, listOf, wholeBetween } from '../../input/checks';
import { MOST_CORNERS, readCells, readUvs } from '../../input/meshes';
import { required } from '../../input/options';
import { finite } from '../../input/quantities';
import { readSkin } from '../../input/skins';
import { addSavedSurface, type SkinState, solidModel } from '../../inside';
import { point } from '../../math/vectors';
import { isNested } from '../arrays';
import type { Path, SkinData, SurfaceData } from '../data';
import type { Loading } from './loading';

const CALL = 'addSurface';

const readSavedSkin = ({ pose, ...options }: SkinData, count: number): SkinState => ({ ...readSkin(options, count, CALL), pose });

export function addSurface(loading: Loading, data: SurfaceData, path: Path): Surface {
  const { world } = loading;
  const { particles: members, rest, restVolume, cut, torn, origin, model: written, ...options } = data;
  const model = written && { ...written, indices: isNested(written.indices) ? written.indices.flat() : written.indices };
  const particles = members.map((member, i) => (member === null ? null : loading.member('particle', member, [...path, 'particles', i])));
  if ([rest, restVolume, cut, torn, origin].every((value) => value === undefined) && !particles.includes(null)) {
    const given = { ...options, particles: particles as Particle[], ...(model && { model: model as VolumeOptions['model'] }) };
    return given.tetrahedra ? world.addVolume({ ...given, tetrahedra: given.tetrahedra }) : world.addSurface({ ...given, indices: given.indices as number[] });
  }
  const { indices, tetrahedra = [], uvs, compliance = Infinity, bending, solid = true, skin, ...properties } = options;
  const count = particles.length;
  const corners = readCells(required(indices, CALL, 'indices'), 3, count, CALL, 'indices');
  const places = listOf(between(-1e10, 1e10), 3 * MOST_CORNERS)(required(rest, CALL, 'rest'), CALL, 'rest');
  if (places.length !== 3 * count) throw new RangeError(`${CALL}: rest must hold three numbers for each of the ${count} particles, got ${places.length}.`);
  const state = {
    particles,
    indices: corners,
    uvs: uvs === undefined ? [] : readUvs(uvs, count, CALL),
    tetrahedra: readCells(tetrahedra, 4, count, CALL, 'tetrahedra'),
    compliance: between(0, Infinity)(compliance, CALL, 'compliance'),
    isThreaded: bending === 'threads',
    rest: places,
    origin: point(origin ?? new Vec3(), CALL, 'origin'),
    model: model ? solidModel(model, CALL, 'model') : null,
    restVolume: restVolume === undefined ? undefined : finite(restVolume, CALL, 'restVolume'),
    cut: listOf(wholeBetween(0, corners.length / 3 - 1), MOST_CORNERS)(cut ?? [], CALL, 'cut'),
    isTorn: torn ?? false,
    skin: skin && readSavedSkin(skin, count),
  };
  const given = Object.entries<unknown>({ ...properties, solid }).filter(([, value]) => value !== undefined);
  return addSavedSurface(world, state, (surface) => Object.assign(surface, Object.fromEntries(given)));
}
