import { type Check, flag, isList, listOf, oneOf, wholeBetween } from '../input/checks';
import { limits } from '../input/limits';
import { FABRIC_OPTIONS } from '../input/meshes';
import { readOptions } from '../input/options';
import { compliance, mass, MOST_COMPLIANCE, size } from '../input/quantities';
import { Vec3, type Vec3Like } from '../math/vec3';
import { point } from '../math/vectors';
import type { Assembly, ConstraintOptions, FabricOptions, Particle, Surface, World } from '../world';
import { assemble, assertRoom, assertWorld, BUILDER_OPTIONS, type BuilderOptions, shareMass } from './parts';
import { type Surfaced, surfaced } from './soft-body';

/** The options of {@link gridCloth}. */
export interface GridClothOptions extends BuilderOptions, FabricOptions {
  /** Particles in a row, at least 2. Default: 20. */
  columns?: number;
  /** Particles in a column, at least 2. Default: 20. */
  rows?: number;
  /** The first corner of the top row, in metres. Default: (-1, 3, 0). */
  origin?: Vec3Like;
  /** The top edge, as a vector in metres. Default: (2, 0, 0). */
  across?: Vec3Like;
  /** The side edge, as a vector in metres. Default: (0, -2, 0). */
  down?: Vec3Like;
  /** Of the whole cloth, in kilograms. Default: 1. */
  mass?: number;
  /** Of each particle, in metres: half its thickness. Default: 0.4 of the smaller spacing. */
  radius?: number;
  /** Which particles are pinned. A number is row × columns + column, and row 0 is the top. Default: `'top'`. */
  pinned?: 'top' | 'topCorners' | 'corners' | 'none' | ArrayLike<number>;
  /** Metres per newton by which a square piece of any size stretches when it is pulled by a whole edge. Default: 0. */
  compliance?: number;
  /** Whether diagonal threads keep its cells from skewing. Default: true. */
  shear?: boolean;
  /** Whether it collides with itself. Default: false. */
  selfCollision?: boolean;
}

/**
 * A sheet. Its particles and vertices are listed row by row, from the top, and those that tears add come after.
 * Its front is the side from which `across` points right and `down` points down. Its uvs are (0, 1) at the origin, and (1, 0) at the far corner.
 */
export interface Cloth extends Surfaced {
  /** Particles in a row. */
  readonly columns: number;
  /** Particles in a column. */
  readonly rows: number;
  /** The particle at a place in the grid. Each count starts at 0. */
  at(column: number, row: number): Particle;
}

interface Grid {
  columns: number;
  rows: number;
}

const pinPattern = oneOf('top', 'topCorners', 'corners', 'none');
const pinList = listOf(wholeBetween(0, limits.particles), limits.particles);
const pins: Check<ReturnType<typeof pinPattern> | number[]> = (value, call, field) => (isList(value) ? pinList : pinPattern)(value, call, field);
const lineCount = wholeBetween(2, limits.particles / 2);

const CLOTH_OPTIONS = {
  ...BUILDER_OPTIONS,
  ...FABRIC_OPTIONS,
  columns: lineCount,
  rows: lineCount,
  origin: point,
  across: point,
  down: point,
  mass,
  radius: size,
  pinned: pins,
  compliance,
  shear: flag,
  selfCollision: flag,
};

/** Builds a rectangle of cloth. */
export function gridCloth(world: World, options?: GridClothOptions): Cloth {
  assertWorld(world, 'gridCloth');
  const given = readOptions(CLOTH_OPTIONS, options, 'gridCloth');
  const { columns = 20, rows = 20, origin = new Vec3(-1, 3, 0), across = new Vec3(2, 0, 0), down = new Vec3(0, -2, 0), ...rest } = given;
  const { mass = 1, radius, pinned = 'top', compliance = 0, shear = true, selfCollision = false, name, userData, ...others } = rest;
  const { bendCompliance = Infinity, drag, tearForce, damping, ...material } = others;
  const grid = { columns, rows };
  const count = columns * rows;
  assertRoom(world, 'gridCloth', count, 2 * count - columns - rows + (shear ? 2 * (columns - 1) * (rows - 1) : 0));
  assertSpansSheet(across, down);
  const pinnedPlaces = new Set(placesOf(pinned, grid));
  const spacing = Math.min(across.length() / (columns - 1), down.length() / (rows - 1));
  const each = { ...material, radius: radius ?? Math.max(limits.leastSize, 0.4 * spacing) };
  const indices = triangulate(grid);
  // A third of each triangle goes to each of its corners, as the push of the air does.
  const third = shareMass(mass, indices.length, 'gridCloth');
  const thirds = new Uint8Array(count);
  for (const vertex of indices) thirds[vertex]++;

  return assemble(world, 'gridCloth', { kind: 'cloth', selfCollision, name, userData }, () => {
    const uvs = new Float32Array(2 * count);
    const particles = Array.from({ length: count }, (_, i) => {
      const u = (i % columns) / (columns - 1);
      const v = Math.floor(i / columns) / (rows - 1);
      uvs[2 * i] = u;
      uvs[2 * i + 1] = 1 - v;
      const position = origin.add(across.scale(u)).add(down.scale(v));
      return world.addParticle({ ...each, position, mass: third * thirds[i], pinned: pinnedPlaces.has(i) });
    });
    weave(world, particles, grid, across.length() / down.length(), compliance, shear);
    const surface = world.addSurface({ particles, indices, uvs, bending: 'threads', bendCompliance, drag, tearForce, damping });
    return clothOf(surface, columns, rows);
  });
}

export function clothOf(surface: Surface, columns: number, rows: number): Omit<Cloth, keyof Assembly> {
  const own = {
    get columns(): number {
      return columns;
    },
    get rows(): number {
      return rows;
    },
    at(column: number, row: number): Particle {
      const place = wholeBetween(0, columns - 1)(column, 'at', 'column') + columns * wholeBetween(0, rows - 1)(row, 'at', 'row');
      return surface.particles[place];
    },
  };
  return surfaced(own, surface);
}

function assertSpansSheet(across: Vec3, down: Vec3): void {
  if (across.normalize().cross(down.normalize()).length() > 1e-6) return;
  throw new RangeError(`gridCloth: across and down must span a sheet, got (${across.toArray().join(', ')}) and (${down.toArray().join(', ')}).`);
}

function placesOf(pinned: ReturnType<typeof pins>, { columns, rows }: Grid): number[] {
  const last = columns * rows - 1;
  if (Array.isArray(pinned)) return listOf(wholeBetween(0, last), Infinity)(pinned, 'gridCloth', 'pinned');
  if (pinned === 'top') return Array.from({ length: columns }, (_, column) => column);
  return { topCorners: [0, columns - 1], corners: [0, columns - 1, last + 1 - columns, last], none: [] }[pinned];
}

/** `aspect` is width over height. */
function weave(world: World, particles: Particle[], { columns, rows }: Grid, aspect: number, compliance: number, shear: boolean): void {
  const thread = (give: number): ConstraintOptions => ({ compliance: Math.min(give, MOST_COMPLIANCE) });
  // The rows pull side by side, and the links of a row one after another. A thread on the border stands for half as much cloth.
  const weftCompliance = (compliance * aspect * (rows - 1)) / (columns - 1);
  const warpCompliance = ((compliance / aspect) * (columns - 1)) / (rows - 1);
  const weft = (row: number): ConstraintOptions => thread(weftCompliance * (row % (rows - 1) ? 1 : 2));
  const warp = (column: number): ConstraintOptions => thread(warpCompliance * (column % (columns - 1) ? 1 : 2));
  // Diagonals that also pushed would brace each cell, so that the cloth could not fold.
  const bias = { ...thread(2 * (weftCompliance + warpCompliance)), slack: true };
  particles.forEach((particle, i) => {
    if (i % columns > 0) world.addConstraint(particles[i - 1], particle, weft(Math.floor(i / columns)));
    if (i >= columns) world.addConstraint(particles[i - columns], particle, warp(i % columns));
  });
  if (!shear) return;
  for (let i = columns; i < particles.length; i++) {
    if (i % columns === 0) continue;
    world.addConstraint(particles[i - columns - 1], particles[i], bias);
    world.addConstraint(particles[i - columns], particles[i - 1], bias);
  }
}

function triangulate({ columns, rows }: Grid): number[] {
  const indices = [];
  for (let row = 1; row < rows; row++) {
    for (let i = row * columns + 1; i < (row + 1) * columns; i++) indices.push(i - columns - 1, i - 1, i - columns, i - columns, i - 1, i);
  }
  return indices;
}
