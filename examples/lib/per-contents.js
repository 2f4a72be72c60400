/**
 * Caches `build(world)` until something is added to the world or removed, a body is given other shapes, or another world is given.
 * A world's lists never change in place, so comparing them by identity is enough.
 */
export function perContents(build) {
  let lists = [];
  let built;
  return (world) => {
    const current = [
      world.particles,
      world.constraints,
      world.bodies,
      world.joints,
      world.surfaces,
      world.vehicles,
      ...world.bodies.map(({ shapes }) => shapes),
    ];
    if (current.some((list, i) => list !== lists[i])) built = build(world);
    lists = current;
    return built;
  };
}
