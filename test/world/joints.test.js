import { Joint, Motor, Quat, Vec3, World } from 'tautline';
import { describe, expect, it } from 'vitest';
import { addCube, gapOf, leanOf, X, Y, Z } from '../support/joints.js';
import { G, run, seeded } from '../support/scenes.js';

function pair(options = { type: 'hinge' }, worldOptions = { gravity: [0, 0, 0] }) {
  const world = new World(worldOptions);
  const a = addCube(world, [0, 0, 0], { quaternion: Quat.fromEuler(0.3, 0.2, 1) });
  const b = addCube(world, [1, 0, 0], { quaternion: Quat.fromEuler(-1, 0.5, 0.1) });
  return { world, a, b, joint: world.addJoint(a, b, options) };
}

describe('the frames of a joint', () => {
  it('follow from an anchor and an axis, with x along that axis', () => {
    const random = seeded(2);
    for (const axis of [X, [-1, 0, 0], [-1, 1e-9, 0], ...Array.from({ length: 20 }, () => [random(-1, 1), random(-1, 1), random(-1, 1)])]) {
      const { a, joint } = pair({ type: 'hinge', anchor: [0.5, 2, -1], axis });
      expect(joint.anchor.distanceTo([0.5, 2, -1]) + gapOf(joint)).toBeLessThan(1e-12);
      expect(joint.axis.distanceTo(Vec3.from(axis).normalize())).toBeLessThan(1e-12);
      expect(a.quaternion.multiply(joint.frameA.quaternion).rotate(X).distanceTo(joint.axis)).toBeLessThan(1e-12);
      expect(Math.abs(joint.position)).toBeLessThan(1e-6);
    }
  });

  it('make the same joint when they are given back', () => {
    const first = pair({ type: 'slider', anchor: [0.5, 2, -1], axis: [1, 2, 3] }, {});
    const { frameA, frameB } = first.joint;
    const second = pair({ type: 'slider', frameA, frameB }, {});
    expect(run(second.world, 1).hash()).toBe(run(first.world, 1).hash());
  });

  it('give the position of B relative to A', () => {
    const world = new World();
    const body = addCube(world, [0, 0.7, 0], { quaternion: Quat.fromAxisAngle(X, 0.4) });
    const upward = Quat.fromAxisAngle(Z, Math.PI / 2);
    expect(world.addJoint(null, body, { type: 'hinge', frameA: { position: [0, 0.7, 0] }, frameB: {} }).position).toBeCloseTo(0.4, 6);
    expect(
      world.addJoint(null, addCube(world, [0, 3, 0]), { type: 'slider', frameA: { quaternion: upward }, frameB: { quaternion: upward } }).position,
    ).toBeCloseTo(3, 5);
  });

  it('complete each other when only one is given', () => {
    const { joint } = pair({ type: 'fixed', frameB: { position: [1, 2, 3], quaternion: Quat.fromEuler(1, 2, 3) } });
    expect(gapOf(joint) + leanOf(joint)).toBeLessThan(1e-12);
  });

  it('draw the bodies together when they are apart, with no speed', () => {
    const { world, b, joint } = pair({ type: 'hinge', frameA: { position: [0, 2, 0] }, frameB: { quaternion: Quat.fromAxisAngle(Y, 2) } });
    world.tick();
    expect(gapOf(joint) + leanOf(joint)).toBeLessThan(1e-3);
    joint.frameB = { position: [0, 0, 1] };
    world.tick();
    expect(gapOf(joint) + leanOf(joint)).toBeLessThan(1e-3);
    expect(b.velocity.length() + b.angularVelocity.length()).toBeLessThan(0.01);
  });

  it('stay in their bodies when a centre of mass or a type changes', () => {
    const { world, a, b, joint } = pair({ type: 'ball', anchor: [0.5, 0.3, 0] }, {});
    b.centerOfMass = [0.1, 0.1, 0];
    a.type = 'static';
    run(world, 0.5);
    expect(joint.anchor.distanceTo([0.5, 0.3, 0])).toBeLessThan(1e-3);
    expect(b.velocity.length()).toBeGreaterThan(0.5);
  });
});

describe('the properties of a joint', () => {
  const OPTIONS = {
    limits: [-1, 2],
    swingLimit: 0.5,
    stiffness: 1,
    restPosition: 0.2,
    damping: 3,
    friction: 4,
    armature: 5,
    breakForce: 600,
    breakTorque: 700,
    collide: true,
  };
  const MOTOR = { mode: 'velocity', target: 2, maxEffort: 9, pid: { p: 1, i: 2, d: 3 } };

  it('have their defaults', () => {
    const { world, a, b, joint } = pair({ type: 'ball', name: 'hip', userData: 7 });
    expect(joint).toBeInstanceOf(Joint);
    expect(joint).toMatchObject({ type: 'ball', a, b, name: 'hip', userData: 7, index: 0, limits: undefined, swingLimit: undefined, motor: undefined });
    expect(joint).toMatchObject({ stiffness: 0, damping: 0, friction: 0, armature: 0, breakForce: Infinity, breakTorque: Infinity, collide: false });
    expect([world.joints, world.find('hip'), world.constraints]).toEqual([[joint], joint, []]);
    joint.motor = {};
    expect(joint.motor).toBeInstanceOf(Motor);
    expect(joint.motor).toMatchObject({ mode: 'position', target: 0, maxEffort: Infinity, pid: undefined, effort: 0 });
  });

  it('do the same whether they are given or assigned', () => {
    const given = pair({ type: 'ball', ...OPTIONS, motor: MOTOR });
    const assigned = pair({ type: 'ball', motor: {} });
    Object.assign(assigned.joint, OPTIONS);
    Object.assign(assigned.joint.motor, MOTOR);
    expect(assigned.joint).toMatchObject({ ...OPTIONS, motor: MOTOR });
    expect(run(assigned.world, 1).hash()).toBe(run(given.world, 1).hash());
  });

  it.each(Object.keys(OPTIONS))('wake its bodies and change the hash when %s changes, and only then', (field) => {
    const { world, b, joint } = pair({ type: 'ball' });
    const before = run(world, 1).hash();
    Object.assign(joint, { [field]: joint[field], frameA: joint.frameA, motor: joint.motor });
    expect([b.sleeping, world.hash()]).toEqual([true, before]);
    joint[field] = OPTIONS[field];
    expect(b.sleeping).toBe(false);
    expect(run(world, 1).hash()).not.toBe(before);
  });

  it('let go of limits and a motor that are cleared', () => {
    const { world, b, joint } = pair({ type: 'hinge', axis: X, limits: [0, 0], motor: {} });
    const { motor } = joint;
    Object.assign(joint, { limits: undefined, motor: undefined });
    b.angularVelocity = [2, 0, 0];
    run(world, 1);
    expect(joint.position).toBeCloseTo(2, 2);
    expect(() => (motor.target = 1)).toThrow('taken off its joint');
  });

  it('let its bodies pass through each other unless it collides', () => {
    const reachWith = (collide) => {
      const world = new World();
      const [floor, cube] = [addCube(world, [0, 0, 0], { type: 'static' }), addCube(world, [0, 1, 0])];
      world.addJoint(floor, cube, { type: 'slider', axis: Y, limits: [-2, 0], collide });
      return run(world, 2).bodies[1].position.y;
    };
    expect(reachWith(true)).toBeCloseTo(0.4, 2);
    expect(reachWith(undefined)).toBeCloseTo(-1, 2);
  });
});

describe('bad input', () => {
  it.each([
    [{ type: 'hinge', axis: [0, 0, 0] }, RangeError, 'addJoint: axis must have a direction, got (0, 0, 0).'],
    [{ type: 'hinge', limits: [1, -1] }, RangeError, /limits must be \[low, high\].*got \[1, -1\]/],
    [{ type: 'hinge', limits: [0, NaN] }, RangeError, 'limits[1] must be a number, got NaN'],
    [{ type: 'hinge', limits: 1 }, TypeError, 'limits must be two numbers'],
    [{ type: 'fixed', motor: { target: 1 } }, TypeError, 'a fixed joint cannot have a motor'],
    [{ type: 'fixed', stiffness: 2 }, TypeError, 'a fixed joint cannot have stiffness'],
    [{ type: 'hinge', swingLimit: 0 }, TypeError, "a hinge joint cannot have swingLimit. That needs the type 'ball'."],
    [{ type: 'ball', swingLimit: 45 }, RangeError, 'swingLimit must be at most 3.14'],
    [{ type: 'revolute' }, RangeError, "type must be one of 'fixed', 'ball', 'hinge', 'slider'"],
    [{}, TypeError, 'type is required'],
    [{ type: 'hinge', limit: [0, 1] }, TypeError, 'Did you mean "limits"?'],
    [{ type: 'hinge', anchor: X, frameA: {} }, TypeError, 'not both'],
    [{ type: 'hinge', frameB: { quaternion: [0, 0, 0, 0] } }, RangeError, 'frameB.quaternion must be a rotation'],
    [{ type: 'hinge', damping: -1 }, RangeError, 'damping must be at least 0'],
    [{ type: 'hinge', motor: { target: NaN } }, RangeError, 'motor.target must be a number'],
    [{ type: 'hinge', motor: { maxEffort: -1 } }, RangeError, 'motor.maxEffort must be at least 0'],
    [{ type: 'hinge', motor: { mode: 'velocity', target: 1e9 } }, RangeError, 'motor.target must be within'],
    [{ type: 'hinge', motor: { mode: 'effort', pid: { p: 1 } } }, TypeError, 'motor.pid needs the mode'],
    [{ type: 'hinge', motor: { pid: { kp: 1 } } }, TypeError, 'unknown option "kp" in motor.pid'],
    [{ type: 'ball', name: 'taken' }, RangeError, 'name must be unique'],
  ])('%j is refused, and changes nothing', (options, kind, message) => {
    const { world, a, b } = pair({ type: 'ball', name: 'taken' });
    const before = run(world, 1).hash();
    expect(() => world.addJoint(a, b, options)).toThrow(kind);
    expect(() => world.addJoint(a, b, options)).toThrow(message);
    expect([world.hash(), world.joints.length, b.sleeping]).toEqual([before, 1, true]);
  });

  it('names an end that cannot be joined', () => {
    const { world, a, b } = pair();
    const join = (...ends) => world.addJoint(...ends, { type: 'ball' });
    expect(() => join(a, a)).toThrow('addJoint: a and b must differ, got the same Body twice.');
    expect(() => join(a, null)).toThrow('b must be a Body, got null');
    expect(() => join(world.addParticle({ position: X }), b)).toThrow('a must be a Body or null, got a Particle');
    expect(() => join(pair().a, b)).toThrow('a is a Body of another world');
    world.remove(b);
    expect(() => join(a, b)).toThrow('b is a Body that was removed');
  });

  it('is refused when it is assigned too', () => {
    const { world, joint } = pair({ type: 'hinge', limits: [0, 1], motor: { target: 0.5, pid: { p: 1 } } });
    const before = world.hash();
    expect(() => (joint.limits = [1, 0])).toThrow('Joint: limits must be');
    expect(() => (joint.swingLimit = 1)).toThrow('cannot have swingLimit');
    expect(() => (joint.motor.target = '1')).toThrow('Motor: target must be a number');
    expect(() => (joint.motor.mode = 'effort')).toThrow('Motor: pid needs the mode');
    expect(() => (joint.motor = { mode: 'speed' })).toThrow('motor.mode must be one of');
    expect(() => (joint.limits[0] = 0.5)).toThrow(TypeError);
    expect(() => (joint.motor.pid.p = 2)).toThrow(TypeError);
    expect(() => (pair({ type: 'fixed' }).joint.motor = {})).toThrow('a fixed joint cannot have a motor');
    expect(world.hash()).toBe(before);
  });
});

describe('removal', () => {
  function hanging(type) {
    const world = new World();
    const [hook, upper, lower] = [addCube(world, [0, 0, 0], { type }), addCube(world, [0, -1, 0]), addCube(world, [0, -2, 0])];
    if (type === 'dynamic') world.addJoint(null, hook, { type: 'fixed' });
    const joints = [
      world.addJoint(hook, upper, { type: 'hinge', anchor: [0, -0.5, 0], motor: {} }),
      world.addJoint(upper, lower, { type: 'ball', anchor: [0, -1.5, 0] }),
    ];
    run(world, 2);
    expect(lower.sleeping).toBe(true);
    return { world, hook, lower, joints };
  }

  it.each(['static', 'kinematic', 'dynamic'])('of a %s body removes its joints, and wakes what hung from them', (type) => {
    const { world, hook, lower, joints } = hanging(type);
    const { motor } = joints[0];
    world.remove(hook);
    expect([world.joints, joints[0].removed, lower.sleeping]).toEqual([[joints[1]], true, false]);
    run(world, 1);
    expect(lower.velocity.y).toBeCloseTo(-G, 2);
    for (const use of [() => joints[0].position, () => (joints[0].limits = [0, 1]), () => (motor.target = 1)]) expect(use).toThrow('was removed');
    world.remove(joints[0]);
  });

  it('is not needed to let go: a disabled body rests its joints', () => {
    const { world, hook, lower, joints } = hanging('static');
    hook.enabled = false;
    run(world, 0.5);
    expect(lower.velocity.y).toBeCloseTo(-G / 2, 2);
    expect(joints[0].force.length()).toBe(0);
    hook.enabled = true;
    world.tick();
    expect(gapOf(joints[0])).toBeLessThan(1e-3);
  });

  it('takes joints with an assembly, and with clear', () => {
    const { world, a, b } = pair();
    const assembly = world.addAssembly({}, () => world.addJoint(a, b, { type: 'ball' }));
    expect(assembly.joints).toEqual([world.joints[1]]);
    world.remove(assembly);
    const [left] = world.joints;
    expect(world.joints).toHaveLength(1);
    world.clear();
    expect([world.joints, left.removed]).toEqual([[], true]);
  });
});

describe('a sequence', () => {
  function gantry(options) {
    const world = new World({ gravity: [0, 0, 0] });
    const body = addCube(world, [0, 0, 0]);
    return { world, body, joints: [X, Y, Z].map((axis, i) => world.addJoint(null, body, { type: 'slider', axis, motor: { target: i + 1 }, ...options?.[i] })) };
  }

  it('refuses a fourth joint, and one the other way round', () => {
    const { world, body } = gantry();
    expect(() => world.addJoint(null, body, { type: 'hinge' })).toThrow('at most 3 hinges or sliders');
    const { world: other, a, b } = pair();
    expect(() => other.addJoint(b, a, { type: 'hinge', axis: Y })).toThrow('swap them');
    expect([world.joints.length, other.joints.length]).toEqual([3, 1]);
  });

  it.each([0, 1, 2])('closes up when joint %d is removed', (index) => {
    const { world, body, joints } = gantry();
    run(world, 1);
    expect(body.position.distanceTo([1, 2, 3])).toBeLessThan(1e-4);
    world.remove(joints[index]);
    run(world, 1);
    expect(body.position.distanceTo([1, 2, 3].with(index, 0))).toBeLessThan(1e-4);
  });

  it('takes a later joint where it is put, while the earlier ones are not at 0', () => {
    const { world, a, b, joint } = pair({ type: 'hinge', anchor: [0.5, 0, 0], axis: Z, motor: { target: 1 } });
    run(world, 1);
    const { position } = b;
    const later = world.addJoint(a, b, { type: 'hinge', anchor: position, axis: Y, motor: {} });
    run(world, 1);
    expect(b.position.distanceTo(position) + later.axis.distanceTo(Y)).toBeLessThan(1e-4);
    expect([joint.position, later.position]).toEqual([expect.closeTo(1, 4), expect.closeTo(0, 4)]);
  });

  it('breaks as a whole, with one event for each joint', () => {
    const { world, joints } = gantry([{}, { breakForce: 1 }]);
    const broken = [];
    world.on('break', ({ joint }) => broken.push(joint));
    run(world, 1);
    expect([broken, world.joints]).toEqual([joints, []]);
  });
});
