// What a world does, as text that two worlds can compare.
import { chain, gridCloth, ragdoll, randomPile, softCube, World } from 'tautline';

const EVENTS = ['break', 'tear', 'contactBegin', 'contactEnd', 'sensorEnter', 'sensorExit', 'sleep', 'wake'];

const plain = (_, value) => (value?.removed === undefined ? value : `${value[Symbol.toStringTag]} ${value.removed ? 'removed' : value.index}`);

/** Returns the list that the events go to. */
export function logEvents(world) {
  const log = [];
  for (const name of EVENTS) world.on(name, (event) => log.push(`${name} ${JSON.stringify(event, plain)}`));
  return log;
}

/** For each of `count` ticks, its hash and its events. */
export function follow(world, log, count) {
  return Array.from({ length: count }, () => {
    log.length = 0;
    world.tick();
    return [world.tickCount, world.hash(), ...log];
  });
}

/** All that a user can read of a world's structure. */
export function outline(world) {
  const lists = ['particles', 'constraints', 'bodies', 'joints', 'surfaces', 'ropes', 'vehicles'];
  return JSON.stringify(
    [
      [...lists, 'assemblies'].map((list) => world[list].map(({ name }) => name !== undefined && [name, world.find(name)])),
      world.assemblies.map((assembly) => [assembly.kind, assembly.selfCollision, Object.keys(assembly), lists.map((list) => assembly[list])]),
      world.surfaces.map((surface) => [surface.particles, [...surface.indices], [...surface.uvs]]),
      world.ropes.map(({ particles, length }) => [particles, length]),
      [...world.constraints, ...world.joints].map(({ a, b }) => [a, b]),
    ],
    plain,
  );
}

const box = (world, position, options) => world.addBody({ shape: { type: 'box', size: [1, 1, 1] }, position, ...options });

/** After 70 ticks it has contacts, sleepers, a cloth that is tearing, a reel that is turning and ids that were used before. More of each is to come. */
export function busyWorld() {
  const world = new World({ ground: true });
  for (let i = 0; i < 3; i++) box(world, [8, 0.5 + i, 0], { name: `stacked ${i}` });
  box(world, [8.2, 19, 0], { name: 'late' });
  box(world, [8, 5, 0], { type: 'static', sensor: true });
  randomPile(world, { count: 40, min: [-8, 0.5, -1], max: [-6, 6, 1], contactEvents: true });
  gridCloth(world, { name: 'net', columns: 12, rows: 12, origin: [-1, 3, -1], down: [0, 0, 2], pinned: 'corners', tearForce: 150 });
  for (const y of [7, 12]) world.addBody({ shape: { type: 'sphere', radius: 0.3 }, position: [y / 5 - 1.9, y, 0], mass: 40 });
  const winch = chain(world, { name: 'winch', from: [0, 9, 6], to: { body: box(world, [0, 5, 6], { mass: 20 }), anchor: [0, 0.5, 0] }, pinned: 'first' });
  world.addConstraint(null, box(world, [4, 9, -6], { mass: 10 }), { anchorA: [4, 9, -6], restLength: 8, slack: true, breakForce: 500 });
  ragdoll(world, { name: 'doll', position: [4, 6, 4] });
  softCube(world, { name: 'jelly', position: [-4, 5, 4], divisions: 2 });
  let spare;
  for (let tick = 0; tick < 70; tick++) {
    if (spare) world.remove(spare);
    spare = tick % 2 ? box(world, [-4, 0.5, -4]) : world.addParticle({ position: [-4, 0.1, -4] });
    winch.length += 0.02;
    world.tick();
  }
  winch.length -= 0.01;
  world.find('late').applyForce([500, 0, 0]);
  return world;
}
