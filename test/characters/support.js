// Scenery for characters, built from the same boxes as separate bodies or as one mesh.
import { Quat, Vec3, World } from 'tautline';

export const DEGREE = Math.PI / 180;
export const KINDS = ['boxes', 'mesh'];

/** From one corner to the other. */
export const slab = (low, high) => ({ size: low.map((x, i) => high[i] - x), position: low.map((x, i) => (x + high[i]) / 2) });

/** Its top goes through `point`, and rises along x by `angle` for `length` from there. A length below 0 goes back. */
export function ramp(angle, point = [0, 0, 0], length = 40) {
  const quaternion = Quat.fromAxisAngle([0, 0, 1], angle);
  return { size: [Math.abs(length), 1, 60], quaternion, position: quaternion.rotate([length / 2, -0.5, 0]).add(point) };
}

export const FLOOR = slab([-60, -1, -60], [60, 0, 60]);

/** They rise along x from 0, to a landing. */
export const stairs = (count, rise, tread) =>
  Array.from({ length: count }, (_, i) => slab([i * tread, i * rise, -30], [i < count - 1 ? count * tread + 1 : 40, (i + 1) * rise, 30]));

const SIDES = [0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3];

export function sceneryOf(kind, boxes, options) {
  const world = new World(options);
  if (kind === 'boxes') for (const { size, ...pose } of boxes) world.addBody({ type: 'static', shape: { type: 'box', size }, ...pose });
  if (kind !== 'mesh') return world;
  const vertices = boxes.flatMap(({ size, position, quaternion = new Quat() }) =>
    SIDES.map((corner) => quaternion.rotate(size.map((side, axis) => (((corner >> axis) & 1) - 0.5) * side)).add(Vec3.from(position))),
  );
  world.addBody({ type: 'static', shape: { type: 'mesh', vertices } });
  return world;
}

/** Ticks until `isDone`, and returns the seconds that took, or Infinity. */
export function secondsUntil(world, limit, isDone) {
  for (let ticks = 1; ticks * world.fixedDt <= limit; ticks++) {
    world.tick();
    if (isDone()) return ticks * world.fixedDt;
  }
  return Infinity;
}
