// The demos' scenes need the packages of examples/, and so are tested with the gallery.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { deserialize, loadScene, saveScene, serialize } from '../../dist/scene/index.js';
import { demos } from '../../examples/demos.js';

/** What the demos' panels start with. */
const PANELS = {
  blocks: { direction: [1, 0, 0] },
  bridge: { tonnes: 2, breakKilonewtons: 120 },
  cape: { speed: 4.5 },
  curtain: { tearForce: 1000 },
  driving: { model: 'car', tour: true },
  flag: { windSpeed: 4.5 },
  goal: { speed: 110 },
  knockdown: { tour: true, strength: 0.7 },
  'obstacle-course': { station: 'stairs', tour: true },
  octopus: { stiffness: 30 },
  quadruped: { speed: 0.6, turnRate: 0.25 },
  'robot-arm': { maxEffort: 100 },
  'rope-bridge': { kilograms: 200 },
  sandbox: { count: 1200 },
  winch: { lift: 3, tonnes: 2 },
};
const WITH_CUSTOM_SHAPES = ['blocks', 'heightmap', 'obstacle-course'];

const EXAMPLES = new URL('../../examples/', import.meta.url);
const sceneOf = (folder) => ['js', 'ts'].map((ending) => new URL(`${folder}/scene.${ending}`, EXAMPLES)).find(existsSync);
const folders = demos.map(({ folder }) => folder).filter(sceneOf);

it('the TypeScript of the demos fits the built library', () => {
  const { status, stdout } = spawnSync('npm', ['run', '-s', 'typecheck'], { cwd: EXAMPLES, encoding: 'utf8' });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});

describe.each(folders)('the scene of %s', (folder) => {
  it('is the same text after loading and saving again, and the same world through bytes', async () => {
    const made = (await import(sceneOf(folder).href)).createScene(PANELS[folder]);
    const world = made.world ?? made;
    for (let tick = 0; tick < 60; tick++) world.tick();
    // A copy of a streamed world has its hash only once it has an index too.
    made.bins?.dispose();
    if (WITH_CUSTOM_SHAPES.includes(folder)) {
      expect(() => saveScene(world)).toThrow('its shape is a custom one');
      for (const body of world.bodies) if (body.shapes.some(({ shape }) => shape.type === 'custom')) world.remove(body);
    }
    for (const format of ['yaml', 'json']) {
      const text = saveScene(world, { format });
      expect(saveScene(loadScene(text), { format }) === text, format).toBe(true);
    }
    expect(deserialize(serialize(world)).hash()).toBe(world.hash());
  });
});
