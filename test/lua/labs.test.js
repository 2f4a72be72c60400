import { describe, expect, it } from 'vitest';
import { G, labText, run, ticks } from '../support/lua.js';

const DT = 1 / 60;

/** `more` is Lua that is run after the lab's own, as a student's edit would be. */
async function open(name, more = '', options = {}) {
  const [plots, lines] = [{}, []];
  const listeners = { onPlot: (key, value) => (plots[key] ??= []).push(value), onPrint: (line) => lines.push(line) };
  const script = await run(`${labText(name)}\n${more}`, 0, { ...listeners, ...options });
  return { script, world: script.world, plots, lines };
}

function tap({ input, world }, key) {
  input.keys.add(key);
  world.tick();
  input.keys.delete(key);
}

describe('the grid', () => {
  const circlesOf = (world) => world.bodies.filter(({ type }) => type === 'dynamic');

  it('has 12 × 12 circles of different colours, which stay where they are', async () => {
    const { world } = await open('grid');
    ticks(world, 60);
    const circles = circlesOf(world);
    expect(new Set(circles.map(({ color }) => color)).size).toBe(144);
    circles.forEach(({ position }, i) => expect([position.x, -position.y]).toEqual([10 + ((i % 12) - 5.5) * 1.25, 10 + (Math.floor(i / 12) - 5.5) * 1.25]));
  });

  it('falls at the space bar, and stays within its walls', async () => {
    const { script, world } = await open('grid');
    ticks(world, 60);
    tap(script, ' ');
    ticks(world, 29);
    expect(world.bodies[0].velocity.y).toBeCloseTo(-G / 2, 3);
    ticks(world, 200);
    for (const { position } of circlesOf(world)) expect(position.y).toBeGreaterThan(-19.05);
  });

  it('is pushed from the mouse with 40 N', async () => {
    const { script, world } = await open('grid');
    Object.assign(script.input.mouse, { x: 1, y: 3.125, down: true });
    ticks(world, 2);
    expect(world.bodies[0].velocity.x).toBeCloseTo(40 * DT, 4);
  });
});

describe('the integration lab', () => {
  const heightAt = (t) => -18 + 17 * t - (G * t * t) / 2;
  const method = (body) => `function integrate(s, dt) s.x = s.x + s.x_vel * dt ${body} return s end`;

  it.each([
    ["Euler's method", '', (G * 2 * DT) / 2],
    ['four times the step', 'TICKS_PER_STEP = 4', (G * 2 * 4 * DT) / 2],
    ['velocity first', method('s.y_vel = s.y_vel + GRAVITY * dt s.y = s.y + s.y_vel * dt'), (-G * 2 * DT) / 2],
    ['the mean velocity', method('s.y = s.y + (s.y_vel + GRAVITY * dt / 2) * dt s.y_vel = s.y_vel + GRAVITY * dt'), 0],
  ])('is off by g t dt / 2, or not at all, with %s, and plots that', async (_, more, error) => {
    const { script, world, plots } = await open('integration', more);
    ticks(world, 120);
    const [engine, student] = ['engine', 'student'].map((name) => world.find(name).position);
    expect(student.y - heightAt(2)).toBeCloseTo(error, 6);
    expect(Math.abs(engine.y - heightAt(2))).toBeLessThan(0.05);
    expect(student.x - engine.x).toBeCloseTo(2, 4);
    for (const plotted of [plots['error in height (m)'].at(-1), script.get('ERROR')]) expect(plotted).toBeCloseTo(error, 9);
    expect(plots['error across (m)'].at(-1)).toBeCloseTo(0, 9);
    expect(plots["engine's error in height (m)"].at(-1)).toBeCloseTo(engine.y - heightAt(2), 9);
  });

  it("gives the student's circle the velocity of the student's state", async () => {
    const { world } = await open('integration');
    for (let t = 0; t <= 2; t++, ticks(world, 60)) expect(world.find('student').velocity.distanceTo([4, 17 - G * t, 0])).toBeLessThan(1e-5);
  });

  it("goes on without the engine's circle", async () => {
    const { script, world } = await open('integration');
    world.remove(world.find('engine'));
    ticks(world, 120);
    expect(script.get('ERROR')).toBeCloseTo((G * 2 * DT) / 2, 9);
  });

  it('throws again after the flight of 2 v / g', async () => {
    const { world } = await open('integration');
    ticks(world, Math.ceil((2 * 17) / G / DT) + 30);
    expect(world.find('engine').position.x).toBeCloseTo(2 + 4 * 30 * DT, 0);
  });
});

describe('the collision lab', () => {
  const [m1, u1, m2, u2] = [2, 3, 1, -1.5];

  it.each([1, 0.5, 0].map((e, i) => [e, i + 1]))('keeps momentum with e = %f, loses the energy that it should, and the dots stay on', async (e, lane) => {
    const { world, plots, lines } = await open('collision');
    ticks(world, 240);
    const [left, right] = ['left', 'right'].map((side) => world.find(`${side} ${lane}`));
    expect(left.velocity.x).toBeCloseTo((m1 * u1 + m2 * u2 + m2 * e * (u2 - u1)) / (m1 + m2), 2);
    expect(right.velocity.x).toBeCloseTo((m1 * u1 + m2 * u2 + m1 * e * (u1 - u2)) / (m1 + m2), 2);
    for (const momentum of plots[`momentum, e = ${e}`]) expect(momentum).toBeCloseTo(m1 * u1 + m2 * u2, 4);
    const energy = plots[`energy, e = ${e}`];
    expect(energy[0] - energy.at(-1)).toBeCloseTo(((1 - e * e) * (u1 - u2) ** 2 * m1 * m2) / (2 * (m1 + m2)), 1);
    for (const ball of [left, right]) expect(world.find(`dot of ${ball.name}`).position.distanceTo(ball.position)).toBeLessThan(0.02);
    expect(lines.filter((line) => line.startsWith(`e = ${e}:`))).toEqual([expect.stringMatching(/predicted (\S+ and \S+) m\/s, measured \1$/)]);
  });

  it('shows a wrong prediction, and starts again', async () => {
    const { script, world } = await open('collision', 'function predict() return 0, 0 end');
    ticks(world, 240);
    expect(world.find('dot of right 1').position.distanceTo(world.find('right 1').position)).toBeGreaterThan(5);
    tap(script, 'r');
    expect(world.bodies).toHaveLength(6);
  });
});

describe('the gravitation lab', () => {
  const GM = 100;

  it("keeps circles round, and an ellipse to Kepler's laws, for a minute", async () => {
    const { world, plots } = await open('gravitation');
    ticks(world, 3600);
    for (const [name, radius] of Object.entries({ inner: 2, outer: 9 })) {
      expect(Math.max(...plots[`distance (m), ${name}`].map((r) => Math.abs(r / radius - 1)))).toBeLessThan(0.005);
    }
    // By the vis-viva equation, v² = GM (2 / r − 1 / a).
    const a = 7 / (2 - 0.8 ** 2);
    const comet = plots['distance (m), comet'];
    const nearest = comet.flatMap((r, tick) => (r < comet[tick - 1] && r <= comet[tick + 1] ? [tick] : []));
    expect(comet[nearest.at(-1)]).toBeCloseTo(2 * a - 7, 1);
    expect(((nearest.at(-1) - nearest[0]) * DT) / (nearest.length - 1)).toBeCloseTo(2 * Math.PI * Math.sqrt(a ** 3 / GM), 1);
    expect(world.bodies).toHaveLength(4 + 3 * 60);
  });

  it('plots a total energy of −GMm / 2a for each planet, while the kinetic energy varies', async () => {
    const { world, plots } = await open('gravitation');
    ticks(world, 900);
    const total = [2, 7 / (2 - 0.8 ** 2), 9].reduce((sum, a) => sum - (GM * 0.001) / (2 * a), 0);
    const [kinetic, potential, plotted] = ['kinetic', 'potential', 'total'].map((kind) => plots[`energy (J), ${kind}`]);
    expect(plotted).toHaveLength(901);
    // Leapfrog's error is of the second order, and the planets' pull on each other is a hundred-thousandth of the sun's.
    for (const energy of plotted) expect(energy / total).toBeCloseTo(1, 4);
    expect(potential[0]).toBeCloseTo(-GM * 0.001 * (1 / 2 + 1 / 7 + 1 / 9), 5);
    expect(kinetic.at(-1)).toBeCloseTo(world.energy().kinetic, 9);
    expect(Math.max(...kinetic) - Math.min(...kinetic)).toBeGreaterThan(-total / 4);
  });

  it('lets the planets fly straight on once the sun is removed', async () => {
    const { world, plots } = await open('gravitation');
    world.remove(world.find('sun'));
    ticks(world, 30);
    expect(world.find('inner').velocity.distanceTo([0, Math.sqrt(GM / 2), 0])).toBeLessThan(1e-3);
    expect(plots['energy (J), total']).toHaveLength(31);
  });
});

describe('the bird', () => {
  it.each([' ', 'Space', 'ArrowUp'])('rises by v² / 2g for one press of %j, however long', async (key) => {
    const { script, world } = await open('flappy');
    const bird = world.find('bird');
    script.input.keys.add(key);
    const heights = Array.from({ length: 40 }, () => (world.tick(), bird.position.y));
    expect(Math.max(...heights) + 9.5).toBeCloseTo(10 ** 2 / (2 * 30), 1);
  });

  it('waits, falls and ends with no score, and then takes no flap until it starts again', async () => {
    const { script, world } = await open('flappy');
    const end = (2 + Math.sqrt((2 * 9) / 30)) / DT;
    ticks(world, end - 4);
    expect(script.get('GAME_OVER')).toBe(false);
    ticks(world, 120);
    tap(script, ' ');
    expect([script.get('GAME_OVER'), script.get('SCORE'), script.text]).toEqual([true, 0, expect.stringContaining('Game over')]);
    expect(world.find('bird').velocity.y).toBeCloseTo(0, 3);
    tap(script, 'KeyR');
    expect([script.get('GAME_OVER'), world.bodies.length]).toEqual([false, 3]);
  });

  it.each([0, 1, 2, 3])('passes a gate every 9 m on autopilot, with the seed %i, and crashes without it', async (seed) => {
    const { script, world } = await open('flappy', '', { seed });
    tap(script, 'a');
    ticks(world, 3600);
    // The first is passed after 17.5 m.
    expect([script.get('AUTOPILOT'), script.get('GAME_OVER'), script.get('SCORE')]).toEqual([true, false, 1 + Math.floor((5 * 60 - 17.5) / 9)]);
    expect(world.bodies.length).toBeLessThanOrEqual(3 + 2 * 3);
    tap(script, 'a');
    ticks(world, 120);
    expect(script.get('GAME_OVER')).toBe(true);
  });

  it('starts again at a click, but not at one that comes with the crash', async () => {
    const { script, world } = await open('flappy');
    function click() {
      script.input.mouse.down = true;
      world.tick();
      script.input.mouse.down = false;
    }
    for (let tick = 0; tick < 600 && !script.get('GAME_OVER'); tick++) world.tick();
    click();
    expect(script.get('GAME_OVER')).toBe(true);
    ticks(world, 30);
    click();
    ticks(world, 10);
    expect(script.get('GAME_OVER')).toBe(false);
    expect(world.find('bird').position.y).toBeCloseTo(-9.5, 1);
  });

  it('has a ground as wide as the screen, also after a resize', async () => {
    const { script, world } = await open('flappy', '', { screen: { width: 30, height: 20 } });
    expect(world.find('ground').shape.size.x).toBe(30);
    script.screen = { width: 40, height: 20 };
    world.tick();
    expect(world.find('ground').shape.size.x).toBe(40);
  });

  it('ends at a pipe', async () => {
    const { script, world } = await open('flappy', 'AUTOPILOT = true function should_flap(bird) return bird.y > 17.5 end');
    ticks(world, (14.5 / 5) * 60 - 3);
    expect(script.get('GAME_OVER')).toBe(false);
    ticks(world, 6);
    expect([script.get('GAME_OVER'), world.find('pipe').velocity.x]).toEqual([true, 0]);
  });
});
