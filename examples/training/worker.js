// Plays episodes for a pool, in Node or in a browser.
import { makeEnv } from 'tautline/rl';
import workerpool from 'workerpool';
import { rollout } from './policy.js';

let env;

workerpool.worker({ play: (task, options, episode) => rollout((env ??= makeEnv(task, options)), episode) });
