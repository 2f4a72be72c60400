import { World } from 'tautline';
import { describe, expect, it } from 'vitest';
import { addStatic, G, run } from '../support/scenes.js';
import { box, space, sphere } from '../support/shapes.js';

const CONTACTS = ['contactBegin', 'contactEnd'];
const SENSORS = ['sensorEnter', 'sensorExit'];

/** Returns a function that gives the events since it was last called, as text. */
function record(world, names) {
  const log = [];
  const nameOf = (thing) => (thing === null ? 'ground' : thing?.name);
  for (const name of names)
    world.on(name, ({ a, b, sensor, other, object }) => log.push([name, ...[a, b, sensor, other, object].map(nameOf)].filter(Boolean).join(' ')));
  return () => log.splice(0);
}

const addCrate = (world, options) => world.addBody({ shape: box(1), position: [0, 0.5, 0], name: 'crate', mass: 2, ...options });
const BALLS = {
  body: (world, options) => world.addBody({ shape: sphere(0.5), mass: 2, name: 'ball', ...options }),
  particle: (world, options) => world.addParticle({ radius: 0.5, mass: 2, name: 'ball', ...options }),
};

describe('contact events', () => {
  it.each(Object.keys(BALLS).flatMap((kind) => [0, 0.5].map((restitution) => [kind, restitution])))(
    'give the place of a hit, and its impulse (1 + e)·m·v, for a %s with e = %d',
    (kind, restitution) => {
      const world = space();
      const wall = addStatic(world, box(2, 9, 9), { position: [5, 0, 0], friction: 0 });
      const ball = BALLS[kind](world, { position: [0.1, 0, 0], velocity: [40, 10, 0], restitution });
      const events = [];
      let delivered = 0;
      world.on('contactBegin', (event) => events.push(event));
      run(world, 0.2, () => (delivered += wall.contactForce.x * world.fixedDt));
      const [{ a, b, point, normal, impulse }] = events;
      expect([events.length, a === ball, b === wall]).toEqual([1, true, true]);
      expect(point.distanceTo([4, 0.85, 0])).toBeLessThan(0.02);
      expect(normal.distanceTo([-1, 0, 0])).toBeLessThan(1e-6);
      expect(delivered).toBeCloseTo((1 + restitution) * 80, 1);
      expect(impulse).toBeCloseTo(delivered, 1);
    },
  );

  it('begin once for a body of several shapes, last through sleep and edits, and end when it leaves', () => {
    const world = new World({ ground: true });
    const events = record(world, CONTACTS);
    const table = world.addBody({ shapes: [-1, 1].map((x) => ({ shape: box(1), position: [x, 0, 0] })), position: [0, 1, 0], name: 'table' });
    expect(run(world, 2) && [events(), table.sleeping]).toEqual([['contactBegin table ground'], true]);
    table.friction = 0.9;
    table.position = table.position.add([7, 0, 0]);
    expect(run(world, 2) && events()).toEqual([]);
    table.velocity = [0, 5, 0];
    expect(run(world, 0.1) && events()).toEqual(['contactEnd table ground']);
  });

  it('do not fire for a near miss', () => {
    const world = space();
    const events = record(world, CONTACTS);
    addStatic(world, box(1));
    for (const [i, add] of Object.values(BALLS).entries()) add(world, { name: undefined, position: [-5, i ? 1.005 : -1.005, 0], velocity: [30, 0, 0] });
    expect(run(world, 1) && events()).toEqual([]);
  });

  it('fire for particles among themselves and on the ground only with contactEvents', () => {
    const world = new World({ ground: true });
    const events = record(world, CONTACTS);
    for (const [x, contactEvents] of [false, true].entries()) {
      world.addParticle({ position: [x, 0.1, 0], friction: 0, name: `lower${x}`, contactEvents });
      world.addParticle({ position: [x, 0.5, 0], friction: 0, name: `upper${x}` });
    }
    expect(run(world, 1) && events()).toEqual(['contactBegin lower1 ground', 'contactBegin upper1 lower1']);
  });

  it('tell a late listener only of what changes', () => {
    const world = new World({ ground: true, sleep: false });
    const crate = addCrate(world);
    const events = record(run(world, 1), CONTACTS);
    expect(run(world, 1) && events()).toEqual([]);
    crate.enabled = false;
    expect(run(world, 1) && events()).toEqual(['contactEnd crate ground']);
  });

  it.each([
    ['the crate is removed', (world, crate) => world.remove(crate)],
    ['the world is cleared', (world) => world.clear()],
    ['the ground goes', (world) => Object.assign(world, { ground: false }).addParticle({ position: [9, 9, 9] }) && world.tick()],
  ])('end once when %s', (_, remove) => {
    const world = new World({ ground: true });
    const events = record(world, CONTACTS);
    const crate = addCrate(world);
    run(world, 2);
    events();
    remove(world, crate);
    expect(events()).toEqual(['contactEnd crate ground']);
    expect(run(world, 1) && events()).toEqual([]);
  });

  it('let each of 100 balls be removed twice and replaced as they land together', () => {
    const world = new World({ ground: true });
    const addBall = (i, y) => world.addBody({ shape: sphere(0.25), position: [i, y, 0], userData: i });
    const first = Array.from({ length: 100 }, (_, i) => addBall(i, 1));
    const [begun, ended] = [[], []];
    world.on('contactBegin', ({ a }) => {
      begun.push(a);
      world.remove(a);
      world.remove(a);
      addBall(a.userData, 50);
    });
    world.on('contactEnd', ({ a }) => ended.push(a));
    run(world, 1);
    for (const list of [begun, ended]) expect([list.length, first.every((ball) => list.includes(ball))]).toEqual([100, true]);
    expect(world.bodies.filter(({ position }) => position.y > 40).length).toBe(100);
  });

  it('say nothing of a body that an earlier listener has removed', () => {
    const world = new World({ ground: true });
    const events = record(world, CONTACTS);
    addCrate(world);
    const other = addCrate(world, { position: [3, 0.5, 0], name: 'other' });
    world.on('contactBegin', () => world.remove(other));
    expect(run(world, 1) && events()).toEqual(['contactBegin crate ground']);
  });
});

describe('a sensor', () => {
  const addZone = (world, options) => addStatic(world, box(2), { sensor: true, name: 'zone', ...options });

  it.each(Object.keys(BALLS).flatMap((kind) => [3, 900].map((speed) => [kind, speed])))(
    'notes a %s that passes at %d m/s, and leaves it alone',
    (kind, speed) => {
      const world = space();
      const events = record(world, [...SENSORS, ...CONTACTS]);
      addZone(world);
      const ball = BALLS[kind](world, { position: [-5, 0, 0], velocity: [speed, 0, 0] });
      BALLS[kind](world, { position: [-5, 1.4, 1.4], velocity: [speed, 0, 0], name: 'past the edge' });
      expect(run(world, 3) && events()).toEqual(['sensorEnter zone ball', 'sensorExit zone ball']);
      expect(ball.velocity.toArray()).toEqual([speed, 0, 0]);
    },
  );

  it('notes what sleeps without waking it, but not the ground, and lets go when it is removed', () => {
    const world = new World({ ground: true });
    const crate = addCrate(world);
    const events = record(run(world, 1), [...SENSORS, 'wake']);
    const zone = addZone(world, { type: 'kinematic' });
    addZone(world, { name: 'masked', mask: 2 });
    expect(run(world, 1) && events()).toEqual(['sensorEnter zone crate']);
    world.remove(zone);
    expect([events(), crate.sleeping]).toEqual([['sensorExit zone crate'], true]);
  });

  it('notes a kinematic body, and turns into a solid', () => {
    const world = space();
    const events = record(world, SENSORS);
    const zone = addZone(world);
    const player = addCrate(world, { type: 'kinematic', position: [5, 0, 0], name: 'player' });
    player.moveTo([1, 0, 0]);
    expect(run(world, 1) && events()).toEqual(['sensorEnter zone player']);
    zone.sensor = false;
    expect(run(world, 1) && events()).toEqual(['sensorExit zone player']);
  });
});

it('tells of sleeping and waking, once each', () => {
  const world = new World({ ground: true });
  const crate = addCrate(world);
  world.addParticle({ position: [0, 1.1, 0], name: 'pea' });
  world.addParticle({ position: [5, 5, 0], pinned: true, name: 'pin' });
  const events = record(world, ['sleep', 'wake']);
  expect(run(world, 2) && events()).toEqual(['sleep crate', 'sleep pea']);
  crate.applyImpulse([0, 1, 0]);
  expect(run(world, 0.1) && events()).toEqual(['wake crate', 'wake pea']);
});

describe('the load of contacts', () => {
  it.each([true, false])('is the weight on a scale, and its moment, with sleep %s', (sleep) => {
    const world = new World({ sleep });
    const scale = addStatic(world, box(9, 1, 9), { position: [0, -0.5, 0] });
    const crate = addCrate(world, { position: [2, 0.5, 0] });
    addCrate(world, { position: [2.2, 1.5, 0], mass: 3, name: 'upper' });
    world.addParticle({ position: [0, 0.1, 1], mass: 4 });
    run(world, 2);
    expect(crate.contactForce.distanceTo([0, 2 * G, 0])).toBeLessThan(0.02);
    expect(crate.contactTorque.length()).toBeLessThan(0.02);
    expect(scale.contactForce.distanceTo([0, -9 * G, 0])).toBeLessThan(0.05);
    expect(scale.contactTorque.distanceTo([4 * G, 0, -(2 * 2 + 3 * 2.2) * G])).toBeLessThan(0.1);
  });

  it('accounts in every tick for the change of momentum and spin', () => {
    const world = new World({ ground: true });
    const ball = BALLS.body(world, { position: [0, 2, 0], velocity: [4, 0, 1], restitution: 0.6 });
    for (let i = 0; i < 120; i++) {
      const { velocity, angularVelocity } = ball;
      world.tick();
      expect(
        ball.velocity
          .sub(velocity)
          .scale(2 * 60)
          .distanceTo(ball.contactForce.add([0, -2 * G, 0])),
      ).toBeLessThan(0.01);
      expect(
        ball.angularVelocity
          .sub(angularVelocity)
          .scale(ball.inertia.x * 60)
          .distanceTo(ball.contactTorque),
      ).toBeLessThan(0.01);
    }
  });
});
