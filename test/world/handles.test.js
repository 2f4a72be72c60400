import { chain, gridCloth, Quat, randomPile, sandbox, World } from 'tautline';
import { describe, expect, it } from 'vitest';
import { addStatic, G, hang, run } from '../support/scenes.js';

const plain = (value) => value?.toArray?.() ?? value;

describe('every option is a property', () => {
  const material = { friction: 0.1, restitution: 0.3, layer: 6, mask: 0xf0000001, group: -3, enabled: false, color: 0x123456, name: 'it', userData: { hp: 1 } };
  const anchor = (world) => addStatic(world, { type: 'plane' });
  it.each([
    [
      'World',
      (options) => new World(options),
      {
        gravity: [1, 2, 3],
        fixedDt: 0.01,
        maxTicks: 2,
        substeps: 3,
        iterations: 4,
        damping: 0.5,
        ground: { height: 1, friction: 0.2, restitution: 0.1 },
        sleep: false,
        wind: [4, 0, 0],
      },
    ],
    [
      'Particle',
      (options) => new World().addParticle({ position: [0, 0], ...options }),
      { position: [0.1, 0.2, 0.3], velocity: [0.4, 0.5, 0.6], radius: 0.3, mass: 0.7, gravityScale: -0.1, ...material },
    ],
    ['Body', (options) => addStatic(new World(), { type: 'plane' }, options), { position: [0.1, 0.2, 0.3], quaternion: [0, 0.6, 0, 0.8], ...material }],
    [
      'Constraint',
      (options, world = new World()) => world.addConstraint(anchor(world), anchor(world), options),
      {
        restLength: 0.3,
        compliance: 0.1,
        damping: 0.2,
        slack: true,
        breakForce: 0.7,
        anchorA: [1, 2, 3],
        anchorB: [4, 5, 6],
        collide: false,
        name: 'it',
        userData: 0,
      },
    ],
  ])('of a %s', (_, make, options) => {
    for (const thing of [make(options), Object.assign(make(), options)]) {
      expect(Object.fromEntries(Object.keys(options).map((key) => [key, plain(thing[key])]))).toEqual(options);
    }
  });

  it('with its default', () => {
    const { world, bob, link } = hang();
    expect(world).toMatchObject({ fixedDt: 1 / 60, maxTicks: 8, substeps: 'auto', iterations: 'auto', damping: 0, ground: false, sleep: true, time: 0 });
    expect(bob).toMatchObject({
      radius: 0.1,
      mass: 1,
      pinned: false,
      friction: 0.5,
      restitution: 0,
      gravityScale: 1,
      group: 0,
      enabled: true,
      sleeping: false,
    });
    expect(link).toMatchObject({ a: null, restLength: 1, length: 1, strain: 0, tension: 0, compliance: 0, slack: false, breakForce: Infinity, collide: true });
  });
});

describe('a removed handle', () => {
  it('keeps its name and data, and cannot reach the one that follows it', () => {
    const world = new World({ gravity: [0, 0, 0] });
    const a = world.addParticle({ position: [0, 0, 0], name: 'A', userData: 7 });
    world.remove(a);
    world.remove(a);
    const b = world.addParticle({ position: [1, 0, 0], name: 'A' });
    const uses = [
      () => a.position,
      () => (a.mass = 9),
      () => a.applyImpulse([1, 0, 0]),
      () => a.applyForce([1, 0, 0]),
      () => a.index,
      () => a.color,
      () => (a.name = 'B'),
    ];
    for (const use of uses) expect(use).toThrow('The Particle "A" was removed');
    world.remove(a);
    run(world, 0.1);
    expect([a.removed, a.name, a.userData]).toEqual([true, 'A', 7]);
    expect([b.removed, b.mass, b.position.x, world.find('A') === b]).toEqual([false, 1, 1, true]);
  });

  it.each(['remove', 'clear', 'dispose'])('refuses every getter after %s', (how) => {
    const world = new World();
    const cloth = gridCloth(world, { columns: 2, rows: 2 });
    const things = [cloth.particles[0], cloth.constraints[0], cloth.surfaces[0], addStatic(world, { type: 'plane' }), cloth];
    for (const thing of things) world[how](thing);
    for (const thing of things) {
      const getters = Object.entries({ ...Object.getOwnPropertyDescriptors(Object.getPrototypeOf(thing)), ...Object.getOwnPropertyDescriptors(thing) }).filter(
        ([, { get }]) => get,
      );
      expect([thing.removed, getters.length > 1]).toEqual([true, true]);
      for (const [key] of getters) expect(() => thing[key], key).toThrow(/was removed/);
    }
  });

  it('takes its constraints with it', () => {
    const world = new World();
    const body = addStatic(world, { type: 'sphere', radius: 1 });
    const rope = chain(world, { from: { body, anchor: [0, -1, 0] }, to: [0, -4, 0], count: 4 });
    world.remove(rope.particles[2]);
    expect(world.constraints).toHaveLength(2);
    world.remove(body);
    expect(rope.constraints.map((link) => link.b.index)).toEqual([1]);
    run(world, 1);
    expect(rope.first.velocity.y).toBeCloseTo(-G, 2);
  });
});

describe('a list', () => {
  it('never changes once obtained', () => {
    const { world } = sandbox();
    const before = world.particles;
    expect(world.particles).toBe(before);
    for (const particle of world.particles) world.remove(particle);
    expect([before.length, world.particles.length, world.constraints.length]).toEqual([86, 0, 0]);
    expect(() => before.pop()).toThrow(TypeError);
  });

  it('agrees with index and with the bulk reads, after removals', () => {
    const { world } = sandbox();
    for (const particle of world.particles) if (particle.index % 3 === 1) world.remove(particle);
    run(world, 0.2);
    expect(world.particles.map((particle) => particle.index)).toEqual([...world.particles.keys()]);
    expect([...world.readPositions()]).toEqual(world.particles.flatMap(({ position }) => position.toArray().map(Math.fround)));
    const longer = new Float64Array(1000).fill(7);
    expect(world.readVelocities(longer)).toBe(longer);
    expect([...longer.slice(0, 3 * world.particles.length + 1)]).toEqual([...world.particles.flatMap(({ velocity }) => velocity.toArray()), 7]);
  });
});

it('finds things by name, as names change', () => {
  const { world, bob, link } = hang({ name: '__proto__' });
  expect(world.find('__proto__')).toBe(link);
  link.name = undefined;
  bob.name = '__proto__';
  expect(world.find('__proto__')).toBe(bob);
  expect(world.find('toString')).toBeUndefined();
});

it('runs a cleared world as a new one, with its options', () => {
  const [used, fresh] = [0, 1].map(() => new World({ ground: true, damping: 0.1 }));
  chain(used, { name: 'pile' });
  run(used, 1).clear();
  for (const world of [used, fresh]) randomPile(world, { name: 'pile' });
  expect(run(used, 2).hash()).toBe(run(fresh, 2).hash());
});

it('allows any clean-up after dispose, and nothing else', () => {
  const { world, bob } = hang();
  const unsubscribe = world.on('break', () => {});
  world.dispose();
  for (const cleanUp of [() => world.dispose(), () => world.clear(), () => world.remove(bob), unsubscribe]) expect(cleanUp).not.toThrow();
  for (const use of [
    () => world.step(1),
    () => world.particles,
    () => world.addParticle({ position: [0, 0] }),
    () => world.hash(),
    () => chain(world),
    () => bob.mass,
  ]) {
    expect(use).toThrow(/disposed/);
  }
});

it('freezes a disabled particle with its state, and rests its constraints', () => {
  const { world, bob } = hang();
  const below = world.addParticle({ position: [0, -2, 0] });
  world.addConstraint(bob, below);
  bob.velocity = [1, 0, 0];
  bob.enabled = false;
  run(world, 0.5);
  expect([bob.position.toArray(), bob.velocity.x]).toEqual([[0, -1, 0], 1]);
  expect(below.velocity.y).toBeCloseTo(-G / 2, 3);
  bob.enabled = true;
  world.tick();
  expect(bob.position.distanceTo(below.position)).toBeCloseTo(1, 3);
});

it('moves an anchor with its body', () => {
  const world = new World({ damping: 5 });
  const body = addStatic(world, { type: 'box', size: [2, 0.2, 0.2] });
  const bob = world.addParticle({ position: [1, -1, 0] });
  world.addConstraint(body, bob, { anchorA: [1, 0, 0] });
  run(world, 1);
  body.quaternion = Quat.fromAxisAngle([0, 1, 0], Math.PI / 2);
  body.position = [0, 5, 0];
  run(world, 8);
  expect(bob.position.equals([0, 4, -1], 0.002)).toBe(true);
  expect(body.worldToLocal(bob.position).equals([1, -1, 0], 0.002)).toBe(true);
});

it('places each shape of a body, with its own material', () => {
  const world = new World();
  const shape = { type: 'box', size: [1, 1, 1] };
  addStatic(world, undefined, {
    position: [0, 1, 0],
    quaternion: [0, 0, 1, 0],
    shapes: [
      { shape, position: [2, 1, 0], restitution: 1 },
      { shape, position: [-2, 0, 0] },
    ],
  });
  const [bouncing, resting] = [-2, 2].map((x) => world.addParticle({ position: [x, 3, 0] }));
  run(world, 1.4);
  expect(bouncing.position.y).toBeCloseTo(3, 1);
  expect(resting.position.y).toBeCloseTo(1.6, 4);
});

describe('the hash', () => {
  it.each([
    ({ bob }) => (bob.position = [0, -1, Number.MIN_VALUE]),
    ({ bob }) => (bob.velocity = [1e-300, 0, 0]),
    ({ bob }) => (bob.mass = 1 + Number.EPSILON),
    ({ bob }) => (bob.pinned = true),
    ({ link }) => (link.slack = true),
    ({ link }) => (link.anchorA = [1, 0, 0]),
    ({ world }) => (world.ground = true),
    ({ world }) => addStatic(world, { type: 'plane' }),
  ])('changes with %s', (change) => {
    const scene = hang();
    change(scene);
    expect(scene.world.hash()).not.toBe(hang().world.hash());
  });

  it('is not changed by reading and listening', () => {
    const [quiet, watched] = [0, 1].map(() => sandbox({ seed: 4 }).world);
    const [, cloth] = [quiet, watched].map((world) => gridCloth(world, { columns: 6, rows: 6 }));
    for (const event of ['beforeTick', 'afterTick'])
      watched.on(event, () => [watched.energy(), watched.hash(), watched.readConstraintLines(), cloth.readNormals()]);
    expect(run(watched, 2).hash()).toBe(run(quiet, 2).hash());
  });
});
