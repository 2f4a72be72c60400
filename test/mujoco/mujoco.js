// One model loaded into MuJoCo and into a robot, for as long as a test runs.
import { onTestFinished } from 'vitest';
import { loadMjcf } from '../../dist/rl/index.js';
import { openReference } from './reference.js';

export { mj } from './reference.js';

export const loadReference = (xml, files) => openReference(xml, files, onTestFinished);

export function loadBoth(xml, files = {}) {
  const reference = loadReference(xml, files);
  const robot = loadMjcf(xml, { readFile: (path) => files[path] });
  onTestFinished(() => robot.world.dispose());
  return { robot, reference };
}

/** A later `<option>` overrides an earlier one. */
export const withOption = (xml, option) => xml.replace('</mujoco>', `${option}</mujoco>`);

export const UNCONSTRAINED = '<option timestep="0.0005"><flag contact="disable" limit="disable"/></option>';
