/** The particles and constraints of a world that no surface covers. Viewers draw the rest as triangles. */
export function looseParts({ particles, constraints, surfaces }) {
  const covered = new Set(surfaces.flatMap((surface) => surface.particles));
  return {
    particles: particles.filter((particle) => !covered.has(particle)),
    constraints: constraints.filter(({ a, b }) => !covered.has(a) || !covered.has(b)),
  };
}
