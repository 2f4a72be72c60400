// Random small models, from all the features that are read. SEED and RUNS choose the first seed and the count.
import { expect, it } from 'vitest';
import { loadBoth } from './mujoco.js';
import { pathErrors } from './paths.js';
import { withMachinery } from './random-machinery.js';
import { FEATURES, randomModel } from './random-model.js';

const [FIRST, RUNS] = [Number(process.env.SEED ?? 0), Number(process.env.RUNS ?? 200)];
const MODELS = Array.from({ length: RUNS }, (_, i) => ({ seed: FIRST + i, ...randomModel(FIRST + i) }));

/** We take Euler's steps as MuJoCo does. For these two integrators we have our own, and RK4 hardly differs from itself. */
const slackOf = (xml) => (/integrator="(RK4|implicit)"/.test(xml) ? 0.05 : 0.002);

it.each(MODELS)('model $seed moves as in MuJoCo, or within twice its difference from itself, with $features', ({ seed, xml }) => {
  const both = loadBoth(xml);
  const { ours, own } = pathErrors(both, seed, { speed: 1 });
  expect(both.robot.warnings).toEqual(xml.includes('integrator="implicit"') ? [expect.stringContaining('implicit is implicitfast')] : []);
  expect(ours).toBeLessThan(Math.max(2 * own, slackOf(xml)));
});

it.each(Object.keys(FEATURES))('models with only %s do so too', (feature) => {
  for (let seed = FIRST; seed < FIRST + 5; seed++) {
    const { xml } = randomModel(seed, [feature]);
    const { ours, own } = pathErrors(loadBoth(xml), seed, { speed: 1 });
    expect(ours, `seed ${seed}`).toBeLessThan(Math.max(2 * own, slackOf(xml)));
  }
});

// The mesh lies 3 m off, where a crank's rod would barely reach, and a tendon would begin a metre past its limit.
const NEAR_MODELS = MODELS.slice(0, RUNS / 4).filter(({ features }) => !features.includes('mesh'));

it.each(NEAR_MODELS)('model $seed does so too with more tendons, equalities and actuators of every kind', ({ seed, xml: given }) => {
  // These forces are violent, so this takes only the integrators whose steps are MuJoCo's.
  const xml = given.replace(/integrator="\w+"/, 'integrator="implicitfast"');
  const both = loadBoth(withMachinery(xml, seed));
  const { ours, own } = pathErrors(both, seed, { speed: 1 });
  expect(both.robot.warnings).toEqual([]);
  // Where MuJoCo itself explodes, it is no reference.
  expect(ours).toBeLessThan(own > 100 ? Infinity : Math.max(2 * own, slackOf(xml)));
});
