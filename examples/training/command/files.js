// The files of a run: a policy as JSON, and a learning curve as CSV.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { TASKS } from '../tasks.js';

/** By way of another name, so that an interrupted run leaves a whole file. */
function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.part`, text);
  renameSync(`${path}.part`, path);
}

export const curvePathOf = (path) => path.replace(/\.json$/, '.csv');

export function writeRun(path, { task, settings, best: { steps, policy }, curve }) {
  write(path, `${JSON.stringify({ task, settings, steps, policy })}\n`);
  write(curvePathOf(path), stringify(curve, { header: true }));
}

export function readPolicyFile(path) {
  const text = readFileSync(path, 'utf8');
  let file;
  try {
    file = JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch (cause) {
    throw new Error(`${path} is not JSON: ${cause.message}`, { cause });
  }
  if (!Object.hasOwn(TASKS, file?.task)) throw new Error(`${path}: "task" must be one of ${Object.keys(TASKS).join(', ')}.`);
  return file;
}

/** Throws unless the policy has the sizes of `blank`. */
export function assertFits(policy, blank, path) {
  const [rows, columns] = [blank.weights.length, blank.mean.length];
  const isRow = (row) => Array.isArray(row) && row.length === columns && row.every(Number.isFinite);
  for (const key of ['mean', 'scale'])
    if (!isRow(policy?.[key])) throw new Error(`${path}: policy.${key} must be ${columns} numbers, for this task and model.`);
  if (!Array.isArray(policy.weights) || policy.weights.length !== rows || !policy.weights.every(isRow))
    throw new Error(`${path}: policy.weights must be ${rows} rows of ${columns} numbers, for this task and model.`);
}
