import { World } from 'tautline';
import { LuaError, luaLimits, opacityOf, runLua } from 'tautline/lua';
import { describe, expect, it } from 'vitest';
import { circle, G, refusalOf, run, ticks } from '../support/lua.js';

const SMALL = { maxInstructions: 2e6 };
const SPIN = 'function() while true do end end';

/** Runs `line` as line 3, in the third tick, and expects it to stop the script and nothing else. */
async function expectStopped(line, reason, options = SMALL) {
  const errors = [];
  const source = `n = 0 ${circle()}\nfunction update() n = n + 1 if n == 3 then\n${line}\nend end`;
  const script = await run(source, 30, { ...options, onPrint() {}, onError: (error) => errors.push(error) });
  expect(errors).toEqual([script.error]);
  expect(script.error).toBeInstanceOf(LuaError);
  expect(script.error.message).toMatch(/^test\.lua:3: /);
  expect(script.error.reason).toMatch(reason);
  expect([script.stopped, script.get('n'), script.world.bodies.length]).toEqual([true, 3, 1]);
  expect(script.world.bodies[0].velocity.y).toBeCloseTo(-G / 2, 3);
}

describe('a script stops, with its name and line, and the world steps on', () => {
  it.each([
    ['local t = nil; t.x = 1', /attempt to index/],
    ['error("my own")', /^my own$/],
    ['error("plain", 0)', /^plain$/],
    ['error({})', /table/],
    ['error()', /no message/],
    ['error(setmetatable({}, {__tostring = function() return "spelt" end}))', /^spelt$/],
    ['error(setmetatable({}, {__tostring = function(self) error(self) end}))', /./],
    ['math.floor("x")', /bad argument/],
  ])('at %s', (line, reason) => expectStopped(line, reason));

  it.each([
    'while true do end',
    '::again:: goto again',
    'local function f() return f() end f()',
    `while true do pcall(${SPIN}) end`,
    'while true do pcall(error) end',
    'while true do pcall(add_shape) end',
    `while true do xpcall(${SPIN}, ${SPIN}) end`,
    `xpcall(error, ${SPIN})`,
    `local _ = setmetatable({}, {__index = ${SPIN}}).x`,
    `print(setmetatable({}, {__tostring = ${SPIN}}))`,
    `error(setmetatable({}, {__tostring = ${SPIN}}))`,
    `add_shape(setmetatable({}, {__index = ${SPIN}}))`,
    `local _ <close> = setmetatable({}, {__close = ${SPIN}}) error("x")`,
    `setmetatable({}, {__gc = ${SPIN}}) collectgarbage()`,
    `setmetatable({}, {__gc = ${SPIN}}) for i = 1, 1e5 do local _ = {} end`,
    'while true do collectgarbage() end',
    `table.sort({3, 2, 1}, ${SPIN})`,
    `string.gsub("a", ".", ${SPIN})`,
    'string.find(string.rep("a", 40), string.rep("a*", 20) .. "b")',
    'string.find(string.rep("a", 2e4), string.rep("a", 1e4) .. "b", 1, true)',
    'string.rep("", 2 ^ 31 - 1)',
    'table.move({}, 1, 1e15, 2)',
    'table.insert(setmetatable({}, {__len = function() return 1 << 60 end}), 1, 1)',
    'local s = string.rep("x", 1e5) while true do local _ = s .. s end',
    'local s = string.rep("x", 1e5) while true do pcall(key_down, s) end',
    'while true do get_object("none") end',
    `while true do remove_object(${circle()}) end`,
  ])('in the endless %s', (line) => expectStopped(line, /more than 2000000 instructions/));

  it('in an endless loop with the usual budget', () => expectStopped('while true do end', `more than ${luaLimits.instructions} instructions`, {}));

  it.each([
    'local t = {} while true do t[#t + 1] = string.rep("x", 1e3):rep(1e3) end',
    'local t = {} for i = 1, 1e9 do t[i] = i end',
    'local s = "x" while true do s = s .. s end',
    'local s = "x" while true do pcall(function() s = s .. s end) end',
    'pcall(string.rep, "x", 1e9)',
    'local t, s = {}, string.rep("x", 1e6) for i = 1, 1000 do t[i] = s end table.concat(t)',
  ])('in the greedy %s', (line) => expectStopped(line, /128 MB of memory/, {}));

  it.each([
    'local function f() return 1 + f() end f()',
    'local t = setmetatable({}, {__index = function(t, k) return t[k] .. "" end}) local _ = t.x',
    'local function f() string.gsub("a", ".", f) end f()',
    'local t = setmetatable({}, {__tostring = function(t) print(t) end}) print(t)',
    'local t = setmetatable({}, {__index = function(t) add_shape(t) end}) add_shape(t)',
    'local function f() xpcall(f, f) error("overflow") end f()',
  ])('in the recursion %s', (line) => expectStopped(line, /overflow|instructions|memory|error handling/, {}));

  it.each([
    [`while true do pcall(function() ${circle()} end) end`, `at most ${luaLimits.objects} objects`],
    ['while true do pcall(print) end', `at most ${luaLimits.outputCalls} times`],
    ['print(string.rep("x", 2e6))', `at most ${luaLimits.outputLength} characters`],
    ['show_text(string.rep("x", 2e6))', `at most ${luaLimits.outputLength} characters`],
    ['for i = 1, 100 do plot(i, i) end', `at most ${luaLimits.plots} different names`],
    [circle('name = string.rep("x", 2000)'), `at most ${luaLimits.nameLength} characters`],
    ['local t = {} for i = 1, 1000 do t = {t} end add_joint{limits = t}', `limit of ${luaLimits.depth}`],
  ])('at the limit that %s passes', (line, reason) => expectStopped(line, reason, {}));

  it.each(['update_function', 'on_collision'])('in an %s', async (key) => {
    const { error, world } = await run(`${circle('x = 2.1, x_vel = -9')} ${circle(`${key} = "f"`)}\nfunction f()\nwhile true do end end`, 5, {
      ...SMALL,
      onError() {},
    });
    expect([error.line, world.tickCount]).toEqual([3, 5]);
  });

  it('while paused, which ends the pause', async () => {
    const { world } = await run(`${circle()} PAUSED = true n = 0 function update() n = n + 1 assert(n < 5) end`, 10, { onError() {} });
    expect(world.bodies[0].velocity.y).toBeCloseTo((-G * 6) / 60, 4);
  });
});

describe('the sandbox', () => {
  it('has nothing that leads to files, the network, JavaScript, a clock or bytecode', async () => {
    const script = await run('names = {} for name in pairs(_G) do names[#names + 1] = name end table.sort(names)');
    const lua =
      '_G _VERSION assert collectgarbage error getmetatable ipairs math next pairs pcall print rawequal rawget rawlen rawset select setmetatable string table tonumber tostring type xpcall';
    const dialect = 'DT FPS GRAVITY MOUSE_X MOUSE_Y OBJECTS PAUSED PI SCREEN_X SCREEN_Y add_shape add_shapes';
    const added =
      'add_constraint add_joint apply_force apply_impulse get_object key_down key_pressed key_released mouse_down mouse_pressed mouse_released on_collision on_separation plot remove_object set_object show_text';
    expect(script.get('names')).toEqual(`${lua} ${dialect} ${added} names`.split(' ').sort());
    expect((await refusalOf('\x1bLuaT\0')).reason).toMatch(/binary chunk/);
  });

  it('gives each tick its own budget, and garbage is collected', async () => {
    const script = await run('n = 0 function update() local s = string.rep("x", 1e3):rep(1e3) for i = 1, 1e5 do n = n + 1 end end', 300, SMALL);
    expect(script.get('n')).toBe(3e7);
  });

  it('counts instructions, so a loop stops at the same turn in every run', async () => {
    const turns = async (maxInstructions) =>
      (await run('function update() n = 0 while true do n = n + 1 end end', 1, { maxInstructions, onError() {} })).get('n');
    const [first, again, double] = [await turns(1e6), await turns(1e6), await turns(2e6)];
    expect(again).toBe(first);
    expect(double / first).toBeCloseTo(2, 1);
  });

  it('repeats its random numbers and the order of pairs, unless the seed differs', async () => {
    const source =
      'seen = {math.random(), math.random(1e6)} for key in pairs{a = 1, b = 2, c = 3, d = 4, e = 5} do seen[#seen + 1] = key end math.randomseed() last = math.random()';
    const results = async (seed) => ((script) => [script.get('seen'), script.get('last')])(await run(source, 0, { seed }));
    expect(await results()).toEqual(await results(0));
    expect((await results(1))[0][0]).not.toBe((await results(0))[0][0]);
  });

  it('shares nothing between two scripts on one world', async () => {
    const first = await run('secret = 1 string.rep = nil type = nil function update() n = (n or 0) + 1 end');
    const second = await run('seen = {secret, ("a"):rep(2)} function update() error("x") end', 3, { world: first.world, onError() {} });
    expect([second.get('seen'), second.stopped, first.get('n')]).toEqual([{ 2: 'aa' }, true, 3]);
  });

  it('lets a script catch its own errors any number of times', async () => {
    const script = await run('n = 0 function update() for i = 1, 500 do if not pcall(add_shape, {}) and not pcall(error) then n = n + 1 end end end', 20);
    expect(script.get('n')).toBe(10_000);
  });
});

describe('a load that fails', () => {
  const EDITS = `GRAVITY = 1 PAUSED = true function update() error("still running") end
    ${circle('name = "new"')} add_constraint{a = "new", b = "old"}
    set_object("old", {x = 7, mass = 9, color = "#12345600"}) apply_force("old", 5, 5) remove_object("doomed")`;

  it.each([
    ['x = = 1', /unexpected symbol/],
    ['error("late")', /late/],
    ['while true do end', /instructions/],
  ])('at %s leaves the world as it was', async (line, reason) => {
    const [world, twin] = [new World({ ground: true }), new World({ ground: true })];
    for (const each of [world, twin]) {
      for (const [x, name] of ['doomed', 'old', 'last'].entries()) each.addBody({ shape: { type: 'sphere', radius: 0.5 }, position: [x, 0.5, 0], name });
      ticks(each, 5);
    }
    const { bodies } = world;
    const error = await refusalOf(`${EDITS}\n${line}`, { world, ...SMALL });
    expect([error.script, error.line, error.reason]).toEqual(['test.lua', 4, expect.stringMatching(reason)]);
    for (const each of [world, twin]) ticks(each, 10);
    expect([world.hash(), world.find('new'), world.find('old').color, opacityOf(world.find('old'))]).toEqual([twin.hash(), undefined, undefined, 1]);
    expect(world.bodies.map((body, i) => body === bodies[i])).toEqual([true, true, true]);
  });

  it.each([
    [[3], 'source must be'],
    [['', { wrld: 1 }], 'world'],
    [['', { world: {} }], 'a World'],
    [['', { onPrint: 1 }], 'onPrint'],
    [[' '.repeat(luaLimits.sourceBytes + 1)], 'longer than the limit'],
    [[`x = ${'('.repeat(1e5)}`], 'overflow'],
  ])('says why, case %#', (parameters, words) => expect(runLua(...parameters)).rejects.toThrow(words));

  it.each(['a:1: b.lua', `${'folder/'.repeat(20)}猫.lua`])('gives the whole of the name %s', async (name) => {
    expect((await refusalOf('\nerror("x")', { name })).message).toBe(`${name}:2: x`);
  });
});
