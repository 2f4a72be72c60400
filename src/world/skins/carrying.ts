// Carries skinned cloth at once to another pose, with its folds and its speed: in a teleport, and in a turn that is too sudden to follow.
import { JOINT_NUMBERS } from '../../bridge/skins';
import { limits } from '../../input/limits';
import { clamp } from '../../math/clamp';
import { pointOf } from '../../math/triangles';
import { Vec3, ZERO } from '../../math/vec3';
import type { ParticleEntry } from '../particles/entry';
import type { Rig } from './bindings';
import type { Timeline } from './timeline';

/** The cosine of 45°. Skinned places move in straight lines from pose to pose, which through a wider angle would shrink the cloth and then whip it. */
const SUDDEN_COSINE = Math.SQRT1_2;

type Turn = (vector: Vec3) => Vec3;

const columnOf = (pose: Float64Array, joint: number, column: number): Vec3 => pointOf(pose, 4 * joint + column);

function transform(pose: Float64Array, joint: number, { x, y, z }: Vec3): Vec3 {
  return [x, y, z, 1].reduce((sum, factor, column) => sum.add(columnOf(pose, joint, column).scale(factor)), ZERO);
}

/** Whether a joint turns suddenly from one pose to the other. It allocates nothing. */
export function isSuddenTurn(from: Float64Array, to: Float64Array, joint: number): boolean {
  for (let at = JOINT_NUMBERS * joint, end = at + 9; at < end; at += 3) {
    let product = 0;
    let first = 0;
    let second = 0;
    for (let i = at; i < at + 3; i++) {
      product += from[i] * to[i];
      first += from[i] * from[i];
      second += to[i] * to[i];
    }
    if (product < SUDDEN_COSINE * Math.sqrt(first * second)) return true;
  }
  return false;
}

/** The rotation of a joint from one pose to the other, without their scales. There is none if either is flat. */
function turnBetween(from: Float64Array, to: Float64Array, joint: number): Turn {
  const [before, after] = [from, to].map((pose) => {
    const u = columnOf(pose, joint, 0).normalize();
    const w = u.cross(columnOf(pose, joint, 1)).normalize();
    return [u, w.cross(u), w];
  });
  if (![...before, ...after].every((axis) => Math.abs(axis.length() - 1) < 1e-9)) return (vector) => vector;
  return (vector) => before.reduce((sum, axis, i) => sum.add(after[i].scale(axis.dot(vector))), ZERO);
}

const within = ({ x, y, z }: Vec3, most: number): Vec3 => new Vec3(clamp(x, -most, most), clamp(y, -most, most), clamp(z, -most, most));

/** Each vertex keeps its offset from its skinned place, and its velocity relative to `drift`, as the root joint sees them. */
function carry(particles: readonly ParticleEntry[], rig: Rig, from: Float64Array, to: Float64Array, turn: Turn, drift: Vec3): void {
  const moves = particles.flatMap((particle, vertex) => {
    if (particle.isRemoved) return [];
    const { position, influences } = rig.vertices[vertex];
    const skinned = (pose: Float64Array): Vec3 =>
      influences.reduce((sum, { joint, weight }) => sum.add(transform(pose, joint, position.add(rig.middle)).scale(weight)), ZERO);
    const place = skinned(to).add(particle.isPinned ? ZERO : turn(particle.position.sub(skinned(from))));
    return { particle, place: within(place, limits.coordinate), velocity: drift.add(turn(particle.handle.velocity.sub(drift))) };
  });
  for (const { particle, place, velocity } of moves) {
    const { kernel, id } = particle;
    kernel.call.teleport(id, place.x, place.y, place.z);
    // That of a pin tells how hard the next tick jolts it.
    if (particle.isPinned) kernel.traits.setVector(id, 'velocityX', velocity);
    else kernel.call.setVelocity(id, velocity.x, velocity.y, velocity.z);
  }
}

/** To the given pose. */
export function teleport(particles: readonly ParticleEntry[], rig: Rig, timeline: Timeline): void {
  const { current, given } = timeline;
  carry(particles, rig, current, given, turnBetween(current, given, rig.root), ZERO);
  timeline.jump();
}

/** Turns the cloth and its earlier poses about the middle of what it hangs from, so that only a shift is left on the way from `last` to the given pose. */
export function turnAtOnce(particles: readonly ParticleEntry[], rig: Rig, timeline: Timeline, last: Float64Array): void {
  const { from, to, previous, current, given } = timeline;
  const turn = turnBetween(last, given, rig.root);
  const before = current.slice();
  for (const pose of [from, to, current]) {
    const pivot = transform(pose, rig.root, rig.middle);
    for (let column = 0; column < pose.length / 3; column++) {
      const origin = column % 4 === 3 ? pivot : ZERO;
      pose.set(origin.add(turn(pointOf(pose, column).sub(origin))).toArray(), 3 * column);
    }
  }
  previous.set(current);
  const drift = particles.reduce((sum, { isRemoved, handle }, vertex) => (isRemoved ? sum : sum.add(handle.velocity.scale(rig.shares[vertex]))), ZERO);
  carry(particles, rig, before, current, turn, drift);
  timeline.isTurnGiven = true;
}
