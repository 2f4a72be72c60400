// A teleport carries what hangs on the thing, as one rigid piece.
import { chain, gridCloth, Quat, ragdoll, Vec3, World } from 'tautline';
import { deserialize, serialize } from 'tautline/scene';
import { describe, expect, it } from 'vitest';
import { pairsOf } from '../support/floors.js';
import { seeds } from '../support/long.js';
import { largest, run, seeded, worst } from '../support/scenes.js';
import { box, capsule, randomVector, sphere } from '../support/shapes.js';

const WEARERS = {
  dynamic: (world) => world.addBody({ shape: capsule(0.3, 1.2), position: [0, 0.9, 0], mass: 70, lockRotation: true }),
  kinematic: (world) => world.addBody({ type: 'kinematic', shape: capsule(0.3, 1.2), position: [0, 0.9, 0] }),
  static: (world) => world.addBody({ type: 'static', shape: capsule(0.3, 1.2), position: [0, 0.9, 0] }),
};

function addCape(world, wearer, ties, options) {
  const place = { origin: wearer.position.add([-0.36, 0.6, -0.3]), across: [0, 0, 0.6], down: [-0.05, -1.1, 0] };
  const cape = gridCloth(world, { columns: 7, rows: 11, ...place, mass: 0.3, drag: 1, damping: 1, pinned: 'none', ...options });
  for (let column = 0; column < ties; column++) world.attach(cape.at(column, 0), wearer);
}

const LOADS = {
  cape: (world, wearer) => addCape(world, wearer, 7),
  'cape on one tie': (world, wearer) => addCape(world, wearer, 1),
  'elastic cape': (world, wearer) => addCape(world, wearer, 7, { compliance: 0.01 }),
  'rope with a lamp': (world, wearer) => {
    const lamp = world.addBody({ shape: sphere(0.1), position: [0.6, 0.5, 0], mass: 2 });
    const rope = chain(world, { from: [0.6, 1.6, 0], to: [0.6, 0.65, 0], count: 12, mass: 0.2, pinned: 'none' });
    world.attach(rope.particles[0], wearer);
    world.attach(rope.particles[11], lamp);
  },
  'cape on a jointed arm': (world, wearer) => {
    const arm = world.addBody({ shape: box(0.1, 0.4, 0.1), position: [-0.5, 1, 0], mass: 4 });
    world.addJoint(wearer, arm, { type: 'hinge', anchor: [-0.5, 1.2, 0], axis: [1, 0, 0], damping: 2 });
    addCape(world, arm, 7);
  },
};

const partsOf = (world) => [...world.particles, ...world.bodies];
const placesIn = (body, parts) => parts.map(({ position }) => body.quaternion.inverse().rotate(position.sub(body.position)));
const fastest = (world) => largest(partsOf(world), ({ velocity }) => velocity.length());

function dressed(wearer, load) {
  const world = new World({ ground: true });
  const body = WEARERS[wearer](world);
  LOADS[load](world, body);
  return [run(world, 0.5), body];
}

describe.each(pairsOf(Object.keys(WEARERS), Object.keys(LOADS)))('a %s body', (wearer, load) => {
  it(`carries a ${load} through a teleport and a turn, which then moves as if it had stayed`, () => {
    for (const random of seeds(3, 12).map(seeded)) {
      const [[world, body], [twin, stayer]] = [dressed(wearer, load), dressed(wearer, load)];
      const [x, z] = randomVector(random, 10 ** random(-1, 5)).toArray();
      body.position = [x, body.position.y, z];
      body.quaternion = Quat.fromAxisAngle([0, 1, 0], random(-Math.PI, Math.PI));
      const place = body.position;
      world.step(1e-6);
      const before = placesIn(stayer, partsOf(twin));
      expect(largest(placesIn(body, partsOf(world)), (now, i) => now.distanceTo(before[i]))).toBeLessThan(1e-5);
      expect(worst(world, 0.5, () => fastest(world))).toBeLessThan(1.5 * worst(twin, 0.5, () => fastest(twin)) + 0.3);
      expect(body.position.distanceTo(place)).toBeLessThan(0.01);
    }
  });
});

it('carries the cape of a character', () => {
  const [world, twin] = [0, 1].map(() => new World({ ground: true }));
  const [hero] = [world, twin].map((each) => {
    addCape(each, each.addCharacter().body, 7, { origin: [-0.36, 1.5, -0.3] });
    return run(each, 0.5).characters[0];
  });
  hero.position = [-300, 0, 40];
  expect(worst(world, 0.5, () => fastest(world))).toBeLessThan(1.5 * worst(twin, 0.5, () => fastest(twin)) + 0.3);
  expect(hero.position.distanceTo([-300, 0, 40])).toBeLessThan(0.01);
  expect(largest(world.particles, ({ position }) => position.distanceTo([-300, 1, 40]))).toBeLessThan(1);
});

describe('a ragdoll', () => {
  function floating() {
    const world = new World({ gravity: [0, 0, 0] });
    ragdoll(world);
    return [world, world.bodies.map(({ position }) => position)];
  }

  function expectShifted(world, places, shift) {
    world.tick();
    expect(largest(world.bodies, ({ position }, i) => position.distanceTo(places[i].add(shift)))).toBeLessThan(1e-3);
    expect(fastest(world)).toBeLessThan(0.01);
  }

  it('follows any one of its parts', () => {
    for (const part of floating()[1].keys()) {
      const [world, places] = floating();
      world.bodies[part].position = places[part].add([500, 3, -20]);
      expectShifted(world, places, [500, 3, -20]);
    }
  });

  it.each([1, 2])('moves once when one part in %i is shifted from where it stands', (stride) => {
    const [world, places] = floating();
    for (const body of world.bodies.filter((_, i) => i % stride === 0)) body.position = body.position.add([7, 0, 1]);
    expectShifted(world, places, [7, 0, 1]);
  });
});

it('carries a curtain whose pins are all teleported, and leaves one that keeps a pin', () => {
  const world = new World();
  const curtain = gridCloth(world, { columns: 9, rows: 9, pinned: 'topCorners' });
  run(world, 3);
  const hem = curtain.at(4, 8).position;
  for (const pin of [curtain.at(0, 0), curtain.at(8, 0)]) pin.position = pin.position.add([0, 0, 1000]);
  world.step(1e-6);
  expect(curtain.at(4, 8).position.distanceTo(hem.add([0, 0, 1000]))).toBeLessThan(1e-9);
  curtain.at(0, 0).position = curtain.at(0, 0).position.add([1, 0, 0]);
  world.step(1e-6);
  expect(curtain.at(4, 8).position.distanceTo(hem.add([0, 0, 1000]))).toBeLessThan(1e-9);
});

it.each([
  ['about its hinge', [0, 0, 1]],
  ['off its hinge', [1, 0, 0]],
])('does not turn a car with a wheel that is turned %s', (_, axis) => {
  const world = new World({ gravity: [0, 0, 0] });
  const car = world.addBody({ shape: box(4, 1, 2), mass: 1000 });
  const wheel = world.addBody({ shape: sphere(0.3), position: [1, 0, 1.4], mass: 20 });
  world.addJoint(car, wheel, { type: 'hinge', anchor: wheel.position, axis: [0, 0, 1] });
  wheel.quaternion = Quat.fromAxisAngle(axis, 1);
  world.tick();
  expect(car.quaternion.rotate([1, 1, 1]).distanceTo([1, 1, 1])).toBeLessThan(0.01);
});

it('stretches a lone spring', () => {
  const world = new World({ gravity: [0, 0, 0] });
  const [a, b] = [0, 1].map((x) => world.addParticle({ position: [x, 0, 0], mass: 1 }));
  world.addConstraint(a, b, { compliance: 1 });
  b.position = [3, 0, 0];
  world.tick();
  expect(a.velocity.distanceTo(new Vec3(2 * world.fixedDt, 0, 0))).toBeLessThan(1e-4);
});

it('keeps a teleport that has yet to carry its load in snapshots and bytes', () => {
  const [world, body] = dressed('dynamic', 'cape on a jointed arm');
  Object.assign(body, { position: [40, 0.9, 0], quaternion: Quat.fromAxisAngle([0, 1, 0], 2) });
  const [snapshot, joiner] = [world.snapshot(), deserialize(serialize(world))];
  const hash = run(world, 0.2).hash();
  world.restore(snapshot);
  expect([run(world, 0.2).hash(), run(joiner, 0.2).hash()]).toEqual([hash, hash]);
});

it('carries a figure alike whether or not its ended touches are listened for', () => {
  const hashes = [false, true].map((listens) => {
    const world = new World({ ground: true });
    if (listens) world.on('contactEnd', () => {});
    ragdoll(world);
    const [pelvis] = run(world, 2).bodies;
    pelvis.position = pelvis.position.add([30, 1, 0]);
    return run(world, 0.1).hash();
  });
  expect(hashes[1]).toBe(hashes[0]);
});
