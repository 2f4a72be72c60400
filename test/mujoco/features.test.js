// The features of MJCF, on models of our own. These need no outside files.
import { describe, expect, it } from 'vitest';
import { distance, driftOf, massErrors, poseErrors } from './compare.js';
import { FREE_MODELS, TOUCHING_MODELS } from './models.js';
import { loadBoth, UNCONSTRAINED, withOption } from './mujoco.js';
import { randomTree } from './random-tree.js';
import { tableOf } from './table.js';

/** These pass most ranges, so both sides must clamp the same ones. */
const unclamped = ({ actuators }, { between }) => actuators.map(() => between(-1.5, 1.5));

const TREES = Array.from({ length: 20 }, (_, seed) => [`random tree ${seed}`, randomTree(seed)]);

describe('with no contacts or limits, MuJoCo agrees on', () => {
  const addRow = tableOf('Features: the largest differences from MuJoCo, in SI units. The drift is that of qpos within 0.5 s');
  it.each([...Object.entries(FREE_MODELS), ...TREES])('%s', (model, source) => {
    const [xml, files] = [source].flat();
    const both = loadBoth(withOption(xml, UNCONSTRAINED), files);
    const { mass, centre, inertia } = massErrors(both);
    const { pose, ...readBack } = poseErrors(both, 10);
    const drift = driftOf(both, { controlsOf: unclamped });
    addRow({ model, mass, inertia, pose, drift });
    for (const [name, error] of Object.entries({ mass, centre, inertia, pose, ...readBack })) expect(error, name).toBeLessThan(1e-5);
    expect(drift).toBeLessThan(0.02);
    const ranges = both.reference.model.actuator_ctrlrange;
    both.robot.actuators.forEach(({ ctrlRange }, i) => expect(ctrlRange ? distance(ctrlRange, ranges.slice(2 * i, 2 * i + 2)) : 0).toBeLessThan(1e-9));
  });
});

describe('with everything on, MuJoCo agrees on', () => {
  const addRow = tableOf('Contacts and limits: the largest difference of qpos within 0.5 s');
  it.each(Object.keys(TOUCHING_MODELS))('%s', (model) => {
    const drift = driftOf(loadBoth(withOption(TOUCHING_MODELS[model], '<option timestep="0.0005"/>')), { speed: 0 });
    addRow({ model, drift });
    expect(drift).toBeLessThan(0.02);
  });
});
