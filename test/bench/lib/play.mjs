// Play in which things of every kind come and go, with as many alive at any time.
import { seededRandom } from './random.mjs';

const SHAPES = [
  { type: 'sphere', radius: 0.3 },
  { type: 'box', size: [0.5, 0.4, 0.6] },
  { type: 'capsule', radius: 0.2, length: 0.4 },
];
const LIFE_TICKS = 120;
/** Metres between the centres of parts, which is more than any two reach. */
const ROOM = 1;

const placesOf = (thing) => (thing.particles ? [...thing.particles, ...thing.bodies] : [thing]).map(({ position }) => position);

/** Removes what is in the way of a new thing, where either is an assembly. */
function makeRoom(world, born, others) {
  const places = placesOf(born);
  for (const other of others) {
    if (other === born || other.removed || !(born.particles || other.particles)) continue;
    if (!placesOf(other).some((place) => places.some((own) => own.distanceTo(place) < ROOM))) continue;
    world.remove(born.particles ? other : born);
    if (born.removed) return;
  }
}

/**
 * `library` is the main entry. Returns the world, and a function that plays one tick.
 * Unless it `makesRoom`, things are made inside each other.
 */
export function startPlay(library, { makesRoom }) {
  const world = new library.World({ ground: true });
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
    if (alive.push(born) > LIFE_TICKS) for (const thing of alive.shift()) if (!thing.removed) world.remove(thing);
    for (const thing of born) if (makesRoom && !thing.removed) makeRoom(world, thing, alive.flat());
    world.raycast(somewhere(), [0, -1, 0]);
    world.step(1 / 60);
  }
  return { world, playTick };
}
