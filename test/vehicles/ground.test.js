import { limits, Quat, World } from 'tautline';
import { Voxels } from 'tautline/streaming';
import { describe, expect, it } from 'vitest';
import { addCar, cross, G, run, SAG, uprightness, yaw } from './support.js';

const CORNERS = cross([-0.5, 0.5], [-0.5, 0.5], [-0.5, 0.5]);
const SIDES = [0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3];
/** The same block in each of the three ways in which a wheel is cast. */
const BLOCKS = {
  box: (size) => ({ type: 'box', size }),
  mesh: (scale) => ({ type: 'mesh', vertices: CORNERS, indices: SIDES, scale }),
  hull: (scale) => ({ type: 'hull', vertices: CORNERS, scale }),
};
const blocks = Object.keys(BLOCKS);

describe('a wheel', () => {
  it.each(blocks)('meets a tilted %s where a cast of its cylinder does', (block) => {
    let met = 0;
    for (let i = 0; i < 300; i++) {
      const world = new World({ gravity: [0, 0, 0], fixedDt: 1e-5 });
      const wave = (rate) => Math.sin(rate * i + rate);
      const pose = { position: [0.4 * wave(1.7), -0.6, 0.5 * wave(2.3)], quaternion: Quat.fromEuler(0.5 * wave(3.1), 3 * wave(0.9), 0.5 * wave(4.3)) };
      world.addBody({ type: 'static', shape: BLOCKS[block]([0.5, 0.3, 0.6]), ...pose });
      const cast = { quaternion: Quat.fromAxisAngle([0, 0, 1], Math.PI / 2), maxDistance: 1 };
      const hit = world.shapeCast({ type: 'cylinder', radius: 0.35, length: 0.2 }, [0, 0.5, 0], [0, -1, 0], cast);
      const chassis = world.addBody({ shape: { type: 'sphere', radius: 0.1 }, position: [0, 2, 0] });
      const [wheel] = world.addVehicle(chassis, { wheels: [{ position: [0, -2.5, 0], radius: 0.35, width: 0.2, travel: 1 }] }).wheels;
      world.tick();
      if (!hit) expect(wheel.ground).toBe(null);
      if (!hit || hit.normal.y < 0.4) continue;
      expect(wheel.compression).toBeCloseTo(1 - hit.distance, 2.7);
      met++;
    }
    expect(met).toBeGreaterThan(100);
  });

  it.each(cross(blocks, [1, 8, 30], [30, 60]))('rolls up a kerb of 12 cm that is a %s, at %i m/s and %i Hz', (block, speed, rate) => {
    for (let start = 0; start < 5; start++) {
      const world = new World({ ground: true, fixedDt: 1 / rate });
      world.addBody({ type: 'static', shape: BLOCKS[block]([60, 0.24, 100]), position: [0, 0, 53 + 0.11 * start] });
      const car = addCar(world, { speed, quaternion: yaw(0.15 * start), throttle: 1, topSpeed: speed });
      let highest = 0;
      run(world, 1.5 + 8 / speed, () => (highest = Math.max(highest, car.chassis.position.y)));
      expect(car.chassis.position.y).toBeCloseTo(0.87, 1.7);
      expect(highest).toBeLessThan(0.87 + 0.08);
      expect(car.speed).toBeGreaterThan(0.95 * speed);
    }
  });

  it.each(blocks)('sinks into a crack between two of a %s only as far as its circle does', (block) => {
    const world = new World();
    for (const z of [-1, 1]) world.addBody({ type: 'static', shape: BLOCKS[block]([10, 1, 10]), position: [0, -0.5, 5.1 * z] });
    const car = addCar(world, { at: [0, 0, -1.3], brake: 1 });
    run(world, 3);
    expect(car.wheels[0].renderPosition.y).toBeCloseTo(Math.sqrt(0.35 ** 2 - 0.1 ** 2), 2);
    expect(car.chassis.sleeping).toBe(true);
  });

  it.each(blocks)('keeps the floor when it reaches into a wall that is a %s', (block) => {
    const world = new World({ ground: true });
    world.addBody({ type: 'static', shape: BLOCKS[block]([1, 4, 60]), position: [1.37, 1, 0] });
    const car = addCar(world, { speed: 5 });
    run(world, 3, () => expect(car.chassis.position.y).toBeCloseTo(0.75, 2));
  });

  it('drives over voxels and a signed distance, and falls where they are dug away', () => {
    const bounds = { min: [-50, -2, -50], max: [50, 1, 50] };
    const voxels = new Voxels({ solid: (i, j) => j === -1 });
    for (const shape of [{ type: 'custom', bounds, distance: (x, y) => y }, voxels]) {
      const world = new World();
      world.addBody({ type: 'static', shape });
      const car = addCar(world, { speed: 5, quaternion: yaw(0.3) });
      run(world, 2, () => expect(car.chassis.position.y).toBeCloseTo(0.75, 2));
      car.brake = 1;
      run(world, 4);
      expect(car.chassis.sleeping).toBe(true);
      if (shape !== voxels) continue;
      for (let i = -5; i < 15; i++) for (let k = 0; k < 20; k++) voxels.set(i, -1, k, false);
      run(world, 1);
      expect(car.chassis.position.y).toBeLessThan(-3);
    }
  });

  it('passes through sensors and what its chassis does not collide with', () => {
    const world = new World({ ground: true });
    const slab = { type: 'static', shape: { type: 'box', size: [9, 0.2, 9] } };
    world.addBody({ ...slab, sensor: true });
    world.addBody({ ...slab, layer: 2 });
    const car = addCar(world, { body: { mask: 1 } });
    world.setCollision(car.chassis, world.addBody(slab), false);
    run(world, 1);
    expect(car.wheels.map(({ ground }) => ground.object)).toEqual([null, null, null, null]);
  });

  it('rises through a one-way ledge, and lands on it', () => {
    const world = new World({ ground: true });
    const ledge = world.addBody({ type: 'static', shape: { type: 'box', size: [9, 0.2, 9] }, position: [0, 2, 0], oneWay: [0, 1, 0] });
    const car = addCar(world, { body: { velocity: [0, 9, 0] } });
    let highest = 0;
    run(world, 4, () => (highest = Math.max(highest, car.chassis.position.y)));
    expect(highest / (0.75 + 81 / (2 * G))).toBeCloseTo(1, 1);
    expect([car.chassis.position.y, car.wheels[0].ground.object]).toEqual([expect.closeTo(2.85, 2), ledge]);
  });

  it('is as exact 100 km from the origin', () => {
    const world = new World();
    world.addBody({ type: 'static', shape: BLOCKS.mesh([100, 2, 100]), position: [1e5, 1e5 - 1, 1e5] });
    const car = addCar(world, { at: [1e5, 1e5, 1e5], speed: 5 });
    run(world, 2);
    for (const wheel of car.wheels) expect(wheel.compression).toBeCloseTo(SAG, 2);
  });
});

describe('a vehicle at the limits of its options', () => {
  it('stays finite, and inside the limits of the world', () => {
    let seed = 1;
    const pick = (...choices) => choices[(seed = (seed * 48271) % 2147483647) % choices.length];
    for (let i = 0; i < 400; i++) {
      const world = new World({ ground: { friction: pick(0, 0.5, 1e6) }, fixedDt: pick(1e-6, 1 / 60, 1 / 60, 1) });
      const mass = () => pick(limits.leastMass, 1, 1000, limits.mass);
      for (const z of [1, 1.6]) world.addBody({ shape: BLOCKS[pick(...blocks)]([3, 0.1, 0.55]), position: [0, 0.05, z], mass: mass() });
      const body = { mass: mass(), lockRotation: pick(false, false, true), lockTranslation: pick(false, false, true) };
      const wheel = () => ({
        ...pick({}, {}, { radius: limits.leastSize }, { radius: 1e9, travel: 1e9 }, { width: 1e9 }, { travel: 0 }, { spin: limits.spin }),
        ...pick({}, { frequency: 100, dampingRatio: 100 }, { frequency: 0.01, dampingRatio: 0 }, { friction: 1e6 }),
      });
      const engine = pick({}, { torque: 1e24, power: Infinity, brakeTorque: 1e24, tractionControl: false }, { antiRoll: 100, maxSteer: Math.PI / 2 });
      const car = addCar(world, { body, wheel, speed: pick(0, 10, 1e5), throttle: pick(0, 1), brake: pick(0, 1), steer: pick(0, 1), ...engine });
      for (let tick = 0; tick < 10; tick++) world.tick();
      const readings = car.wheels.flatMap(({ load, slip, spin, renderPosition }) => [load, slip, spin, renderPosition.length()]);
      expect([...readings, ...world.readPoses(new Float64Array(21))].every(Number.isFinite), `run ${i}`).toBe(true);
      expect(Math.abs(car.speed)).toBeLessThan(1.001 * limits.speed);
    }
  });
});

describe('what a vehicle stands on', () => {
  it('takes the momentum that the vehicle gains', () => {
    const world = new World({ ground: { friction: 0 } });
    const raft = world.addBody({ shape: { type: 'box', size: [6, 0.4, 40] }, position: [0, 0.2, 0], mass: 2400 });
    const car = addCar(world, { at: [0, 0.4, 0], throttle: 1 });
    run(world, 1.5);
    expect(car.speed).toBeGreaterThan(5);
    expect(raft.velocity.z / car.speed).toBeCloseTo(-0.5, 2);
  });

  it.each([2, 20, 500])('is pressed on by its weight, if it is a pallet of %i kg under each wheel, and sleeps and wakes with it', (mass) => {
    const world = new World({ ground: true });
    const pallets = cross([0.8, -0.8], [1.3, -1.3]).map(([x, z]) =>
      world.addBody({ shape: { type: 'box', size: [0.8, 0.2, 0.8] }, position: [x, 0.1, z], mass }),
    );
    const car = addCar(world, { at: [0, 0.2, 0], brake: 1 });
    run(world, 5);
    expect(car.chassis.position.y).toBeCloseTo(0.95, 1.7);
    expect(pallets[0].contactForce.y / ((300 + mass) * G)).toBeCloseTo(1, 1.5);
    expect([car.chassis, ...pallets].map(({ sleeping }) => sleeping)).toEqual(Array(5).fill(true));
    pallets[0].applyImpulse([0, 0.01, 0]);
    world.tick();
    expect([car.chassis, ...pallets].map(({ sleeping }) => sleeping)).toEqual(Array(5).fill(false));
    run(world, 3);
    for (const pallet of pallets) world.remove(pallet);
    expect(car.wheels[0].ground).toBe(null);
    run(world, 3);
    expect(car.chassis.position.y).toBeCloseTo(0.75, 2);
  });

  it.each(cross([1, 10], [0, 1, 2, 3]))('gains no energy from a vehicle that coasts, if it is a litter of %i kg boards (%i)', (mass, seed) => {
    const world = new World({ ground: true });
    for (let i = 0; i < 30; i++) {
      world.addBody({ shape: { type: 'box', size: [0.3, 0.1, 0.25] }, position: [Math.sin(2.4 * i + seed), 0.05, 4 + 0.5 * i], quaternion: yaw(i), mass });
    }
    const car = addCar(world, { speed: 8 });
    const inSprings = (1200 * G * SAG) / 2;
    const energy = () => world.energy().kinetic + world.energy().potential;
    const most = energy() + inSprings;
    run(world, 4, () => expect(energy()).toBeLessThan(most));
    // It has reached the last board.
    expect(car.wheels[0].renderPosition.z).toBeGreaterThan(18.5);
  });

  it.each([-1, -0.3, 0.4])('bears its weight and comes to rest, if it is a bridge of light planks on ropes, and it brakes at %f', (stop) => {
    const world = new World();
    for (const z of [-10, 10]) world.addBody({ type: 'static', shape: { type: 'box', size: [6, 1, 10] }, position: [0, -0.5, z] });
    const planks = Array.from({ length: 20 }, (_, i) =>
      world.addBody({ shape: { type: 'box', size: [3, 0.1, 0.44] }, position: [0, -0.05, 0.5 * i - 4.75], mass: 15 }),
    );
    const row = [null, ...planks, null];
    const ropes = cross([-1.4, 1.4], [...row.keys()].slice(1)).map(([x, i]) => {
      const [a, b] = i === 21 ? [null, planks[19]] : [row[i - 1], row[i]];
      const side = i === 21 ? -1 : 1;
      const anchorA = a ? [x, 0, 0.2] : [x, -0.05, -5.05 * side];
      return world.addConstraint(a, b, { anchorA, anchorB: [x, 0, -0.2 * side], restLength: 0.11 });
    });
    const car = addCar(world, { at: [0, 0, -9], throttle: 0.7, topSpeed: 3 });
    while (car.chassis.position.z < stop && world.time < 10) world.tick();
    Object.assign(car, { throttle: 0, brake: 1 });
    run(world, 10);
    for (const wheel of car.wheels) expect(planks).toContain(wheel.ground.object);
    const lift = () =>
      [0, 20, 21, 41].reduce((sum, i) => {
        const { b, anchorA, anchorB, tension } = ropes[i];
        return sum + tension * anchorA.sub(b.quaternion.rotate(anchorB).add(b.position)).normalize().y;
      }, 0);
    run(world, 20);
    expect(car.chassis.sleeping).toBe(true);
    expect(lift() / (1500 * G)).toBeCloseTo(1, 1.5);
    Object.assign(car, { throttle: 1, brake: 0 });
    run(world, 3.5);
    expect(car.chassis.position.z).toBeGreaterThan(7);
    expect(uprightness(car)).toBeGreaterThan(0.99);
  });

  it('takes it along by its brakes, and only turns its free wheels, if it is a conveyor', () => {
    const world = new World();
    world.addBody({ type: 'static', shape: { type: 'box', size: [60, 1, 60] }, position: [0, -0.5, 0], surfaceVelocity: [0, 0, 2] });
    const car = addCar(world, { wheel: () => ({ rollingResistance: 0 }) });
    run(world, 2);
    expect([car.speed, car.wheels[0].spin * 0.35]).toEqual([expect.closeTo(0.03, 2), expect.closeTo(-1.97, 2)]);
    car.brake = 1;
    run(world, 3);
    expect(car.speed).toBeCloseTo(2, 2);
  });

  it.each([
    ['ferry', { velocity: [3, 0, 4] }],
    ['lift', { velocity: [0, 2, 0] }],
    ['turntable', { angularVelocity: [0, 0.6, 0] }],
    ['slow ferry', { velocity: [0.01, 0, 0] }],
  ])('carries it along, if it is a %s that starts under it as it sleeps', (_, motion) => {
    const world = new World();
    const deck = world.addBody({ type: 'kinematic', shape: { type: 'box', size: [30, 1, 30] }, position: [0, -0.5, 0] });
    const car = addCar(world, { at: [4, 0, 1], brake: 1 });
    run(world, 2);
    expect(car.chassis.sleeping).toBe(true);
    Object.assign(deck, motion);
    const onDeck = () => deck.quaternion.inverse().rotate(car.chassis.position.sub(deck.position));
    run(world, 4);
    const start = onDeck();
    run(world, 20);
    expect(onDeck().distanceTo(start)).toBeLessThan(0.01);
    expect(start.y).toBeCloseTo(1.25, 2);
  });
});
