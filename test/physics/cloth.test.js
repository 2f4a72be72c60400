import { chain, gridCloth, World } from 'tautline';
import { describe, expect, it } from 'vitest';
import { seeds, withSeeds } from '../support/long.js';
import { addStatic, average, fallsAsleep, G, largest, mean, median, run, seeded, totalEnergy, worst } from '../support/scenes.js';
import { randomVector } from '../support/shapes.js';

const stretch = ({ constraints }) => largest(constraints, (link) => link.strain);
const level = (size, options) => ({ columns: size, rows: size, origin: [-2, 3.3, -2], across: [4, 0, 0], down: [0, 0, 4], mass: 4, ...options });

describe.each([true, false])('cloth with shear %s', (shear) => {
  it.each([...withSeeds([8, 24], seeds(2, 6)), ...withSeeds([48], seeds(1, 6))])(
    'of %d² hangs from two corners with little stretch, and gains no energy, seed %d',
    (size, seed) => {
      const world = new World();
      const cloth = gridCloth(world, level(size, { pinned: 'topCorners', shear, down: [0, seeded(seed)(-0.2, 0.2), 4] }));
      const start = totalEnergy(world);
      const [worsts, means] = [[], []];
      run(world, 4, () => {
        expect(totalEnergy(world) - start).toBeLessThan(0.01 * 4 * G * 2);
        if (world.tickCount % 4) return;
        worsts.push(stretch(cloth));
        means.push(mean(cloth.constraints, (link) => Math.max(link.strain, 0)));
      });
      // Its free edge cracks like a whip, at moments that are chaotic, so this judges the whole swing.
      expect(mean(worsts, Number)).toBeLessThan(0.05);
      expect(mean(means, Number)).toBeLessThan(0.007);
      expect(Math.max(...worsts)).toBeLessThan(0.1);
    },
  );

  it.each(seeds(1, 6))('drapes over a sphere, stays outside it and on it, seed %d', (seed) => {
    const world = new World({ ground: true });
    const ball = addStatic(world, { type: 'sphere', radius: 1 }, { position: randomVector(seeded(seed), 0.02).add([0, 2, 0]) });
    const cloth = gridCloth(world, level(32, { pinned: 'none', shear }));
    expect(worst(world, 3, () => largest(cloth.particles, ({ position, radius }) => 1 - ball.distanceTo(position) / radius))).toBeLessThan(0.3);
    expect(average(world, 0.5, () => stretch(cloth))).toBeLessThan(0.05);
    expect(largest(cloth.particles, ({ position }) => position.y)).toBeGreaterThan(3);
  });

  it.each(seeds(1, 6))('catches a ball ten times its mass, seed %d', (seed) => {
    const world = new World();
    const cloth = gridCloth(world, level(24, { pinned: 'corners', shear }));
    const ball = world.addParticle({ position: randomVector(seeded(seed), 0.2).add([0, 6, 0]), radius: 0.5, mass: 40 });
    expect(worst(world, 4, () => -ball.position.y)).toBeLessThan(-2);
    expect(average(world, 0.5, () => stretch(cloth))).toBeLessThan(0.1);
  });

  it.each(withSeeds([0.2, 1, 3], seeds(1, 6)))('falls asleep in a heap on the ground, from a slant of %d, seed %d', (slant, seed) => {
    const world = new World({ ground: true });
    const cloth = gridCloth(world, { columns: 24, rows: 24, down: [seeded(seed)(0.2, 0.4), -2, slant], pinned: 'none', shear });
    // Folds may stand for a while before they topple.
    expect(fallsAsleep(world, cloth.particles, 30)).toBe(true);
  });
});

it.each([8, 16, 32])('stretches elastic cloth of %d² by half its weight × compliance', (size) => {
  const world = new World({ damping: 8, sleep: false });
  const cloth = gridCloth(world, { columns: size, rows: size, mass: 2, compliance: 0.02, shear: false });
  run(world, 5);
  expect((1 - cloth.at(3, size - 1).position.y) / (0.5 * 2 * G * 0.02)).toBeCloseTo(1, 1);
});

describe('tethers', () => {
  it('follow pins that change', () => {
    const world = new World({ damping: 3 });
    const cloth = gridCloth(world, { columns: 12, rows: 12, down: [0, 0, 2], origin: [0, 1, 0], pinned: 'top' });
    world.tick();
    for (let column = 0; column < 12; column++) cloth.at(column, 0).pinned = false;
    for (let column = 0; column < 12; column++) cloth.at(column, 11).pinned = true;
    run(world, 6);
    expect(cloth.at(6, 0).position.y).toBeCloseTo(-1, 1);
    expect(stretch(cloth)).toBeLessThan(0.05);
  });

  it.each([0, 1])('let go of what is cut off, after %d s', (seconds) => {
    const world = new World();
    const cloth = gridCloth(world, { columns: 10, rows: 10 });
    run(world, seconds);
    for (const link of cloth.constraints) if (link.a.index < 50 && link.b.index >= 50) world.remove(link);
    run(world, 1);
    expect(cloth.at(5, 9).velocity.y).toBeCloseTo(-G, 1);
    expect(cloth.at(5, 4).position.y).toBeCloseTo(3 - 8 / 9, 2);
  });

  it('let go when the pin is removed, though another particle takes its id', () => {
    const world = new World();
    const cloth = gridCloth(world, { columns: 6, rows: 6, pinned: [0] });
    run(world, 0.1);
    world.remove(cloth.at(0, 0));
    world.addParticle({ position: [50, 50, 0], pinned: true });
    const before = mean(cloth.particles, ({ velocity }) => velocity.y);
    run(world, 1);
    expect(mean(cloth.particles, ({ velocity }) => velocity.y) - before).toBeCloseTo(-G, 2);
  });

  it('follow rest lengths that change', () => {
    const world = new World({ damping: 3 });
    const cloth = gridCloth(world, { columns: 10, rows: 10, shear: false });
    const warp = cloth.constraints.filter((link) => link.b.index - link.a.index === 10);
    run(world, 2, () => warp.forEach((link) => (link.restLength += 2 / 9 / 120)));
    run(world, 2);
    expect(cloth.at(5, 9).position.y).toBeCloseTo(-1, 1);
  });

  it('leave a link that can break its whole load', () => {
    const world = new World();
    const cloth = gridCloth(world, { columns: 10, rows: 10, mass: 10 });
    for (const link of cloth.constraints) if (link.a.pinned) link.breakForce = 2;
    run(world, 1);
    expect(cloth.at(5, 9).position.y).toBeLessThan(-3);
  });
});

it.each([
  [2, 2],
  [3, 4],
  [7, 5],
  [16, 16],
])('solves a %d × %d sheet alike, whatever the order of its vertices', (columns, rows) => {
  const [regular, shuffled] = [false, true].map((isShuffled) => {
    const world = new World({ substeps: 40 });
    const cloth = gridCloth(world, level(0, { columns, rows }));
    if (isShuffled) {
      const random = seeded(1);
      const { indices, surfaces } = cloth;
      const order = cloth.particles.map((particle) => [random(), particle]).sort(([a], [b]) => a - b);
      const particles = order.map(([, particle]) => particle);
      world.remove(surfaces[0]);
      world.addSurface({ particles, indices: indices.map((i) => particles.indexOf(cloth.particles[i])) });
    }
    return run(world, 0.5);
  });
  expect(largest(regular.particles, ({ position }, i) => position.distanceTo(shuffled.particles[i].position))).toBeLessThan(0.02);
});

it('reads the weight that a thread carries, before and after the cloth is edited', () => {
  const world = new World({ sleep: false, damping: 5, substeps: 10, iterations: 30 });
  const cloth = gridCloth(world, { columns: 8, rows: 4, mass: 21, shear: false, pinned: 'none' });
  // A cell weighs 1 kg. Free hooks hold it up, so it has no tethers to share the load.
  const hooks = cloth.particles.slice(0, 8).map(({ position }) => world.addParticle({ position: position.add([0, 1, 0]) }));
  hooks.forEach((hook, column) => [null, cloth.at(column, 0)].forEach((end) => world.addConstraint(end, hook, end ? {} : { anchorA: hook.position })));
  const thread = cloth.constraints.find(({ a, b }) => a === cloth.at(3, 1) && b === cloth.at(3, 2));
  run(world, 3);
  expect(thread.tension).toBeCloseTo(1.5 * G, 1);
  world.remove(cloth.at(3, 3));
  expect(thread.tension).toBeCloseTo(1.5 * G, 1);
  run(world, 3);
  expect(thread.tension).toBeCloseTo(G, 1);
});

it('holds a dense truss up under a load', () => {
  const world = new World({ ground: true });
  const joints = Array.from({ length: 125 }, (_, i) =>
    world.addParticle({ position: [i % 5, Math.floor(i / 25) + 0.1, Math.floor(i / 5) % 5], mass: i < 100 ? 1 : 200 }),
  );
  joints.forEach((a, i) => joints.slice(0, i).forEach((b) => a.position.distanceTo(b.position) < 1.5 && world.addConstraint(a, b)));
  run(world, 4);
  expect(largest(world.constraints, (link) => Math.abs(link.strain))).toBeLessThan(0.05);
});

it('is not flung by another that it starts inside', () => {
  const fastestFrom = (x) => {
    const world = new World({ fixedDt: 0.2, iterations: 1 });
    for (const pinned of ['none', 'top']) gridCloth(world, { columns: 4, rows: 5, down: [0, -1, 1], pinned });
    world.addParticle({ position: [x, -2, 0.6], velocity: [6, 20, 4] });
    return worst(world, 1, () => largest(world.particles, ({ velocity }) => velocity.length()));
  };
  expect(median(Array.from({ length: 9 }, (_, i) => fastestFrom(0.01 * i - 0.4)))).toBeLessThan(100);
});

it('stays bounded when a vertex grows to swallow the rest, and the substeps then drop', () => {
  const world = new World();
  const cloth = gridCloth(world, { columns: 4, rows: 5, pinned: 'none', down: [0, -1, 1], selfCollision: true });
  Object.assign(cloth.at(0, 1), { radius: 10, mass: 50, friction: 1e6 });
  run(world, 0.2).substeps = 1;
  expect(worst(world, 0.5, () => largest(world.particles, ({ velocity }) => velocity.length()))).toBeLessThan(1000);
});

it('hangs from ropes that stay exact', () => {
  const world = new World();
  const cloth = gridCloth(world, level(16, { pinned: 'none' }));
  const ropes = [0, 15].map((column) =>
    chain(world, { from: cloth.at(column, 0).position.add([0, 2, 0]), to: cloth.at(column, 0), count: 8, mass: 0.2, pinned: 'first' }),
  );
  expect(worst(world, 4, () => largest(ropes, stretch))).toBeLessThan(0.002);
  expect(average(world, 1, () => stretch(cloth))).toBeLessThan(0.05);
});

it.each([30, 60, 144, 47])('draws the pins of a cape at its carrier’s render position, at %d frames a second', (rate) => {
  const world = new World();
  const carrier = world.addParticle({ position: [0, 5, 0], pinned: true });
  const cape = gridCloth(world, { columns: 8, rows: 8, origin: [0, 3, -0.5], across: [0, 0, 1], down: [0, -1, 0] });
  const pins = cape.particles.slice(0, 8);
  const vertices = new Float64Array(3 * 64);
  for (let frame = 1; frame <= 2 * rate; frame++) {
    for (const pin of [carrier, ...pins]) pin.moveTo([(6 * frame) / rate, pin.position.y, pin.position.z]);
    world.step(1 / rate);
    expect(cape.readVertices(vertices)[0]).toBe(carrier.renderPosition.x);
    if (world.tickCount > 0) expect(vertices[0]).toBeCloseTo(6 * (frame / rate - 1 / 60), 5);
    expect(stretch(cape)).toBeLessThan(0.1);
  }
});
