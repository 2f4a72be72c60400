import { anything, flag, listOf, wholeBetween } from '../input/checks';
import { limits } from '../input/limits';
import { FABRIC_OPTIONS, MOST_CORNERS, openMesh, pressure, readCells, readUvs } from '../input/meshes';
import { readOptions, required } from '../input/options';
import { compliance, coordinate, mass, MOST_COMPLIANCE, size } from '../input/quantities';
import { readSkin, SKIN_OPTIONS } from '../input/skins';
import { NO_ROTATION, type QuatLike, rotation } from '../math/quat';
import { edgeKey, findOpenCorner, holdsVolume, isProper, nextCorner, normalAt, pointOf } from '../math/triangles';
import { type Vec3Like, ZERO } from '../math/vec3';
import { point } from '../math/vectors';
import type { FabricOptions, Particle, SkinOptions, World } from '../world';
import { assemble, assertRoom, assertWorld, BUILDER_OPTIONS, type BuilderOptions, shareMass } from './parts';
import { placeSkin, SKIN_DAMPING } from './skinned-cloth';
import { JELLY_DAMPING, type SoftBody, softBodyOf } from './soft-body';
import { weld } from './weld';

/** The options of {@link softMesh}. The default of `damping` is 3 with pressure, and 2 with a skin. */
export interface SoftMeshOptions extends BuilderOptions, FabricOptions {
  /** x, y and z of each vertex, in metres, such as `geometry.attributes.position.array`. Those at one place become one particle. */
  vertices: ArrayLike<number>;
  /** Three vertices for each triangle. Default: each three vertices in a row. */
  indices?: ArrayLike<number> | null;
  /** u and v of each vertex, which a tear keeps in step. Default: none. */
  uvs?: ArrayLike<number>;
  /** Where the mesh's origin is put, in metres. Default: (0, 0, 0). */
  position?: Vec3Like;
  /** How it is turned about that. Default: not at all. */
  quaternion?: QuatLike;
  /** Of the whole mesh, in kilograms. Default: 1. */
  mass?: number;
  /** Of each particle, in metres: half its thickness. Default: a quarter of its mean edge, and at most 2% of its extent. */
  radius?: number;
  /** The vertices that are pinned. Default: none. */
  pinned?: ArrayLike<number>;
  /** Metres per newton by which a square piece of any size stretches when it is pulled by a whole edge. Default: 0. */
  compliance?: number;
  /** For a closed mesh: the share of its first volume that it keeps, or 0 for none. Default: 1 if it is closed and has no skin. */
  pressure?: number;
  /** Whether it collides with itself. Default: false. */
  selfCollision?: boolean;
  /** Makes it follow a skeleton, through `pose`. The vertices that are `pinned` then follow the skin exactly. Default: none. */
  skin?: SkinOptions;
}

const MESH_OPTIONS = {
  ...BUILDER_OPTIONS,
  ...FABRIC_OPTIONS,
  vertices: listOf(coordinate, 3 * MOST_CORNERS),
  indices: anything,
  uvs: anything,
  position: point,
  quaternion: rotation,
  mass,
  radius: size,
  pinned: anything,
  compliance,
  pressure,
  selfCollision: flag,
  skin: anything,
};

/** Of the mean. A lighter particle would let its threads stretch. */
const LEAST_MASS = 0.5;

/** Builds cloth from any triangle mesh or, if that is closed, a balloon. Its vertices are drawn in the order in which they were given. */
export function softMesh(world: World, options: SoftMeshOptions): SoftBody {
  assertWorld(world, 'softMesh');
  const {
    vertices,
    indices: list,
    uvs,
    position = ZERO,
    quaternion = NO_ROTATION,
    mass = 1,
    radius,
    skin: given,
    ...rest
  } = readOptions(MESH_OPTIONS, options, 'softMesh');
  const { pinned = [], compliance = 0, pressure: wanted, bendCompliance, drag, tearForce, damping, selfCollision = false, name, userData, ...material } = rest;
  const positions = required(vertices, 'softMesh', 'vertices');
  const count = positions.length / 3;
  if (positions.length % (list ? 3 : 9) !== 0 || count === 0) {
    throw new RangeError(
      `softMesh: vertices must hold ${list ? 'three numbers for each vertex' : 'nine numbers for each triangle, as there are no indices'}, got ${positions.length}.`,
    );
  }
  const indices = readCells(list ?? Array.from({ length: count }, (_, i) => i), 3, count, 'softMesh', 'indices');
  const look = { indices, uvs: uvs === undefined ? uvs : readUvs(uvs, count, 'softMesh') };
  const skin = given === undefined ? given : readSkin(given, count, 'softMesh', SKIN_OPTIONS);
  const { firsts, extent } = weld(positions, indices);
  const pins = new Set(listOf(wholeBetween(0, count - 1), MOST_CORNERS)(pinned, 'softMesh', 'pinned').map((vertex) => firsts[vertex]));
  const corners = indices.map((vertex) => firsts[vertex]);
  const { areas, edges } = measure(positions, corners);
  if (edges.size === 0) throw new RangeError('softMesh: the mesh must have a triangle with three different corners, got none.');
  const openCorner = findOpenCorner(corners);
  const isClosed = openCorner < 0 && holdsVolume(positions, corners);
  const pressure = wanted ?? Number(isClosed && !skin);
  if (pressure > 0 && !isClosed) throw openMesh('softMesh', indices, openCorner);
  assertRoom(world, 'softMesh', areas.size, edges.size);
  shareMass(mass, 4 * areas.size, 'softMesh');

  const least = (LEAST_MASS * sumOf(areas.values())) / areas.size + Number.MIN_VALUE;
  const total = sumOf([...areas.values()].map((area) => Math.max(area, least)));
  const meanEdge = sumOf([...edges.values()].map(({ length }) => length)) / edges.size;
  const each = { ...material, radius: radius ?? Math.max(limits.leastSize, Math.min(0.25 * meanEdge, 0.02 * extent)) };
  return assemble(world, 'softMesh', { kind: 'softMesh', selfCollision, name, userData }, () => {
    const made: Particle[] = [];
    for (const [vertex, area] of [...areas].sort(([a], [b]) => a - b)) {
      const place = quaternion.rotate(pointOf(positions, vertex)).add(position);
      made[vertex] = world.addParticle({ ...each, position: place, mass: mass * (Math.max(area, least) / total), pinned: pins.has(vertex) });
    }
    // Van Gelder, "Approximate Simulation of Elastic Membranes by Triangulated Spring Meshes", 1998.
    for (const { a, b, length, area } of edges.values()) {
      world.addConstraint(made[a], made[b], { compliance: Math.min(compliance * Math.min((length * length) / area, 100), MOST_COMPLIANCE) });
    }
    // A vertex of no triangle is drawn at any particle.
    const spare = made.find(Boolean) as Particle;
    const particles = Array.from({ length: count }, (_, vertex) => made[firsts[vertex]] ?? spare);
    const fabric = { pressure, bendCompliance, drag, tearForce, damping: damping ?? (pressure > 0 ? JELLY_DAMPING : skin ? SKIN_DAMPING : 0) };
    const placed = skin && placeSkin(skin, positions, { firsts, spare: made.indexOf(spare), pins }, position, quaternion);
    return softBodyOf(world.addSurface({ particles, ...look, ...fabric, skin: placed }));
  });
}

const sumOf = (values: Iterable<number>): number => [...values].reduce((sum, value) => sum + value, 0);

interface Edge {
  a: number;
  b: number;
  length: number;
  area: number;
}

/** The area of the triangles at each vertex and along each edge. */
function measure(positions: number[], corners: number[]): { areas: Map<number, number>; edges: Map<number, Edge> } {
  const areas = new Map<number, number>();
  const edges = new Map<number, Edge>();
  corners.forEach((a, corner) => {
    if (!isProper(corners, corner)) return;
    const b = corners[nextCorner(corner)];
    const area = normalAt(positions, corners, corner).length() / 2;
    const edge = edges.get(edgeKey(a, b)) ?? { a, b, length: pointOf(positions, a).distanceTo(pointOf(positions, b)), area: 0 };
    edge.area += area;
    edges.set(edgeKey(a, b), edge);
    areas.set(a, (areas.get(a) ?? 0) + area);
  });
  return { areas, edges };
}
