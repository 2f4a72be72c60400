import { Vec3, World } from 'tautline';
import { deserialize, loadScene, saveScene, serialize } from 'tautline/scene';
import { describe, expect, it } from 'vitest';
import { addCube, angularMomentum, periodOf, Z } from '../support/joints.js';
import { fallsAsleep, G, run, seeded, totalEnergy, worst } from '../support/scenes.js';

const WEIGHTLESS = { gravity: [0, 0, 0] };

/** From a point of the world to a point of a body. */
const tie = (world, from, body, options, to = [0, 0, 0]) =>
  world.addJoint(null, body, { type: 'distance', frameA: { position: from }, frameB: { position: to }, ...options });

describe.each([
  ['among free bodies', {}],
  ['in joint space', { jointSpace: { integrator: 'midpoint' }, substeps: 8 }],
])('a distance joint, %s,', (_, settings) => {
  const worldWith = (options) => new World({ ...settings, ...options });

  it('with no options measures, and holds nothing', () => {
    const world = worldWith();
    const cube = addCube(world, [3, 0, 0], { velocity: [1, 2, 0], angularVelocity: [0, 0, 2] });
    const free = addCube(world, [3, 0, 5], { velocity: [1, 2, 0], angularVelocity: [0, 0, 2] });
    const joint = tie(world, [0, 4, 0], cube, {}, [0.1, 0.2, 0]);
    run(world, 0.5);
    const anchor = cube.localToWorld([0.1, 0.2, 0]);
    const line = anchor.sub([0, 4, 0]);
    expect(joint.position).toBeCloseTo(line.length(), 5);
    expect(joint.velocity).toBeCloseTo(cube.velocityAt(anchor).dot(line.normalize()), 4);
    expect(cube.velocity.distanceTo(free.velocity)).toBeLessThan(1e-3);
    expect(joint.axes.aboutY.locked).toBe(false);
  });

  it.each([0.5, 2, 7])('makes a pendulum of length %f, and bears its weight', (length) => {
    const world = worldWith({ sleep: false });
    const cube = addCube(world, [length * Math.sin(0.05), -length * Math.cos(0.05), 0], { mass: 3 });
    const joint = tie(world, [0, 0, 0], cube, { limits: [0, length] });
    expect(periodOf(world, 15, () => cube.position.x) / (2 * Math.PI * Math.sqrt(length / G))).toBeCloseTo(1, 2);
    expect(joint.force.y / (3 * G)).toBeCloseTo(1, 2);
  });

  it('keeps the energy and the length of a wide swing', () => {
    const world = worldWith();
    const joint = tie(world, [0, 0, 0], addCube(world, [2, 0, 0]), { limits: [2, 2] });
    const before = totalEnergy(world);
    expect(worst(world, 5, () => Math.abs(joint.position - 2))).toBeLessThan(2e-3);
    expect(Math.abs(totalEnergy(world) - before)).toBeLessThan(0.05 * 2 * G);
  });

  it('is a spring, whose armature adds to the mass', () => {
    const world = worldWith(WEIGHTLESS);
    const joint = tie(world, [0, 0, 0], addCube(world, [1.2, 1.6, 0], { mass: 2 }), { stiffness: 50, restPosition: 1.8, armature: 3 });
    expect(periodOf(world, 10, () => joint.position - 1.8)).toBeCloseTo(2 * Math.PI * Math.sqrt(5 / 50), 2);
  });

  it('with a motor is a ram, which lifts a boom with the force that statics gives', () => {
    const world = worldWith();
    const boom = addCube(world, [2, 0, 0], { mass: 10 });
    const hinge = world.addJoint(null, boom, { type: 'hinge', anchor: [0, 0, 0], axis: Z });
    const ram = tie(world, [0, -1, 0], boom, { motor: { target: Math.sqrt(3), maxEffort: 2000 } }, [-1, 0, 0]);
    run(world, 3);
    // By the law of cosines, length² = 2 + 2·sin θ.
    expect(hinge.position).toBeCloseTo(Math.PI / 6, 3);
    expect(ram.motor.effort / (10 * G * 2 * Math.sqrt(3))).toBeCloseTo(1, 2);
  });

  it.each([1, 2, 3])("in a coupling makes Atwood's machine, with %d falls on one side", (falls) => {
    const world = worldWith();
    const [light, heavy] = [addCube(world, [0, -5, 0], { mass: 2 }), addCube(world, [3, -5, 0], { mass: 7 })];
    const terms = [{ joint: tie(world, [0, 0, 0], light) }, { joint: tie(world, [3, 0, 0], heavy), ratio: falls }];
    const rope = world.addCoupling(terms, { limits: [0, 5 + 5 * falls] });
    run(world, 0.5);
    const acceleration = (G * (7 - 2 * falls)) / (7 + 2 * falls * falls);
    expect(heavy.velocity.y / (-0.5 * acceleration)).toBeCloseTo(1, 2);
    expect(rope.effort / (-2 * (G + falls * acceleration))).toBeCloseTo(1, 2);
  });

  it('in a coupling lets a kinematic body hoist a load', () => {
    const world = worldWith();
    const [hand, load] = [addCube(world, [2, 0, 0], { type: 'kinematic', mass: undefined, velocity: [0.5, 0, 0] }), addCube(world, [0, -4, 0])];
    world.addCoupling([{ joint: tie(world, [0, 0, 0], hand) }, { joint: tie(world, [0, 0, 0], load) }]);
    run(world, 2);
    expect(load.position.y).toBeCloseTo(-3, 2);
  });

  it.each([1, 2, 3, 4, 5])('between tumbling bodies keeps their momenta, and adds no energy, from start %d', (seed) => {
    const random = seeded(seed);
    const vector = (size) => new Vec3(random() - 0.5, random() - 0.5, random() - 0.5).scale(size);
    const world = worldWith(WEIGHTLESS);
    const [a, b] = [0, 1].map((i) => addCube(world, [i, 0, 0], { mass: 1 + 5 * random(), velocity: vector(6), angularVelocity: vector(6) }));
    // In joint space a limit is soft, and gives by about 0.4 × the speed × its time constant.
    const stop = { limits: [0.6, 1.4], softness: { solref: [0.004, 1] } };
    const joint = world.addJoint(a, b, { type: 'distance', frameA: { position: vector(0.3) }, frameB: { position: vector(0.3) }, ...stop });
    const linear = () => a.velocity.scale(a.mass).add(b.velocity.scale(b.mass));
    const before = [linear(), angularMomentum(world), totalEnergy(world)];
    expect(worst(world, 3, () => Math.abs(joint.position - 1))).toBeLessThan(0.41);
    expect(linear().distanceTo(before[0])).toBeLessThan(1e-2);
    expect(angularMomentum(world).distanceTo(before[1])).toBeLessThan(0.03 * before[1].length());
    expect(totalEnergy(world)).toBeLessThan(1.01 * before[2]);
  });

  it('falls asleep under a load, and breaks under too much', () => {
    const world = worldWith();
    const cube = addCube(world, [0, -1, 0], { mass: 5 });
    const joint = tie(world, [0, 0, 0], cube, { limits: [0, 1], breakForce: 6 * G });
    expect(fallsAsleep(world, [cube], 2)).toBe(true);
    cube.mass = 7;
    run(world, 0.2);
    expect(joint.removed).toBe(true);
  });

  it('is kept by scene files, and exactly by bytes', () => {
    const world = worldWith();
    const joint = tie(world, [0, 1, 0], addCube(world, [1, 0, 0]), { name: 'string', limits: [0, 1.5], damping: 2 }, [0.1, 0, 0]);
    run(world, 0.3);
    expect(loadScene(saveScene(world)).find('string')).toMatchObject({ type: 'distance', limits: [0, 1.5], position: expect.closeTo(joint.position, 5) });
    const twin = deserialize(serialize(world));
    for (const each of [world, twin]) run(each, 0.5);
    expect(twin.hash()).toBe(world.hash());
  });
});
