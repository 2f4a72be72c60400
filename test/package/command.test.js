import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { request } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { sceneJsonSchema } from '../../src/scene/schema/json-schema.ts';
import { Command } from './command.js';
import { Consumer, run } from './consumer.js';

const FALL = `world: { gravity: [0, -10, 0], fixedDt: 0.01 }
bodies:
  - { name: top, shape: { type: sphere, radius: 1 }, position: [9, 0, 0], angularVelocity: [0, 2, 0], gravityScale: 0 }
particles:
  - { name: ball, position: [0, 100, 0], velocity: [-3, 0, 0] }
`;
const circle = (name, x) => `add_shape{ shape = "circle", name = "${name}", x = ${x}, y = 2, r = 0.5 }\n`;
const FILES = {
  'fall.yaml': FALL,
  'rope.yaml': 'particles: [{ position: [9, 9] }]\nbuild: [{ builder: chain, name: rope, count: 5 }]\n',
  'wrong.yaml': 'particles:\n  - { position: [0, 1], mas: 2 }\n',
  'hello.lua': `${circle('disc', 1)}print("hello", math.random(1000000))\n`,
  'late.lua': `${circle('disc', 1)}n = 0\nfunction update()\n  n = n + 1\n  if n == 5 then error("too late") end\nend\n`,
  'first.lua': 'function update()\n  missing()\nend\n',
  'counting.lua': `${circle('disc', 1)}n = 0\nfunction update()\n  n = n + 1\n  if n % 100 == 0 then print(n) end\nend\n`,
  'terminal.cjs': 'for (const name of process.env.TERMINALS.split(" ")) process[name].isTTY = true;',
  'save.js': `import { readFileSync, writeFileSync } from 'node:fs';
    import { loadScene, serialize } from 'tautline/scene';
    const world = loadScene(readFileSync('rope.yaml'));
    for (let tick = 0; tick < 30; tick++) world.tick();
    writeFileSync('rope.bin', serialize(world));
    writeFileSync('cut.bin', serialize(world).subarray(0, 200));`,
};
const FOREVER = ['--time', '1e9'];
const PATIENCE = { timeout: 30_000 };
const onPosix = it.skipIf(process.platform === 'win32');

let consumer, command;
beforeAll(() => {
  consumer = Consumer.ofTarball();
  command = new Command(consumer);
  for (const [name, text] of Object.entries(FILES)) consumer.write(name, text);
  consumer.node('save.js');
});
afterEach(() => command.stopAll());
afterAll(() => consumer?.remove());

const read = (name) => fs.readFileSync(consumer.path(name), 'utf8');
const drafts = () => fs.readdirSync(consumer.folder).filter((name) => name.endsWith('.tmp'));
const linesOf = (text) => text.trimEnd().split('\n');
const samples = (...args) => linesOf(command.run(['run', ...args, '--format', 'jsonl']).stdout).map((line) => JSON.parse(line));

it('ships the JSON Schema of scenes', () => {
  consumer.write('schema.cjs', "console.log(JSON.stringify(require('tautline/scene.schema.json')))");
  expect(JSON.parse(consumer.node('schema.cjs'))).toEqual(sceneJsonSchema());
});

describe('the command', () => {
  it('is installed under its name, and tells its version', () => {
    const { version } = JSON.parse(read('node_modules/tautline/package.json'));
    expect(run(consumer.folder, 'npx', ['--no', '--', 'tautline', '--version'])).toBe(version);
  });

  it.each([['--help'], ['-h'], ['help', 'run'], ['run', '--help'], ['check', '--help'], ['view', '--help'], ['env', '--help']])(
    'gives help, form %#',
    (...args) => {
      expect(command.run(args)).toMatchObject({ status: 0, stderr: '', stdout: expect.stringMatching(/^Usage: tautline/) });
    },
  );

  it.each([
    ['', /Usage/],
    ['chek a', /Did you mean check/],
    ['run', /missing required argument/],
    ['run fall.yaml rope.yaml', /too many arguments/],
    ['run fall.yaml --tme 1', /Did you mean --time/],
    ['run fall.yaml --time 1,5', /decimal point/],
    ['run fall.yaml --time -1', /0 or more/],
    ['run fall.yaml --time 1e300', /more ticks/],
    ['run fall.yaml --every 1/0', /seconds/],
    ['run fall.yaml --seed 1.5', /whole number/],
    ['run fall.yaml --format xml', /csv, jsonl/],
    ['run fall.yaml --format jsonl --bom', /for CSV/],
    ['run fall.yaml -o rope.yaml', /tells no format/],
    ['run fall.yaml --only bal', /Did you mean "ball"/],
    ['view fall.yaml --port 70000', /65535/],
  ])('exits with 2 for "%s"', (line, message) => {
    expect(command.run(line.split(' ').filter(Boolean))).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
  });

  it.each(['run', 'check', 'view'])('%s exits with 1 and one line for a file that it cannot read', (name) => {
    consumer.write('huge.yaml', '');
    fs.truncateSync(consumer.path('huge.yaml'), 2 ** 28);
    consumer.write('latin.yaml', Buffer.from('# caf\xe9\n', 'latin1'));
    for (const [file, message] of [
      ['none.yaml', /^none.yaml: no such file or directory.\n$/],
      ['node_modules', /^node_modules: .*folder.*\n$/],
      ['huge.yaml', /^huge.yaml: the file is too large.*\n$/],
      ['latin.yaml', /^latin.yaml:1:6: .*UTF-8.*\n$/],
      ['cut.bin', /^cut.bin: .*(truncated|cut short).*\n$/],
    ]) {
      expect(command.run([name, file])).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(message) });
    }
  });
});

describe('run', () => {
  it('writes a parabola and a steady spin as CSV', () => {
    const { status, stdout, stderr } = command.run(['run', 'fall.yaml', '--time', '1']);
    expect([status, stderr]).toEqual([0, '']);
    const [header, ...rows] = linesOf(stdout).map((line) => line.split(','));
    expect(header.join()).toBe('time,tick,kind,id,name,x,y,z,vx,vy,vz,qx,qy,qz,qw,wx,wy,wz');
    expect(rows.map((row) => row.length)).toEqual(Array(2 * 101).fill(header.length));
    const [top, ball] = rows.slice(-2).map((row) => Object.fromEntries(header.map((key, i) => [key, row[i]])));
    expect(ball).toMatchObject({ tick: '100', kind: 'particle', name: '"ball"', qw: '' });
    expect(Number(ball.time)).toBeCloseTo(1, 9);
    expect(Number(ball.x)).toBeCloseTo(-3, 4);
    expect(Number(ball.y)).toBeCloseTo(100 - 10 / 2, 1);
    expect(Number(ball.vy)).toBeCloseTo(-10, 3);
    expect(Number(top.qy)).toBeCloseTo(Math.sin(1), 3);
    expect(Number(top.wy)).toBeCloseTo(2, 4);
  });

  it.each([
    ['--time 0', [0]],
    ['--time 0.07 --every 1', [0, 7]],
    ['--time 15ms', [0, 1, 2]],
    ['--time 0.25s --every 1/10', [0, 10, 20, 25]],
  ])('with %s samples the ticks %j', (options, ticks) => {
    expect(samples('fall.yaml', '--only', 'ball', ...options.split(' ')).map(({ tick }) => tick)).toEqual(ticks);
  });

  it('records the parts of an assembly, under the ids that they always have', () => {
    expect(samples('rope.yaml', '--only', 'rope', '-t', '0').map(({ id }) => id)).toEqual([1, 2, 3, 4, 5]);
  });

  it('keeps ids when a script removes an object', () => {
    consumer.write('removing.lua', `${circle('a', 1)}${circle('b', 5)}function update() if OBJECTS.a then remove_object("a") end end`);
    expect(samples('removing.lua', '-t', '1/60').map(({ name, id }) => name + id)).toEqual(['a0', 'b1', 'b1']);
  });

  it('goes on from a serialized world bit for bit', () => {
    expect(samples('rope.bin', '-t', '0.5').slice(-6)).toEqual(samples('rope.yaml', '-t', '1').slice(-6));
  });

  it('keeps names as text in CSV, formulas too', () => {
    const cells = { '=1+1': `"'=1+1"`, '-2': `"'-2"`, '@x': `"'@x"`, '+A1': `"'+A1"`, '007': '"007"', 'a,"b"\nc': '"a,""b""\nc"', 球: '"球"' };
    const names = Object.keys(cells);
    consumer.write('names.json', JSON.stringify({ particles: names.map((name, i) => ({ name, position: [-1 - i, 0] })) }));
    const { stdout } = command.run(['run', 'names.json', '-t', '0', '--bom']);
    expect(stdout.startsWith('\ufefftime,')).toBe(true);
    names.forEach((name, i) => expect(stdout).toContain(`,${i},${cells[name]},${-1 - i},`));
    expect(samples('names.json', '-t', '0').map(({ name }) => name)).toEqual(names);
  });

  it("sends a script's prints to standard error, and seeds its random numbers", () => {
    const [first, again, other] = ['1', '1', '2'].map((seed) => command.run(['run', 'hello.lua', '-t', '0', '--seed', seed]));
    expect(linesOf(first.stdout)).toEqual([expect.any(String), expect.stringContaining('"disc",1,-2,0')]);
    expect(first.stderr).toMatch(/^hello\t\d+\n$/);
    expect(again.stderr).toBe(first.stderr);
    expect(other.stderr).not.toBe(first.stderr);
  });

  it('warns of an empty file', () => {
    consumer.write('empty.yaml', '');
    expect(command.run(['run', 'empty.yaml'])).toMatchObject({ status: 0, stderr: 'warning: empty.yaml made no bodies or particles.\n' });
  });

  it('warns of a name that a script never made', () => {
    expect(command.run(['run', 'hello.lua', '-t', '0', '--only', 'moon']).stderr).toMatch(/warning: .*"moon"/);
  });

  it("gives the line of a script's error, after the samples before it", () => {
    const { status, stdout, stderr } = command.run(['run', 'late.lua']);
    expect([status, stderr, linesOf(stdout).length]).toEqual([1, 'late.lua:5: too late\n', 1 + 5]);
  });

  it.each([
    ['stderr', [], true],
    ['stderr', ['--no-progress'], false],
    ['stderr stdout', [], false],
    ['stderr stdout', ['-o', 'bar.csv'], true],
  ])('with %s on a terminal and %j, shows a bar: %s', (TERMINALS, args, hasBar) => {
    const { status, stderr } = command.run(['run', 'fall.yaml', ...args], { node: ['-r', './terminal.cjs'], env: { TERMINALS } });
    expect([status, /%, tick \d+ of 1000/.test(stderr)]).toEqual([0, hasBar]);
  });

  it('waits for a slow reader, and ends quietly when that leaves', async () => {
    const child = command.start(['run', 'counting.lua', ...FOREVER]);
    await once(child.stdout, 'readable');
    await vi.waitFor(async () => {
      const before = child.errors;
      await setTimeout(500);
      expect(child.errors).toBe(before);
    }, PATIENCE);
    child.stdout.destroy();
    expect(await child.ended).toEqual([0, null]);
    expect(child.errors).toMatch(/^[\d\n]*$/);
  });
});

describe('an output file', () => {
  it('holds what standard output would, in the format of its extension', () => {
    for (const format of ['csv', 'jsonl']) {
      expect(command.run(['run', 'fall.yaml', '-o', `out.${format}`])).toMatchObject({ status: 0, stdout: '' });
      expect(read(`out.${format}`)).toBe(command.run(['run', 'fall.yaml', '-f', format]).stdout);
    }
  });

  it.each(['wrong.yaml', 'late.lua'])('is neither made nor changed when %s fails', (file) => {
    consumer.write('kept.csv', 'precious');
    for (const output of ['kept.csv', 'never.csv']) expect(command.run(['run', file, '-o', output]).status).toBe(1);
    expect([read('kept.csv'), fs.existsSync(consumer.path('never.csv')), drafts()]).toEqual(['precious', false, []]);
  });

  onPosix.each(['SIGINT', 'SIGTERM'])('is left as it was on %s', async (signal) => {
    consumer.write('kept.csv', 'precious');
    const child = command.start(['run', 'fall.yaml', ...FOREVER, '--every', '1e9', '-o', 'kept.csv']);
    await vi.waitFor(() => expect(drafts()).toHaveLength(1), PATIENCE);
    child.kill(signal);
    expect(await child.ended).toEqual([null, signal]);
    expect([read('kept.csv'), drafts()]).toEqual(['precious', []]);
  });

  onPosix('has its temporary file removed by the next run after a kill, while that of a running one stays', async () => {
    const begin = async (output, count) => {
      const child = command.start(['run', 'fall.yaml', ...FOREVER, '--every', '1e9', '-o', output]);
      await vi.waitFor(() => expect(drafts()).toHaveLength(count), PATIENCE);
      return child;
    };
    const running = await begin('running.csv', 1);
    const kept = drafts();
    const killed = await begin('killed.csv', 2);
    killed.kill('SIGKILL');
    await killed.ended;
    expect(command.run(['run', 'fall.yaml', '-t', '0', '-o', 'next.csv']).status).toBe(0);
    expect(drafts()).toEqual(kept);
    running.kill();
    await running.ended;
  });

  it("removes another machine's temporary file only after a day of silence", () => {
    const [old, fresh] = [1, 2].map((pid) => `.tautline-00000000-${pid}-${randomUUID()}.tmp`);
    for (const name of [old, fresh]) consumer.write(name, '');
    fs.utimesSync(consumer.path(old), new Date(), new Date(Date.now() - 25 * 3600_000));
    command.run(['run', 'fall.yaml', '-t', '0', '-o', 'next.csv']);
    expect(drafts()).toEqual([fresh]);
    fs.rmSync(consumer.path(fresh));
  });

  onPosix('is never the input, by any name', () => {
    fs.symlinkSync('fall.yaml', consumer.path('soft.csv'));
    fs.linkSync(consumer.path('fall.yaml'), consumer.path('hard.csv'));
    const results = ['./fall.yaml', 'soft.csv', 'hard.csv'].map((output) => command.run(['run', 'fall.yaml', '-f', 'csv', '-o', output]));
    const appending = fs.openSync(consumer.path('fall.yaml'), 'a');
    results.push(command.run(['run', 'fall.yaml'], { stdio: ['ignore', appending, 'pipe'] }));
    fs.closeSync(appending);
    for (const result of results) expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('fall.yaml itself') });
    expect(read('fall.yaml')).toBe(FALL);
  });

  onPosix('keeps its link and its permissions', () => {
    fs.writeFileSync(consumer.path('private.csv'), '', { mode: 0o600 });
    fs.symlinkSync('private.csv', consumer.path('link.csv'));
    command.run(['run', 'fall.yaml', '-t', '0', '-o', 'link.csv']);
    expect(read('private.csv')).toMatch(/^time/);
    expect([fs.lstatSync(consumer.path('link.csv')).isSymbolicLink(), fs.statSync(consumer.path('private.csv')).mode & 0o777]).toEqual([true, 0o600]);
  });

  onPosix('may be a named pipe', async () => {
    run(consumer.folder, 'mkfifo', ['pipe']);
    command.start(['run', 'fall.yaml', '-t', '0', '-o', 'pipe']);
    expect(linesOf(await fs.promises.readFile(consumer.path('pipe'), 'utf8'))).toHaveLength(3);
    expect(fs.statSync(consumer.path('pipe')).isFIFO()).toBe(true);
  });

  it('is named when its folder is missing', () => {
    expect(command.run(['run', 'fall.yaml', '-o', 'no/out.csv'])).toMatchObject({ status: 1, stderr: 'no/out.csv: no such file or directory.\n' });
  });
});

describe('check', () => {
  it('says what good files hold', () => {
    const { status, stdout, stderr } = command.run(['check', 'fall.yaml', 'hello.lua', 'rope.bin']);
    expect([status, stderr]).toEqual([0, '']);
    expect(linesOf(stdout)).toEqual(['fall.yaml: ok, 1 body, 1 particle', 'hello.lua: ok, 1 body', 'rope.bin: ok, 6 particles, 4 constraints']);
  });

  it('says when a scene or a script is empty', () => {
    const files = { 'blank.yaml': '', 'notes.yaml': '# bodies:\nworld: { ground: true }\n', 'blank.lua': '-- add_shape{}\n' };
    for (const [name, text] of Object.entries(files)) consumer.write(name, text);
    const { status, stdout } = command.run(['check', ...Object.keys(files)]);
    expect([status, linesOf(stdout)]).toEqual([0, Object.keys(files).map((name) => `${name}: empty: it makes no bodies or particles`)]);
  });

  it('goes on past a bad file, and exits with 1', () => {
    const { status, stdout, stderr } = command.run(['check', 'wrong.yaml', 'first.lua', 'fall.yaml']);
    expect([status, stdout]).toEqual([1, 'fall.yaml: ok, 1 body, 1 particle\n']);
    expect(linesOf(stderr)).toEqual([expect.stringMatching(/^wrong.yaml:2:25: .*Did you mean "mass"/), expect.stringMatching(/^first.lua:2: .*missing/)]);
  });
});

describe('view', () => {
  async function serve(file) {
    const [line] = await once(command.start(['view', file]).stdout, 'data');
    expect(String(line)).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?file\n$/);
    return new URL(String(line));
  }

  /** Unlike `fetch`, it sends the path and the Host as they are given. */
  async function statusOf({ hostname, port }, options) {
    const [response] = await once(request({ hostname, port, ...options }).end(), 'response');
    response.destroy();
    return response.statusCode;
  }

  const fileAt = (url) => fetch(new URL('./file', url)).then((response) => response.json());

  it('serves the playground, and all that its page names', async () => {
    const url = await serve('fall.yaml');
    const page = await (await fetch(url)).text();
    expect(page).toBe(read('node_modules/tautline/dist/playground/index.html'));
    const assets = await Promise.all([...page.matchAll(/(?:src|href)="(\.\/[^"]+)"/g)].map(([, path]) => fetch(new URL(path, url))));
    expect(assets.length).toBeGreaterThan(0);
    for (const { status, headers } of assets) expect([status, headers.get('content-type')]).toEqual([200, expect.stringMatching(/javascript|css|svg/)]);
  });

  it('serves a file in UTF-16, a faulty one and a serialized world as text', async () => {
    consumer.write('wide.yaml', Buffer.from(`\ufeff${FALL}`, 'utf16le'));
    expect(await fileAt(await serve(consumer.path('wide.yaml')))).toEqual({ name: 'wide.yaml', text: FALL });
    expect(await fileAt(await serve('wrong.yaml'))).toEqual({ name: 'wrong.yaml', text: FILES['wrong.yaml'] });
    expect(await fileAt(await serve('rope.bin'))).toEqual({ name: 'rope.bin.yaml', text: expect.stringContaining('name: rope') });
  });

  it('answers only under its own name, and with nothing but the playground and the file', async () => {
    const url = await serve('fall.yaml');
    const withHost = (host) => statusOf(url, { path: '/file', headers: { host } });
    expect(await Promise.all([`localhost:${url.port}`, 'other.invalid', 'localhost.invalid'].map(withHost))).toEqual([200, 403, 403]);
    for (const path of ['/rope.yaml', '/../index.js', '/%2e%2e/index.js', '/%', '//']) expect(await statusOf(url, { path }), path).toBe(404);
    expect(await statusOf(url, { path: '/file', method: 'PUT' })).toBe(405);
  });

  it('tells of every save: in place, by rename, and after a removal', async () => {
    consumer.write('live.yaml', '');
    const url = await serve('live.yaml');
    const [changes] = await once(request(new URL('./changes', url)).end(), 'response');
    expect(changes.headers['content-type']).toBe('text/event-stream');
    let told;
    changes.on('data', () => (told = fetch(new URL('./file', url)).then((response) => response.text())));
    const expectTold = (text) => vi.waitFor(async () => expect(await told).toContain(text), PATIENCE);
    const byRename = (name, text) => (consumer.write('live.new', text), fs.renameSync(consumer.path('live.new'), consumer.path(name)));
    const inPlace = (name, text) => consumer.write(name, text);
    for (const [i, save] of [inPlace, byRename, byRename, inPlace].entries()) {
      save('live.yaml', `# save ${i}`);
      await expectTold(`# save ${i}`);
    }
    fs.rmSync(consumer.path('live.yaml'));
    await expectTold('no such file');
    inPlace('live.yaml', '# back');
    await expectTold('# back');
    changes.destroy();
  });

  it('says that a port is in use', async () => {
    const { port } = await serve('fall.yaml');
    expect(command.run(['view', 'fall.yaml', '--port', port])).toMatchObject({ status: 1, stderr: expect.stringContaining('in use') });
  });
});
