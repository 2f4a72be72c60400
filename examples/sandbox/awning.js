import { chain, gridCloth } from 'tautline';

const SIDE = 32;
const STRIPES = [0xf2553d, 0xfff3e0];

/** A sloping cloth, tied to four posts by cords that redden under load. */
export function addAwning(world) {
  const cloth = gridCloth(world, {
    columns: SIDE,
    rows: SIDE,
    origin: [5.5, 8, -5],
    across: [5.8, 0, 4],
    down: [-4.2, -4.6, 5],
    mass: 30,
    radius: 0.16,
    friction: 0,
    pinned: 'none',
  });
  cloth.particles.forEach((particle, i) => (particle.color = STRIPES[Math.floor((i % SIDE) / 4) % 2]));

  const last = SIDE - 1;
  const centre = cloth.at(0, 0).position.lerp(cloth.at(last, last).position, 0.5);
  for (const corner of [cloth.at(0, 0), cloth.at(last, 0), cloth.at(0, last), cloth.at(last, last)]) {
    const { x, y, z } = centre.lerp(corner.position, 1.35);
    const post = world.addBody({ type: 'static', shape: { type: 'capsule', radius: 0.16, length: y }, position: [x, y / 2, z] });
    chain(world, { from: { body: post, anchor: [0, y / 2] }, to: corner, count: 4, radius: 0.08, mass: 1, compliance: 1e-4, color: 0xc9d2e3 });
  }
}
