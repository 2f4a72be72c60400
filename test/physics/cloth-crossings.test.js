// Cloth and ropes that start across something, or are pinched or snagged by it, stay calm. At rest they sleep.
import { chain, gridCloth, World } from 'tautline';
import { describe, expect, it } from 'vitest';
import { pairsOf } from '../support/floors.js';
import { seeds } from '../support/long.js';
import { addStatic, fallsAsleep, G, largest, run, seeded, shareOf, worst } from '../support/scenes.js';
import { box, capsule, randomTurn, randomVector, sphere } from '../support/shapes.js';

const stretch = ({ constraints }) => largest(constraints, (link) => link.strain);
const fastest = ({ particles }) => largest(particles, ({ velocity }) => velocity.length());
const sizeFrom = (random) => Math.floor(random(8, 24));
const level = (world, size, height, options) =>
  gridCloth(world, { columns: size, rows: size, origin: [-1, height, -1], down: [0, 0.05, 2], pinned: 'none', ...options });
/** The tip of a whip passes twice the speed of a fall from this height. */
const whipFrom = (height) => 2.5 * Math.sqrt(2 * G * height);

const SHAPES = { box: box(0.9), sphere: sphere(0.45), capsule: capsule(0.25, 0.5), cylinder: { type: 'cylinder', radius: 0.4, length: 0.9 } };

describe.each(pairsOf(['static', 'dynamic'], Object.keys(SHAPES)))('across a %s %s,', (type, name) => {
  function worldWith(random) {
    const world = new World({ ground: true });
    return [world, world.addBody({ type, shape: SHAPES[name], position: [random(-0.1, 0.1), 0.5, random(-0.1, 0.1)], mass: random(5, 80) })];
  }

  it('a sheet comes down calmly, and throws nothing', () => {
    for (const random of seeds(2, 8).map(seeded)) {
      const [world, body] = worldWith(random);
      const sheet = level(world, sizeFrom(random), random(0.3, 0.7));
      expect(worst(world, 1.5, () => (expect(body.velocity.length()).toBeLessThan(2.5), fastest(sheet)))).toBeLessThan(whipFrom(2));
    }
  });

  it('a curtain hangs calmly', () => {
    for (const random of seeds(2, 8).map(seeded)) {
      const [world] = worldWith(random);
      const size = sizeFrom(random);
      const curtain = gridCloth(world, { columns: size, rows: size, origin: [-1, 2.1, random(-0.1, 0.1)], down: [0, -2, 0.01] });
      expect(worst(world, 1.5, () => fastest(curtain))).toBeLessThan(whipFrom(2));
    }
  });
});

it('lets a sheet that starts across a curtain slide down it', () => {
  function comesDown(random) {
    const world = new World({ ground: true });
    const size = sizeFrom(random);
    gridCloth(world, { columns: size, rows: size, origin: [-1, 2.2, random(-0.3, 0.3)], down: [0, -2, 0.1] });
    const sheet = level(world, sizeFrom(random), 1);
    expect(worst(world, 2, () => fastest(world))).toBeLessThan(whipFrom(2));
    return largest(sheet.particles, ({ position }) => position.y) < 0.6;
  }
  // A known fault: a sheet that is much coarser than the curtain can stay caught in it.
  expect(shareOf(seeds(3, 10).map(seeded), comesDown)).toBeGreaterThan(0.8);
});

it.each([false, true])('does not fling a rope that starts in solids which overlap (solid: %s)', (solid) => {
  for (const random of seeds(6, 30).map(seeded)) {
    const world = new World();
    for (let i = 0; i < 4; i++) addStatic(world, box(random(1, 3)), { position: randomVector(random, 0.8), quaternion: randomTurn(random) });
    const rope = chain(world, { from: randomVector(random, 0.3), length: random(1, 3), solid, pinned: random(0, 1) < 0.5 ? 'first' : 'none' });
    expect(worst(world, 1, () => fastest(rope))).toBeLessThan(whipFrom(3));
  }
});

it.each(Object.keys(SHAPES))('lies still and sleeps under a heavy %s', (name) => {
  for (const random of seeds(2, 8).map(seeded)) {
    const world = new World({ ground: true });
    const rug = level(world, sizeFrom(random), 0.12);
    const body = world.addBody({ shape: SHAPES[name], position: [random(-0.3, 0.3), 0.9, random(-0.3, 0.3)], mass: random(50, 500), lockRotation: true });
    expect(worst(world, 1, () => fastest(rug))).toBeLessThan(whipFrom(2));
    expect(fallsAsleep(world, [body, ...rug.particles], 10)).toBe(true);
  }
});

it.each(pairsOf(['sphere', 'capsule'], ['plane', 'box']))('bears a heavy %s on its whole thickness where it lies on a %s', (name, floor) => {
  for (const random of seeds(2, 8).map(seeded)) {
    const world = new World({ ground: floor === 'plane' });
    if (floor === 'box') addStatic(world, box(6), { position: [0, -3, 0] });
    const rug = level(world, sizeFrom(random), 0.12);
    const body = world.addBody({ shape: SHAPES[name], position: [random(-0.3, 0.3), 1, random(-0.3, 0.3)], mass: random(50, 500), lockRotation: true });
    run(world, 2);
    const { radius, length = 0 } = SHAPES[name];
    expect((body.position.y - radius - length / 2) / (2 * rug.particles[0].radius)).toBeCloseTo(1, 1);
  }
});

it.each(['box', 'sphere'])('lets through a kinematic %s that it cannot stop, and recovers', (name) => {
  for (const random of seeds(2, 8).map(seeded)) {
    const world = new World();
    const size = sizeFrom(random);
    const net = gridCloth(world, { columns: size, rows: size, pinned: 'corners' });
    world.addBody({ type: 'kinematic', shape: SHAPES[name], position: [random(-0.2, 0.2), 2, -0.7], velocity: [0, 0, random(3, 10)] });
    // A known fault: the threads that it has drawn out snap back at tens of metres a second.
    expect(worst(world, 4, () => fastest(net))).toBeLessThan(60);
    expect(stretch(net)).toBeLessThan(0.05);
  }
});

describe('at its defaults,', () => {
  it.each(pairsOf(['static', 'dynamic'], ['box', 'cylinder']))('cloth that is dropped on a %s %s sleeps', (type, name) => {
    for (const random of seeds(1, 6).map(seeded)) {
      const world = new World({ ground: true });
      world.addBody({ type, shape: SHAPES[name], position: [random(-0.1, 0.1), 0.45, random(-0.1, 0.1)], mass: 30 });
      expect(fallsAsleep(world, level(world, sizeFrom(random), 1.1).particles, 40)).toBe(true);
    }
  });

  it('a curtain that sways a little sleeps', () => {
    for (const random of seeds(2, 6).map(seeded)) {
      const world = new World();
      const size = sizeFrom(random);
      expect(fallsAsleep(world, gridCloth(world, { columns: size, rows: size, down: [0, -2, random(0.02, 0.1)] }).particles, 15)).toBe(true);
    }
  });

  it.each([false, true])('a rope that hangs over an edge sleeps (solid: %s)', (solid) => {
    for (const random of seeds(4, 16).map(seeded)) {
      const world = new World();
      addStatic(world, box(4, 4, 4), { position: [-2, -2, 0] });
      const rope = chain(world, { from: [-2, 0.06, 0], to: [random(0.3, 0.6), 0.06, random(-0.4, 0.4)], count: Math.floor(random(15, 40)), solid });
      expect(fallsAsleep(run(world, 0.1), rope.particles, 20)).toBe(true);
    }
  });
});
