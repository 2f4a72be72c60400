// The demos' scenes need the packages of examples/, and so are tested with the gallery.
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
  flag: { windSpeed: 4.5 },
  goal: { speed: 110 },
  quadruped: { speed: 0.6, turnRate: 0.25 },
  'robot-arm': { maxEffort: 100 },
  'rope-bridge': { kilograms: 200 },
  sandbox: { count: 1200 },
  winch: { lift: 3, tonnes: 2 },
};
const WITH_CUSTOM_SHAPES = ['blocks', 'heightmap'];

const sceneOf = (folder) => new URL(`../../examples/${folder}/scene.js`, import.meta.url);
const folders = demos.map(({ folder }) => folder).filter((folder) => existsSync(sceneOf(folder)));

describe.each(folders)('the scene of %s', (folder) => {
  it('is the same text after loading and saving again, and the same world through bytes', async () => {
    const made = (await import(sceneOf(folder).href)).createScene(PANELS[folder]);
    const world = made.world ?? made;
    for (let tick = 0; tick < 60; tick++) world.tick();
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
