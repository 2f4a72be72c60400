// One scene with every feature, large enough to be shared among threads. Every engine must give the same bits for it.
import { chain, gridCloth, ragdoll, randomPile } from 'tautline';
import { Voxels } from 'tautline/streaming';
import { createThreadPool } from 'tautline/threads';
import { claimOf } from '../../src/threads/job-board';
import { everything } from './everything.js';

/** Renew it after a change to the simulation. It shows that engines agree, and the other tests that they are right. */
export const GOLDEN = '654fa856031b655d 4904 2954 41 23 6 20 6 4 8.996170219529152 8.673405499401824';

const EVENTS = ['contactBegin', 'contactEnd', 'sensorEnter', 'sensorExit', 'break', 'tear', 'sleep', 'wake'];
const SHAPES = [
  { type: 'sphere', radius: 0.25 },
  { type: 'box', size: [0.4, 0.45, 0.35] },
  { type: 'capsule', radius: 0.15, length: 0.2 },
];
const RING = {
  type: 'custom',
  bounds: { min: [-1, -0.25, -1], max: [1, 0.25, 1] },
  distance(x, y, z) {
    const out = Math.sqrt(x * x + z * z) - 0.75;
    return Math.sqrt(out * out + y * y) - 0.25;
  },
};

function addCrowd(world) {
  randomPile(world, { count: 2500, min: [30, -0.8, 0], max: [36, 1.5, 6], radius: [0.08, 0.14], restitution: 0.2 });
  const bodies = Array.from({ length: 900 }, (_, i) => {
    const position = [33 + 0.52 * (i % 15), -0.7 + 0.52 * Math.floor(i / 225), 6.4 + 0.52 * (Math.floor(i / 15) % 15)];
    return world.addBody({ shape: SHAPES[(i + Math.floor(i / 225)) % 3], position, mass: 1 + (i % 4), restitution: i % 7 ? 0 : 0.4, velocity: [0, 0, -1] });
  });
  world.addBody({ type: 'kinematic', shape: { type: 'box', size: [4, 1, 0.3] }, position: [31, -0.5, 7], angularVelocity: [0, 1, 0] });
  world.addBody({ type: 'static', sensor: true, shape: { type: 'sphere', radius: 1 }, position: [36, 1, 7] });
  world.addBody({ shape: SHAPES[1], position: [37, 3, 10], mass: 300 });
  ragdoll(world, { position: [35, 2, 9] });
  return bodies;
}

function addOddments(world) {
  world.addBody({
    type: 'static',
    shape: new Voxels({ size: 0.5, solid: (i, j, k) => j < (i + k) % 2, bounds: { min: [-2, -1, -2], max: [2, 1, 2] } }),
    position: [-20, 0, 0],
  });
  world.addBody({ shape: RING, mass: 4, inertia: [1.28, 2.44, 1.28], position: [-20, 1.2, 0] });
  world.addBody({ shape: SHAPES[2], position: [-20.7, 2, 0] });
  gridCloth(world, { origin: [-30, 5, 0], columns: 8, rows: 8, pinned: 'top', tearForce: 30 }).at(4, 7).mass = 20;
  chain(world, { from: [-35, 5, 0], to: [-33, 5, 0], breakForce: 200 }).last.mass = 100;
  return world.addBody({ name: 'sleeper', shape: SHAPES[1], position: [-40, -0.775, 0] });
}

function play(threads) {
  const world = everything({ threads, substeps: 'auto', iterations: 'auto', sleep: true, fixedDt: 1 / 60 });
  const counts = Object.fromEntries(EVENTS.map((name) => [name, 0]));
  for (const name of EVENTS) world.on(name, () => counts[name]++);
  const bodies = addCrowd(world);
  const sleeper = addOddments(world);
  const run = (frames) => Array.from({ length: frames }, () => world.step(1 / 50));
  run(30);
  const snapshot = world.snapshot();
  run(3);
  world.restore(snapshot);
  world.find('rope').length = 1.5;
  world.find('dog').walk(1);
  world.find('arm').reach([8.3, 1.6, -9.7]);
  world.grab(bodies[224].position.add([0, 9, 0]), [0, -1, 0]).moveTo([38, 3, 12]);
  for (const body of bodies.filter((_, i) => i % 50 === 0)) world.remove(body);
  run(15);
  sleeper.applyImpulse([0, 50, 0], [-40.1, -0.7, 0]);
  run(15);
  const silent = EVENTS.filter((name) => counts[name] === 0);
  if (silent.length > 0) throw new Error(`The scene fires no ${silent.join(', ')}.`);
  const distances = [world.raycast([33, 9, 3], [0.1, -1, 0]), world.shapeCast(SHAPES[1], [36, 9, 9], [0, -1, 0.1])].map((hit) => hit.distance);
  return [world.hash(), ...Object.values(counts), ...distances].join(' ');
}

/** Returns the result, and whether any part of the work was done by another thread than this. */
export async function playGolden(threads) {
  const pool = threads > 1 ? await createThreadPool(threads) : undefined;
  const { store, compareExchange } = Atomics;
  let partsLeft = 0;
  Atomics.store = (board, at, value) => {
    if (at >= claimOf(0)) partsLeft++;
    return store(board, at, value);
  };
  Atomics.compareExchange = (board, at, round, value) => {
    const found = compareExchange(board, at, round, value);
    if (found === round) partsLeft--;
    return found;
  };
  try {
    return { result: play(pool), wasShared: partsLeft > 0 };
  } finally {
    Object.assign(Atomics, { store, compareExchange });
    pool?.close();
  }
}
