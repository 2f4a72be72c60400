import { gridCloth, World } from 'tautline';
import { pieceOf, SILK } from '../lib/fabrics.js';
import { gustAt } from '../lib/gusts.js';
import { rod } from '../lib/rod.js';

/** Metres. */
const [WIDTH, HEIGHT, POLE] = [1.8, 1.2, 3.4];
const [COLUMNS, ROWS] = [31, 21];

/** `options` is `{ windSpeed }`, and is read before every tick. */
export function createScene(options) {
  const world = new World({ ground: true });
  const finial = { shape: { type: 'sphere', radius: 0.06 }, position: [0, POLE, 0] };
  world.addBody({ type: 'static', shapes: [rod([0, 0, 0], [0, POLE, 0], 0.03), finial], color: 0xe8edf7 });
  gridCloth(world, {
    ...pieceOf(SILK, WIDTH * HEIGHT),
    name: 'flag',
    columns: COLUMNS,
    rows: ROWS,
    origin: [0.04, POLE - 0.1, 0],
    across: [WIDTH, 0, 0],
    down: [0, -HEIGHT, 0],
    pinned: Array.from({ length: ROWS }, (_, row) => row * COLUMNS),
    selfCollision: true,
    userData: { material: 'silk' },
  });
  world.on('beforeTick', () => (world.wind = gustAt(world.time, options.windSpeed)));
  return world;
}
