import { loadMjcf } from 'tautline/rl';
import { deserialize, loadScene, saveScene, serialize } from 'tautline/scene';
import { describe, expect, it } from 'vitest';
import { MACHINERY_MODELS } from '../mujoco/machinery-models.js';
import { arm, bob, mjcf, near } from '../support/mjcf.js';

const G = 9.81;

function after(robot, seconds, ...controls) {
  robot.ctrl.set(controls);
  robot.step(Math.round(seconds / robot.world.fixedDt));
  return robot;
}

/** 2 kg on a level slide. */
const cart = (actuators, joint = '') => loadMjcf(mjcf(bob(`type="slide" axis="1 0 0" ${joint}`), `<actuator>${actuators}</actuator>`));
/** The same on an upright one. */
const lift = (rest, joint = '') => loadMjcf(mjcf(bob(`type="slide" ${joint}`), rest));

describe('actuators on one joint', () => {
  it.each([
    '<position joint="j" kp="1e7" kv="1e5" forcerange="-1e4 1.1e4"/>',
    '<position joint="j" kp="1e7" kv="1e5" forcerange="0 1e12"/>',
    '<position joint="j" kp="1e7" forcerange="-5e3 5e3"/><velocity joint="j" kv="1e5"/>',
    '<position joint="j" kp="6e6" kv="1e5" forcerange="-900 300"/><position joint="j" kp="4e6" kv="1e5" forcerange="-200 800"/>',
  ])('hold a weight still, however stiff: %s', (actuators) => {
    const robot = after(lift(`<actuator>${actuators}</actuator>`), 1);
    expect(robot.qpos[0] / ((-2 * G) / 1e7)).toBeCloseTo(1, 2);
    expect(robot.actuatorEfforts[0] / (2 * G)).toBeCloseTo(1, 2);
  });

  it.each(['Euler', 'implicitfast', 'RK4'])('of a ball reach their goals with %s, though one is too stiff for the step and one too damped', (integrator) => {
    const servos =
      '<position joint="j" gear="1 0 0" kp="1e5" kv="1e3"/><position joint="j" gear="0 1 0" kp="1e3" kv="100"/><velocity joint="j" gear="1 1 1" kv="500"/>';
    const robot = loadMjcf(mjcf(bob('type="ball"', 'pos=".1 .1 .1"'), `<option gravity="0 0 0" integrator="${integrator}"/><actuator>${servos}</actuator>`));
    expect(
      after(robot, 2, 0.3, -0.2)
        .actuators.map(({ length }) => length)
        .slice(0, 2),
    ).toEqual(near([0.3, -0.2], 3));
  });

  it('are stable together, though each alone is nearly too strong for the step', () => {
    const robot = after(cart('<velocity joint="j" kv="900" forcerange="-1e4 1e4"/>'.repeat(6)), 0.2, 1, 1, 1, 1, 1, 1);
    expect(robot.qvel[0]).toBeCloseTo(1, 6);
  });

  it('each keep to their own range, and together to that of the joint', () => {
    const actuators =
      '<position joint="j" kp="1e3" forcerange="-1 3"/><velocity joint="j" kv="1e3" gear="-2" forcerange="-4 5"/><motor joint="j" forcerange="0 7"/>';
    expect(after(cart(actuators), 0.1, 50, -50, 50).qvel[0]).toBeCloseTo((0.1 * (3 + 8 + 7)) / 2, 3);
    expect(after(cart(actuators), 0.1, -50, 50, -50).qvel[0]).toBeCloseTo((0.1 * (-1 - 10 + 0)) / 2, 3);
    expect(after(cart(actuators, 'actuatorfrcrange="-2 12"'), 0.1, 50, -50, 50).qvel[0]).toBeCloseTo((0.1 * 12) / 2, 3);
  });

  it('add a motor to a servo, however weak that is', () => {
    expect(after(cart('<motor joint="j"/><velocity joint="j" kv="1e-9"/>'), 0.1, 20).qvel[0]).toBeCloseTo(1, 4);
  });
});

describe('the state of an actuator', () => {
  const FILTER = '<motor joint="j"/><general joint="j" dyntype="filterexact" dynprm=".2"/>';

  it('follows its control exponentially, or integrates it within its range', () => {
    const robot = after(cart(`${FILTER}<intvelocity joint="j" actrange="-1 .5"/><intvelocity joint="j"/>`), 0.3, 0, 2, 3, 3);
    expect([...robot.act]).toEqual(near([2 * (1 - Math.exp(-1.5)), 0.5, 0.9]));
    expect(robot.actuators.map(({ actIndex }) => actIndex)).toEqual([undefined, 0, 1, 2]);
  });

  it('does not overshoot a time constant that is shorter than the timestep', () => {
    expect(after(cart('<general joint="j" dyntype="filter" dynprm="1e-5"/>'), 0.1, 2).act[0]).toBe(2);
  });

  it('can be written, stays through setState, and is cleared by reset', () => {
    const robot = cart(FILTER);
    robot.act[0] = 4;
    robot.setState([1], [0]);
    expect(robot.actuators[1].force).toBe(4);
    robot.reset();
    expect(robot.act[0]).toBe(0);
  });

  it('must be finite', () => {
    const robot = cart(FILTER);
    robot.act[0] = NaN;
    expect(() => robot.step()).toThrow('act[0]');
    expect(robot.world.time).toBe(0);
  });
});

describe('a tendon', () => {
  const HOOKED = '<site name="top" pos="0 0 1"/><body><freejoint/><geom size=".1" mass="2"/><site name="hook"/></body>';
  const STRING = '<site site="top"/><site site="hook"/>';

  it('stretches by weight over stiffness, beyond its dead band', () => {
    const robot = loadMjcf(mjcf(HOOKED, `<tendon><spatial name="t" stiffness="200" damping="40" springlength=".5 1.2">${STRING}</spatial></tendon>`));
    expect(after(robot, 3).tendons[0]).toMatchObject({ name: 't', length: expect.closeTo(1.2 + (2 * G) / 200, 4), speed: expect.closeTo(0, 4) });
  });

  it('goes round a cylinder by two tangents and an arc', () => {
    const things = '<geom name="g" type="cylinder" size="1 1"/><site name="a" pos="-2 0 0"/><site name="b" pos="2 0 3"/>';
    const robot = loadMjcf(mjcf(things, '<tendon><spatial><site site="a"/><geom geom="g"/><site site="b"/></spatial></tendon>'));
    expect(robot.tendons[0].length).toBeCloseTo(Math.hypot(2 * Math.sqrt(3) + Math.PI / 3, 3), 9);
  });

  it('that only measures, or has only motors, adds nothing to the world', () => {
    const { world } = loadMjcf(mjcf(HOOKED, `<tendon><spatial name="t">${STRING}</spatial></tendon><actuator><motor tendon="t"/></actuator>`));
    expect([world.joints, world.couplings, world.assemblies]).toEqual([[], [], []]);
  });
});

describe.each(Object.entries(MACHINERY_MODELS))('a robot with %s', (_, xml) => {
  const drive = (robot, phase) => after(robot, 0.06, ...robot.ctrl.map((__, i) => Math.sin(phase + i)));
  const stateOf = ({ qpos, qvel, act }) => [...qpos, ...qvel, ...act];

  it('runs the same after a restore, and after a reset', () => {
    const robot = loadMjcf(xml);
    robot.reset();
    const early = stateOf(drive(robot, 1));
    const snapshot = robot.world.snapshot();
    const [late, hash] = [stateOf(drive(robot, 2)), robot.world.hash()];
    drive(robot, 3).world.restore(snapshot);
    robot.readState();
    expect([stateOf(drive(robot, 2)), robot.world.hash()]).toEqual([late, hash]);
    robot.reset();
    expect(stateOf(drive(robot, 1))).toEqual(early);
  });

  it('has a world that can be saved', () => {
    const { world } = drive(loadMjcf(xml), 1);
    expect(loadScene(saveScene(world)).couplings).toHaveLength(world.couplings.length);
    const twin = deserialize(serialize(world));
    for (const each of [world, twin]) each.tick();
    expect(twin.hash()).toBe(world.hash());
  });
});

it.each([
  ['<tendon><fixed armature="1"><joint joint="a" coef="1"/><joint joint="j" coef="1"/></fixed></tendon>', 'between branches'],
  ['<actuator><position site="s" refsite="t" gear="0 0 0 1 0 0"/></actuator>', 'the true rotation'],
  ['<actuator><adhesion body="b" ctrlrange="0 1"/></actuator>', 'at one point'],
  ['<equality><joint joint1="a"/></equality><actuator><muscle joint="a"/></actuator>', 'without the equalities'],
  ['<compiler><lengthrange uselimit="true"/></compiler>', 'uselimit'],
  [
    '<tendon><fixed name="f" actuatorfrcrange="-1 1"><joint joint="a" coef="1"/></fixed></tendon><actuator><motor tendon="f"/><motor tendon="f" gear="2"/></actuator>',
    'the gear of the first',
  ],
])('%s gives a warning', (rest, text) => {
  const box = '<body name="b"><joint name="j"/><geom type="box" size="1 1 1"/><site name="s" euler="10 0 0"/></body>';
  expect(loadMjcf(mjcf(`<site name="t"/>${arm('range="-9 9"')}${box}`, rest)).warnings).toEqual([expect.stringContaining(text)]);
});

describe('a mistake is named:', () => {
  const BODIES = `<site name="s"/><site name="t" pos="1 0 0"/><geom name="box" type="box" size="1 1 1"/>${arm()}${bob('type="ball"')}`;
  const tendon = (content, tag = 'spatial', own = '') => `<tendon><${tag} ${own}>${content}</${tag}></tendon>`;
  const [S, T] = ['<site site="s"/>', '<site site="t"/>'];

  it.each([
    [tendon(''), 'needs a path'],
    [tendon(S), 'at least two sites'],
    [tendon(S + S), 'the same as the one before'],
    [tendon(`${S}<site site="tt"/>`), 'no site named "tt". Did you mean "t"?'],
    [tendon(`${S}<geom geom="box"/>${T}`), 'a sphere or a cylinder'],
    [tendon(`${S}${T}<geom geom="box"/>`), 'between two sites'],
    [tendon(`${S}${T}<pulley divisor="2"/>`), 'must follow a <pulley>'],
    [tendon(`<pulley divisor="0"/>${S}${T}`), 'divisor of <pulley> must be above 0'],
    [tendon(S + T, 'spatial', 'springlength="2 1"'), 'a shorter and then a longer'],
    [tendon('<joint joint="j" coef="1"/>', 'fixed'), 'a hinge or a slide'],
    [tendon('<joint joint="a" coef="1e9"/>', 'fixed', 'stiffness="1"'), 'ratio'],
    ['<equality><connect body1="b"/></equality>', 'needs an anchor'],
    ['<equality><weld body1="b" body2="b"/></equality>', 'two different bodies'],
    ['<equality><weld site1="s" site2="t" body1="b"/></equality>', 'both a site and body1'],
    ['<equality><joint joint1="a" joint2="a"/></equality>', 'another joint'],
    ['<equality><tendon tendon1="a"/></equality>', 'no tendon named'],
    ['<actuator><motor/></actuator>', 'needs a joint, a tendon or a site'],
    ['<actuator><motor joint="a" site="s"/></actuator>', 'both joint and site'],
    ['<actuator><motor joint="a" refsite="s"/></actuator>', 'refsite needs a site'],
    ['<actuator><motor cranksite="s" slidersite="t"/></actuator>', 'cranklength'],
    ['<actuator><damper joint="a" ctrlrange="-1 1"/></actuator>', 'a ctrlrange from 0 up'],
    ['<actuator><general joint="a" actrange="0 1"/></actuator>', 'Give it a dyntype'],
    ['<actuator><muscle joint="a"/></actuator>', 'Give it a lengthrange'],
    ['<actuator><muscle joint="a" lengthrange="0 1" lmax=".9"/></actuator>', 'lmax above 1'],
  ])('%s', (rest, reason) => {
    expect(() => loadMjcf(mjcf(BODIES, rest))).toThrow(expect.objectContaining({ name: 'MjcfError', line: 2, reason: expect.stringContaining(reason) }));
  });
});
