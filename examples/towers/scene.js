import { Quat, World } from 'tautline';

/** Metres along the edge of a tower's box. */
const EDGE = 0.5;
/** Kilograms. */
const LIGHT = 10;
const [BLUE, TEAL, AMBER, RED] = [0x4aa8ff, 0x4fe0c0, 0xffb454, 0xf2553d];

const cube = (edge) => ({ type: 'box', size: [edge, edge, edge] });

export function createScene() {
  const world = new World({ ground: true });
  [10, 20, 40].forEach((count, i) => addTower(world, count, -11 + 4.5 * i));
  addLoad(world, { ratio: 100, edge: 2, x: 4 });
  addLoad(world, { ratio: 1000, edge: 3, x: 10 });
  addMissiles(world);
  return world;
}

function addTower(world, count, x) {
  for (let level = 0; level < count; level++) {
    const top = level === count - 1 && { name: `top of ${count}`, userData: { label: `${count} boxes` } };
    world.addBody({ shape: cube(EDGE), position: [x, (level + 0.5) * EDGE, 0], mass: LIGHT, color: level % 2 ? BLUE : TEAL, ...top });
  }
}

/** A heavy box on a light one. */
function addLoad(world, { ratio, edge, x }) {
  const below = 1.5;
  world.addBody({ shape: cube(below), position: [x, below / 2, 0], mass: LIGHT, color: TEAL });
  world.addBody({
    name: `load of ${ratio}`,
    shape: cube(edge),
    position: [x, below + edge / 2, 0],
    mass: ratio * LIGHT,
    color: RED,
    userData: { label: `${ratio.toLocaleString('en')}×` },
  });
}

/** A ball, a log and a mallet drop in, to be thrown. */
function addMissiles(world) {
  const common = { mass: 10 * LIGHT, restitution: 0.4, angularDamping: 1, color: AMBER };
  const quaternion = Quat.fromAxisAngle([0, 0, 1], 1.3);
  world.addBody({ ...common, name: 'ball', shape: { type: 'sphere', radius: 0.7 }, position: [-6, 9, 4] });
  world.addBody({ ...common, shape: { type: 'capsule', radius: 0.4, length: 1.6 }, position: [2, 10, 4], quaternion });
  world.addBody({
    ...common,
    shapes: [{ shape: { type: 'capsule', radius: 0.15, length: 2.2 } }, { shape: { type: 'box', size: [1.3, 0.7, 0.7] }, position: [0, 1.1] }],
    position: [7.5, 12, 4],
    quaternion,
  });
}
