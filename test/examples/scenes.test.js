// The playground's scenes, against the formulas that their comments give.
import { readFileSync } from 'node:fs';
import { loadScene } from 'tautline/scene';
import { describe, expect, it } from 'vitest';
import { G, ticks } from '../support/lua.js';

const textOf = (name) => readFileSync(new URL(`../../examples/scenes/${name}.yaml`, import.meta.url), 'utf8');

/** Seconds between the times at which `read()` rises through 0, over 20 s. */
function periodOf(world, read) {
  const times = [];
  for (let before = read(); world.time < 20; before = read()) {
    world.tick();
    if (before < 0 && read() >= 0) times.push(world.time - (world.fixedDt * read()) / (read() - before));
  }
  return (times.at(-1) - times[0]) / (times.length - 1);
}

describe('the pendulum scene', () => {
  it.each([0.5, 2, 4])('swings with the period of a length of %f m, which is one number in its text', (length) => {
    const world = loadScene(textOf('pendulum').replace('&length 2', `&length ${length}`));
    const bob = world.find('bob');
    const angle = 2 * Math.asin(bob.velocity.x / (2 * Math.sqrt(G * length)));
    const period = 2 * Math.PI * Math.sqrt(length / G) * (1 + angle ** 2 / 16);
    expect(periodOf(world, () => bob.position.x) / period).toBeCloseTo(1, 2);
    expect(bob.position.distanceTo(world.find('pivot').position)).toBeCloseTo(length, 3);
  });

  it('bounces with the period 2π √(m / k)', () => {
    const world = loadScene(textOf('pendulum'));
    const weight = world.find('weight');
    expect(periodOf(world, () => weight.velocity.y)).toBeCloseTo(2 * Math.PI * Math.sqrt(2 * 0.025), 2);
  });
});

describe('the ramp scene', () => {
  it.each([
    ['ice', 1],
    ['ball', 5 / 7],
    ['crate', 0],
  ])('gives the %s its share of g sin θ', (name, share) => {
    const world = loadScene(textOf('ramp'));
    const speedAfter = (count) => (ticks(world, count), world.find(name).velocity.length());
    const early = speedAfter(20);
    expect((speedAfter(60) - early) / (G * Math.sin(Math.PI / 9))).toBeCloseTo(share, 2);
  });
});
