import fc from 'fast-check';
import { limits, World } from 'tautline';
import { deserialize, serialize } from 'tautline/scene';
import { describe, expect, it } from 'vitest';
import { openWorld, recordsInUse } from '../support/kernel.js';
import { isEveryday, MACHINE_PROGRAM, play, PROGRAMS } from '../support/programs.js';

const [[, , RUNS]] = PROGRAMS;
const AXES = ['x', 'y', 'z', 'aboutX', 'aboutY', 'aboutZ'];

function expectFinite(world) {
  const readings = [...world.couplings, ...world.joints.flatMap(({ axes }) => AXES.map((name) => axes[name]))];
  const numbers = [
    ...world.readRenderPoses(),
    ...world.joints.flatMap(({ force, torque }) => [force.length(), torque.length()]),
    ...readings.flatMap(({ position, velocity, effort, motor }) => [position, velocity, effort ?? 0, motor?.effort ?? 0]),
  ];
  expect(numbers.filter((number) => !Number.isFinite(number))).toEqual([]);
}

describe('a random machine of joints and couplings', () => {
  it('never yields a NaN or a trap, is not changed by being read, and gives back every record', () => {
    const isSound = (calls) => {
      const { world, kernel } = openWorld();
      play(world, calls, () => expectFinite(world));
      expect(play(new World(), calls).hash()).toBe(world.hash());
      for (const body of world.bodies) world.remove(body);
      expect(recordsInUse(kernel)).toEqual({});
    };
    fc.assert(fc.property(MACHINE_PROGRAM, isSound), RUNS);
  });

  it('has the same future after a rollback, and from its bytes', () => {
    const isExact = (calls) => {
      const world = play(new World(), calls.slice(0, -15));
      const [start, opened] = [world.snapshot(), deserialize(serialize(world))];
      const expected = play(world, calls.slice(-15)).hash();
      world.restore(start);
      expect([world, opened].map((each) => play(each, calls.slice(-15)).hash())).toEqual([expected, expected]);
    };
    // Gains, ratios and masses at the limits can drive forces and positions past what bytes hold.
    const everyday = MACHINE_PROGRAM.map((calls) => calls.filter((call) => isEveryday(call) && !call.includes(limits.leastMass)));
    fc.assert(fc.property(everyday, isExact), RUNS);
  });
});
