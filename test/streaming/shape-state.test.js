import { World } from 'tautline';
import { deserialize, loadScene, saveScene, serialize } from 'tautline/scene';
import { Voxels } from 'tautline/streaming';
import { describe, expect, it } from 'vitest';
import { schemaErrors } from '../support/scene-schema.js';
import { tick } from '../support/streaming.js';

const flat = () => new Voxels({ solid: (i, j) => j < 0 });

/** A floor of a user's own, whose state is an array that it goes on changing. */
function lift() {
  const watchers = new Set();
  const bounds = { min: [-5, -9, -5], max: [5, 1, 5] };
  let state = { heights: [0] };
  const changed = () => watchers.forEach((watcher) => watcher(bounds));
  return {
    type: 'custom',
    bounds,
    distance: (x, y) => y - state.heights[0],
    watch: (watcher) => (watchers.add(watcher), () => watchers.delete(watcher)),
    saveState: () => state,
    loadState: ({ heights }) => ((state = { heights: [...heights] }), changed()),
    lower: () => (state.heights[0]--, changed()),
  };
}

const SHAPES = [
  ['Voxels', flat, (voxels, depth) => voxels.set(0, -depth, 0, false)],
  ['a shape of your own', lift, (shape) => shape.lower()],
];

function crateOn(shape) {
  const world = new World();
  world.remove(world.addBody({ shape: { type: 'sphere', radius: 1 } }));
  world.addBody({ shape: { type: 'box', size: [0.5, 0.5, 0.5] }, position: [0.5, 0.25, 0.5], name: 'crate' });
  world.addBody({ type: 'static', shape });
  tick(world, 60);
  return world;
}

describe.each(SHAPES)('the state of %s', (_, make, dig) => {
  const play = (world, shape, depth) =>
    Array.from({ length: 70 }, (_, i) => {
      if (i === 10) dig(shape, depth);
      world.tick();
      return world.hash();
    });

  it('is in snapshots, in any order, and what slept then sleeps again', () => {
    const shape = make();
    const world = crateOn(shape);
    const moments = [1, 2, 3].map((depth) => [world.snapshot(), world.hash(), depth, play(world, shape, depth)]);
    expect(world.find('crate').position.y).toBeCloseTo(0.25 - 3, 2);
    for (const [snapshot, hash, depth, hashes] of [1, 0, 2, 0].map((i) => moments[i])) {
      world.restore(snapshot);
      if (depth === 1) expect(world.find('crate').sleeping).toBe(true);
      expect([world.hash(), play(world, shape, depth)]).toEqual([hash, hashes]);
    }
  });

  it('is rewound although the shape was not in the world at the snapshot', () => {
    const [shape, world] = [make(), new World()];
    const first = JSON.stringify(shape.saveState());
    const empty = world.snapshot();
    const body = world.addBody({ type: 'static', shape });
    dig(shape, 1);
    const dug = JSON.stringify(shape.saveState());
    world.remove(body);
    const emptyAgain = world.snapshot();
    const stateAt = (snapshot) => (world.restore(snapshot), JSON.stringify(shape.saveState()));
    expect([empty, emptyAgain, empty].map(stateAt)).toEqual([first, dug, first]);
  });

  it('is in the hash, even where it wakes nothing', () => {
    const [shape, world] = [make(), new World()];
    world.addBody({ type: 'static', shape });
    const hash = world.hash();
    dig(shape, 1);
    expect(world.hash()).not.toBe(hash);
  });

  it('goes to a late joiner, which then matches bit for bit', () => {
    const [terrain, own] = [make(), make()];
    const world = crateOn(terrain);
    play(world, terrain, 1);
    dig(own, 5);
    const copy = deserialize(serialize(world, { shapes: { terrain } }), { shapes: { terrain: own } });
    expect([copy.hash(), copy.bodies[1].shape === own]).toEqual([world.hash(), true]);
    expect(play(copy, own, 2)).toEqual(play(world, terrain, 2));
  });

  it.each(['yaml', 'json'])('goes through a scene file in %s', (format) => {
    const [terrain, own] = [make(), make()];
    const world = crateOn(terrain);
    dig(terrain, 1);
    const text = saveScene(world, { format, userData: false, shapes: { 'my terrain': terrain } });
    const copy = loadScene(text, { shapes: { 'my terrain': own } });
    expect(saveScene(copy, { format, shapes: { 'my terrain': own } })).toBe(text);
    if (format === 'json') expect(schemaErrors(JSON.parse(text))).toEqual([]);
    tick(copy, 90);
    expect(copy.find('crate').position.y).toBeCloseTo(0.25 - 1, 2);
  });
});

describe('the edits of Voxels', () => {
  it('are listed in one order, without those that were taken back', () => {
    const edits = [
      [3, -9, -20, false],
      [-1, 0, 0, true],
      [1e8, 5, 0, true],
    ];
    const [one, other] = [flat(), flat()];
    for (const edit of edits) one.set(...edit);
    for (const edit of [[40, 40, 40, true], ...edits.toReversed(), [40, 40, 40, false]]) other.set(...edit);
    expect([one.edits(), other.edits(), other.saveState()]).toEqual([edits, edits, one.saveState()]);
  });

  it('are copied by clone and by loadState, which tells the watchers of each block that differs', () => {
    const voxels = flat();
    voxels.set(1, 2, 3, true);
    const copy = voxels.clone();
    copy.set(1, 2, 3, false);
    copy.set(0, -1, 0, false);
    expect([voxels.get(1, 2, 3), voxels.get(0, -1, 0), copy.get(9, -1, 9)]).toEqual([true, true, true]);
    const places = [];
    voxels.watch(({ min }) => places.push(min));
    voxels.loadState(JSON.parse(JSON.stringify(copy.saveState())));
    expect([voxels.get(1, 2, 3), voxels.get(0, -1, 0), places.map(String).sort()]).toEqual([false, false, ['0,-1,0', '1,2,3']]);
  });

  it.each([
    [null, 'state must be an object'],
    [{ size: 2, chunks: [] }, 'state.size must be 1'],
    [{ size: 1 }, 'state.chunks must be an array'],
    [{ size: 1, chunks: [[0, 0, 0]] }, 'state.chunks[0] must be a list of three numbers and a text'],
    [{ size: 1, chunks: [[0.5, 0, 0, '1s']] }, 'state.chunks[0][0] must be a whole number'],
    [{ size: 1, chunks: [[0, 0, 0, '512u1s']] }, 'runs of at most 512 blocks'],
    [{ size: 1, chunks: [[0, 0, 0, '5u']] }, 'runs of at most 512 blocks'],
    [{ size: 1, chunks: Array(2).fill([0, 0, 0, '1s']) }, 'must come after the chunk before it'],
    [{ size: 1, chunks: [[9, 0, 0, '1s']] }, 'must lie within the bounds'],
    [{ size: 1, chunks: Array(500_001) }, 'a list of at most 500000'],
  ])('stay as they are when a state is not valid (%#)', (state, message) => {
    const voxels = new Voxels({ bounds: { min: [0, 0, 0], max: [9, 9, 9] } });
    voxels.set(1, 1, 1, true);
    expect(() => voxels.loadState(state)).toThrow(message);
    expect(voxels.edits()).toEqual([[1, 1, 1, true]]);
  });
});

describe('code in files and bytes', () => {
  it('may be a collider', () => {
    const globe = { type: 'custom', name: 'globe', bounds: { min: [-3, -3, -3], max: [3, 3, 3] } };
    const floor = (pair) => pair.addBox(-3, -3, -3, 3, -2, 3);
    const world = new World();
    world.addBody({ type: 'static', shape: globe });
    world.setCollider('globe', 'sphere', floor);
    world.addBody({ shape: { type: 'sphere', radius: 0.5 } });
    tick(world, 20);
    const code = { shapes: { globe }, colliders: { floor } };
    const copies = [deserialize(serialize(world, code), code), loadScene(saveScene(world, code), code)];
    for (const each of [world, ...copies]) tick(each, 60);
    expect(copies[0].hash()).toBe(world.hash());
    expect(copies[1].bodies[1].position.y).toBeCloseTo(-1.5, 2);
  });

  it('must be given, and must fit, or no shape is changed', () => {
    const [spare, terrain] = [flat(), flat()];
    spare.set(0, 0, 0, true);
    const world = crateOn(terrain);
    const bytes = serialize(world, { shapes: { spare, terrain } });
    const own = flat();
    const unmatched = (words) => expect.objectContaining({ name: 'BytesError', code: 'unmatched', message: expect.stringContaining(words) });
    expect(() => deserialize(bytes, { shapes: { spare: own } })).toThrow(unmatched('"terrain" is code, which the program must give'));
    expect(() => deserialize(bytes, { shapes: { spare: own, terrain: new Voxels({ size: 2 }) } })).toThrow(unmatched('state.size must be 2'));
    expect(() => loadScene(saveScene(world, { shapes: { terrain } }))).toThrow(/^scene:\d+:\d+.*"terrain" is code/);
    expect(own.edits()).toEqual([]);
    deserialize(bytes, { shapes: { spare: own, terrain: flat() } });
    expect(own.edits()).toEqual([[0, 0, 0, true]]);
  });

  it.each([
    [() => serialize(new World(), { shapes: [flat()] }), 'serialize: shapes must be an object'],
    [() => saveScene(new World(), { shapes: { ball: { type: 'sphere', radius: 1 } } }), "saveScene: shapes.ball.type must be one of 'custom'"],
    [() => loadScene('', { colliders: { mine: 1 } }), 'loadScene: colliders.mine must be a function'],
    [() => crateOn({ ...lift(), loadState: undefined }), 'addBody: shape.loadState must be a function'],
    [() => crateOn({ ...lift(), saveState: () => ({ cells: new Map() }) }).snapshot(), 'the state of the custom shape "custom"["cells"] must be plain data'],
  ])('is checked (%#)', (call, message) => expect(call).toThrow(message));
});
