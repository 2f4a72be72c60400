// What the two commands do.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { makeEnv } from 'tautline/rl';
import { evaluate, learn } from '../learn.js';
import { zeroPolicy } from '../policy.js';
import { createPool } from '../pool.js';
import { createProgress, describeRow, describeScore, plot } from './display.js';
import { assertFits, curvePathOf, writeRun } from './files.js';

const WORKER = fileURLToPath(new URL('../worker.js', import.meta.url));

/** Calls `use(play, zeroPolicy)`, and then ends the workers. */
async function withWorkers({ task, model, workers }, use) {
  const options = model ? { model: readFileSync(model) } : {};
  // A bad model fails here, once, and not in every worker.
  const env = makeEnv(task, options);
  for (const warning of env.robot?.warnings ?? []) console.error(`warning: ${warning}`);
  const start = zeroPolicy(env);
  env.close();
  const pool = createPool(WORKER, workers, task, options);
  try {
    return await use(pool.play, start);
  } finally {
    await pool.close();
  }
}

/** Returns whether it reached the target. */
export function train(run, settings) {
  const { task, output, episodes, minutes, steps: mostSteps = Infinity } = run;
  return withWorkers(run, async (play, start) => {
    const began = performance.now();
    const progress = createProgress();
    const curve = [];
    let best, isSolved, now;
    try {
      for await (const state of learn(start, play, settings)) {
        const { iteration, steps, restarts, score } = state;
        ({ best, isSolved } = state);
        now = { iteration, steps, seconds: Math.round((performance.now() - began) / 100) / 10, restarts };
        if (score) {
          curve.push({ ...now, mean: score.mean, deviation: score.deviation, least: score.least });
          writeRun(output, { task, settings, best, curve });
        }
        const share = Math.max(now.seconds / (60 * minutes), steps / mostSteps);
        progress.show(Math.min(share, 1), describeRow(now, curve.at(-1).mean), score !== undefined);
        if (share >= 1) break;
      }
    } finally {
      progress.stop();
    }
    if (curve.length > 1) console.log(plot(curve));
    const outcome = settings.target === Infinity ? 'Stopped' : `${isSolved ? 'Reached' : 'Stopped short of'} ${settings.target}`;
    console.log(`${outcome} after ${now.steps.toLocaleString('en')} steps and ${now.seconds} s. Wrote ${output} and ${curvePathOf(output)}.`);
    console.log(describeScore(task, await evaluate(best.policy, play, episodes)));
    return isSolved;
  });
}

export function scoreSaved(run, policy) {
  return withWorkers(run, async (play, blank) => {
    assertFits(policy, blank, run.path);
    console.log(describeScore(run.task, await evaluate(policy, play, run.episodes)));
  });
}
