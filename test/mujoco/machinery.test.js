// Tendons, equalities and actuators, on models of our own.
import { describe, expect, it } from 'vitest';
import { MACHINERY_MODELS, SETTLING_MODELS } from './machinery-models.js';
import { readingErrors, runErrors, selfError } from './machinery.js';
import { loadBoth, loadReference, withOption } from './mujoco.js';
import { withMachinery } from './random-machinery.js';
import { randomTree } from './random-tree.js';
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
    expect(qpos).toBeLessThan(0.005);
    expect(efforts).toBeLessThan(0.005);
  });
});

it.each(['muscles on tendons', 'filters', 'thrusters', 'a ball joint', 'a servo on a wrapped tendon'])(
  'with RK4, MuJoCo agrees on %s at a long timestep',
  (model) => {
    const xmlOf = (timestep) => withOption(MACHINERY_MODELS[model], `<option timestep="${timestep}" integrator="RK4"/>`);
    const both = loadBoth(xmlOf(0.005));
    // With an actrange, MuJoCo's RK4 is only of first order.
    expect(runErrors(both).qpos).toBeLessThan(Math.max(0.005, 2 * selfError(both, loadReference(xmlOf(0.001)), 0.5)));
  },
);

describe.each(['Euler', 'implicitfast'])('with %s, MuJoCo agrees on random machinery', (integrator) => {
  it.each(Array.from({ length: 60 }, (_, seed) => seed))('%d', (seed) => {
    const xmlOf = (timestep) =>
      withOption(withMachinery(randomTree(seed), seed), `<option timestep="${timestep}" integrator="${integrator}"><flag contact="disable"/></option>`);
    const both = loadBoth(xmlOf(0.002));
    for (const [name, error] of Object.entries(readingErrors(both, 5))) expect(error, name).toBeLessThan(1e-4);
    const { qpos } = runErrors(both, 0.3);
    expect(qpos).toBeLessThan(Math.max(0.005, 2 * selfError(both, loadReference(xmlOf(0.002 / 5)), 0.3)));
  });
});
