import { Quat, World } from 'tautline';
import { describe, expect, it } from 'vitest';
import { FLOORS, pairsOf } from '../support/floors.js';
import { seeds } from '../support/long.js';
import { fallsAsleep, G, run, seeded } from '../support/scenes.js';
import { box, capsule, sphere } from '../support/shapes.js';

const ACROSS = Quat.fromAxisAngle([1, 0, 0], Math.PI / 2);
/** Each rolls along x. */
const ROLLERS = {
  ball: (radius) => sphere(radius),
  wheel: (radius) => ({ type: 'cylinder', radius, length: radius }),
  log: (radius) => capsule(radius, 4 * radius),
};
const GROUNDS = { ...FLOORS, ground: (world, options) => (world.ground = options) };
const CASES = pairsOf(Object.keys(ROLLERS), Object.keys(GROUNDS));

/** Its mass with that of its turning, over its mass. */
const massFactorOf = (body, radius) => 1 + body.inertia.y / (body.mass * radius * radius);

describe('rolling resistance', () => {
  it.each(CASES)('stops a %s on a %s in v²·(1 + I/mr²) / 2μg, and lets it sleep', (roller, floor) => {
    for (const random of seeds(3, 20).map(seeded)) {
      const world = new World();
      const [radius, speed, resistance] = [random(0.1, 0.6), random(1, 3), random(0.04, 0.2)];
      const isOnFloor = random(0, 1) < 0.5;
      GROUNDS[floor](world, { rollingResistance: isOnFloor ? resistance : 0.01 });
      const motion = { position: [0, radius, 0.3], velocity: [speed, 0, 0], angularVelocity: [0, 0, -speed / radius], quaternion: ACROSS };
      const body = world.addBody({ shape: ROLLERS[roller](radius), ...motion, rollingResistance: isOnFloor ? 0.01 : resistance });
      expect(fallsAsleep(world, [body], 15)).toBe(true);
      expect(body.position.x / ((speed * speed * massFactorOf(body, radius)) / (2 * resistance * G))).toBeCloseTo(1, 1.5);
    }
  });

  it.each(CASES)('holds a %s on a slope of a %s whose tangent is less, and slows it on a steeper', (roller, floor) => {
    for (const random of seeds(3, 20).map(seeded)) {
      const [radius, resistance] = [random(0.1, 0.6), random(0.04, 0.3)];
      const roll = (tangent) => {
        const angle = Math.atan(tangent);
        const world = new World({ gravity: [G * Math.sin(angle), -G * Math.cos(angle), 0] });
        GROUNDS[floor](world, {});
        const body = world.addBody({
          shapes: [{ shape: ROLLERS[roller](radius), rollingResistance: resistance }],
          position: [0, radius, 0.3],
          quaternion: ACROSS,
        });
        run(world, 3);
        return { body, speed: (3 * G * Math.cos(angle) * (tangent - resistance)) / massFactorOf(body, radius) };
      };
      const held = roll(0.9 * resistance).body;
      expect(held.sleeping).toBe(true);
      expect(Math.abs(held.position.x)).toBeLessThan(0.002);
      const { body, speed } = roll(1.5 * resistance);
      expect(body.velocity.x / speed).toBeCloseTo(1, 1.3);
    }
  });

  it('slows a ball that spins on the spot by the same torque, which contactTorque shows', () => {
    const world = new World({ ground: { rollingResistance: 0.02 } });
    const ball = world.addBody({ shape: sphere(0.5), mass: 3, position: [0, 0.5, 0], angularVelocity: [0, 5, 0] });
    const torque = 0.02 * 3 * G * 0.5;
    run(world, 1);
    expect(ball.angularVelocity.y).toBeCloseTo(5 - torque / ball.inertia.y, 1.7);
    expect(ball.contactTorque.y).toBeCloseTo(-torque, 3);
  });

  it('stops a cart on hinged wheels in the distance that its whole weight gives', () => {
    const world = new World({ ground: { rollingResistance: 0.1, friction: 1 } });
    const cart = world.addBody({ shape: box(2, 0.2, 1), mass: 200, position: [0, 0.3, 0], velocity: [3, 0, 0] });
    for (const [x, z] of pairsOf([-0.8, 0.8], [-0.9, 0.9])) {
      const wheel = world.addBody({ shape: sphere(0.3), mass: 5, position: [x, 0.3, z], velocity: [3, 0, 0], angularVelocity: [0, 0, -10] });
      world.addJoint(cart, wheel, { type: 'hinge', anchor: wheel.position, axis: [0, 0, 1] });
    }
    expect(fallsAsleep(world, [cart], 10)).toBe(true);
    expect(cart.position.x / ((9 * (200 + 20 * 1.4)) / (2 * 0.1 * 220 * G))).toBeCloseTo(1, 1.5);
  });

  it('does nothing to a box that topples', () => {
    const [plain, resisted] = [0, 1].map((rollingResistance) => {
      const world = new World({ ground: { rollingResistance } });
      const slab = world.addBody({ shape: box(0.2, 2, 1), position: [0, 1.1, 0], quaternion: Quat.fromAxisAngle([0, 0, 1], 0.3) });
      return run(world, 1) && slab.position;
    });
    expect(resisted).toEqual(plain);
  });
});
