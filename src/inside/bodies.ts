import { type Body, type BodyContact, type BodyOptions, type Quat, Vec3, type World } from '../index';
import { readContacts } from '../world/bodies/contacts';
import type { BodyState } from '../world/bodies/entry';
import { placedShapes } from '../world/bodies/shapes';
import { coreOf } from './open';

const ROTATION = ['rotationX', 'rotationY', 'rotationZ', 'rotationW'] as const;
/** Of a squared length near 1: some roundings in single precision. */
const SINGLE_ROUNDING = 2e-6;

/** Its options as they were given, without what follows from its shapes, and whether its speed is only that of a `moveTo`. */
export function readBody(world: World, body: Body): { given: Readonly<BodyState>; isSteered: boolean } {
  const { state, isSteered } = coreOf(world).bodies.entries[body.index];
  return { given: state, isSteered };
}

export interface BodyMotion {
  position: Vec3;
  quaternion: Quat;
  velocity: Vec3;
  spin: Vec3;
}

/** Teleports bodies together, so that the joints between them are never seen open. */
export function placeBodies(world: World, motions: ReadonlyMap<Body, BodyMotion>): void {
  const { bodies, kernel } = coreOf(world);
  const moves = [...motions].map(([body, motion]) => [bodies.entries[body.index], motion] as const);
  for (const [entry, { position, quaternion }] of moves) {
    kernel.call.liftBody(entry.id);
    entry.writePose(position, quaternion);
  }
  for (const [entry, { velocity, spin }] of moves) {
    kernel.call.placeBody(entry.id, true, true);
    entry.setMotion(velocity, spin);
  }
}

/** Makes their joints show no load, until the next tick. */
export function unloadJoints(world: World, held: Iterable<Body>): void {
  const { bodies, kernel } = coreOf(world);
  for (const { index } of held) kernel.call.unloadJointsOf(bodies.entries[index].id);
}

/** Writes 13 numbers: its position, its quaternion, its velocity and its spin. It allocates nothing. */
export function measureBody(world: World, body: Body, into: Float64Array): void {
  const { bodies, kernel } = coreOf(world);
  const { poses, traits, rigids } = kernel;
  const { id, rigid, index } = bodies.entries[body.index];
  const at = poses.addressOf(index + 1) >>> 3;
  for (let i = 0; i < 7; i++) into[i] = poses.heap.f64[at + i];
  into[7] = traits.get(id, 'velocityX');
  into[8] = traits.get(id, 'velocityY');
  into[9] = traits.get(id, 'velocityZ');
  into[10] = rigids.get(rigid, 'angularVelocityX');
  into[11] = rigids.get(rigid, 'angularVelocityY');
  into[12] = rigids.get(rigid, 'angularVelocityZ');
}

/** As `contacts`, with an entry for each point. */
export const readContactPoints = (world: World, body: Body): BodyContact[] => readContacts(coreOf(world).bodies.entries[body.index], true);

/** Beside a mass, a density only says how that is shared with the shapes that have their own. */
export function setDensity(world: World, body: Body, density: number): void {
  coreOf(world).bodies.entries[body.index].change({ density });
}

/** Gives each of its shapes its `userData`. Only for a world that is being built: nothing else may hold the body's state or shapes yet. */
export function setShapeData(world: World, body: Body, all: readonly unknown[]): void {
  const state: BodyState = coreOf(world).bodies.entries[body.index].state;
  state.shapes = Object.freeze(
    placedShapes(state.shapes).map((placed, i) => (all[i] === undefined ? Object.freeze(placed) : Object.freeze({ ...placed, userData: all[i] }))),
  );
}

/**
 * Makes a saved pose read back as it was. The way to its centre of mass and back rounds a body's origin, and `addBody` normalises
 * a rotation, which a tick leaves in single precision.
 */
export function keepPose(world: World, body: Body, { position = [0, 0, 0], quaternion }: Pick<BodyOptions, 'position' | 'quaternion'>): void {
  const { poses } = coreOf(world).kernel;
  poses.setVector(body.index + 1, 'x', Vec3.from(position));
  const parts = Array.isArray(quaternion) ? (quaternion as number[]) : [];
  const isFromTick = parts.every((part) => Math.fround(part) === part) && Math.abs(parts.reduce((sum, part) => sum + part * part, -1)) < SINGLE_ROUNDING;
  if (isFromTick) ROTATION.forEach((field, i) => poses.set(body.index + 1, field, parts[i]));
}
