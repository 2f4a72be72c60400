import { chain, gridCloth, World } from 'tautline';
import { describe, expect, it } from 'vitest';
import { seeds } from '../support/long.js';
import { boxMesh } from '../support/meshes.js';
import { fallsAsleep, G, mean, run, seeded, worst } from '../support/scenes.js';
import { box, capsule, randomTurn, space, sphere } from '../support/shapes.js';

const CUBE = boxMesh();
const SUNK = [0, -10, 0];
/** Each has its surface at y = 0. */
const WATERS = {
  box: { shape: box(100, 20, 100), position: SUNK },
  plane: { shape: { type: 'plane' } },
  cylinder: { shape: { type: 'cylinder', radius: 50, length: 20 }, position: SUNK },
  mesh: { shape: { type: 'mesh', ...CUBE, scale: [100, 20, 100] }, position: SUNK },
  'height field': { shape: { type: 'heightfield', heights: new Float32Array(9), columns: 3, rows: 3, size: [100, 100] } },
  'two boxes side by side': { shapes: [-25, 25].map((x) => ({ shape: box(50, 20, 100), position: [x, -10, 0] })) },
};
const addWater = (world, fluid = {}, options = {}) => world.addBody({ type: 'static', ...WATERS.box, fluid, ...options });

const SOLIDS = {
  box: box(1, 0.5, 0.7),
  sphere: sphere(0.4),
  capsule: capsule(0.3, 0.6),
  'tapered capsule': { ...capsule(0.4, 0.6), radiusTop: 0.2 },
  cylinder: { type: 'cylinder', radius: 0.3, length: 1 },
  cone: { type: 'cone', radius: 0.5, length: 0.8 },
  ellipsoid: { type: 'ellipsoid', radii: [0.5, 0.2, 0.3] },
  hull: { type: 'hull', vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0.6, 0.6, 0.6] },
  mesh: { type: 'mesh', ...CUBE, scale: [1, 0.5, 0.7] },
  'mirrored mesh': { type: 'mesh', ...CUBE, scale: [-1, 0.5, 0.7] },
};

/** The share of a body's volume that is under y = 0, by counting the points of a grid. */
function shareUnder(world, body, reference) {
  const probe = world.addBody({ shape: reference, type: 'static', position: body.position, quaternion: body.quaternion });
  const random = seeded(7);
  let [inside, under] = [0, 0];
  for (let i = 0; i < 36 ** 3; i++) {
    const cell = [i % 36, Math.floor(i / 36) % 36, Math.floor(i / 36 ** 2)];
    const point = body.localToWorld(body.centerOfMass.add(cell.map((k) => (k + random(0, 1)) / 24 - 0.75)));
    if (probe.distanceTo(point) > 0) continue;
    inside++;
    under += Number(point.y < 0);
  }
  return under / inside;
}

describe('a fluid', () => {
  it.each(Object.keys(WATERS))('of a %s floats a box that displaces its weight, rights itself and sleeps', (water) => {
    for (const random of seeds(4, 40).map(seeded)) {
      const world = new World();
      const [density, share] = [random(500, 2000), random(0.1, 0.9)];
      world.addBody({ type: 'static', ...WATERS[water], fluid: { density } });
      const raft = world.addBody({ shape: box(2, 0.4, 1.5), density: share * density, position: [0, random(-0.5, 2), 0], quaternion: randomTurn(random) });
      expect(fallsAsleep(world, [raft], 20)).toBe(true);
      expect(raft.position.y).toBeCloseTo(0.2 - 0.4 * share, 2.7);
      expect(Math.abs(raft.quaternion.rotate([0, 1, 0]).y)).toBeGreaterThan(0.9999);
    }
  });

  it.each(Object.keys(SOLIDS))('floats a %s with the share of its volume under that its density gives', (solid) => {
    for (const random of seeds(2, 10).map(seeded)) {
      const world = new World();
      const share = random(0.1, 0.9);
      addWater(world);
      const body = world.addBody({ shape: SOLIDS[solid], density: 1000 * share, position: [0, 1, 0], quaternion: randomTurn(random) });
      expect(fallsAsleep(world, [body], 90)).toBe(true);
      expect(shareUnder(world, body, solid.endsWith('mesh') ? SOLIDS.box : SOLIDS[solid])).toBeCloseTo(share, 1.7);
    }
  });

  it.each(Object.keys(SOLIDS))('lets a %s sink or rise at g·(ρ/ρ₀ − 1) / drag, with no spin', (solid) => {
    for (const density of [2, 500, 1500]) {
      const world = new World();
      addWater(world, { drag: 5 }, { ...WATERS.plane, position: [0, 50, 0] });
      const body = world.addBody({ shape: SOLIDS[solid], density, quaternion: randomTurn(seeded(density)) });
      run(world, 3);
      expect(body.velocity.y / ((G * (1 - density / 1000)) / 5)).toBeCloseTo(1, 1.7);
      expect(body.angularVelocity.length()).toBeLessThan(0.02);
    }
  });

  it('floats a boat that is an open mesh', () => {
    const world = new World();
    addWater(world);
    const indices = CUBE.indices.filter((_, i) => Math.floor(i / 6) !== 3);
    const boat = world.addBody({ shape: { type: 'mesh', vertices: CUBE.vertices, indices, scale: [4, 1, 2] }, mass: 1000 });
    expect(fallsAsleep(world, [boat], 20)).toBe(true);
    expect(boat.position.y).toBeCloseTo(0.5 - 1 / 8, 2);
  });

  it('makes a box bob at √(g / draught) when it has no drag', () => {
    const world = new World();
    addWater(world, { drag: 0 });
    const crate = world.addBody({ shape: box(3, 1, 3), density: 500, position: [0, 0.2, 0] });
    expect(worst(world, 5, () => Math.abs(crate.position.y - 0.2 * Math.cos(Math.sqrt(G / 0.5) * world.time)))).toBeLessThan(0.003);
  });

  it.each([1, 10, 100])('brings a thin sheet of density %s to its surface, and to rest if it draws 0.1 mm', (density) => {
    for (const random of seeds(10, 100).map(seeded)) {
      const world = new World();
      const thickness = random(0.002, 0.05);
      addWater(world);
      const sheet = world.addBody({ shape: box(1, thickness, 1), density, position: [0, random(-1, 2), 0], quaternion: randomTurn(random) });
      expect(fallsAsleep(world, [sheet], 30) || (thickness * density) / 1000 < 1e-4).toBe(true);
      expect(sheet.position.y).toBeCloseTo(thickness * (0.5 - density / 1000), 3);
    }
  });

  it('takes the weight of what it displaces off a floor, however shallow it is, and puts it on a tether', () => {
    const world = new World({ ground: true });
    addWater(world, {}, { shape: box(4, 0.25, 4), position: [0, 0.125, 0] });
    addWater(world, {}, { shape: box(4), position: [9, 2, 0] });
    const stone = world.addBody({ shape: box(1), density: 2000, position: [0, 0.5, 0] });
    const buoy = world.addBody({ shape: box(1), density: 100, position: [9, 2, 0] });
    const tether = world.addConstraint(null, buoy, { anchorA: [9, 0, 0] });
    run(world, 2);
    expect(stone.contactForce.y / ((2000 - 250) * G)).toBeCloseTo(1, 2.5);
    expect(tether.tension / (900 * G)).toBeCloseTo(1, 2.5);
  });

  it('brings velocity and spin to its own at the rate of its drag', () => {
    const world = space();
    addWater(world, { drag: 1.5, velocity: [2, 0, 0] });
    const ball = world.addBody({ shape: sphere(0.5), position: SUNK, angularVelocity: [0, 4, 0] });
    run(world, 1);
    expect(ball.velocity.x).toBeCloseTo(2 * (1 - Math.exp(-1.5)), 2);
    expect(ball.angularVelocity.y).toBeCloseTo(4 * Math.exp(-1.5), 1.9);
  });

  const HALF_SUNK = { radius: 0.05, mass: 500 * (4 / 3) * Math.PI * 0.05 ** 3 };
  it.each([
    ['particle', (world) => [world.addParticle({ position: [0, 1, 0], ...HALF_SUNK })]],
    ['rope', (world) => chain(world, { from: [0, 1, 0], to: [2, 1, 0], pinned: 'none' }).particles],
    ['cloth', (world) => gridCloth(world, { origin: [0, 1, 0], columns: 6, rows: 6, down: [0, 0, 1], pinned: 'none' }).particles],
  ])('floats a %s by the volume of its spheres, and carries it off', (_, add) => {
    const world = new World();
    addWater(world, { velocity: [0, 0, 0.5] });
    const particles = add(world).map((particle) => Object.assign(particle, HALF_SUNK));
    run(world, 8);
    expect(mean(particles, ({ position }) => position.y)).toBeCloseTo(0, 2.5);
    expect(mean(particles, ({ velocity }) => velocity.z)).toBeCloseTo(0.5, 2);
  });

  it.each([
    ['is made denser', (world, water) => (water.fluid = { density: 2000 }), 0.25],
    ['is moved', (world, water) => (water.position = [0, -9, 0]), 1],
    ['rises slowly', (world, water) => Object.assign(water, { type: 'kinematic', velocity: [0, 0.001, 0] }), 0.01],
    ['is removed', (world, water) => world.remove(water), -2.5],
    ['gets a second over it', (world) => addWater(world), 0.25],
  ])('wakes what floats when it %s', (_, edit, height) => {
    const world = new World({ ground: { height: -3 } });
    const water = addWater(world);
    const crate = world.addBody({ shape: box(3, 1, 3), density: 500 });
    expect(fallsAsleep(world, [crate], 5)).toBe(true);
    edit(world, water);
    run(world, 10);
    expect(crate.position.y).toBeCloseTo(height, 2.5);
  });

  it('leaves alone what is beside it, under it or off its layers', () => {
    const world = new World();
    addWater(world, {}, { shape: box(2), position: [0, 0, 0], mask: 1 });
    const bodies = [{ position: [1.25, 0, 0] }, { position: [0, -1.25, 0] }, { layer: 2 }].map((options) => world.addBody({ shape: sphere(0.2), ...options }));
    run(world, 0.25);
    for (const { velocity } of bodies) expect(velocity.y).toBeCloseTo(-G / 4, 4);
  });

  it('is a sensor to events and to rays', () => {
    const world = new World();
    const water = addWater(world);
    const heard = [];
    for (const name of ['sensorEnter', 'contactBegin']) world.on(name, ({ sensor }) => heard.push([name, sensor]));
    world.addBody({ shape: sphere(0.2), density: 3000, position: [0, 1, 0] });
    run(world, 1);
    expect(heard).toEqual([['sensorEnter', water]]);
    expect(world.raycast([5, 5, 0], [0, -1, 0])).toBeNull();
    expect(world.raycast([5, 5, 0], [0, -1, 0], { sensors: true }).object).toBe(water);
  });
});
