import { sandbox, World } from 'tautline';
import { expect, it } from 'vitest';
import { hang, run } from '../support/scenes.js';

it('calls listeners round each tick, until they unsubscribe', () => {
  const { world } = hang({ breakForce: 1 });
  const calls = [];
  const stops = ['afterTick', 'break', 'beforeTick'].map((event) => world.on(event, () => calls.push(`${event} ${world.tickCount}`)));
  world.step(2 / 60);
  for (const stop of [...stops, ...stops]) stop();
  world.tick();
  expect(calls).toEqual(['beforeTick 0', 'break 1', 'afterTick 1', 'beforeTick 1', 'afterTick 2']);
});

it('does not call a listener that an earlier one has unsubscribed or just added', () => {
  const world = new World();
  const calls = [];
  world.on('afterTick', () => {
    stop();
    world.on('afterTick', () => calls.push('added'));
  });
  const stop = world.on('afterTick', () => calls.push('stopped'));
  world.tick();
  expect(calls).toEqual([]);
});

it('lets 100 listeners in one tick each remove a ball twice and add another', () => {
  const world = new World();
  for (let i = 0; i < 100; i++) world.addConstraint(null, world.addParticle({ position: [i, -1, 0], userData: 'old' }), { anchorA: [i, 0, 0], breakForce: 1 });
  const seen = new Set();
  world.on('break', ({ b, point }) => {
    seen.add(b);
    world.remove(b);
    world.remove(b);
    world.addParticle({ position: point, userData: 'new' });
  });
  run(world, 0.2);
  expect(seen.size).toBe(100);
  expect(world.particles.map((particle) => particle.userData)).toEqual(Array(100).fill('new'));
});

it.each(['step', 'tick'])('refuses %s from a listener', (call) => {
  const world = new World();
  const stop = world.on('beforeTick', () => world[call](1));
  expect(() => world.tick()).toThrow(`${call}: a listener cannot advance`);
  stop();
  expect(world.step(1 / 60)).toBe(1);
});

it.each(['beforeTick', 'afterTick'])('keeps its course when a listener of %s throws', (event) => {
  const [calm, troubled] = [0, 1].map(() => sandbox().world);
  let later = 0;
  const stop = troubled.on(event, () => {
    throw new Error('mine');
  });
  troubled.on(event, () => later++);
  expect(() => troubled.step(3 / 60)).toThrow('mine');
  expect(later).toBe(3);
  stop();
  calm.step(3 / 60);
  expect(run(troubled, 1).hash()).toBe(run(calm, 1).hash());
});

it.each(['beforeTick', 'break', 'afterTick'])('lets a listener of %s clear or dispose the world', (event) => {
  for (const call of ['clear', 'dispose']) {
    const { world, bob } = hang({ breakForce: 1 });
    world.on(event, () => world[call]());
    bob.applyForce([1, 0, 0]);
    world.step(0.1);
    expect([bob.removed, world.disposed]).toEqual([true, call === 'dispose']);
  }
});
