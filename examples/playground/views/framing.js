import { shapeBounds, Vec3 } from 'tautline';

/** What is fixed and larger than this many times the rest is a floor or a wall, and need not be all in view. */
const BACKDROP = 4;
const LEAST_SIZE = 0.01;

const CORNERS = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => [1, 2, 4].map((bit) => (bits & bit ? 'max' : 'min')));

/** Points whose box holds a particle or a body. A plane has none. */
export function cornersOf({ renderPosition, renderQuaternion, radius, shapes }) {
  if (!shapes) return [-radius, radius].map((reach) => renderPosition.add([reach, reach, reach]));
  return shapes.flatMap(({ shape, position, quaternion }) => {
    if (shape.type === 'plane') return [];
    const bounds = shapeBounds(shape);
    // Of a height field, only the surface is drawn. It is solid for as far below that as it is long.
    if (shape.type === 'heightfield') bounds.min = bounds.min.add([0, Math.max(shape.size.x, shape.size.z)]);
    const centre = renderPosition.add(renderQuaternion.rotate(position));
    if (shape.type === 'sphere') return [centre.add(bounds.min), centre.add(bounds.max)];
    return CORNERS.map(([x, y, z]) => centre.add(renderQuaternion.multiply(quaternion).rotate([bounds[x].x, bounds[y].y, bounds[z].z])));
  });
}

/** The `{ centre, size }` of the box round some points. */
export function boxOf(points) {
  const [low, high] = [Math.min, Math.max].map((pick) =>
    Vec3.from(['x', 'y', 'z'].map((axis) => points.reduce((most, point) => pick(most, point[axis]), points[0][axis]))),
  );
  return { centre: low.lerp(high, 0.5), size: high.sub(low) };
}

/** A script's screen, or the one that it started on if that was wider, since what it laid out is still there. */
export const shownScreenOf = ({ input: { screen }, firstScreen }) => (firstScreen.width > screen.width ? firstScreen : screen);

/** The box that a view first shows of a run. */
export function framedBy(run) {
  const { width, height } = shownScreenOf(run);
  return run.script ? boxOf([new Vec3(0, -height), new Vec3(width, 0)]) : boundsOf(run.world);
}

/** The box round all that is worth seeing: what a world holds, the ground below it, and the room that its pendulums swing in. */
export function boundsOf(world) {
  const fixed = world.bodies.filter(({ type }) => type === 'static').map(cornersOf);
  const points = [...world.particles, ...world.bodies.filter(({ type }) => type !== 'static')].flatMap(cornersOf);
  const tie = (pivot, { position }) => {
    const reach = position.distanceTo(pivot);
    points.push(pivot, pivot.add([-reach, -reach]), pivot.add([reach, 0]));
  };
  for (const { a, b, anchorA } of world.constraints) if (!a || a.pinned) tie(a?.position ?? anchorA, b);
  for (const { a, b, anchor } of world.joints) if (!a) tie(anchor, b);
  for (const { particles } of world.ropes)
    if (particles[0].pinned && !particles.at(-1).removed && !particles.at(-1).pinned) tie(particles[0].position, particles.at(-1));

  if (points.length > 0 && world.ground) points.push(new Vec3(points[0].x, world.ground.height, points[0].z));
  const planes = world.bodies.filter(({ shape }) => shape.type === 'plane');
  if (points.length > 0) for (const plane of planes) points.push(plane.localToWorld({ ...plane.worldToLocal(points[0]), y: 0 }));
  const moving = points.length > 0 ? boxOf(points) : undefined;
  for (const corners of fixed.filter(({ length }) => length > 0)) {
    const { centre, size } = boxOf(corners);
    if (!moving || size.length() < BACKDROP * moving.size.length()) points.push(...corners);
    else points.push(nearestIn(centre, size, moving.centre));
  }

  if (points.length === 0) return { centre: new Vec3(0, 2, 0), size: new Vec3(8, 5, 5) };
  const { centre, size } = boxOf(points);
  return { centre, size: size.add([LEAST_SIZE, LEAST_SIZE, LEAST_SIZE]) };
}

function nearestIn(centre, size, point) {
  return Vec3.from(['x', 'y', 'z'].map((axis) => Math.min(Math.max(point[axis], centre[axis] - size[axis] / 2), centre[axis] + size[axis] / 2)));
}
