// Prints an episode as JavaScript gives it, with no subprocess between. Its plan comes on standard input.
import { readFileSync } from 'node:fs';
import { makeEnv } from '../../../dist/rl/index.js';

const { task, model, options, seed, actions } = JSON.parse(readFileSync(0, 'utf8'));
const env = makeEnv(task, model ? { ...options, model: readFileSync(model) } : options);
const results = [env.reset({ seed: BigInt(seed) }), ...actions.map((action) => env.step(action)), env.reset()];
console.log(JSON.stringify(results, (_, value) => (value instanceof Float64Array ? [...value] : value)));
