import { describe, expect, it } from 'vitest';
import { BIN, BLOCK, levelAt } from '../../examples/blocks/terrain.js';
import { control, named, nextFrame, onScreen, PATIENCE, positionOf, press, runTicks, useGallery, VIEWPORT, visit } from './gallery.js';

useGallery();

const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

describe('the endless blocks', { timeout: PATIENCE }, () => {
  /** With the ball at rest where it starts. */
  async function openStill() {
    const page = await visit('blocks/?paused');
    await control(page, 'roll by itself').evaluate((box) => box.click());
    await runTicks(page, 120);
    await nextFrame(page);
    return { page, ball: await named(page, 'ball') };
  }

  const isSolid = (page, block) => page.evaluate((block) => globalThis.game.voxels.get(...block), block);
  const topOf = ([i, j, k]) => ({ x: (i + 0.5) * BLOCK, y: (j + 1) * BLOCK, z: (k + 0.5) * BLOCK });
  const surfaceBlock = (i, k) => [i, levelAt(i, k) - 1, k];

  async function click(page, point, options) {
    const { x, y } = await onScreen(page, point);
    await page.mouse.click(x, y, options);
    await nextFrame(page);
  }

  /** The meshes of the terrain, which alone have vertex colours. */
  function drawn(page) {
    return page.evaluate(() => {
      const meshes = globalThis.viewer.scene.getObjectsByProperty('isMesh', true).filter(({ material }) => material.vertexColors);
      return {
        chunks: meshes.length,
        faces: meshes.reduce((sum, { geometry }) => sum + geometry.index.count / 6, 0),
        lit: meshes.filter(({ material }) => material.emissiveMap).map(({ position }) => [position.x, position.z].join()),
      };
    });
  }

  /** Holds a key until a prop is in the world, or is out of it, for half a minute at most. */
  async function rollUntil(page, key, id, isLoaded) {
    await page.keyboard.down(key);
    const reached = await page.evaluate(
      ([id, isLoaded]) => {
        const { player, game } = globalThis;
        const isDone = () => (game.bins.get(id) !== undefined) === isLoaded;
        for (let tick = 0; tick < 1800 && !isDone(); tick++) player.tick();
        return isDone();
      },
      [id, isLoaded],
    );
    await page.keyboard.up(key);
    expect(reached).toBe(true);
  }

  it('roll by themselves and knock props over, with the ball in view and the loaded bins lit', async () => {
    const page = await visit('blocks/?paused');
    await runTicks(page, 1200);
    await nextFrame(page);
    const position = await positionOf(await named(page, 'ball'));
    expect(position.x).toBeGreaterThan(5 * BIN);
    const { x, y } = await onScreen(page, position);
    expect(Math.hypot(x - VIEWPORT.width / 2, y - VIEWPORT.height / 2)).toBeLessThan(VIEWPORT.height / 10);
    expect(await control(page, 'props').inputValue()).toMatch(/^[1-9]\d* live, [1-9]\d* saved$/);
    const loaded = await page.evaluate(() => globalThis.game.bins.loadedBins);
    expect(new Set((await drawn(page)).lit)).toEqual(new Set(loaded.map(([i, , k]) => [i * BIN, k * BIN].join())));
  });

  it('have a prop where it was left, when the ball rolls away by the keys and back', async () => {
    const page = await visit('blocks/?paused');
    await page.keyboard.down('ArrowRight');
    await runTicks(page, 240);
    await page.keyboard.up('ArrowRight');
    expect(await control(page, 'roll by itself').isChecked()).toBe(false);
    await runTicks(page, 600);
    // The hindmost of those that were knocked well away, so that the ball does not meet it again.
    const { id, position } = await page.evaluate(() => {
      const knocked = globalThis.game.entities.with('body').entities.filter(({ body, pose }) => body.sleeping && body.position.distanceTo(pose.position) > 1);
      const [{ id, body }] = knocked.sort((a, b) => a.body.position.x - b.body.position.x);
      return { id, position: body.position };
    });

    await rollUntil(page, 'KeyD', id, false);
    expect(apart(await positionOf(await named(page, 'ball')), position)).toBeGreaterThan(BIN);
    await rollUntil(page, 'ArrowLeft', id, true);
    await runTicks(page, 30);
    expect(apart(await page.evaluate((id) => globalThis.game.bins.get(id).position, id), position)).toBeLessThan(0.01);
    const counts = await page.evaluate(() => [globalThis.game.entities.with('body').size, globalThis.player.world.bodies.length]);
    // The other two are the ball and the terrain.
    expect(counts[0]).toBe(counts[1] - 2);
  });

  it('jump at the space bar', async () => {
    const { page, ball } = await openStill();
    const { y } = await positionOf(ball);
    await page.keyboard.down('Space');
    await runTicks(page, 36);
    // From 6 m/s, the top is at v² / 2g.
    expect((await positionOf(ball)).y - y).toBeCloseTo(6 ** 2 / (2 * 9.81), 1);
  });

  it('dig at a click, and build at a right click or with the other tool', async () => {
    const { page } = await openStill();
    const block = surfaceBlock(3, 5);
    const above = [block[0], block[1] + 1, block[2]];
    const { faces } = await drawn(page);

    await click(page, topOf(block), { button: 'right' });
    expect(await isSolid(page, above)).toBe(true);
    expect((await drawn(page)).faces).toBeGreaterThan(faces);
    await click(page, topOf(above));
    expect([await isSolid(page, above), await isSolid(page, block), (await drawn(page)).faces]).toEqual([false, true, faces]);
    await click(page, topOf(block));
    expect(await isSolid(page, block)).toBe(false);

    await control(page, 'a click will').selectOption('build');
    const [i, j, k] = surfaceBlock(-3, 5);
    await click(page, topOf([i, j, k]));
    expect(await isSolid(page, [i, j + 1, k])).toBe(true);
  });

  it('dig nothing at the end of a drag', async () => {
    const { page } = await openStill();
    await page.evaluate(() => globalThis.game.voxels.watch(() => (globalThis.wasEdited = true)));
    const { x, y } = await onScreen(page, topOf(surfaceBlock(3, 5)));
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 20, y);
    await page.mouse.up();
    expect(await page.evaluate(() => globalThis.wasEdited)).toBeUndefined();
  });

  it('keep nothing of the places that the ball only visited', async () => {
    const { page, ball } = await openStill();
    const { chunks } = await drawn(page);
    const seen = new Set();
    for (let metres = 400; metres <= 2000; metres += 400) {
      // It hovers above the tallest props.
      await ball.evaluate((ball, x) => void Object.assign(ball, { position: [x, 7, 0], gravityScale: 0 }), metres);
      await runTicks(page, 120);
      for (const id of await page.evaluate(() => globalThis.game.entities.entities.map(({ id }) => id))) seen.add(id);
    }
    const [entities, bodies] = await page.evaluate(() => [globalThis.game.entities.size, globalThis.player.world.bodies.length]);
    expect(entities).toBe(bodies - 2);
    expect(entities).toBeLessThan(seen.size / 2);
    await nextFrame(page);
    expect((await drawn(page)).chunks).toBe(chunks);
  });
});

describe('the heightmap', { timeout: PATIENCE }, () => {
  it('brings bodies of each shape to rest on it, and the cloth', async () => {
    const page = await visit('heightmap/?paused');
    await press(page, 'drop more');
    await runTicks(page, 1200);
    const { bodies, clothGap } = await page.evaluate(() => {
      const { world } = globalThis.player;
      const hills = world.find('hills');
      // Points along the middle of a shape, and how far its surface is from them.
      const CORES = {
        sphere: ({ radius }) => [[[0, 0, 0]], radius],
        capsule: ({ radius, length }) => [[-0.5, -0.25, 0, 0.25, 0.5].map((share) => [0, share * length, 0]), radius],
        box: ({ size }) => [Array.from({ length: 27 }, (_, n) => [1, 3, 9].map((step) => ((Math.floor(n / step) % 3) - 1) * (size.x / 2))), 0],
        custom: ({ bounds: { max } }) => [
          Array.from({ length: 64 }, (_, n) => [Math.cos, Math.sin].map((wave) => (max[0] - max[2]) * wave((n * Math.PI) / 32))),
          max[2],
        ],
      };
      const describe = (body) => {
        const [points, radius] = CORES[body.shape.type](body.shape);
        const gap = Math.min(...points.map((point) => hills.distanceTo(body.localToWorld(point)))) - radius;
        return { type: body.shape.type, gap, sleeping: body.sleeping, speed: body.velocity.length() };
      };
      return {
        bodies: world.bodies.filter((body) => body !== hills).map(describe),
        clothGap: Math.min(...world.particles.map(({ position, radius }) => hills.distanceTo(position) - radius)),
      };
    });
    expect(bodies).toHaveLength(24 + 4);
    // Some lie on others, so only the lowest of each shape must touch. Two centimetres are under a pixel.
    for (const shape of ['sphere', 'capsule', 'box', 'custom']) {
      expect(Math.abs(Math.min(...bodies.filter(({ type }) => type === shape).map(({ gap }) => gap))), shape).toBeLessThan(0.02);
    }
    expect(Math.abs(clothGap)).toBeLessThan(0.02);
    // A capsule may rock in a hollow for a minute.
    expect(Math.max(...bodies.map(({ speed }) => speed))).toBeLessThan(0.2);
    expect(bodies.filter(({ sleeping }) => sleeping).length).toBeGreaterThan(0);
  });

  it('lets the pointer lift a ring', async () => {
    const page = await visit('heightmap/?paused');
    // One on the left, clear of the panel.
    const ring = await page.evaluateHandle(() => globalThis.player.world.bodies.find(({ shape, position }) => shape.name === 'ring' && position.x < -2));
    await nextFrame(page);
    const start = await positionOf(ring);
    const { x, y } = await onScreen(page, await ring.evaluate((ring) => ring.localToWorld([0, 0.5, 0])));
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x, y - 60);
    await runTicks(page, 90);
    expect((await positionOf(ring)).y).toBeGreaterThan(start.y + 0.5);
  });
});
