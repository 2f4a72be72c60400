import { Quat, skeletonRagdoll, softMesh, Vec3, World } from 'tautline';
import { describe, expect, it } from 'vitest';
import { seeded } from '../support/scenes.js';
import { capeMesh, depthIn, matrixOf, topSpeed } from '../support/skins.js';

const BONES = [
  [-1, 0, 1],
  [0, 0, 1.25],
  [1, 0, 1.5],
  [2, 0, 1.75],
  ...[0.1, -0.1].flatMap((x, side) => [
    [0, x, 0.95],
    [4 + 3 * side, x, 0.5],
    [5 + 3 * side, x, 0.08],
  ]),
].map(([parent, x, y]) => ({ parent, position: [x, y, 0] }));
const CHEST = 1;

/** It runs in some direction for a second, and then goes limp. The cape is posed from the doll as that is drawn. */
function fall(seed, isDressed, frameDt, look) {
  const random = seeded(seed);
  const world = new World({ ground: true });
  const doll = skeletonRagdoll(world, { bones: BONES, mass: 70 });
  const cape = isDressed ? softMesh(world, { ...capeMesh(), mass: 1 }) : undefined;
  const velocity = [random(-2, 2), 0, random(-4, 4)];
  const poses = doll.readRenderPoses();
  for (let time = 0; time < 7; time += frameDt) {
    for (let at = 0; at < poses.length; at += 7) for (const axis of [0, 2]) poses[at + axis] += velocity[axis] * Math.min(2 * time, 1) * frameDt;
    doll.follow(poses, time < 1 ? 1 : 0);
    world.step(frameDt);
    const [x, y, z, ...turn] = doll.readRenderPoses().subarray(7 * CHEST, 7 * CHEST + 7);
    cape?.pose(matrixOf(Quat.from(turn), new Vec3(x, y, z).sub(BONES[CHEST].position), BONES[CHEST].position));
    look?.(cape);
  }
  return { doll, cape };
}

describe('a cape on its own ragdoll', () => {
  it.each([1, 2, 3, 4, 5, 6].map((seed) => [seed, [60, 144, 30][seed % 3]]))(
    'flings neither, and sleeps even under the floor, with seed %i at %i Hz',
    (seed, rate) => {
      // The head of a figure that runs at 4.5 m/s lands at 4.5 + √(3 g × 1.75 m) m/s, and the hem whips at up to twice that.
      const { doll, cape } = fall(seed, true, 1 / rate, (worn) => expect(topSpeed(worn)).toBeLessThan(2 * (4.5 + Math.sqrt(3 * 9.81 * 1.75))));
      expect(doll.bodies[0].position.distanceTo(fall(seed, false, 1 / rate).doll.bodies[0].position)).toBeLessThan(0.15);
      expect(cape.particles.every(({ sleeping }) => sleeping)).toBe(true);
    },
  );
});

describe('a dynamic capsule', () => {
  it.each([1, 2, 3, 4])('keeps its momentum as it sweeps skinned cloth aside, with seed %i', (seed) => {
    const random = seeded(seed);
    const world = new World({ gravity: [0, 0, 0] });
    const cape = softMesh(world, { ...capeMesh(12, 20), mass: 5 });
    const shape = { type: 'capsule', radius: random(0.08, 0.15), length: 0.3 };
    const velocity = new Vec3(0, 0, -random(0.5, 3));
    const body = world.addBody({ shape, mass: 0.1, position: [random(-0.1, 0.1), 0.8, 0.1], velocity, damping: 0 });
    while (body.position.z > -0.4) {
      const core = { position: body.position, axis: new Vec3(0, 1, 0) };
      world.tick();
      expect(Math.max(...cape.particles.map(({ position }) => depthIn(core, shape, position)))).toBeLessThan(0.002);
    }
    expect(body.velocity.distanceTo(velocity)).toBeLessThan(1e-5);
    expect(Math.min(...cape.particles.map(({ position }) => position.z))).toBeLessThan(-0.35);
  });
});
