// The cape of a real model: an irregular mesh with two sides and unwelded seams, through every animation in its file.
import { softMesh, World } from 'tautline';
import { describe, expect, it } from 'vitest';
import { hasKnight, readKnight } from '../support/knight.js';
import { ifLong } from '../support/long.js';
import { pointsOf, skinned, topSpeed, worstStretch } from '../support/skins.js';

describe.skipIf(!hasKnight)("the knight's cape", () => {
  it.each([30, ...ifLong(60, 144)])('keeps to its skin, its length and a calm speed through all animations, at %i frames a second', (rate) => {
    const { cape, animations, matrices } = readKnight();
    const heights = pointsOf(cape.vertices).map(({ y }) => y);
    const collar = Math.max(...heights) - 0.2;
    const maxDistance = heights.map((y) => Math.max(0, collar - y));
    const mesh = { vertices: cape.vertices, indices: cape.indices, skin: { joints: cape.joints, weights: cape.weights, maxDistance } };
    const world = new World();
    const cloth = softMesh(world, { ...mesh, drag: 1 });
    const worst = { excess: 0, stretch: 0, speed: 0, skinSpeed: 0 };
    for (const { duration, poses } of animations) {
      let last;
      for (let frame = 0; frame <= duration * rate; frame++) {
        const pose = matrices(poses(frame / rate));
        cloth.pose(pose, { teleport: frame === 0 });
        world.step(1 / rate);
        const [places, points] = [skinned(mesh, pose), pointsOf(cloth.readVertices())];
        worst.excess = Math.max(worst.excess, ...places.map((place, i) => place.distanceTo(points[i]) - maxDistance[i]));
        worst.stretch = Math.max(worst.stretch, worstStretch(cloth));
        worst.speed = Math.max(worst.speed, topSpeed(cloth));
        if (last) worst.skinSpeed = Math.max(worst.skinSpeed, ...places.map((place, i) => place.distanceTo(last[i]) * rate));
        last = places;
      }
    }
    expect(worst.excess).toBeLessThan(1e-3);
    expect(worst.stretch).toBeLessThan(0.1);
    // What is struck by something far heavier leaves at no more than twice its speed.
    expect(worst.speed).toBeLessThan(2 * worst.skinSpeed);
  });
});
