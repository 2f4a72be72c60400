import { Quat, Vec3, World } from 'tautline';
import { Voxels } from 'tautline/streaming';
import { describe, expect, it } from 'vitest';
import { G, run, worst } from '../support/scenes.js';
import { DEGREE, FLOOR, KINDS, ramp, sceneryOf, secondsUntil, slab, stairs } from './support.js';

const RATES = [30, 60, 240];
const cross = (...lists) => lists.reduce((rows, list) => rows.flatMap((row) => list.map((item) => [...row, item])), [[]]);

describe.each(KINDS)('on %s, a character', (kind) => {
  it.each(cross([0.2, 1.5, 8], [0, 45], RATES))('climbs stairs at %f m/s, %i° off, at %i Hz', (speed, angle, rate) => {
    const wall = slab([-10, 0, 0.3], [40, 6, 1.3]);
    const world = sceneryOf(kind, [FLOOR, ...stairs(10, 0.18, 0.28), ...(angle ? [wall] : [])], { fixedDt: 1 / rate });
    const start = -0.4 - 0.013 * speed;
    const hero = world.addCharacter({ position: [start, 0, 0], walkVelocity: [speed * Math.cos(angle * DEGREE), 0, speed * Math.sin(angle * DEGREE)] });
    let isAlwaysGrounded = true;
    const seconds = secondsUntil(world, 40, () => ((isAlwaysGrounded &&= hero.ground !== null), hero.position.x > 3));
    expect((hero.position.x - start) / seconds).toBeGreaterThan(0.9 * hero.walkVelocity.x);
    expect([isAlwaysGrounded, hero.position.y]).toEqual([true, expect.closeTo(1.8, 3)]);
  });

  it.each(cross([0.29, 0.32], [0.2, 1.5, 8], RATES))('takes a step of %f m only if it is within its stepHeight, at %f m/s and %i Hz', (rise, speed, rate) => {
    const world = sceneryOf(kind, [FLOOR, ...stairs(1, rise, 1)], { fixedDt: 1 / rate });
    const hero = world.addCharacter({ position: [-0.45, 0, 0.1], walkVelocity: [speed, 0, 0] });
    run(world, 1 / speed + 0.2);
    expect([hero.position.x > 0, hero.position.y]).toEqual([rise < 0.3, expect.closeTo(rise < 0.3 ? rise : 0, 3)]);
  });

  it.each(cross([44, 46], [0.2, 1.5, 8], RATES))('takes a ramp of %i° only if it is within its maxSlope, at %f m/s and %i Hz', (angle, speed, rate) => {
    const world = sceneryOf(kind, [FLOOR, ramp(angle * DEGREE)], { fixedDt: 1 / rate });
    const hero = world.addCharacter({ position: [-0.2, 0, 0.1], walkVelocity: [speed, 0, 0] });
    run(world, 1 / speed);
    const from = hero.position;
    run(world, 1);
    expect(hero.position.distanceTo(from)).toBeCloseTo(angle < 45 ? speed : 0, 2);
    expect(angle < 45 || Math.abs(hero.position.y) < 1e-3).toBe(true);
  });

  it.each([10, 30, 44])('lands on %i° where it fell, stands there without sleep, and slides off what is steeper', (angle) => {
    const world = sceneryOf(kind, [ramp(angle * DEGREE, [-10, -10 * Math.tan(angle * DEGREE), 0])], { sleep: false });
    const hero = world.addCharacter({ position: [0, 1.5, 0] });
    run(world, 1);
    const from = hero.position;
    expect(Math.abs(from.x)).toBeLessThan(0.01);
    expect(worst(world, 10, () => hero.position.distanceTo(from))).toBeLessThan(1e-3);
    expect(hero.ground.normal.y).toBeCloseTo(Math.cos(angle * DEGREE), 4);
    hero.maxSlope = (angle - 2) * DEGREE;
    run(world, 1);
    expect([hero.ground, hero.position.distanceTo(from)]).toEqual([null, expect.closeTo((G * Math.sin(angle * DEGREE)) / 2, 1)]);
  });

  it.each(cross(['a crest', 'a slope', 'stairs'], [1.5, 8], RATES))('stays on the ground down %s at %f m/s and %i Hz', (way, speed, rate) => {
    const down = ramp(30 * DEGREE, [0, 0, 0], -40);
    const boxes = { 'a crest': [down, ramp(-30 * DEGREE)], 'a slope': [down, slab([0, -1, -30], [9, 0, 30])], stairs: [FLOOR, ...stairs(10, 0.18, 0.28)] }[way];
    const world = sceneryOf(kind, boxes, { fixedDt: 1 / rate });
    const hero = world.addCharacter({ position: [3.07, { 'a crest': -1.5, 'a slope': 0, stairs: 1.8 }[way], 0] });
    run(world, 0.5);
    hero.walkVelocity = [-speed, 0, 0];
    expect(secondsUntil(world, 7 / speed, () => hero.ground === null)).toBe(Infinity);
    expect(hero.position.x).toBeLessThan(-2.5);
  });

  it.each([0, 0.03, 0.07, 0.11])('falls freely off a ledge of 2 m (%f)', (offset) => {
    const world = sceneryOf(kind, [FLOOR, slab([-9, 0, -9], [0, 2, 9])]);
    const hero = world.addCharacter({ position: [-1 - offset, 2, 0], walkVelocity: [8, 0, 0] });
    secondsUntil(world, 1, () => hero.ground === null);
    expect(Math.abs(secondsUntil(world, 2, () => hero.ground !== null) - Math.sqrt(4 / G))).toBeLessThan(0.03);
  });

  it.each(RATES)('jumps as high as its speed gives at %i Hz, and not again in the air', (rate) => {
    const world = sceneryOf(kind, [FLOOR], { fixedDt: 1 / rate });
    const hero = world.addCharacter();
    expect([hero.jump(5), hero.jump(5), hero.ground]).toEqual([true, false, null]);
    expect(worst(world, 1.2, () => hero.position.y)).toBeCloseTo(25 / (2 * G), 2);
    expect([hero.ground.normal.y, hero.position.y]).toEqual([1, expect.closeTo(0, 3)]);
  });

  it('falls back at once from a ceiling', () => {
    const world = sceneryOf(kind, [FLOOR, slab([-5, 2.1, -5], [5, 3, 5])]);
    const hero = world.addCharacter();
    hero.jump(5);
    const rising = (5 - Math.sqrt(25 - 2 * G * 0.3)) / G;
    expect(Math.abs(secondsUntil(world, 1, () => hero.ground !== null) - rising - Math.sqrt(0.6 / G))).toBeLessThan(0.02);
  });

  it.each(cross([30, 90, 150], [0, 0.1]))('is still in a corner of %i°, and leaves it in one tick (%f)', (angle, aside) => {
    const walls = [-1, 1].map((side) => {
      const quaternion = Quat.fromAxisAngle([0, 1, 0], (side * angle * DEGREE) / 2);
      return { size: [12, 6, 1], quaternion, position: quaternion.rotate([-5, 3, side * 0.5]) };
    });
    const world = sceneryOf(kind, [FLOOR, ...walls]);
    const hero = world.addCharacter({ position: [-3, 0, aside], walkVelocity: [4, 0, aside] });
    run(world, 2);
    const { x, z } = hero.position;
    expect(x).toBeCloseTo(-0.3 / Math.sin((angle * DEGREE) / 2), 2);
    let jumps = 0;
    expect(worst(world, 5, () => ((jumps += hero.jump(4)), Math.hypot(hero.position.x - x, hero.position.z - z)))).toBeLessThan(1e-3);
    hero.walkVelocity = [-2, 0, 0];
    world.tick();
    expect([jumps > 4, hero.position.x - x]).toEqual([true, expect.closeTo(-2 / 60, 3)]);
  });

  it('stands, walks and jumps in a trough of two steep slopes', () => {
    const world = sceneryOf(kind, [ramp(60 * DEGREE), ramp(-60 * DEGREE, [0, 0, 0], -40)]);
    const hero = world.addCharacter({ position: [0.2, 2, 0] });
    run(world, 1.5);
    hero.walkVelocity = [0.5, 0, 2];
    expect(secondsUntil(world, 2, () => hero.ground === null)).toBe(Infinity);
    expect(hero.position.toArray()).toEqual([expect.closeTo(0, 2), expect.closeTo(0.3, 2), expect.closeTo(4, 1)]);
    expect(hero.jump(3)).toBe(true);
  });

  it('cannot jump its way up a steep slope', () => {
    const world = sceneryOf(kind, [FLOOR, ramp(60 * DEGREE)]);
    const hero = world.addCharacter({ position: [-1, 0, 0], walkVelocity: [6, 0, 0] });
    expect(worst(world, 8, () => (hero.jump(4), hero.position.y))).toBeLessThan(16 / (2 * G) + 0.05);
  });

  it('crouches under a beam, and stands up as soon as there is room', () => {
    const world = sceneryOf(kind, [FLOOR, slab([0, 1.2, -5], [2, 3, 5])]);
    const hero = world.addCharacter({ position: [-1, 0, 0], walkVelocity: [2, 0, 0] });
    expect(run(world, 1) && hero.position.x).toBeCloseTo(-0.3, 3);
    hero.height = 1;
    run(world, 0.5);
    hero.height = 1.8;
    expect(hero.currentHeight).toBe(1);
    secondsUntil(world, 2, () => hero.currentHeight === 1.8);
    expect(hero.position.toArray()).toEqual([expect.closeTo(2.34, 1), expect.closeTo(0, 3), expect.closeTo(0, 3)]);
  });

  it.each([
    [0.1, -0.3],
    [0.35, 0.7],
    [-0.2, -0.3],
  ])('comes out of a wall by the nearest way, with no speed (%f)', (x, outside) => {
    const world = sceneryOf(kind, [FLOOR, slab([0, 0, -5], [0.4, 4, 5])]);
    const hero = world.addCharacter({ position: [x, 0, 0] });
    expect(worst(world, 0.5, () => hero.velocity.length())).toBeLessThan(1e-3);
    expect(hero.position.distanceTo([outside, 0, 0])).toBeLessThan(0.08);
  });
});

describe('a character', () => {
  it.each([1, 6])('walks up and down steps of voxels at %f m/s, and stops at their walls', (speed) => {
    const world = new World();
    const top = (i) => (i > 30 ? 20 : Math.max(0, Math.min(i >> 1, 10 - (i >> 1))));
    world.addBody({ type: 'static', shape: new Voxels({ size: 0.25, solid: (i, j) => j < top(i) }) });
    const hero = world.addCharacter({ position: [-1, 0, 0.1], walkVelocity: [speed, 0, 0.1] });
    expect(worst(world, 9 / speed, () => (hero.ground ? hero.position.y : Infinity))).toBeCloseTo(1.25, 2);
    expect([hero.position.x, hero.position.y]).toEqual([expect.closeTo(31 * 0.25 - 0.3, 2), expect.closeTo(0, 2)]);
  });

  it.each([1, 2, 3])('keeps to the hills of a height field, at its speed (%i)', (seed) => {
    const world = new World();
    const heights = Array.from({ length: 81 * 81 }, (_, i) => 0.6 * Math.sin(0.3 * (i % 81) + seed) * Math.cos(0.25 * Math.floor(i / 81)));
    world.addBody({ type: 'static', shape: { type: 'heightfield', heights, columns: 81, rows: 81, size: [40, 40] } });
    const hero = world.addCharacter({ position: [-15, -1, -3 * seed] });
    run(world, 1);
    hero.walkVelocity = new Vec3(4, 0, seed).normalize().scale(6);
    let [last, way] = [hero.position, 0];
    expect(secondsUntil(world, 4, () => ((way += hero.position.distanceTo(last)), (last = hero.position), hero.ground === null))).toBe(Infinity);
    expect(way / 24).toBeCloseTo(1, 1);
  });

  it('steps over a log, and follows a signed distance', () => {
    const world = new World();
    const bounds = { min: [-20, -5, -20], max: [20, 5, 20] };
    world.addBody({ type: 'static', shape: { type: 'custom', bounds, distance: (x, y) => (y - 0.1 * x) / Math.sqrt(1.01) } });
    world.addBody({
      type: 'static',
      shape: { type: 'cylinder', radius: 0.12, length: 4 },
      position: [2, 0.32, 0],
      quaternion: Quat.fromAxisAngle([1, 0, 0], Math.PI / 2),
    });
    const hero = world.addCharacter({ position: [0, 0.2, 0], walkVelocity: [2, 0, 0] });
    run(world, 3);
    expect([hero.position.x > 5.5, hero.position.y - 0.1 * hero.position.x]).toEqual([true, expect.closeTo(0, 2)]);
  });

  it('walks round a small planet when its up is written', () => {
    const world = new World();
    world.addBody({ type: 'static', shape: { type: 'sphere', radius: 5 } });
    const hero = world.addCharacter({ position: [0, 5, 0] });
    const steer = () => {
      hero.up = hero.position;
      hero.walkVelocity = hero.up.cross([0, 0, 4]);
    };
    expect(secondsUntil(world, Math.PI * 1.25, () => (steer(), hero.ground === null))).toBe(Infinity);
    expect(hero.position.distanceTo([0, -5, 0])).toBeLessThan(1);
    hero.walkVelocity = [0, 0, 0];
    hero.jump(3);
    expect(worst(world, 1, () => hero.position.length() - 5)).toBeCloseTo(9 / (2 * G), 1);
    expect(hero.ground).not.toBe(null);
  });

  it('goes the same way at any frame rate', () => {
    const [slow, fast] = [20, 144].map((rate) => {
      const world = sceneryOf('boxes', [FLOOR, ...stairs(5, 0.2, 0.3)]);
      world.addCharacter({ position: [-1, 0, 0], walkVelocity: [2, 0, 1] });
      while (world.tickCount < 120) world.step(1 / rate);
      return world.hash();
    });
    expect(fast).toBe(slow);
  });
});
