// The models of the robots' benchmark, each with the rules of its episodes. Neither set is part of this project.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { RULES } from '../../mujoco/episodes.js';
import { hasModels, readModel } from '../../mujoco/folder.js';

const DM_CONTROL = process.env.DM_CONTROL_DIR ?? fileURLToPath(new URL('../../../../shared/dm_control', import.meta.url));

const GYMNASIUM = { ...RULES, pusher_v5: { skip: 5, noise: 0, speedNoise: 0.005, longest: 100 }, swimmer: { skip: 4, noise: 0.1 } };

/** Seconds. dm_control keeps its tasks in code, so its models all get one rule: from near the file's pose, with no early end. */
const [HOLD, EPISODE] = [0.02, 5];
function plainRules(timestep) {
  const skip = Math.max(Math.round(HOLD / timestep), 1);
  return { skip, noise: 0.005, longest: Math.round(EPISODE / (skip * timestep)) };
}

function gymnasiumModels() {
  if (!hasModels) return [];
  return Object.entries(GYMNASIUM).map(([name, rules]) => ({ name: `gymnasium/${name}`, xml: readModel(name), rulesOf: () => rules }));
}

function dmControlModels() {
  if (!existsSync(DM_CONTROL)) {
    console.error(`Left out: dm_control's models, because there is no ${DM_CONTROL}. Set DM_CONTROL_DIR to its folder dm_control/suite.`);
    return [];
  }
  const readFile = (path) => readFileSync(join(DM_CONTROL, path));
  const files = readdirSync(DM_CONTROL).filter((file) => file.endsWith('.xml'));
  return files.sort().map((file) => ({ name: `dm_control/${basename(file, '.xml')}`, xml: readFile(file).toString(), readFile, rulesOf: plainRules }));
}

/** Each is `{ name, xml, readFile, rulesOf(timestep) }`. */
export const robotModels = () => [...gymnasiumModels(), ...dmControlModels()];
