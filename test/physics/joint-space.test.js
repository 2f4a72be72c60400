// What is solved in joint space: mechanisms of games that coast or near gimbal lock, and the robots of a world with `jointSpace`.
import { describe, expect, it } from 'vitest';
import { Quat, Vec3, World } from '../../src/index';
import { deserialize, loadScene, saveScene, serialize } from '../../src/scene/index';
import { seededRandom } from '../bench/lib/random.mjs';
import { addRod, X, Y, Z } from '../support/joints.js';
import { G, run, worst } from '../support/scenes.js';

const ORIGIN = [0, 0, 0];
const SEEDS = Array.from({ length: 8 }, (_, seed) => seed);
const TICKS = [1 / 60, 0.002];
const weightless = (fixedDt) => new World({ gravity: ORIGIN, sleep: false, fixedDt });

describe.each(TICKS)('with ticks of %f s', (fixedDt) => {
  it.each(SEEDS)('a hinge that coasts keeps its speed, and turns by speed × time (%d)', (seed) => {
    const { between, direction } = seededRandom(seed);
    const [world, axis, speed] = [weightless(fixedDt), Vec3.from(direction()), between(15, 1000)];
    const rod = addRod(world, ORIGIN, direction());
    const joint = world.addJoint(null, rod, { type: 'hinge', anchor: ORIGIN, axis });
    rod.angularVelocity = axis.scale(speed);
    rod.velocity = rod.angularVelocity.cross(rod.position);
    run(world, 3);
    expect(joint.velocity / speed).toBeCloseTo(1, 4);
    expect(joint.position / (speed * world.time)).toBeCloseTo(1, 4);
  });

  it.each(SEEDS)('a servo with no damping swings on (%d)', (seed) => {
    const { between } = seededRandom(seed);
    const [world, target] = [weightless(fixedDt), between(0.1, 1)];
    const rod = addRod(world, ORIGIN, [between(0.3, 1), 0, 0], { mass: 3 });
    const joint = world.addJoint(null, rod, { type: 'hinge', anchor: ORIGIN, axis: Z, motor: { target, pid: { p: between(10, 50) } } });
    run(world, 2);
    expect(worst(world, 2, () => Math.abs(joint.position - target)) / target).toBeCloseTo(1, 1);
  });

  it.each(SEEDS)('three hinges pass through gimbal lock at effort ÷ damping (%d)', (seed) => {
    const { between } = seededRandom(seed);
    const world = weightless(fixedDt);
    // So light that the dampers alone decide.
    const rod = addRod(world, ORIGIN, [0, -0.3, 0], { mass: 0.01 });
    const speeds = [between(-2, 2), between(1, 4), between(-2, 2)];
    const joints = [Z, Y, X].map((axis, i) =>
      world.addJoint(null, rod, { type: 'hinge', anchor: ORIGIN, axis, damping: 1, armature: 0.01, motor: { mode: 'effort', target: speeds[i] } }),
    );
    run(world, 0.1);
    expect(worst(world, 5, () => Math.max(...joints.map(({ velocity }, i) => Math.abs(velocity - speeds[i]))))).toBeLessThan(0.1);
    expect(joints[1].position).toBeGreaterThan((3 * Math.PI) / 2);
  });
});

it.each(SEEDS)('a loaded foot keeps its grip in a world with a contactTime (%d)', (seed) => {
  const { between } = seededRandom(seed);
  const world = new World({ ground: { friction: 1 }, sleep: false, fixedDt: 0.002, contactTime: 0.02 });
  const foot = world.addBody({ shape: { type: 'sphere', radius: 0.03 }, position: [0, 0.03, 0], mass: between(1, 10), friction: 1 });
  for (const axis of [X, Y]) world.addJoint(null, foot, { type: 'slider', axis });
  const push = between(0.1, 0.4) * G;
  world.on('beforeTick', () => foot.applyForce([push * foot.mass, 0, 0]));
  // A soft contact creeps by about the push × τ/2 ÷ its stiffness, where one with no friction would gain the push each second.
  expect(worst(world, 1, () => Math.abs(foot.velocity.x))).toBeLessThan(push * 0.01);
});

describe('jointSpace', () => {
  const RADIUS = 0.1;
  const flat = (impedance) => [impedance, impedance, 0.001, 0.5, 2];

  /** A ball of material 1 on a floor of material 0. */
  function resting(jointSpace, { friction = 1, ...options } = {}) {
    const world = new World({ fixedDt: 0.001, sleep: false, frictionMix: 'max', jointSpace: { cone: 'elliptic', ...jointSpace } });
    world.addBody({ type: 'static', shapes: [{ shape: { type: 'plane' }, material: 0 }], friction });
    const ball = world.addBody({ shapes: [{ shape: { type: 'sphere', radius: RADIUS }, material: 1 }], position: [0, RADIUS, 0], friction, ...options });
    return { world, ball, depth: () => (run(world, 1.5), RADIUS - ball.position.y) };
  }

  /** At rest, the load is k·d²·r / (1 − d) for each unit of mass, with k = 1 / (d·τ·ζ)². */
  const sinking = (load, [time, ratio], impedance) => load * (1 - impedance) * (time * ratio) ** 2;

  it.each(SEEDS)('lets a ball sink by its mixed softness, less both margins (%d)', (seed) => {
    const { between } = seededRandom(seed);
    const [a, b] = [0, 1].map(() => ({
      solref: [between(0.01, 0.05), between(0.7, 1.2)],
      solimp: flat(between(0.3, 0.9)),
      solmix: between(0.1, 3),
      margin: between(0, 0.01),
    }));
    const mix = (read) => (a.solmix * read(a) + b.solmix * read(b)) / (a.solmix + b.solmix);
    const solref = [0, 1].map((i) => mix((own) => own.solref[i]));
    const mixed = sinking(
      G,
      solref,
      mix((own) => own.solimp[0]),
    );
    expect(resting({ materials: [a, b] }, { mass: between(0.1, 100) }).depth()).toBeCloseTo(mixed - a.margin - b.margin, 6);
    expect(resting({ materials: [{ ...a, priority: 1 }, b] }).depth()).toBeCloseTo(sinking(G, a.solref, a.solimp[0]) - a.margin - b.margin, 6);
    const pairs = [{ materials: [1, 0], solref: b.solref, solimp: b.solimp }];
    expect(resting({ materials: [a, a], pairs }, { mask: 0 }).depth()).toBeCloseTo(sinking(G, b.solref, b.solimp[0]), 6);
  });

  it.each(SEEDS)("lets a joint pass its limit by that limit's softness (%d)", (seed) => {
    const { between } = seededRandom(seed);
    const softness = { solref: [between(0.01, 0.05), between(0.7, 1.2)], solimp: flat(between(0.3, 0.9)), margin: between(0, 0.01) };
    const { world, ball } = resting({ materials: [{}, {}] }, { position: [0, 1, 0] });
    const joint = world.addJoint(null, ball, { type: 'slider', axis: Y, limits: [0, 1], softness });
    run(world, 1.5);
    expect(joint.softness).toEqual(softness);
    expect(joint.position).toBeCloseTo(softness.margin - sinking(G, softness.solref, softness.solimp[0]), 6);
    expect(joint.force.y / (ball.mass * G)).toBeCloseTo(1, 5);
  });

  it.each(SEEDS)('slows a spinning ball by spinFriction × weight with a condim of 4, and not with 3 (%d)', (seed) => {
    const spinFriction = seededRandom(seed).between(0.001, 0.004);
    for (const condim of [3, 4]) {
      const { world, ball } = resting(
        { materials: [{}, { condim, spinFriction }].map((own) => ({ spinFriction: 0, ...own })) },
        { angularVelocity: [0, 20, 0] },
      );
      run(world, 1);
      const lost = condim === 4 ? (spinFriction * G) / (0.4 * RADIUS * RADIUS) : 0;
      expect(Math.abs(20 - ball.angularVelocity.y - lost)).toBeLessThan(0.02 * lost + 1e-6);
    }
  });

  it('lets a ball skid on with a condim of 1', () => {
    const { world, ball } = resting({ materials: [{ condim: 1 }, { condim: 1 }] }, { velocity: [2, 0, 0] });
    run(world, 1);
    expect(ball.velocity.x).toBeCloseTo(2, 9);
  });

  it('stops a fast body that has no material at a thin one that has', () => {
    const { world, ball } = resting({ materials: [{}, {}] }, { position: [0, 5, 0], gravityScale: 0, mass: 1 });
    const bullet = world.addBody({ shape: { type: 'sphere', radius: 0.01 }, position: [-1.13, 5, 0], velocity: [400, 0, 0], mass: 0.01, gravityScale: 0 });
    run(world, 0.05);
    expect(bullet.position.x).toBeLessThan(ball.position.x);
    expect(bullet.velocity.x * 0.01 + ball.velocity.x).toBeCloseTo(4, 4);
  });

  function tumbler(integrator) {
    const { world, ball } = resting({ integrator, materials: [{ margin: 0.01 }, { condim: 6 }], pairs: [{ materials: [1, 1] }] }, { velocity: [1, 0, 0] });
    const shapes = [{ shape: { type: 'capsule', radius: 0.04, length: 0.3 }, material: 1 }];
    const arm = world.addBody({ shapes, position: [0.3, 0.2, 0], quaternion: Quat.fromAxisAngle(Z, 2) });
    for (const axis of [Z, Y, X])
      world.addJoint(ball, arm, { type: 'hinge', axis, armature: 0.01, friction: 0.1, limits: [-2, 2], softness: { solref: [0.03, 1] } });
    run(world, 0.2);
    return { world, arm };
  }

  it("passes an impulse on one body on through its joints, and keeps the whole's momentum", () => {
    const { world, arm } = tumbler('midpoint');
    world.gravity = ORIGIN;
    world.remove(world.bodies[0]);
    const momentum = () => world.bodies.reduce((sum, { velocity, mass }) => sum.add(velocity.scale(mass)), new Vec3());
    const before = momentum();
    arm.applyImpulse([0, 0, 1]);
    world.tick();
    expect(momentum().sub(before).distanceTo([0, 0, 1])).toBeLessThan(1e-4);
  });

  it.each(['explicit', 'euler', 'implicit', 'midpoint'])(
    'goes on bit for bit from a snapshot and from bytes, and alike from a scene file, with %s',
    (integrator) => {
      const { world } = tumbler(integrator);
      const [snapshot, copy, scene] = [world.snapshot(), deserialize(serialize(world)), loadScene(saveScene(world))];
      for (const each of [world, copy, scene]) run(each, 0.2);
      const hash = world.hash();
      expect(copy.hash()).toBe(hash);
      expect(scene.bodies[2].position.distanceTo(world.bodies[2].position)).toBeLessThan(1e-4);
      world.restore(snapshot);
      run(world, 0.2);
      expect(world.hash()).toBe(hash);
    },
  );

  it.each([
    [{ materials: [{ condim: 2 }] }, 'jointSpace.materials[0].condim'],
    [{ materials: [{}, { solref: [0.02, -1] }] }, 'jointSpace.materials[1].solref[1]'],
    [{ materials: [{ solimp: [0.9, 1, 0, 0.5, 2] }] }, 'jointSpace.materials[0].solimp[1]'],
    [{ materials: [{}], pairs: [{ materials: [0, 1] }] }, 'jointSpace.pairs[0].materials'],
    [{ integrator: 'RK4' }, 'jointSpace.integrator'],
  ])('refuses %j', (jointSpace, field) => {
    expect(() => new World({ jointSpace })).toThrow(field);
  });
});
