// An edited surface is cooked from what its last cooking made. A copy through bytes is cooked from nothing, and must be the same.
import { gridCloth, World } from 'tautline';
import { deserialize, serialize } from 'tautline/scene';
import { expect, it } from 'vitest';
import { seeds } from '../support/long.js';
import { seeded } from '../support/scenes.js';

const EDITS = [
  ({ particle }) => (particle.pinned = !particle.pinned),
  ({ particle }) => (particle.enabled = !particle.enabled),
  ({ world, particle }) => world.remove(particle),
  ({ world, link }) => world.remove(link),
  ({ link }) => (link.restLength *= 1.2),
  ({ link }) => (link.compliance = 0.01),
  ({ link }) => (link.breakForce = 500),
  ({ world, particle }) => world.addConstraint(null, particle, { anchorA: particle.position.add([0, 0.2, 0]) }),
  ({ world, particle }) => world.addConstraint(world.addParticle({ position: particle.position.add([0, 0, 0.5]), radius: 0.01, mass: 0.1 }), particle),
  ({ world, particle }) => world.attach(particle, world.addBody({ shape: { type: 'sphere', radius: 0.01 }, position: particle.position, mass: 9 })),
  ({ particle }) => particle.applyImpulse([0, -0.3, 0.2]),
];

it.each(seeds(4, 30))('gives an edited cloth the tethers and loads that a fresh one has, with seed %i', (seed) => {
  const random = seeded(seed);
  const pick = (list) => list[Math.floor(random(0, list.length))];
  const world = new World();
  const [columns, rows] = [0, 0].map(() => Math.floor(random(4, 15)));
  const cloth = gridCloth(world, { columns, rows, down: [0, -1.5, 1], pinned: pick(['top', 'topCorners', 'corners', 'none']), tearForce: 60 });
  for (let round = 0; round < 12; round++) {
    for (let edits = random(0, 3); edits > 0; edits--) {
      pick(EDITS)({
        world,
        particle: pick(cloth.particles.filter(({ removed }) => !removed)),
        link: pick(cloth.constraints.filter(({ removed }) => !removed)),
      });
    }
    world.tick();
    const copy = deserialize(serialize(world));
    for (const each of [world, copy]) for (let tick = 0; tick < 2; tick++) each.tick();
    expect(copy.hash()).toBe(world.hash());
    expect(copy.constraints.map(({ tension }) => tension)).toEqual(world.constraints.map(({ tension }) => tension));
  }
});
