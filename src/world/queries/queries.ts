// Rays, shape casts and overlaps. Each checks its input, and then runs one cast of the kernel.
import { NodeFlag } from '../../bridge/kernel';
import { isList, outOfRange, wrongType } from '../../input/checks';
import { limits } from '../../input/limits';
import { type Checked, readOptions } from '../../input/options';
import { ALL_BITS, coordinate, finite } from '../../input/quantities';
import { direction as checkDirection, NO_ROTATION } from '../../math/quat';
import { AXES, type Vec3 } from '../../math/vec3';
import { point } from '../../math/vectors';
import { AssemblyEntry } from '../assemblies/entry';
import type { Body } from '../bodies/body';
import { writeShape } from '../bodies/colliders';
import { type Shape, shape as checkShape } from '../bodies/shapes';
import type { Core } from '../core';
import { Entry } from '../entry';
import { liveEntryOf } from '../handle';
import { NodeEntry } from '../node-entry';
import { type FloatArray, output } from '../output';
import type { Particle } from '../particles/particle';
import { type Hit, OVERLAP_OPTIONS, QUERY_OPTIONS, RAY_OPTIONS, SHAPE_CAST_OPTIONS } from './options';

type Given = Checked<typeof SHAPE_CAST_OPTIONS>;

const NOTHING: readonly number[] = [];
const POINT: Shape = { type: 'sphere', radius: 0 };

export function raycast(core: Core, origin: unknown, direction: unknown, options: unknown): Hit | null {
  return nearestHit(core, 'raycast', null, origin, direction, readOptions(RAY_OPTIONS, options, 'raycast'));
}

export function shapeCast(core: Core, shape: unknown, origin: unknown, direction: unknown, options: unknown): Hit | null {
  return nearestHit(core, 'shapeCast', bounded(shape, 'shapeCast'), origin, direction, readOptions(SHAPE_CAST_OPTIONS, options, 'shapeCast'));
}

/** With no shape it is a ray. */
export function nearestHit(core: Core, call: string, shape: Shape | null, origin: unknown, direction: unknown, given: Given): Hit | null {
  const count = cast(core, call, shape, point(origin, call, 'origin'), checkDirection(direction, call, 'direction'), given, false);
  return count > 0 ? hitAt(core, 0) : null;
}

export function raycastAll(core: Core, origin: unknown, direction: unknown, options: unknown): Hit[] {
  const call = 'raycastAll';
  cast(core, call, null, point(origin, call, 'origin'), checkDirection(direction, call, 'direction'), readOptions(RAY_OPTIONS, options, call), true);
  return firstOfEach(core).map((index) => hitAt(core, index));
}

export function overlap(core: Core, shape: unknown, position: unknown, options: unknown): (Particle | Body)[] {
  return objectsIn(core, 'overlap', bounded(shape, 'overlap'), point(position, 'overlap', 'position'), readOptions(OVERLAP_OPTIONS, options, 'overlap'));
}

export function queryPoint(core: Core, place: unknown, options: unknown): (Particle | Body)[] {
  return objectsIn(core, 'queryPoint', POINT, point(place, 'queryPoint', 'point'), readOptions(QUERY_OPTIONS, options, 'queryPoint'));
}

function objectsIn(core: Core, call: string, shape: Shape, position: Vec3, given: Given): (Particle | Body)[] {
  const { hits } = core.kernel.casts;
  cast(core, call, shape, position, AXES[0], { ...given, maxDistance: 0 }, true);
  return firstOfEach(core).flatMap((index) => core.objectAt(hits.get(index, 'node')) ?? []);
}

export function raycastMany<Out extends FloatArray>(core: Core, rays: unknown, out: Out | undefined, options: unknown): Out {
  const call = 'raycastMany';
  const { casts } = core.kernel;
  const given = readOptions(RAY_OPTIONS, options, call);
  assertRays(rays, call);
  const distances = output(out, rays.length / 6, call);
  const ignored = begin(core, call, given, true, false);
  try {
    casts.castRays(rays, given.maxDistance ?? Infinity, distances);
  } finally {
    setIgnored(core, ignored, false);
  }
  return distances;
}

function assertRays(rays: unknown, call: string): asserts rays is ArrayLike<number> {
  if (!isList(rays)) throw wrongType(call, 'rays', 'an array of numbers', rays);
  if (rays.length % 6 !== 0) throw outOfRange(call, 'rays', 'six numbers for each ray', rays);
  for (let i = 0; i < rays.length; i++) {
    const part = i % 6;
    const value = rays[i];
    // The checks would make the name of every number, so they are called only to throw.
    if (typeof value !== 'number' || !(Math.abs(value) <= limits.coordinate)) (part < 3 ? coordinate : finite)(value, call, `rays[${i}]`);
    if (part === 5 && value === 0 && rays[i - 1] === 0 && rays[i - 2] === 0) checkDirection([0, 0, 0], call, `rays[${i - 2}] to rays[${i}]`);
  }
}

function bounded(value: unknown, call: string): Shape {
  const shape = checkShape(value, call, 'shape');
  if (shape.type === 'plane') throw outOfRange(call, 'shape.type', 'that of a shape with bounds', shape.type);
  return shape;
}

function cast(core: Core, call: string, shape: Shape | null, origin: Vec3, direction: Vec3, given: Given, wantsAll: boolean): number {
  const { casts } = core.kernel;
  const ignored = begin(core, call, given, shape === null, wantsAll);
  try {
    if (shape) writeShape(casts.probe, 0, shape, given.quaternion ?? NO_ROTATION, ['ux', 'vx', 'wx']);
    return casts.cast(origin, direction, given.maxDistance ?? Infinity);
  } finally {
    setIgnored(core, ignored, false);
  }
}

/** Returns the nodes that it has marked as ignored. */
function begin(core: Core, call: string, { mask = ALL_BITS, sensors, ignore }: Given, isRay: boolean, wantsAll: boolean): readonly number[] {
  const ignored = ignore === undefined ? NOTHING : nodesOf(core, call, ignore);
  core.kernel.casts.setFilter({ mask, skips: sensors ? 0 : NodeFlag.Sensor, isRay, wantsAll });
  setIgnored(core, ignored, true);
  return ignored;
}

function nodesOf(core: Core, call: string, ignore: unknown): number[] {
  const isMany = Array.isArray(ignore);
  return (isMany ? (ignore as unknown[]) : [ignore]).flatMap((thing, i) => {
    if (thing === null && isMany) return core.settings.groundNode;
    const field = isMany ? `ignore[${i}]` : 'ignore';
    const wanted = 'a Particle, a Body or an Assembly';
    const entry = liveEntryOf<Entry>(core, Entry, thing, call, field, wanted);
    if (entry instanceof NodeEntry) return entry.id;
    if (!(entry instanceof AssemblyEntry)) throw wrongType(call, field, wanted, thing);
    return [...entry.lists.ids, ...entry.lists.bodies.map(({ index }) => core.bodies.ids[index])];
  });
}

function setIgnored(core: Core, nodes: readonly number[], isIgnored: boolean): void {
  for (let i = 0; i < nodes.length; i++) core.kernel.nodes.setFlag(nodes[i], NodeFlag.Ignored, isIgnored);
}

/** The index of the nearest hit on each object, nearest first. */
function firstOfEach(core: Core): number[] {
  const { hits } = core.kernel.casts;
  const sorted = Array.from({ length: hits.count }, (_, index) => ({ index, node: hits.get(index, 'node'), distance: hits.get(index, 'amount') }));
  const seen = new Set<number>();
  sorted.sort((a, b) => a.distance - b.distance || a.node - b.node);
  return sorted.filter(({ node }) => !seen.has(node) && seen.add(node)).map(({ index }) => index);
}

function hitAt(core: Core, index: number): Hit {
  const { hits } = core.kernel.casts;
  return {
    object: core.objectAt(hits.get(index, 'node')),
    point: hits.getVector(index, 'x'),
    normal: hits.getVector(index, 'normalX'),
    distance: hits.get(index, 'amount') + 0,
  };
}
