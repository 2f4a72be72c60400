import fc from 'fast-check';
import { limits, World } from 'tautline';
import { exportLua } from 'tautline/lua';
import { describe, expect, it } from 'vitest';
import { circle, labText, run, ticks } from '../support/lua.js';

const BALL = { type: 'sphere', radius: 0.5 };
const rebuilt = async (world) => (await run(exportLua(world))).world;

function expectAlike(copy, world, tolerance) {
  expect(copy.bodies).toHaveLength(world.bodies.length);
  world.bodies.forEach((body, i) => {
    const twin = copy.bodies[i];
    for (const key of ['type', 'name', 'color', 'sensor', 'shape', 'mass', 'friction', 'restitution', 'lockRotation']) expect(twin[key]).toEqual(body[key]);
    for (const read of [(b) => b.localToWorld([1, 2, 3]), (b) => b.velocityAt([1, 2, 3])]) expect(read(twin).distanceTo(read(body))).toBeLessThan(tolerance);
  });
}

describe('exportLua', () => {
  it('writes one add_shapes call with "Circle" and "Rect", and then GRAVITY', async () => {
    const { world } = await run(`GRAVITY = 3 ${circle('y = 2')} add_shape{shape = "rect", x = 5, y = 6, w = 2, h = 1, status = "static", collision = false}`);
    expect(exportLua(world).split('\n')).toEqual([
      'add_shapes(',
      '  {shape = "Circle", r = 1, x = 0, y = 2, mass = 1, elasticity = 0.2, friction = 0.5},',
      '  {shape = "Rect", w = 2, h = 1, x = 5, y = 6, mass = 1, elasticity = 0.2, friction = 0.5, status = "static", collision = "false"}',
      ')',
      'GRAVITY = 3',
      '',
    ]);
  });

  it.each(['grid', 'integration', 'collision', 'gravitation', 'flappy'])('holds a moment of the lab %s', async (name) => {
    const { world } = await run(labText(name), 200, { onPrint() {} });
    expectAlike(await rebuilt(world), world, 1e-4);
  });

  it('holds solid bodies, constraints and joints, which then move alike', async () => {
    const world = new World();
    const arm = world.addBody({ shape: { type: 'box', size: [2, 0.2, 0.4] }, position: [1, 0, 1], quaternion: [0, 0.6, 0, 0.8], angularVelocity: [0, 1, 0] });
    const hand = world.addBody({ shape: { type: 'capsule', radius: 0.2, length: 1 }, position: [1, -2, 2], velocity: [1, 2, 3], color: 0xff8800 });
    world.addJoint(null, arm, {
      type: 'hinge',
      anchor: [0, 0, 1],
      axis: [0, 1, 1],
      limits: [-1, 0.2],
      motor: { mode: 'velocity', target: 1, maxEffort: 900 },
      name: 'pin',
    });
    world.addConstraint(arm, hand, { anchorA: [1, 0, 0.1], anchorB: [0, 0.5, 0], compliance: 0.001, damping: 3, slack: true, breakForce: 1e6 });
    const copy = await rebuilt(world);
    for (const each of [world, copy]) ticks(each, 30);
    expectAlike(copy, world, 1e-2);
    expect(copy.find('pin').position).toBeCloseTo(world.find('pin').position, 3);
  });

  it('holds the smallest shapes', async () => {
    const world = new World();
    const least = limits.leastSize;
    for (const shape of [
      { type: 'capsule', radius: least, length: 0 },
      { type: 'box', size: [least, least, least] },
    ])
      world.addBody({ shape, mass: 1 });
    expectAlike(await rebuilt(world), world, 1e-9);
  });

  it('keeps any name as text', () =>
    fc.assert(
      fc.asyncProperty(
        fc.oneof(fc.string({ unit: 'binary', minLength: 1 }), fc.constantFrom('"} error() --', '\\', '\n1', '\u00001', 'Infinity')),
        async (name) => {
          const world = new World();
          world.addBody({ shape: BALL, name });
          expect((await rebuilt(world)).bodies[0].name).toBe(name);
        },
      ),
      { seed: 1, numRuns: 40 },
    ));

  it.each([0, 200, 201, 3000])('holds %i shapes, although a call of Lua takes few arguments', async (count) => {
    const { world } = await run(`for i = 1, ${count} do ${circle('x = 3 * i')} end`);
    expect((await rebuilt(world)).bodies).toHaveLength(count);
  });

  it.each([
    ['particles', (world) => world.addParticle({ position: [0, 0, 0] })],
    ["the world's ground", (world) => (world.ground = true)],
    ['gravity that is not along y', (world) => (world.gravity = [1, 0, 0])],
    ['the plane shape of bodies[0]', (world) => world.addBody({ type: 'static', shape: { type: 'plane' } })],
    ['the shapes of the body "pair"', (world) => world.addBody({ shapes: [{ shape: BALL }, { shape: BALL, position: [1, 0, 0] }], name: 'pair' })],
    ['the gravityScale of', (world) => world.addBody({ shape: BALL, gravityScale: 2 })],
    ['the lockRotation of', (world) => world.addBody({ shape: BALL, lockRotation: true })],
    ['the inertia of', (world) => world.addBody({ shape: BALL, inertia: [1, 2, 2] })],
    ['the inertiaProducts of', (world) => world.addBody({ shape: BALL, inertiaProducts: [0.01, 0, 0] })],
    ['the shapes of the body "ice"', (world) => world.addBody({ shapes: [{ shape: BALL, slick: true }], name: 'ice' })],
    ['a pair that setCollision', (world) => world.setCollision(world.addBody({ shape: BALL }), world.addBody({ shape: BALL }), false)],
    ['a collider', (world) => world.setCollider('sphere', 'box', () => {})],
    ['the userData of', (world) => world.addBody({ shape: BALL, userData: { lives: 3 } })],
    ['the name of', (world) => world.addBody({ shape: BALL, name: 'x'.repeat(2000) })],
  ])('refuses %s', (what, build) => {
    const world = new World();
    build(world);
    expect(() => exportLua(world)).toThrow(`a script cannot hold ${what}`);
  });
});
