// Rays, shape casts and overlaps. Each checks its input, and then runs one cast of the kernel.
import { NodeFlag } from '../../bridge/kernel';
import { outOfRange, wrongType } from '../../input/checks';
import { type Checked, readOptions } from '../../input/options';
import { ALL_BITS } from '../../input/quantities';
import { NO_ROTATION } from '../../math/quat';
import { AXES, type Vec3 } from '../../math/vec3';
import { point } from '../../math/vectors';
import { AssemblyEntry } from '../assemblies/entry';
import type { Body } from '../bodies/body';
import { writeProbe } from '../bodies/colliders';
import { shapeAt } from '../bodies/entry';
import type { Core } from '../core';
import { entryOf } from '../handle';
import { NodeEntry } from '../node-entry';
import { type FloatArray, output } from '../../input/output';
import type { Particle } from '../particles/particle';
import { shape as checkShape } from '../shapes/table';
import type { Shape } from '../shapes/types';
import { assertRays, readLine } from './lines';
import { type Hit, type Penetration, OVERLAP_OPTIONS, QUERY_OPTIONS, RAY_OPTIONS, SHAPE_CAST_OPTIONS } from './options';

type Given = Checked<typeof SHAPE_CAST_OPTIONS> & { skipsFixed?: boolean; wantsDepths?: boolean };

const NOTHING: readonly number[] = [];
const NOT_CAST: readonly Shape['type'][] = ['plane', 'mesh', 'heightfield', 'custom'];
const POINT: Shape = { type: 'sphere', radius: 0 };

export function raycast(core: Core, origin: unknown, direction: unknown, options: unknown): Hit | null {
  return nearestHit(core, 'raycast', null, origin, direction, readOptions(RAY_OPTIONS, options, 'raycast'));
}

export function shapeCast(core: Core, shape: unknown, origin: unknown, direction: unknown, options: unknown): Hit | null {
  return nearestHit(core, 'shapeCast', bounded(shape, 'shapeCast'), origin, direction, readOptions(SHAPE_CAST_OPTIONS, options, 'shapeCast'));
}

/** With no shape it is a ray. */
export function nearestHit(core: Core, call: string, shape: Shape | null, origin: unknown, direction: unknown, given: Given): Hit | null {
  return cast(core, call, shape, readLine(origin, direction, call), given, false) < Infinity ? hitAt(core, 0) : null;
}

export function raycastAll(core: Core, origin: unknown, direction: unknown, options: unknown): Hit[] {
  const call = 'raycastAll';
  cast(core, call, null, readLine(origin, direction, call), readOptions(RAY_OPTIONS, options, call), true);
  return firstOfEach(core).map((index) => hitAt(core, index));
}

export function overlap(core: Core, shape: unknown, position: unknown, options: unknown): (Particle | Body)[] {
  return objectsIn(core, 'overlap', bounded(shape, 'overlap'), point(position, 'overlap', 'position'), readOptions(OVERLAP_OPTIONS, options, 'overlap'));
}

export function penetrations(core: Core, shape: unknown, position: unknown, options: unknown): Penetration[] {
  const call = 'penetrations';
  const { hits } = core.kernel.casts;
  const [probe, origin, given] = [bounded(shape, call), point(position, call, 'position'), readOptions(OVERLAP_OPTIONS, options, call)];
  cast(core, call, probe, readLine(origin, AXES[0], call), { ...given, maxDistance: 0, wantsDepths: true }, true);
  const order = Array.from({ length: hits.count }, (_, index) => index).filter((index) => hits.amount(index) > 0);
  order.sort((a, b) => hits.amount(b) - hits.amount(a) || hits.node(a) - hits.node(b) || hits.collider(a) - hits.collider(b));
  return order.map((index) => hitAt(core, index)).map(({ distance, ...rest }) => ({ ...rest, depth: distance }));
}

export function queryPoint(core: Core, place: unknown, options: unknown): (Particle | Body)[] {
  return objectsIn(core, 'queryPoint', POINT, point(place, 'queryPoint', 'point'), readOptions(QUERY_OPTIONS, options, 'queryPoint'));
}

function objectsIn(core: Core, call: string, shape: Shape, position: Vec3, given: Given): (Particle | Body)[] {
  const { hits } = core.kernel.casts;
  cast(core, call, shape, readLine(position, AXES[0], call), { ...given, maxDistance: 0 }, true);
  return firstOfEach(core).flatMap((index) => core.objectAt(hits.node(index)) ?? []);
}

export function raycastMany<Out extends FloatArray>(core: Core, rays: unknown, out: Out | undefined, options: unknown): Out {
  const call = 'raycastMany';
  const { casts } = core.kernel;
  const given = readOptions(RAY_OPTIONS, options, call);
  assertRays(rays, call);
  const distances = output(out, rays.length / 6, call);
  const { maxDistance = Infinity } = given;
  const ignored = begin(core, call, given, true, false);
  try {
    for (let i = 0; i < rays.length; i += 6) distances[i / 6] = casts.cast(rays, i, maxDistance);
  } finally {
    setIgnored(core, ignored, false);
    core.customs.rethrow();
  }
  return distances;
}

function bounded(value: unknown, call: string): Shape {
  const shape = checkShape(value, call, 'shape');
  if (NOT_CAST.includes(shape.type)) throw outOfRange(call, 'shape.type', 'that of a convex shape with an end, such as a sphere, a box or a hull', shape.type);
  return shape;
}

function cast(core: Core, call: string, shape: Shape | null, line: Float64Array, given: Given, wantsAll: boolean): number {
  const { casts } = core.kernel;
  const ignored = begin(core, call, given, shape === null, wantsAll);
  try {
    if (shape) writeProbe(core.kernel, shape, given.quaternion ?? NO_ROTATION);
    return casts.cast(line, 0, given.maxDistance ?? Infinity);
  } finally {
    setIgnored(core, ignored, false);
    core.customs.rethrow();
  }
}

/** Returns the nodes that it has marked as ignored. */
function begin(
  core: Core,
  call: string,
  { mask = ALL_BITS, sensors = false, ignore, skipsFixed, wantsDepths = false }: Given,
  isRay: boolean,
  wantsAll: boolean,
): readonly number[] {
  const ignored = ignore === undefined ? NOTHING : nodesOf(core, call, ignore);
  core.kernel.casts.setFilter({ mask, skips: skipsFixed ? NodeFlag.Fixed : 0, seesSensors: sensors, isRay, wantsAll, wantsDepths });
  setIgnored(core, ignored, true);
  return ignored;
}

function nodesOf(core: Core, call: string, ignore: unknown): number[] {
  const isMany = Array.isArray(ignore);
  return (isMany ? (ignore as unknown[]) : [ignore]).flatMap((thing, i) => {
    if (thing === null) return core.settings.groundNode || [];
    const field = isMany ? `ignore[${i}]` : 'ignore';
    const wanted = 'a Particle, a Body or an Assembly';
    const entry = entryOf(core, thing, call, field, wanted);
    if (entry.isRemoved) return [];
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
  const sorted = Array.from({ length: hits.count }, (_, index) => ({ index, node: hits.node(index), distance: hits.amount(index) }));
  const seen = new Set<number>();
  sorted.sort((a, b) => a.distance - b.distance || a.node - b.node || hits.collider(a.index) - hits.collider(b.index));
  return sorted.filter(({ node }) => !seen.has(node) && seen.add(node)).map(({ index }) => index);
}

function hitAt(core: Core, index: number): Hit {
  const { hits } = core.kernel.casts;
  const hit = {
    object: core.objectAt(hits.node(index)),
    shape: shapeAt(core, hits.node(index), hits.collider(index)),
    triangle: hits.triangle(index) < 0 ? undefined : hits.triangle(index),
    point: hits.point(index),
    normal: hits.normal(index),
    distance: hits.amount(index),
  };
  return core.customs.withPart(hit, hits.collider(index));
}
