// The kernel's pair routines against brute force. A pair that overlaps is moved apart along its normal until it just
// touches, so the way that a body is moved shows both the normal and the depth that the kernel found.
import { Quat, Vec3, World } from 'tautline';
import { describe, expect, it } from 'vitest';
import { seeded } from '../support/scenes.js';

const SIZE = 0.04;

function randomShape(type, random) {
  const extent = () => random(0.3, 1) * SIZE;
  if (type === 'box') return { type, size: [extent(), extent(), extent()] };
  return type === 'sphere' ? { type, radius: extent() / 2 } : { type, radius: extent() / 3, length: extent() };
}

/** The support function: how far a posed shape reaches along a unit direction. */
function reachOf({ shape, position, quaternion }) {
  const half = shape.size?.map((edge) => edge / 2) ?? [0, (shape.length ?? 0) / 2, 0];
  const edges = half.map((length, axis) => quaternion.rotate([0, 0, 0].with(axis, length)));
  return (x, y, z) =>
    edges.reduce((sum, e) => sum + Math.abs(e.x * x + e.y * y + e.z * z), position.x * x + position.y * y + position.z * z + (shape.radius ?? 0));
}

/** The shortest move that parts two convex shapes, by a random search over directions. Negative if they are apart. */
function depthByBruteForce(a, b, random) {
  const [reachA, reachB] = [a, b].map(reachOf);
  let deepest = Infinity;
  for (let start = 0; start < 24; start++) {
    let best = { depth: Infinity, direction: [random(-1, 1), random(-1, 1), random(-1, 1)] };
    for (let step = 1; step > 1e-4; step *= 0.97) {
      const guess = best.direction.map((part) => part + random(-step, step));
      const [x, y, z] = guess.map((part) => part / Math.hypot(...guess));
      const depth = reachA(-x, -y, -z) + reachB(x, y, z);
      if (depth < best.depth) best = { depth, direction: [x, y, z] };
    }
    deepest = Math.min(deepest, best.depth);
  }
  return deepest;
}

const TYPES = ['sphere', 'capsule', 'box'];

describe.each(TYPES.flatMap((a) => TYPES.map((b) => [a, b])))('%s against %s', (first, second) => {
  it.each(['random', 'parallel', 'deep'])('is parted by the least move, in %s poses', (kind) => {
    const random = seeded(kind.length + 10 * first.length + 100 * second.length);
    const turn = () => Quat.from([random(-1, 1), random(-1, 1), random(-1, 1), random(-1, 1)]);
    for (let trial = 0; trial < 12; trial++) {
      const reach = (kind === 'deep' ? 0.1 : 0.55) * SIZE;
      const b = { shape: randomShape(second, random), position: new Vec3(), quaternion: turn() };
      const position = new Vec3(random(-reach, reach), random(-reach, reach), random(-reach, reach));
      const a = { shape: randomShape(first, random), position, quaternion: kind === 'parallel' ? b.quaternion : turn() };
      const world = new World({ gravity: [0, 0, 0] });
      world.addBody({ ...b, type: 'static' });
      const body = world.addBody(a);
      world.tick();
      const depth = Math.max(0, depthByBruteForce(a, b, random));
      expect(Math.abs(body.position.distanceTo(position) - depth)).toBeLessThan(0.01 * SIZE);
      expect(depthByBruteForce({ ...a, position: body.position }, b, random)).toBeLessThan(0.01 * SIZE);
    }
  });
});
