// The training page, and the training command, which needs the packages of examples/ too.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, describe, expect, it } from 'vitest';
import { named, nextFrame, onScreen, PATIENCE, positionOf, runTicks, useGallery, visit } from './gallery.js';

describe('the training page', { timeout: PATIENCE }, () => {
  useGallery();

  const click = (page, name) => page.getByRole('button', { name, exact: true }).dispatchEvent('click');
  const status = (page) => page.locator('#status').textContent();
  const iteration = async (page) => Number(/^Iteration (\d+)/.exec(await status(page))?.[1] ?? -1);
  const until = (read) => expect.poll(read, { timeout: PATIENCE });
  const curve = (page) => page.locator('#curve canvas').evaluate((canvas) => canvas.toDataURL());

  async function metresAfter(page, ticks) {
    await runTicks(page, ticks);
    await nextFrame(page);
    return Number(/-?[\d.]+/.exec(await page.locator('#distance').textContent())[0]);
  }

  it('replays a policy that walks 10 m, and begins again even while the robot is held', async () => {
    const page = await visit('training/?paused');
    expect(await metresAfter(page, 500)).toBeGreaterThan(10);
    const { x, y } = await onScreen(page, await positionOf(await named(page, 'torso')));
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x, y - 10);
    expect(await page.evaluate(() => globalThis.viewer.controls.enabled)).toBe(false);
    expect(Math.abs(await metresAfter(page, 2))).toBeLessThan(0.1);
    await page.mouse.up();
  });

  it('trains from scratch on workers, pauses, resumes and goes back to the saved policy', async () => {
    const page = await visit('training/?paused');
    expect(await page.getByRole('button', { name: /reset/i }).count()).toBe(1);
    const saved = [await status(page), await curve(page)];
    await click(page, 'Train from scratch');
    await until(() => iteration(page)).toBeGreaterThanOrEqual(3);
    expect(page.workers().length).toBeGreaterThan(0);
    expect(await curve(page)).not.toBe(saved[1]);

    await click(page, 'Pause');
    const paused = await iteration(page);
    // The view has the young policy, and not the saved one.
    expect(await metresAfter(page, 500)).toBeLessThan(10);
    expect(await iteration(page)).toBe(paused);
    await click(page, 'Resume');
    await until(() => iteration(page)).toBeGreaterThan(paused);

    await click(page, 'Saved policy');
    await until(() => page.workers().length).toBe(0);
    expect([await status(page), await curve(page)]).toEqual(saved);
    expect(await metresAfter(page, 500)).toBeGreaterThan(10);
  });

  it('stops by itself, with a policy that walks 10 m', async () => {
    // Drawing takes the workers' cores.
    const page = await visit('training/?paused', { viewport: { width: 160, height: 100 } });
    await click(page, 'Train from scratch');
    await until(() => status(page)).toMatch(/^Done/);
    await until(() => page.workers().length).toBe(0);
    expect(await page.locator('#train').textContent()).toBe('Train from scratch');
    expect(await metresAfter(page, 500)).toBeGreaterThan(10);
  });
});

describe('the training command', { timeout: PATIENCE }, () => {
  const COMMAND = fileURLToPath(new URL('../../examples/training/command/main.js', import.meta.url));
  const folder = mkdtempSync(join(tmpdir(), 'training-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const run = (line) => spawnSync(process.execPath, [COMMAND, ...line.split(' ')], { cwd: folder, encoding: 'utf8', timeout: PATIENCE });
  const read = (path) => readFileSync(join(folder, path), 'utf8');

  it('writes the same policy on one worker and on three, and scores it again', () => {
    const [one, three] = [1, 3].map((workers) => run(`CartPole --no-target --steps 15000 --episodes 3 --workers ${workers} --output ${workers}.json`));
    expect([one.status, three.status]).toEqual([0, 0]);
    expect(JSON.parse(read('1.json')).policy.weights[0]).not.toContain(0);
    expect(read('3.json')).toBe(read('1.json'));
    // One plain line for each row of the curve, which also has a header.
    expect(one.stderr.match(/^\d+ s, [\d,]+ steps, return [\d.]+$/gm).length).toBe(read('1.csv').trim().split('\n').length - 1);
    expect(run('score 1.json --episodes 3').stdout).toBe(`${one.stdout.trim().split('\n').at(-1)}\n`);
  });

  it.each([
    ['--help', 0, /Exit codes/],
    ['CartPole --target 5 --episodes 1', 0, /Reached 5 after/],
    ['CartPole --steps 1 --episodes 1', 3, /Stopped short of 500/],
    ['Cartpole', 2, /Allowed choices are CartPole/],
    ['Hopper-v5', 2, /needs --model/],
    ['CartPole --noise 0,1', 2, /--noise.*a number above 0/],
    ['CartPole --top 9', 2, /--top cannot be more than the 8 directions/],
    ['Hopper-v5 --model missing.xml', 1, /missing\.xml/],
    ['score short.json', 1, /short\.json: policy\.mean must be 4 numbers/],
  ])('answers "%s" with %i', (line, code, message) => {
    writeFileSync(join(folder, 'short.json'), JSON.stringify({ task: 'CartPole', policy: { mean: [0] } }));
    const { status, stdout, stderr } = run(line);
    expect(stdout + stderr).toMatch(message);
    expect(status).toBe(code);
  });
});
