// A skirt on a hip and two thighs that swing ±50° at 3 Hz, with up to 0.3 m of freedom.
import { World } from 'tautline';
import { describe, expect, it } from 'vitest';
import { runs } from '../support/long.js';
import { dancer, depthIn, pointsOf, skinned, THIGH, topSpeed } from '../support/skins.js';

/** In metres: the most by which the waist is off the skin, a vertex is past its freedom, and one is inside a thigh. */
function errorsOf({ mesh }, points, matrices, cores) {
  const excesses = skinned(mesh, matrices).map((place, i) => place.distanceTo(points[i]) - mesh.skin.maxDistance[i]);
  return {
    waist: Math.max(...excesses.filter((_, i) => mesh.skin.maxDistance[i] === 0)),
    freedom: Math.max(...excesses),
    depth: Math.max(...cores.flatMap((core) => points.map((point) => depthIn(core, THIGH, point)))),
  };
}

function expectOnSkin({ waist, freedom, depth }) {
  expect(waist).toBeLessThan(1e-5);
  expect(freedom).toBeLessThan(1e-3);
  expect(depth).toBeLessThan(5e-3);
}

const drawn = ({ cloth }) => pointsOf(cloth.readVertices(new Float64Array(3 * cloth.surfaces[0].particles.length)));
const simulated = ({ cloth }) => cloth.surfaces[0].particles.map(({ position }) => position);
const coresNow = ({ thighs }) => thighs.map(({ position, quaternion }) => ({ position, axis: quaternion.rotate([0, 1, 0]) }));

/** Runs frames from `start` for `seconds`, and checks each as it is drawn and at its last tick. Returns how near a vertex came to a thigh. */
function dance(world, figure, rate, start, seconds, shift) {
  let nearest = -Infinity;
  for (let frame = 1; frame <= seconds * rate; frame++) {
    figure.pose(start + frame / rate, { shift });
    const ticks = world.step(1 / rate);
    expectOnSkin(errorsOf(figure, drawn(figure), figure.matrices, figure.cores));
    if (ticks === 0) continue;
    const atTick = errorsOf(figure, simulated(figure), figure.matrices, coresNow(figure));
    // Only then has the last tick reached the pose.
    if (world.alpha < 1e-6) expectOnSkin(atTick);
    expect(atTick.depth).toBeLessThan(5e-3);
    nearest = Math.max(nearest, atTick.depth);
  }
  return nearest;
}

const CASES = [
  [24, 12, 30],
  [24, 12, 144],
  [24, 12, 60],
  [13, 7, 30],
  [13, 7, 144],
  [40, 18, 50],
];
const PHASES = Array.from({ length: runs(1, 6) }, (_, i) => 1.1 * i);

describe.each(PHASES)('a skirt that starts at phase %d', (phase) => {
  it.each(CASES)('of %i × %i, posed %i times a second, keeps to its skin and off the thighs, and teleports with no gain of speed', (around, rows, rate) => {
    const world = new World();
    const figure = dancer(world, { around, rows, phase });
    figure.pose(0, { teleport: true });
    // The thighs do push it.
    expect(dance(world, figure, rate, 0, 1)).toBeGreaterThan(-1.01 * figure.cloth.particles[0].radius);

    const speeds = figure.cloth.particles.map(({ velocity }) => velocity.length());
    const shift = [100, 0, 0];
    figure.pose(1, { shift, teleport: true });
    figure.cloth.particles.forEach(({ velocity }, i) => expect(velocity.length()).toBeCloseTo(speeds[i], 9));
    expectOnSkin({ ...errorsOf(figure, drawn(figure), figure.matrices, figure.cores), depth: 0 });
    dance(world, figure, rate, 1, 0.5, shift);
  });
});

it.each([30, 144])('goes on after a teleport of 100 m as it does after one of no length, at %i frames a second', (rate) => {
  const [near, far] = [0, 100].map((x) => {
    const world = new World();
    const figure = dancer(world);
    for (let frame = 0; frame <= rate / 2; frame++) {
      figure.pose(frame / rate, { teleport: frame === 0 });
      world.step(1 / rate);
    }
    figure.pose(0.5, { shift: [x, 0, 0], teleport: true });
    world.tick();
    return topSpeed(figure.cloth);
  });
  expect(far / near).toBeCloseTo(1, 2);
});

it('stays at rest through a teleport', () => {
  const world = new World();
  const figure = dancer(world);
  figure.pose(0, { teleport: true });
  for (let tick = 0; tick < 420; tick++) world.tick();
  figure.pose(0, { shift: [100, 0, -30], teleport: true });
  for (let tick = 0; tick < 30; tick++) {
    world.tick();
    expect(topSpeed(figure.cloth)).toBeLessThan(0.05);
  }
});

it.each([
  ['wind', { drag: 1 }],
  ['self-collision', { selfCollision: true }],
  ['bending', { bendCompliance: 200 }],
  ['stretch', { compliance: 0.01 }],
])('keeps to its skin and off the thighs with %s', (_, options) => {
  const world = new World({ wind: [6, 0, 3] });
  const figure = dancer(world, options);
  figure.pose(0, { teleport: true });
  expect(dance(world, figure, 60, 0, 0.5)).toBeGreaterThan(-0.02);
});

it('is as exact 100 km from the origin', () => {
  const world = new World();
  const figure = dancer(world);
  const shift = [1e5, 0, -1e5];
  figure.pose(0, { shift, teleport: true });
  expect(dance(world, figure, 144, 0, 0.25, shift)).toBeGreaterThan(-0.02);
});
