import { World as Entities } from 'miniplex';
import { Vec3, World } from 'tautline';
import { BinIndex } from 'tautline/streaming';
import { createStore } from './store.js';
import { BIN, BLOCK, createVoxels, HIGHEST, LOWEST } from './terrain.js';

/** Metres and kilograms. The ball is big enough to climb a step of one block. */
const [RADIUS, MASS] = [1, 100];
/** Newtons, and newton-metres. */
const [PUSH, TORQUE] = [5 * MASS, 10 * MASS * RADIUS];
/** Metres per second. */
const JUMP = 6;
/** Metres. A prop that is further than this from where it was made is worth saving. */
const DISTURBED = 0.03;
const UP = new Vec3(0, 1, 0);

/** Returns `{ world, voxels, bins, entities }`. `controls` is `{ tour, direction, jump }`, and is read before every tick. */
export function createScene(controls) {
  const world = new World();
  const voxels = createVoxels();
  const entities = new Entities();
  const undisturbed = entities.with('body').without('disturbed');
  world.addBody({ type: 'static', shape: voxels, friction: 1 });
  const ball = world.addBody({
    name: 'ball',
    shape: { type: 'sphere', radius: RADIUS },
    position: [0, 2.5, 0],
    mass: MASS,
    friction: 1.5,
    angularDamping: 5,
    color: 0xf2553d,
  });

  world.on('beforeTick', () => drive(ball, controls.tour ? tour(ball, undisturbed) : controls));
  world.on('afterTick', () => {
    for (const entity of undisturbed) if (entity.body.position.distanceTo(entity.pose.position) > DISTURBED) entities.addComponent(entity, 'disturbed', true);
  });

  const bins = new BinIndex(world, { size: BIN, hysteresis: 0.5, store: createStore(entities) });
  bins.addFocus(ball, 1);
  return { world, voxels, bins, entities };
}

function drive(ball, { direction, jump }) {
  const heading = Vec3.from(direction);
  ball.applyForce(heading.scale(PUSH));
  ball.applyTorque(UP.cross(heading).scale(TORQUE));
  const stands = ball.contactForce.y > MASS && ball.velocity.y < JUMP / 2;
  if (jump && stands) ball.applyImpulse(UP.scale(MASS * JUMP));
}

/** Heads east by way of the nearest prop that still stands, and jumps when it is held up. */
function tour({ position, velocity, angularVelocity }, undisturbed) {
  const offsets = undisturbed.entities.map(({ body }) => body.position.sub(position)).filter(({ x, z }) => x > Math.abs(z) / 2);
  const [{ x, z } = { x: 1, z: 0 }] = offsets.sort((a, b) => a.length() - b.length());
  return { direction: new Vec3(x, 0, z).normalize(), jump: velocity.length() < 0.1 && angularVelocity.length() > 1 };
}

/** Digs out the block that a ray meets, or builds one on the face that it meets. */
export function edit({ world, voxels, bins }, { origin, direction }, builds) {
  const hit = world.raycast(origin, direction, { maxDistance: 200 });
  if (!hit?.part) return;
  const block = builds ? hit.normal.add(hit.part).toArray().map(Math.round) : hit.part;
  const centre = block.map((index) => (index + 0.5) * BLOCK);
  // Elsewhere, a block could bury a prop that is not there to be found.
  const isLoaded = bins.loadedBins.some((bin) => bin.every((index, axis) => index === Math.floor(centre[axis] / BIN)));
  // A little under a block, so that what only touches it does not count.
  const room = { type: 'box', size: [0.95 * BLOCK, 0.95 * BLOCK, 0.95 * BLOCK] };
  if (!isLoaded || block[1] < LOWEST || block[1] > HIGHEST || (builds && world.overlap(room, centre).length > 0)) return;
  voxels.set(...block, builds);
}
