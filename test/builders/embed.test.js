import { chain, embed, gridCloth, softCube, softMesh, softSolid, Vec3, World } from 'tautline';
import { deserialize, serialize } from 'tautline/scene';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../bench/lib/random.mjs';
import { ballMesh, gridMesh } from '../support/meshes.js';
import { largest, run } from '../support/scenes.js';
import { space } from '../support/shapes.js';
import { edgesOf, farthest, mapped, pointsOf, randomTurn, ringMesh, verticesOf } from '../support/solids.js';

const SHEET = { columns: 9, rows: 9, origin: [-1, 1, 0], across: [2, 0, 0], down: [0, -2, 0], pinned: 'none' };
const sheetMesh = (size, height = 0) => gridMesh(size, size, (u, v) => [2 * u - 1, 1 - 2 * v, height]);
const bothWindings = ({ vertices, indices }) => ({ vertices, indices: indices.map((_, i) => indices[i % 6 < 2 ? i ^ 1 : i]) });

const CARRIERS = {
  cloth: (world) => gridCloth(world, SHEET),
  'cloth of mixed windings': (world) => softMesh(world, bothWindings(sheetMesh(4))),
  balloon: (world) => softMesh(world, ballMesh(4, 0.6)),
  cube: (world) => softCube(world, { position: [0, 0, 0], divisions: 2 }),
  torus: (world) => softSolid(world, { ...ringMesh(0.5, 0.2, 12), cellSize: 0.3 }),
  surface: (world) => gridCloth(world, SHEET).surfaces[0],
};

function deform({ particles }, map) {
  for (const particle of new Set(particles)) particle.position = map(particle.position);
}

describe('an embedded mesh', () => {
  it.each(Object.keys(CARRIERS).flatMap((name) => [1, 2, 3].map((seed) => [name, seed])))(
    'is exact on, in and far off a %s, at rest and after any rigid motion, seed %d',
    (name, seed) => {
      const [world, random] = [space(), seededRandom(seed)];
      const soft = CARRIERS[name](world);
      const mesh = { vertices: Array.from({ length: 900 }, (_, i) => random.between(-1, 1) * (i < 450 ? 0.6 : 4)) };
      const normals = { vertices: Array.from({ length: 300 }, () => randomTurn(random).rotate([1, 0, 0]).toArray()).flat() };
      const [flat, smooth] = [embed(soft, mesh), embed(soft, { ...mesh, normals: normals.vertices })];
      const points = pointsOf(mesh.vertices);
      const faceOf = (first) => points[first + 1].sub(points[first]).cross(points[first + 2].sub(points[first]));
      const faces = {
        vertices: points.flatMap((_, i) =>
          faceOf(i - (i % 3))
            .normalize()
            .toArray(),
        ),
      };
      expect(farthest(verticesOf(flat), mesh.vertices)).toBeLessThan(1e-12);

      const turn = randomTurn(random);
      const move = (point) => turn.rotate(point).add([5e4, -300, 7]);
      deform(soft, move);
      expect(farthest(verticesOf(flat), mapped(mesh, move).vertices)).toBeLessThan(1e-8);
      expect(farthest(flat.readNormals(), mapped(faces, (normal) => turn.rotate(normal)).vertices)).toBeLessThan(1e-6);
      expect(farthest(smooth.readNormals(), mapped(normals, (normal) => turn.rotate(normal)).vertices)).toBeLessThan(1e-6);
    },
  );

  it('follows any stretch and shear of a solid, with normals that stay square to it', () => {
    const world = space();
    const cube = CARRIERS.cube(world);
    const ball = ballMesh(6, 0.8);
    const fine = embed(cube, { ...ball, normals: ball.vertices });
    const shear = ({ x, y, z }) => new Vec3(2 * x + y, y, z / 2);
    deform(cube, shear);
    expect(farthest(verticesOf(fine), mapped(ball, shear).vertices)).toBeLessThan(1e-12);
    // The inverse transpose.
    expect(farthest(fine.readNormals(), mapped(ball, ({ x, y, z }) => new Vec3(x / 2, y - x / 2, 2 * z).normalize()).vertices)).toBeLessThan(1e-6);
  });

  it.each([0, 0.1])('is round, %d m off a cloth that is rolled into flat facets', (height) => {
    const world = space();
    const cloth = CARRIERS.cloth(world);
    const fine = embed(cloth, sheetMesh(65, height));
    deform(cloth, ({ x, y }) => [Math.sin(x), y, Math.cos(x)]);
    const isInner = (_, i) => [i % 65, Math.floor(i / 65)].every((at) => at >= 8 && at <= 56);
    const [points, normals] = [verticesOf(fine), fine.readNormals()].map((numbers) => pointsOf(numbers).filter(isInner));
    // A facet of 0.25 rad sags by 1 − cos 0.125, and its normal is off by up to 0.125 rad.
    expect(largest(points, ({ x, z }) => Math.abs(Math.hypot(x, z) - 1 - height))).toBeLessThan((1 - Math.cos(0.125)) / 4);
    expect(Math.max(...points.map(({ x, z }, i) => normals[i].cross(new Vec3(x, 0, z).normalize()).length()))).toBeLessThan(0.125 / 4);
  });

  it('has no step outside a solid that is bent', () => {
    const world = space();
    const cube = CARRIERS.cube(world);
    const fine = embed(cube, ballMesh(48, 1));
    const before = edgesOf(fine);
    deform(cube, ({ x, y, z }) => [x + 0.3 * y * y, y + 0.3 * x * z, z]);
    expect(Math.max(...edgesOf(fine).map((edge, i) => edge - 1.6 * before[i]))).toBeLessThan(1e-6);
  });

  it('is blended between ticks as its cloth is, and fills what it is given', () => {
    const world = new World();
    const cloth = gridCloth(world, { ...SHEET, pinned: 'top', velocity: [0, 0, 3] });
    const fine = embed(cloth, sheetMesh(9));
    world.step(3.4 * world.fixedDt);
    const out = new Float64Array(243);
    expect([world.alpha, fine.readVertices(out) === out, fine.readNormals(out) === out]).toEqual([expect.closeTo(0.4, 6), true, true]);
    expect(farthest(verticesOf(fine), verticesOf(cloth))).toBeLessThan(1e-12);
    expect(farthest(verticesOf(fine), cloth.readPositions())).toBeGreaterThan(0.01);
  });

  it('is drawn where a skinned cloth is, between ticks too', () => {
    const world = new World();
    const mesh = sheetMesh(5);
    const weights = Array.from({ length: 100 }, (_, i) => Number(i % 4 === 0));
    const cloth = softMesh(world, { ...mesh, skin: { joints: Array(100).fill(0), weights, maxDistance: 0.05 } });
    const fine = embed(cloth, mesh);
    for (let frame = 1; frame < 9; frame++) {
      cloth.pose([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.1 * frame, 0, 0, 1]);
      world.step(0.7 * world.fixedDt);
      expect(farthest(verticesOf(fine), verticesOf(cloth))).toBeLessThan(1e-12);
    }
  });

  it('fits where its carrier was made, even in a copy of a world that has run, or else where that is now', () => {
    const world = new World({ ground: true });
    const placing = { position: [3, 1, 2], quaternion: [0.2, 0.1, 0.4, 1] };
    const cube = softCube(world, { ...placing, name: 'cube' });
    const options = { ...ballMesh(6, 0.6), ...placing };
    const first = embed(cube, options);
    run(world, 0.5);
    const vertices = verticesOf(first);
    expect(verticesOf(embed(cube, options))).toEqual(vertices);
    expect(verticesOf(embed(deserialize(serialize(world)).find('cube'), options))).toEqual(vertices);
    expect(farthest(verticesOf(embed(cube, { vertices, indices: options.indices, pose: 'current' })), vertices)).toBeLessThan(1e-12);
  });

  it.each([5, 17, 40])('of %d² stays on a cloth that tears, leaves the gap open, and is whole again after a restore', (size) => {
    const world = new World();
    const cloth = gridCloth(world, { ...SHEET, pinned: 'top', tearForce: 300, name: 'cloth' });
    const mesh = sheetMesh(size, 0.01);
    const fine = embed(cloth, mesh);
    const [snapshot, longest] = [world.snapshot(), Math.max(...edgesOf(fine))];
    for (let column = 0; column < 9; column++) cloth.at(column, 8).mass = 30;
    run(world, 1.5);
    expect(largest(cloth.particles, ({ position }) => -position.y)).toBeGreaterThan(5);

    const particles = cloth.particles.map(({ position }) => position);
    expect(largest(pointsOf(verticesOf(fine)), (point) => Math.min(...particles.map((other) => other.distanceTo(point))))).toBeLessThan(0.25);
    expect(Math.max(...edgesOf(fine))).toBeLessThan(3 * longest);
    // Only triangles at a cell with a vertex that was split are missing.
    const splits = pointsOf([...cloth.uvs.subarray(2 * 81)].flatMap((part, i, uvs) => (i % 2 ? [] : [2 * part - 1, 2 * uvs[i + 1] - 1, 0])));
    const kept = new Set(fine.indices);
    const bared = pointsOf(mesh.vertices).filter((_, vertex) => !kept.has(vertex));
    expect(largest(bared, (point) => Math.min(...splits.map((split) => split.distanceTo(point))))).toBeLessThan(0.25 + 2 / (size - 1));
    expect(kept.size).toBeGreaterThan(size === 5 ? 0 : 0.8 * size * size);
    const late = embed(deserialize(serialize(world)).find('cloth'), mesh);
    expect([verticesOf(late), late.indices]).toEqual([verticesOf(fine), fine.indices]);

    world.restore(snapshot);
    expect([...fine.indices]).toEqual(mesh.indices);
    expect(farthest(verticesOf(fine), mesh.vertices)).toBeLessThan(1e-12);
  });

  it('loses only the triangles round a particle that is removed, and ends with its cloth', () => {
    const world = space();
    const cloth = CARRIERS.cloth(world);
    const mesh = sheetMesh(33);
    const fine = embed(cloth, mesh);
    expect(fine.particleAt(33 * 16 + 17)).toBe(cloth.at(4, 4));
    world.remove(cloth.at(4, 4));
    const [now, before] = [verticesOf(fine), mesh.vertices].map(pointsOf);
    const kept = new Set(fine.indices);
    expect(largest([...kept], (vertex) => now[vertex].distanceTo(before[vertex]))).toBeLessThan(1e-12);
    expect(before.filter((point, i) => (kept.has(i) ? point.length() < 0.1 : point.length() > 0.4))).toEqual([]);
    world.remove(cloth);
    expect(() => fine.readNormals()).toThrow('was removed');
  });

  it.each([
    [/^embed: soft must be a cloth, a soft body or a Surface/, (world) => embed(world, sheetMesh(2))],
    [/^embed: soft must have one surface, got a "chain" with 0/, (world) => embed(chain(world), sheetMesh(2))],
    [/^embed: vertices is required/, (_, cloth) => embed(cloth, {})],
    [/^embed: the z of vertex 0 in vertices must be a number, got NaN/, (_, cloth) => embed(cloth, sheetMesh(2, NaN))],
    [/^embed: indices\[1\], of triangle 0, must be less than the number of vertices, 4/, (_, cloth) => embed(cloth, { ...sheetMesh(2), indices: [0, 4, 1] })],
    [/^embed: the surface must have a triangle with an area/, (world) => embed(softMesh(world, { vertices: [0, 0, 0, 1, 0, 0, 2, 0, 0] }), sheetMesh(2))],
    [/^readVertices: out must hold at least 12 numbers/, (_, cloth) => embed(cloth, sheetMesh(2)).readVertices(new Float32Array(9))],
  ])('throws %s', (message, act) => {
    const world = space();
    expect(() => act(world, CARRIERS.cloth(world))).toThrow(message);
  });
});
