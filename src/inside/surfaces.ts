import { DeformableFlag } from '../bridge/kernel';
import type { Particle, Surface, Vec3, World } from '../index';
import type { CheckedSkin } from '../input/skins';
import { MATRIX_NUMBERS } from '../math/matrix';
import type { Skin } from '../world/skins/skin';
import { findOpenCorner, holdsVolume, volumeIn } from '../math/triangles';
import type { Model } from '../world/models/model';
import { SurfaceEntry } from '../world/surfaces/entry';
import { YOUNG } from '../world/surfaces/options';
import { coreOf, handleOf, particleEntries } from './open';

export { solidModel } from '../world/models/model';

/** What a surface has beside its properties. Its vertices are those that are drawn. */
export interface SurfaceState {
  /** `null` is one that was removed. */
  particles: (Particle | null)[];
  indices: number[];
  uvs: number[];
  tetrahedra: number[];
  compliance: number;
  isThreaded: boolean;
  /** x, y and z of each. */
  rest: number[];
  /** Where their origin was in the world. */
  origin: Vec3;
  restVolume?: number;
  model: Model | null;
  /** The triangles that have lost the constraint along a side. */
  cut: number[];
  isTorn: boolean;
  skin?: SkinState;
}

/** With `pose`, it is in that pose, and otherwise it has had none. */
export type SkinState = CheckedSkin & { pose?: unknown };

function stateOfSkin(skin: Skin, vertices: number[]): SkinState {
  const bindings = vertices.map((vertex) => skin.bindings[vertex]);
  const { matrices } = skin;
  return {
    vertices: bindings.flatMap(({ position }) => position.toArray()),
    joints: bindings.flatMap(({ joints }) => joints),
    weights: bindings.flatMap(({ weights }) => weights),
    maxDistance: bindings.map(({ maxDistance }) => maxDistance),
    backstop: bindings.map(({ backstop }) => backstop),
    ...(skin.timeline.isPosed ? { pose: matrices } : { matrix: matrices.slice(MATRIX_NUMBERS * skin.joints[0], MATRIX_NUMBERS * (skin.joints[0] + 1)) }),
  };
}

export function readSurface(world: World, surface: Surface): SurfaceState & { restVolume: number } {
  const entry = coreOf(world).surfaces.entries[surface.index];
  const { look, triangles, fields } = entry;
  const places = new Map(entry.vertices.map((particle, vertex) => [particle, vertex]));
  const vertices = look.particles.map((particle) => places.get(particle) as number);
  const drawnAt = new Map(vertices.map((vertex, drawn) => [vertex, drawn]));
  return {
    particles: look.particles.map(handleOf),
    indices: look.indices,
    uvs: look.uvs,
    tetrahedra: entry.tets.map((vertex) => drawnAt.get(vertex) as number),
    compliance: fields.shearCompliance / YOUNG,
    isThreaded: (fields.flags & DeformableFlag.Threaded) !== 0,
    rest: vertices.flatMap((vertex) => triangles.rest.slice(3 * vertex, 3 * vertex + 3)),
    origin: entry.origin,
    restVolume: entry.restVolume,
    model: entry.model,
    cut: [...triangles.isCut.keys()].filter((triangle) => triangles.isCut[triangle]),
    isTorn: !entry.isWhole,
    skin: entry.skin && stateOfSkin(entry.skin, vertices),
  };
}

/** Its numbers must have been checked. `dress` sets its properties, before the kernel cooks it. */
export function addSavedSurface(world: World, state: SurfaceState, dress: (surface: Surface) => void): Surface {
  const core = coreOf(world);
  const particles = particleEntries(core, state.particles);
  const taken = particles.findIndex(({ deformable }) => deformable?.isPlain === false);
  if (taken >= 0) throw new RangeError(`addSurface: particles[${taken}] is already a vertex of another surface.`);
  const entry = new SurfaceEntry(core, { particles, indices: [...state.indices], uvs: [...state.uvs] }, [], state.skin);
  if (state.skin?.pose !== undefined) entry.skin?.resume(state.skin.pose, 'addSurface');
  const { rest, corners, isCut } = entry.triangles;
  const places = new Map(entry.vertices.map((particle, vertex) => [particle, vertex]));
  const vertices = particles.map((particle) => places.get(particle) as number);
  entry.tets = state.tetrahedra.map((drawn) => vertices[drawn]);
  state.rest.forEach((coordinate, i) => (rest[3 * vertices[Math.floor(i / 3)] + (i % 3)] = coordinate));
  for (const triangle of state.cut) isCut[triangle] = 1;
  entry.restVolume = state.restVolume ?? (findOpenCorner(corners) < 0 && holdsVolume(rest, corners) ? volumeIn(rest, corners) : 0);
  entry.origin = state.origin;
  entry.model = state.model;
  entry.isWhole = !state.isTorn && !state.particles.includes(null);
  entry.fields.shearCompliance = YOUNG * state.compliance;
  entry.setFlag(DeformableFlag.Threaded, state.isThreaded);
  const surface = entry.enlist(undefined, undefined);
  dress(surface);
  entry.cook();
  return surface;
}
