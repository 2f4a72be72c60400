// A copy of what bodies and particles are at one moment, which can be written into others like them.
import { Body, type Particle, type ParticleOptions, type World } from '../index';
import type { BodyState } from '../world/bodies/entry';
import { type BodyMotion, placeBodies } from './bodies';
import { coreOf } from './open';

const AXES = ['x', 'y', 'z'] as const;
const ROTATION = ['rotationX', 'rotationY', 'rotationZ', 'rotationW'] as const;

export interface Image {
  readonly bodies: readonly (BodyMotion & { state: Readonly<BodyState> })[];
  readonly particles: readonly ParticleOptions[];
}

/** With `asGiven`, each position is one that puts the centre of mass where it is. The way back to the origin may round it to another. */
export function takeImage(world: World, parts: readonly (Body | Particle)[], asGiven: boolean): Image {
  const { entries } = coreOf(world).bodies;
  const image = { bodies: [] as Image['bodies'][number][], particles: [] as ParticleOptions[] };
  for (const part of parts) {
    if (part instanceof Body) {
      const entry = entries[part.index];
      const { state, origin, quaternion, velocity, spin, centre } = entry;
      const arm = asGiven ? quaternion.rotate(centre) : null;
      const position = arm && !origin.add(arm).equals(entry.position) ? entry.position.sub(arm) : origin;
      image.bodies.push({ state, position, quaternion, velocity, spin });
    } else {
      const { pinned, enabled, position, velocity, radius, mass, gravityScale, friction, restitution, layer, mask, group } = part;
      image.particles.push({ pinned, enabled, position, velocity, radius, mass, gravityScale, friction, restitution, layer, mask, group });
    }
  }
  return image;
}

/** Bodies and particles are matched in their order, as far as both have any. They then read back exactly as in the image. */
export function applyImage(world: World, parts: readonly (Body | Particle)[], image: Image): void {
  const { bodies, kernel } = coreOf(world);
  const motions = new Map<Body, Image['bodies'][number]>();
  let particles = 0;
  for (const part of parts) {
    if (!(part instanceof Body)) Object.assign(part, image.particles.at(particles++));
    else if (motions.size < image.bodies.length) motions.set(part, image.bodies[motions.size]);
  }
  for (const [body, { state }] of motions) {
    const entry = bodies.entries[body.index];
    // A change only adds to what was given, so the rest is replaced first.
    entry.state = Object.assign(Object.create(Object.getPrototypeOf(state) as object) as BodyState, state, { shapes: entry.state.shapes });
    entry.change({ shapes: state.shapes });
  }
  placeBodies(world, motions);
  for (const [{ index }, { position, quaternion }] of motions) {
    for (const axis of AXES) kernel.poses.set(index + 1, axis, position[axis]);
    quaternion.toArray().forEach((part, i) => kernel.poses.set(index + 1, ROTATION[i], part));
  }
}
