import { Quat, Vec3 } from 'tautline';
import { largest } from './scenes.js';

export const DEGREE = Math.PI / 180;
export const X = [1, 0, 0];
export const Y = [0, 1, 0];
export const Z = [0, 0, 1];

/** A square bar between two points, which collides with nothing unless it is given a mask. */
export function addRod(world, from, to, { thickness = 0.04, ...options } = {}) {
  const along = Vec3.from(to).sub(from);
  const { x, y, z } = along.normalize();
  const quaternion = x > -0.999999 ? Quat.from([0, -z, y, 1 + x]) : Quat.fromAxisAngle(Y, Math.PI);
  const shape = { type: 'box', size: [along.length(), thickness, thickness] };
  return world.addBody({ shape, position: Vec3.from(from).lerp(to, 0.5), quaternion, mass: 1, mask: 0, ...options });
}

/** Of such a bar, about an axis across its end. */
export const inertiaAboutEnd = (mass, length, thickness = 0.04) => (mass * (4 * length * length + thickness * thickness)) / 12;

export const addCube = (world, position, { edge = 0.4, ...options } = {}) =>
  world.addBody({ shape: { type: 'box', size: [edge, edge, edge] }, position, mass: 1, ...options });

/** The distance between the anchors of a joint that is no slider, in metres. */
export const gapOf = ({ a, b, frameA, frameB }) => b.localToWorld(frameB.position).distanceTo(a ? a.localToWorld(frameA.position) : frameA.position);

export const worstGap = ({ joints }) => largest(joints, gapOf);

/** The angle between the axes of its frames. */
export function leanOf({ a, frameA, axis }) {
  const own = (a?.quaternion ?? new Quat()).multiply(frameA.quaternion).rotate(X);
  return Math.atan2(own.cross(axis).length(), own.dot(axis));
}

/** About the origin, for bodies whose inertia is diagonal in their own frames. */
export function angularMomentum({ bodies }) {
  return bodies
    .map(({ position, velocity, mass, quaternion, angularVelocity, inertia }) => {
      const { x, y, z } = quaternion.inverse().rotate(angularVelocity);
      return position.cross(velocity.scale(mass)).add(quaternion.rotate([x * inertia.x, y * inertia.y, z * inertia.z]));
    })
    .reduce((sum, part) => sum.add(part));
}

/** The mean time between the rises of `read` through 0. */
export function periodOf(world, seconds, read) {
  const rises = [];
  let before = read();
  while (world.time < seconds) {
    world.tick();
    const now = read();
    if (before < 0 && now >= 0) rises.push(world.time - (world.fixedDt * now) / (now - before));
    before = now;
  }
  return (rises.at(-1) - rises[0]) / (rises.length - 1);
}

export const SETTINGS = ['alone', 'beside a slack rope'];

/** A rope that never comes taut changes no physics, but may hand the body's joints to another solver. */
export function arrange(world, setting, body) {
  if (setting !== 'alone') world.addConstraint(null, body, { restLength: 1e4, slack: true });
}

/** The rotation of frame B relative to frame A. */
export const turnOf = ({ a, b, frameA, frameB }) =>
  (a?.quaternion ?? new Quat()).multiply(frameA.quaternion).inverse().multiply(b.quaternion.multiply(frameB.quaternion));

export function angleBetween(from, to) {
  const { x, y, z, w } = from.inverse().multiply(to);
  return 2 * Math.atan2(Math.hypot(x, y, z), Math.abs(w));
}

/** Whole seeds give rotations that are spread over all of them. */
export const randomTurn = (seed) => Quat.from([12.9898, 78.233, 37.719, 4.581].map((rate) => Math.sin(rate * seed + rate)));
