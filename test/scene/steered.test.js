import { Quat, World } from 'tautline';
import { deserialize, loadScene, saveScene, serialize } from 'tautline/scene';
import { describe, expect, it } from 'vitest';
import { box } from '../support/shapes.js';

const COPIES = {
  'a scene file': (world) => loadScene(saveScene(world)),
  'inexact bytes': (world) => deserialize(serialize(world, { exact: false })),
};

function steer(world) {
  const time = world.time + world.fixedDt;
  world.particles[0].moveTo([2 * time, 5, -time]);
  world.bodies[0].moveTo([0, 3 * time, 0], Quat.fromAxisAngle([0, 1, 0], time));
  world.tick();
}

const motionOf = ({ particles: [pin], bodies: [lift] }) => [pin.velocity, lift.velocity, lift.angularVelocity].flatMap((vector) => vector.toArray());
const near = (numbers) => numbers.map((number) => expect.closeTo(number, 3));
const MOTION = near([2, 0, -1, 0, 3, 0, 0, 1, 0]);

describe.each(Object.entries(COPIES))('in %s, what moveTo is moving', (_, copy) => {
  function steered() {
    const world = new World();
    world.addParticle({ position: [0, 5, 0], pinned: true });
    world.addBody({ type: 'kinematic', shape: box(1), lockTranslation: true });
    for (let tick = 0; tick < 5; tick++) steer(world);
    return world;
  }

  it('keeps its velocity, and goes on with its targets', () => {
    const world = steered();
    const loaded = copy(world);
    expect(motionOf(loaded)).toEqual(MOTION);
    expect(motionOf(loaded)).toEqual(motionOf(world));
    expect(saveScene(loaded)).toBe(saveScene(world));
    loaded.particles[0].moveTo(loaded.particles[0].position.add([1, 0, 0]));
    loaded.tick();
    expect(loaded.particles[0].velocity.x).toBeCloseTo(60, 9);
  });

  it('stops without a target, as the original does', () => {
    const world = steered();
    const loaded = copy(world);
    for (const each of [world, loaded]) each.tick();
    expect(motionOf(loaded)).toEqual(Array(9).fill(0));
    for (const list of ['particles', 'bodies']) expect(loaded[list][0].position).toEqual(world[list][0].position);
  });
});

it.each([
  ['particles:\n  - position: [0, 0]\n    steered: true', 'scene:3:14: steered is only for a pinned particle.'],
  ['bodies:\n  - shape: { type: sphere, radius: 1 }\n    steered: true', 'scene:3:14: steered is only for a kinematic body.'],
])('refuses steered for what is free (%#)', (text, message) => {
  expect(() => loadScene(text)).toThrow(message);
});
