import { chain, gridCloth, World } from 'tautline';
import { deserialize, loadScene, saveScene, serialize } from 'tautline/scene';
import { describe, expect, it } from 'vitest';
import { G, run } from '../support/scenes.js';
import { box, sphere } from '../support/shapes.js';

/** In the order in which they win. */
const RULES = {
  average: (a, b) => (a + b) / 2,
  min: Math.min,
  max: Math.max,
  multiply: (a, b) => a * b,
  geometric: (a, b) => Math.sqrt(a * b),
};
const NAMES = Object.keys(RULES);
const PAIRS = [undefined, ...NAMES].flatMap((own) => [undefined, ...NAMES].map((other) => [own, other]));
const winner = (own, other, unset) => RULES[NAMES.find((name) => name === own || name === other) ?? unset];

const SQUARE = [-50, 0, -50, 50, 0, -50, 50, 0, 50, -50, 0, -50, 50, 0, 50, -50, 0, 50];

/** Each has its top at y = 0. */
const FLOORS = {
  ground: (world, material) => (world.ground = material),
  body: (world, material) => world.addBody({ type: 'static', shape: box(99, 1, 99), position: [0, -0.5, 0], ...material }),
  shape: (world, material) =>
    world.addBody({ type: 'static', shapes: [{ shape: box(99, 1, 99), ...material }], position: [0, -0.5, 0], friction: 3, restitution: 1 }),
  mesh: (world, material) => world.addBody({ type: 'static', shape: { type: 'mesh', vertices: SQUARE }, ...material }),
};

describe.each(Object.entries(FLOORS))('on a floor whose rule is that of a %s', (_, addFloor) => {
  it('a body and a particle slow by μ·g, with the μ of the rule that wins', () => {
    for (const [own, other] of PAIRS) {
      const world = new World();
      addFloor(world, { friction: 0.8, frictionMix: other });
      const sliding = { velocity: [9, 0, 0], friction: 0.1, frictionMix: own };
      const things = [world.addBody({ shape: box(1, 0.2, 1), position: [0, 0.1, 0], ...sliding }), world.addParticle({ position: [0, 0.1, 3], ...sliding })];
      run(world, 0.5);
      for (const { velocity } of things) expect((9 - velocity.x) / (0.5 * G), `${own} on ${other}`).toBeCloseTo(winner(own, other, 'geometric')(0.1, 0.8), 2);
      world.dispose();
    }
  });

  it('they leave at e times their speed, with the e of the rule that wins', () => {
    for (const [own, other] of PAIRS) {
      const world = new World({ gravity: [0, 0, 0] });
      addFloor(world, { restitution: 0.9, restitutionMix: other });
      const falling = { velocity: [0, -5, 0], restitution: 0.4, restitutionMix: own };
      const things = [world.addBody({ shape: sphere(0.1), position: [2, 0.5, 0], ...falling }), world.addParticle({ position: [0, 0.5, 3], ...falling })];
      run(world, 0.25);
      for (const { velocity } of things) expect(velocity.y / 5, `${own} on ${other}`).toBeCloseTo(winner(own, other, 'max')(0.4, 0.9), 2);
      world.dispose();
    }
  });
});

describe('a mixing rule', () => {
  it('holds between two particles, and between a particle and a moving body', () => {
    for (const [own, other] of PAIRS) {
      const world = new World({ gravity: [0, 0, 0] });
      const target = (y) => ({ position: [0, y, 0], mass: 1, restitution: 0.9, restitutionMix: other });
      const targets = [world.addParticle(target(0)), world.addBody({ shape: sphere(0.1), ...target(2) })];
      const shots = [0, 2].map((y) => world.addParticle({ position: [-0.6, y, 0], velocity: [5, 0, 0], restitution: 0.4, restitutionMix: own }));
      run(world, 0.25);
      for (const i of [0, 1]) expect((targets[i].velocity.x - shots[i].velocity.x) / 5).toBeCloseTo(winner(own, other, 'max')(0.4, 0.9), 2);
      world.dispose();
    }
  });

  it('gives friction between a smooth particle and a rough one, as their mean would', () => {
    const glance = (frictions, frictionMix) => {
      const world = new World({ gravity: [0, 0, 0] });
      const target = world.addParticle({ position: [0, 0.1, 0], friction: frictions[0] });
      world.addParticle({ position: [-0.6, 0, 0], velocity: [5, 0, 0], friction: frictions[1], frictionMix });
      run(world, 0.25);
      return target.velocity;
    };
    expect(glance([0, 0.5], 'average').distanceTo(glance([0.25, 0.25]))).toBeLessThan(1e-4);
    expect(glance([0, 0.5], 'average').distanceTo(glance([0, 0.5]))).toBeGreaterThan(0.1);
  });

  it.each(['cloth', 'body'])("holds on cloth, when it is the %s's", (owner) => {
    const slide = (ofCloth, ofBody) => {
      const world = new World();
      const cloth = gridCloth(world, { columns: 4, rows: 4, ...ofCloth });
      cloth.particles.forEach((particle, i) => Object.assign(particle, { pinned: i > 0, position: [(i % 4) * 4 - 6, 0, Math.floor(i / 4) * 4 - 6] }));
      for (const link of cloth.constraints) link.restLength = link.length;
      const sled = world.addBody({ shape: box(0.5, 0.2, 0.5), position: [-1, 0.3, 0.5], velocity: [3, 0, 0], mass: 1, ...ofBody });
      run(world, 0.6);
      return sled.velocity.x;
    };
    const rule = (who) => (who === owner ? 'average' : undefined);
    const mixed = slide({ friction: 0, frictionMix: rule('cloth') }, { friction: 0.5, frictionMix: rule('body') });
    expect(mixed).toBeCloseTo(slide({ friction: 0.25 }, { friction: 0.25 }), 3);
    expect(mixed).toBeLessThan(2.5);
  });

  it("wins over the world's, and a shape's over its body's", () => {
    const world = new World({ ground: { friction: 0.8 }, frictionMix: 'min' });
    const sliding = { velocity: [9, 0, 0], friction: 0.2 };
    const sleds = [
      world.addBody({ shape: box(1, 0.2, 1), position: [0, 0.1, 0], ...sliding }),
      world.addBody({ shape: box(1, 0.2, 1), position: [0, 0.1, 2], frictionMix: 'geometric', ...sliding }),
      world.addBody({ shapes: [{ shape: box(1, 0.2, 1), frictionMix: 'multiply' }], position: [0, 0.1, 4], frictionMix: 'average', ...sliding }),
    ];
    run(world, 1);
    [0.2, 0.4, 0.16].forEach((friction, i) => expect((9 - sleds[i].velocity.x) / G).toBeCloseTo(friction, 2));
  });

  it('wakes what it is written to, rolls back, and is cleared by undefined', () => {
    const world = new World({ ground: { friction: 0.1 }, gravity: [2, -G, 0] });
    const things = [
      world.addBody({ shape: box(1, 0.2, 1), position: [0, 0.1, 0], friction: 1 }),
      world.addParticle({ position: [0, 0.1, 3], friction: 1, restitutionMix: 'min' }),
    ];
    run(world, 2);
    const [before, hash] = [world.snapshot(), world.hash()];
    for (const thing of things) {
      expect(thing.sleeping).toBe(true);
      thing.frictionMix = 'min';
    }
    run(world, 1);
    for (const thing of things) expect(thing.velocity.x).toBeCloseTo(2 - 0.1 * G, 1);
    for (const thing of things) thing.frictionMix = undefined;
    run(world, 2);
    for (const thing of things) expect(thing.velocity.x).toBeCloseTo(0, 2);
    things[1].frictionMix = 'max';
    world.restore(before);
    expect(things.map(({ frictionMix, restitutionMix }) => [frictionMix, restitutionMix])).toEqual([
      [undefined, undefined],
      [undefined, 'min'],
    ]);
    expect(world.hash()).toBe(hash);
  });

  const build = (where, rule) => {
    const at = (place) => (place === where ? rule : {});
    const world = new World({ ground: at('ground') });
    world.addBody({ shapes: [{ shape: box(1), ...at('shape') }], position: [0, 1, 0], ...at('body') });
    chain(world, { count: 3, ...at('particle') });
    return world;
  };
  const READERS = {
    ground: (world) => world.ground,
    body: (world) => world.bodies[0],
    shape: (world) => world.bodies[0].shapes[0],
    particle: (world) => world.particles[1],
  };

  it.each(Object.keys(READERS))('of a %s is in the hash, scene files and bytes', (where) => {
    const hashes = [{}, { frictionMix: 'min' }, { frictionMix: 'max' }, { restitutionMix: 'min' }].map((rule) => build(where, rule).hash());
    expect(new Set(hashes).size).toBe(4);
    const world = build(where, { frictionMix: 'multiply', restitutionMix: 'average' });
    for (const copy of [loadScene(saveScene(world)), deserialize(serialize(world)), deserialize(serialize(world), { exact: false })]) {
      const { frictionMix, restitutionMix } = READERS[where](copy);
      expect([frictionMix, restitutionMix]).toEqual(['multiply', 'average']);
    }
  });

  it('that is unknown is refused, and changes nothing', () => {
    const world = build('body', { frictionMix: 'min' });
    const hash = world.hash();
    for (const thing of [world.bodies[0], world.particles[0]]) expect(() => (thing.frictionMix = 'mean')).toThrow(/frictionMix must be one of 'average'/);
    expect(() => (world.ground = { restitutionMix: 1 })).toThrow(/ground.restitutionMix must be one of/);
    expect(world.hash()).toBe(hash);
  });
});
