// What large worlds do differently: zones, pairs that are not looked at, and the pace of a heap.
import { World } from 'tautline';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../bench/lib/random.mjs';

const G = 9.81;
const CUBE = { type: 'box', size: [1, 1, 1] };

function run(world, ticks, afterTick) {
  for (let tick = 0; tick < ticks; tick++) {
    world.tick();
    afterTick?.();
  }
}

/** Spheres of 1 kg in a pit, with room at its middle for what stands there. */
function heap(world, side, layers, isTaken = () => false) {
  const random = seededRandom(1);
  const half = 0.55 * side;
  for (const [x, z] of [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ]) {
    const size = [x ? 1 : 2 * half + 2, 20, z ? 1 : 2 * half + 2];
    world.addBody({ type: 'static', shape: { type: 'box', size }, position: [x * (half + 0.5), 10, z * (half + 0.5)], friction: 0 });
  }
  const across = (i) => 1.1 * ((i % side) - (side - 1) / 2) + random.between(-0.04, 0.04);
  return Array.from({ length: side * side * layers }, (_, i) => [across(i), 0.55 + 1.1 * Math.floor(i / side ** 2), across(Math.floor(i / side))])
    .filter((position) => !isTaken(position))
    .map((position) => world.addBody({ shape: { type: 'sphere', radius: random.between(0.4, 0.5) }, position, mass: 1 }));
}

describe('a batch that is cut into zones', () => {
  it('conserves momentum across the cuts', () => {
    const world = new World({ gravity: [0, 0, 0] });
    const random = seededRandom(2);
    const things = Array.from({ length: 16 ** 3 }, (_, i) => {
      const position = [i % 16, (i >> 4) % 16, i >> 8].map((place) => place - 7.5);
      const options = { position, velocity: position.map((x) => random.between(-1, 1) - 0.3 * x), mass: random.between(1, 3) };
      return i % 3 ? world.addParticle({ ...options, radius: 0.49 }) : world.addBody({ ...options, shape: { type: 'sphere', radius: 0.49 } });
    });
    const momentum = () => things.reduce((sum, { velocity, mass }) => velocity.scale(mass).add(sum), [0, 0, 0]);
    const before = momentum();
    run(world, 10);
    expect(world.stats.contacts).toBeGreaterThan(8000);
    // Of some 20,000 kg·m/s that the contacts turn round, in single precision.
    expect(momentum().distanceTo(before)).toBeLessThan(0.05);
  });

  it('bears its whole weight on the floor', () => {
    const world = new World({ sleep: false });
    const floor = world.addBody({ type: 'static', shape: { type: 'plane' } });
    const balls = heap(world, 12, 6);
    run(world, 360);
    expect(-floor.contactForce.y / (balls.length * G)).toBeCloseTo(1, 2);
  });
});

describe('a heap', () => {
  it('settles at the base rate of substeps', () => {
    const world = new World({ ground: true, sleep: false });
    heap(world, 10, 6);
    run(world, 300);
    expect(world.stats.substeps).toBe(4);
  });

  it('leaves a tower that stands in it the substeps that it needs', () => {
    const world = new World({ ground: true, sleep: false });
    const balls = heap(world, 11, 2, ([x, , z]) => Math.abs(x) < 0.5 && Math.abs(z) < 0.5);
    const tower = Array.from({ length: 20 }, (_, i) => world.addBody({ shape: CUBE, position: [0, 0.5 + i, 0], mass: 4 }));
    run(world, 400);
    expect(balls.some(({ position }) => tower[0].distanceTo(position) < 0.5)).toBe(true);
    expect(tower.at(-1).position.distanceTo([0, 19.5, 0])).toBeLessThan(0.25);
  });
});

describe('two bodies that were found apart', () => {
  const floating = () => new World({ gravity: [0, 0, 0], sleep: false });

  it.each([0.01, 0.1, 1])('meet when one creeps up at %s m/s', (speed) => {
    const world = floating();
    const [a, b] = [0, 0.76].map((x) => world.addBody({ shape: { type: 'sphere', radius: 0.5 }, position: [x, x, 0], mass: 1 }));
    a.velocity = [speed / Math.SQRT2, speed / Math.SQRT2, 0];
    run(world, 20 + 6 / speed, () => expect(a.position.distanceTo(b.position)).toBeGreaterThan(0.999));
    expect(b.velocity.length()).toBeCloseTo(speed / 2, 3);
  });

  it.each([0.05, 0.5, 5])('meet when one turns into the other at %s rad/s', (spin) => {
    const world = floating();
    const bar = world.addBody({ type: 'kinematic', shape: { type: 'box', size: [4, 0.2, 0.2] }, angularVelocity: [0, 0, spin] });
    const ball = world.addBody({ shape: { type: 'sphere', radius: 0.3 }, position: [1, 1.2, 0] });
    run(world, 50 / spin, () => expect(bar.distanceTo(ball.position)).toBeGreaterThan(0.297));
    expect(ball.velocity.length()).toBeGreaterThan(spin);
  });
});
