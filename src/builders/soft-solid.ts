import { anything, between, flag, listOf, outOfRange, wholeBetween } from '../input/checks';
import { limits } from '../input/limits';
import { MOST_CORNERS } from '../input/meshes';
import { readOptions } from '../input/options';
import { damping, density, mass } from '../input/quantities';
import { NO_ROTATION, rotation } from '../math/quat';
import { pointOf } from '../math/triangles';
import { ZERO } from '../math/vec3';
import { point } from '../math/vectors';
import { type Embedding, fillMesh, type FillOptions, type ModelOptions, type World } from '../world';
import { assemble, assertRoom, assertWorld, BUILDER_OPTIONS, type BuilderOptions, inNameOf, shareMass } from './parts';
import { DEFAULT_SQUEEZE, JELLY_DAMPING, type SoftBody, softBodyOf } from './soft-body';

/** The options of {@link softSolid}. */
export interface SoftSolidOptions extends BuilderOptions, ModelOptions, FillOptions {
  /** Of the whole solid, in kilograms. Give this or `density`. Default: from the mesh's volume. */
  mass?: number;
  /** Kilograms per cubic metre. Default: 1000. */
  density?: number;
  /** Pascals. A bar of length L and section A is stretched by force × L / (A × this). Default: such that its own weight on Earth squeezes it by some 2%. */
  youngModulus?: number;
  /** Per second, of its wobble. Default: 3. */
  damping?: number;
  /** Vertices of the mesh. The particle nearest to each is pinned. Default: none. */
  pinned?: ArrayLike<number>;
  /** Whether it collides with itself. Default: false. */
  selfCollision?: boolean;
}

const CALL = 'softSolid';
const WATER = 1000;

const SOLID_OPTIONS = {
  ...BUILDER_OPTIONS,
  // Those that take any value are checked by the calls that they go to.
  vertices: anything,
  indices: anything,
  normals: anything,
  uvs: anything,
  cellSize: anything,
  radius: anything,
  position: point,
  quaternion: rotation,
  mass,
  density,
  youngModulus: between(1e-12, 1e18),
  damping,
  pinned: listOf(wholeBetween(0, MOST_CORNERS), MOST_CORNERS),
  selfCollision: flag,
};

/** Fills a closed mesh with a rubbery solid. What it gives for drawing is that mesh, with its vertices in the order in which they were given. */
export function softSolid(world: World, options: SoftSolidOptions): SoftBody {
  assertWorld(world, CALL);
  const { vertices, indices, normals, uvs, cellSize, radius, position = ZERO, quaternion = NO_ROTATION, ...rest } = readOptions(SOLID_OPTIONS, options, CALL);
  const { mass: given, density, youngModulus, damping = JELLY_DAMPING, pinned = [], selfCollision = false, name, userData, ...material } = rest;
  if (given !== undefined && density !== undefined) throw new TypeError(`${CALL}: give mass or density, not both.`);
  const filled = inNameOf(CALL, () => fillMesh({ vertices, indices, cellSize, radius } as FillOptions));
  const { positions, tetrahedra, shares, volume, filledVolume, extent } = filled;
  const total = given ?? (density ?? WATER) * volume;
  if (total > limits.mass) throw outOfRange(CALL, 'density × volume', `at most ${limits.mass} kg`, total);
  shareMass(total, 1 / shares.reduce((least, share) => Math.min(least, share)), CALL);
  assertRoom(world, CALL, shares.length, 0);
  // The tetrahedra are as stiff in all as the mesh would be, though they fill a little more or less.
  const compliance = filledVolume / volume / (youngModulus ?? (total * extent) / (volume * DEFAULT_SQUEEZE));

  return assemble(world, CALL, { kind: CALL, selfCollision, name, userData }, () => {
    const particles = Array.from(shares, (share, i) =>
      world.addParticle({ ...material, position: quaternion.rotate(pointOf(positions, i)).add(position), radius: filled.radius, mass: share * total }),
    );
    const model = { ...({ vertices, indices, normals, uvs } as ModelOptions), position, quaternion, volume };
    const surface = world.addVolume({ particles, tetrahedra, damping, compliance, model });
    if (pinned.length > 0) pin(surface.model as Embedding, pinned);
    return softBodyOf(surface);
  });
}

function pin(model: Embedding, pinned: number[]): void {
  const vertices = listOf(wholeBetween(0, model.readVertices().length / 3 - 1), MOST_CORNERS)(pinned, CALL, 'pinned');
  for (const vertex of vertices) model.particleAt(vertex).pinned = true;
}
