import { Quat, Vec3, World } from 'tautline';
import { addTruck } from './truck.js';

const PLANKS = 20;
/** Metres. The tension goes with span / sag, so a straight bridge would have no bound on it. */
const [SPAN, SAG, WIDTH, THICKNESS] = [10, 0.5, 2.4, 0.1];
/** Metres. */
const [BANK_HEIGHT, BANK_LENGTH] = [3, 3.6];
const WOODS = [0xc98f56, 0xb57a45, 0xd9a066];
const ACROSS = [0, 0, 1];

/** `options` is `{ tonnes, breakKilonewtons }`, and is read before every tick. */
export function createScene(options) {
  const world = new World({ ground: true });
  const bridge = world.addAssembly({ name: 'bridge' }, () => addBridge(world));
  const truck = addTruck(world, new Vec3(-SPAN / 2 - 1.5, BANK_HEIGHT, 0));
  world.on('beforeTick', () => {
    truck.mass = 1000 * options.tonnes;
    for (const hinge of bridge.joints) hinge.breakForce = 1000 * options.breakKilonewtons;
  });
  return world;
}

/** Newtons, in the hinge of the bridge that bears the most. */
export function greatestForce(world) {
  return Math.max(0, ...world.find('bridge').joints.map(({ force }) => force.length()));
}

function addBridge(world) {
  const [left, right] = [-1, 1].map((side) => addBank(world, side));
  const anchors = Array.from({ length: PLANKS + 1 }, (_, i) => {
    const along = (2 * i) / PLANKS - 1;
    return new Vec3((along * SPAN) / 2, BANK_HEIGHT - THICKNESS / 2 - SAG * (1 - along ** 2), 0);
  });
  const planks = anchors.slice(1).map((to, i) => addPlank(world, anchors[i], to, WOODS[i % WOODS.length]));
  const row = [left, ...planks, right];
  anchors.forEach((anchor, i) => world.addJoint(row[i], row[i + 1], { type: 'hinge', anchor, axis: ACROSS, damping: 50 }));
}

function addBank(world, side) {
  return world.addBody({
    type: 'static',
    shape: { type: 'box', size: [BANK_LENGTH, BANK_HEIGHT, 1.5 * WIDTH] },
    position: [(side * (SPAN + BANK_LENGTH)) / 2, BANK_HEIGHT / 2, 0],
    friction: 1,
    color: 0x8f9bb5,
  });
}

/** It has a kerb at each side. */
function addPlank(world, from, to, color) {
  const length = from.distanceTo(to) - 0.04;
  const kerbs = [-1, 1].map((side) => ({ shape: { type: 'box', size: [length, 0.12, 0.12] }, position: [0, THICKNESS / 2 + 0.06, side * (WIDTH / 2 - 0.06)] }));
  return world.addBody({
    shapes: [{ shape: { type: 'box', size: [length, THICKNESS, WIDTH] } }, ...kerbs],
    position: from.lerp(to, 0.5),
    quaternion: Quat.fromAxisAngle(ACROSS, Math.atan2(to.y - from.y, to.x - from.x)),
    mass: 20,
    friction: 1,
    color,
  });
}
