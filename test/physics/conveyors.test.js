import { chain, gridCloth, Quat, ragdoll, Vec3, World } from 'tautline';
import { describe, expect, it } from 'vitest';
import { FLOORS, pairsOf, THINGS } from '../support/floors.js';
import { seeds } from '../support/long.js';
import { fallsAsleep, G, mean, run, seeded } from '../support/scenes.js';
import { box, LYING, sphere } from '../support/shapes.js';

describe('a conveyor', () => {
  it.each(pairsOf(Object.keys(FLOORS), ['crate', 'barrel', 'particle']))('of a %s speeds a %s up at μ·g, to its own speed', (floor, thing) => {
    for (const random of seeds(3, 20).map(seeded)) {
      const world = new World();
      const [friction, speed] = [random(0.2, 0.6), random(2, 4)];
      const quaternion = Quat.fromAxisAngle([0, 1, 0], random(-3, 3));
      FLOORS[floor](world, { friction, quaternion, surfaceVelocity: [speed, 0, 0] });
      const load = THINGS[thing](world, { friction, position: [random(-1, 1), 0.2, random(-1, 1)] });
      const way = quaternion.rotate([1, 0, 0]);
      run(world, 0.25);
      expect(load.velocity.distanceTo(way.scale(friction * G * 0.25))).toBeLessThan(0.03 * friction * G * 0.25);
      run(world, 2.25);
      expect(load.velocity.distanceTo(way.scale(speed))).toBeLessThan(0.01);
    }
  });

  it('gives a ball 2/7 of its speed, as the ground too', () => {
    const world = new World({ ground: { surfaceVelocity: [0, 0, 3.5] } });
    const ball = THINGS.ball(world, { position: [0, 0.2, 0] });
    run(world, 1);
    expect(ball.velocity.z).toBeCloseTo(1, 2);
  });

  it.each(['crate', 'particle'])('throws a bouncing %s forward by μ·(1 + e) of its fall', (thing) => {
    const world = new World({ gravity: [0, 0, 0] });
    FLOORS.box(world, { friction: 0.2, surfaceVelocity: [9, 0, 0] });
    const load = THINGS[thing](world, { friction: 0.2, restitution: 1, position: [0, 0.5, 0], velocity: [0, -3, 0] });
    if (thing === 'crate') load.lockRotation = true;
    run(world, 0.3);
    expect(load.velocity.distanceTo([0.2 * 2 * 3, 3, 0])).toBeLessThan(0.03);
  });

  const rope = (options) => (world) => chain(world, { from: [-1, 0.1, 0], to: [1, 0.1, 0], pinned: 'none', count: 8, ...options }).particles;
  const CARRIED = {
    rope: rope({}),
    'solid rope': rope({ solid: true }),
    cloth: (world) => gridCloth(world, { origin: [0, 0.1, 0], columns: 6, rows: 6, down: [0, 0, 1], pinned: 'none' }).particles,
    ragdoll: (world) => ragdoll(world, { position: [0, 0.4, 0], quaternion: LYING }).bodies,
    'heavy crate on a light one': (world) => [1, 1000].map((mass, i) => THINGS.crate(world, { mass, position: [0, 0.2 + 0.4 * i, 0] })),
    'train of hinged crates': (world) => {
      const crates = [1, 50, 1].map((mass, i) => THINGS.crate(world, { mass, position: [i, 0.2, 0] }));
      for (const i of [1, 2]) world.addJoint(crates[i - 1], crates[i], { type: 'hinge', anchor: [i - 0.5, 0.2, 0], axis: [0, 1, 0] });
      return crates;
    },
  };

  it.each(pairsOf(Object.keys(CARRIED), [0, 0.02]))('carries a %s at its own speed, with a contactTime of %s', (name, contactTime) => {
    for (const floor of ['box', 'mesh']) {
      const world = new World({ contactTime });
      FLOORS[floor](world, { surfaceVelocity: [0.6, 0, 0.8] });
      const parts = CARRIED[name](world);
      const centre = () => new Vec3(...['x', 'y', 'z'].map((axis) => mean(parts, ({ position }) => position[axis])));
      run(world, 4);
      const start = centre();
      run(world, 1);
      expect(centre().sub(start).distanceTo([0.6, 0, 0.8])).toBeLessThan(0.02);
    }
  });

  it('drives a body whose own shape is the belt the other way, as a track does', () => {
    const world = new World({ ground: true });
    const tank = world.addBody({ shapes: [{ shape: box(2, 0.4, 1), surfaceVelocity: [-2, 0, 0] }], position: [0, 0.2, 0] });
    run(world, 1);
    expect(tank.velocity.distanceTo([2, 0, 0])).toBeLessThan(0.01);
  });

  it('wakes its load when it starts, keeps it awake however slowly it runs, and lets it sleep when it stops', () => {
    const world = new World();
    const belt = FLOORS.box(world);
    const crate = THINGS.crate(world, { position: [0, 0.2, 0] });
    expect(fallsAsleep(world, [crate], 2)).toBe(true);
    belt.surfaceVelocity = [0.005, 0, 0];
    run(world, 4);
    expect(crate.position.x).toBeCloseTo(0.02, 3);
    belt.surfaceVelocity = [0, 0, 0];
    expect(fallsAsleep(world, [crate], 2)).toBe(true);
  });
});

describe('a one-way shape', () => {
  const UP = { oneWay: [0, 1, 0] };

  it.each(pairsOf(Object.keys(FLOORS), Object.keys(THINGS)))('of a %s lets a %s up through it in free flight, and then bears it', (floor, thing) => {
    for (const random of seeds(4, 40).map(seeded)) {
      const world = new World();
      FLOORS[floor](world, UP);
      const speed = Math.sqrt(2 * G * random(1.4, 9));
      const jumper = THINGS[thing](world, { position: [random(-1, 1), -1, random(-1, 1)], velocity: [0, speed, 0] });
      run(world, speed / G, () => expect(jumper.velocity.y).toBeCloseTo(speed - G * world.time, 2));
      run(world, 2);
      expect(jumper.position.y).toBeCloseTo(0.2, 2);
    }
  });

  it.each(pairsOf(Object.keys(FLOORS), Object.keys(THINGS)))(
    'of a %s drops a %s that does not clear it, and stops one from above at any speed',
    (floor, thing) => {
      for (const random of seeds(4, 40).map(seeded)) {
        const world = new World();
        FLOORS[floor](world, UP);
        const speed = Math.sqrt(2 * G * random(0.7, 1.15));
        const jumper = THINGS[thing](world, { position: [0.1, -1, 0.3], velocity: [0, speed, 0] });
        const faller = THINGS[thing](world, { position: [3, random(1, 3), 0.3], velocity: [0, -random(0, 200), 0] });
        run(world, 1.5);
        expect(jumper.velocity.y).toBeCloseTo(speed - 1.5 * G, 2);
        expect(faller.position.y).toBeGreaterThan(0.195);
      }
    },
  );

  it.each(Object.keys(THINGS))('lets a %s in from the side, and turns with its body', (thing) => {
    const shoot = (from, quaternion) => {
      const world = new World({ gravity: [0, 0, 0] });
      world.addBody({ type: 'static', shapes: [{ shape: box(1), oneWay: [0, 3, 0] }], quaternion });
      const shot = THINGS[thing](world, { position: [2 * from, 0, 0], velocity: [-5 * from, 0, 0] });
      return run(world, 1) && from * shot.position.x;
    };
    expect(shoot(1)).toBeCloseTo(-3, 4);
    expect(shoot(1, LYING)).toBeCloseTo(-3, 4);
    expect(shoot(-1, LYING)).toBeGreaterThan(0.5);
  });

  it('catches cloth from above, and lets it through from below', () => {
    const heightAfter = (sign) => {
      const world = new World({ gravity: [0, -sign * G, 0] });
      world.addBody({ type: 'static', shape: box(0.5, 0.1, 5), position: [0.5, 0, 0], ...UP });
      const cloth = gridCloth(world, { origin: [0, 0.5 * sign, 0], columns: 10, rows: 10, across: [1, 0, 0], down: [0, 0, 1], pinned: 'none' });
      return run(world, 1) && mean(cloth.particles, ({ position }) => position.y);
    };
    expect(heightAfter(1)).toBeGreaterThan(-0.1);
    expect(heightAfter(-1)).toBeCloseTo(G / 2 - 0.5, 1);
  });

  it('lets a load drop through once their collision was off for a moment', () => {
    const world = new World();
    const ledge = FLOORS.box(world, UP);
    const crate = THINGS.crate(world, { position: [0, 0.2, 0] });
    run(world, 1).setCollision(ledge, crate, false);
    run(world, 0.1).setCollision(ledge, crate, true);
    run(world, 0.9);
    expect(crate.velocity.y).toBeCloseTo(-G, 2);
  });

  it('keeps a load through edits, and drops it when it is turned round', () => {
    const world = new World();
    const ledge = FLOORS.box(world, UP);
    const ball = world.addBody({ shape: sphere(0.2), position: [0, 0.2, 0] });
    run(world, 1, () => (ledge.friction = world.time));
    expect(fallsAsleep(world, [ball], 2)).toBe(true);
    expect(ball.position.y).toBeCloseTo(0.2, 3);
    ledge.oneWay = [0, -1, 0];
    run(world, 0.5);
    expect(ball.velocity.y).toBeCloseTo(-G / 2, 2);
  });
});
