import { loadMjcf } from 'tautline/rl';
import { deserialize, loadScene, saveScene, serialize } from 'tautline/scene';
import { describe, expect, it } from 'vitest';
import { arm, bob, BRICK, mjcf, near } from '../support/mjcf.js';

const G = 9.81;
const SLIDE = 'type="slide" axis="1 0 0"';
const FLOOR = '<geom type="plane" size="1 1 1" pos="0 0 -.1"/>';

function after(robot, seconds, ...controls) {
  robot.ctrl.set(controls);
  robot.step(Math.round(seconds / robot.world.fixedDt));
  return robot;
}

/** 2 kg on a level slide. */
const cart = (actuators, joint = '') => loadMjcf(mjcf(bob(`${SLIDE} ${joint}`), `<actuator>${actuators}</actuator>`));

/** It tumbles on a floor, with every kind of joint and of actuator. */
function tumbler() {
  const tail = `<body pos="0 .5 0"><joint type="ball" damping="1"/>${BRICK}</body>`;
  const leg = `<body pos="0 -.5 0"><joint name="s" type="slide" range="-.1 .1"/><joint axis="1 0 0" pos="0 0 .1" stiffness="9"/>${BRICK}</body>`;
  const bodies = `${FLOOR}<body pos="0 0 .6" euler="5 10 0"><freejoint/>${BRICK}<geom size=".1" condim="1"/>${arm('range="-40 40"', 'armature=".1"')}${tail}${leg}</body>`;
  return loadMjcf(
    mjcf(bodies, '<actuator><motor joint="a" gear="9"/><position joint="b" kp="20" kv="1"/><velocity joint="s" kv="50" forcerange="-9 90"/></actuator>'),
  );
}

describe('setState', () => {
  it('turns a body about the anchor of its hinge, from its ref', () => {
    const robot = loadMjcf(mjcf(bob('pos="-1 0 0" ref="30"')));
    robot.setState([Math.PI / 6 + Math.PI / 2], [2]);
    const { position, body } = robot.bodies[1];
    expect([...position.toArray(), ...body.velocity.toArray()]).toEqual(near([-1, 1, 0, -2, 0, 0], 6));
  });

  it("takes a free joint's velocity at its origin along the world's axes, and its spin along its own", () => {
    const robot = loadMjcf(mjcf(bob('type="free"', 'pos="0 0 1"')));
    // A quarter turn about z, whose quaternion is not of length 1.
    robot.setState([1, 2, 3, 5, 0, 0, 5], [1, 0, 0, 2, 0, 0]);
    const { body } = robot.bodies[1];
    expect([...body.angularVelocity.toArray(), ...body.velocity.toArray()]).toEqual(near([0, 2, 0, 3, 0, 0], 6));
    expect([...robot.qpos]).toEqual(near([1, 2, 3, Math.SQRT1_2, 0, 0, Math.SQRT1_2]));
  });

  it('is undone by readState, even for a hinge that has made several turns', () => {
    const robot = tumbler();
    robot.setState(
      robot.qpos.map((number, i) => (i === 8 ? 20 : number + 0.05 * i)),
      robot.qvel.map((_, i) => Math.cos(i)),
    );
    const state = [...robot.qpos, ...robot.qvel];
    robot.qpos.fill(0);
    robot.qvel.fill(0);
    robot.readState();
    expect([...robot.qpos, ...robot.qvel]).toEqual(near(state, 5));
  });
});

describe('step', () => {
  it('lets a free body fall down z', () => {
    const { qpos, qvel, world } = after(loadMjcf(mjcf(bob('type="free"'))), 1);
    expect([world.time, qvel[2]]).toEqual(near([1, -G], 3));
    // A first-order method is ahead by g·t·h/2, which is 1 cm.
    expect(Math.abs(qpos[2] + G / 2)).toBeLessThan(0.011);
  });

  it('swings a pendulum with the period that its inertia and armature give', () => {
    const robot = loadMjcf(mjcf(bob('axis="0 1 0" armature="1"', 'pos="0 0 -1"')));
    robot.setState([0.05]);
    const period = 2 * Math.PI * Math.sqrt((2 + 0.008 + 1) / (2 * G));
    expect(after(robot, period / 4).qpos[0]).toBeCloseTo(0, 3);
    expect(after(robot, period / 4).qpos[0]).toBeCloseTo(-0.05, 3);
  });

  it('hangs a weight below springref by weight / stiffness', () => {
    const robot = loadMjcf(mjcf(bob('type="slide" ref="1" springref="1.5" stiffness="200" damping="40"')));
    expect(after(robot, 2).qpos[0]).toBeCloseTo(1.5 - (2 * G) / 200, 4);
  });

  it('stops at a limit, which is measured as qpos is', () => {
    expect(after(loadMjcf(mjcf(bob('type="slide" ref="1" range=".8 2"'))), 1).qpos[0]).toBeCloseTo(0.8, 3);
  });

  it("slows a ball in a fluid by Stokes's law, for the cube of the same inertia", () => {
    const robot = loadMjcf(mjcf(bob(SLIDE), '<option viscosity="1"/>'));
    robot.setState([0], [1]);
    const edge = 0.1 * Math.sqrt(2.4);
    expect(after(robot, 1).qvel[0]).toBeCloseTo(Math.exp((-3 * Math.PI * edge) / 2), 2);
  });

  it.each([
    ['', '', true],
    ['contype="0"', '', true],
    ['contype="2" conaffinity="2"', '', false],
    ['', '<contact><exclude body1="world" body2="b"/></contact>', false],
    ['', '<option><flag contact="disable"/></option>', false],
  ])('with %s %s, rests a ball on the floor: %s', (geom, rest, isHeld) => {
    const { qvel } = after(loadMjcf(mjcf(FLOOR + bob('type="free"', geom), rest)), 0.5);
    expect(qvel[2]).toBeCloseTo(isHeld ? 0 : -G / 2, 2);
  });

  it.each([
    ['friction=".1"', 'friction=".3"', 0.3],
    ['friction=".1" condim="1"', 'friction=".3"', 0.3],
    ['friction=".1" condim="1"', 'friction=".3" condim="1"', 0],
  ])('brakes a sled of %s on a floor of %s by a friction of %d', (own, floor, friction) => {
    const robot = loadMjcf(mjcf(`<geom type="plane" size="1 1 1" ${floor}/><body pos="0 0 .01"><freejoint/><geom type="box" size=".2 .2 .01" ${own}/></body>`));
    robot.setState(robot.qpos, [3, 0, 0, 0, 0, 0]);
    expect(after(robot, 0.5).qvel[0]).toBeCloseTo(3 - friction * G * 0.5, 1);
  });
});

describe('an actuator', () => {
  it.each([
    ['<motor joint="j" gear="3"/>', '', 6],
    ['<motor joint="j" gear="3" ctrlrange="-1 1"/>', '', 3],
    ['<motor joint="j" gear="-3" forcerange="-1 .5"/>', '', -1.5],
    ['<motor joint="j" gear="3"/>', 'actuatorfrcrange="-4 4"', 4],
    ['<general joint="j" gainprm="5" biastype="affine" biasprm="-2"/>', '', 8],
  ])('%s %s pushes with %d N at a control of 2', (actuator, joint, force) => {
    const { qvel, actuatorEfforts } = after(cart(actuator, joint), 1, 2);
    expect([qvel[0], actuatorEfforts[0]]).toEqual(near([force / 2, force], 3));
  });

  it('for position settles at control / gear', () => {
    expect(after(cart('<position joint="j" kp="100" kv="20" gear="2"/>', 'ref="1"'), 3, 0.5).qpos[0]).toBeCloseTo(0.25, 4);
  });

  it('with a dampratio of 1 follows the curve of critical damping', () => {
    // With the armature the mass is 4, so ω = 5.
    const { qpos } = after(cart('<position joint="j" kp="100" dampratio="1"/>', 'armature="2"'), 0.4, 1);
    expect(qpos[0]).toBeCloseTo(1 - 3 * Math.exp(-2), 2);
  });

  it("for velocity shares its control with the joint's damping", () => {
    expect(after(cart('<velocity joint="j" kv="30"/>', 'damping="10"'), 1, 2).qvel[0]).toBeCloseTo(1.5, 3);
  });
});

describe('a robot', () => {
  const CONTROLS = [1, 0.5, -1];
  const stateOf = ({ qpos, qvel }) => [...qpos, ...qvel];
  const changed = (numbers, at, value) => numbers.map((number, i) => (i === at ? value : number));

  it.each([
    [(robot) => robot.setState([1]), 'setState: qpos must be a list of 15'],
    [(robot) => robot.setState(), 'setState: qpos must be an array'],
    [(robot) => robot.setState(changed(robot.qpos, 8, NaN)), 'qpos[8]'],
    [(robot) => robot.setState(changed(robot.qpos, 0, 5), changed(robot.qvel, 2, Infinity)), 'qvel[2]'],
    [(robot) => robot.setState(changed(robot.qpos, 13, 1e30)), "a body's position"],
    [(robot) => robot.setState(changed(robot.qpos, 0, 5), changed(robot.qvel, 12, 1e30)), "a body's"],
    [(robot) => robot.step(0.5), 'step: count'],
    [(robot) => after(robot, 0.1, 3, NaN), 'step: ctrl[1]'],
  ])('goes on as if nothing had happened after %s', (mistake, message) => {
    const [robot, twin] = [tumbler(), tumbler()].map((each) => after(each, 0.1, ...CONTROLS));
    expect(() => mistake(robot)).toThrow(message);
    expect(stateOf(robot)).toEqual(stateOf(twin));
    expect(stateOf(after(robot, 0.3, ...CONTROLS))).toEqual(stateOf(after(twin, 0.3, ...CONTROLS)));
  });

  it('moves alike in one call and in many', () => {
    const [robot, twin] = [after(tumbler(), 0.4, ...CONTROLS), tumbler()];
    for (let step = 0; step < 200; step++) after(twin, 0.002, ...CONTROLS);
    expect(stateOf(robot)).toEqual(stateOf(twin));
  });

  it('is put back by reset', () => {
    const robot = after(tumbler(), 0.4, ...CONTROLS);
    robot.reset();
    robot.readState();
    expect([...stateOf(robot), ...robot.ctrl]).toEqual(near([...stateOf(tumbler()), 0, 0, 0], 5));
  });

  it('repeats its motion bit for bit from a snapshot of its world', () => {
    const robot = after(tumbler(), 0.4, ...CONTROLS);
    const [snapshot, then] = [robot.world.snapshot(), stateOf(robot)];
    const later = stateOf(after(robot, 0.3, ...CONTROLS));
    after(robot, 1, -3, 9, 2);
    robot.world.restore(snapshot);
    robot.readState();
    expect(stateOf(robot)).toEqual(then);
    expect(stateOf(after(robot, 0.3, ...CONTROLS))).toEqual(later);
  });

  it('has a world that goes on bit for bit from bytes', () => {
    const { world } = after(tumbler(), 0.4, ...CONTROLS);
    const copy = deserialize(serialize(world));
    for (let tick = 0; tick < 100; tick++) for (const each of [world, copy]) each.tick();
    expect(copy.hash()).toBe(world.hash());
  });

  it('has a world that moves alike from a scene file', () => {
    const { world } = after(tumbler(), 0.02, ...CONTROLS);
    const copy = loadScene(saveScene(world));
    for (let tick = 0; tick < 100; tick++) for (const each of [world, copy]) each.tick();
    expect([...copy.readPoses()]).toEqual(near([...world.readPoses()], 3));
  });
});
