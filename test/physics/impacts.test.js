// No contact adds energy, and a bounce keeps what its restitution says.
import { Vec3, World } from 'tautline';
import { describe, expect, it } from 'vitest';
import { seeds } from '../support/long.js';
import { addStatic, G, largest, median, run, seeded, totalEnergy, worst } from '../support/scenes.js';
import { box, capsule, randomShape, randomTurn, randomVector, space, sphere, TYPES } from '../support/shapes.js';

const compound = (random, size) =>
  TYPES.map((type) => ({ shape: randomShape(type, random, size), position: randomVector(random, size), quaternion: randomTurn(random) }));

describe('with no restitution', () => {
  it.each([3, 40, 2000])('a compound %d times as heavy as the one it lands on gains no energy', (ratio) => {
    const gainOf = (seed) => {
      const random = seeded(seed);
      const world = new World({ ground: true });
      const size = random(0.05, 0.5);
      world.addBody({ shapes: compound(random, size), position: [0, 4 * size, 0], mass: 1 });
      run(world, 1);
      world.addBody({
        shapes: compound(random, size),
        position: randomVector(random, size).add([0, 8 * size, 0]),
        velocity: [0, -random(3, 15), 0],
        mass: ratio,
      });
      const start = totalEnergy(world);
      return worst(world, 2, () => totalEnergy(world)) / start;
    };
    expect(largest(seeds(12, 100), gainOf)).toBeLessThan(1.01);
  });

  it.each([30, 300, 3000])('%d kg that drives a drawer to its stop ends there, at any moment in a tick', (mass) => {
    for (const seed of seeds(8, 40)) {
      const random = seeded(seed);
      const world = space();
      const [stop, speed] = [random(0.05, 0.6), random(5, 20)];
      const drawer = world.addBody({ shape: box(0.1, 1, 1), mass: 4 });
      const joint = world.addJoint(null, drawer, { type: 'slider', axis: [1, 0, 0], limits: [0, stop] });
      const ram = world.addBody({ shape: sphere(0.25), position: [-random(1, 2), 0, 0], velocity: [speed, 0, 0], mass });
      expect(worst(world, 1, () => joint.position) - stop, `seed ${seed}`).toBeLessThan(0.002);
      expect(ram.velocity.length() / speed, `seed ${seed}`).toBeLessThan(0.07);
    }
  });

  it.each([20, 500])('a particle of %d times the mass does not rebound from a column of light ones', (mass) => {
    for (const count of [3, 8, 15]) {
      const world = new World({ ground: true });
      for (let i = 0; i < count; i++) world.addParticle({ position: [0, 0.1 + 0.2 * i, 0], radius: 0.1, mass: 1 });
      const weight = world.addParticle({ position: [0, 0.3 + 0.2 * count, 0], velocity: [0, -6, 0], radius: 0.1, mass });
      expect(worst(world, 0.5, () => weight.velocity.y) / 6, `${count} light ones`).toBeLessThan(0.15);
    }
  });

  it.each(TYPES)('two of type %s that start inside each other part with no speed', (type) => {
    for (const seed of seeds(10, 50)) {
      const random = seeded(seed);
      const world = space();
      for (const mass of [1, random(1, 500)])
        world.addBody({ shape: randomShape(type, random, 0.4), position: randomVector(random, 0.1), quaternion: randomTurn(random), mass });
      run(world, 2);
      expect(
        largest(world.bodies, ({ velocity }) => velocity.length()),
        `seed ${seed}`,
      ).toBeLessThan(0.05);
    }
  });
});

describe('with a restitution of 1', () => {
  it.each([
    ['box', box(0.5, 0.3, 0.2)],
    ['capsule', capsule(0.1, 0.5)],
  ])('a %s that tumbles on a smooth floor keeps its energy', (_, shape) => {
    const kept = seeds(10, 60).map((seed) => {
      const random = seeded(seed);
      const world = new World();
      addStatic(world, { type: 'plane' }, { friction: 0 });
      world.addBody({ shape, position: [0, 2, 0], quaternion: randomTurn(random), angularVelocity: randomVector(random, 5), restitution: 1, friction: 0 });
      const start = totalEnergy(world);
      run(world, 5);
      return totalEnergy(world) / start;
    });
    expect(Math.max(...kept)).toBeLessThan(1.02);
    expect(median(kept)).toBeGreaterThan(0.99);
  });
});

describe.each([30, 60, 144, 240])('at %d ticks a second', (rate) => {
  it.each([0.04, 0.1, 0.3])('a puck at %f m/s comes back from a wall at 0.6 of that', (speed) => {
    for (const shape of [sphere(0.04), box(0.08)]) {
      const world = new World({ fixedDt: 1 / rate, ground: true });
      addStatic(world, box(1), { position: [0.5, 0.3, 0], friction: 0 });
      const puck = world.addBody({ shape, position: [-0.04 - 0.37 * speed, 0.04, 0], velocity: [speed, 0, 0], friction: 0, restitution: 0.6 });
      run(world, 0.6);
      expect(puck.velocity.x / speed).toBeCloseTo(-0.6, 2);
    }
  });

  it('a ball that gravity presses to the floor bounces for as long as the series says, and rests', () => {
    const world = new World({ fixedDt: 1 / rate, ground: true });
    const ball = world.addBody({ shape: sphere(0.1), position: [0, 1.1, 0], restitution: 0.7 });
    const seconds = (Math.sqrt(2 / G) * 1.7) / 0.3;
    run(world, seconds - 0.6);
    expect(worst(world, 0.3, () => ball.position.y)).toBeGreaterThan(0.103);
    run(world, 1.2);
    expect(ball.velocity).toEqual(new Vec3());
  });
});
