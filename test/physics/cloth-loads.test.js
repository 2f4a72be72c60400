// Cloth under blows and loads: its substeps stay bounded, and it still holds what it should.
import { chain, gridCloth, Quat, World } from 'tautline';
import { describe, expect, it } from 'vitest';
import { pairsOf } from '../support/floors.js';
import { seeds } from '../support/long.js';
import { average, G, largest, run, seeded, worst } from '../support/scenes.js';
import { box, capsule, sphere } from '../support/shapes.js';

const stretch = ({ constraints }) => largest(constraints, (link) => link.strain);
const fastest = ({ particles }) => largest(particles, ({ velocity }) => velocity.length());
const border = (size) => [...Array(size * size).keys()].filter((i) => [i % size, Math.floor(i / size)].some((along) => along % (size - 1) === 0));

/** Steradians that a surface fills as seen from a point (Van Oosterom and Strackee, 1983). It jumps by 4π as the point passes through. */
function solidAngle({ particles, indices }, point) {
  const arms = particles.map(({ position }) => position.sub(point).normalize());
  let sum = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => arms[indices[at + corner]]);
    sum += 2 * Math.atan2(a.dot(b.cross(c)), 1 + a.dot(b) + b.dot(c) + c.dot(a));
  }
  return sum;
}

function strike(size, random, mass, speed) {
  const world = new World();
  const curtain = gridCloth(world, { columns: size, rows: size, down: [0, -2, 0.01], drag: 1 });
  const calm = run(world, 0.3).stats.substeps;
  const position = [random(-0.5, 0.5), random(1.4, 2.4), -0.6];
  return { world, curtain, calm, ball: world.addBody({ shape: sphere(random(0.1, 0.3)), mass, position, velocity: [0, 0, speed] }) };
}

describe.each([12, 20, 28])('a curtain of %d² and 1 kg', (size) => {
  it('takes at most twice its calm substeps for a blow of up to 20 N·s, and none of it is flung', () => {
    for (const random of seeds(3, 12).map(seeded)) {
      const speed = random(8, 20);
      const { world, curtain, calm } = strike(size, random, random(3, 20) / speed, speed);
      let substeps = 0;
      // A whip's tip passes twice the speed of its handle.
      expect(worst(world, 1, () => ((substeps = Math.max(substeps, world.stats.substeps)), fastest(curtain)))).toBeLessThan(4 * speed);
      expect(substeps).toBeLessThanOrEqual(2 * calm);
      expect(average(world, 1, () => stretch(curtain))).toBeLessThan(0.1);
    }
  });

  it('lets no ball through, of up to 50 kg at 20 m/s', () => {
    for (const random of seeds(2, 8).map(seeded)) {
      const { world, curtain, ball } = strike(size, random, random(5, 50), random(6, 20));
      let before = solidAngle(curtain, ball.position);
      const jump = () => Math.abs(before - (before = solidAngle(curtain, ball.position)));
      expect(worst(world, 0.6, jump)).toBeLessThan(2 * Math.PI);
    }
  });
});

it('takes no more momentum from a heavy ball than a loose sheet can carry', () => {
  for (const random of seeds(3, 12).map(seeded)) {
    const world = new World({ gravity: [0, 0, 0] });
    const sheet = gridCloth(world, { columns: 14, rows: 14, pinned: 'none' });
    const ball = world.addBody({ shape: sphere(0.3), mass: 10, position: [random(-0.2, 0.2), random(1.8, 2.2), -0.5], velocity: [0, 0, 4] });
    run(world, 1);
    expect(sheet.particles.reduce((sum, { mass, velocity }) => sum + mass * velocity.z, 10 * ball.velocity.z) / 40).toBeCloseTo(1, 1);
    expect(ball.velocity.z).toBeGreaterThan((0.95 * 40) / 11);
  }
});

it('slows a heavy ball as a curtain with eight times the substeps does', () => {
  const speedsWith = (substeps) =>
    seeds(3, 8)
      .map(seeded)
      .map((random) => {
        const world = new World({ substeps });
        const size = Math.floor(random(20, 30));
        gridCloth(world, { columns: size, rows: size, down: [0, -2, 0.01] });
        const ball = world.addBody({ shape: sphere(0.25), mass: random(3, 10), position: [random(-0.3, 0.3), random(1.8, 2.2), -0.4], velocity: [0, 0, 10] });
        run(world, 0.4);
        return ball.velocity.z;
      });
  const reference = speedsWith(128);
  const errors = speedsWith('auto').map((speed, i) => Math.abs(speed - reference[i]));
  // Of the 10 m/s with which it came.
  expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(1.5);
});

it.each(['ropes', 'particles'])('stretches cloth that hangs from %s within 0.2% of pinned cloth, and hands them its weight', (holders) => {
  for (const random of seeds(2, 6).map(seeded)) {
    const size = Math.floor(random(10, 26));
    const [hung, pinned] = ['none', 'topCorners'].map((pins) => {
      const world = new World({ damping: 2, sleep: false });
      return { world, cloth: gridCloth(world, { columns: size, rows: size, down: [0, -1, Math.sqrt(3)], pinned: pins }) };
    });
    // They are thin, since a thick end would press on the border.
    const count = holders === 'ropes' ? 8 : 2;
    const lines = [0, size - 1]
      .map((column) => hung.cloth.at(column, 0))
      .map((to) => chain(hung.world, { from: to.position.add([0, 1, 0]), to, count, mass: 0.05, radius: 0.01, pinned: 'first' }));
    const [ofHung, ofPinned] = [hung, pinned].map(({ world, cloth }) => average(world, 3, () => stretch(cloth)));
    expect(ofHung).toBeLessThan(ofPinned + 0.002);
    const lift = ({ first, particles, constraints }) => constraints[0].tension * first.position.sub(particles[1].position).normalize().y + first.mass * G;
    expect(average(hung.world, 1, () => lift(lines[0]) + lift(lines[1])) / (1.1 * G)).toBeCloseTo(1, 1);
  }
});

describe.each(pairsOf(['corners', 'border'], ['ball', 'crate', 'particle']))('a sheet that is pinned by its %s', (pins, load) => {
  it(`catches a ${load} of any weight with twice its calm substeps, and bears that weight`, () => {
    for (const random of seeds(2, 8).map(seeded)) {
      const world = new World({ sleep: false });
      const size = Math.floor(random(12, 26));
      const level = { columns: size, rows: size, origin: [-1, 0, -1], down: [0, 0, 2], damping: 3 };
      const sheet = gridCloth(world, { ...level, pinned: pins === 'border' ? border(size) : pins });
      const options = { mass: 10 ** random(0.7, 2.5), position: [random(-0.2, 0.2), random(0.5, 2), random(-0.2, 0.2)] };
      const thing =
        load === 'particle' ? world.addParticle({ ...options, radius: 0.3 }) : world.addBody({ ...options, shape: load === 'ball' ? sphere(0.3) : box(0.6) });
      expect(worst(world, 1.5, () => (expect(world.stats.substeps).toBeLessThanOrEqual(16), -thing.position.y))).toBeLessThan(0);
      expect(average(world, 0.3, () => stretch(sheet))).toBeLessThan(load === 'crate' ? 0.2 : 0.15);
      if (load === 'particle') continue;
      const force = () => thing.contacts.reduce((sum, contact) => sum + contact.force.y, 0);
      expect(average(world, 0.5, force) / (options.mass * G)).toBeCloseTo(1, 0.7);
    }
  });
});

it.each(pairsOf(['dynamic', 'kinematic'], [6, 9, 12]))(
  'stretches the cape of a %s runner, %d wide, by under a tenth as it reverses at 20 m/s',
  (type, columns) => {
    for (const random of seeds(2, 6).map(seeded)) {
      const world = new World({ ground: { friction: 0 } });
      const runner = world.addBody({ type, shape: capsule(0.3, 1.2), position: [0, 0.9, 0], mass: 70, lockRotation: true, friction: 0 });
      const place = { origin: [-0.36, 1.5, -0.3], across: [0, 0, 0.6], down: [-0.05, -1.1, 0] };
      const cape = gridCloth(world, { columns, rows: Math.round(1.5 * columns), ...place, mass: 0.23, drag: 1, damping: 1, pinned: 'none' });
      for (let column = 0; column < columns; column++) world.attach(cape.at(column, 0), runner);
      run(world, random(1.2, 1.5), () => (runner.velocity = [Math.min(20, 20 * world.time), 0, 0]));
      const calm = world.stats.substeps;
      runner.quaternion = Quat.fromAxisAngle([0, 1, 0], Math.PI);
      runner.velocity = [-20, 0, 0];
      expect(worst(world, 0.6, () => (expect(world.stats.substeps).toBeLessThanOrEqual(3 * calm), stretch(cape)))).toBeLessThan(0.1);
    }
  },
);

it.each([5, 12, 31])('lets an even sheet of %d² fall flat, at the speed where drag equals weight', (size) => {
  const world = new World();
  const sheet = gridCloth(world, { columns: size, rows: size + 2, across: [1.5, 0, 0], down: [0, 0, 1], mass: 0.3, drag: 1, pinned: 'none' });
  run(world, 0.7);
  const heights = sheet.particles.map(({ position }) => position.y);
  expect(Math.max(...heights) - Math.min(...heights)).toBeLessThan(0.002);
  expect(-sheet.particles[0].velocity.y / Math.sqrt((2 * 0.2 * G) / 1.225)).toBeCloseTo(1, 1);
});
