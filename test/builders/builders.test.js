import { chain, gridCloth, heavySpheres, randomPile, sandbox, speedColor, tensionColor, Vec3, World } from 'tautline';
import { describe, expect, it } from 'vitest';
import { addStatic, G, largest, mean, run, worst, worstOverlap, worstStrain } from '../support/scenes.js';

const massOf = ({ particles }) => particles.length * mean(particles, (particle) => particle.mass);
const pinsOf = ({ particles }) => particles.flatMap((particle, i) => (particle.pinned ? i : []));

describe('sandbox', () => {
  it('holds a chain, a pile and two heavy spheres', () => {
    const { world, chain: rope, pile, heavy } = sandbox();
    expect([world.gravity.y, world.substeps, world.iterations, world.damping, world.ground.height]).toEqual([-15, 6, 3, 1.805, 0]);
    expect([rope.particles.length, pinsOf(rope), rope.first.position.toArray()]).toEqual([20, [0], [-3, 13, 0]]);
    expect(pile.particles).toHaveLength(64);
    const isInBox = ({ position: { x, y, z }, radius }) => Math.abs(x) <= 5 && Math.abs(z) <= 5 && Math.abs(y - 9) <= 5 && radius >= 0.25 && radius <= 0.5;
    expect(pile.particles.every(isInBox)).toBe(true);
    expect([...heavy.readPositions()]).toEqual([3, 10, 2, -2, 8, -3]);
    expect(heavy.particles.map(({ radius, mass }) => [radius, mass > 10])).toEqual(Array(2).fill([1, true]));
    expect(world.assemblies.map(({ kind }) => kind)).toEqual(['chain', 'pile', 'spheres']);
  });

  it('depends on its seed alone', () => {
    const hashes = [0, 1, 1, -1, 2 ** 32, 2 ** 32 + 1].map((seed) => sandbox({ seed }).world.hash());
    expect(hashes[1]).toBe(hashes[2]);
    expect(new Set(hashes).size).toBe(5);
  });
});

it.each([chain, randomPile, heavySpheres, gridCloth])('%o gives its material to each particle, and is removed whole', (build) => {
  const world = new World();
  const material = { friction: 0.1, restitution: 0.2, layer: 4, mask: 5, group: 6, color: 7, gravityScale: 2, radius: 0.01 };
  const assembly = build(world, { ...material, name: 'it', userData: 3 });
  for (const particle of assembly.particles) expect(particle).toMatchObject({ ...material, name: undefined });
  expect([world.find('it') === assembly, assembly.userData]).toEqual([true, 3]);
  world.remove(run(world, 0.1).find('it'));
  expect([world.particles, world.constraints, world.surfaces, world.assemblies]).toEqual([[], [], [], []]);
});

describe('chain', () => {
  it.each([
    ['first', [0]],
    ['last', [4]],
    ['both', [0, 4]],
    ['none', []],
  ])('pins %s', (pinned, places) => {
    const rope = chain(new World(), { from: [0, 0], to: [0, 2], count: 5, mass: 3, pinned });
    expect(pinsOf(rope)).toEqual(places);
    expect([rope.length, rope.constraints.length, rope.part('last') === rope.last, rope.part('tail')]).toEqual([2, 4, true, undefined]);
    expect(massOf(rope)).toBeCloseTo(3, 12);
  });

  it.each([
    [[4, 0, 0], 4.0001, 20],
    [[4, 0, 0], 40, 100],
    [[3, 5, -2], 7, 3],
    [[3, -5, 1], 12, 2000],
    [[0.5, 5, 0], 5.1, 30],
  ])('hangs to %j at its full length of %d m, with %d particles', (to, length, count) => {
    const rope = chain(new World(), { from: [0, 0, 0], to, length, count, pinned: 'both' });
    expect(rope.last.position.toArray()).toEqual(to);
    expect(worstStrain(rope)).toBeLessThan(1e-6);
  });

  it.each([0, -3, 1])('hangs as a loop below two ends on one vertical, %d m apart', (y) => {
    const world = new World();
    const rope = chain(world, { from: [0, 0, 0], to: [0, y, 0], length: 6, pinned: 'both' });
    expect(worst(world, 1, () => worstStrain(rope))).toBeLessThan(0.002);
    expect(largest(rope.particles, ({ position }) => -position.y)).toBeCloseTo((6 - y) / 2, 0);
  });

  it('ties to a body and to a large particle, and hangs still from their centres', () => {
    const world = new World();
    const body = addStatic(world, { type: 'box', size: [1, 1, 1] }, { position: [0, 5, 0] });
    const load = world.addParticle({ position: [0, 0, 0], radius: 1, mass: 500 });
    const rope = chain(world, { from: { body }, to: load, mass: 2 });
    expect(pinsOf(rope)).toEqual([]);
    expect(worst(world, 2, () => load.position.length())).toBeLessThan(1e-4);
    expect(rope.constraints[19].tension).toBeCloseTo(502 * G, 0);
    world.remove(rope);
    expect([load.removed, world.constraints.length]).toEqual([false, 0]);
  });

  it.each([true, false])('folds its ends together, with selfCollision %s', (selfCollision) => {
    const world = new World({ gravity: [0, 0, 0] });
    const rope = chain(world, { from: [-1, 0, 0], to: [1, 0, 0], count: 3, radius: 0.2, pinned: 'none', selfCollision });
    rope.particles[1].velocity = [0, 1, 0];
    expect(worst(world, 4, () => worstOverlap(rope)) < 0.05).toBe(selfCollision);
  });
});

describe('gridCloth', () => {
  const small = (options) => gridCloth(new World(), { columns: 3, rows: 2, origin: [1, 1, 1], across: [4, 0, 0], down: [0, -1, 0], ...options });

  it.each([
    ['top', [0, 1, 2]],
    ['topCorners', [0, 2]],
    ['corners', [0, 2, 3, 5]],
    ['none', []],
    [new Uint8Array([4, 1]), [1, 4]],
  ])('pins %s', (pinned, places) => expect(pinsOf(small({ pinned }))).toEqual(places));

  it('lays out its particles, threads and texture', () => {
    const cloth = small({ mass: 3 });
    expect(cloth.at(1, 1).position.toArray()).toEqual([3, 0, 1]);
    expect(() => cloth.at(3, 0)).toThrow(/column must be a whole number from 0 to 2/);
    expect(massOf(cloth)).toBeCloseTo(3, 12);
    expect([cloth.constraints.length, small({ shear: false }).constraints.length]).toEqual([11, 7]);
    expect([...cloth.uvs]).toEqual([0, 1, 0.5, 1, 1, 1, 0, 0, 0.5, 0, 1, 0]);
    expect([...cloth.readVertices()]).toEqual([...cloth.readRenderPositions()]);
  });

  it('has triangles that cover it once, and face the way its normals do', () => {
    const cloth = small({ down: [0, -3, 4] });
    const corner = (i) => cloth.particles[cloth.indices[i]].position;
    let area = new Vec3();
    for (let i = 0; i < cloth.indices.length; i += 3)
      area = area.add(
        corner(i + 1)
          .sub(corner(i))
          .cross(corner(i + 2).sub(corner(i)))
          .scale(0.5),
      );
    expect(area.toArray()).toEqual([0, 16, 12]);
    expect([...cloth.readNormals(new Float64Array(18))]).toEqual(Array(6).fill([0, 0.8, 0.6]).flat());
  });

  it('can still be drawn when a particle is removed', () => {
    const world = new World();
    const cloth = gridCloth(world, { columns: 3, rows: 3 });
    world.remove(cloth.at(1, 1));
    world.addParticle({ position: [99, 99, 99] });
    expect([cloth.particles.length, cloth.indices.length, cloth.indices.includes(4)]).toEqual([8, 6, false]);
    expect(cloth.readVertices()).toHaveLength(27);
    expect(Math.max(...cloth.readVertices())).toBe(3);
  });
});

describe('addAssembly', () => {
  function swing(world, fail) {
    return world.addAssembly({ kind: 'swing', name: 'swing' }, (assembly) => {
      const seat = world.addParticle({ position: [0, 1, 0], name: 'seat' });
      for (const x of [-1, 1]) chain(world, { from: [x, 4, 0], to: seat, count: 5, pinned: 'first' });
      assembly.label('seat', seat);
      fail?.();
      return {
        get height() {
          return seat.position.y;
        },
      };
    });
  }

  it('makes one thing of a user’s parts and builders', () => {
    const world = new World();
    const assembly = swing(world);
    expect([assembly.kind, assembly.particles.length, assembly.constraints.length, assembly.height]).toEqual(['swing', 11, 10, 1]);
    world.remove(assembly.part('seat'));
    expect([assembly.particles.length, assembly.part('seat')]).toEqual([10, undefined]);
    world.remove(assembly);
    expect([world.particles, world.assemblies]).toEqual([[], []]);
  });

  it('takes everything back if the builder throws', () => {
    const [tried, untried] = [0, 1].map(() => sandbox().world);
    expect(() => swing(tried, () => tried.step(1))).toThrow(/cannot be done while addAssembly/);
    expect(tried.find('seat')).toBeUndefined();
    for (const world of [tried, untried]) swing(world);
    expect(run(tried, 2).hash()).toBe(run(untried, 2).hash());
  });
});

describe('the colour maps', () => {
  it('run from blue through cyan and yellow to red', () => {
    expect([-1, 0, 1, 2, 3, Infinity].map((speed) => speedColor(speed, 3))).toEqual([0x0000ff, 0x0000ff, 0x00ffff, 0xffff00, 0xff0000, 0xff0000]);
    expect(speedColor(5)).toBe(0x80ff80);
  });

  it('are red when stretched, green when compressed and blue when relaxed', () => {
    const strongest = (color) => [16, 8, 0].map((shift) => (color >> shift) & 255).reduce((best, value, i, all) => (value > all[best] ? i : best), 0);
    expect([0.05, -0.05, 0].map((strain) => 'rgb'[strongest(tensionColor(strain))])).toEqual(['r', 'g', 'b']);
  });
});

describe("an assembly's state", () => {
  it('is copied at the call, and is in the hash and in snapshots', () => {
    const world = new World();
    const given = [1, 2];
    const { state } = world.addAssembly({ state: given }, () => {});
    const [snapshot, hash] = [world.snapshot(), world.hash()];
    state[1] = 5;
    expect([given, world.hash() === hash]).toEqual([[1, 2], false]);
    world.restore(snapshot);
    expect([[...state], world.hash()]).toEqual([[1, 2], hash]);
    expect(() => world.addAssembly({ state: [0, NaN] }, () => {})).toThrow('addAssembly: state[1] must be a number, got NaN.');
  });
});
