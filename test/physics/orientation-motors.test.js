import { Quat, ragdoll, Vec3, World } from 'tautline';
import { describe, expect, it } from 'vitest';
import { addCube, addRod, angleBetween, angularMomentum, arrange, randomTurn, SETTINGS, turnOf, X, Y, Z } from '../support/joints.js';
import { fallsAsleep, G, largest, run, worst } from '../support/scenes.js';

const WEIGHTLESS = { gravity: [0, 0, 0] };
const ORIGIN = [0, 0, 0];
const SEEDS = Array.from({ length: 8 }, (_, i) => i + 1);
/** Of a cube of 1 kg and 0.4 m. */
const INERTIA = (0.4 * 0.4) / 6;

function spinner(options, setting = 'alone') {
  const world = new World(WEIGHTLESS);
  const cube = addCube(world, ORIGIN);
  arrange(world, setting, cube);
  return { world, cube, joint: world.addJoint(null, cube, { type: 'ball', ...options }) };
}

/** A level rod of 1 m and 1 kg, held at one end. */
function lever(motor, setting = 'alone') {
  const world = new World();
  const rod = addRod(world, ORIGIN, X, { thickness: 0.2 });
  arrange(world, setting, rod);
  return { world, rod, joint: world.addJoint(null, rod, { type: 'ball', anchor: ORIGIN, motor: { orientation: new Quat(), ...motor } }) };
}

describe.each(SETTINGS)('an orientation motor, %s,', (setting) => {
  it.each([Infinity, 3])('reaches any orientation between any frames with an effort of %f, and sleeps', (maxEffort) => {
    for (const seed of SEEDS) {
      const world = new World(WEIGHTLESS);
      const [a, b] = [addCube(world, ORIGIN, { quaternion: randomTurn(seed), mass: 3 }), addRod(world, [0.3, 0, 0], [0.8, 0.1, 0], { thickness: 0.2 })];
      const orientation = randomTurn(seed + 100);
      arrange(world, setting, b);
      const joint = world.addJoint(a, b, { type: 'ball', anchor: [0.3, 0, 0], axis: [1, seed, -2], motor: { orientation, maxEffort } });
      run(world, 2);
      expect(angleBetween(turnOf(joint), orientation)).toBeLessThan(1e-3);
    }
    const { world, cube } = spinner({ motor: { orientation: randomTurn(1), maxEffort } }, setting);
    expect(fallsAsleep(world, [cube], 3)).toBe(true);
  });

  it('turns about the one fixed axis at maxEffort / inertia, and never exerts more', () => {
    for (const seed of SEEDS) {
      const axis = randomTurn(seed).rotate(X);
      const { world, cube, joint } = spinner({ motor: { orientation: Quat.fromAxisAngle(axis, 3), maxEffort: 0.05 } }, setting);
      expect(worst(world, 0.5, () => joint.torque.length())).toBeLessThan(0.05 * 1.0001);
      expect(cube.angularVelocity.distanceTo(axis.scale((0.5 * 0.05) / INERTIA))).toBeLessThan(0.005);
      expect(joint.motor.effort).toBeCloseTo(0.05, 4);
    }
  });

  it('holds a moment just within maxEffort about any axis, and yields to one just beyond', () => {
    for (const seed of SEEDS) {
      for (const share of [0.95, 1.05]) {
        const { world, cube } = spinner({ motor: { orientation: new Quat(), maxEffort: 2 } }, setting);
        const torque = randomTurn(seed).rotate([2 * share, 0, 0]);
        world.on('beforeTick', () => cube.applyTorque(torque));
        run(world, 0.5);
        if (share < 1) expect(angleBetween(cube.quaternion, new Quat())).toBeLessThan(1e-3);
        else expect(cube.angularVelocity.length()).toBeGreaterThan((0.99 * 0.5 * 0.1) / INERTIA);
      }
    }
  });

  it('sags by moment / p, which an integral gain takes up', () => {
    const { world, joint, rod } = lever({ pid: { p: 60, d: 6 } }, setting);
    run(world, 3);
    const sag = angleBetween(rod.quaternion, new Quat());
    expect(60 * sag).toBeCloseTo(0.5 * G * Math.cos(sag), 2);
    expect(joint.motor.effort).toBeCloseTo(60 * sag, 2);
    joint.motor.pid = { p: 60, i: 200, d: 6 };
    run(world, 4);
    expect(angleBetween(rod.quaternion, new Quat())).toBeLessThan(1e-3);
  });

  it('stops at the limits when its target is beyond them, and sleeps there', () => {
    for (const seed of SEEDS) {
      const across = new Vec3(0, Math.cos(seed), Math.sin(seed));
      const turn = (swing, twist) => Quat.fromAxisAngle(across, swing).multiply(Quat.fromAxisAngle(X, twist));
      const { world, cube, joint } = spinner({ swingLimit: 0.6, limits: [-0.3, 0.4], motor: { orientation: turn(1.5, seed % 2 ? 2 : -2) } }, setting);
      expect(fallsAsleep(world, [cube], 2)).toBe(true);
      expect(angleBetween(turnOf(joint), turn(0.6, seed % 2 ? 0.4 : -0.3))).toBeLessThan(2e-3);
    }
  });
});

describe('an orientation motor', () => {
  it('goes the long way round if its limits bar the short one', () => {
    const { world, joint } = spinner({ limits: [-3, 3], motor: { orientation: Quat.fromAxisAngle(X, -2.8) } });
    run(world, 0.5);
    joint.motor.orientation = Quat.fromAxisAngle(X, 2.8);
    run(world, 0.5);
    expect(joint.position).toBeCloseTo(2.8, 3);
  });

  it('follows a target that moves, through a swing of 180°', () => {
    const { world, cube, joint } = spinner({ motor: {} });
    const lag = worst(world, 3, () => {
      const behind = angleBetween(cube.quaternion, joint.motor.orientation ?? new Quat());
      joint.motor.orientation = Quat.fromAxisAngle(Z, 3 * world.time).multiply(Quat.fromAxisAngle(X, Math.sin(world.time)));
      return behind;
    });
    expect(lag).toBeLessThan(1e-3);
  });

  it('holds a chain in a pose against gravity, with the torque that statics gives', () => {
    const world = new World();
    const bend = Quat.fromAxisAngle(Y, 0.4);
    const rods = [0, 1, 2, 3].map((i) => addRod(world, [i, 0, 0], [i + 1, 0, 0], { thickness: 0.2 }));
    const joints = rods.map((rod, i) =>
      world.addJoint(rods[i - 1] ?? null, rod, { type: 'ball', anchor: [i, 0, 0], motor: { orientation: bend, maxEffort: 500 } }),
    );
    run(world, 4);
    for (const joint of joints) expect(angleBetween(turnOf(joint), bend)).toBeLessThan(1e-3);
    const moment = rods.reduce((sum, { position }) => sum.add(position.cross([0, G, 0])), new Vec3());
    expect(joints[0].motor.effort / moment.length()).toBeCloseTo(1, 2);
  });

  it.each([{ maxEffort: 2 }, { maxEffort: 500 }, { pid: { p: 300, d: 30 } }])('lets a ragdoll that strives for a pose come to rest, with %j', (motor) => {
    const world = new World({ ground: true });
    const { bodies, joints } = ragdoll(world, { position: [0, 0.5, 0], quaternion: Quat.fromEuler(1, 0, 0.4) });
    joints.filter(({ type }) => type === 'ball').forEach((joint, i) => (joint.motor = { ...motor, orientation: new Quat().slerp(randomTurn(i), 0.1) }));
    run(world, 6);
    expect(worst(world, 1, () => largest(bodies, ({ velocity }) => velocity.length()))).toBeLessThan(0.02);
  });

  it('keeps the angular momentum of a free pair', () => {
    const world = new World(WEIGHTLESS);
    const [a, b] = [addCube(world, ORIGIN), addCube(world, [0.6, 0, 0])];
    world.addJoint(a, b, { type: 'ball', anchor: [0.3, 0, 0], motor: { orientation: randomTurn(3), maxEffort: 0.5 } });
    expect(worst(world, 2, () => angularMomentum(world).length())).toBeLessThan(1e-3);
  });

  it('wakes for a new orientation only, and drives the twist again once that is cleared', () => {
    const { world, cube, joint } = spinner({ motor: { target: 1, orientation: randomTurn(2) } });
    expect(fallsAsleep(world, [cube], 2)).toBe(true);
    joint.motor.orientation = randomTurn(2);
    expect(cube.sleeping).toBe(true);
    joint.motor.orientation = [0, 0, 0, 1];
    expect(cube.sleeping).toBe(false);
    run(world, 0.5);
    joint.motor.orientation = undefined;
    run(world, 0.5);
    expect(joint.position).toBeCloseTo(1, 3);
  });

  it('is refused by name where it has no meaning, and changes nothing', () => {
    const { world, cube, joint } = spinner({ motor: { mode: 'velocity' } });
    const hinge = world.addJoint(null, addCube(world, X), { type: 'hinge', motor: {} });
    const before = world.hash();
    expect(() => (joint.motor.orientation = new Quat())).toThrow("orientation needs the mode 'position'");
    expect(() => (hinge.motor.orientation = new Quat())).toThrow("orientation needs a joint of the type 'ball'");
    expect(() => (hinge.motor = { orientation: new Quat() })).toThrow('motor.orientation needs');
    expect(() => (joint.motor = { orientation: [0, 0, 0, 0] })).toThrow('motor.orientation must be a rotation');
    expect(() => world.addJoint(null, cube, { type: 'generic', axes: { x: { motor: { orientation: new Quat() } } } })).toThrow('axes.x.motor.orientation');
    expect(world.hash()).toBe(before);
  });
});
