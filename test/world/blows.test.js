// The speed of contact events, impacts, and the list of a body's contacts.
import { gridCloth, Quat, Vec3, World } from 'tautline';
import { describe, expect, it } from 'vitest';
import { FLOORS, pairsOf, THINGS } from '../support/floors.js';
import { seeds } from '../support/long.js';
import { fallsAsleep, G, run, seeded } from '../support/scenes.js';
import { box, space, sphere } from '../support/shapes.js';

const CASES = pairsOf(Object.keys(FLOORS), ['crate', 'ball', 'particle']);

function listen(world, name) {
  const events = [];
  world.on(name, (event) => events.push(event));
  return events;
}

describe('an impact', () => {
  it.each(CASES)('on a %s fires once for a %s, at the √(2·g·h) that contactBegin has too', (floor, thing) => {
    for (const random of seeds(20, 100).map(seeded)) {
      const world = new World();
      const [begins, impacts] = ['contactBegin', 'impact'].map((name) => listen(world, name));
      const height = random(0.1, 5);
      FLOORS[floor](world);
      const faller = THINGS[thing](world, { position: [random(-1, 1), 0.2 + height, random(-1, 1)], mass: 2 });
      let momentum = 0;
      // Until then it has been in free fall.
      world.on('impact', () => (momentum = 2 * (faller.velocity.y + G * world.time)));
      const speed = Math.sqrt(2 * G * height);
      // A crate that lands hard may hop, and a little later land again.
      run(world, speed / G + 0.1);
      expect([begins.length, impacts.length]).toEqual([1, 1]);
      for (const [event] of [begins, impacts]) expect(Math.abs(event.speed - speed)).toBeLessThan(0.03);
      expect(impacts[0].impulse).toBeCloseTo(momentum, 1);
    }
  });

  it.each(Object.keys(FLOORS))('fires for a slab that slams flat on a %s, at the speed and place of its far edge', (floor) => {
    for (const random of seeds(20, 100).map(seeded)) {
      const world = new World();
      const [length, angle] = [random(1, 3), random(0.2, 0.6)];
      const quaternion = Quat.fromAxisAngle([0, 0, 1], angle);
      FLOORS[floor](world, { friction: 5 });
      const position = quaternion.rotate([length / 2, 0.025, 0]);
      world.addBody({ shape: box(length, 0.05, 1), position, quaternion, friction: 5 });
      const impacts = listen(world, 'impact');
      run(world, 2);
      // It turns about its edge: m·g·Δh = ½·(m·L²/3)·ω².
      const speed = Math.sqrt(6 * G * (position.y - 0.025));
      expect(impacts.length).toBe(1);
      expect(impacts[0].speed / speed).toBeCloseTo(1, 0.9);
      expect(impacts[0].point.distanceTo([length, 0, 0])).toBeLessThan(0.15);
    }
  });

  it('fires for each bounce over impactSpeed, and for none under it', () => {
    const world = new World({ ground: { restitution: 0.5 }, impactSpeed: 2 });
    const impacts = listen(world, 'impact');
    world.addBody({ shape: sphere(0.2), position: [0, 0.2 + 100 / (2 * G), 0] });
    run(world, 5);
    expect(impacts.map(({ speed }) => Math.round(speed * 4) / 4)).toEqual([10, 5, 2.5]);
  });

  it('does not fire for what slides, rolls, rests or rides, however fast', () => {
    const world = new World({ ground: { friction: 0.1 } });
    const impacts = listen(world, 'impact');
    Object.values(THINGS).forEach((add, i) => add(world, { position: [0, 0.2, 3 * i], velocity: [30, 0, 0] }));
    world.addBody({ type: 'kinematic', shape: box(2, 1, 2), position: [0, 2, -9], velocity: [0, 5, 0] });
    THINGS.crate(world, { position: [0, 2.7, -9], velocity: [0, 5, 0] });
    run(world, 3);
    expect(impacts).toEqual([]);
  });

  it('has the relative speed and the shapes, once for a body whose several shapes land together', () => {
    const world = space();
    const impacts = listen(world, 'impact');
    const shapes = [-1, 1].map((z) => ({ shape: sphere(0.2), position: [0, 0, z], name: 'foot' }));
    world.addBody({ shapes, mass: 3, velocity: [2, 0, 0] });
    world.addBody({ type: 'kinematic', shapes: [{ shape: box(1, 4, 4), name: 'bat' }], position: [2, 0, 0], velocity: [-3, 0, 0] });
    run(world, 1);
    expect(impacts.map(({ shapeA, shapeB }) => [shapeA.name, shapeB.name].sort())).toEqual([['bat', 'foot']]);
    expect(impacts[0].speed).toBeCloseTo(5, 3);
    expect(impacts[0].impulse).toBeCloseTo(15, 1);
  });

  it('fires between two particles, one with contactEvents, in a world with no body', () => {
    const world = space();
    const impacts = listen(world, 'impact');
    for (const side of [-1, 1]) world.addParticle({ position: [side, 0, 0], velocity: [-2 * side, 0, 0], contactEvents: side > 0 });
    run(world, 1);
    expect(impacts.map(({ speed }) => speed)).toEqual([expect.closeTo(4, 4)]);
  });

  it('fires when a ball hits cloth', () => {
    const world = space();
    const impacts = listen(world, 'impact');
    gridCloth(world, { origin: [-1, 0, -1], across: [2, 0, 0], down: [0, 0, 2], columns: 6, rows: 6, pinned: 'corners' });
    world.addBody({ shape: sphere(0.1), mass: 0.1, position: [0.05, 1, 0.1], velocity: [0, -4, 0] });
    run(world, 0.3);
    expect(impacts[0].speed).toBeCloseTo(4, 1);
  });
});

describe("a body's contacts", () => {
  it.each(CASES)('on a %s give the weight of a %s, from both sides, awake or asleep', (floor, name) => {
    const world = new World();
    const base = FLOORS[floor](world);
    const thing = THINGS[name](world, { position: [1.2, 0.2, 2.3], mass: 3 });
    const check = () => {
      const sides =
        name === 'particle'
          ? [[base, thing, -1]]
          : [
              [base, thing, -1],
              [thing, base, 1],
            ];
      for (const [body, other, sign] of sides) {
        const { contacts } = body;
        expect(contacts.reduce((sum, { force }) => sum.add(force), new Vec3()).distanceTo([0, sign * 3 * G, 0])).toBeLessThan(0.05);
        for (const contact of contacts) {
          expect([contact.other, contact.shape, contact.otherShape]).toEqual([other, body.shapes[0], other.shapes?.[0]]);
          expect(contact.normal.y).toBeCloseTo(sign, 4);
          expect(contact.point.distanceTo([1.2, 0, 2.3])).toBeLessThan(contacts.length > 1 ? 0.43 : 0.005);
        }
      }
    };
    run(world, 0.3);
    check();
    expect(fallsAsleep(world, [thing], 2)).toBe(true);
    check();
  });

  it('share a load by the lever rule, name the ground null, and are none in the air', () => {
    const world = new World({ ground: true });
    const shapes = [-1, 3].map((x) => ({ shape: box(0.01, 0.2, 1), position: [x, 0, 0], name: String(x) }));
    const bench = world.addBody({ shapes, mass: 8, centerOfMass: [0, 0, 0], position: [0, 0.5, 0] });
    run(world, 0.1);
    expect(bench.contacts).toEqual([]);
    run(world, 2);
    const loads = bench.contacts.map(({ other, shape, force }) => [shape.name, other, Math.round((10 * force.y) / G) / 10]);
    expect(loads.sort()).toEqual([
      ['-1', null, 6],
      ['3', null, 2],
    ]);
  });
});
