// Sums up all that decides a world's future: what its user gave it, here, and what the kernel remembers, in ../bridge/state/digest.ts.
import { NodeFlag } from '../bridge/kernel';
import { digestKernel } from '../bridge/state/digest';
import type { BodyEntry } from './bodies/entry';
import { type PlacedShape, placedShapes } from './bodies/shapes';
import type { ConstraintEntry } from './constraints/entry';
import type { Core } from './core';
import type { CouplingEntry } from './couplings/entry';
import { boundsOf } from './custom/bounds';
import { stateOf } from './custom/shape-state';
import type { ShapeState } from './custom/types';
import { Digest } from './digest';
import type { Entry } from './entry';
import type { JointEntry } from './joints/entry';
import type { ParticleEntry } from './particles/entry';
import type { RopeEntry } from './ropes/entry';
import type { SurfaceEntry } from './surfaces/entry';

const TRAIT_FIELDS = ['radius', 'mass', 'friction', 'restitution', 'mixRules', 'gravityScale', 'layer', 'mask', 'group'] as const;
const LINK_FIELDS = ['restLength', 'compliance', 'damping', 'breakForce'] as const;

export function hashState(core: Core): string {
  const { kernel, clock, settings, staleDeformables } = core;
  const digest = new Digest();
  digest.addData([clock.fixedDt, settings.save()]);
  for (const { entries } of core.registries) {
    digest.add(entries.length);
    for (const { id } of entries) digest.add(id);
  }
  for (const entry of core.particles.entries) addParticle(digest, entry);
  for (const entry of core.constraints.entries) addConstraint(digest, entry);
  for (const entry of core.bodies.entries) addBody(digest, entry);
  for (const entry of core.joints.entries) addJoint(digest, entry);
  for (const entry of core.couplings.entries) addCoupling(digest, entry);
  for (const entry of core.surfaces.entries) addSurface(digest, entry);
  for (const entry of core.ropes.entries) addRope(digest, entry);
  for (const { state } of core.characters.entries) digest.addData(state);
  // An assembly's parts are removed in this order.
  for (const entry of core.assemblies.entries) addKeys(digest, entry.save().parts);
  for (const { state } of core.assemblies.entries) for (const value of state) digest.add(value);
  addKeys(digest, [...staleDeformables, ...Array.from(core.reels, ({ rope }) => rope)]);
  for (const hold of core.holds) digest.addData(hold.aim);
  for (const state of core.streams.describe()) digest.addData(state);
  digestKernel(kernel, core.bodies.count, new Set(Array.from(staleDeformables, ({ id }) => id)), digest);
  return digest.toString();
}

function addKeys(digest: Digest, entries: readonly Entry[]): void {
  digest.add(entries.length);
  for (const entry of entries) digest.add(entry.isRemoved ? -1 : entry.key);
}

function addParticle(digest: Digest, { id, kernel: { nodes, traits } }: ParticleEntry): void {
  for (const field of TRAIT_FIELDS) digest.add(traits.get(id, field));
  digest.add(nodes.get(id, 'flags') & (NodeFlag.Fixed | NodeFlag.Disabled));
}

function addConstraint(digest: Digest, entry: ConstraintEntry): void {
  const { id, handle, collides, winch, kernel } = entry;
  for (const field of LINK_FIELDS) digest.add(kernel.links.get(id, field));
  // It includes what tethers carry in its place.
  digest.add(handle.tension);
  digest.add(Number(handle.slack) + 2 * Number(collides));
  for (const side of ['a', 'b'] as const) {
    const { x, y, z } = entry.anchorAt(side);
    digest.add(x);
    digest.add(y);
    digest.add(z);
  }
  if (winch) digest.addData(winch);
}

const simulatedPartOf = (placed: PlacedShape): object => ({
  ...placed,
  shape: placed.shape.type === 'custom' ? boundsOf(placed.shape) : placed.shape,
  name: undefined,
  userData: undefined,
});

function addBody(digest: Digest, { state, core }: BodyEntry): void {
  digest.addOnce(state, (own) =>
    own.addData({ ...(Object.getPrototypeOf(state) as object), ...state, shapes: placedShapes(state.shapes).map(simulatedPartOf) }),
  );
  if (core.customs.stateful.size === 0) return;
  for (const { shape } of placedShapes(state.shapes)) if (shape.type === 'custom' && shape.saveState) addState(digest, stateOf(shape, 'hash') as ShapeState);
}

/** Types and lengths count, since the data has no fixed form. */
function addState(digest: Digest, state: ShapeState): void {
  if (typeof state !== 'object' || state === null) {
    digest.add(typeof state === 'string' ? state.length : typeof state === 'number' ? -1 : -2);
    digest.addData(state);
    return;
  }
  digest.addOnce(state, (own) => {
    own.add(Number(Array.isArray(state)));
    const items = Array.isArray(state) ? state : Object.entries(state).sort(([a], [b]) => (a < b ? -1 : 1));
    for (const item of items as readonly ShapeState[]) addState(own, item);
  });
}

function addJoint(digest: Digest, { coordinates, type, frameA, frameB, collides, sequence }: JointEntry): void {
  for (const { numbers } of coordinates) for (const value of numbers) digest.add(value);
  for (const frame of [frameA, frameB]) digest.addOnce(frame, (own) => own.addData(frame));
  digest.addData([type, collides]);
  addKeys(digest, sequence);
}

function addCoupling(digest: Digest, { coordinate, terms }: CouplingEntry): void {
  for (const value of coordinate.numbers) digest.add(value);
  for (const { ratio } of terms) digest.add(ratio);
}

function addSurface(digest: Digest, entry: SurfaceEntry): void {
  const { vertices, fields, topology, tets, restVolume, isWhole, skin } = entry.save();
  const { corners, rest, isCut } = topology.triangles;
  digest.addOnce(topology, (own) => own.addData([corners, rest, Array.from(isCut), tets]));
  digest.addData([fields, restVolume, isWhole]);
  addKeys(digest, vertices);
  if (!skin) return;
  digest.addOnce(skin.bindings, (own) => own.addData(skin.bindings));
  digest.addData(skin.timeline);
}

function addRope(digest: Digest, { vertices, links, fields, reel }: RopeEntry): void {
  digest.addData([fields, reel.save()]);
  addKeys(digest, [...vertices, ...links]);
}
