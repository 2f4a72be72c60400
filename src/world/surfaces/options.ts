import type { HandleOptions } from '../material';
import type { ModelOptions } from '../models/model';
import type { Particle } from '../particles/particle';
import type { SurfaceSkinOptions } from '../skins/options';

/** Young's modulus over the shear modulus, at the kernel's Poisson's ratio. */
export const YOUNG = 2 * 1.483;

/** What cloth is made of. Each means the same at any resolution, and is also a property. */
export interface FabricOptions {
  /** Radians per newton-metre by which a square piece of any size bends, away from its first shape. Default: `Infinity`, which folds freely. */
  bendCompliance?: number;
  /** The coefficient of the air's force: ½ × 1.225 kg/m³ × drag × area × speed² when it faces the wind. About 1 is real. Default: 0. */
  drag?: number;
  /** Newtons for each metre of its width. Past that it tears, and `'tear'` fires. Default: `Infinity`. */
  tearForce?: number;
  /** Per second, of its motion other than that of a rigid body. It calms ripples, and does not slow a fall. With a skin, of its motion relative to that. Default: 0. */
  damping?: number;
}

/** The options of {@link World.addSurface}. */
export interface SurfaceOptions extends FabricOptions, HandleOptions {
  /** Its vertices. Where they now are is its shape at rest. A particle may stand at several of them, as at a seam, but in one surface only. */
  particles: readonly Particle[];
  /** Three places in `particles` for each triangle, anticlockwise as seen from the front. */
  indices: ArrayLike<number>;
  /** u and v of each vertex, which a tear keeps in step. Default: none. */
  uvs?: ArrayLike<number>;
  /** For a closed surface: the share of its first volume that it keeps. Default: 0, which is none. */
  pressure?: number;
  /** Whether its triangles collide, and not only its particles. Default: true. */
  solid?: boolean;
  /** Where it resists bending: between any two triangles, or along straight rows of constraints, which can be far stiffer. Default: `'creases'`. */
  bending?: 'creases' | 'threads';
  /** Makes it follow a skeleton, through {@link Surface.pose}. It pins the particles that have no freedom. Default: none. */
  skin?: SurfaceSkinOptions;
}

/** The options of {@link World.addVolume}. */
export interface VolumeOptions extends HandleOptions {
  /** Its vertices, each once. Where they now are is its shape at rest. */
  particles: readonly Particle[];
  /** Four places in `particles` for each tetrahedron, in any order. Flat ones are left out. */
  tetrahedra: ArrayLike<number>;
  /** Per pascal: the inverse of its Young's modulus. Default: `Infinity`, with which it keeps its volumes, and constraints must keep its shape. */
  compliance?: number;
  /** Per second, of its motion other than that of a rigid body. Default: 0. */
  damping?: number;
  /** The mesh that it is drawn as, which becomes {@link Surface.model}. Default: none. */
  model?: ModelOptions & {
    /** Cubic metres: what {@link Surface.volume} is to be at rest. Default: that of the tetrahedra. */
    volume?: number;
  };
  /** Whether its outer triangles collide, and not only its particles. Default: true. */
  solid?: boolean;
}
