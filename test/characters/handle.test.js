import { Quat, World } from 'tautline';
import { deserialize, loadScene, saveScene, serialize } from 'tautline/scene';
import { describe, expect, it } from 'vitest';
import { follow } from '../support/history.js';
import { run } from '../support/scenes.js';
import { box } from '../support/shapes.js';
import { FLOOR, sceneryOf, slab, stairs } from './support.js';

describe('addCharacter', () => {
  it.each([
    [{ stepHeight: 2 }, /stepHeight must be below its height of 1.8, got 2/],
    [{ height: 0.5 }, /height must be at least twice its radius/],
    [{ radius: 0 }, /radius/],
    [{ maxSlope: 45 }, /maxSlope/],
    [{ pushForce: -1 }, /pushForce/],
    [{ up: [0, 0, 0] }, /up must be a direction/],
    [{ mass: 0 }, /mass/],
    [{ stepheight: 0.2 }, /Did you mean "stepHeight"/],
  ])('refuses %j by name, and adds nothing', (options, message) => {
    const world = new World();
    expect(() => world.addCharacter(options)).toThrow(message);
    expect([world.bodies, world.characters]).toEqual([[], []]);
  });

  it('gives a handle whose options are properties, and which refuses a bad write', () => {
    const options = { radius: 0.4, height: 2, mass: 90, stepHeight: 0.5, maxSlope: 1, pushForce: 50, layer: 2, mask: 6, group: 3, name: 'hero', userData: 7 };
    const world = new World();
    const [made, written] = [world.addCharacter(options), Object.assign(world.addCharacter(), { ...options, name: 'other' })];
    for (const key of Object.keys(options).filter((key) => key !== 'name')) expect([made[key], written[key]]).toEqual([options[key], options[key]]);
    expect(() => (made.height = 0.7)).toThrow(/Character: height must be at least twice/);
    expect(made.height).toBe(2);
  });

  it('stands any rotation upright, about its feet', () => {
    const hero = new World().addCharacter({ position: [1, 2, 3], quaternion: Quat.fromEuler(0.3, 1, 0) });
    expect(hero.quaternion.rotate([0, 1, 0]).y).toBeCloseTo(1, 6);
    hero.up = [3, 0, 0];
    expect([hero.quaternion.rotate([0, 1, 0]).x, hero.position.distanceTo([1, 2, 3])]).toEqual([expect.closeTo(1, 6), expect.closeTo(0, 5)]);
  });

  it.each(['character', 'body'])('removes both with the %s', (which) => {
    const world = new World({ ground: true });
    const hero = world.addCharacter();
    const { body } = hero;
    const snapshot = run(world, 0.1).snapshot();
    world.remove(which === 'body' ? body : hero);
    expect([hero.removed, body.removed, run(world, 0.1).characters]).toEqual([true, true, []]);
    world.restore(snapshot);
    expect(hero.jump(1)).toBe(true);
  });

  it('lets it sleep, and wakes it by a write or by the loss of its ground', () => {
    const world = sceneryOf('boxes', [FLOOR]);
    const hero = world.addCharacter();
    expect([run(world, 1) && hero.body.sleeping, hero.ground.object]).toEqual([true, world.bodies[0]]);
    hero.walkVelocity = [1, 0, 0];
    expect(run(world, 1) && hero.position.x).toBeCloseTo(1, 3);
    hero.walkVelocity = [0, 0, 0];
    run(world, 1).remove(world.bodies[0]);
    expect([hero.ground, run(world, 0.5) && hero.position.y < -1]).toEqual([null, true]);
  });
});

describe('a world with characters', () => {
  function course() {
    const world = sceneryOf('mesh', [FLOOR, ...stairs(6, 0.2, 0.3), slab([-3, 1.3, 3], [-1, 2, 5])]);
    world.addBody({ shape: box(1), position: [-1, 0.5, -4], mass: 40 });
    for (const z of [0, -4, 4]) world.addCharacter({ name: `at ${z}`, position: [-2, 0, z], height: z > 0 ? 1 : 1.8, walkVelocity: [z > 0 ? 0.8 : 2, 0, 0.1] });
    run(world, 0.2).find('at 4').height = 1.7;
    run(world, 1).find('at 0').jump(3);
    return world;
  }

  it('goes on bit for bit from a snapshot, and from bytes', () => {
    const world = course();
    const [snapshot, copy] = [world.snapshot(), deserialize(serialize(world))];
    const future = follow(world, [], 90);
    world.restore(snapshot);
    expect([follow(world, [], 90), follow(copy, [], 90)]).toEqual([future, future]);
  });

  it('comes back from a scene file, and walks on alike', () => {
    const world = course();
    const copy = loadScene(saveScene(world));
    expect(saveScene(copy)).toBe(saveScene(world));
    for (const each of [world, copy]) run(each, 1.5);
    for (const { name, position, currentHeight } of world.characters) {
      expect([copy.find(name).position.distanceTo(position) < 0.15, copy.find(name).currentHeight]).toEqual([true, currentHeight]);
    }
  });

  it('can be written in a scene file, where its name stands for its body', () => {
    const world = loadScene('characters:\n  - { name: hero, position: [0, 1, 0], maxSlope: 30 deg }\nconstraints:\n  - { b: hero, anchorA: [0, 5, 0] }');
    expect([world.find('hero').maxSlope, world.constraints[0].b]).toEqual([expect.closeTo(Math.PI / 6, 9), world.find('hero').body]);
    expect(() => loadScene('characters:\n  - { stepHeight: 3 }')).toThrow(/2:19: stepHeight must be below/);
  });
});
