import { Quat, World } from 'tautline';
import { describe, expect, it } from 'vitest';
import { addCube, angularMomentum, arrange, periodOf, randomTurn, SETTINGS, X, Y, Z } from '../support/joints.js';
import { fallsAsleep, G, largest, run, worst } from '../support/scenes.js';

const WEIGHTLESS = { gravity: [0, 0, 0] };
const RATIOS = [1, -1, 2, 0.3, -7.5, 40];
/** Of a cube of 0.4 m. */
const inertiaOf = (mass) => (mass * 0.4 * 0.4) / 6;

/** A cube in a place of its own, which is joined at its centre. */
function addPart(world, { mass = 1, base = null, body, ...joint } = {}) {
  const cube = addCube(world, [world.bodies.length, 0, 0], { mass, mask: 0, ...body });
  return world.addJoint(base, cube, { type: 'hinge', axis: Z, ...joint });
}

const termsOf = (...pairs) => pairs.map(([joint, ratio]) => ({ joint, ratio }));

describe.each(SETTINGS)('a coupling, %s,', (setting) => {
  function pair(first, second, ratio, options, settings = WEIGHTLESS) {
    const world = new World(settings);
    const [a, b] = [addPart(world, first), addPart(world, second)];
    arrange(world, setting, b.b);
    return { world, a, b, coupling: world.addCoupling(termsOf([a, 1], [b, ratio]), options) };
  }

  it.each(RATIOS)('gives a gear the inertia of the other over the square of their ratio, %f', (ratio) => {
    const { world, a, b, coupling } = pair({ motor: { mode: 'effort', target: 0.1 } }, { mass: 3, axis: [1, 2, 3] }, ratio);
    run(world, 1);
    const acceleration = 0.1 / (inertiaOf(1) + inertiaOf(3) / ratio ** 2);
    expect(a.velocity / acceleration).toBeCloseTo(1, 2);
    expect((b.velocity * -ratio) / a.velocity).toBeCloseTo(1, 3);
    expect(coupling.effort / (inertiaOf(1) * acceleration - 0.1)).toBeCloseTo(1, 1);
    expect(b.torque.dot(b.axis) / (ratio * coupling.effort)).toBeCloseTo(1, 1);
  });

  it.each(RATIOS)('keeps a ratio of %f under load for hundreds of turns, with no drift', (ratio) => {
    const { world, a, b } = pair({ motor: { mode: 'velocity', target: 25 } }, { mass: 20, friction: 30 }, ratio);
    run(world, 0.5);
    expect(worst(world, 30, () => Math.abs(a.position + ratio * b.position))).toBeLessThan(1e-4 * (1 + Math.abs(ratio)));
    expect(a.position / (25 * 30.5)).toBeCloseTo(1, 3);
    expect((a.motor.effort * Math.abs(ratio)) / 30).toBeCloseTo(1, 2);
  });

  it.each([0.02, 0.1, 0.5])('lets a rack fall at g / (1 + inertia / (mass × radius²)), on a pinion of %f m', (radius) => {
    const { world, a, b } = pair({ type: 'slider', axis: Y, mass: 2 }, { mass: 5 }, -radius, undefined, {});
    run(world, 1);
    expect(a.velocity / (-G / (1 + inertiaOf(5) / (2 * radius * radius)))).toBeCloseTo(1, 2);
    expect(a.position).toBeCloseTo(radius * b.position, 4);
  });

  it.each([1.1, 3, 1000])("is Atwood's machine as a belt between two sliders, with masses of 1 and %f", (mass) => {
    const { world, a, coupling } = pair({ type: 'slider', axis: Y }, { type: 'slider', axis: Y, mass }, 1, undefined, {});
    run(world, 1);
    expect(a.velocity / ((G * (mass - 1)) / (mass + 1))).toBeCloseTo(1, 2);
    expect(coupling.effort / ((2 * G * mass) / (mass + 1))).toBeCloseTo(1, 2);
  });

  it('has play between its limits, and then carries the other along with their momentum', () => {
    const { world, a, b, coupling } = pair({ body: { angularVelocity: Z } }, { mass: 3 }, -1, { limits: [-0.1, 0.5] });
    run(world, 0.4);
    expect(b.position).toBeCloseTo(0, 5);
    expect(worst(world, 1, () => coupling.position)).toBeCloseTo(0.5, 3);
    for (const { velocity } of [a, b]) expect(velocity).toBeCloseTo(1 / 4, 2);
  });

  it.each([0.5, -2])('swings on its spring with the period of the reduced inertia, at a ratio of %f, and keeps its energy', (ratio) => {
    const { world, coupling } = pair({}, { mass: 3 }, ratio, { stiffness: 1, restPosition: 0.4, armature: 0.01 });
    const period = periodOf(world, 8, () => coupling.position - 0.4);
    expect(period / (2 * Math.PI * Math.sqrt(0.01 + 1 / (1 / inertiaOf(1) + ratio ** 2 / inertiaOf(3))))).toBeCloseTo(1, 2);
    const { kinetic, potential } = world.energy();
    expect((kinetic + potential) / (0.5 * 0.4 ** 2)).toBeCloseTo(1, 1);
  });

  it('slips at force / damping, and holds a load within its friction', () => {
    const slide = (options) => pair({ type: 'slider', axis: Y }, { limits: [0, 0] }, 1, options, {});
    const damped = slide({ damping: 20 });
    run(damped.world, 1);
    expect(damped.a.velocity).toBeCloseTo(-G / 20, 3);
    const [stuck, slipping] = [1.05, 0.5].map((share) => slide({ friction: share * G }));
    for (const { world } of [stuck, slipping]) run(world, 1);
    expect(stuck.a.position).toBeCloseTo(0, 4);
    expect(slipping.a.velocity).toBeCloseTo(-G / 2, 2);
  });

  it('shares the effort of its motor by the ratios, as a differential does', () => {
    const { world, a, b, coupling } = pair({}, { mass: 4 }, 2, { motor: { mode: 'effort', target: 0.1 } });
    run(world, 1);
    expect(a.velocity / (0.1 / inertiaOf(1))).toBeCloseTo(1, 3);
    expect(b.velocity / (0.2 / inertiaOf(4))).toBeCloseTo(1, 3);
    coupling.motor = { mode: 'velocity', target: 3 };
    run(world, 0.2);
    expect(coupling.velocity).toBeCloseTo(3, 3);
  });

  it.each([{}, { maxEffort: 0.5 }, { pid: { p: 5, i: 5, d: 0.5 } }])('reaches the target of a position motor with %j', (motor) => {
    const { world, coupling } = pair({ damping: 0.01 }, { mass: 4, damping: 0.01 }, -2, { motor: { target: 8, ...motor } });
    run(world, 10);
    expect(coupling.position).toBeCloseTo(8, 2);
  });

  it('lets a motor brake in time for a heavy load beyond its gears', () => {
    const { world, a } = pair({ motor: { target: 3, maxEffort: 5 } }, { mass: 200 }, 2);
    expect(worst(world, 5, () => a.position)).toBeCloseTo(3, 2);
  });

  it('is driven by a kinematic body, which wakes it', () => {
    const { world, a, b } = pair({ body: { type: 'kinematic' } }, { friction: 1 }, 2);
    expect(fallsAsleep(world, [b.b], 2)).toBe(true);
    a.b.angularVelocity = [0, 0, 6];
    run(world, 3);
    expect(b.position).toBeCloseTo(-9, 3);
    expect(b.velocity).toBeCloseTo(-3, 3);
  });

  it('moves the other joint after a teleport, and gives it no speed', () => {
    const { world, a, b, coupling } = pair({}, {}, 2);
    a.b.quaternion = Quat.fromAxisAngle(Z, 1);
    world.tick();
    expect(coupling.position).toBeCloseTo(0, 3);
    expect(Math.abs(a.velocity) + Math.abs(b.velocity)).toBeLessThan(0.01);
  });

  it('sleeps and wakes as one, and is idle while a body is disabled', () => {
    const { world, a, b } = pair({ friction: 0.1 }, {}, 1);
    expect(fallsAsleep(world, [a.b, b.b], 2)).toBe(true);
    b.b.angularVelocity = [0, 0, 1];
    expect(a.b.sleeping).toBe(false);
    a.b.enabled = false;
    run(world, 1);
    expect(b.velocity).toBeCloseTo(1, 3);
  });

  it('goes with a joint that breaks, and leaves the other turning', () => {
    const { world, a, b, coupling } = pair({ body: { angularVelocity: Z }, breakForce: 10 }, { body: { angularVelocity: Z } }, -1);
    run(world, 0.2);
    a.b.applyImpulse([5, 0, 0]);
    run(world, 0.1);
    expect([a.removed, coupling.removed]).toEqual([true, true]);
    expect(b.velocity).toBeCloseTo(1, 3);
  });
});

describe('couplings', () => {
  it.each([5, 80])('turn a train of %i gears as one inertia', (count) => {
    const world = new World(WEIGHTLESS);
    const gears = Array.from({ length: count }, (_, i) => addPart(world, { axis: randomTurn(i).rotate(X) }));
    gears.slice(1).forEach((gear, i) => world.addCoupling(termsOf([gears[i], 1], [gear, 1])));
    gears[0].motor = { mode: 'effort', target: count * inertiaOf(1) };
    run(world, 1);
    expect(largest(gears, ({ velocity }, i) => Math.abs(velocity - (-1) ** i))).toBeLessThan(2e-3);
  });

  // Joints that can break stay in the sparse matrix, which so many terms make dense.
  it.each([Infinity, 1e9])('share a pull among 20 terms, whose joints break at %f N', (breakForce) => {
    const world = new World(WEIGHTLESS);
    const joints = Array.from({ length: 20 }, (_, i) => addPart(world, { type: 'slider', mass: 1 + i, breakForce }));
    const coupling = world.addCoupling(termsOf(...joints.map((joint) => [joint, 1])), { motor: { mode: 'velocity', target: 2 } });
    run(world, 0.5);
    const momentum = 2 / joints.reduce((sum, { b }) => sum + 1 / b.mass, 0);
    expect(coupling.velocity).toBeCloseTo(2, 3);
    expect(largest(joints, ({ b, velocity }) => Math.abs(b.mass * velocity - momentum))).toBeLessThan(1e-3);
  });

  it.each(SETTINGS)('keep the momentum of a gearbox that tumbles, %s', (setting) => {
    const world = new World(WEIGHTLESS);
    const base = addCube(world, [0, 0, 0], { mass: 5, mask: 0, angularVelocity: [2, 1, -3] });
    const [a, b] = [addPart(world, { base, axis: Y, motor: { mode: 'velocity', target: 9, maxEffort: 1 } }), addPart(world, { base })];
    arrange(world, setting, base);
    const coupling = world.addCoupling(termsOf([a, 1], [b, 3]));
    const before = angularMomentum(world);
    expect(worst(world, 5, () => Math.abs(coupling.position))).toBeLessThan(1e-3);
    expect(angularMomentum(world).distanceTo(before) / before.length()).toBeLessThan(0.02);
    expect(b.position).toBeLessThan(-10);
  });

  it.each(['sequence', 'generic'])('make a screw of the two axes of a %s', (kind) => {
    const world = new World();
    const nut = addCube(world, [0, 0, 0]);
    const join = (options) => world.addJoint(null, nut, { axis: Y, ...options });
    const generic = kind === 'generic' && join({ type: 'generic', axes: { x: 'free', aboutX: 'free' } });
    const [along, about] = generic ? ['x', 'aboutX'].map((axis) => ({ joint: generic, axis })) : ['slider', 'hinge'].map((type) => ({ joint: join({ type }) }));
    world.addCoupling([along, { ...about, ratio: -0.05 }]);
    run(world, 1);
    expect(nut.velocity.y / (-G / (1 + inertiaOf(1) / 0.05 ** 2))).toBeCloseTo(1, 2);
    expect(nut.angularVelocity.y * 0.05).toBeCloseTo(nut.velocity.y, 2);
  });

  it('gear the twist of a ball joint', () => {
    const world = new World(WEIGHTLESS);
    const [ball, hinge] = [
      addPart(world, { type: 'ball', swingLimit: 1, body: { angularVelocity: X } }),
      addPart(world, { motor: { target: 10, maxEffort: 1 } }),
    ];
    world.addCoupling(termsOf([ball, 2], [hinge, -1]));
    run(world, 4);
    expect(ball.position).toBeCloseTo(5, 2);
  });

  it('engage where the joints are, and are held anew when their last option goes', () => {
    const world = new World(WEIGHTLESS);
    const [a, b] = [addPart(world, { motor: { target: 2 } }), addPart(world)];
    run(world, 1);
    const coupling = world.addCoupling(termsOf([a, 1], [b, 1]));
    a.motor.target = 3;
    run(world, 1);
    expect(b.position).toBeCloseTo(-1, 3);
    coupling.motor = { target: 5 };
    expect(coupling.held).toBe(false);
    run(world, 1);
    coupling.motor = undefined;
    a.motor.target = 0;
    run(world, 1);
    expect([coupling.held, coupling.limits]).toEqual([true, undefined]);
    expect(b.position).toBeCloseTo(5, 3);
  });
});
