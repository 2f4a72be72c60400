// What a character does to other things, and they to it.
import { chain, Quat, World } from 'tautline';
import { describe, expect, it } from 'vitest';
import { average, G, run, worst } from '../support/scenes.js';
import { box, sphere } from '../support/shapes.js';
import { FLOOR, KINDS, sceneryOf, secondsUntil, slab } from './support.js';

const platform = (world, options) => world.addBody({ type: 'kinematic', shape: box(8, 0.2, 8), position: [0, -0.1, 0], ...options });

describe('a character on something that moves', () => {
  it.each([30, 60, 240].flatMap((rate) => [true, false].map((isSteered) => [rate, isSteered])))(
    'stays on a lift that turns round at 10 m/s (%i Hz, steered: %s)',
    (rate, isSteered) => {
      const world = new World({ fixedDt: 1 / rate });
      const lift = platform(world);
      const hero = world.addCharacter({ position: [1, 0, 0] });
      for (const speed of [0, 10, -10, 0, -10, 10]) {
        for (let tick = 0; tick < rate; tick++) {
          if (isSteered) lift.moveTo(lift.position.add([0, speed / rate, 0]));
          else lift.velocity = [0, speed, 0];
          world.tick();
          expect([hero.ground?.object === lift, hero.position.distanceTo(lift.position.add([1, 0.1, 0])) < 2e-3]).toEqual([true, true]);
        }
      }
    },
  );

  it.each([0.5, 2])('goes round with a turntable at %f rad/s, and turns with it', (spin) => {
    const world = new World();
    const table = platform(world, { angularVelocity: [0, spin, 0] });
    const hero = world.addCharacter({ position: [2, 0, 0] });
    run(world, 2);
    const [place, facing] = [table.worldToLocal(hero.position), table.quaternion.inverse().multiply(hero.quaternion)];
    run(world, 20);
    expect(table.worldToLocal(hero.position).distanceTo(place)).toBeLessThan(5e-3);
    expect(
      table.quaternion
        .multiply(facing)
        .rotate([1, 0, 0])
        .distanceTo(hero.quaternion.rotate([1, 0, 0])),
    ).toBeLessThan(5e-3);
  });

  it('walks over a platform at its own speed, and keeps that of the platform when it jumps', () => {
    const world = new World();
    const deck = platform(world);
    const hero = world.addCharacter();
    world.tick();
    deck.velocity = [7, 0, -3];
    hero.walkVelocity = [0, 0, 1];
    run(world, 1);
    expect(hero.velocity.distanceTo([7, 0, -2])).toBeLessThan(1e-4);
    hero.walkVelocity = [0, 0, 0];
    hero.jump(5);
    run(world, 2);
    expect(hero.position.distanceTo(deck.position.add([0, 0.1, 1]))).toBeLessThan(5e-3);
  });

  it('is carried by a conveyor as far as a wall', () => {
    const world = sceneryOf('boxes', [FLOOR, slab([4, 0, -5], [5, 3, 5])]);
    world.bodies[0].surfaceVelocity = [1.5, 0, 0];
    const hero = world.addCharacter();
    run(world, 0.5);
    const { x } = hero.position;
    expect([run(world, 1) && hero.position.x - x, hero.ground.velocity.x]).toEqual([expect.closeTo(1.5, 3), 1.5]);
    expect(run(world, 3) && hero.position.x).toBeCloseTo(3.7, 3);
  });

  it.each(KINDS)('jumps up through a one-way ledge of %s, walks through its side, and stands on it', (kind) => {
    const world = sceneryOf(kind, [slab([-1, 0.9, -1], [1, 1, 1])], { ground: true });
    world.bodies[0].oneWay = [0, 1, 0];
    const hero = world.addCharacter({ position: [-2, 0, 0], walkVelocity: [2, 0, 0] });
    expect(run(world, 1) && hero.position.distanceTo([0, 0, 0])).toBeLessThan(1e-3);
    hero.walkVelocity = [0, 0, 0];
    hero.jump(5);
    expect([run(world, 1.5) && hero.position.y, hero.ground.object]).toEqual([expect.closeTo(1, 3), world.bodies[0]]);
  });

  it('sinks a boat by its own weight, and floats in deep water', () => {
    const world = new World();
    world.addBody({ type: 'static', shape: box(30, 10, 30), position: [0, -5, 0], fluid: {} });
    const boat = world.addBody({ shape: box(2, 0.5, 2), position: [0, 0.1, 0], mass: 200 });
    const [sailor, swimmer] = [0, 5].map((x) => world.addCharacter({ position: [x, 0.35, 0] }));
    run(world, 12);
    expect([sailor.ground.object, 0.25 - boat.position.y]).toEqual([boat, expect.closeTo(270 / 4000, 2)]);
    expect([swimmer.ground, swimmer.position.y > -1]).toEqual([null, true]);
  });

  it('keeps its place on a loose cart that speeds up', () => {
    const world = new World({ ground: { friction: 0 } });
    const cart = world.addBody({ shape: box(4, 0.4, 4), position: [0, 0.2, 0], mass: 400, friction: 0 });
    const hero = world.addCharacter({ position: [0, 0.4, 0] });
    run(world, 0.5);
    run(world, 3, () => cart.applyForce([1500, 0, 0]));
    expect([cart.velocity.x > 9, hero.position.x - cart.position.x]).toEqual([true, expect.closeTo(0, 2)]);
  });

  it.each([30, 70, 150])('weighs on a spring by its %i kg', (mass) => {
    const world = new World();
    const scale = world.addBody({ shape: box(2, 0.2, 2), position: [0, -0.1, 0], mass: 10, gravityScale: 0 });
    world.addJoint(null, scale, { type: 'slider', axis: [0, 1, 0], stiffness: 5000, damping: 600 });
    const hero = world.addCharacter({ mass });
    run(world, 5);
    expect([hero.position.y, hero.body.sleeping]).toEqual([expect.closeTo((-mass * G) / 5000, 2), true]);
  });

  it('crosses a bridge of loose planks', () => {
    const world = sceneryOf('boxes', [slab([-5, -1, -2], [0, 0, 2]), slab([6, -1, -2], [20, 0, 2])]);
    const planks = Array.from({ length: 12 }, (_, i) => world.addBody({ shape: box(0.46, 0.06, 2), position: [0.25 + 0.5 * i, -0.03, 0], mass: 6 }));
    for (let i = 0; i <= 12; i++) {
      const [a, b] = i === 12 ? [null, planks[11]] : [planks[i - 1] ?? null, planks[i]];
      world.addJoint(a, b, { type: 'hinge', anchor: [0.5 * i, -0.03, 0], axis: [0, 0, 1] });
    }
    const hero = world.addCharacter({ position: [-1, 0, 0], walkVelocity: [2, 0, 0] });
    run(world, 4.5);
    expect([hero.position.x > 7, hero.position.y]).toEqual([true, expect.closeTo(0, 2)]);
  });
});

describe('a character among loose things', () => {
  it.each([
    [40, 500],
    [90, 500],
    [115, 500],
    [400, 500],
    [400, 2500],
  ])('pushes a crate of %i kg only if %i N beats its friction', (mass, pushForce) => {
    const world = new World({ ground: true });
    const crate = world.addBody({ shape: box(2, 1, 2), position: [1.4, 0.5, 0], mass });
    world.addCharacter({ pushForce, walkVelocity: [1, 0, 0] });
    run(world, 6);
    expect(average(world, 2, () => crate.velocity.x)).toBeCloseTo(pushForce > 0.5 * mass * G ? 1 : 0, 1);
  });

  it('pushes with its pushForce, and does not fall back when it stops', () => {
    const world = new World({ ground: true });
    const gauge = world.addBody({ shape: box(0.2, 1.5, 2), position: [0.45, 1, 0], mass: 20 });
    world.addJoint(null, gauge, { type: 'slider', stiffness: 2000, damping: 800 });
    const hero = world.addCharacter({ pushForce: 300, walkVelocity: [1, 0, 0] });
    run(world, 6);
    expect(gauge.position.x - 0.45).toBeCloseTo(300 / 2000, 2);
    const { x } = hero.position;
    world.remove(gauge);
    hero.walkVelocity = [0, 0, 0];
    run(world, 1);
    expect(hero.position.x).toBeCloseTo(x, 2);
  });

  it('kicks a ball without slowing, and steps onto a low crate', () => {
    const world = new World({ ground: true });
    const ball = world.addBody({ shape: sphere(0.11), position: [1, 0.11, 0.05], mass: 0.43 });
    const crate = world.addBody({ shape: box(1, 0.25, 1), position: [2, 0.125, 6], mass: 30 });
    const [kicker, climber] = [0, 6].map((z) => world.addCharacter({ position: [0, 0, z], walkVelocity: [2, 0, 0] }));
    run(world, 1);
    expect([kicker.position.x, ball.position.x > 1.5, climber.ground.object]).toEqual([expect.closeTo(2, 1), true, crate]);
    expect(crate.position.x).toBeCloseTo(2, 1);
  });

  it('is pushed by what is heavy, and brakes that with its pushForce', () => {
    const world = new World({ ground: { friction: 0 } });
    const truck = world.addBody({ shape: box(2, 2, 4), position: [-1.35, 1, 0], mass: 2000, friction: 0, velocity: [5, 0, 0] });
    const hero = world.addCharacter();
    run(world, 2);
    expect(truck.velocity.x).toBeCloseTo((2000 * 5 - 500 * 2) / 2070, 1);
    expect(hero.position.x - truck.position.x).toBeCloseTo(1.3, 1);
  });

  it('is knocked back, and jumps again in the air, by its velocity', () => {
    const world = new World({ ground: true });
    const hero = world.addCharacter({ pushForce: 1400 });
    world.tick();
    hero.velocity = [6, 0, 0];
    expect(run(world, 1) && hero.position.x).toBeCloseTo(36 / (2 * 20), 0);
    hero.jump(3);
    secondsUntil(world, 1, () => hero.velocity.y <= 0);
    hero.velocity = [0, 3, 0];
    expect(worst(world, 1, () => hero.position.y)).toBeCloseTo(9 / G, 1);
  });

  it.each(KINDS.flatMap((kind) => ['dynamic', 'kinematic'].map((type) => [kind, type])))(
    'is never pressed through a floor of %s by a %s press',
    (kind, type) => {
      const world = sceneryOf(kind, [FLOOR]);
      const hero = world.addCharacter();
      world.addBody({ type, shape: box(3, 1, 3), position: [0, 3, 0], mass: 50000, velocity: [0, -3, 0], lockRotation: true });
      expect(worst(world, type === 'dynamic' ? 3 : 0.8, () => -hero.position.y)).toBeLessThan(0.01);
    },
  );

  it.each([0, -0.5, 1].flatMap((z) => [1, 2.66, 4].map((x) => [x, z])))(
    'gains no speed when a lift comes down on it as it walks (%f, 0, %f) into a wall',
    (x, z) => {
      const world = new World({ ground: true });
      world.addBody({ type: 'static', shape: box(2, 3, 9), position: [1.95, 1.5, 0] });
      world.addBody({ type: 'kinematic', shape: box(2.5, 0.15, 9), position: [-0.35, 2, 0], velocity: [0, -1.1, 0] });
      const hero = world.addCharacter();
      run(world, 0.33);
      hero.walkVelocity = [x, 0, z];
      expect(worst(world, 1.3, () => hero.velocity.length())).toBeLessThan(Math.hypot(x, z) + 2);
    },
  );

  it.each([0, 1, 5].flatMap((ticks) => [0, 3].map((height) => [ticks, height])).filter(([ticks, height]) => ticks * height === 0))(
    'does not go backward when it is stopped, and gives up its walk %i ticks later at a height of %f',
    (ticks, height) => {
      const world = new World({ ground: true });
      const hero = world.addCharacter({ walkVelocity: [4, 0, 0] });
      run(world, 0.5);
      Object.assign(hero, { position: [0, height, 0], velocity: [0, 0, 0] });
      for (let i = 0; i < ticks; i++) world.tick();
      hero.walkVelocity = [0, 0, 0];
      expect(worst(world, 1.5, () => -hero.position.x)).toBeLessThan(1e-3);
    },
  );

  it.each([0.005, 0.02, 0.05, 0.1, 0.2])('is moved aside, and not shot away, by a lift whose edge comes down %f m from the top of its head', (x) => {
    const world = new World({ ground: true });
    world.addBody({ type: 'kinematic', shape: box(2, 0.15, 9), position: [-1, 2, 0], velocity: [0, -1.1, 0] });
    const hero = world.addCharacter({ position: [x, 0, 0] });
    expect(worst(world, 1.6, () => hero.velocity.length())).toBeLessThan(1.1 + 1e-3);
    // It clears the edge by its radius, and then brakes from the lift's speed with at least its pushForce.
    expect(hero.position.x).toBeGreaterThan(0.3 - 1e-3);
    expect(hero.position.x).toBeLessThan(0.3 + 1.1 ** 2 / (2 * (hero.pushForce / hero.mass)) + 0.02);
  });

  it.each(KINDS.flatMap((kind) => [0, 1].flatMap((lift) => [1e4, 1e5, 1e6].map((newtons) => [kind, lift, newtons]))))(
    'stays on its side of a wall of %s when a force with a lift of %i throws it there as it walks (%i N)',
    (kind, lift, newtons) => {
      const world = sceneryOf(kind, [FLOOR, slab([1, 0, -30], [1.05, 30, 30])]);
      const hero = world.addCharacter({ position: [0.6, 0, -1], walkVelocity: [0, 0, 1] });
      run(world, 0.2);
      hero.body.applyForce([newtons, lift * newtons * 0.1, 0]);
      expect(worst(world, 0.3, () => hero.position.x)).toBeLessThan(0.75);
    },
  );

  it('is shoved by a wall that moves', () => {
    const world = new World({ ground: true });
    const wall = world.addBody({ type: 'kinematic', shape: box(0.2, 3, 4), position: [-1, 1.5, 0], velocity: [3, 0, 0] });
    const hero = world.addCharacter({ walkVelocity: [-2, 0, 0] });
    run(world, 2);
    expect([hero.position.x - wall.position.x, hero.position.y]).toEqual([expect.closeTo(0.4, 2), expect.closeTo(0, 3)]);
  });

  it('meets another, and slips past it', () => {
    const world = new World({ ground: true });
    const [a, b] = [-1, 1].map((side) => world.addCharacter({ position: [side, 0, side * 0.05], walkVelocity: [-2 * side, 0, 0] }));
    expect(worst(world, 4, () => 0.6 - a.position.distanceTo(b.position))).toBeLessThan(0.01);
    expect(b.position.x).toBeLessThan(a.position.x);
  });

  it.each([1, 12])('swings on a rope of %i links with the period of a pendulum', (links) => {
    const world = new World();
    const hero = world.addCharacter({ position: [0.5, 0, 0] });
    const top = [0, 0.9 + Math.sqrt(25 - 0.25), 0];
    if (links === 1) world.addConstraint(null, hero.body, { anchorA: top, anchorB: [0, 0.9, 0] });
    else chain(world, { from: top, to: { body: hero.body, anchor: [0, 0.9, 0] }, count: links + 1, mass: 0.01, pinned: 'first' });
    secondsUntil(world, 5, () => hero.position.x < 0);
    expect(secondsUntil(world, 5, () => hero.position.x > 0)).toBeCloseTo(Math.PI * Math.sqrt(5 / G), 1);
    expect(worst(world, 2, () => hero.position.x)).toBeCloseTo(0.5, 1);
  });

  it('is seen by rays, sensors and contact events', () => {
    const world = sceneryOf('boxes', [FLOOR, slab([3, 0, -5], [4, 3, 5])]);
    const [floor, wall] = world.bodies;
    const coin = world.addBody({ type: 'static', shape: sphere(0.05), position: [1, 0.1, 0], sensor: true });
    const hero = world.addCharacter({ position: [0, 0.3, 0], walkVelocity: [2, 0, 0], quaternion: Quat.fromEuler(0.2, 1, 0) });
    const log = [];
    world.on('contactBegin', ({ a, b }) => log.push(a === hero.body ? b : a));
    world.on('sensorEnter', ({ sensor }) => log.push(sensor));
    run(world, 3);
    expect(log.map(({ index }) => index)).toEqual([floor.index, coin.index, wall.index]);
    expect(world.raycast([2.7, 2.5, 0], [0, -1, 0])).toMatchObject({ object: hero.body, distance: expect.closeTo(0.7, 3) });
  });
});
