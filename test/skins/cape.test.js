import { Quat, softMesh, Vec3, World } from 'tautline';
import { describe, expect, it } from 'vitest';
import { capeMesh, depthIn, matrixOf, pointsOf, skinned, topSpeed, worstStretch } from '../support/skins.js';

const UP = [0, 1, 0];
const shifted = (shift) => matrixOf(new Quat(), shift);
const positionsOf = (cloth) => cloth.surfaces[0].particles.map(({ position }) => position);
const isAsleep = (cloth) => cloth.particles.every(({ sleeping }) => sleeping);

function run(world, ticks, each) {
  for (let tick = 1; tick <= ticks; tick++) {
    each?.(tick);
    world.tick();
  }
}

function wear({ skin, ...options } = {}, mesh = capeMesh(), world = new World()) {
  const cloth = softMesh(world, { ...mesh, skin: { ...mesh.skin, ...skin }, ...options });
  cloth.pose(matrixOf());
  return { world, cloth, mesh };
}

describe('a cape on a runner who reverses at once from 20 m/s', () => {
  const cases = [
    [6, 8],
    [10, 16],
    [13, 15],
  ].flatMap((size) => [0, 1].flatMap((drag) => [0, Math.PI].map((turn) => [...size, drag, turn])));

  it.each(cases)('of %i × %i, with drag %i and a turn of %d, stretches under a tenth with no more substeps', (columns, rows, drag, turn) => {
    const { world, cloth } = wear({ drag }, capeMesh(columns, rows));
    let [z, calm] = [0, 0];
    run(world, 150, (tick) => {
      cloth.pose(shifted([0, 0, (z += Math.min(20, tick / 5) / 60)]));
      calm = Math.max(calm, world.stats.substeps);
    });
    run(world, 60, () => {
      expect(worstStretch(cloth)).toBeLessThan(0.1);
      expect(world.stats.substeps).toBeLessThanOrEqual(calm);
      cloth.pose(matrixOf(Quat.fromAxisAngle(UP, turn), [0, 0, (z -= 20 / 60)]));
    });
  });
});

describe('a skin', () => {
  it('swings on after a stop as a pendulum does', () => {
    // A rod of length L that moved at v rises until its middle has gained v² × 3/8 / g.
    const { world, cloth } = wear({ damping: 0, velocity: [0, 0, 1] }, capeMesh(4, 12));
    let rise = 0;
    run(
      world,
      40,
      () =>
        (rise = Math.max(
          rise,
          cloth.particles.reduce((sum, { position, mass }) => sum + (position.y - 1) * mass, 0),
        )),
    );
    expect(rise).toBeGreaterThan(0.8 * (3 / 8 / 9.81));
    expect(rise).toBeLessThan(1 / 2 / 9.81);
  });

  it('with no freedom is followed exactly, whatever the weights sum to', () => {
    const mesh = capeMesh(5, 6, 0);
    mesh.skin.joints = mesh.skin.maxDistance.flatMap(() => [2, 0, 1, 0]);
    mesh.skin.weights = Uint8Array.from(mesh.skin.maxDistance.flatMap((_, i) => [i, 200, 3 * i, 0]));
    const world = new World();
    const cloth = softMesh(world, mesh);
    for (let tick = 0; tick < 20; tick++) {
      const matrices = [1, -2, 3].flatMap((rate) => matrixOf(Quat.fromEuler(0.02 * rate * tick, 0.1, 0), [0.01 * rate * tick, 1, 0]));
      cloth.pose(matrices);
      world.tick();
      skinned(mesh, matrices).forEach((place, i) => expect(place.distanceTo(positionsOf(cloth)[i])).toBeLessThan(1e-6));
    }
  });

  it('lets a vertex fall by its freedom, and no further than its backstop behind it', () => {
    // The cape lies level, with its front up or down.
    for (const [angle, fall] of [
      [Math.PI / 2, 0.1],
      [-Math.PI / 2, 0.3],
    ]) {
      const { world, cloth, mesh } = wear({ skin: { maxDistance: 0.3, backstop: 0.1 } });
      const matrix = matrixOf(Quat.fromAxisAngle([1, 0, 0], angle), [0, 2, 0]);
      cloth.pose(matrix, { teleport: true });
      run(world, 60);
      skinned(mesh, matrix).forEach((place, i) => expect(place.y - positionsOf(cloth)[i].y).toBeCloseTo(fall, 4));
    }
  });

  it('is where the mesh was built until its first pose, which is a teleport', () => {
    const world = new World();
    const mesh = capeMesh();
    const quaternion = Quat.fromAxisAngle(UP, 1);
    const cloth = softMesh(world, { ...mesh, position: [5, 1, 0], quaternion });
    run(world, 10);
    expect(positionsOf(cloth)[0].distanceTo(skinned(mesh, matrixOf(quaternion, [5, 1, 0]))[0])).toBeLessThan(1e-6);
    cloth.pose(shifted([-50, 0, 0]));
    world.tick();
    expect(positionsOf(cloth)[0].distanceTo(skinned(mesh, shifted([-50, 0, 0]))[0])).toBeLessThan(1e-6);
    expect(topSpeed(cloth)).toBeLessThan(0.1);
  });

  it('moves its pins through uneven frames as moveTo moves a particle', () => {
    const { world, cloth } = wear();
    const start = positionsOf(cloth)[0];
    const twin = world.addParticle({ position: start, pinned: true, mask: 0 });
    for (let frame = 0; frame < 80; frame++) {
      const shift = [0.3 * Math.sin(frame / 7), 0, 0.01 * frame];
      if (frame % 5 !== 3) {
        cloth.pose(shifted(shift));
        twin.moveTo(start.add(shift));
      }
      world.step([0.004, 0.031, 0.009, 0, 0.05, 0.0123][frame % 6]);
      expect(positionsOf(cloth)[0].distanceTo(twin.position)).toBeLessThan(1e-6);
    }
  });

  it('reaches a pose from a listener in the next tick', () => {
    const { world, cloth } = wear();
    const start = positionsOf(cloth)[0];
    world.on('beforeTick', () => cloth.pose(shifted([0.01 * (world.tickCount + 1), 0, 0])));
    world.step(3.5 / 60);
    expect(positionsOf(cloth)[0].x - start.x).toBeCloseTo(0.03, 6);
  });

  it('takes along the vertices that are pinned', () => {
    const { world, cloth } = wear({ pinned: [0, 9], skin: { maxDistance: undefined } });
    run(world, 30, (tick) => cloth.pose(shifted([0, 0, tick / 30])));
    expect(cloth.particles.filter(({ pinned }) => pinned).map(({ position }) => position.z.toFixed(5))).toEqual(['0.80000', '0.80000']);
  });

  it('sleeps while the same pose is given, and wakes for any other', () => {
    const { world, cloth } = wear();
    run(world, 30, (tick) => cloth.pose(shifted([0, 0, tick / 60])));
    run(world, 720, () => cloth.pose(shifted([0, 0, 0.5])));
    expect(isAsleep(cloth)).toBe(true);
    run(world, 60, (tick) => cloth.pose(shifted([0, 0, 0.5 + 1e-6 * tick])));
    expect(cloth.particles.some(({ sleeping }) => sleeping)).toBe(false);
    expect(positionsOf(cloth)[0].z).toBeCloseTo(0.30006, 6);
  });

  it('is torn into pieces that keep their freedom', () => {
    const { world, cloth } = wear({ tearForce: 60 }, capeMesh(8, 10, 0.5));
    const count = cloth.particles.length;
    let matrix;
    for (let frame = 1; frame <= 60; frame++) {
      cloth.particles[count - 1].applyForce([40, -60, 0]);
      cloth.pose((matrix = shifted([0, 0, frame / 50])));
      world.step(1 / 50);
      // Each corner of a triangle keeps its place in `indices`, so that tells which vertex a new one was split from.
      const { indices, skin, vertices } = capeMesh(8, 10, 0.5);
      const [places, points] = [skinned({ vertices, skin }, matrix), pointsOf(cloth.readVertices())];
      const excesses = indices.map((vertex, corner) => points[cloth.indices[corner]].distanceTo(places[vertex]) - skin.maxDistance[vertex]);
      expect(Math.max(...excesses)).toBeLessThan(1e-4);
    }
    expect(cloth.particles.length).toBeGreaterThan(count);
  });

  it('lies on the ground when its wearer crouches', () => {
    const { world, cloth } = wear({}, capeMesh(), new World({ ground: true }));
    run(world, 120, (tick) => cloth.pose(shifted([0, -Math.min(1, tick / 60), tick / 100])));
    const lowest = Math.min(...positionsOf(cloth).map(({ y }) => y));
    expect(lowest / cloth.particles[0].radius).toBeCloseTo(1, 0);
    expect(worstStretch(cloth)).toBeLessThan(0.1);
  });

  it('is not changed by being drawn', () => {
    const [plain, read] = [false, true].map((isRead) => {
      const { world, cloth } = wear();
      for (let frame = 1; frame < 20; frame++) {
        cloth.pose(shifted([frame / 50, 0, 0]));
        if (isRead) cloth.readNormals();
        world.step(1 / 144);
        if (isRead) cloth.readVertices();
      }
      return world.hash();
    });
    expect(read).toBe(plain);
  });
});

describe('a limb', () => {
  const BALL = { radius: 0.2, length: 0 };
  const addBall = (world, position, options) => world.addBody({ type: 'kinematic', shape: { type: 'sphere', radius: BALL.radius }, position, ...options });
  const deepestIn = ({ position }, cloth) => Math.max(...positionsOf(cloth).map((point) => depthIn({ position, axis: Vec3.from(UP) }, BALL, point)));

  it('wakes sleeping cloth, holds it up while it sleeps again, and lets it fall when it is removed', () => {
    const { world, cloth } = wear();
    run(world, 300);
    expect(isAsleep(cloth)).toBe(true);
    const ball = addBall(world, [0, 0.9, 0.5]);
    run(world, 60, (tick) => {
      ball.moveTo([0, 0.9, 0.5 - (0.75 * tick) / 60]);
      expect(deepestIn(ball, cloth)).toBeLessThan(0);
    });
    run(world, 900);
    expect(isAsleep(cloth)).toBe(true);
    expect(Math.min(...positionsOf(cloth).map(({ z }) => z))).toBeLessThan(-0.44);
    world.remove(ball);
    run(world, 300);
    expect(Math.min(...positionsOf(cloth).map(({ z }) => z))).toBeGreaterThan(-0.25);
  });

  it('that appears in the cloth puts it outside with little speed', () => {
    const { world, cloth } = wear();
    run(world, 60);
    const ball = addBall(world, [0, 0.9, -0.1]);
    run(world, 20, () => expect(topSpeed(cloth)).toBeLessThan(2));
    expect(deepestIn(ball, cloth)).toBeLessThan(0);
  });

  it.each([
    ['a mask', { mask: 2 }],
    ['a group', { group: 4 }],
    ['being a sensor', { sensor: true }],
  ])('lets cloth through by %s', (_, options) => {
    const { world, cloth } = wear({ group: 4 });
    const ball = addBall(world, [0, 0.9, -0.2], options);
    run(world, 10);
    expect(deepestIn(ball, cloth)).toBeGreaterThan(0.15);
  });

  it.each([0.1, 0.3])('drags what lies on it with a friction of %d, by Coulomb’s law', (friction) => {
    // A patch of 4 cm lies on top of a ball of 50 m, which starts to turn under it.
    const world = new World();
    const vertices = [0, 0, 0, 0, 0, 0.04, 0.04, 0, 0];
    const skin = { joints: new Array(12).fill(0), weights: new Array(12).fill(1) };
    const cloth = softMesh(world, { vertices, skin, radius: 0.01, friction, damping: 0 });
    const shape = { type: 'sphere', radius: 50 };
    world.addBody({ type: 'kinematic', shape, position: [0, -50.01, 0], friction, angularVelocity: [0, 0, -0.1] });
    run(world, 15);
    expect(cloth.particles[0].velocity.x / (friction * 9.81 * 0.25)).toBeCloseTo(1, 1);
  });
});
