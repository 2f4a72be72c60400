import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Consumer, ROOT } from '../package/consumer.js';
import { PATIENCE, runTicks } from './gallery.js';
import {
  button,
  downloadBy,
  editorText,
  exportAs,
  markedLines,
  open,
  openWith,
  pickFile,
  rewindTo,
  soon,
  untilLoaded,
  usePlayground,
  valueOf,
  write,
} from './playground.js';

usePlayground();

const sceneOf = (name, height = 10) =>
  `bodies:\n  - name: ${JSON.stringify(name)}\n    shape: { type: sphere, radius: 0.5 }\n    position: [0, ${height}]\n    mass: 2\n`;

describe('files', { timeout: PATIENCE }, () => {
  it('are exported in each format, and imported again', async () => {
    const page = await openWith('drop.yaml', sceneOf('ball'));
    await runTicks(page, 30);
    expect(await exportAs(page, 'text')).toBe(sceneOf('ball'));
    const { y } = await valueOf(page, 'ball', 'position');
    for (const format of ['yaml', 'json', 'lua']) {
      const text = await exportAs(page, format);
      await untilLoaded(page, () => pickFile(page, `again.${format}`, text));
      expect([await page.locator('#language').inputValue(), (await valueOf(page, 'ball', 'position')).y]).toEqual([format, y]);
      expect(await exportAs(page, format)).toBe(text);
    }
  });

  it('say why they cannot be saved or read, and never cost the text in the editor', async () => {
    const page = await open();
    await button(page, 'Export…').click();
    await button(page, 'The world as a Lua script').click();
    await soon(() => page.locator('#notice').textContent()).toMatch(/cannot hold particles.*export it as YAML/);

    await write(page, '# mine');
    await pickFile(page, 'old.yaml', Buffer.from(sceneOf('é'), 'latin1'));
    await soon(() => page.locator('#notice').textContent()).toMatch(/^old\.yaml:2:12: .*Save it as UTF-8/);
    expect([await editorText(page), await valueOf(page, 'bob', 'mass')]).toEqual(['# mine', 1]);

    await pickFile(page, 'wrong.yaml', 'bodys: []');
    await soon(() => markedLines(page)).toEqual(['bodys: []']);
    await page.locator('#open').selectOption(await page.locator('optgroup[label=Drafts] option', { hasText: 'pendulum.yaml' }).getAttribute('value'));
    await soon(() => editorText(page)).toBe('# mine');
  });

  it('are read in UTF-16 or with a byte-order mark, picked or dropped', async () => {
    const page = await open();
    const text = sceneOf('шар');
    const marked = `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    for (const bytes of [Buffer.from(marked), Buffer.from(marked, 'utf16le'), Buffer.from(marked, 'utf16le').swap16()]) {
      await untilLoaded(page, () => pickFile(page, 'Scene.YML', bytes));
      expect([await editorText(page), await valueOf(page, 'шар', 'mass')]).toEqual([text, 2]);
    }
    expect([await exportAs(page, 'text'), await page.locator('optgroup[label=Drafts] option').count()]).toEqual([text, 1]);
    const dataTransfer = await page.evaluateHandle((text) => {
      const data = new DataTransfer();
      data.items.add(new File([text], 'dropped.yaml'));
      return data;
    }, sceneOf('dropped'));
    await untilLoaded(page, () => page.locator('.cm-content').dispatchEvent('drop', { dataTransfer }));
    expect(await editorText(page)).toBe(sceneOf('dropped'));
  });
});

describe('the graphs', { timeout: PATIENCE }, () => {
  const csvOf = async (page) => (await downloadBy(page, button(page, 'CSV'))).trim().split('\n');

  it('follow a rewind into CSV, and keep a name as text', async () => {
    const name = '=1+1,"<img src=x>';
    const page = await openWith('<b>drop.yaml', sceneOf(name));
    await runTicks(page, 90);
    await rewindTo(page, 60);
    const [header, ...rows] = await csvOf(page);
    const heading = (what) => `"'=1+1,""<img src=x> ${what}"`;
    expect(header).toContain(`"time (s)",${['x (m)', 'y (m)', 'z (m)', 'speed (m/s)'].map(heading)},"kinetic energy (J)"`);
    expect(rows).toHaveLength(61);
    const [time, , y, , speed, kinetic] = rows.at(-1).split(',').map(Number);
    expect(time).toBeCloseTo(1, 9);
    expect(speed).toBeCloseTo(9.81, 3);
    // Position leads by half a substep, which is 2 cm after a second.
    expect(y).toBeCloseTo(10 - 9.81 / 2, 1);
    expect(kinetic).toBeCloseTo((2 * 9.81 ** 2) / 2, 1);

    await soon(() => page.locator('.chart').nth(1).textContent()).toBe(`Speed of ${name}, m/s 9.81`);
    expect(await page.locator('#list option').allTextContents()).toContain(name);
    expect(await page.locator('body img[src=x], body b').count()).toBe(0);
  });

  it('show what a script plots', async () => {
    const page = await openWith('plot.lua', 'n = 0\nfunction update() n = n + 1; plot("@<i>square", n * n); show_text("<i>" .. n); print("<i>") end');
    await runTicks(page, 4);
    await soon(() => page.locator('.chart').first().textContent()).toBe('@<i>square 16');
    expect([await page.locator('#caption').textContent(), await page.locator('body i').count()]).toEqual(['<i>4', 0]);
    expect((await csvOf(page)).map((row) => row.split(',')[1])).toEqual([`"'@<i>square"`, '', '1', '4', '9', '16']);

    await untilLoaded(page, () => pickFile(page, 'lanes.lua', 'plot("speed, left", 1); plot("gap", 3); plot("speed, right", 2)'));
    await soon(() => page.locator('.chart :is(figcaption, span)').allTextContents()).toEqual(['speed', 'left: 1', 'right: 2', 'gap', ' 3']);
    await button(page, 'Motion').click();
    await soon(() => page.locator('.chart figcaption').allTextContents()).toEqual(['Energy, J, without scripted forces']);
  });
});

describe('tautline view', { timeout: PATIENCE }, () => {
  it('shows a file, and follows its changes', async () => {
    const consumer = new Consumer();
    consumer.write('scene.yaml', sceneOf('first'));
    const server = spawn(process.execPath, [join(ROOT, 'dist/cli/main.js'), 'view', 'scene.yaml'], { cwd: consumer.folder });
    onTestFinished(async () => {
      if (server.kill()) await once(server, 'exit');
      consumer.remove();
    });
    let output = '';
    for (const stream of [server.stdout, server.stderr]) stream.on('data', (data) => (output += data));
    await soon(() => output).toMatch(/http:\S+\s/);

    const page = await open(`${output.match(/http:\S+/)[0]}&view=2d`);
    expect(await valueOf(page, 'first', 'mass')).toBe(2);
    await write(page, '# typed in the page');
    consumer.write('scene.yaml', sceneOf('second'));
    await soon(() => valueOf(page, 'second', 'mass')).toBe(2);
    expect(await page.locator('#notice').textContent()).toContain('Drafts');

    consumer.write('scene.yaml', sceneOf('third').replace('mass', 'mas'));
    await soon(() => markedLines(page)).toEqual(['    mas: 2']);
    expect(await valueOf(page, 'second', 'mass')).toBe(2);
  });
});

it('ships the notices of all that it bundles', () => {
  const notices = readFileSync(join(ROOT, 'dist/playground/licenses.txt'), 'utf8');
  for (const name of ['three', '@codemirror/view', 'uplot', 'yaml', 'zod', 'csv-stringify', '@exodus/bytes', 'Lua and wasmoon', 'tautline'])
    expect(notices).toContain(`## ${name} `);
  expect(notices).toContain('PUC-Rio');
});
