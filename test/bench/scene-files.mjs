// How the time to load a scene grows with its objects, for each way of writing one.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import process from 'node:process';
import { loadScene } from '../../dist/scene/index.js';
import { median, times } from './lib/math.mjs';
import { startStopwatch } from './lib/stopwatch.mjs';

const COUNTS = [10_000, 30_000, 100_000];
const REPEATS = Number(process.env.REPEATS ?? 3);
const WARM_UP_COUNT = 5000;

const placeOf = (i, y) => [i % 200, y, Math.floor(i / 200)];

/** A quarter are bodies, half are particles, and a quarter are constraints that find them by name. */
const dataOf = (count) => ({
  bodies: times(count / 4, (i) => ({ name: `b${i}`, shape: { type: 'box', size: [0.5, 0.5, 0.5] }, position: placeOf(i, 0) })),
  particles: times(count / 2, (i) => ({ name: `p${i}`, position: placeOf(i, 2), mass: 2 })),
  constraints: times(count / 4, (i) => ({ a: `b${i}`, b: `p${i}` })),
});

const fields = (item) => Object.entries(item).map(([key, value]) => `${key}: ${inline(value)}`);
const inline = (value) => (Array.isArray(value) ? `[${value.join(', ')}]` : typeof value === 'object' ? `{ ${fields(value).join(', ')} }` : value);
const yaml = (data, write) =>
  Object.entries(data)
    .map(([key, items]) => `${key}:\n${items.map((item, i) => `  - ${write(item, i)}\n`).join('')}`)
    .join('');

const STYLES = {
  'YAML, an object a line': (data) => yaml(data, inline),
  'YAML, an option a line': (data) => yaml(data, (item) => fields(item).join('\n    ')),
  'YAML, each object merging an anchor': (data) => yaml(data, (item, i) => `&a${i} ${inline(i % 2 === 0 ? item : { '<<': `*a${i - 1}`, ...item })}`),
  'JSON from a program': (data) => JSON.stringify(data),
  'JSON with a comment': (data) => `// By hand\n${JSON.stringify(data)}`,
};

function measure(style, count) {
  loadScene(STYLES[style](dataOf(WARM_UP_COUNT))).dispose();
  const text = STYLES[style](dataOf(count));
  const elapsed = startStopwatch();
  const { bodies, particles, constraints } = loadScene(text);
  const ms = elapsed();
  if (bodies.length + particles.length + constraints.length !== count) throw new Error(`${style}: objects are missing.`);
  return { ms, megabytes: process.resourceUsage().maxRSS / 1000 };
}

async function measureInNewProcess(style, count) {
  const child = fork(new URL(import.meta.url), [style, String(count)]);
  const [[result]] = await Promise.all([once(child, 'message'), once(child, 'exit')]);
  return result;
}

if (process.send) {
  process.send(measure(process.argv[2], Number(process.argv[3])), () => process.disconnect());
} else {
  console.log(`| file | ${COUNTS.map((count) => `ms for ${count}`).join(' | ')} | time per object, most / fewest | peak MB |`);
  console.log(`|${' --- |'.repeat(COUNTS.length + 3)}`);
  for (const style of Object.keys(STYLES)) {
    const runs = COUNTS.map(() => []);
    for (let repeat = 0; repeat < REPEATS; repeat++) for (const [i, count] of COUNTS.entries()) runs[i].push(await measureInNewProcess(style, count));
    const ms = runs.map((results) => median(results.map((result) => result.ms)));
    const growth = ms.at(-1) / COUNTS.at(-1) / (ms[0] / COUNTS[0]);
    const peak = median(runs.at(-1).map(({ megabytes }) => megabytes));
    console.log(`| ${[style, ...ms.map((time) => time.toFixed(0)), growth.toFixed(2), peak.toFixed(0)].join(' | ')} |`);
  }
}
