// Play in which things of every kind come and go, with as many alive at any time.
import { seededRandom } from '../bench/lib/random.mjs';

const SHAPES = [
  { type: 'sphere', radius: 0.3 },
  { type: 'box', size: [0.5, 0.4, 0.6] },
  { type: 'capsule', radius: 0.2, length: 0.4 },
];
const LIFE_TICKS = 120;

/** `library` is the main entry. Returns the world, and a function that plays one tick. */
export function startPlay(library, options) {
  const world = new library.World({ ground: true, ...options });
  const random = seededRandom(1);
  const alive = [];
  const somewhere = () => [random.between(-4, 4), random.between(2, 4), random.between(-4, 4)];
  const builders = [
    (name) => library.chain(world, { name, from: somewhere(), to: somewhere(), count: 10, pinned: 'none' }),
    (name) => library.gridCloth(world, { name, origin: somewhere(), columns: 6, rows: 6, pinned: 'top', tearForce: 40 }),
    (name) => library.ragdoll(world, { name, position: somewhere() }),
    (name) => library.softCube(world, { name, position: somewhere(), divisions: 1 }),
  ];
  world.on('contactBegin', () => {});
  world.on('sleep', () => {});

  function playTick() {
    const tick = world.tickCount;
    const born = [
      world.addBody({ name: `body ${tick}`, shape: SHAPES[tick % 3], position: somewhere(), mass: 1 }),
      world.addParticle({ position: somewhere() }),
    ];
    if (tick % 30 === 0) born.push(builders[(tick / 30) % 4](`thing ${tick}`));
    if (alive.push(born) > LIFE_TICKS) for (const thing of alive.shift()) world.remove(thing);
    world.raycast(somewhere(), [0, -1, 0]);
    world.step(1 / 60);
  }
  return { world, playTick };
}
