import { Quat, Vec3, World } from 'tautline';
import { describe, expect, it } from 'vitest';
import { addCube, addRod, angleBetween, angularMomentum, arrange, periodOf, randomTurn, SETTINGS, turnOf, X, Y, Z } from '../support/joints.js';
import { G, largest, run, worst } from '../support/scenes.js';

const WEIGHTLESS = { gravity: [0, 0, 0] };
const ORIGIN = [0, 0, 0];
const AXES = ['x', 'y', 'z', 'aboutX', 'aboutY', 'aboutZ'];
/** Of a cube of 1 kg and 0.4 m. */
const INERTIA = (0.4 * 0.4) / 6;
const massAlong = (name) => (name.length === 1 ? 1 : INERTIA);
const totalEnergy = (world) => world.energy().kinetic + world.energy().potential;

/** The six positions, from the poses alone. */
function positionsOf(joint) {
  const { a, b, frameA, frameB } = joint;
  const apart = frameA.quaternion.inverse().rotate((a ? a.worldToLocal(joint.anchor) : b.localToWorld(frameB.position)).sub(frameA.position));
  const turn = turnOf(joint);
  const twist = 2 * Math.atan2(turn.x * Math.sign(turn.w), Math.abs(turn.w));
  const swing = turn.multiply(Quat.fromAxisAngle(X, -twist));
  const { y, z } = new Vec3(0, swing.y, swing.z).normalize().scale(angleBetween(swing, new Quat()) * Math.sign(swing.w));
  return [...apart.toArray(), twist, y, z];
}

describe('each preset', () => {
  const OPTIONS = { limits: [-0.5, 0.8], stiffness: 3, restPosition: 0.2, damping: 0.1, friction: 0.05, armature: 0.01 };
  const MOTOR = { motor: { target: 0.4, maxEffort: 3, pid: { p: 9, i: 4, d: 1 } } };
  const FORMS = [
    [{ type: 'fixed' }, {}],
    ...[{}, OPTIONS, MOTOR].flatMap((options) => [
      [{ type: 'hinge', ...options }, { aboutX: options }],
      [{ type: 'slider', ...options }, { x: options }],
    ]),
    ...[{}, { limits: [-0.2, 0.3] }, MOTOR].map((options) => [
      { type: 'ball', ...options },
      { aboutX: options, aboutY: 'free', aboutZ: 'free' },
    ]),
  ];

  function trace(options, count, isHung, setting) {
    const world = new World();
    const rods = Array.from({ length: count + 1 }, (_, i) => addRod(world, [i, 0, 0], [i + 1, 0, 0], { thickness: 0.3, angularVelocity: [3, i, -2] }));
    for (let i = 0; i < count; i++) world.addJoint(isHung && i === 0 ? null : rods[i], rods[i + 1], { anchor: [i + 1, 0, 0], axis: [1, i + 1, 2], ...options });
    arrange(world, setting, rods[1]);
    run(world, 1);
    return rods.flatMap(({ position, quaternion }) => [...position.toArray(), ...quaternion.toArray()]);
  }

  it.each(FORMS)('%j has the same bits as its generic form, in every solver', (preset, axes) => {
    for (const scene of [
      [1, true, 'alone'],
      [3, false, 'alone'],
      [3, true, 'alone'],
      [3, true, SETTINGS[1]],
    ]) {
      expect(trace({ type: 'generic', axes }, ...scene)).toEqual(trace(preset, ...scene));
    }
  });

  it('shows its axes', () => {
    const world = new World(WEIGHTLESS);
    const ball = world.addJoint(null, addCube(world, ORIGIN, { angularVelocity: [1, 0.5, -0.7] }), { type: 'ball', damping: 0.001 });
    run(world, 1);
    expect(largest(positionsOf(ball), (position, i) => Math.abs(position - ball.axes[AXES[i]].position))).toBeLessThan(1e-5);
    expect(AXES.map((name) => ball.axes[name].locked)).toEqual([true, true, true, false, false, false]);
    expect(ball.axes.aboutY.damping).toBe(0.001);
  });
});

describe.each(SETTINGS)('a generic joint, %s,', (setting) => {
  function single(axes, body, settings = WEIGHTLESS) {
    const world = new World(settings);
    const cube = addCube(world, ORIGIN, body);
    arrange(world, setting, cube);
    return { world, cube, joint: world.addJoint(null, cube, { type: 'generic', axes }) };
  }

  it('holds its locked axes and its limits, and adds no energy, for each of the 64 sets of free axes', () => {
    for (let set = 0; set < 64; set++) {
      const isFree = (i) => (set >> i) & 1;
      const world = new World(WEIGHTLESS);
      const spin = randomTurn(set).rotate([3, 0, 0]);
      const a = addCube(world, ORIGIN, { mass: 3, quaternion: randomTurn(set + 70), angularVelocity: spin });
      const b = addCube(world, [0.7, 0.1, 0], { velocity: randomTurn(set + 200).rotate(X), angularVelocity: spin.cross(Y) });
      arrange(world, setting, b);
      const axes = Object.fromEntries(AXES.map((name, i) => [name, isFree(i) ? { limits: [-0.6, 0.4] } : 'locked']));
      const joint = world.addJoint(a, b, { type: 'generic', anchor: [0.4, 0, 0], axis: [1, 2, set], axes });
      const [energy, momentum] = [totalEnergy(world), angularMomentum(world)];
      const beyond = (position, i) => (isFree(i) ? Math.max(position - 0.4, -0.6 - position) : Math.abs(position));
      expect(worst(world, 2, () => largest(positionsOf(joint), beyond))).toBeLessThan(2e-3);
      expect(largest(positionsOf(joint), (position, i) => Math.abs(position - joint.axes[AXES[i]].position))).toBeLessThan(1e-5);
      expect(totalEnergy(world)).toBeLessThan(energy);
      expect(angularMomentum(world).distanceTo(momentum)).toBeLessThan(0.02 * (momentum.length() + 0.1));
    }
  });

  it.each(AXES)('swings along %s with the period of its own spring, alone or among all six', (name) => {
    for (const others of ['locked', { stiffness: 7 }]) {
      const stiffness = 40 * massAlong(name);
      const { world, joint } = single({ ...Object.fromEntries(AXES.map((other) => [other, others])), [name]: { stiffness, restPosition: 0.3 } });
      expect(periodOf(world, 4, () => joint.axes[name].position - 0.3) / ((2 * Math.PI) / Math.sqrt(40))).toBeCloseTo(1, 2);
    }
  });

  it('drives all six axes to their targets, against gravity', () => {
    for (let seed = 1; seed <= 6; seed++) {
      const targets = AXES.map((_, i) => 1.3 * Math.sin(seed * (i + 2)));
      const { world, joint } = single(Object.fromEntries(AXES.map((name, i) => [name, { motor: { target: targets[i], maxEffort: 50 } }])), {}, {});
      run(world, 2);
      expect(largest(positionsOf(joint), (position, i) => Math.abs(position - targets[i]))).toBeLessThan(1e-3);
      expect(joint.axes.y.motor.effort).toBeCloseTo(G, 2);
    }
  });

  it('keeps the energy of springs on all three angles at once, and reads the rates of those angles', () => {
    const axes = { aboutX: { stiffness: 0.1 }, aboutY: { stiffness: 0.3 }, aboutZ: { stiffness: 0.05, restPosition: 0.5 } };
    const { world, joint } = single(axes, { angularVelocity: [2, 2, -1] }, { ...WEIGHTLESS, fixedDt: 1 / 480 });
    const energy = totalEnergy(world);
    let before = positionsOf(joint);
    const error = worst(world, 6, () => {
      const [last, now] = [before, (before = positionsOf(joint))];
      return largest([3, 4, 5], (i) => Math.abs((now[i] - last[i]) * 480 - joint.axes[AXES[i]].velocity));
    });
    expect(error).toBeLessThan(0.03);
    expect(totalEnergy(world) / energy).toBeCloseTo(1, 1);
  });

  it.each(['aboutY', 'aboutZ'])('counts whole turns about %s, if that is its only rotation', (name) => {
    const { world, joint, cube } = single({ x: 'free', [name]: { motor: { mode: 'velocity', target: 10 } } });
    run(world, 2);
    expect(joint.axes[name].position).toBeCloseTo(20, 2);
    expect(cube.angularVelocity.distanceTo(Vec3.from(name === 'aboutY' ? Y : Z).scale(10))).toBeLessThan(1e-3);
  });

  it('is a wheel that spins, steers and sags by weight / stiffness', () => {
    const axes = { y: { stiffness: 200, damping: 20 }, aboutX: { motor: { mode: 'velocity', target: 40 } }, aboutY: { motor: { target: 0.6, maxEffort: 5 } } };
    const { world, joint, cube } = single(axes, {}, {});
    expect(worst(world, 3, () => Math.abs(joint.axes.aboutZ.position))).toBeLessThan(1e-3);
    expect(joint.axes.y.position).toBeCloseTo(-G / 200, 4);
    expect(cube.angularVelocity.distanceTo(Quat.fromAxisAngle(Y, 0.6).rotate([40, 0, 0]))).toBeLessThan(0.05);
  });

  it('keeps a body in a plane, in which it flies as a free one', () => {
    const { world, joint, cube } = single(
      { x: 'free', y: 'free', aboutZ: 'free' },
      { velocity: [2, 3, 4], angularVelocity: [1, 1, 5] },
      { gravity: [0, -G, 2] },
    );
    run(world, 1);
    expect(cube.velocity.distanceTo([2, 3 - G, 0])).toBeLessThan(1e-3);
    expect(cube.angularVelocity.distanceTo([0, 0, 5])).toBeLessThan(1e-3);
    expect(joint.force.distanceTo([0, 0, -2])).toBeLessThan(1e-2);
  });

  it('frees and locks an axis when that is assigned, and gives no speed by it', () => {
    const { world, joint, cube } = single({}, {}, {});
    run(world, 1);
    expect(cube.sleeping).toBe(true);
    joint.axes.x = 'locked';
    expect(cube.sleeping).toBe(true);
    joint.axes.y = { limits: [-1, 0] };
    run(world, 1);
    expect(cube.position.y).toBeCloseTo(-1, 3);
    joint.axes = { aboutZ: 'free' };
    world.tick();
    expect(cube.position.length()).toBeLessThan(1e-3);
    expect(cube.velocity.length()).toBeLessThan(0.01);
  });
});
