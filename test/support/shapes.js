// Shapes for tests, and a plain reference for their geometry.
import { Quat, Vec3, World } from 'tautline';

export const box = (x, y = x, z = x) => ({ type: 'box', size: [x, y, z] });
export const sphere = (radius) => ({ type: 'sphere', radius });
export const capsule = (radius, length) => ({ type: 'capsule', radius, length });
export const space = (options) => new World({ gravity: [0, 0, 0], ...options });
export const LYING = Quat.fromAxisAngle([0, 0, 1], Math.PI / 2);
export const TYPES = ['sphere', 'capsule', 'box'];

export const randomVector = (random, reach) => new Vec3(random(-reach, reach), random(-reach, reach), random(-reach, reach));
export const randomTurn = (random) => Quat.from([random(-1, 1), random(-1, 1), random(-1, 1), random(-1, 1)]);

export function randomShape(type, random, size) {
  const extent = () => random(0.3, 1) * size;
  if (type === 'box') return box(extent(), extent(), extent());
  return type === 'sphere' ? sphere(extent() / 2) : capsule(extent() / 3, extent());
}

const halfOf = (shape) => (shape.size ? Vec3.from(shape.size).scale(0.5).toArray() : [0, (shape.length ?? 0) / 2, 0]);

/** From a point to a posed shape. It is negative inside. */
export function signedDistance({ shape, position, quaternion }, point) {
  const local = quaternion.inverse().rotate(point.sub(position));
  if (shape.type === 'plane') return local.y;
  const past = halfOf(shape).map((half, axis) => Math.abs(local.toArray()[axis]) - half);
  return Math.hypot(...past.map((part) => Math.max(part, 0))) + Math.min(Math.max(...past), 0) - (shape.radius ?? 0);
}

/** The support function: how far a posed shape reaches along a unit direction. */
export function reachOf({ shape, position, quaternion }) {
  const edges = halfOf(shape).map((length, axis) => quaternion.rotate([0, 0, 0].with(axis, length)));
  return (x, y, z) =>
    edges.reduce((sum, e) => sum + Math.abs(e.x * x + e.y * y + e.z * z), position.x * x + position.y * y + position.z * z + (shape.radius ?? 0));
}

/** The shortest move that parts two convex shapes, by a random search over directions. Negative if they are apart. */
export function depthByBruteForce(a, b, random) {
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

/** About the origin, for bodies whose inertia is diagonal in their own frame. */
export function angularMomentum({ bodies }) {
  return bodies.reduce((sum, { quaternion, angularVelocity, inertia, position, velocity, mass }) => {
    const { x, y, z } = quaternion.inverse().rotate(angularVelocity);
    return sum.add(quaternion.rotate([inertia.x * x, inertia.y * y, inertia.z * z])).add(position.cross(velocity.scale(mass)));
  }, new Vec3());
}
