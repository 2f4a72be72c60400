import { chain, gridCloth, World } from 'tautline';
import { deserialize, serialize } from 'tautline/scene';
import { describe, expect, it } from 'vitest';
import { G, run } from '../support/scenes.js';
import { sphere } from '../support/shapes.js';

const LOADS = {
  particle: (world, options) => world.addParticle({ mass: 70, ...options }),
  body: (world, options) => world.addBody({ shape: sphere(0.3), mass: 70, ...options }),
};

function hang(addLoad, options, worldOptions) {
  const world = new World(worldOptions);
  const load = addLoad(world, { position: [0, -20, 0] });
  return { world, load, line: world.addConstraint(null, load, options) };
}

describe.each(Object.entries(LOADS))('a %s on a constraint', (_, addLoad) => {
  it.each([30, 50, 60, 144])('takes the speed at which restLength is written, at %d frames a second', (rate) => {
    for (const [speed, slack] of [
      [0.2, false],
      [3, true],
      [8, false],
      [-2, true],
    ]) {
      const { world, load, line } = hang(addLoad, { slack });
      for (let frame = 1; frame <= 1.5 * rate; frame++) {
        line.restLength -= speed / rate;
        world.step(1 / rate);
        expect(line.restLength).toBeCloseTo(20 - (speed * frame) / rate, 9);
        if (frame < rate) continue;
        expect(load.velocity.y).toBeCloseTo(speed, 2);
        expect(-load.position.y).toBeCloseTo(20 - speed * world.time, 3);
        expect(line.tension / (70 * G)).toBeCloseTo(1, 1);
      }
    }
  });

  it.each(['beforeTick', 'afterTick'])('does so when it is written in %s, with two ticks in a frame', (event) => {
    const { world, load, line } = hang(addLoad);
    world.on(event, (dt) => (line.restLength -= 3 * dt));
    const speeds = [];
    world.on('afterTick', () => speeds.push(load.velocity.y));
    for (let frame = 0; frame < 30; frame++) world.step(1 / 30);
    for (const speed of speeds.slice(30)) expect(speed).toBeCloseTo(3, 2);
  });

  it.each([2, 5, 9])('flies on by v² / 2g when the reeling of a string at %d m/s ends', (speed) => {
    const { world, load, line } = hang(addLoad, { slack: true });
    run(world, 1, () => (line.restLength -= speed / 60));
    world.tick();
    const start = load.position.y;
    let top = start;
    run(world, 1, () => (top = Math.max(top, load.position.y)));
    expect((top - start) / (speed ** 2 / (2 * G))).toBeCloseTo(1, 1);
  });

  it('stops with a rod', () => {
    const { world, load, line } = hang(addLoad);
    run(world, 1, () => (line.restLength -= 4 / 60));
    run(world, 0.1);
    expect([load.velocity.y, load.position.y]).toEqual([expect.closeTo(0, 2), expect.closeTo(-16, 3)]);
  });

  it('keeps its angular momentum as it is drawn in', () => {
    const { world, load, line } = hang(addLoad, {}, { gravity: [0, 0, 0] });
    load.velocity = [3, 0, 0];
    run(world, 3, () => (line.restLength -= 4 / 60));
    expect(load.position.cross(load.velocity).z / 60).toBeCloseTo(1, 1);
    expect(load.velocity.dot(load.position.normalize())).toBeCloseTo(-4, 1);
  });

  it.each([0.05, 0.4, 3, 19])('gets no speed from one change of %d m', (change) => {
    for (const rate of [20, 60, 144]) {
      const { world, load, line } = hang(addLoad, { slack: true }, { gravity: [0, 0, 0] });
      world.tick();
      line.restLength -= change;
      for (let frame = 0; frame < 9; frame++) world.step(1 / rate);
      expect([load.velocity.length(), load.position.y]).toEqual([expect.closeTo(0, 2), expect.closeTo(change - 20, 1)]);
    }
  });

  it('gets no more from a large change in the midst of reeling, or from reaching a length of 0', () => {
    const { world, load, line } = hang(addLoad);
    let fastest = 0;
    for (let tick = 0; tick < 240; tick++) {
      line.restLength = Math.max(0, line.restLength - (tick === 60 ? 10 : 4 / 60));
      world.tick();
      fastest = Math.max(fastest, load.velocity.length());
    }
    expect(fastest).toBeCloseTo(4, 1);
    expect(load.position.length()).toBeLessThan(1e-3);
  });
});

describe('a constraint that is reeled', () => {
  const CARGO = {
    chain: (world) => chain(world, { from: [0, -20, 0], to: [0, -22, 0], count: 14, pinned: 'none' }).particles,
    cloth: (world) => {
      const { particles } = gridCloth(world, { columns: 5, rows: 5 });
      for (const particle of particles) Object.assign(particle, { pinned: false, position: particle.position.add([0, -20, 0]) });
      return particles;
    },
  };

  it.each(Object.keys(CARGO))('lifts a %s at its speed', (name) => {
    const world = new World({ damping: 2 });
    const particles = CARGO[name](world);
    const pin = world.addParticle({ position: particles[0].position.add([0, 15, 0]), pinned: true });
    const line = world.addConstraint(pin, particles[0]);
    run(world, 5, () => (line.restLength -= 2 / 60));
    for (const { velocity } of particles) expect(Math.abs(velocity.y - 2)).toBeLessThan(0.1);
  });

  it('gives its speed within a web too dense for the direct solver', () => {
    const world = new World({ gravity: [0, 0, 0] });
    const corners = Array.from({ length: 12 }, (_, i) => world.addParticle({ position: [Math.cos(i), Math.sin(i), Math.sin(3.7 * i)], mask: 0 }));
    corners.forEach((a, i) => corners.slice(i + 1).forEach((b) => world.addConstraint(a, b)));
    const sizes = world.constraints.map(({ restLength }) => restLength);
    const [a, b] = corners;
    let tick = 0;
    run(world, 1, () => {
      tick++;
      world.constraints.forEach((link, i) => (link.restLength = sizes[i] * (1 + tick / 120)));
    });
    expect(a.velocity.sub(b.velocity).dot(a.position.sub(b.position).normalize()) / (sizes[0] / 2)).toBeCloseTo(1, 1);
  });

  it.each([0, 1, 2, 20, 59, 61])('goes on exactly from a snapshot or bytes taken in tick %d', (when) => {
    const { world } = hang(LOADS.body, { slack: true });
    const write = (each) => each.tickCount < 60 && (each.constraints[0].restLength -= 0.07);
    const finish = (each) => {
      while (each.tickCount < 90) {
        each.tick();
        write(each);
      }
      return [each.hash(), each.bodies[0].position];
    };
    for (write(world); world.tickCount < when; write(world)) world.tick();
    const [snapshot, bytes] = [world.snapshot(), serialize(world)];
    const end = finish(world);
    world.restore(snapshot);
    expect([finish(world), finish(deserialize(bytes))]).toEqual([end, end]);
  });

  it('may be removed, or break, while it turns', () => {
    const { world, load, line } = hang(LOADS.body, { breakForce: 70 * G * 1.5 });
    run(world, 0.5, () => line.removed || (line.restLength -= 0.1));
    expect(line.removed).toBe(true);
    const other = world.addConstraint(null, load);
    run(world, 0.5, () => (other.restLength -= 0.1));
    other.restLength -= 0.1;
    world.remove(other);
    world.tick();
    expect(load.velocity.y).toBeCloseTo(6 - G / 60, 1);
  });
});
