// Sums up what is simulated, in the order of the world's lists, so that it does not depend on ids or on the layout of memory.
import { NodeFlag } from '../bridge/kernel';
import { digestKernel } from '../bridge/state/digest';
import { scramble } from '../math/random';
import { type PlacedShape, placedShapes } from './bodies/shapes';
import type { Core } from './core';
import { boundsOf } from './custom/bounds';
import { stateOf } from './custom/shape-state';
import type { ShapeState } from './custom/types';
import { Handle } from './handle';
import { NUMBERS } from './joints/entry';
import { ParticleEntry } from './particles/entry';

const NODE_FIELDS = ['x', 'y', 'z'] as const;
const TRAIT_FIELDS = ['velocityX', 'velocityY', 'velocityZ', 'radius', 'mass', 'friction', 'restitution', 'gravityScale', 'layer', 'mask', 'group'] as const;
const LINK_FIELDS = ['restLength', 'compliance', 'damping', 'breakForce'] as const;
const JOINT_FIELDS = [
  ...(Object.keys(NUMBERS) as (keyof typeof NUMBERS)[]),
  'low',
  'high',
  'mode',
  'target',
  'maxEffort',
  'hasGains',
  'p',
  'i',
  'd',
  'integral',
] as const;
const MODE = NodeFlag.Fixed | NodeFlag.Disabled | NodeFlag.Awake | NodeFlag.Cloth;

/** Two 32-bit lanes that feed each other. */
class Digest {
  private low = 0x243f6a88;
  private high = 0x13198a2e;
  private readonly bytes = new DataView(new ArrayBuffer(8));

  add(value: number): void {
    // NaN has many bit patterns.
    this.bytes.setFloat64(0, Number.isNaN(value) ? Infinity : value + 0);
    this.low = scramble(this.low ^ this.bytes.getInt32(0)) + this.high;
    this.high = scramble(this.high ^ this.bytes.getInt32(4)) + scramble(this.low);
    this.low |= 0;
    this.high |= 0;
  }

  /** Numbers and text, at any depth. Keys go in sorted order, so the order in which options were written does not count. */
  addData(data: unknown): void {
    if (typeof data === 'string') for (let i = 0; i < data.length; i++) this.add(data.charCodeAt(i));
    else if (typeof data !== 'object' || data === null) this.add(Number(data ?? -1));
    else if (data instanceof Handle) this.addData(data.removed ? null : [data[Symbol.toStringTag], data.index]);
    else if (ArrayBuffer.isView(data)) this.addData(digestOf(data as Float32Array));
    else if (Array.isArray(data)) for (const item of [data.length, ...(data as unknown[])]) this.addData(item);
    else for (const entry of Object.entries(data).sort(([a], [b]) => (a < b ? -1 : 1))) if (entry[1] !== undefined) this.addData(entry);
  }

  addDigest({ low, high }: Digest): void {
    this.add(low);
    this.add(high);
  }

  toString(): string {
    return [this.high, this.low].map((lane) => (lane >>> 0).toString(16).padStart(8, '0')).join('');
  }
}

const digests = /* @__PURE__ */ new WeakMap<ArrayLike<number>, string>();

/** The arrays of a shape never change, so each is summed up once. */
function digestOf(numbers: ArrayLike<number>): string {
  if (!digests.has(numbers)) {
    const digest = new Digest();
    for (let i = 0; i < numbers.length; i++) digest.add(numbers[i]);
    digests.set(numbers, digest.toString());
  }
  return digests.get(numbers) as string;
}

const stateDigests = /* @__PURE__ */ new WeakMap<object, Digest>();

/** The parts of a state are frozen, so each is summed up once. Types and lengths count, since the data has no fixed form. */
function addState(digest: Digest, state: ShapeState): void {
  if (typeof state !== 'object' || state === null) {
    digest.add(typeof state === 'string' ? state.length : typeof state === 'number' ? -1 : -2);
    digest.addData(state);
    return;
  }
  let own = stateDigests.get(state);
  if (!own) {
    stateDigests.set(state, (own = new Digest()));
    own.add(Number(Array.isArray(state)));
    const items = Array.isArray(state) ? state : Object.entries(state).sort(([a], [b]) => (a < b ? -1 : 1));
    for (const item of items as readonly ShapeState[]) addState(own, item);
  }
  digest.addDigest(own);
}

const simulatedPartOf = (placed: PlacedShape): object => ({
  ...placed,
  shape: placed.shape.type === 'custom' ? boundsOf(placed.shape) : placed.shape,
  name: undefined,
  userData: undefined,
});

export function hashState(core: Core): string {
  const { nodes, traits, links, joints } = core.kernel;
  const { gravity, substeps, iterations, damping, ground, sleep, wind, frictionMix, contactTime } = core.settings;
  const digest = new Digest();
  digest.addData([
    core.clock.fixedDt,
    gravity,
    substeps,
    iterations,
    damping,
    ground,
    sleep,
    wind,
    frictionMix,
    contactTime,
    core.particles.count,
    core.constraints.count,
  ]);
  for (const { id } of core.particles.entries) {
    for (const field of NODE_FIELDS) digest.add(nodes.get(id, field));
    for (const field of TRAIT_FIELDS) digest.add(traits.get(id, field));
    digest.add((nodes.get(id, 'flags') & MODE) | (traits.get(id, 'family') === 0 ? 0 : 1));
  }
  for (const entry of core.constraints.entries) {
    for (const field of LINK_FIELDS) digest.add(links.get(entry.id, field));
    digest.add(entry.handle.tension);
    digest.add(Number(entry.handle.slack) + 2 * Number(entry.collides));
    for (const side of ['a', 'b'] as const) {
      const end = entry[side];
      if (end instanceof ParticleEntry) digest.add(end.index);
      else digest.addData([end?.index, entry.anchorAt(side)]);
    }
  }
  for (const { id, state, pose, velocity, spin } of core.bodies.entries)
    digest.addData([
      { ...(Object.getPrototypeOf(state) as object), ...state, shapes: placedShapes(state.shapes).map(simulatedPartOf) },
      pose,
      velocity,
      spin,
      nodes.get(id, 'flags') & MODE,
    ]);
  for (const { state } of core.customs.stateful.size > 0 ? core.bodies.entries : []) {
    for (const { shape } of placedShapes(state.shapes)) if (shape.type === 'custom' && shape.saveState) addState(digest, stateOf(shape, 'hash') as ShapeState);
  }
  for (const state of core.streams.describe()) digest.addData(state);
  for (const { record, type, a, b, frameA, frameB, collides, sequence, handle } of core.joints.entries) {
    for (const field of JOINT_FIELDS) digest.add(joints.get(record, field));
    digest.addData([type, a?.index, b.index, frameA, frameB, collides, sequence[0].index, handle.position, handle.force, handle.torque]);
  }
  for (const { fields } of core.surfaces.entries) digest.addData(fields);
  for (const { fields, reel } of core.ropes.entries) digest.addData([fields, reel.target]);
  for (const { entries } of core.registries) for (const { id } of entries) digest.add(id);
  digestKernel(core.kernel, core.bodies.count, new Set(Array.from(core.staleDeformables, ({ id }) => id)), (value) => digest.add(value));
  return digest.toString();
}
