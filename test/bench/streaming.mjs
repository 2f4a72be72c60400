// A focus crosses 20 km of a world of 1,000,000 stored objects, and goes as far to and fro in one of 10,000 at the same density.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import process from 'node:process';
import { getHeapStatistics } from 'node:v8';
import { World } from '../../dist/index.js';
import { BinIndex } from '../../dist/streaming/index.js';
import { largest, median, times } from './lib/math.mjs';
import { seededRandom } from './lib/random.mjs';
import { startStopwatch } from './lib/stopwatch.mjs';

const COUNTS = [10_000, 1_000_000];
const REPEATS = 3;
const DISTANCE = 20_000;
/** Metres a tick: 30 m/s. */
const STRIDE = 0.5;
const SIZE = 16;
const RADIUS = 3;
/** The objects cover a strip this many bins wide, with this many to a bin. A million then reach for 40 km. */
const ROWS = 16;
const PER_BIN = 25;
const SHAPES = [
  { type: 'box', size: [1, 1, 1] },
  { type: 'sphere', radius: 0.5 },
  { type: 'capsule', radius: 0.3, length: 0.4 },
];
/** Position, quaternion, velocity and angular velocity. */
const NUMBERS = 13;
const NONE = -1;

/** Keeps everything in typed arrays, outside the heap that is measured. The ids of each bin are a linked list. */
class StripStore {
  constructor(count) {
    this.columns = count / (ROWS * PER_BIN);
    this.states = new Float64Array(NUMBERS * count);
    this.firsts = new Int32Array(this.columns * ROWS).fill(NONE);
    this.nexts = new Int32Array(count);
    this.homes = new Int32Array(count);
    const random = seededRandom(1);
    for (let id = 0; id < count; id++) {
      const home = Math.floor(id / PER_BIN);
      const along = (bin, place) => SIZE * (bin + (place + random.between(0.3, 0.7)) / 5);
      this.states.set([along(Math.floor(home / ROWS), id % 5), 0.5, along(home % ROWS, Math.floor(id / 5) % 5), 0, 0, 0, 1], NUMBERS * id);
      this.link(id, home);
    }
  }

  list([i, j, k]) {
    const ids = [];
    if (j !== 0 || i < 0 || i >= this.columns || k < 0 || k >= ROWS) return ids;
    for (let id = this.firsts[i * ROWS + k]; id !== NONE; id = this.nexts[id]) ids.push(id);
    return ids;
  }

  create(id, world) {
    const read = (from, to) => this.states.subarray(NUMBERS * id + from, NUMBERS * id + to);
    return world.addBody({ shape: SHAPES[id % 3], position: read(0, 3), quaternion: read(3, 7), velocity: read(7, 10), angularVelocity: read(10, 13) });
  }

  save(id, { position, quaternion, velocity, angularVelocity }, [i, , k]) {
    this.states.set([...position.toArray(), ...quaternion.toArray(), ...velocity.toArray(), ...angularVelocity.toArray()], NUMBERS * id);
    const home = this.homes[id];
    if (home === i * ROWS + k) return;
    if (this.firsts[home] === id) this.firsts[home] = this.nexts[id];
    for (let other = this.firsts[home]; other !== NONE; other = this.nexts[other]) if (this.nexts[other] === id) this.nexts[other] = this.nexts[id];
    this.link(id, i * ROWS + k);
  }

  link(id, home) {
    this.homes[id] = home;
    this.nexts[id] = this.firsts[home];
    this.firsts[home] = id;
  }
}

function heapBytes() {
  globalThis.gc();
  return getHeapStatistics().used_heap_size;
}

function walk(count) {
  const store = new StripStore(count);
  const ticks = new Float64Array(DISTANCE / STRIDE);
  const before = heapBytes();
  const world = new World({ ground: true });
  const bins = new BinIndex(world, { size: SIZE, store });
  bins.on('error', ({ error }) => {
    throw error;
  });
  // The focus turns before it sees the end of the strip.
  const start = SIZE * (RADIUS + 1);
  const leg = SIZE * store.columns - 2 * start;
  const focus = bins.addFocus([start, 1, (SIZE * ROWS) / 2], RADIUS);
  const moveTo = (metres) => focus.moveTo([start + leg - Math.abs((metres % (2 * leg)) - leg), 1, (SIZE * ROWS) / 2]);
  const warmUp = 2000;
  let early = 0;
  for (let metres = 0; metres < warmUp; metres += STRIDE) {
    // A forced collection throws compiled code away, so it comes well before the timing.
    if (metres === warmUp / 2) early = heapBytes() - before + world.memoryBytes;
    moveTo(metres);
    world.tick();
  }
  let loaded = 0;
  for (let i = 0; i < ticks.length; i++) {
    moveTo(warmUp + STRIDE * i);
    const elapsed = startStopwatch();
    world.tick();
    ticks[i] = elapsed();
    loaded += world.bodies.length / ticks.length;
  }
  const late = heapBytes() - before + world.memoryBytes;
  return { ticks: [...ticks], loaded, early, late };
}

async function walkInNewProcess(count) {
  const child = fork(new URL(import.meta.url), [String(count)], { execArgv: ['--expose-gc'] });
  const [[result]] = await Promise.all([once(child, 'message'), once(child, 'exit')]);
  return result;
}

function summarise(runs) {
  // Every repeat does the same work in the same tick, so the least of them leaves out what the machine and the collector add.
  const own = runs[0].ticks.map((_, i) => Math.min(...runs.map(({ ticks }) => ticks[i])));
  const middle = (read) => median(runs.map(read));
  return {
    loaded: runs[0].loaded,
    ms: middle(({ ticks }) => median(ticks)),
    worst: largest(own) / median(own),
    rawWorst: middle(({ ticks }) => largest(ticks) / median(ticks)),
    early: middle(({ early }) => early),
    late: middle(({ late }) => late),
  };
}

if (process.send) {
  process.send(walk(Number(process.argv[2])), () => process.disconnect());
} else {
  const runs = times(COUNTS.length, () => []);
  for (let repeat = 0; repeat < REPEATS; repeat++) for (const [i, count] of COUNTS.entries()) runs[i].push(await walkInNewProcess(count));
  const rows = runs.map(summarise);
  const megabytes = (bytes) => (bytes / 1e6).toFixed(2);
  console.log('| stored | loaded | ms a tick | worst / median | in one run | MB at the start | MB after 20 km |\n| --- | --- | --- | --- | --- | --- | --- |');
  rows.forEach(({ loaded, ms, worst, rawWorst, early, late }, i) => {
    console.log(`| ${[COUNTS[i], Math.round(loaded), ms.toFixed(3), worst.toFixed(1), rawWorst.toFixed(1), megabytes(early), megabytes(late)].join(' | ')} |`);
  });
  const [small, large] = rows;
  console.log(
    `\nA hundred times as many take ${(large.ms / small.ms).toFixed(2)} times the time, and ${(large.late / small.late).toFixed(2)} times the memory.`,
  );
}
