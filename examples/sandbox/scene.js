import { randomPile, sandbox } from 'tautline';
import { addAwning } from './awning.js';
import { addCrane } from './crane.js';
import { addFountain } from './fountain.js';

/** The library's sandbox, with its pile topped up to `count` spheres. Its damping would still them in seconds, so a crane and a fountain stir them. */
export function createScene({ count }) {
  const { world, chain, pile, heavy } = sandbox();
  // On a slow machine, run in slow motion and keep the frames coming.
  world.maxTicks = 3;
  const extra = addSpheres(world, count - pile.particles.length);
  addCrane(world, chain, heavy.particles[1]);
  addAwning(world);
  addFountain(world, [...pile.particles, ...extra.particles]);
  return world;
}

/** Past 1,000 they shrink, so that together they keep the same volume and weight. */
function addSpheres(world, count) {
  const share = Math.min(1, 1000 / count);
  const radius = 0.17 * Math.cbrt(share);
  return randomPile(world, {
    count,
    min: [-6, 8, -4],
    max: [9, 20, 4],
    radius: [radius, 1.5 * radius],
    mass: 0.1 * share,
    friction: 0.03,
    restitution: 0.5,
    seed: 2,
  });
}
