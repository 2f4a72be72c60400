import { gridCloth, ragdoll, softCube, softMesh, World } from 'tautline';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../bench/lib/random.mjs';
import { ballMesh, boxMesh, countCrossings, gridMesh } from '../support/meshes.js';
import { addStatic, G, largest, mean, momentum, run, totalEnergy, worst } from '../support/scenes.js';
import { box, space, sphere } from '../support/shapes.js';

const heightOf = ({ particles }) => mean(particles, ({ position }) => position.y);

describe('a soft cube', () => {
  it.each([0.1, 0.3, 0.4])('keeps its volume when it crushes an inflated ring, %d m off centre', (x) => {
    const world = new World({ ground: true });
    const ring = gridMesh(25, 11, (u, v) => {
      const reach = 0.3 + 0.13 * Math.cos(2 * Math.PI * v);
      return [reach * Math.cos(2 * Math.PI * u), 0.15 + 0.13 * Math.sin(2 * Math.PI * v), reach * Math.sin(2 * Math.PI * u)];
    });
    softMesh(world, { ...ring, mass: 2, compliance: 2e-4, pressure: 1.1 });
    const cube = softCube(world, { position: [x, 1.6, 0], quaternion: [0.2, 0.6, -0.4, 0.6], size: 0.3, mass: 28, compliance: 1 / 7500 });
    expect(run(world, 2.5) && cube.volume / 0.3 ** 3).toBeGreaterThan(0.9);
  });

  it.each([2, 4, 8])('of %d cells is squeezed by force × compliance between two plates', (divisions) => {
    const world = new World({ gravity: [0, 0, 0], ground: { friction: 0 }, damping: 4 });
    softCube(world, { position: [0, 0.26, 0], size: 0.5, divisions, radius: 0.01, mass: 20, compliance: 1e-4 });
    const plate = world.addBody({ shape: box(1, 0.1, 1), position: [0, 0.57, 0], mass: 5, friction: 0, lockRotation: true });
    run(world, 4, () => plate.applyForce([0, -100, 0]));
    expect(Math.abs((0.57 - plate.position.y) / 0.01 - 1)).toBeLessThan(0.1);
  });

  const move = (placeOf) => (world, cube) => cube.particles.forEach((particle) => (particle.position = placeOf(particle.position)));
  const ABUSES = {
    flattened: move(({ x, z }) => [x, 0.1, z]),
    'turned inside out': move(({ x, y, z }) => [x, 1.2 - y, z]),
    'shrunk to a point': move(({ x, y, z }) => [x / 100, 0.1 + y / 100, z / 100]),
    'pressed flat by a plate'(world) {
      const plate = world.addBody({ type: 'kinematic', shape: box(9, 1, 9), position: [0, 2, 0] });
      run(world, 1, () => plate.moveTo([0, Math.max(0.62, 2 - 2 * world.time), 0]));
      world.remove(plate);
    },
    'slammed into a wall'(world, cube) {
      addStatic(world, box(0.2, 90, 90), { position: [3, 0, 0] });
      for (const particle of cube.particles) particle.velocity = [40, 0, 0];
    },
  };

  it.each(Object.keys(ABUSES).flatMap((abuse) => [2, 5].flatMap((divisions) => [undefined, 1e-5].map((compliance) => [abuse, divisions, compliance]))))(
    'that was %s gets its volume and its shape back, at %d cells and compliance %s',
    (abuse, divisions, compliance) => {
      const world = new World({ ground: true, damping: 0.5 });
      const cube = softCube(world, { position: [0, 0.6, 0], divisions, compliance });
      ABUSES[abuse](world, cube);
      run(world, 6);
      expect(Math.abs(cube.volume - 1)).toBeLessThan(0.05);
      expect(Math.abs(cube.particles[0].position.distanceTo(cube.particles.at(-1).position) / Math.sqrt(3) - 1)).toBeLessThan(0.05);
      if (abuse.includes('wall')) expect(largest(cube.particles, ({ position }) => position.x)).toBeLessThan(3);
    },
  );

  it.each([2, 4].flatMap((divisions) => [4, 10].map((reach) => [divisions, reach])))(
    'of %d cells comes back from being strewn over %d m each way',
    (divisions, reach) => {
      const world = space();
      const random = seededRandom(reach);
      const cube = softCube(world, { divisions });
      for (const particle of cube.particles) particle.position = [0, 0, 0].map(() => random.between(-reach, reach));
      expect(run(world, 6) && cube.volume).toBeCloseTo(1, 1);
    },
  );

  it('names the least mass that it may have', () => {
    // A corner has an eighth of one of the 4³ cells, and at least 1e-9 kg.
    expect(() => softCube(space(), { mass: 1e-7 })).toThrow('mass must be at least 5.12e-7 for this many particles, got 1e-7');
    expect(softCube(space(), { mass: 5.12e-7 }).particles[0].mass).toBe(1e-9);
  });

  const OBSTACLES = {
    'pinned cloth': (world, [x, y, z]) => gridCloth(world, { origin: [x - 0.5, y + 0.3, z], columns: 8, rows: 8, pinned: 'top' }),
    ragdoll: (world, [x, y, z]) => ragdoll(world, { position: [x, y - 1, z] }),
  };

  it.each(Object.keys(OBSTACLES).flatMap((name) => [1, 2, 3].map((seed) => [name, seed])))(
    'that is made round a %s is not turned inside out, seed %d',
    (name, seed) => {
      const world = new World({ ground: true });
      const random = seededRandom(seed);
      OBSTACLES[name](
        world,
        [0, 1.5, 0].map((part) => part + random.between(-0.4, 0.4)),
      );
      const cube = softCube(world, { position: [0, 1.5, 0] });
      expect(worst(world, 3, () => Math.abs(cube.volume - 1))).toBeLessThan(0.5);
    },
  );

  it.each([0.05, 1, 20])('of %d m bounces no higher than it fell from, and falls asleep', (size) => {
    const world = new World({ ground: true });
    const cube = softCube(world, { position: [0, 2 * size, 0], size });
    const start = totalEnergy(world);
    expect(worst(world, 8 + size, () => totalEnergy(world))).toBeLessThan(start);
    expect([cube.particles[0].sleeping, heightOf(cube) / size]).toEqual([true, expect.closeTo(0.515, 1)]);
  });

  it('keeps the momentum of a collision with another, and stays out of it', () => {
    const world = space();
    const cubes = [-1, 1].map((side) =>
      softCube(world, { position: [side, 0.1 * side, 0], quaternion: [0.2, 0.3 * side, 0, 1], velocity: [1 - 3 * side, 0, 0] }),
    );
    expect(worst(world, 1, () => countCrossings(...cubes))).toBe(0);
    expect(momentum(world).toArray()).toEqual([20, 0, 0].map((part) => expect.closeTo(part, 2)));
    expect(momentum(cubes[1]).x).toBeGreaterThan(0);
  });

  it.each([1, 4])('of %d cells stands crosswise on another, and bears a small ball', (divisions) => {
    const world = new World({ ground: true, damping: 1 });
    const cubes = [0, 1].map((i) =>
      softCube(world, { position: [0, 0.55 + 1.1 * i, 0], quaternion: [0, 0.414 * i, 0, 1], divisions, radius: 0.02, compliance: 1e-4 }),
    );
    const ball = world.addBody({ shape: sphere(0.04), position: [0.1, 2.3, 0.13], mass: 0.3 });
    run(world, 3);
    expect([heightOf(cubes[1]), ball.position.y]).toEqual([expect.closeTo(1.54, 1), expect.closeTo(2.1, 1)]);
  });

  it('is lifted whole by a grab', () => {
    const world = new World({ ground: true, damping: 2 });
    const cube = softCube(world, { position: [0, 0.53, 0], compliance: 1e-4 });
    world.grab([0.1, 5, 0.1], [0, -1, 0]).moveTo([0, 3, 0]);
    expect(run(world, 3) && heightOf(cube)).toBeGreaterThan(2.2);
  });
});

it('keeps the volume of tetrahedra whose shape is left to constraints', () => {
  const world = new World({ damping: 5 });
  const particles = [0, 1, 2, 3].map((i) => world.addParticle({ position: [Number(i === 1), Number(i === 3), Number(i === 2)], pinned: i < 3, radius: 0.01 }));
  const volume = world.addVolume({ particles, tetrahedra: [0, 1, 2, 3, 0, 1, 2, 2] });
  expect([run(world, 1) && volume.volume, volume.indices.length]).toEqual([expect.closeTo(1 / 6, 4), 12]);
});

describe('a soft mesh', () => {
  const unindexed = ({ vertices, indices }) => ({ vertices: [...indices].flatMap((i) => [...vertices.slice(3 * i, 3 * i + 3)]) });

  it.each([
    ['with indices', boxMesh(), 24],
    ['without indices', unindexed(boxMesh()), 36],
    ['inside out', { ...boxMesh(), indices: boxMesh().indices.reverse() }, 24],
  ])('of a box %s has 8 particles, closed seams and its volume after a drop of 2 m', (_, mesh, count) => {
    const world = new World({ ground: true });
    const body = softMesh(world, { ...mesh, position: [0, 2.5, 0], quaternion: [0.1, 0, 0.2, 1], pressure: 1 });
    expect(worst(world, 3, () => Math.abs(body.volume - 1))).toBeLessThan(0.05);
    const vertices = body.readVertices();
    const places = new Set(Array.from({ length: count }, (_, i) => vertices.subarray(3 * i, 3 * i + 3).join()));
    expect([body.particles.length, vertices.length / 3, places.size]).toEqual([8, count, 8]);
  });

  it('gives each face of a box its own normal', () => {
    const normals = softMesh(new World(), boxMesh()).readNormals();
    expect([...normals].map((part) => part + 0)).toEqual(
      [0, 1, 2].flatMap((axis) =>
        [-1, 1].flatMap((side) =>
          Array(4)
            .fill([0, 1, 2].map((i) => (i === axis ? side : 0)))
            .flat(),
        ),
      ),
    );
  });

  it.each([0.6, 1, 2])('with a pressure of %d has that share of its volume', (pressure) => {
    const world = new World({ ground: true });
    const ball = softMesh(world, { ...ballMesh(8, 0.5), position: [0, 2, 0], compliance: 0.01, pressure });
    const { volume } = ball;
    expect([ball.particles.length, run(world, 3) && ball.volume / volume]).toEqual([2 + 7 * 16, expect.closeTo(pressure, 1)]);
  });

  it('has pressure by default if it is closed, collapses with none, and is not blown apart by more than it has room for', () => {
    const world = new World({ ground: true });
    const balls = [undefined, 0, 3].map((pressure, i) =>
      softMesh(world, { ...ballMesh(8, 0.5), position: [9 * i, 0.6, 0], compliance: i === 1 ? 0.1 : 0, pressure }),
    );
    const { volume } = balls[0];
    run(world, 4);
    expect(balls.map((ball) => Math.round((5 * Math.abs(ball.volume)) / volume) / 5)).toEqual([1, expect.closeTo(0, 0), 1]);
    expect(largest(balls[2].particles, ({ velocity }) => velocity.length())).toBeLessThan(2);
  });

  it.each([9, 17])('that is open hangs as cloth, and at %d² stretches by half its weight × compliance', (size) => {
    const world = new World({ damping: 8 });
    const cloth = softMesh(world, { ...gridMesh(size, size, (u, v) => [u, -v, 0]), compliance: 0.005, pinned: [...Array(size).keys()] });
    expect([cloth.pressure, cloth.volume]).toEqual([0, 0]);
    const sinking = run(world, 3) && -1 - mean(cloth.particles.slice(-size), ({ position }) => position.y);
    expect(Math.abs(sinking / ((G * 0.005) / 2) - 1)).toBeLessThan(0.1);
  });

  it('tolerates triangles with no area, and vertices that no triangle uses', () => {
    const world = new World({ ground: true });
    const { vertices, indices } = boxMesh();
    const body = softMesh(world, {
      vertices: [...vertices, 50, 50, 50],
      indices: [...indices, 0, 0, 1, 2, 2, 2],
      position: [0, 1, 0],
      pinned: [24],
      bendCompliance: 1,
      drag: 1,
    });
    const flat = softMesh(world, { vertices: [3, 1, 0, 4, 1, 0, 5, 1, 0, 4, 2, 1], indices: [0, 1, 2, 0, 2, 3], bendCompliance: 1, drag: 1 });
    run(world, 2);
    expect([body.particles.length, body.readVertices().length, body.volume]).toEqual([8, 75, expect.closeTo(1, 1)]);
    expect([body, flat].flatMap((each) => [...each.readVertices(), ...each.readNormals()]).every((part) => Math.abs(part) < 6)).toBe(true);
  });

  const { vertices, indices } = boxMesh();
  it.each([
    [/indices\[7\] must be a whole number from 0 to 23, got 24/, { indices: indices.with(7, 24) }],
    [/vertices\[13\] must be a number, got NaN/, { vertices: vertices.with(13, NaN) }],
    [/pressure needs a closed mesh, got one that is open.* triangle 1 from vertex 2 to 3/, { indices: indices.subarray(0, 30), pressure: 1 }],
    [/pressure needs a closed mesh, got one that holds no volume/, { indices: [0, 1, 2, 2, 1, 0], pressure: 1 }],
    [/indices must hold three numbers for each triangle, got 35/, { indices: indices.subarray(1) }],
    [/vertices must hold nine numbers for each triangle, as there are no indices, got 69/, { vertices: vertices.subarray(3), indices: undefined }],
    [/uvs must hold two numbers for each of the 24 vertices, got 2/, { uvs: [0, 0] }],
    [/pinned\[0\] must be a whole number from 0 to 23/, { pinned: [24] }],
    [/must have a triangle with three different corners/, { indices: [0, 0, 0] }],
    [/must have a triangle with three different corners/, { indices: [] }],
  ])('throws %s, and changes nothing', (message, options) => {
    const world = new World();
    const before = world.hash();
    expect(() => softMesh(world, { vertices, indices, ...options })).toThrow(message);
    expect([world.hash(), world.assemblies.length]).toEqual([before, 0]);
  });
});
