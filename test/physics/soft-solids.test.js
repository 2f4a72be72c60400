import { fillMesh, limits, Quat, softSolid, Vec3, World } from 'tautline';
import { deserialize, loadScene, saveScene, serialize } from 'tautline/scene';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../bench/lib/random.mjs';
import { seeds } from '../support/long.js';
import { ballMesh, boxMesh } from '../support/meshes.js';
import { G, largest, mean, run } from '../support/scenes.js';
import { box, space, sphere } from '../support/shapes.js';
import { block, farthest, joined, mapped, moved, pointsOf, randomTurn, ringMesh, SOLIDS, unindexed, verticesOf } from '../support/solids.js';

const NAMES = Object.keys(SOLIDS);
const massOf = ({ particles }) => mean(particles, ({ mass }) => mass) * particles.length;
const centreOf = (solid) => solid.particles.reduce((sum, { position, mass }) => sum.add(position.scale(mass)), new Vec3()).scale(1 / massOf(solid));
const lowestOf = (solid) => -largest(pointsOf(verticesOf(solid)), ({ y }) => -y);

/** Of each tetrahedron: its volume, and its least dihedral angle in degrees. */
function measure({ positions, tetrahedra }) {
  const points = pointsOf(positions);
  return Array.from({ length: tetrahedra.length / 4 }, (_, i) => {
    const [a, b, c, d] = [0, 1, 2, 3].map((corner) => points[tetrahedra[4 * i + corner]]);
    const areaOf = (p, q, r) => q.sub(p).cross(r.sub(p));
    const normals = [areaOf(b, c, d), areaOf(a, d, c), areaOf(a, b, d), areaOf(a, c, b)].map((area) => area.normalize());
    const angles = normals.flatMap((normal, j) => normals.slice(0, j).map((other) => (Math.acos(-normal.dot(other)) * 180) / Math.PI));
    return { volume: areaOf(a, b, c).dot(d.sub(a)) / 6, angle: Math.min(...angles) };
  });
}

describe('fillMesh', () => {
  it.each(NAMES)('gives a %s, turned any way, sound tetrahedra that reach as far as it does', (name) => {
    const random = seededRandom(NAMES.indexOf(name) + 1);
    const turn = randomTurn(random);
    const mesh = mapped(SOLIDS[name][0], (point) => turn.rotate(point));
    const filled = fillMesh(mesh);
    const tets = measure(filled);
    expect(-largest(tets, ({ angle }) => -angle)).toBeGreaterThan(8);
    expect(tets.every(({ volume }) => volume > 0)).toBe(true);
    expect((mean(tets, ({ volume }) => volume) * tets.length) / filled.filledVolume).toBeCloseTo(1, 9);
    expect(Math.abs(Math.log2(filled.shares.length / 200))).toBeLessThan(1);
    const [particles, vertices] = [filled.positions, mesh.vertices].map(pointsOf);
    const gaps = Array.from({ length: 100 }, () => {
      const direction = randomTurn(random).rotate([0, 1, 0]);
      const reachOf = (points) => largest(points, (point) => point.dot(direction) + 9);
      return reachOf(particles) + filled.radius - reachOf(vertices);
    });
    expect(largest(gaps, Math.abs) / filled.cellSize).toBeLessThan(name.includes('thin') ? 0.25 : 0.15);
  });

  it.each(seeds(3, 30))('leaves no cracks, whose two sides would meet, in a part that is one cell thick, seed %d', (seed) => {
    const turn = randomTurn(seededRandom(seed));
    const points = pointsOf(fillMesh({ ...mapped(ringMesh(0.5, 0.05), (point) => turn.rotate(point)), cellSize: 0.09 }).positions);
    const nearest = Math.min(...points.map((point, i) => Math.min(...points.slice(0, i).map((other) => other.distanceTo(point)))));
    expect(nearest / 0.09).toBeGreaterThan(0.2);
  });

  it('divides a box into cubes of the size that is given', () => {
    const { shares, tetrahedra } = fillMesh({ ...block(1, 0.5, 0.75), cellSize: 0.25 });
    expect([shares.length, tetrahedra.length / 4]).toEqual([5 * 3 * 4, 5 * 4 * 2 * 3]);
  });

  it.each([1e-3, 1e4])('fills a mesh that is %d times as large with as many', (scale) => {
    const [usual, scaled] = [1, scale].map((factor) => fillMesh(mapped(ballMesh(8, 0.5), (point) => point.scale(factor))));
    expect(scaled.shares.length / usual.shares.length).toBeCloseTo(1, 1);
    expect(scaled.volume / usual.volume / scale ** 3).toBeCloseTo(1, 9);
  });
});

describe('a soft solid', () => {
  it.each(NAMES)('of a %s has its volume, mass and centre, gives it back, and lies on it', (name) => {
    const [mesh, volume, centre] = SOLIDS[name];
    const [position, quaternion] = [new Vec3(3e4, 1, -2e4), randomTurn(seededRandom(NAMES.indexOf(name) + 20))];
    const world = new World({ ground: { rollingResistance: 0.1 }, damping: 1 });
    const solid = softSolid(world, { ...mesh, position, quaternion, density: 600 });
    expect(Math.abs(solid.volume / volume - 1)).toBeLessThan(0.01);
    expect(massOf(solid) / solid.volume).toBeCloseTo(600, 3);
    expect(centreOf(solid).distanceTo(quaternion.rotate(centre).add(position))).toBeLessThan(0.003);
    expect(farthest(verticesOf(solid), mapped(mesh, (point) => quaternion.rotate(point).add(position)).vertices)).toBeLessThan(1e-9);
    expect([...solid.indices]).toEqual([...mapped(mesh, (point) => point).indices]);

    run(world, 5);
    const cellSize = solid.particles[0].radius / 0.04;
    expect(Math.abs(lowestOf(solid)) / cellSize).toBeLessThan(0.15);
    expect(Math.abs(solid.volume / volume - 1)).toBeLessThan(0.03);
  });

  it('is the same for a mesh of 32-bit floats that lies far from its origin', () => {
    const far = moved(ballMesh(12, 0.5), [1000, 0, -2000]);
    const solid = softSolid(space(), { vertices: new Float32Array(far.vertices), indices: far.indices, mass: 3 });
    expect(solid.volume / softSolid(space(), ballMesh(12, 0.5)).volume).toBeCloseTo(1, 3);
    expect([massOf(solid), centreOf(solid).distanceTo([1000, 0, -2000])]).toEqual([expect.closeTo(3, 5), expect.closeTo(0, 3)]);
  });

  const prism = (sides) => {
    const { vertices, indices } = ballMesh(sides / 2, 1);
    return mapped({ vertices, indices }, ({ x, y, z }) => {
      const reach = Math.hypot(x, z) < 1e-9 ? 0 : 0.2 / Math.hypot(x, z);
      return new Vec3(x * reach, 0.25 * Math.max(-1, Math.min(1, 1.2 * y)), z * reach);
    });
  };
  const askew = Quat.fromAxisAngle([0, 1, 0], 0.5);

  it.each(
    [
      ['bar', block(0.4, 0.5, 0.3), 0.12],
      ['bar that is turned in its mesh', mapped(block(0.4, 0.5, 0.3), (point) => askew.rotate(point)), 0.12],
      ['cylinder', prism(24), 12 * 0.04 * Math.sin(Math.PI / 12)],
    ].flatMap((row) => [0.12, 0.07].map((cellSize) => [row[0], cellSize, ...row.slice(1)])),
  )('that is a %s, in cells of %d m, is shortened by force × length / (area × modulus)', (_, cellSize, mesh, area) => {
    const world = new World({ gravity: [0, 0, 0], ground: { friction: 0 }, damping: 4, sleep: false });
    softSolid(world, { ...mesh, position: [0, 0.255, 0], cellSize, youngModulus: 5e4 });
    const plate = world.addBody({ shape: box(1, 0.1, 1), position: [0, 0.57, 0], mass: 5, friction: 0, lockRotation: true });
    // The first load beds the ends in.
    const [light, heavy] = [0.02, 0.05].map((strain) => run(world, 2, () => plate.applyForce([0, -strain * area * 5e4, 0])) && plate.position.y);
    expect(Math.abs((light - heavy) / (0.03 * 0.5) - 1)).toBeLessThan(0.12);
  });

  it('that hangs by its pinned end is stretched by density × g × length² / (2 × modulus)', () => {
    const world = new World({ damping: 6 });
    const solid = softSolid(world, { ...block(0.2, 2, 0.2), cellSize: 0.1, youngModulus: 4e5 });
    for (const particle of solid.particles) particle.pinned = particle.position.y > 0.99;
    expect(Math.abs((run(world, 3) && -1 - lowestOf(solid)) / ((1000 * G * 4) / 8e5) - 1)).toBeLessThan(0.1);
  });

  it('hangs from the vertices that are pinned', () => {
    const world = new World({ damping: 3 });
    const solid = softSolid(world, { ...ballMesh(8, 0.5), pinned: [0], density: 20, youngModulus: 2e4 });
    expect([solid.particles.filter(({ pinned }) => pinned).length, run(world, 2) && verticesOf(solid)[1]]).toEqual([1, expect.closeTo(0.5, 1)]);
  });

  it('lets a ball through its hole, and stops one that meets it', () => {
    const world = space();
    softSolid(world, ringMesh(0.4, 0.13));
    const balls = [0, 0.4].map((x) => world.addBody({ shape: sphere(0.2 - x / 4), position: [x, 1 + 8 * x, 0], velocity: [0, -3, 0], mass: 0.1 }));
    run(world, 2);
    expect(balls.map(({ position }) => position.y > 0)).toEqual([false, true]);
    expect(balls[0].velocity.y).toBe(-3);
  });

  it.each([1, 2, 3])('keeps apart two shells in neighbouring cells, each with its own vertices, seed %d', (seed) => {
    const world = space();
    const gap = seededRandom(seed).between(0.04, 0.09);
    const mesh = joined(...[-1, 1].map((side) => block(0.3 - gap / 2, 0.3, 0.3, [side * (0.15 + gap / 4), 0, 0])));
    const solid = softSolid(world, { ...mesh, cellSize: 0.1, damping: 0 });
    for (const particle of solid.particles) particle.velocity = [Math.sign(particle.position.x), 0, 0];
    run(world, 1);
    expect(farthest(verticesOf(solid), mapped(mesh, (point) => point.add([Math.sign(point.x), 0, 0])).vertices)).toBeLessThan(0.02);
  });

  it('gives the normals of its mesh, and keeps its seams shut', () => {
    const world = new World({ ground: true });
    const ball = ballMesh(12, 0.5);
    const solid = softSolid(world, { ...ball, normals: ball.vertices, position: [0, 2, 0] });
    expect(farthest(solid.readNormals(), mapped(ball, (point) => point.normalize()).vertices)).toBeLessThan(1e-6);
    expect([...solid.uvs]).toEqual(ball.uvs.map(Math.fround));
    run(world, 0.6);
    for (const points of [solid.readVertices(), solid.readNormals()].map(pointsOf)) {
      for (let ring = 0; ring <= 12; ring++) expect(points[25 * ring].distanceTo(points[25 * ring + 24])).toBeLessThan(1e-6);
    }
  });

  describe('that is saved', () => {
    const ring = ringMesh(0.4, 0.13, 16);
    function dropped() {
      const world = new World({ ground: true });
      const solid = softSolid(world, { ...ring, normals: ring.vertices, position: [5, 1, 3], quaternion: [0.3, 0, 0.1, 1], cellSize: 0.2, name: 'ring' });
      run(world, 0.6);
      return { world, solid };
    }
    const lookOf = (solid) => [verticesOf(solid), solid.readNormals(), solid.indices, solid.uvs, solid.volume];

    it('comes back from a snapshot, even after it was removed', () => {
      const { world, solid } = dropped();
      const [snapshot, look] = [world.snapshot(), lookOf(solid)];
      world.remove(solid.particles[3]);
      run(world, 0.2);
      expect(solid.indices.length).toBeLessThan(ring.indices.length);
      expect(verticesOf(solid).every(Number.isFinite)).toBe(true);
      world.remove(solid);
      expect(() => solid.readVertices()).toThrow('was removed');
      world.restore(snapshot);
      expect(lookOf(solid)).toEqual(look);
    });

    it('goes on bit for bit from bytes', () => {
      const { world, solid } = dropped();
      const copy = deserialize(serialize(world));
      for (const each of [world, copy]) run(each, 0.3);
      expect([copy.hash(), ...lookOf(copy.find('ring'))]).toEqual([world.hash(), ...lookOf(solid)]);
    });

    it.each(['yaml', 'json'])('has its mesh in a %s file', (format) => {
      const { world, solid } = dropped();
      const text = saveScene(world, { format });
      const copy = loadScene(text);
      expect(lookOf(copy.find('ring'))).toEqual(lookOf(solid));
      expect(saveScene(copy, { format })).toBe(text);
    });

    it('is built by a scene file', () => {
      const { vertices, indices } = block(1, 1, 2);
      const world = loadScene(JSON.stringify({ build: [{ builder: 'softSolid', name: 'slab', vertices, indices, cellSize: 0.5 }] }));
      expect([world.particles.length, world.find('slab').volume]).toEqual([45, expect.closeTo(2, 9)]);
    });
  });

  const { vertices, indices } = boxMesh();
  const open = { vertices, indices: indices.subarray(3) };
  it.each([
    [/open at the edge from vertex \d+ at \(-0.5, -?0.5, -?0.5\) to vertex \d+ at \(-0.5, -?0.5, -?0.5\)/, open],
    [/open at the edge from vertex \d+ at \(-0.5, /, { ...unindexed(open), indices: null }],
    [/open at the edge from vertex \d+ at \(8.5, /, joined(boxMesh(), moved(open, [9, 0, 0]))],
    [/must be closed and hold a volume, got one that holds none/, { indices: [0, 1, 2, 0, 2, 3, 1, 0, 3, 1, 3, 2] }],
    [/must be closed and hold a volume, got one that holds none/, { indices: [] }],
    [`at most ${limits.cellsPerSolid} cells, and a cellSize of 0.000001 makes more. Try 0.028 or more`, { cellSize: 1e-6 }],
    [/the y of vertex 4 in vertices must be a number, got NaN/, { vertices: vertices.with(13, NaN) }],
    [/indices\[7\], of triangle 2, must be less than the number of vertices, 24, got 24/, { indices: indices.with(7, 24) }],
    [/vertices is required/, { vertices: undefined }],
    [/cellSize must be/, { cellSize: 0 }],
    [/radius must be at most a quarter of a cell, 0.125, got 0.2/, { cellSize: 0.5, radius: 0.2 }],
    [/youngModulus must be/, { youngModulus: -1 }],
    [/give mass or density, not both/, { mass: 1, density: 1 }],
    [/mass must be at least .* for this many particles/, { mass: 1e-9 }],
    [/uvs must hold two numbers for each of the 24 vertices, got 2/, { uvs: [0, 0] }],
    [/the number of normals must be that of the vertices, 24, got 1/, { normals: [0, 1, 0] }],
    [/pinned\[1\] must be a whole number from 0 to 23/, { pinned: [0, 24] }],
  ])('throws %s, and changes nothing', (message, options) => {
    const world = new World();
    const before = world.hash();
    const build = () => softSolid(world, { vertices, indices, cellSize: 1, ...options });
    expect(build).toThrow(message);
    expect(build).toThrow(/^softSolid: /);
    expect([world.hash(), world.assemblies.length]).toEqual([before, 0]);
  });
});
