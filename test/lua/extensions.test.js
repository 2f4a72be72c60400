import { World } from 'tautline';
import { describe, expect, it } from 'vitest';
import { circle, G, refusalOf, run, ticks } from '../support/lua.js';

const FLOOR = 'add_shape{shape = "rect", x = 0, y = 3, w = 30, h = 1, status = "static", name = "floor", elasticity = 0}';

describe('input', () => {
  /** In each tick, `edges` is such as "down pressed". */
  const watch = (kind, name) =>
    run(`function update()
      local seen = {}
      for _, edge in ipairs{"down", "pressed", "released"} do if _G["${kind}_" .. edge](${name}) then seen[#seen + 1] = edge end end
      edges = table.concat(seen, " ")
    end`);
  const next = (script) => (script.world.tick(), script.get('edges'));

  it('refuses a key that is not text, and the script goes on', async () => {
    const script = await watch('key', '"1"');
    expect(() => script.input.keys.add(1)).toThrow('input.keys.add: key must be a string');
    script.world.tick();
    expect(script.stopped).toBe(false);
  });

  it.each([
    ['key', '"space"', ({ keys }, isDown) => (isDown ? keys.add(' ') : keys.delete(' '))],
    ['mouse', '', ({ mouse }, isDown) => (mouse.down = isDown)],
    ['mouse', '"right"', ({ mouse }, isDown) => (mouse.right = isDown)],
  ])('has edges for %s_down(%s), and a tap between two ticks counts', async (kind, name, hold) => {
    const script = await watch(kind, name);
    const after = (...states) => (states.forEach((isDown) => hold(script.input, isDown)), next(script));
    expect([after(), after(true), after(false, true), after(false), after()]).toEqual(['', 'down pressed', 'down', 'released', '']);
    expect([after(true, false), after()]).toEqual(['down pressed', 'released']);
  });

  it.each([
    ['a', 'KeyA'],
    ['A', 'a'],
    ['up', 'ArrowUp'],
    ['1', 'Digit1'],
    ['shift', 'ShiftLeft'],
    ['ctrl', 'Control'],
    ['ж', 'Ж'],
  ])('knows the key %s as %s', async (name, key) => {
    const script = await watch('key', `"${name}"`);
    script.input.keys.add(key);
    expect(next(script)).toBe('down pressed');
  });

  it('may be replaced whole by the host', async () => {
    const script = await run('function update() seen = {MOUSE_X, MOUSE_Y, mouse_pressed(), key_pressed("w")} end');
    Object.assign(script.input, { mouse: { x: 3, y: 4, down: true }, keys: new Set(['w']) });
    script.world.tick();
    expect(script.get('seen')).toEqual([3, 4, true, true]);
  });
});

describe('editing', () => {
  it('removes by name or by table, once, and ends the functions and links of a shape', async () => {
    const script = await run(
      `calls = 0
      local a = ${circle('update_function = function(o) calls = calls + 1 gone = {remove_object(o), remove_object(o), remove_object("b")} return o end')}
      ${circle('x = 5, name = "b"')}
      add_constraint{a = a, b = "b"}
      function update() left = {get_object(a), OBJECTS.b} end`,
      3,
    );
    expect(['calls', 'gone', 'left'].map((name) => script.get(name))).toEqual([1, [true, false, true], {}]);
    expect([script.world.bodies, script.world.constraints]).toEqual([[], []]);
  });

  it('tells apart shapes that share a name by their tables', async () => {
    const { world } = await run(
      `local list = {} for i = 1, 3 do list[i] = ${circle('x = 3 * i, name = "ball"')} end remove_object(list[2]) remove_object("ball")`,
    );
    expect([world.bodies.length, world.find('ball').position.x]).toEqual([1, 9]);
  });

  it('gives F t / m by a force in each tick, and J / m by an impulse, with y down', async () => {
    const { world } = await run(`GRAVITY = 0 ${circle('name = "a", mass = 2')} apply_impulse("a", 6, 0) function update() apply_force("a", 0, 8) end`, 30);
    expect(world.find('a').velocity.distanceTo([3, -2, 0])).toBeLessThan(1e-4);
  });

  it('changes a shape with set_object', async () => {
    const script = await run(
      `${circle('name = "a", status = "static"')} set_object("a", {status = "dynamic", mass = 4, x_vel = 2, rotvel = 3, collision = false}) seen = get_object("a")`,
    );
    expect(script.get('seen')).toMatchObject({ mass: 4, x_vel: 2, rotvel: 3 });
    expect([script.world.find('a').type, script.world.find('a').sensor]).toEqual(['dynamic', true]);
  });

  it('leaves all as it was when a call is refused', async () => {
    const script = await run(`${circle('name = "a"')}
      results = {
        (pcall(set_object, "a", {mass = 4, x = 1, y_vel = "fast"})),
        (pcall(add_shapes, {shape = "circle", x = 5, y = 0, r = 1}, {shape = "rect", x = 9, y = 0, w = 1})),
      }`);
    expect([script.get('results'), script.world.hash()]).toEqual([[false, false], (await run(circle())).world.hash()]);
  });

  it("reaches the host's bodies and particles by name", async () => {
    const world = new World({ gravity: [0, 0, 0] });
    const [crate, bead] = [
      world.addBody({ shape: { type: 'box', size: [1, 1, 1] }, position: [1, 2, 3], name: 'crate' }),
      world.addParticle({ position: [5, 0, 0], name: 'bead' }),
    ];
    const script = await run('seen = OBJECTS.crate set_object("bead", {z_vel = 2}) add_constraint{a = "crate", b = "bead", name = "tie"}', 0, { world });
    expect(script.get('seen')).toMatchObject({ x: 1, y: -2, z: -3, mass: 1000 });
    expect([script.world, bead.velocity.z, world.find('tie').a]).toEqual([world, -2, crate]);
  });

  it.each([
    ['apply_force("bal", 1, 0)', 'Did you mean "ball"?'],
    ['apply_force("ball", 1)', 'y must be'],
    ['set_object({}, {})', 'must be a name, or a table'],
    ['local o = get_object("ball") remove_object(o) set_object(o, {x = 1})', 'Was it removed?'],
    ['add_constraint{b = "ball", rest_lenght = 1}', 'rest_length'],
    ['add_constraint{b = "ball", rest_length = -1}', 'rest_length must be'],
    ['add_joint{b = "ball"}', 'type is required'],
    ['mouse_down("side")', "'left'"],
  ])('refuses %s', async (line, words) => {
    const error = await refusalOf(`${circle('name = "ball"')}\n${line}`);
    expect([error.line, error.reason]).toEqual([2, expect.stringContaining(words)]);
  });
});

describe('links', () => {
  it('quote a misspelt key as it was typed', async () => {
    const { message } = await refusalOf(`${circle('name = "a"')} add_joint{type = "hinge", b = "a", motor = {pid = {kP = 1}}}`);
    expect(message).toContain('unknown option "kP"');
  });

  it('stretch a spring by weight × compliance', async () => {
    const spring = 'add_constraint{b = "bob", anchor_a = {0, 1}, compliance = 0.01, damping = 20, name = "spring"}';
    const script = await run(`${circle('y = 3, mass = 2, name = "bob"')} ${spring} function update() seen = get_object("spring") end`, 240);
    expect(-script.world.find('bob').position.y).toBeCloseTo(3 + 2 * G * 0.01, 2);
    expect(script.get('seen').length - script.get('seen').rest_length).toBeCloseTo(2 * G * 0.01, 2);
  });

  it('swing a hinged disc with the period 2π √(I / m g d)', async () => {
    const [length, angle] = [2, 0.05];
    const bob = circle(`x = ${length * Math.sin(angle)}, y = ${length * Math.cos(angle)}, name = "bob"`);
    const { world } = await run(`${bob} add_joint{type = "hinge", b = "bob", anchor = {0, 0}}`);
    while (world.find('bob').position.x > 0) world.tick();
    // A circle has the inertia of a ball.
    const period = 2 * Math.PI * Math.sqrt((0.4 + length ** 2) / (G * length));
    expect(Math.abs(world.time - period / 4 - 1 / 120)).toBeLessThan(1 / 100);
  });

  it("drive a hinge in the script's sense of rotation, and take a new target", async () => {
    const joint = 'add_joint{type = "hinge", b = "wheel", name = "axle", motor = {mode = "velocity", target = 1, max_effort = 500}}';
    const script = await run(
      `${circle('name = "wheel"')} ${joint} set_object("axle", {motor = {target = 2}}) function update() seen = {get_object("wheel").rotvel, get_object("axle").velocity} end`,
      30,
    );
    for (const speed of script.get('seen')) expect(speed).toBeCloseTo(2, 3);
    expect(script.world.find('axle').motor.maxEffort).toBe(500);
  });
});

describe('collision callbacks', () => {
  it('are let go when they are replaced', async () => {
    const lines = [];
    const script = await run(
      `local made = setmetatable({}, {__mode = "k"})
      function update()
        local own = {}
        made[own] = true
        on_collision(function() return own end)
        collectgarbage()
        local kept = 0
        for _ in pairs(made) do kept = kept + 1 end
        print(kept)
      end`,
      50,
      { onPrint: (line) => lines.push(Number(line)) },
    );
    expect([script.stopped, Math.max(...lines)]).toEqual([false, 2]);
  });

  const note = (word) => `function(a, b) log[#log + 1] = "${word} " .. a.name .. " " .. (b and b.name or "ground") end`;

  it.each(['before', 'after'])('tell of the point, the normal away from a floor that was added %s, and the impulse m √(2 g h)', async (order) => {
    const ball = circle('mass = 3, elasticity = 0, on_collision = function(self, other, contact) hits[#hits + 1] = contact contact.other = other.name end');
    const hits = (await run(`hits = {} ${order === 'before' ? FLOOR + ball : ball + FLOOR}`, 90)).get('hits');
    expect(hits).toMatchObject([{ other: 'floor', x_normal: 0, y_normal: -1 }]);
    expect(hits[0].y).toBeCloseTo(2, 1);
    expect(hits[0].impulse / (3 * Math.sqrt(2 * G))).toBeCloseTo(1, 1);
  });

  it("tell of sensors and of the host's ground, for one shape or for all", async () => {
    const source = `log = {} on_collision(${note('any')})
      ${circle(`y = -9, r = 0.2, elasticity = 0, name = "ball", on_separation = ${note('left')}`)}
      ${circle('y = -5, name = "gate", status = "static", collision = false')}`;
    const script = await run(source, 120, { world: new World({ ground: true }) });
    expect(script.get('log')).toEqual(['any gate ball', 'left ball gate', 'any ball ground']);
  });

  it('may remove a shape, which then collides no more', async () => {
    const coin = circle(
      'x = 0, y = 2, name = "coin", status = "static", collision = false, on_collision = function(coin) score = score + 1 remove_object(coin) end',
    );
    expect((await run(`score = 0 ${coin} ${circle('x = -1, y = -1, r = 0.9')} ${circle('x = 1, y = -1, r = 0.9')}`, 60)).get('score')).toBe(1);
  });

  it('hear nothing of a pause', async () => {
    const script = await run(`log = {} on_collision(${note('met')}) on_separation(${note('left')}) ${FLOOR} ${circle('y = 1, x_vel = 2, name = "ball"')}`, 10);
    for (const paused of [true, false, true, false]) {
      script.paused = paused;
      ticks(script.world, 5);
    }
    expect(script.get('log')).toEqual([expect.stringMatching(/^met/)]);
  });
});

describe('solid shapes', () => {
  it('have a third axis, into the screen, and half extents', async () => {
    const script = await run(
      `GRAVITY = 0
      add_shapes(
        {shape = "box", x = 0, y = 0, z = 1, w = 1, h = 2, d = 3, z_vel = 6, x_rotvel = 1, update_function = function(o) seen = o end},
        {shape = "capsule", x = 9, y = 0, r = 1, h = 2, update_function = function() return {z = 4, y_rot = 1} end},
        {shape = "sphere", x = 19, y = 0, r = 1, z_vel = 6, flat = true}
      )`,
      30,
    );
    const [box, capsule, sphere] = script.world.bodies;
    expect([box.shape.size.toArray(), capsule.shape.length, capsule.position.z, sphere.position.z]).toEqual([[2, 4, 6], 4, -4, 0]);
    expect(box.position.z).toBeCloseTo(-4, 4);
    expect(script.get('seen').z).toBeCloseTo(4, 4);
    expect(script.get('seen').x_rot).toBeCloseTo(0.5, 3);
    expect(capsule.quaternion.y).toBeCloseTo(-Math.sin(0.5), 5);
  });
});

describe('output', () => {
  it('goes to the host as text, numbers and a line to show', async () => {
    const heard = [];
    const listeners = { onPrint: (line) => heard.push(line), onPlot: (...point) => heard.push(point) };
    const script = await run('print("é 猫 %d", 1, 2.0, nil, true) print() plot("<b>", 1.5) show_text("Score:", 3)', 0, listeners);
    expect([...heard, script.text]).toEqual(['é 猫 %d\t1\t2.0\tnil\ttrue', '', ['<b>', 1.5], 'Score: 3']);
  });
});
