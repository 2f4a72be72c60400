import fc from 'fast-check';
import { gridCloth, World } from 'tautline';
import { Voxels } from 'tautline/streaming';
import { describe, expect, it } from 'vitest';
import { busyWorld, follow, logEvents, outline } from '../support/history.js';
import { play, PROGRAMS } from '../support/programs.js';

const BALL = { type: 'sphere', radius: 0.5 };

describe('a snapshot amid contacts, sleepers, torn cloth and reused ids', () => {
  it('gives the same hash and events on every later tick, each time that it is restored', () => {
    const world = busyWorld();
    // The net has torn off its pins. These two vertices tear it again.
    for (const [column, x] of [
      [3, -10],
      [8, 10],
    ])
      Object.assign(world.find('net').at(column, 6), { mass: 20, velocity: [x, 2, 0] });
    const log = logEvents(world);
    const vertices = world.find('net').particles.length;
    expect(vertices).toBeGreaterThan(12 * 12);
    expect(world.find('stacked 2').sleeping).toBe(true);
    const [snapshot, before] = [world.snapshot(), outline(world)];
    const original = follow(world, log, 150);
    const kinds = new Set(original.flatMap((tick) => tick.slice(2).map((event) => event.split(' ')[0])));
    expect([...kinds].sort()).toEqual(['break', 'contactBegin', 'contactEnd', 'sensorEnter', 'sensorExit', 'sleep', 'tear', 'wake']);
    for (const meddle of [() => {}, () => world.remove(world.find('net')), () => gridCloth(world, { columns: 60, rows: 60 }), () => world.clear()]) {
      meddle();
      log.length = 0;
      world.restore(snapshot);
      expect(log).toEqual([]);
      expect(outline(world)).toBe(before);
      expect(follow(world, log, 150)).toEqual(original);
    }
  });

  it('does not change the world that it is taken of', () => {
    const [plain, watched] = [busyWorld(), busyWorld()];
    for (const name of ['beforeTick', 'contactBegin', 'tear', 'afterTick']) watched.on(name, () => watched.snapshot());
    expect(follow(watched, [], 40)).toEqual(follow(plain, [], 40));
  });

  it('gives listeners that came after it the events that follow it', () => {
    const [world, twin] = [busyWorld(), busyWorld()];
    const snapshot = world.snapshot();
    const log = logEvents(world);
    follow(world, log, 50);
    world.restore(snapshot);
    expect(follow(world, log, 100)).toEqual(follow(twin, logEvents(twin), 100));
  });
});

describe.each(PROGRAMS)('a random program %s', (_, program, runs) => {
  it('goes on from a snapshot as it did, whatever was done in between', () => {
    const replays = (calls) => {
      const [first, second, detour] = [calls.slice(0, 20), calls.slice(20, -8), calls.slice(-8)];
      const world = new World();
      const log = logEvents(world);
      const story = (part) => {
        const told = [];
        log.length = 0;
        // The accumulator is not restored, so frames become ticks.
        const ticked = part.map((call) => (call[0] === 'step' ? ['ticks', 1] : call));
        play(world, ticked, () => told.push(world.hash(), world.time, ...log.splice(0)));
        return [...told, outline(world)];
      };
      story(first);
      const early = world.snapshot();
      const original = story(second);
      const late = world.snapshot();
      const ending = story(detour);
      world.restore(early);
      story(detour);
      world.restore(early);
      expect(story(second)).toEqual(original);
      world.restore(early);
      world.restore(late);
      expect(story(detour)).toEqual(ending);
    };
    fc.assert(fc.property(program, replays), { ...runs, numRuns: Math.ceil(runs.numRuns / 3) });
  });
});

describe('restore', () => {
  it('revives the handles of then, with their names, and removes later ones even if their ids come back', () => {
    const world = new World();
    const old = world.addBody({ shape: BALL, name: 'ball', position: [1, 2, 3], color: 1, userData: 'first' });
    const snapshot = world.snapshot();
    Object.assign(old, { name: 'renamed', color: 2, mass: 7, userData: 'second' });
    world.remove(old);
    const later = world.addBody({ shape: BALL, name: 'ball' });
    const list = world.bodies;
    world.restore(snapshot);
    expect([old.removed, old.name, old.color, old.position.toArray(), old.userData]).toEqual([false, 'ball', 1, [1, 2, 3], 'second']);
    expect(old.mass).toBeCloseTo((1000 * Math.PI) / 6, 9);
    expect([world.find('ball'), world.find('renamed'), list[0]]).toEqual([old, undefined, later]);
    expect(world.bodies[0]).toBe(old);
    world.remove(old);
    world.addBody({ shape: BALL });
    world.remove(later);
    expect([later.removed, later.name, world.bodies.length]).toEqual([true, 'ball', 1]);
    expect(() => later.position).toThrow('was removed');
  });

  it('keeps the lists and the indices that did not change, and renews the others', () => {
    const world = new World();
    const cloth = gridCloth(world, { columns: 4, rows: 4 });
    const read = () => [world.particles, cloth.particles, cloth.indices];
    const snapshot = world.snapshot();
    const before = read();
    world.tick();
    world.restore(snapshot);
    read().forEach((list, i) => expect(list).toBe(before[i]));
    world.remove(cloth.particles[5]);
    expect(cloth.indices.length).toBeLessThan(before[2].length);
    world.restore(snapshot);
    expect(read().map((list) => list.length)).toEqual([16, 16, 54]);
  });

  it('goes forward to a surface that has lost a particle, from before there was a surface', () => {
    const world = new World();
    const particles = [0, 1, 2, 3].map((i) => world.addParticle({ position: [i & 1, i >> 1, 0] }));
    const early = world.snapshot();
    const surface = world.addSurface({ particles, indices: [0, 1, 2, 2, 1, 3] });
    world.remove(particles[3]);
    const late = world.snapshot();
    const drawn = surface.readVertices();
    world.restore(early);
    world.restore(late);
    expect(surface.readVertices()).toEqual(drawn);
  });

  it('brings back the options and the time, and leaves the accumulator alone', () => {
    const world = new World({ fixedDt: 0.1, ground: true });
    world.step(0.225);
    const snapshot = world.snapshot();
    Object.assign(world, { gravity: [1, 0, 0], ground: false });
    world.step(0.35);
    world.restore(snapshot);
    expect([snapshot.tickCount, world.tickCount, world.time, world.gravity.y, world.ground.height]).toEqual([2, 2, 0.2, -9.81, 0]);
    expect(world.alpha).toBeCloseTo(0.75, 9);
    expect(world.step(0.03)).toBe(1);
  });

  it('keeps a force that a listener gave for one tick', () => {
    const world = new World({ gravity: [0, 0, 0], fixedDt: 0.1 });
    const particle = world.addParticle({ position: [0, 0, 0] });
    let snapshot;
    const stop = world.on('afterTick', () => {
      particle.applyForce([10, 0, 0]);
      snapshot = world.snapshot();
    });
    world.step(0.1);
    stop();
    world.restore(snapshot);
    world.step(0.5);
    expect(particle.velocity.x).toBeCloseTo(10 * 0.1, 5);
  });

  it('takes up a grab of then, and ends a later one', () => {
    const world = new World({ gravity: [0, 0, 0] });
    world.addBody({ shape: BALL });
    const grab = () => world.grab([0, 5, 0], [0, -1, 0]);
    const first = grab();
    const snapshot = world.snapshot();
    first.release();
    const second = grab();
    world.restore(snapshot);
    expect([first.released, second.released]).toEqual([false, true]);
    first.moveTo([2, 0.5, 0]);
    for (let tick = 0; tick < 240; tick++) world.tick();
    expect(first.point.x).toBeCloseTo(2, 2);
  });

  it('watches the custom shapes of then', () => {
    const world = new World();
    const shape = new Voxels({ solid: (i, j) => j === -1 });
    const floor = world.addBody({ type: 'static', shape });
    const ball = world.addBody({ shape: { type: 'sphere', radius: 0.3 }, position: [0.5, 0.3, 0.5] });
    for (let tick = 0; tick < 60; tick++) world.tick();
    const snapshot = world.snapshot();
    world.remove(floor);
    world.restore(snapshot);
    expect(ball.sleeping).toBe(true);
    shape.set(0, -1, 0, false);
    for (let tick = 0; tick < 60; tick++) world.tick();
    expect(ball.position.y).toBeCloseTo(0.3 - 9.81 / 2, 1);
  });

  it('is refused with what is no snapshot of this world, in a listener, in a builder and after dispose', () => {
    const world = new World();
    const snapshot = world.snapshot();
    const particle = world.addParticle({ position: [0, 0, 0] });
    for (const wrong of [undefined, 3, { ...snapshot }, new World().snapshot()]) expect(() => world.restore(wrong)).toThrow('a snapshot of this world');
    expect(() => world.addAssembly({}, () => world.restore(snapshot))).toThrow('addAssembly is building');
    expect(() => world.addAssembly({}, () => world.snapshot())).toThrow('addAssembly is building');
    world.on('afterTick', () => world.restore(snapshot));
    expect(() => world.tick()).toThrow('a listener cannot');
    expect(particle.removed).toBe(false);
    world.dispose();
    expect(() => world.restore(snapshot)).toThrow('disposed');
    expect(() => world.snapshot()).toThrow('disposed');
  });
});
