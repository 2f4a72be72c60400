// The direct solver takes a small tree in its own freedoms, and a large one as free bodies. Both must obey Lagrange's equations.
import { expect, it } from 'vitest';
import { World } from '../../src/index';

const [G, LENGTH, ARMATURE] = [9.81, 0.5, 0.02];
const massOf = (link) => 1 + (link % 3);
const sumOver = (from, to, term) => Array.from({ length: to - from }, (_, i) => term(from + i)).reduce((sum, part) => sum + part, 0);

// For a level chain at rest, M·q″ = Q, where link k's centre is (k − i + ½) lengths from hinge i.
it.each([3, 12, 48, 49, 60])('a level chain of %d hinges with armature starts to fall as M·q″ = Q says', (count) => {
  const world = new World({ fixedDt: 1e-3, substeps: 1 });
  const bodies = Array.from({ length: count }, (_, k) =>
    world.addBody({ shape: { type: 'box', size: [LENGTH, 0.1, 0.1] }, position: [(k + 0.5) * LENGTH, 0, 0], mass: massOf(k) }),
  );
  const joints = bodies.map((body, k) =>
    world.addJoint(bodies[k - 1] ?? null, body, { type: 'hinge', anchor: [k * LENGTH, 0, 0], axis: [0, 0, 1], armature: ARMATURE }),
  );
  world.tick();
  const accelerations = joints.map(({ velocity }) => velocity / world.fixedDt);
  const arm = (k, i) => (k - i + 0.5) * LENGTH;
  const inertia = (i, j) =>
    sumOver(Math.max(i, j), count, (k) => massOf(k) * (arm(k, i) * arm(k, j) + (LENGTH ** 2 + 0.1 ** 2) / 12)) + (i === j ? ARMATURE : 0);
  for (let i = 0; i < count; i++) {
    const torque = sumOver(i, count, (k) => -massOf(k) * G * arm(k, i));
    expect(sumOver(0, count, (j) => inertia(i, j) * accelerations[j]) / torque, `hinge ${i}`).toBeCloseTo(1, 2);
  }
});
