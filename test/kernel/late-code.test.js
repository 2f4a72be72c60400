import { afterEach, describe, expect, it, vi } from 'vitest';
import * as release from '../../src/bridge/generated/binary';
import * as checked from '../../src/bridge/generated/binary-checked';

const SHAPES = [
  { type: 'box', size: [1, 1, 1] },
  { type: 'sphere', radius: 0.5 },
  { type: 'capsule', radius: 0.3, length: 0.6 },
];

function run(world, ticks) {
  for (let i = 0; i < ticks; i++) world.step(1 / 60);
}

/** Particles and bodies of every shape in a heap, with nothing that ties them. */
function heap({ World }) {
  const world = new World({ ground: true });
  const bodies = Array.from({ length: 12 }, (_, i) =>
    world.addBody({ shape: SHAPES[i % 3], position: [0.2 * (i % 2), 0.6 + 1.1 * i, 0.1 * (i % 3)], mass: 1, restitution: 0.3 }),
  );
  const particles = Array.from({ length: 40 }, (_, i) => world.addParticle({ position: [2 + 0.05 * (i % 3), 0.2 + 0.15 * i, 0], radius: 0.1, mass: 1 }));
  run(world, 30);
  return { world, bodies, particles };
}

const FEATURES = {
  'a constraint': ({ world, particles }) => world.addConstraint(particles[0], particles[9]),
  'a joint': ({ world, bodies }) => world.addJoint(bodies[0], bodies[1], { type: 'ball', anchor: bodies[1].position }),
  'a surface': ({ world }, { gridCloth }) => gridCloth(world, { columns: 6, rows: 6 }),
  'a ray': ({ world }) => world.raycast([0, 30, 0], [0, -1, 0]),
  'a listener for contacts': ({ world }) => world.on('contactBegin', () => {}),
};

afterEach(() => {
  vi.restoreAllMocks();
  vi.doUnmock('../../src/bridge/generated/binary-checked');
});

// The two are inlined differently, so the line between core and rest falls differently.
describe.each(Object.entries({ release, checked }))('the rest of the %s kernel', (_, binary) => {
  /** The library as a new process has it, and how often it has unpacked the rest. */
  async function load() {
    vi.resetModules();
    vi.doMock('../../src/bridge/generated/binary-checked', () => binary);
    const unpack = vi.spyOn(await import('../../src/bridge/unpack'), 'unpack');
    const library = await import('tautline');
    new library.World();
    expect(unpack.mock.calls[0][0]).toBe(binary.packed);
    return { library, loads: () => unpack.mock.calls.filter(([, isWhole]) => isWhole).length };
  }

  // If this fails, .config/late-code.mjs lists something that such a world runs.
  it('is not needed for particles and bodies', async () => {
    const { library, loads } = await load();
    const { world, bodies, particles } = heap(library);
    const paddle = world.addBody({ shape: SHAPES[0], type: 'kinematic', position: [4, 0.5, 0] });
    for (let i = 0; i < 120; i++) {
      paddle.moveTo([4 - i / 40, 0.5, 0]);
      bodies[0].applyForce([1, 0, 0]);
      particles[0].applyImpulse([0, 0.1, 0]);
      run(world, 1);
    }
    bodies[1].position = [9, 1, 0];
    particles[1].position = [9, 1, 0];
    particles[2].pinned = true;
    particles[3].mass = 2;
    run(world, 600);
    for (const thing of [bodies[2], particles[4]]) world.remove(thing);
    run(world, 1);
    world.readPositions();
    world.readBodyPositions();
    world.hash();
    world.clear();
    expect(loads()).toBe(0);
  });

  it.each(Object.entries(FEATURES))('loads once, in the call that makes %s, and changes no result', async (_, add) => {
    const { library, loads } = await load();
    const carryOn = (scene) => {
      add(scene, library);
      expect(loads()).toBe(1);
      run(scene.world, 60);
      return scene.world.hash();
    };
    const [first, waiting] = [heap(library), heap(library)];
    expect(loads()).toBe(0);
    const hash = carryOn(first);
    expect(carryOn(waiting)).toBe(hash);
    expect(carryOn(heap(library))).toBe(hash);
  });

  it('can load in the middle of a tick, as it does to brace a light body under a heavy one', async () => {
    const { library, loads } = await load();
    const crush = () => {
      const world = new library.World({ ground: true });
      for (const [i, mass] of [1, 1000].entries()) world.addBody({ shape: SHAPES[0], position: [0, 0.5 + 1.1 * i, 0], mass });
      const before = loads();
      run(world, 60);
      return [before, world.hash()];
    };
    const [before, hash] = crush();
    expect(before).toBe(0);
    expect(crush()).toEqual([1, hash]);
  });
});
