import { loadMjcf } from 'tautline/rl';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../bench/lib/random.mjs';
import { mjcf } from '../support/mjcf.js';

const G = 9.81;
const DENSITIES = [1e3, 1e4, 1e6, 1e8];
const plate = (more = '') => `<geom type="box" size=".1 .1 .002" density="100" ${more}/>`;
const [MASS, AREA] = [100 * 0.2 * 0.2 * 0.004, 0.2 * 0.2];

describe.each(DENSITIES)('in a fluid of %i kg/m³', (density) => {
  const immersed = (bodies) => loadMjcf(mjcf(bodies, `<option density="${density}"/>`));

  it('a light plate sinks at the speed at which its drag is its weight', () => {
    const robot = immersed(`<body><freejoint/>${plate()}</body>`);
    robot.setState(robot.qpos, [0, 0, -1, 0, 0, 0]);
    robot.step(500);
    expect(-robot.qvel[2] / Math.sqrt((2 * MASS * G) / (density * AREA))).toBeCloseTo(1, 3);
  });

  it('a light plate brakes a heavy load that hangs from it by a joint', () => {
    const robot = immersed(`<body><joint type="slide"/>${plate()}<body><joint/><inertial pos="0 0 0" mass="1" diaginertia="1e-12 1e-12 1e-12"/></body></body>`);
    robot.step(3000);
    expect(-robot.qvel[0] / Math.sqrt((2 * (1 + MASS) * G) / (density * AREA))).toBeCloseTo(1, 2);
  });

  describe.each(['', 'fluidshape="ellipsoid"'])('a chain of light plates %s', (shape) => {
    const link = (inner = '') =>
      `<body pos=".2 0 0"><joint type="ball" pos="-.1 0 0"/>${plate(shape)}<body pos="0 .2 0" euler="60 0 0">${plate(shape)}</body>${inner}</body>`;
    const chain = () =>
      loadMjcf(
        mjcf(`<body><freejoint/>${plate(shape)}${link(link())}</body>`, `<option density="${density}" gravity="0 0 0"><flag contact="disable"/></option>`),
      );
    const fling = (robot, seed) => {
      const { between } = seededRandom(seed);
      robot.setState(
        robot.qpos,
        robot.qvel.map(() => between(-5, 5)),
      );
    };

    it('comes to rest from any motion', () => {
      for (let seed = 0; seed < 10; seed++) {
        const robot = chain();
        fling(robot, seed);
        robot.step(500);
        expect(Math.max(...robot.qvel.map(Math.abs))).toBeLessThan(1);
      }
    });

    it('moves the same after a reset, and after a rewind', () => {
      const robot = chain();
      const [first, second] = [0, 1].map(() => (robot.reset(), fling(robot, 1), robot.step(10), robot.qpos.slice()));
      expect(second).toEqual(first);
      const snapshot = robot.world.snapshot();
      const [once, again] = [0, 1].map(() => (robot.world.restore(snapshot), robot.step(10), robot.world.hash()));
      expect(again).toBe(once);
    });
  });
});
