import { chain, Quat, Vec3, World } from 'tautline';
import { describe, expect, it } from 'vitest';
import { addStatic, G, run, seeded, worst } from '../support/scenes.js';
import { box, capsule, depthByBruteForce, randomShape, randomTurn, randomVector, signedDistance, space, sphere, TYPES } from '../support/shapes.js';

const DOWN = [0, -1, 0];
const RIGHT = [1, 0, 0];
const solidOf = (thing) => (thing.shape ? thing : { shape: sphere(thing.radius), position: thing.position, quaternion: new Quat() });

function clutter(random, centre = new Vec3()) {
  const world = space();
  const place = () => centre.add(randomVector(random, 3));
  for (let i = 0; i < 18; i++) {
    world.addBody({ type: ['static', 'dynamic'][i % 2], shape: randomShape(TYPES[i % 3], random, 2), position: place(), quaternion: randomTurn(random) });
    world.addParticle({ position: place(), radius: random(0.1, 0.5) });
  }
  return world;
}

/** By sphere tracing. */
function distanceAlong(solid, origin, direction) {
  if (signedDistance(solid, origin) < 0) return Infinity;
  for (let distance = 0; distance < 20;) {
    const gap = signedDistance(solid, origin.add(direction.scale(distance)));
    if (gap < 1e-9) return distance;
    distance += gap;
  }
  return Infinity;
}

describe('a ray', () => {
  it.each([0, 1e5])('meets what sphere tracing meets, %d m from the origin', (away) => {
    const random = seeded(3);
    const centre = new Vec3(away, -away, away);
    const world = clutter(random, centre);
    const things = [...world.bodies, ...world.particles];
    const solids = things.map(solidOf).map(({ shape, position, quaternion }) => ({ shape, position, quaternion }));
    const rays = Array.from({ length: 40 }, () => [centre.add(randomVector(random, 3)), randomVector(random, 1).normalize()]);
    const many = world.raycastMany(
      rays.flatMap(([origin, direction]) => [...origin.toArray(), ...direction.scale(7).toArray()]),
      new Float64Array(rays.length),
    );
    expect(many.filter(Number.isFinite).length).toBeGreaterThan(10);
    rays.forEach(([origin, direction], i) => {
      const truths = solids.map((solid, k) => ({ solid, object: things[k], distance: distanceAlong(solid, origin, direction) }));
      const met = truths.filter(({ distance }) => distance < Infinity).sort((a, b) => a.distance - b.distance);
      const hits = world.raycastAll(origin, direction);
      expect(hits.length).toBe(met.length);
      expect(world.raycast(origin, direction)).toEqual(hits[0] ?? null);
      expect(many[i]).toBeCloseTo(hits[0]?.distance ?? Infinity, 9);
      hits.forEach(({ object, point, normal, distance }, k) => {
        expect(object).toBe(met[k].object);
        expect(distance).toBeCloseTo(met[k].distance, 6);
        expect(signedDistance(met[k].solid, point.add(normal.scale(0.1)))).toBeCloseTo(0.1, 6);
      });
    });
  });

  it('meets the ground, and runs along the axis of a capsule and the face of a box', () => {
    const world = new World({ ground: { height: -2 } });
    expect(world.raycast([3, 5, 0], [0, -9, 0])).toEqual({ object: null, point: new Vec3(3, -2, 0), normal: new Vec3(0, 1, 0), distance: 7 });
    expect(world.raycast([3, -3, 0], DOWN) ?? world.raycast([3, -3, 0], [0, 1, 0]) ?? world.raycast([3, 5, 0], RIGHT)).toBeNull();
    addStatic(world, capsule(0.5, 2));
    addStatic(world, box(2), { position: [10, 0, 0] });
    expect([0, 0.3, 11].map((x) => world.raycast([x, 5, 0], DOWN).distance)).toEqual([3.5, expect.closeTo(3.6, 12), 4]);
  });

  it('heeds its reach, mask, ignore and sensors, and skips what is disabled', () => {
    const world = new World({ ground: true });
    const [zone, off, red, blue] = [{ sensor: true }, { enabled: false }, { layer: 2 }, { layer: 4 }].map((options, i) =>
      addStatic(world, box(1), { position: [0, 9 - 2 * i, 0], ...options }),
    );
    const rope = chain(world, { from: [0, 2, 0], to: [0, 1, 0], count: 3, mask: 0 });
    const first = (options) => world.raycast([0, 10, 0], DOWN, options)?.object;
    expect(first()).toBe(red);
    expect(first({ sensors: true })).toBe(zone);
    expect(first({ mask: 4 })).toBe(blue);
    expect(first({ ignore: red })).toBe(blue);
    expect(first({ mask: 8, ignore: null })).toBeUndefined();
    expect(first({ ignore: [red, blue] })).toBe(rope.first);
    expect(first({ ignore: [red, blue, rope] })).toBeNull();
    expect(first({ ignore: [red, blue, rope, null] })).toBeUndefined();
    expect([4.4, 4.5].map((maxDistance) => first({ maxDistance }) === red)).toEqual([false, true]);
    off.enabled = true;
    expect(first()).toBe(off);
  });

  it('meets a body of several shapes once, and one of them from inside another', () => {
    const world = space();
    const dumbbell = world.addBody({ shapes: [-2, 2].map((x) => ({ shape: sphere(1), position: [x, 0, 0] })) });
    expect(world.raycastAll([-9, 0, 0], RIGHT).map(({ distance }) => distance)).toEqual([6]);
    expect(world.raycast([-2, 0, 0], RIGHT).distance).toBe(3);
    expect(world.overlap(box(9), [0, 0, 0])[0]).toBe(dumbbell);
    expect(world.overlap(box(9), [0, 0, 0]).length).toBe(1);
  });

  it('sees what was just added, moved, struck or removed, however many rays came before', () => {
    const world = space();
    const particle = world.addParticle({ position: [0, 0, 0] });
    const crate = world.addBody({ shape: box(1), position: [5, 0, 0], mass: 1 });
    const isSeen = (thing) => Array.from({ length: 40 }, () => world.raycast(thing.position.add([0, 9, 0]), DOWN)?.object).every((seen) => seen === thing);
    expect([particle, crate].every(isSeen)).toBe(true);
    for (const thing of [particle, crate]) thing.position = thing.position.add([0, 0, 30]);
    expect([particle, crate].every(isSeen)).toBe(true);
    world.addBody({ shape: box(1), position: [3.9, 0, 30], velocity: [200, 0, 0], mass: 100 });
    particle.velocity = [0, 0, 100];
    world.tick();
    expect(crate.position.x).toBeGreaterThan(7);
    expect([particle, crate].every(isSeen)).toBe(true);
    const { position } = particle;
    world.remove(particle);
    expect(world.queryPoint(position)).toEqual([]);
  });
});

describe('a shape', () => {
  it.each(TYPES.flatMap((a) => TYPES.map((b) => [a, b])))('that is a %s stops just as it touches a %s', (first, second) => {
    const random = seeded(first.length + 10 * second.length);
    let hits = 0;
    for (let trial = 0; trial < 8; trial++) {
      const world = space();
      const target = { shape: randomShape(second, random, 2), position: new Vec3(), quaternion: randomTurn(random) };
      const moving = { shape: randomShape(first, random, 2), quaternion: trial % 4 ? randomTurn(random) : target.quaternion };
      const direction = randomVector(random, 1).normalize();
      const origin = direction.scale(-6).add(randomVector(random, 1));
      const depthAt = (distance) => depthByBruteForce({ ...moving, position: origin.add(direction.scale(distance)) }, target, random);
      world.addBody(target);
      const hit = world.shapeCast(moving.shape, origin, direction, { quaternion: moving.quaternion });
      const isOverlapping = (distance) => world.overlap(moving.shape, origin.add(direction.scale(distance)), { quaternion: moving.quaternion }).length > 0;
      if (!hit) {
        expect(Math.max(...[5, 5.5, 6, 6.5, 7].map(depthAt))).toBeLessThan(0.002);
        continue;
      }
      hits++;
      expect(Math.abs(depthAt(hit.distance))).toBeLessThan(0.002);
      expect([-0.002, 0.002].map((more) => isOverlapping(hit.distance + more))).toEqual([false, true]);
      expect(Math.abs(signedDistance(target, hit.point))).toBeLessThan(0.002);
      expect(signedDistance(target, hit.point.add(hit.normal))).toBeCloseTo(1, 2);
    }
    expect(hits).toBeGreaterThan(2);
  });

  it('slides along what it rests on, and meets at once what it starts well inside', () => {
    const world = new World({ ground: true });
    const wall = addStatic(world, box(1, 9, 9), { position: [5, 0, 0] });
    const cast = (y, direction) => world.shapeCast(capsule(0.5, 1), [0, y, 0], direction);
    expect(cast(0.999, RIGHT).object).toBe(wall);
    expect(cast(0.999, RIGHT).distance).toBeCloseTo(4, 6);
    expect(cast(0.999, [0, 1, 0])).toBeNull();
    expect([cast(0.999, DOWN).distance, cast(0.5, RIGHT).distance]).toEqual([0, 0]);
    expect(cast(1001, DOWN).distance).toBeCloseTo(1000, 5);
  });

  it('or a point finds all that holds it', () => {
    const random = seeded(8);
    const world = clutter(random);
    const things = [...world.bodies, ...world.particles];
    for (let i = 0; i < 60; i++) {
      const point = randomVector(random, 3);
      const within = (reach) => new Set(things.filter((thing) => signedDistance(solidOf(thing), point) < reach));
      const isSame = (found, truth) => found.length === truth.size && found.every((thing) => truth.has(thing));
      expect([isSame(world.queryPoint(point), within(0)), isSame(world.overlap(sphere(0.7), point), within(0.7))]).toEqual([true, true]);
    }
  });
});

describe('a grab', () => {
  it('keeps its point when the centre of mass moves', () => {
    const world = space();
    const ball = world.addBody({ shape: sphere(1), position: [0, 0, 0] });
    const grab = world.grab([0, 9, 0], DOWN);
    ball.centerOfMass = [0.5, 0, 0];
    expect(grab.point.distanceTo([0, 1, 0])).toBeLessThan(1e-5);
    expect(run(world, 1) && ball.position.length()).toBeLessThan(1e-3);
  });

  it.each([0.01, 1, 5000])('holds a crate of %d kg by the point that it picked, g/ω² below the target', (mass) => {
    const world = new World({ ground: true });
    const crate = world.addBody({ shape: box(1), position: [0, 0.5, 0], mass });
    const grab = run(world, 1).grab([0.3, 9, 0.2], DOWN);
    expect(grab.object).toBe(crate);
    const local = crate.worldToLocal(grab.point);
    grab.moveTo([5, 3, 0]);
    expect(worst(world, 6, () => grab.point.x)).toBeLessThan(5.3);
    expect(grab.point.distanceTo([5, 3 - G / 900, 0])).toBeLessThan(0.002);
    expect(crate.localToWorld(local).distanceTo(grab.point)).toBeLessThan(1e-6);
    expect(world.constraints).toEqual([]);
    grab.release();
    expect(run(world, 3) && crate.position.y).toBeCloseTo(0.5, 2);
  });

  it.each([30, 144])('throws at the speed of the pointer, at %d Hz', (rate) => {
    const world = space();
    const ball = world.addParticle({ position: [0, 0, 0] });
    const grab = world.grab([0, 9, 0], DOWN);
    for (let frame = 1; frame <= rate; frame++) {
      grab.moveTo([(8 * frame) / rate, 0, 0]);
      world.step(1 / rate);
    }
    grab.release();
    expect(run(world, 1) && ball.velocity.x).toBeCloseTo(8, 1);
  });

  it('lifts a whole rope by a light end, and pulls no harder than maxForce', () => {
    const world = new World({ ground: true });
    const rope = chain(world, { from: [0, 0.1, 0], to: [2, 0.1, 0], pinned: 'none', mass: 0.2 });
    rope.last.mass = 50;
    const grab = world.grab([-0.1, 1, 9], [0, -0.9, -9], { radius: 0.3, ignore: rope.particles.slice(1) });
    grab.moveTo([0, 5, 0]);
    expect(run(world, 3) && rope.first.position.y).toBeCloseTo(5, 1);
    const anchored = space();
    const link = anchored.addConstraint(null, anchored.addParticle({ position: [1, 0, 0] }));
    anchored.grab([1, 9, 0], DOWN, { maxForce: 70 }).moveTo([50, 0, 0]);
    expect(run(anchored, 1) && link.tension).toBeCloseTo(70, 0);
  });

  it('takes nothing that is fixed or behind something fixed, and ends with its object or its world', () => {
    const world = new World({ ground: true });
    const [first, second] = [0, 3].map((x) => world.addBody({ shape: box(1), position: [x, 1, 0] }));
    addStatic(world, box(1), { position: [-3, 1, 0] });
    expect([world.grab([-9, 1, 0], RIGHT), world.grab([9, 1, 0], DOWN)]).toEqual([null, null]);
    const grabs = [first, second].map(({ position }) => world.grab(position.add([0, 5, 0]), DOWN));
    world.remove(first);
    expect(grabs.map(({ released }) => released)).toEqual([true, false]);
    world.dispose();
    for (const grab of grabs) {
      grab.moveTo([0, 0, 0]);
      grab.release();
    }
    expect(grabs[1].point.toArray()).toEqual([3, 1.5, 0]);
  });
});

it('draws debug lines that lie on the shapes', () => {
  const world = clutter(seeded(5));
  const solids = [...world.bodies, ...world.particles].map(solidOf);
  const { positions, colors } = world.readDebugLines();
  const points = Array.from({ length: positions.length / 3 }, (_, i) => Vec3.from(positions.subarray(3 * i, 3 * i + 3)));
  const owners = points.filter((_, i) => i % 7 === 0).map((point) => solids.findIndex((solid) => Math.abs(signedDistance(solid, point)) < 1e-5));
  expect(new Set(owners)).toEqual(new Set(solids.keys()));
  expect([colors.length, positions.length % 6, Math.max(...colors) <= 1]).toEqual([positions.length, 0, true]);
});
