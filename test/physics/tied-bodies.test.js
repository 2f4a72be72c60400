// Constraints and ropes that end on bodies.
import { chain, gridCloth, Quat, Vec3, World } from 'tautline';
import { expect, it } from 'vitest';
import { addStatic, G, largest, run, totalEnergy, worst, worstStrain } from '../support/scenes.js';
import { angularMomentum, box, space, sphere } from '../support/shapes.js';

const gap = ({ constraints }) => largest(constraints, (link) => Math.abs(link.length - link.restLength));

it.each([1, 100, 10000])('swings a crate of %d kg by a corner with no stretch and no gain of energy', (mass) => {
  const world = new World();
  const crate = world.addBody({ shape: box(1, 0.8, 0.6), position: [5.5, -0.4, -0.3], mass });
  chain(world, { from: [0, 0, 0], to: { body: crate, anchor: [-0.5, 0.4, 0.3] }, pinned: 'first', count: 21, mass: 21 });
  const start = totalEnergy(world);
  run(world, 6, () => {
    expect(worstStrain(world)).toBeLessThan(1e-3);
    expect(totalEnergy(world) - start).toBeLessThan(0.01 * (mass + 21 / 2) * G * 5);
  });
  expect(world.constraints.at(-1).length).toBeLessThan(1e-4);
});

it('takes hold again when a static body that was disabled comes back', () => {
  const world = new World();
  const hook = world.addBody({ type: 'static', shape: { type: 'sphere', radius: 0.1 } });
  const link = world.addConstraint(hook, world.addParticle({ position: [0, -1, 0] }));
  hook.enabled = false;
  run(world, 0.5);
  hook.enabled = true;
  world.tick();
  expect(link.length).toBeCloseTo(1, 3);
});

it('hangs a crate with its centre below its anchor, and reads its weight', () => {
  const world = new World({ damping: 3 });
  const crate = world.addBody({ shape: box(1), position: [0, -2, 0], mass: 40, centerOfMass: [0.2, 0, 0] });
  const link = world.addConstraint(null, crate, { anchorB: [0.5, 0.4, 0] });
  run(world, 12);
  expect(crate.localToWorld([0.2, 0, 0]).distanceTo([0, -link.restLength - 0.5, 0])).toBeLessThan(0.005);
  expect(link.tension).toBeCloseTo(40 * G, 0);
});

it('swings a rod with the period of a physical pendulum', () => {
  const world = new World({ sleep: false });
  const quaternion = Quat.fromAxisAngle([0, 0, 1], 0.05);
  const rod = world.addBody({ shape: box(0.1, 2, 0.1), position: quaternion.rotate([0, -1, 0]), quaternion });
  world.addConstraint(null, rod, { anchorB: [0, 1, 0], restLength: 0 });
  const crossings = [];
  let before = rod.position.x;
  run(world, 25, () => {
    const { x } = rod.position;
    if (before > 0 && x <= 0) crossings.push(world.time + (x / (before - x)) * world.fixedDt);
    before = x;
  });
  const period = 2 * Math.PI * Math.sqrt((rod.inertia.z / rod.mass + 1) / G);
  expect((crossings[10] - crossings[0]) / 10 / period).toBeCloseTo(1, 3);
});

it('keeps the energy of a double pendulum of tumbling boxes for a minute', () => {
  const world = new World();
  const upper = world.addBody({ shape: box(1, 0.1, 0.2), position: [0.5, 0, 0], mass: 1 });
  const lower = world.addBody({ shape: box(1, 0.3, 0.1), position: [1.5, 0, 0], mass: 1, velocity: [0, 0, 2] });
  world.addConstraint(null, upper, { anchorB: [-0.5, 0, 0] });
  world.addConstraint(upper, lower, { anchorA: [0.5, 0, 0], anchorB: [-0.5, 0, 0], collide: false });
  const start = totalEnergy(run(world, 0.1));
  expect(worst(world, 60, () => totalEnergy(world) - start)).toBeLessThan(0.02 * 2 * G);
  expect(start - totalEnergy(world)).toBeLessThan(0.05 * 2 * G);
});

it('conserves the angular momentum of two tied bodies', () => {
  const world = space();
  const a = world.addBody({ shape: box(1, 0.5, 0.3), mass: 3, angularVelocity: [1, 2, 0] });
  const b = world.addBody({ shape: sphere(0.3), position: [2, 0, 0], mass: 1, velocity: [0, 3, 1] });
  world.addConstraint(a, b, { anchorA: [0.5, 0.25, 0], anchorB: [-0.3, 0, 0] });
  const start = angularMomentum(world);
  expect(worst(world, 10, () => angularMomentum(world).distanceTo(start))).toBeLessThan(0.01 * start.length());
});

it('stretches a spring under a body by weight × compliance, and breaks a link with its anchors in the event', () => {
  const world = new World();
  const hang = (x, options) =>
    world.addConstraint(null, world.addBody({ shape: box(1), position: [x, -2, 0], mass: 20 }), { anchorA: [x, 0, 0], anchorB: [0, 0.5, 0], ...options });
  const spring = hang(0, { compliance: 0.001, damping: 200 });
  const points = [];
  hang(3, { breakForce: 150 });
  world.on('break', ({ point }) => points.push(point));
  run(world, 3);
  expect(spring.length - 1.5).toBeCloseTo(20 * G * 0.001, 3);
  expect(points.map((point) => point.distanceTo([3, -0.75, 0]) < 0.01)).toEqual([true]);
});

it('tows a crate behind a kinematic body against μ·m·g', () => {
  const world = new World({ ground: true });
  const tractor = world.addBody({ type: 'kinematic', shape: box(0.2), position: [3, 0.5, 0] });
  const crate = world.addBody({ shape: box(1), position: [0, 0.5, 0], mass: 100 });
  const rope = chain(world, { from: tractor, to: { body: crate, anchor: [0.5, 0, 0] }, count: 10, mass: 0.1 });
  expect(run(world, 3) && crate.sleeping).toBe(true);
  tractor.velocity = [2, 0, 0];
  expect(worst(world, 3, () => gap(world))).toBeLessThan(1e-4);
  expect(rope.constraints[4].tension / (0.5 * 100 * G)).toBeCloseTo(1, 2);
});

it.each(['static', 'kinematic'])('rests a light hook on a %s ledge under 1,000 times its mass', (type) => {
  const world = new World();
  world.addBody({ type, shape: box(2, 1, 2), position: [0, -0.5, 0] });
  const hook = world.addBody({ shape: box(0.2), position: [0, 0.1, 0], mass: 1 });
  world.addConstraint(hook, world.addParticle({ position: [0, -3, 0], mass: 1000 }));
  expect(worst(world, 2, () => 0.1 - hook.position.y)).toBeLessThan(1e-4);
  expect(hook.contactForce.y / (1001 * G)).toBeCloseTo(1, 3);
});

it.each([
  ['particle', (world, options) => world.addParticle({ radius: 0.2, ...options })],
  ['body', (world, options) => world.addBody({ shape: sphere(0.2), ...options })],
])('bounces a hanging %s off a wall', (_, add) => {
  const world = new World();
  addStatic(world, box(1, 9, 9), { position: [-0.7, 0, 0], friction: 0 });
  const bob = add(world, { position: [2, 0, 0], restitution: 0.8 });
  world.addConstraint(null, bob);
  while (bob.velocity.x <= 0) world.tick();
  expect(worst(world, 1, () => bob.position.y + 2) / 2).toBeCloseTo(0.64, 1);
});

it('draws a cape at the render pose of the body that it is attached to', () => {
  const world = new World();
  const figure = world.addBody({ type: 'kinematic', shape: box(0.5) });
  const cape = gridCloth(world, { columns: 6, rows: 6, origin: [-0.5, 0, 0.5], across: [1, 0, 0], down: [0, -1, 0], mass: 1, pinned: 'top' });
  const pin = cape.at(0, 0);
  for (let column = 0; column < 6; column++) world.attach(cape.at(column, 0), figure);
  expect(pin.pinned).toBe(false);
  for (let frame = 1; frame < 200; frame++) {
    figure.moveTo([(6 * frame) / 144, 0, 0], Quat.fromAxisAngle([0, 1, 0], frame / 144));
    world.step(1 / 144);
    const drawn = figure.renderQuaternion.rotate([-0.5, 0, 0.5]).add(figure.renderPosition);
    expect(pin.renderPosition.distanceTo(drawn)).toBeLessThan(1e-4);
    expect(Vec3.from(world.readConstraintLines().slice(-33, -30)).distanceTo(drawn)).toBeLessThan(1e-5);
  }
});

it('keeps locked axes, and mends a teleport with no gain of speed', () => {
  const world = new World();
  const slider = world.addBody({ shape: box(1), position: [1, -2, 0], lockRotation: [true, true, false], lockTranslation: [false, false, true] });
  world.addConstraint(null, slider, { anchorA: [0, 0, 1], anchorB: [0.5, 0.5, 0.5] });
  expect(worst(world, 3, () => gap(world))).toBeLessThan(1e-4);
  expect([slider.position.z, slider.quaternion.x, slider.quaternion.y]).toEqual([0, 0, 0]);
  Object.assign(slider, { position: [6, 0, 0], velocity: [0, 0, 0], angularVelocity: [0, 0, 0] });
  world.tick();
  expect(gap(world)).toBeLessThan(1e-3);
  expect(slider.velocity.length()).toBeLessThan(2 * G * world.fixedDt);
});

it('holds a dense lattice of bodies', () => {
  const world = new World();
  const side = 5;
  for (let i = 0; i < side ** 3; i++) {
    const cell = [i % side, Math.floor(i / side) % side, Math.floor(i / side ** 2)];
    const body = world.addBody({ shape: box(0.3), position: cell, mass: 1 });
    cell.forEach((along, axis) => along > 0 && world.addConstraint(world.bodies[i - side ** axis], body, { anchorA: [0, 0, 0].with(axis, 0.15) }));
    if (cell[1] === side - 1) world.addConstraint(null, body, { anchorA: body.position.add([0.5, 1, 0]) });
  }
  const start = totalEnergy(world);
  expect(worst(world, 1, () => worstStrain(world))).toBeLessThan(0.01);
  expect(totalEnergy(world)).toBeLessThan(start);
});

it.each([9, 9.6, 9.8, 10, 11, 11.2, 12.5])('keeps a chain whole while its four-tonne ball is flung round the bar that it hangs from (%d)', (period) => {
  const world = new World();
  const bar = addStatic(world, box(0.35, 0.35, 8), { position: [0, 0.175, 0] });
  const ball = world.addBody({ shape: sphere(0.8), position: [0, -6.8, 0], mass: 4000 });
  chain(world, { from: { body: bar, anchor: [0, -0.175, 0] }, to: { body: ball, anchor: [0, 0.8, 0] }, count: 25, mass: 40 });
  const grab = world.grab([0, -6.8, 9], [0, 0, -1]);
  world.on('beforeTick', () => grab.moveTo([-12 * Math.cos(world.tickCount / 15), 6 * Math.sin(world.tickCount / period) - 3, 0]));
  expect(worst(world, 5, () => worstStrain(world))).toBeLessThan(0.05);
});
