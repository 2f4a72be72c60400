// `tautline env`, through a client written from docs/python.md.
import { once } from 'node:events';
import * as fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { Command } from './command.js';
import { Consumer } from './consumer.js';

const CART = `<mujoco><include file="parts/cart.xml"/><actuator><motor joint="rail" gear="30" ctrlrange="-2 2"/></actuator></mujoco>`;
const INCLUDES = {
  'parts/cart.xml': `<mujoco><worldbody><body><joint name="rail" type="slide" axis="1 0 0"/><geom size="0.1"/>
    <include file="pole.xml"/></body></worldbody></mujoco>`,
  'parts/pole.xml': '<mujoco><body><joint axis="0 1 0"/><geom type="capsule" size="0.03" fromto="0 0 0 0 0 0.7"/></body></mujoco>',
};
const ECHO = `import { spawnSync } from 'node:child_process';
  import { writeSync } from 'node:fs';
  import { World } from 'tautline';
  console.log('by console');
  setInterval(() => {}, 1000);
  export default function ({ size = 1 }) {
    let last = [];
    spawnSync(process.execPath, ['-p', '"by a child"'], { stdio: ['ignore', 'inherit', 'inherit'] });
    return {
      world: new World(), observationSpace: { shape: [size] }, actionSpace: { shape: [size] },
      reset() { process.stdout.write('by stream\\n'); writeSync(1, 'by descriptor\\n'); },
      step(action, info) {
        if (action[0] === 13) throw new Error('Unlucky.');
        if (action[0] === 14) process.exit(7);
        Object.assign(info, { pair: Float64Array.of(1, action[0]), 'größe': size });
        return (last = action)[0];
      },
      observe: (out) => out.set(last),
    };
  }`;
const PATIENCE = { timeout: 30_000 };

let consumer, command, rl;
beforeAll(async () => {
  consumer = Consumer.ofTarball();
  command = new Command(consumer);
  fs.mkdirSync(consumer.path('robot/parts'), { recursive: true });
  for (const [name, text] of Object.entries({ 'cart.xml': CART, ...INCLUDES })) consumer.write(`robot/${name}`, text);
  consumer.write('echo.js', ECHO);
  consumer.write('empty.js', 'export {};');
  rl = await import(pathToFileURL(consumer.path('node_modules/tautline/dist/rl/index.js')).href);
});
afterEach(() => command.stopAll());
afterAll(() => consumer?.remove());

const bytesOf = (array) => Buffer.from(array.buffer);
const prefix = (headerBytes, count) => bytesOf(Uint32Array.of(headerBytes, count));

function frame(header, numbers = []) {
  const text = Buffer.from(typeof header === 'string' ? header : JSON.stringify(header));
  return Buffer.concat([prefix(text.length, numbers.length), text, bytesOf(Float64Array.from(numbers))]);
}

const makeFrame = (fields) => frame({ call: 'make', protocol: 1, ...fields });
const resetFrame = (seed) => frame({ call: 'reset', seed });
const stepFrame = (action) => frame({ call: 'step' }, action);

function repliesIn(bytes) {
  if (bytes.length < 8) return [];
  const start = 8 + bytes.readUInt32LE(0);
  const end = start + 8 * bytes.readUInt32LE(4);
  if (bytes.length < end) return [];
  const numbers = Array.from({ length: (end - start) / 8 }, (_, i) => bytes.readDoubleLE(start + 8 * i));
  return [{ ...JSON.parse(bytes.subarray(8, start).toString()), numbers }, ...repliesIn(bytes.subarray(end))];
}

/** Sends all the requests, and closes its input. */
function converse(task, requests) {
  const { status, stdout, stderr } = command.run(['env', task], { input: Buffer.concat(requests), encoding: 'buffer' });
  return { status, replies: repliesIn(stdout), printed: stderr.toString() };
}

function start(task) {
  const child = command.start(['env', task]);
  const chunks = [];
  child.stdout.on('data', (chunk) => chunks.push(chunk));
  const reply = (index) => vi.waitUntil(() => repliesIn(Buffer.concat(chunks))[index], PATIENCE);
  return { child, reply };
}

/** The numbers of a reply, from what the library returns. */
function numbersOf({ observation, reward, terminated, truncated, info }) {
  const parts = [observation, ...(reward === undefined ? [] : [reward, terminated, truncated]), ...Object.values(info)];
  return parts.flatMap((part) => (typeof part === 'object' ? [...part] : Number(part)));
}

async function expectEpisode(task, fields, env) {
  const size = env.actionSpace.shape[0] * (env.count ?? 1);
  const actions = Array.from({ length: 30 }, (_, step) => Array.from({ length: size }, (_, i) => Math.sin(step + i)));
  const { status, replies } = converse(task, [makeFrame(fields), resetFrame(5), ...actions.map(stepFrame)]);
  const expected = [await env.reset({ seed: 5 })];
  for (const action of actions) expected.push(await env.step(action));
  await env.close();
  const [made, ...results] = replies;
  expect(made.numbers).toEqual([env.observationSpace, env.actionSpace].flatMap(({ low, high }) => [...low, ...high]));
  expect(results).toEqual(expected.map((result) => ({ info: Object.keys(result.info).map((key) => [key, []]), numbers: numbersOf(result) })));
  expect(status).toBe(0);
  return made;
}

describe('the episodes of the library, bit for bit', () => {
  const cart = { model: CART, readFile: (path) => INCLUDES[path] };
  const encoded = Object.entries({ 'sent.xml': CART, ...INCLUDES }).map(([path, text]) => [path, Buffer.from(text).toString('base64')]);

  it('come from a built-in task', async () => {
    const made = await expectEpisode('Reach', { options: { maxEpisodeSteps: 20 } }, rl.makeEnv('Reach', { maxEpisodeSteps: 20 }));
    expect(made).toMatchObject({ maxEpisodeSteps: 20, includes: [], warnings: [] });
  });

  it('come from a vector, across its resets', async () => {
    const options = { maxEpisodeSteps: 7 };
    await expectEpisode('Reach', { count: 3, workers: 2, options }, await rl.makeVectorEnv('Reach', { count: 3, ...options }));
  });

  it('come from a model on disk, with its includes', async () => {
    const made = await expectEpisode('InvertedPendulum-v5', { model: 'robot/cart.xml' }, rl.makeEnv('InvertedPendulum-v5', cart));
    expect(made).toMatchObject({ observationSize: 4, actionSize: 1, includes: Object.keys(INCLUDES) });
  });

  it('come from a model that is sent, on workers', async () => {
    const fields = { model: 'sent.xml', files: Object.fromEntries(encoded), count: 2, workers: 2 };
    await expectEpisode('InvertedPendulum-v5', fields, await rl.makeVectorEnv('InvertedPendulum-v5', { count: 2, ...cart }));
  });
});

describe('version 2', () => {
  const LARGE = 2n ** 64n - 2n;
  const get = (name, args) => frame({ call: 'get', name, args });

  it('takes seeds of 64 bits as text, and resets a vector by a mask', () => {
    const reset = frame({ call: 'reset', seed: [null, String(LARGE)], mask: [false, true] });
    const make = makeFrame({ protocol: 2, count: 2, autoreset: false, options: { maxEpisodeSteps: 1 } });
    const { replies } = converse('CartPole', [make, resetFrame(0), stepFrame([0, 0]), reset, stepFrame([0, 0]), get('nextSeed')]);
    const env = rl.makeEnv('CartPole');
    expect(replies[3].numbers).toEqual([...replies[2].numbers.slice(0, 4), ...env.reset({ seed: LARGE }).observation]);
    expect(replies[4].error).toMatch('member 0 has ended');
    expect(replies[5].values[1]).toBe(String(env.call('nextSeed')));
  });

  it("gets and sets a task's attributes", () => {
    const make = makeFrame({ protocol: 2, model: 'robot/cart.xml', options: { resetNoiseScale: 0 } });
    const set = (name, value) => frame({ call: 'set', name, values: [value] });
    const requests = [make, set('initQpos', [1, 0.5]), resetFrame(), get('stateVector'), get('frameSkip', [1]), set('frameSkip', 1), get('qpos')];
    expect(converse('InvertedPendulum-v5', requests).replies).toMatchObject([
      { dt: 0.004, attributes: expect.arrayContaining(['initQpos', 'stateVector']), methods: expect.arrayContaining(['stateVector']) },
      { numbers: [] },
      { info: [] },
      { values: [[1, 0.5, 0, 0]] },
      ...[/not a method/, /cannot be set/, /no attribute "qpos"/].map((message) => ({ error: expect.stringMatching(message) })),
    ]);
  });
});

describe("a user's task", () => {
  it.each([{}, { count: 1, workers: 1 }])('prints to standard error in every way, and its timer does not outlive the input: %j', (fields) => {
    const action = [0.1, -0, Number.MIN_VALUE, Number.MAX_VALUE];
    const { status, replies, printed } = converse('echo.js', [makeFrame({ options: { size: 4 }, ...fields }), resetFrame(), stepFrame(action)]);
    expect(replies[0].maxEpisodeSteps).toBe(null);
    expect(replies[2].numbers).toEqual([...action, 0.1, 0, 0, 1, 0.1, 4]);
    expect(Object.fromEntries(replies[2].info)).toEqual({ pair: [2], größe: [] });
    expect(printed.trim().split('\n').sort()).toEqual(['by a child', 'by console', 'by descriptor', 'by stream']);
    expect(status).toBe(0);
  });

  it('takes and gives more than a pipe holds', () => {
    const action = Array.from({ length: 100_000 }, (_, i) => i / 3);
    const { replies } = converse('echo.js', [makeFrame({ options: { size: action.length } }), resetFrame(), stepFrame(action)]);
    expect(replies[2].numbers.slice(0, action.length)).toEqual(action);
  });

  it('has its error replied with its place, and its exit code passed on', () => {
    const { status, replies } = converse('./echo.js', [makeFrame(), resetFrame(), ...[[13], [2], [14]].map(stepFrame)]);
    expect(replies.slice(2)).toMatchObject([{ error: 'Unlucky.', stack: expect.stringMatching(/echo\.js:\d+/) }, { numbers: [2, 2, 0, 0, 1, 2, 1] }]);
    expect(status).toBe(7);
  });

  it.skipIf(process.platform === 'win32')('ends with the command', async () => {
    const { child, reply } = start('echo.js');
    child.stdin.write(makeFrame());
    await reply(0);
    child.kill();
    // This waits for every process that holds its output.
    await child.ended;
    expect(child.errors).toMatch('ended by SIGTERM');
  });
});

describe('a bad request', () => {
  function expectRefusals(task, before, cases, after) {
    const { replies } = converse(task, [...before, ...cases.map(([request]) => request), ...after]);
    expect(replies.splice(before.length, cases.length).map(({ error }) => error)).toEqual(cases.map(([, message]) => expect.stringMatching(message)));
    return replies;
  }

  it('changes nothing in an episode', () => {
    const [before, after] = [[makeFrame(), resetFrame(1), stepFrame([1])], [stepFrame([-1])]];
    const cases = [
      [frame(''), /must be JSON/],
      [frame('null'), /header must be an object/],
      [frame({ call: 'render' }), /call must be .*"render"/],
      [frame({ call: 'reset', sed: 1 }), /Did you mean "seed"/],
      [frame({ call: 'reset' }, [1]), /only step takes numbers/],
      [resetFrame(-1), /seed must be/],
      [resetFrame('1'), /seed must be a number/],
      [stepFrame([1, 2]), /action must be a list of 1/],
      [stepFrame([NaN]), /action\[0\].*NaN/],
      [makeFrame(), /already made/],
    ];
    expect(expectRefusals('CartPole', before, cases, after)).toEqual(converse('CartPole', [...before, ...after]).replies);
  });

  it('leaves make to be tried again', () => {
    const model = 'robot/cart.xml';
    const cases = [
      [resetFrame(), /call make first/],
      [makeFrame({ protocol: 3, novelty: true }), /protocol must be 1 or 2/],
      [makeFrame(), /needs a model/],
      [makeFrame({ model: 'none.xml' }), /none\.xml: no such file/],
      [makeFrame({ model: 'robot' }), /not a file/],
      [makeFrame({ model, files: { [model]: CART } }), /must be base64/],
      // The include is on the disk, where it must not be looked for.
      [makeFrame({ model, files: { [model]: btoa(CART) } }), /cart\.xml:1: .*files has no "parts\/cart\.xml"/],
      [makeFrame({ model, workers: 2 }), /count is required/],
      [makeFrame({ model, count: 1e9 }), /count must be/],
      [makeFrame({ model, options: { frameSkp: 1 } }), /Did you mean "frameSkip"/],
    ];
    const replies = expectRefusals('InvertedPendulum-v5', [], cases, [makeFrame({ model }), stepFrame([0])]);
    expect(replies).toMatchObject([{ observationSize: 4 }, { error: expect.stringMatching(/call reset first/) }]);
  });

  it.each([
    ['Cartpole', /Did you mean "CartPole"/],
    ['none.js', /none\.js: no such file/],
    ['empty.js', /default export must be a function/],
  ])('is a make for %s', (task, message) => void expectRefusals(task, [], [[makeFrame(), message]], []));

  it('is refused by its prefix alone if it is too large, and then skipped', async () => {
    const { child, reply } = start('CartPole');
    child.stdin.write(prefix(1, 2 ** 23));
    expect((await reply(0)).error).toMatch(/too large.*67,108,864 bytes/);
    child.stdin.write(Buffer.alloc(1 + 2 ** 26));
    child.stdin.end(makeFrame());
    expect(await reply(1)).toMatchObject({ observationSize: 4 });
  });
});

describe('the stream', () => {
  it('may come a byte at a time', async () => {
    const { child, reply } = start('CartPole');
    child.stdin.write(makeFrame());
    await reply(0);
    for (const byte of resetFrame(3)) await new Promise((resolve) => child.stdin.write(Buffer.of(byte), () => setTimeout(resolve, 1)));
    expect((await reply(1)).numbers).toEqual([...rl.makeEnv('CartPole').reset({ seed: 3 }).observation]);
  });

  it('must not end within a request', () => {
    expect(converse('CartPole', [makeFrame().subarray(0, 12)])).toEqual({ status: 1, replies: [], printed: expect.stringMatching(/middle of a request/) });
  });

  it.each(['CartPole', 'echo.js'])('ends quietly when the reader of %s leaves', async (task) => {
    const child = command.start(['env', task]);
    await once(child.stdout.destroy(), 'close');
    child.stdin.write(resetFrame());
    expect(await child.ended).toEqual([0, null]);
    expect(child.errors).toBe('');
  });
});

it('loads nothing of tautline/rl for the other commands', () => {
  const [folder, hidden] = ['rl', 'hidden'].map((name) => consumer.path('node_modules/tautline/dist', name));
  consumer.write('scene.yaml', 'particles: [{ position: [0, 1] }]');
  fs.renameSync(folder, hidden);
  const statuses = [command.run(['check', 'scene.yaml']).status, converse('CartPole', []).status];
  fs.renameSync(hidden, folder);
  expect(statuses).toEqual([0, 1]);
});
