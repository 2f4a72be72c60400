// Gymnasium's models are not part of this project. They are read from the folder that MJCF_DIR names.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const FOLDER = process.env.MJCF_DIR ?? fileURLToPath(new URL('../../../shared/mjcf', import.meta.url));

export const hasModels = existsSync(FOLDER);

export const readModel = (name) => readFileSync(join(FOLDER, `${name}.xml`), 'utf8');

if (!hasModels) {
  if (process.env.MJCF_DIR) throw new Error(`MJCF_DIR is ${FOLDER}, and there is no such folder.`);
  const rule = '!'.repeat(100);
  process.stderr.write(
    `\n${rule}\nNOT COMPARED: Gymnasium's models, because there is no ${FOLDER}.\nSet MJCF_DIR to the folder gymnasium/envs/mujoco/assets of Gymnasium 1.x.\n${rule}\n\n`,
  );
}
