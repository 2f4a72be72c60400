import fc from 'fast-check';
import { gridCloth, softMesh, World } from 'tautline';
import { expect, it } from 'vitest';
import { runs, seeds } from '../support/long.js';
import { ballMesh, gridMesh, levelCloth, trianglesOf } from '../support/meshes.js';
import { G, largest, run, seeded, worst } from '../support/scenes.js';
import { sphere } from '../support/shapes.js';

const massOf = ({ particles }) => particles.reduce((sum, { mass }) => sum + mass, 0);
const uvsOfCorners = ({ indices, uvs }) => [...indices].map((vertex) => [uvs[2 * vertex], uvs[2 * vertex + 1]]);

it.each([8, 16, 32].flatMap((size) => [0.75, 1.35].map((load) => [size, load])))(
  'a curtain of %d² under %d of its tearForce tears only past that',
  (size, load) => {
    const world = new World({ damping: 5, gravity: [0, 0, 0] });
    const cloth = gridCloth(world, { columns: size, rows: size, mass: 10, down: [0, -2, 0.01], tearForce: (10 * G) / 2 / load });
    let tears = 0;
    world.on('tear', () => tears++);
    run(world, 2, () => (world.gravity = [0, -G * Math.min(world.time, 1), 0]));
    run(world, 2);
    expect(tears > 0).toBe(load > 1);
    // What has torn off is held by no tether.
    expect(cloth.at(size / 2, size - 1).position.y < 0).toBe(load > 1);
  },
);

it('lets a heavy ball through, where cloth that cannot tear catches it', () => {
  const heights = [200, Infinity].map((tearForce) => {
    const world = new World();
    gridCloth(world, levelCloth(20, { pinned: 'corners', tearForce }));
    const ball = world.addBody({ shape: sphere(0.2), position: [0, 4, 0], mass: 20 });
    return run(world, 2) && ball.position.y > 1;
  });
  expect(heights).toEqual([false, true]);
});

it('holds what is left by new tethers, which go round the tear', () => {
  const world = new World({ damping: 3 });
  const cloth = gridCloth(world, { columns: 32, rows: 32, down: [0, -2, 0.05], tearForce: 60 });
  const stop = world.on('tear', () => cloth.particles.length > 32 * 32 + 8 && (cloth.tearForce = Infinity) && stop());
  while (cloth.tearForce < Infinity && world.time < 2) {
    cloth.at(0, 8).applyForce([0, -100 * world.time, 0]);
    world.tick();
  }
  run(world, 3);
  expect(cloth.particles.length).toBeGreaterThan(32 * 32 + 8);
  expect(largest(cloth.constraints, ({ strain }) => strain)).toBeLessThan(0.05);
});

it('bursts a balloon, which then has no pressure', () => {
  const world = new World({ ground: true });
  const balloon = softMesh(world, { ...ballMesh(6, 0.5), position: [0, 0.6, 0], compliance: 0.01, tearForce: 30, pressure: 4 });
  expect(worst(world, 3, () => largest(balloon.particles, ({ velocity }) => velocity.length()))).toBeLessThan(50);
  expect(balloon.pressure).toBe(0);
});

it('keeps the mass, the triangles and their uvs through any tearing, and says when the mesh changes', () => {
  const pulls = fc.array(fc.tuple(fc.nat(500), fc.integer({ min: -300, max: 300 }), fc.integer({ min: -300, max: 300 })), { minLength: 3, maxLength: 8 });
  const isSound = (kind, size, forces) => {
    const world = new World();
    const mesh = gridMesh(size, size, (u, v) => [u + 0.02 * Math.sin(40 * v), 3 - v, 0]);
    const loose = {
      vertices: mesh.indices.flatMap((i) => mesh.vertices.slice(3 * i, 3 * i + 3)),
      uvs: mesh.indices.flatMap((i) => mesh.uvs.slice(2 * i, 2 * i + 2)),
    };
    const options = { mass: 2, tearForce: 40, bendCompliance: 100, selfCollision: size % 2 === 0 };
    const cloth =
      kind < 2
        ? gridCloth(world, { columns: size, rows: size, shear: kind === 0, ...options })
        : softMesh(world, { ...[mesh, loose][kind - 2], pinned: [0, 1], ...options });
    const corners = uvsOfCorners(cloth);
    let { indices } = cloth;
    world.on('tear', (event) => {
      expect([event.cloth === cloth, cloth.indices === indices]).toEqual([true, false]);
      ({ indices } = cloth);
    });
    for (const [i, y, z] of forces) run(world, 0.1, () => cloth.particles[i % cloth.particles.length].applyForce([0, y - 400, z]));
    const count = cloth.readVertices().length / 3;
    expect(cloth.particles.length).toBeGreaterThan(size * size);
    expect(cloth.indices).toBe(indices);
    expect([massOf(cloth), cloth.uvs.length, cloth.readNormals().length, new Set(indices).size]).toEqual([expect.closeTo(2, 12), 2 * count, 3 * count, count]);
    expect(uvsOfCorners(cloth)).toEqual(corners);
    // Each triangle is held by at least two links of its own, so none is drawn across a tear.
    const isLinked = (p, q) => cloth.constraints.some(({ a, b }) => (a === p && b === q) || (a === q && b === p));
    expect(trianglesOf(cloth).every(({ at }) => at.filter((particle, i) => isLinked(particle, at[(i + 1) % 3])).length >= 2)).toBe(true);
  };
  fc.assert(fc.property(fc.nat(3), fc.integer({ min: 4, max: 9 }), pulls, isSound), { seed: 1, numRuns: runs(10, 30) });
});

it('starts one rip where it is pulled, and not a row of holes', () => {
  for (const random of seeds(6, 20).map(seeded)) {
    const world = new World({ damping: 2 });
    const size = Math.floor(random(14, 28));
    const cloth = gridCloth(world, { columns: size, rows: size, down: [0, -2, 0.02], tearForce: 300 });
    const [column, row] = [random(0.25, 0.75), random(0.5, 0.9)].map((share) => Math.round(share * size));
    while (cloth.particles.length < size * size + 3 && world.time < 5) {
      cloth.at(column, row).applyForce([0, -60 * world.time, 0]);
      world.tick();
    }
    const added = Array.from({ length: cloth.uvs.length / 2 - size * size }, (_, i) => cloth.uvs.slice(2 * (size * size + i)));
    expect(added.length).toBeGreaterThanOrEqual(3);
    expect(largest(added, ([u, v]) => Math.hypot(u * (size - 1) - column, (1 - v) * (size - 1) - row))).toBeLessThan(3);
  }
});

it('runs that rip on, and starts no second one at the pins', () => {
  for (const random of seeds(6, 20).map(seeded)) {
    const world = new World({ damping: 2 });
    const size = Math.floor(random(16, 28));
    const cloth = gridCloth(world, { columns: size, rows: size, down: [0, -2, 0.02], tearForce: 300 });
    const pulled = cloth.at(...[random(0.25, 0.75), random(0.6, 0.9)].map((share) => Math.round(share * size)));
    // Until a scrap comes off.
    while (pulled.velocity.length() < 10 && world.time < 5) {
      pulled.applyForce([0, -60 * world.time, 0]);
      world.tick();
    }
    const heights = cloth.uvs.slice(2 * size * size).filter((_, i) => i % 2 === 1);
    expect(heights.length).toBeGreaterThan(5);
    expect(Math.max(...heights)).toBeLessThan(0.7);
  }
});
