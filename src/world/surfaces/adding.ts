// Checks the options of addSurface and addVolume, and makes the surface.
import { DeformableFlag } from '../../bridge/kernel';
import { anything, between, flag, listOf, oneOf, text } from '../../input/checks';
import { FABRIC_OPTIONS, MOST_CORNERS, pressure, readCells, readUvs } from '../../input/meshes';
import { type Checked, readOptions, required } from '../../input/options';
import { damping } from '../../input/quantities';
import { edgeKey, pointOf } from '../../math/triangles';
import type { Core } from '../core';
import { liveEntryOf } from '../handle';
import { type Model, solidModel } from '../models/model';
import { ParticleEntry } from '../particles/entry';
import type { DeformableField } from '../deformable-entry';
import { type CheckedSkin, readSkin } from '../../input/skins';
import { type Look, positionsOf, SurfaceEntry } from './entry';
import { YOUNG } from './options';
import type { Surface } from './surface';

const SHARED_OPTIONS = { particles: anything, solid: flag, damping, name: text, userData: anything };
const SURFACE_OPTIONS = {
  ...SHARED_OPTIONS,
  ...FABRIC_OPTIONS,
  indices: anything,
  uvs: anything,
  skin: anything,
  pressure,
  bending: oneOf('creases', 'threads'),
};
const VOLUME_OPTIONS = { ...SHARED_OPTIONS, tetrahedra: anything, compliance: between(0, Infinity), model: solidModel };

/** Unless they `mayRepeat`, each is there once. */
export function readVertices(core: Core, value: unknown, call: string, mayRepeat: boolean): ParticleEntry[] {
  const seen = new Set<ParticleEntry>();
  return listOf((particle, _, field) => {
    const entry = liveEntryOf(core, ParticleEntry, particle, call, field, 'a Particle');
    if (entry.deformable?.isPlain === false) throw new RangeError(`${call}: ${field} is already a vertex of another ${entry.deformable.noun.toLowerCase()}.`);
    if (seen.has(entry)) throw new RangeError(`${call}: ${field} is in the list twice.`);
    if (!mayRepeat) seen.add(entry);
    return entry;
  }, MOST_CORNERS)(required(value, call, 'particles'), call, 'particles');
}

export function addSurface(core: Core, options: unknown): Surface {
  core.assertAlive();
  const { particles: list, indices, uvs, skin, ...rest } = readOptions(SURFACE_OPTIONS, options, 'addSurface');
  const particles = readVertices(core, list, 'addSurface', true);
  const corners = readCells(required(indices, 'addSurface', 'indices'), 3, particles.length, 'addSurface', 'indices');
  return add(
    core,
    'addSurface',
    { particles, indices: corners, uvs: uvs === undefined ? [] : readUvs(uvs, particles.length, 'addSurface') },
    [],
    rest,
    skin === undefined ? skin : readSkin(skin, particles.length, 'addSurface'),
  );
}

export function addVolume(core: Core, options: unknown): Surface {
  core.assertAlive();
  const { particles: list, tetrahedra, compliance: give = Infinity, ...rest } = readOptions(VOLUME_OPTIONS, options, 'addVolume');
  const particles = readVertices(core, list, 'addVolume', false);
  const given = readCells(required(tetrahedra, 'addVolume', 'tetrahedra'), 4, particles.length, 'addVolume', 'tetrahedra');
  const positions = positionsOf(core, particles);
  const tets = [];
  for (let first = 0; first < given.length; first += 4) {
    const [a, b, c, d] = given.slice(first, first + 4);
    const [u, v, w] = [b, c, d].map((vertex) => pointOf(positions, vertex).sub(pointOf(positions, a)));
    const volume = u.cross(v).dot(w);
    // A flat one has no volume to keep.
    if (Math.abs(volume) > 1e-6 * u.length() * v.length() * w.length()) tets.push(a, b, volume > 0 ? c : d, volume > 0 ? d : c);
  }
  return add(core, 'addVolume', { particles, indices: outsideOf(tets), uvs: [] }, tets, { ...rest, shearCompliance: YOUNG * give });
}

/** The faces that only one tetrahedron has, facing out. */
function outsideOf(tets: number[]): number[] {
  const faces = new Map<string, number[]>();
  for (let first = 0; first < tets.length; first += 4) {
    for (const corners of ['021', '013', '032', '123']) {
      const face = Array.from(corners, (corner) => tets[first + Number(corner)]);
      const key = `${edgeKey(Math.min(...face), Math.max(...face))} ${face[0] + face[1] + face[2]}`;
      if (!faces.delete(key)) faces.set(key, face);
    }
  }
  return [...faces.values()].flat();
}

type Settings = Partial<Record<DeformableField, number>> & Checked<Pick<typeof SURFACE_OPTIONS, 'solid' | 'bending' | 'name' | 'userData'>> & { model?: Model };

function add(
  core: Core,
  call: string,
  look: Look,
  tets: number[],
  { solid = true, bending, name, userData, model, ...fields }: Settings,
  skin?: CheckedSkin,
): Surface {
  core.surfaces.assertRoom(call);
  core.names.assertFree(name, call);
  const entry = new SurfaceEntry(core, look, tets, skin);
  entry.model = model ?? null;
  if (fields.pressure) entry.assertClosed(call);
  Object.assign(entry.fields, fields);
  entry.setFlag(DeformableFlag.Solid, solid);
  entry.setFlag(DeformableFlag.Threaded, bending === 'threads');
  entry.skin?.bindings.forEach(({ maxDistance }, vertex) => maxDistance === 0 && entry.vertices[vertex].setMode(true, entry.vertices[vertex].isEnabled));
  entry.cook();
  return entry.enlist(name, userData);
}
