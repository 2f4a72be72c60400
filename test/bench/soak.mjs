// An hour of simulated play with constant adding and removing. It fails if memory goes on growing.
// With --crowded, things are made inside each other. It runs without the JIT, whose code is on the heap and keeps coming for hours.
import { getHeapStatistics } from 'node:v8';
import { parseArgs } from 'node:util';
import * as library from '../../dist/index.js';
import { startPlay } from './lib/play.mjs';

const TICKS_A_MINUTE = 3600;
/** The kernel keeps room for the busiest tick so far, and a longer run meets a rarer one. A leak of 4 bytes a tick is more than this. */
const MOST_GROWTH = 0.1;

const { crowded } = parseArgs({ options: { crowded: { type: 'boolean' } } }).values;
const { world, playTick } = startPlay(library, { makesRoom: !crowded });
const totals = [];
console.log('| Minute | Kernel, MB | JavaScript heap, MB |\n| --- | --- | --- |');
for (let minute = 10; minute <= 60; minute += 10) {
  while (world.tickCount < minute * TICKS_A_MINUTE) playTick();
  await new Promise(setImmediate);
  globalThis.gc();
  const sizes = [world.memoryBytes, getHeapStatistics().used_heap_size];
  totals.push(sizes[0] + sizes[1]);
  console.log(`| ${minute} | ${sizes.map((bytes) => (bytes / 1e6).toFixed(2)).join(' | ')} |`);
}
if (totals.at(-1) > (1 + MOST_GROWTH) * totals[0]) throw new Error('Memory has grown.');
