import { World } from 'tautline';
import { runLua } from 'tautline/lua';
import { describe, expect, it, vi } from 'vitest';
import { circle, labText, refusalOf, run, ticks } from '../support/lua.js';

const COUNTER = 'n = 0 function update() n = n + 1 end';

describe('a source', () => {
  const TEXT = '-- é\nword = "猫😀"\nlong = [[a\nb]]\nfunction update() error("here") end\n';
  const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');

  it.each([
    ['bytes', Buffer.from(TEXT)],
    ['a byte-order mark', `\uFEFF${TEXT}`],
    ['a byte-order mark in bytes', Buffer.from(`\uFEFF${TEXT}`)],
    ['CRLF', TEXT.replaceAll('\n', '\r\n')],
    ['CR', TEXT.replaceAll('\n', '\r')],
    ['a shebang', TEXT.replace('-- é', '\uFEFF#!/usr/bin/env lua')],
    ['UTF-16 LE', utf16(TEXT)],
    ['UTF-16 BE', utf16(TEXT).swap16()],
  ])('with %s runs as a clean one, with the same lines', async (_, source) => {
    const script = await run(source, 1, { onError() {} });
    expect([script.get('word'), script.get('long'), script.error.message]).toEqual(['猫😀', 'a\nb', 'test.lua:5: here']);
  });

  it.each([
    ['UTF-16 with no mark', utf16(TEXT).subarray(2), 1, 'UTF-16'],
    ['UTF-16 read as UTF-8', utf16(TEXT).toString(), 1, 'UTF-16'],
    ['Latin-1', Buffer.from('\nx = "é"', 'latin1'), 2, 'not valid UTF-8'],
    ['curly quotes', '\nx = “a”', 2, '“ (U+201C)'],
    ["a terminal's colours", '\n\x1b[32mx = 1', 2, 'a control character (U+001B)'],
    ['a no-break space', '\n\nx =\u00a01', 3, 'U+00A0'],
  ])('in %s is refused with the cause', async (_, source, line, words) => {
    const error = await refusalOf(source);
    expect([error.line, error.reason]).toEqual([line, expect.stringContaining(words)]);
  });

  it('may hold U+0000 and U+FFFD in a string', async () => {
    expect((await run(Buffer.from('word = "a\0\uFFFD"'), 1)).get('word')).toBe('a\0\uFFFD');
  });

  it('may be empty', async () => {
    expect((await run('', 2)).stopped).toBe(false);
  });
});

describe('get', () => {
  it('copies values, with what they share, and runs no Lua', async () => {
    const script = await run(`list = {1, 2.5, "a", true} holes = {[1] = 1, [3] = 3} f = print
      ring = setmetatable({["__proto__"] = {x = 1}}, {__index = error, __pairs = error}) ring.self = ring`);
    expect(['list', 'holes', 'f', 'none'].map((name) => script.get(name))).toEqual([[1, 2.5, 'a', true], { 1: 1, 3: 3 }, undefined, undefined]);
    const ring = script.get('ring');
    expect([ring.self === ring, ring.x, Object.keys(ring).sort()]).toEqual([true, undefined, ['__proto__', 'self']]);
  });

  it('refuses tables that are nested too deep, and the script runs on', async () => {
    const script = await run(`${COUNTER} for i = 1, 1000 do deep = {deep} end`);
    expect(() => script.get('deep')).toThrow('nested deeper');
    ticks(script.world, 2);
    expect(script.get('n')).toBe(2);
  });

  it('works in a listener of the script', async () => {
    const seen = [];
    const script = await run('n = 0 function update() n = n + 1 print() end', 0, { onPrint: () => seen.push(script.get('n')) });
    ticks(script.world, 2);
    expect(seen).toEqual([1, 2]);
  });
});

describe('stop', () => {
  it('ends the script, keeps its shapes and globals, and may be called again or after dispose', async () => {
    const script = await run(`${COUNTER} ${circle()}`, 2);
    script.stop();
    ticks(script.world, 2);
    expect([script.stopped, script.error, script.get('n'), script.world.bodies.length]).toEqual([true, undefined, 2, 1]);
    script.world.dispose();
    script.stop();
  });

  it('halts the script at once from one of its listeners', async () => {
    const script = await run('function update() pcall(print) after = true while true do end end', 0, { onPrint: () => script.stop() });
    ticks(script.world, 2);
    expect([script.stopped, script.error, script.get('after')]).toEqual([true, undefined, undefined]);
  });
});

describe('the host', () => {
  it('gets output and errors on the console, unless it listens', async () => {
    const [log, error] = ['log', 'error'].map((name) => vi.spyOn(console, name).mockImplementation(() => {}));
    (await runLua('print("a") function update() error("b") end')).world.tick();
    expect([log.mock.calls[0].at(-1), error.mock.calls[0].at(-1)]).toEqual(['a', expect.stringContaining('script:1: b')]);
    vi.restoreAllMocks();
  });

  it('runs the script once a tick, at any frame rate', async () => {
    const script = await run(COUNTER);
    for (let frame = 0; frame < 145; frame++) script.world.step(1 / 144);
    expect(script.get('n')).toBe(60);
  });

  it("may clear the world, which ends the shapes' functions", async () => {
    const script = await run(`${COUNTER} ${circle('update_function = function() calls = (calls or 0) + 1 end')}`, 2);
    script.world.clear();
    ticks(script.world, 2);
    expect([script.get('n'), script.get('calls')]).toEqual([4, 2]);
  });

  it('cannot give a disposed world', async () => {
    const world = new World();
    world.dispose();
    await expect(runLua('', { world })).rejects.toThrow('disposed');
  });
});

describe('rewinding', () => {
  const follow = (script, count) =>
    Array.from({ length: count }, () => (script.world.tick(), [script.world.hash(), script.text, script.get('SCORE'), script.world.find('pipe')?.position.y]));

  it('repeats a game exactly when the script is restored with its world', async () => {
    const script = await run(`${labText('flappy')} AUTOPILOT = true`, 300);
    const [ofWorld, ofScript] = [script.world.snapshot(), script.snapshot()];
    const original = follow(script, 400);
    expect(original.at(-1)[2]).toBeGreaterThan(original[0][2]);
    for (const key of ['a', 'r']) {
      script.input.keys.add(key);
      ticks(script.world, 100);
      script.input.keys.clear();
      script.world.restore(ofWorld);
      script.restore(ofScript);
      expect(follow(script, 400)).toEqual(original);
    }
  });

  it('brings back the fractions and the opacity of a fading colour, and a key that was held', async () => {
    const fade = 'function(o) o.color.r = o.color.r - 0.3 o.color.a = o.color.a - 1 seen = {o.color, key_pressed("a")} return o end';
    const script = await run(circle(`update_function = ${fade}`));
    script.input.keys.add('a');
    ticks(script.world, 5);
    const [ofWorld, ofScript] = [script.world.snapshot(), script.snapshot()];
    script.world.tick();
    const original = script.get('seen');
    script.input.keys.clear();
    ticks(script.world, 20);
    script.world.restore(ofWorld);
    script.restore(ofScript);
    script.input.keys.add('a');
    script.world.tick();
    expect(script.get('seen')).toEqual(original);
  });

  it('brings back what a grown memory held', async () => {
    const script = await run('t = {} function update() t[#t + 1] = string.rep("x", 1e3):rep(1e3) .. #t n = #t end', 1);
    const early = script.snapshot();
    ticks(script.world, 10);
    const late = script.snapshot();
    for (const [snapshot, count] of [
      [early, 1],
      [late, 11],
      [early, 1],
    ]) {
      script.restore(snapshot);
      ticks(script.world, 15);
      expect(script.get('n')).toBe(count + 15);
    }
  });

  it('of the world alone keeps the variables, drops later shapes, and revives removed ones as plain bodies', async () => {
    const script = await run(
      `n, calls = 0, {old = 0, new = 0}
      function count(o) calls[o.name] = calls[o.name] + 1 end
      old = ${circle('name = "old", update_function = count')}
      function update()
        n = n + 1
        if n == 3 then remove_object(old) new = ${circle('name = "new", update_function = count')} GRAVITY = 1 end
        present = {get_object("old") ~= nil, new ~= nil and get_object(new) ~= nil}
      end`,
      1,
    );
    const snapshot = script.world.snapshot();
    ticks(script.world, 4);
    expect(script.get('calls')).toEqual({ old: 2, new: 3 });
    script.world.restore(snapshot);
    ticks(script.world, 2);
    expect(['n', 'calls', 'present', 'GRAVITY'].map((name) => script.get(name))).toEqual([7, { old: 2, new: 3 }, [true, false], 9.81]);
  });

  it("refuses another's snapshot, and any in the middle of a tick", async () => {
    const [script, other] = [await run(COUNTER), await run(COUNTER)];
    expect(() => script.restore(other.snapshot())).toThrow('one that this script made');
    const busy = await run('function update() print() end', 0, { onPrint: () => busy.snapshot() });
    expect(() => busy.world.tick()).toThrow('between ticks');
  });
});

describe('the screen', () => {
  it('is 20 high, and as wide as the ratio that the host gives', async () => {
    for (const [screen, width] of [
      [undefined, 20],
      [{ width: 1920, height: 1080 }, 320 / 9],
      [{ width: 1, height: 2, x: 5 }, 10],
    ]) {
      const script = await run('SEEN = {SCREEN_X, SCREEN_Y}', 0, { screen });
      expect(script.get('SEEN')).toEqual([width, 20]);
    }
  });

  it('follows an assignment, also after a restore, and otherwise keeps what the script wrote', async () => {
    const script = await run('SCREEN_X = 7 function update() SEEN = SCREEN_X end', 2);
    expect(script.get('SEEN')).toBe(7);
    const before = script.snapshot();
    script.screen = { width: 300, height: 200 };
    expect([script.screen, script.get('SCREEN_X')]).toEqual([{ width: 300, height: 200 }, 30]);
    script.restore(before);
    script.world.tick();
    expect(script.get('SEEN')).toBe(30);
  });

  it('refuses a size that is none, and keeps the one that it had', async () => {
    await expect(run('', 0, { screen: { width: 5 } })).rejects.toThrow('runLua: screen.height must be a number');
    const script = await run('');
    expect(() => (script.screen = { width: 0, height: 5 })).toThrow('LuaScript: screen.width must be above 0');
    expect(() => (script.screen = null)).toThrow('screen must be an object with a width and a height');
    expect(script.get('SCREEN_X')).toBe(20);
  });
});
