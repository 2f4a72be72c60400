// Tendons, equalities and actuators, on models of our own.
import { describe, expect, it } from 'vitest';
import { MACHINERY_MODELS, SETTLING_MODELS } from './machinery-models.js';
import { readingErrors, runErrors } from './machinery.js';
import { loadBoth, withOption } from './mujoco.js';
import { tableOf } from './table.js';

describe('MuJoCo agrees on', () => {
  const addRow = tableOf('Tendons, equalities and actuators: the largest differences within 0.5 s. All but that of qpos are shares of the largest number');
  it.each(Object.entries({ ...MACHINERY_MODELS, ...SETTLING_MODELS }))('%s', (model, xml) => {
    const both = loadBoth(withOption(xml, '<option timestep="0.0005"/>'));
    const { force, ...measured } = readingErrors(both);
    const { qpos, act, efforts } = runErrors(both);
    addRow({ model, force, qpos, efforts });
    expect(both.robot.warnings).toEqual([]);
    for (const [name, error] of Object.entries({ ...measured, act })) expect(error, name).toBeLessThan(1e-5);
    // MuJoCo finds a muscle's range of lengths by pulling it against soft limits, which give a little.
    expect(force).toBeLessThan(model.startsWith('muscles') ? 2e-3 : 1e-5);
    expect(qpos).toBeLessThan(0.02);
    expect(efforts).toBeLessThan(0.05);
  });
});
