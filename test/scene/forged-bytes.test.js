// Bytes with a right checksum and a forged cache. The kernel of the tests asserts every index, and that no position becomes NaN.
import { World } from 'tautline';
import { BytesError, deserialize, saveScene, serialize } from 'tautline/scene';
import { Voxels } from 'tautline/streaming';
import { describe, expect, it } from 'vitest';
import { everyShape } from '../support/every-shape.js';
import { everything } from '../support/everything.js';
import { forge, frame, sectionsOf } from '../support/forgery.js';
import { busyWorld, logEvents } from '../support/history.js';
import { runs } from '../support/long.js';
import { run, seeded } from '../support/scenes.js';

const customShapes = () => ({
  terrain: new Voxels({ size: 0.5, solid: (i, j, k) => j < ((i + k) & 1) - 1 }),
  dome: { type: 'custom', bounds: { min: [-1, -1, -1], max: [1, 1, 1] }, distance: (x, y, z) => Math.sqrt(x * x + y * y + z * z) - 1 },
});

function onCustomShapes(shapes) {
  const world = new World();
  world.addBody({ type: 'static', shape: shapes.terrain });
  world.addBody({ type: 'static', shape: shapes.dome, position: [4, 0, 0] });
  for (let i = 0; i < 6; i++) world.addBody({ shape: { type: 'box', size: [0.8, 0.4, 0.8] }, position: [i - 1, 1.3, 0] });
  for (let i = 0; i < 6; i++) world.addParticle({ position: [i - 1, 1.2, 0.6] });
  world.addBody({ type: 'kinematic', shape: { type: 'sphere', radius: 0.3 } }).moveTo([0, 1, 3]);
  run(world, 0.5);
  world.bodies.at(-1).moveTo([0, 1, 4]);
  world.step(0.005);
  return world;
}

const WORLDS = { busyWorld, everything: () => everything(), everyShape: () => run(everyShape(), 1), onCustomShapes };

const numbersOf = (world) => [
  ...world.readPositions(),
  ...world.readRenderPoses(),
  ...[...world.particles, ...world.bodies].flatMap(({ velocity }) => velocity.toArray()),
  ...world.constraints.map(({ tension }) => tension),
  ...world.joints.flatMap(({ position, force }) => [position, force.length()]),
];

/** It ticks, answers queries, and can be taken apart. */
function expectSound(world, label) {
  logEvents(world);
  for (let tick = 0; tick < 4; tick++) world.tick();
  world.raycast([0, 20, 0], [0, -1, 0]);
  expect(numbersOf(world).every(Number.isFinite), label).toBe(true);
  for (const list of ['assemblies', 'bodies', 'particles']) while (world[list].length > 0) world.remove(world[list].at(-1));
  world.tick();
  world.dispose();
}

function open(bytes, options) {
  try {
    return deserialize(bytes, options);
  } catch (error) {
    expect([error instanceof BytesError, error.code]).toEqual([true, 'altered']);
    // A check must refuse it, and not a failure further on.
    expect(error.message).toMatch(/its cache has|deserialize: cache|unknown option/);
    return null;
  }
}

describe.each(Object.entries(WORLDS))('forged bytes of %s', (_, make) => {
  it('give a BytesError, or a sound world', () => {
    const shapes = customShapes();
    const sections = sectionsOf(serialize(make(shapes), { shapes }));
    const random = seeded(Number(process.env.SEED ?? 1));
    const outcomes = Array.from({ length: runs(60, 1500) }, () => {
      const { bytes, changes } = forge(sections, random);
      const world = open(bytes, { shapes: customShapes() });
      if (world) expectSound(world, changes.join(', '));
      return world !== null;
    });
    expect([outcomes.includes(true), outcomes.includes(false)]).toEqual([true, true]);
  });
});

it('does not let a cache change what its description says', () => {
  const [light, heavy] = [1, 500].map((mass) => {
    const world = new World({ ground: true });
    const ball = world.addBody({ shape: { type: 'sphere', radius: mass > 1 ? 2 : 0.5 }, position: [mass, 3, 0], mass, mask: mass });
    world.addConstraint(null, ball, { restLength: mass, compliance: 1 / mass });
    return world;
  });
  const swapped = deserialize(frame(2, Object.entries({ ...sectionsOf(serialize(light)), MEMY: sectionsOf(serialize(heavy)).MEMY })));
  expect(saveScene(swapped)).toBe(saveScene(light));
  expect(run(swapped, 1).bodies[0].position).toEqual(run(light, 1).bodies[0].position);
});
