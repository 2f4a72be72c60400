import { World } from 'tautline';
import { opacityOf } from 'tautline/lua';
import { describe, expect, it } from 'vitest';
import { circle, G, refusalOf, run, ticks } from '../support/lua.js';

const FLOOR = 'add_shape{shape = "rect", x = 0, y = 2, w = 30, h = 1, status = "static", name = "floor"}';

describe('the frame', () => {
  it('has y down, so a shape falls by g t² / 2 towards greater y', async () => {
    const script = await run(`${circle('x = 3, y = 4, x_vel = 2, y_vel = -1, name = "ball", update_function = function(o) seen = o end')}`, 60);
    const { position, velocity } = script.world.find('ball');
    expect(position.x).toBeCloseTo(5, 4);
    expect(-position.y).toBeCloseTo(4 - 1 + G / 2, 1);
    expect(-velocity.y).toBeCloseTo(-1 + G, 3);
    expect(script.get('seen')).toMatchObject({ x: position.x, y: -position.y, x_vel: velocity.x, y_vel: -velocity.y });
  });

  it.each(['rotation', 'rot'])('turns x towards y, which looks clockwise, for a positive %s', async (key) => {
    const { world } = await run(`add_shape{shape = "rect", x = 0, y = 0, w = 2, h = 1, ${key} = 0.5}`);
    expect(world.bodies[0].localToWorld([1, 0, 0]).distanceTo([Math.cos(0.5), -Math.sin(0.5), 0])).toBeLessThan(1e-6);
  });

  it('adds rotvel × time to rot', async () => {
    const script = await run(circle('rot = 0.25, rotvel = 2, update_function = function(o) rot = o.rot end'), 30);
    expect(script.get('rot')).toBeCloseTo(1.25, 3);
  });

  it('keeps a falling heap in the plane', async () => {
    const heap = 'for i = 1, 30 do add_shape{shape = i % 2 == 0 and "rect" or "circle", x = i % 5 * 0.3, y = -i * 0.5, r = 0.4, w = 0.6, h = 0.1, rot = i} end';
    const { world } = await run(`${FLOOR} ${heap}`, 240);
    for (const { position, quaternion } of world.bodies.slice(1)) {
      expect([position.z, quaternion.x, quaternion.y].map(Math.abs)).toEqual([0, 0, 0]);
      expect(position.y).toBeGreaterThan(-1 + 0.09);
    }
  });
});

describe('add_shape', () => {
  it.each(['rect', 'Rect', 'RECTANGLE'])('takes w and h of a %s as half extents', async (shape) => {
    const { world } = await run(`add_shape{shape = "${shape}", x = 0, y = 0, w = 3, h = 0.5}`);
    expect(world.raycast([10, 0, 0], [-1, 0, 0]).point.x).toBeCloseTo(3, 5);
    expect(world.raycast([0, 10, 0], [0, -1, 0]).point.y).toBeCloseTo(0.5, 5);
  });

  it("has the dialect's defaults, and ignores the script's own keys", async () => {
    const [body] = (await run(circle('shape = "Circle", z = "mine", charge = {}, d = -1'))).world.bodies;
    expect([body.type, body.mass, body.sensor, body.name, body.position.z]).toEqual(['dynamic', 1, false, undefined, 0]);
    expect(body.restitution).toBeCloseTo(0.2, 6);
    expect(body.friction).toBeCloseTo(0.5, 6);
  });

  it('holds a static shape, whatever its mass, and moves a kinematic one at its velocity', async () => {
    const { world } = await run(
      `${circle('status = "static", mass = 0')} ${circle('x = 5, status = "static", mass = 9')} ${circle('y = 9, status = "Kinematic", x_vel = 2')}`,
      30,
    );
    expect(world.bodies.map(({ position }) => [+position.x.toFixed(4), position.y])).toEqual([
      [0, 0],
      [5, 0],
      [1, -9],
    ]);
  });

  it.each([
    ['"false"', true],
    ['false', true],
    ['"true"', false],
    ['true', false],
  ])('with collision = %s falls through a floor: %s', async (value, isSensor) => {
    const { world } = await run(`${FLOOR} ${circle(`collision = ${value}`)}`, 60);
    expect(-world.bodies[1].position.y).toBeCloseTo(isSensor ? G / 2 : 0, 1);
  });

  it('takes colours with fractions, and saturates them', async () => {
    const script = await run(circle('color = {r = 254.6, g = 300, b = -5, a = 51}, update_function = function(o) color = o.color end'), 1);
    expect([script.world.bodies[0].color, opacityOf(script.world.bodies[0])]).toEqual([0xffff00, 0.2]);
    expect(script.get('color')).toEqual({ r: 254.6, g: 255, b: 0, a: 51 });
  });

  it.each(['add_shapes(a, b)', 'add_shapes{a, b}', 'add_shapes(a) add_shapes(b) add_shapes() add_shapes{}'])('adds several with %s', async (call) => {
    const { world } = await run(`local a, b = {shape = "circle", x = 1, y = 0, r = 1}, {shape = "rect", x = 5, y = 0, w = 1, h = 1} ${call}`);
    expect(world.bodies.map(({ position }) => position.x)).toEqual([1, 5]);
  });

  it.each(['', 'ADD_SHAPES = true'])('works in a tick, with %j', async (flag) => {
    expect((await run(`n = 0 function update() n = n + 3 ${circle('x = n')} ${flag} end`, 4)).world.bodies).toHaveLength(4);
  });

  it('lets a name repeat: the first is found, and then the next', async () => {
    const script = await run(`names = {} for i = 1, 3 do ${circle('x = 3 * i, name = "ball", update_function = function(o) names[i] = o.name end')} end`, 1);
    const { world } = script;
    expect([script.get('names'), world.find('ball').position.x]).toEqual([['ball', 'ball', 'ball'], 3]);
    world.remove(world.find('ball'));
    world.tick();
    expect(world.find('ball').position.x).toBe(6);
  });

  it.each([
    ['add_shape{x = 0, y = 0, r = 1}', 'shape is required'],
    ['add_shape{shape = "circle", x = 0, r = 1}', 'y is required'],
    ['add_shape{shape = "rect", x = 0, y = 0, w = 1}', 'h is required'],
    ['add_shape(3)', 'must be a table'],
    [circle('shape = "circel"'), "'circle'"],
    [circle('r = -1'), 'r must be'],
    [circle('x = 0 / 0'), 'NaN'],
    [circle('x = "1,5"'), '"1,5"'],
    [circle('mass = -1'), 'status = "static"'],
    [circle('color = "red"'), 'color must be'],
    [circle('update_function = 3'), 'update_function must be'],
    ['add_shapes({shape = "circle", x = 0, y = 0, r = 1}, {shape = "circle"})', 'shape 2: x is required'],
  ])('refuses %s', async (line, words) => {
    const error = await refusalOf(`\n${line}`);
    expect([error.line, error.reason]).toEqual([2, expect.stringContaining(words)]);
  });
});

describe('the globals', () => {
  it('are set by the host, with DT in milliseconds, from the first line on', async () => {
    const script = await run('seen = {DT, FPS, PI, SCREEN_X, SCREEN_Y, GRAVITY, PAUSED, MOUSE_X, MOUSE_Y}', 0, { world: new World({ fixedDt: 0.02 }) });
    expect(script.get('seen')).toEqual([20, 50, Math.PI, 20, 20, G, false, 0, 0]);
  });

  it('let either side change GRAVITY, which is positive downwards', async () => {
    const script = await run(`GRAVITY = -2 ${circle()} function update() seen = GRAVITY end`, 30);
    expect(script.world.bodies[0].velocity.y).toBeCloseTo(1, 4);
    script.world.gravity = [0, -5, 0];
    script.world.tick();
    expect([script.get('seen'), script.world.gravity.y]).toEqual([5, -5]);
  });

  it('name the line of a GRAVITY that is no number', async () => {
    expect((await refusalOf('\n\nGRAVITY = {0, 1}')).message).toMatch(/^test\.lua:3: .*GRAVITY/);
  });

  it('list the named shapes in OBJECTS, at once and in every tick', async () => {
    const script = await run(`${circle('name = "ball", x_vel = 6')} first = OBJECTS.ball.x function update() now = OBJECTS.ball.x end`, 11);
    expect(script.get('first')).toBe(0);
    expect(script.get('now')).toBeCloseTo(1, 4);
    expect(Object.keys((await run(circle('name = "ball"'))).get('OBJECTS'))).toEqual(['ball']);
  });

  it('may be guarded by a metatable', async () => {
    const script = await run(`${circle()} setmetatable(_G, {__index = function() error("unknown") end, __newindex = function() error("new") end})`, 2);
    expect(script.stopped).toBe(false);
  });
});

describe('a tick', () => {
  it('calls update, then the physics, then the functions of each shape in order', async () => {
    const script = await run(
      `log = {}
      local function note(name) return function(o) log[#log + 1] = name .. " " .. math.floor(o.x + 0.5) o.x = o.x + 10 return o end end
      second = note("second")
      ${circle('name = "a", x_vel = 60, update_function = {note("first"), "second"}')}
      ${circle('y = 9, update_function = note("other")')}
      function update() note("update")(OBJECTS.a) end`,
      1,
    );
    expect(script.get('log')).toEqual(['update 0', 'first 1', 'second 11', 'other 0']);
  });

  it('calls only update while PAUSED, and then goes on as if there had been no pause', async () => {
    const source = (pause) =>
      `n, calls = 0, 0 ${circle('x_vel = 1, rotvel = 1, update_function = function() calls = calls + 1 end')} function update() n = n + 1 PAUSED = ${pause} end`;
    const [paused, plain] = [await run(source('n > 10 and n <= 30'), 30), await run(source('false'), 10)];
    expect([paused.paused, paused.get('n'), paused.get('calls')]).toEqual([true, 30, 10]);
    for (const script of [paused, plain]) ticks(script.world, 20);
    const stateOf = ({ world }) => [world.bodies[0].position, world.bodies[0].velocity, world.bodies[0].quaternion];
    expect(stateOf(paused)).toEqual(stateOf(plain));
  });

  it('lets sleepers sleep through a pause', async () => {
    const script = await run(`${FLOOR} ${circle()}`, 90);
    script.paused = true;
    ticks(script.world, 2);
    expect(script.world.bodies[1].sleeping).toBe(true);
  });

  it('can be paused by the host, and is freed by stop', async () => {
    const script = await run(`${circle()} function update() seen = PAUSED end`);
    script.paused = true;
    ticks(script.world, 5);
    expect([script.get('seen'), script.world.bodies[0].position.y]).toEqual([true, 0]);
    script.stop();
    ticks(script.world, 6);
    expect(script.world.bodies[0].velocity.y).toBeCloseTo(-G / 10, 4);
  });
});

describe('an update function', () => {
  it('gets a fresh, plain table', async () => {
    const script = await run(
      `kept = {} ${circle('name = "a", mass = 3, update_function = "keep"')} function keep(o) kept[#kept + 1] = o meta = getmetatable(o) end`,
      2,
    );
    const [first, second] = script.get('kept');
    expect(Object.keys(first).sort()).toEqual(['color', 'mass', 'name', 'rot', 'x', 'x_vel', 'y', 'y_vel']);
    expect([first.mass, first.name, script.get('meta')]).toEqual([3, 'a', undefined]);
    expect(first.color).not.toBe(second.color);
    expect(second.y_vel).toBeCloseTo(2 * first.y_vel, 5);
  });

  it('rewinds a shape by returning a table that it kept', async () => {
    const script = await run(
      `n = 0 ${circle('x_vel = 1, rotvel = 1, update_function = function(o) n = n + 1 first = first or o return n == 20 and first or o end')}`,
      20,
    );
    const [{ position, velocity }, first] = [script.world.bodies[0], script.get('first')];
    expect([position.x, -position.y, -velocity.y]).toEqual([first.x, first.y, first.y_vel]);
  });

  it('writes back only the fields that are present, and not the mass', async () => {
    const { world } = await run(
      `GRAVITY = 0 ${circle('x = 7, x_vel = 0, update_function = function() return {y = 2, y_vel = 3, rot = PI / 2, mass = 9, color = {g = 0}} end')}`,
      1,
    );
    const [body] = world.bodies;
    expect([body.position.toArray(), body.velocity.toArray(), body.color, body.mass]).toEqual([[7, -2, 0], [0, -3, 0], 0xff00ff, 1]);
    expect(body.localToWorld([1, 0, 0]).distanceTo([7, -3, 0])).toBeLessThan(1e-6);
  });

  it('disturbs nothing by returning what it got: the hash is the same, and a stack sleeps', async () => {
    const stack = (more) => `${FLOOR} for i = 0, 4 do add_shape{shape = "rect", x = 0.05 * i, y = 0.4 - 1.1 * i, w = 0.5, h = 0.5, rot = 0.01, ${more}} end`;
    const [plain, echoed] = [await run(stack(''), 300), await run(stack('update_function = function(o) return o end'), 300)];
    expect(echoed.world.hash()).toBe(plain.world.hash());
    expect(echoed.world.bodies[5].sleeping).toBe(true);
  });

  it('may be defined late, and again', async () => {
    const script = await run(
      `n = 0 ${circle('update_function = "late"')} function update() n = n + 1 if n > 1 then local at = n late = function() seen = at end end end`,
      3,
    );
    expect(script.get('seen')).toBe(3);
  });

  it.each([
    ['"mvoe"', 'function move(o) end', 1, 'Did you mean "move"?'],
    ['"move"', 'local function move(o) end', 1, 'It is local'],
    ['"move"', 'function move(o)\n o.x = 0 / 0 return o end', 2, 'x must be'],
    ['"move"', 'function move(o) return 3 end', 2, 'must be a table'],
  ])('is an error as %s with %j', async (name, definition, line, words) => {
    const { error } = await run(`${circle(`update_function = ${name}`)}\n${definition}`, 1, { onError() {} });
    expect([error.line, error.reason]).toEqual([line, expect.stringContaining(words)]);
  });
});

describe('DT', () => {
  it.each([1 / 60, 1 / 144, 1 / 30, 0.02, 0.001])('is an integer whose sum keeps the time, with ticks of %d s', async (fixedDt) => {
    const source = `
      SUM, WORST, TICKS = 0, 0, 0
      function update()
        BEFORE, SUM, TICKS = DT, SUM + DT, TICKS + 1
        WORST = math.max(WORST, math.abs(SUM - 1000 * TICKS / FPS))
        assert(math.type(DT) == "integer" and string.format("%d", DT))
      end
      ${circle('update_function = function() assert(DT == BEFORE) end')}`;
    const script = await run(source, 500, { world: new World({ fixedDt }) });
    expect(script.get('TICKS')).toBe(500);
    expect(script.get('WORST')).toBeLessThanOrEqual(0.5 + 1e-9);
  });

  it('keeps its fraction below a millisecond', async () => {
    expect((await run('', 3, { world: new World({ fixedDt: 0.00025 }) })).get('DT')).toBe(0.25);
  });
});

describe('id', () => {
  it('is an integer that all tables of one thing share, and no other thing has', async () => {
    const source = `
      local a = ${circle('name = "a", update_function = function(o) UPDATED = o:id() return o end')}
      local b = ${circle('x = 5')}
      local gone = b:id()
      remove_object(b)
      local c = ${circle('x = 5')}
      IDS = {a:id(), get_object("a"):id(), OBJECTS.a:id(), b:id(), gone, c:id()}
      KIND = math.type(a:id())`;
    const script = await run(source, 1);
    const [a, , , b, , c] = script.get('IDS');
    expect([...script.get('IDS'), script.get('UPDATED'), script.get('KIND')]).toEqual([a, a, a, b, b, c, a, 'integer']);
    expect(new Set([a, b, c]).size).toBe(3);
  });

  it('leaves the key to a script that keeps its own there', async () => {
    expect((await run(`local o = ${circle()} o.id = o.id or 7 OWN = o.id`)).get('OWN')).toBe(7);
  });

  it('asks for a colon', async () => {
    expect((await refusalOf(`local o = ${circle()}\nprint(o.id())`)).message).toBe('test.lua:2: call id with a colon, as in ball:id()');
  });
});

describe('an integer division by zero', () => {
  it.each(['n % zero', 'n // zero', 'n % 0', 'n // 0'])('is reported on the line of %s', async (sum) => {
    const body = `local n, zero = 7, 0\nmath.abs(n)\n\nlocal more = n + 1\nlocal result = ${sum}\nmath.abs(n)`;
    expect(await refusalOf(body)).toMatchObject({ line: 5, reason: expect.stringMatching(/^attempt to (perform 'n%%?0'|divide by zero)/) });
    expect((await run(`\nfunction update()\n${body}\nend`, 1, { onError() {} })).error.line).toBe(7);
    expect((await run(`_, CAUGHT = pcall(function()\n${body}\nend)`)).get('CAUGHT')).toMatch(/^test.lua:6: /);
  });
});

describe('a pair', () => {
  const floor = (fields) => `add_shape{shape = "rect", x = 0, y = 2, w = 90, h = 1, status = "static", ${fields}}`;
  const bounceOf = async (source) => (await run(`GRAVITY = 0 ${source}`, 30)).world.find('ball').velocity.y / 5;
  const ball = (fields) => circle(`name = "ball", y = -1, y_vel = 5, ${fields}`);

  it.each([0, 0.5, 0.7, 1])('averages an elasticity of %d with that of the floor', async (e) => {
    expect(await bounceOf(`${floor('elasticity = 0.9')} ${ball(`elasticity = ${e}`)}`)).toBeCloseTo((e + 0.9) / 2, 2);
  });

  it.each([0, 0.2, 0.6])('averages a friction of %d', async (friction) => {
    const { world } = await run(`${floor('friction = 0.4')} add_shape{shape = "rect", x = 0, y = 0.8, w = 1, h = 0.2, x_vel = 9, friction = ${friction}}`, 60);
    expect((9 - world.bodies[1].velocity.x) / G).toBeCloseTo((friction + 0.4) / 2, 2);
  });

  it.each([
    ['"Max"', 0.9],
    ['"multiply"', 0.45],
    ['false', 0.9],
  ])('follows the rule %s, from add_shape or set_object', async (rule, e) => {
    const mix = `elasticity_mix = ${rule}`;
    expect(await bounceOf(`${floor(`elasticity = 0.9, ${mix}`)} ${ball(`elasticity = 0.5, ${mix}`)}`)).toBeCloseTo(e, 2);
    expect(await bounceOf(`set_object(${floor('elasticity = 0.9')}, {${mix}}) set_object(${ball('elasticity = 0.5')}, {${mix}})`)).toBeCloseTo(e, 2);
  });

  it('refuses a rule that is none', async () => {
    expect((await refusalOf(circle('friction_mix = "mean"'))).reason).toMatch(/^add_shape: friction_mix must be one of 'average'/);
  });
});

describe('a mass of 0', () => {
  it('keeps its velocity under gravity and blows, and reads as 0', async () => {
    const script = await run(
      `${circle('mass = 0, x_vel = 2, update_function = function(o) MASS = o.mass set_object(o) end')} ${circle('y = -2.1, x_vel = 2')}`,
      60,
    );
    const [ghost, rider] = script.world.bodies;
    expect(ghost.position.distanceTo([2, 0, 0])).toBeLessThan(1e-6);
    expect(rider.position.y).toBeGreaterThan(1.9);
    expect(script.get('MASS')).toBe(0);
  });

  it.each([
    ['', 'mass = 0', 'kinematic', 0],
    ['mass = 0', 'mass = 3', 'dynamic', 3],
    ['mass = 0', 'status = "dynamic"', 'dynamic', 1],
    ['mass = 0', 'friction = 1', 'kinematic', 0],
    ['mass = 0, status = "static"', 'mass = 3', 'static', 3],
    ['status = "static"', 'mass = 0', 'static', 0],
    ['status = "kinematic"', 'mass = 3', 'kinematic', 3],
  ])('with {%s} and then {%s} is %s, of mass %d', async (before, change, type, mass) => {
    const script = await run(`local o = ${circle(before)} set_object(o, {${change}}) MASS = get_object(o).mass`);
    expect([script.world.bodies[0].type, script.get('MASS')]).toEqual([type, mass]);
  });
});
