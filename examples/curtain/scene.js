import { gridCloth, World } from 'tautline';
import { CANVAS, pieceOf } from '../lib/fabrics.js';
import { gustAt } from '../lib/gusts.js';
import { rod } from '../lib/rod.js';

/** Metres. */
const [WIDTH, HEIGHT, RAIL] = [3, 2.1, 2.45];
const [COLUMNS, ROWS] = [37, 26];
/** Columns from one hook to the next. */
const PLEAT = 4;
/** The share of its width to which the hooks gather it. */
const GATHER = 0.85;

/** `options` is `{ tearForce }`, and is read before every tick. */
export function createScene(options) {
  const world = new World({ ground: true });
  const posts = [-1.45, 1.45].map((x) => rod([x, 0, 0], [x, RAIL, 0], 0.035));
  world.addBody({ type: 'static', shapes: [...posts, rod([-1.55, RAIL, 0], [1.55, RAIL, 0], 0.03)], color: 0xc98f56 });
  const curtain = gridCloth(world, {
    ...pieceOf(CANVAS, WIDTH * HEIGHT),
    name: 'curtain',
    columns: COLUMNS,
    rows: ROWS,
    origin: [-WIDTH / 2, RAIL - 0.04, 0],
    across: [WIDTH, 0, 0],
    down: [0, -HEIGHT, 0],
    radius: 0.01,
    pinned: Array.from({ length: (COLUMNS - 1) / PLEAT + 1 }, (_, hook) => hook * PLEAT),
    userData: { material: 'canvas' },
  });
  pleat(curtain);
  world.on('beforeTick', () => {
    curtain.tearForce = options.tearForce;
    world.wind = gustAt(world.time, 0.6, Math.PI / 2);
  });
  return world;
}

/** Folds it in a zigzag, which keeps the length of every thread. */
function pleat(curtain) {
  const depth = (WIDTH / (COLUMNS - 1)) * Math.sqrt(1 - GATHER ** 2);
  curtain.particles.forEach((particle, i) => {
    const { x, y } = particle.position;
    const place = (i % COLUMNS) % PLEAT;
    particle.position = [GATHER * x, y, depth * Math.min(place, PLEAT - place)];
  });
}

/** Does what a pointer would: takes hold near the middle, pulls for two seconds, and lets go. */
export function rip(world) {
  const grab = world.grab([-0.2, 1.6, 2], [0, 0, -1], { radius: 0.1 });
  if (!grab) return;
  const [from, start] = [grab.point, world.time];
  const stop = world.on('beforeTick', () => {
    const seconds = world.time - start;
    grab.moveTo(from.add([0.5 * seconds, -0.6 * seconds, 0.4 * seconds]));
    if (seconds < 2) return;
    grab.release();
    stop();
  });
}
