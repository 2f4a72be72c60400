import { loadMjcf } from 'tautline/rl';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../bench/lib/random.mjs';
import { arm, bob, mjcf, near } from '../support/mjcf.js';

const G = 9.81;
const FLOOR = '<geom type="plane" size="5 5 .1"/>';
const sensing = (bodies, sensors, rest = '') => loadMjcf(mjcf(bodies, `${rest}<sensor>${sensors}</sensor>`));
const SEEDS = [1, 2, 3, 4, 5];

describe('a sensor shows', () => {
  it.each(SEEDS)('no acceleration in free fall, and gravity and the weight at rest, %i', (seed) => {
    const { between } = seededRandom(seed);
    const mass = between(0.1, 20);
    const crate = `<body pos="0 0 ${between(0.3, 1)}"><freejoint/><geom type="box" size=".2 .2 .1" mass="${mass}"/><site name="s" type="box" size=".3 .3 .2"/></body>`;
    const robot = sensing(FLOOR + crate, '<accelerometer site="s"/><touch site="s"/>');
    robot.step(50);
    expect([...robot.sensordata]).toEqual(near([0, 0, 0, 0], 6));
    robot.step(1000);
    expect([...robot.sensordata]).toEqual(near([0, 0, G, mass * G], 3));
    robot.reset();
    expect([...robot.sensordata]).toEqual([0, 0, G, 0]);
  });

  it.each(SEEDS)('the centripetal force on a whirling mass, %i', (seed) => {
    const { between } = seededRandom(seed);
    const [radius, spin] = [between(0.2, 1), between(1, 5)];
    const body = `<body><joint/><geom size=".1" mass="2" pos="${radius} 0 0"/><site name="s" pos="${radius} 0 0"/></body>`;
    const robot = sensing(body, '<gyro site="s"/><velocimeter site="s"/><accelerometer site="s"/><force site="s"/>', '<option timestep=".00001"/>');
    robot.setState([between(-3, 3)], [spin]);
    robot.step(3);
    const inward = spin * spin * radius;
    expect([...robot.sensordata]).toEqual(near([0, 0, spin, 0, spin * radius, 0, -inward, 0, G, -2 * inward, 0, 2 * G], 2));
  });

  it('the weight that a limit bears', () => {
    const robot = sensing(bob('type="slide" range="0 1"'), '<jointlimitfrc joint="j"/>');
    robot.step(500);
    expect(robot.sensordata[0]).toBeCloseTo(2 * G, 4);
    robot.setState([0.5]);
    expect(robot.sensordata[0]).toBe(0);
  });

  it("the distance to a body of the user's", () => {
    const robot = sensing(`${FLOOR}<body><site name="s" pos="0 0 2" zaxis="0 0 -1"/></body>`, '<rangefinder site="s"/>');
    expect(robot.sensordata[0]).toBeCloseTo(2, 9);
    robot.world.addBody({ type: 'static', shape: { type: 'sphere', radius: 0.5 } });
    robot.readState();
    expect(robot.sensordata[0]).toBeCloseTo(1.5, 5);
  });
});

describe('sensordata', () => {
  const SENSORS = '<jointpos joint="a" name="angle"/><clock/><framelinacc objtype="site" objname="s"/>';
  const swinging = () => sensing(arm().replace('</body>', '<site name="s"/></body>'), SENSORS);

  it('stays one array that is kept up to date, and is the same whenever it was first read', () => {
    const [early, late] = [swinging(), swinging()];
    const [{ sensordata }, { data }] = [early, early.sensors[1]];
    for (const robot of [early, late]) robot.step(100);
    expect([sensordata[0], data[0]]).toEqual([early.qpos[0], 0.2]);
    expect(sensordata).toEqual(late.sensordata);
    expect(early.sensors.map(({ name, type, dataIndex, size }) => [name, type, dataIndex, size])).toEqual([
      ['angle', 'jointpos', 0, 1],
      [undefined, 'clock', 1, 1],
      [undefined, 'framelinacc', 2, 3],
    ]);
  });

  it('follows ticks of the world, and comes again after a rewind past a reset', () => {
    const robot = swinging();
    robot.step(100);
    const snapshot = robot.world.snapshot();
    robot.step();
    const wanted = robot.sensordata.slice();
    robot.reset();
    robot.world.restore(snapshot);
    robot.readState();
    robot.world.tick();
    robot.readState();
    expect(robot.sensordata).toEqual(wanted);
  });

  it('keeps the place of a sensor that we lack, and says so', () => {
    const robot = sensing(bob(), '<e_kinetic/><user dim="2"/><contact num="2" data="found pos"/><clock/>');
    expect([...robot.sensordata]).toEqual([NaN, 0, 0, ...Array(8).fill(NaN), 0]);
    expect(robot.warnings).toEqual(['e_kinetic', 'contact'].map((tag) => expect.stringContaining(`the sensor <${tag}> is not supported`)));
  });

  it('warns of a drawn mesh that its rangefinders cannot read', () => {
    const robot = sensing(
      '<site name="s"/><geom type="mesh" mesh="m" contype="0" conaffinity="0"/>',
      '<rangefinder site="s"/>',
      '<asset><mesh file="m.stl"/></asset>',
    );
    expect(robot.warnings).toEqual([expect.stringContaining('rangefinders do not see this geom: to read the mesh "m.stl"')]);
  });
});

describe('a reset to a keyframe', () => {
  const KEYS =
    '<actuator><motor joint="a"/></actuator><keyframe><key name="home" qpos=".5 1" ctrl="2"/><key qpos=".25" qvel="1 2" time="3"/><key qvel="1e30"/></keyframe>';

  it('takes its name or its index, and the rest from the file', () => {
    const robot = loadMjcf(mjcf(arm('', 'ref="90"'), KEYS));
    const state = () => [...robot.qpos, ...robot.qvel, ...robot.ctrl];
    robot.reset('home');
    expect(state()).toEqual([0.5, 1, 0, 0, 2]);
    robot.reset(1);
    expect(state()).toEqual([0.25, Math.PI / 2, 1, 2, 0]);
    expect(robot.keyframes.slice(0, 2)).toEqual([
      { name: 'home', time: 0 },
      { name: undefined, time: 3 },
    ]);
  });

  it.each([
    ['hmoe', 'Did you mean "home"?'],
    [3, 'from 0 to 2'],
    [0.5, 'whole number'],
    [null, 'a name or an index'],
    [2, 'must be'],
  ])('refuses %s, and changes nothing', (key, message) => {
    const robot = loadMjcf(mjcf(arm(), KEYS));
    robot.reset(0);
    const hash = robot.world.hash();
    expect(() => robot.reset(key)).toThrow(message);
    expect([robot.world.hash(), robot.ctrl[0]]).toEqual([hash, 2]);
  });
});
