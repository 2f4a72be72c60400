// What the playground does that needs no page.
import { World } from 'tautline';
import { describe, expect, it, onTestFinished } from 'vitest';
import { press } from '../../examples/lib/pick.ts';
import { fieldsOf } from '../../examples/playground/panels/fields.js';
import { motionOf } from '../../examples/playground/panels/quantities.js';
import * as actions from '../../examples/playground/simulation/actions.js';
import { Player } from '../../examples/playground/simulation/player.js';
import { labText, ticks } from '../support/lua.js';

const SQUARE = { width: 20, height: 20 };
const ballsOf = (...names) => `world: { gravity: [0, 0] }\nparticles:\n${names.map((name, i) => `  - { name: ${name}, position: [${i}, 0] }\n`).join('')}`;

/** `kept` is what the keeper heard: the names in each world that it was given, and 'aside'. */
async function play(name, text) {
  const kept = [];
  const keeper = { keep: (world) => kept.push(world.particles.map(({ name }) => name).join()), setAside: () => kept.push('aside') };
  const player = new Player({ beforeTick() {}, keeper });
  await player.load({ name, text }, SQUARE);
  expect(player.journal.failure).toBeUndefined();
  onTestFinished(() => player.timeline.run.dispose());
  return { player, kept };
}

const select = (player, name) => player.select(player.world.find(name));
const speedOf = (player) => motionOf(player)[1].lines[0];

describe('a press', () => {
  it('changes nothing, and a later drag holds the pressed spot of a body that has flown on behind another', () => {
    const world = new World({ gravity: [0, 0, 0] });
    const box = world.addBody({ shape: { type: 'box', size: [1, 1, 1] }, velocity: [6, 0, 0], angularVelocity: [0, 2, 0] });
    const screen = world.addBody({ shape: { type: 'box', size: [2, 2, 0.2] }, position: [3, 0, 3] });
    const before = world.hash();
    const hold = press(world, [0.4, 0.3, 10], [0, 0, -1], 0.02);
    expect(world.hash()).toBe(before);
    ticks(world, 30);
    hold.moveTo([0, -2, 0]);
    ticks(world, 180);
    expect(box.localToWorld([0.4, 0.3, 0.5]).distanceTo([0, -2, 0])).toBeLessThan(0.01);
    expect(screen.position).toEqual({ x: 3, y: 0, z: 3 });
  });
});

describe('an edit', () => {
  it('is in the samples of its own tick, also after a rewind', async () => {
    const { player } = await play('a.yaml', ballsOf('a'));
    select(player, 'a');
    ticks(player, 15);
    player.perform(actions.change(player.selected.id, (ball) => (ball.velocity = [3, 4, 0])));
    const row = () => [speedOf(player).series.at(14), speedOf(player).series.at(15), player.timeline.samples.whole.kinetic.at(15)];
    const expected = [0, 5, (player.selected.thing.mass * 25) / 2];
    expect(row()).toEqual(expected);
    ticks(player, 15);
    await player.seek(0);
    await player.seek(30);
    expect(row()).toEqual(expected);
  });

  it('is kept before the world moves on, and set aside whenever it is dropped', async () => {
    const { player, kept } = await play('a.yaml', ballsOf('a'));
    const add = (name) => player.perform(actions.add((world) => world.addParticle({ name, position: [0, 5] })));
    ticks(player, 5);
    add('b');
    await player.seek(2);
    await player.seek(5);
    expect(kept.splice(0)).toEqual(['a,b']);
    await player.seek(2);
    add('c');
    await player.seek(0);
    expect(kept.splice(0)).toEqual(['aside', 'a,c']);
    player.paused = false;
    player.play(0.02);
    expect(kept.splice(0)).toEqual(['aside']);
    add('d');
    for (let run = 0; run < 2; run++) await player.load({ name: 'b.yaml', text: ballsOf('a') }, SQUARE);
    expect(kept).toEqual(['a,d', 'aside']);
  });

  it('that unticks the ground keeps its settings for the next tick of the box', () => {
    const ground = { height: -2, friction: 0.1, restitution: 0.7 };
    const world = new World({ ground });
    const field = fieldsOf({ kind: 'world', thing: world }, 1).find(({ label }) => label === 'ground');
    field.set(world, false);
    expect(world.ground).toBe(false);
    field.set(world, true);
    expect(world.ground).toEqual(ground);
  });
});

describe('the selection', () => {
  it('stays through a Run that moves it in the text, but not into another text', async () => {
    const { player } = await play('a.yaml', ballsOf('a', 'b'));
    select(player, 'b');
    await player.load({ name: 'a.yaml', text: ballsOf('c', 'a', 'b') }, SQUARE);
    expect(player.selected.thing).toBe(player.world.find('b'));
    await player.load({ name: 'other.yaml', text: ballsOf('a', 'b') }, SQUARE);
    expect(player.selected).toBeUndefined();
  });

  it("goes on with the same ball through the collision lab's restart, and a rewind over it", async () => {
    const { player } = await play('collision.lua', labText('collision'));
    select(player, 'right 2');
    ticks(player, 320);
    for (const tick of [320, 250, 320]) {
      await player.seek(tick);
      expect(player.selected.thing).toBe(player.world.find('right 2'));
    }
    const { column, series } = speedOf(player);
    expect(column).toBe('right 2 speed (m/s)');
    // The centre of mass has 1.5 m/s, and the ball leaves it at half of the 3 m/s at which it came.
    [1.5, 3, 1.5].forEach((speed, i) => expect(series.at([10, 250, 320][i])).toBeCloseTo(speed, 2));
  });

  it('keeps its own graphs while it is not in the world', async () => {
    const script = `GRAVITY, n = 0, 0
      for i, name in ipairs{"a", "b"} do add_shape{shape = "circle", name = name, x = 0, y = 5 * i, r = 1, x_vel = i} end
      function update() n = n + 1; if n == 5 then remove_object("b") end end`;
    const { player } = await play('a.lua', script);
    select(player, 'b');
    ticks(player, 10);
    const { column, series } = speedOf(player);
    expect([column, series.at(4), series.at(5)]).toEqual(['b speed (m/s)', 2, null]);
  });

  it('tells a renamed thing from a new one with its old name', async () => {
    const { player } = await play('a.yaml', ballsOf('a'));
    select(player, 'a');
    player.perform(actions.change(player.selected.id, (ball) => (ball.name = 'old')));
    player.perform(actions.add((world) => world.addParticle({ name: 'a', position: [0, 5] })));
    expect([player.selected.thing.name, player.timeline.run.roster.entries.size]).toEqual(['old', 2]);
  });
});

it("shows the gravitation lab's own energy among the graphs of motion", async () => {
  const { player } = await play('gravitation.lua', labText('gravitation'));
  expect(motionOf(player)[2].lines.map(({ series }) => Math.sign(series.at(0)))).toEqual([1, -1, -1]);
});
