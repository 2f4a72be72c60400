import { chain, Vec3, World } from 'tautline';

const BRICK = new Vec3(0.4, 0.3, 0.8);
const [COLUMNS, ROWS] = [10, 14];
const BRICK_COLORS = [0xd9583b, 0xe8764a, 0xc44a36, 0xef9460, 0xd1663f];
/** The tip of the jib. */
const HOOK = new Vec3(-0.5, 9, 0);
/** Metres, and radians from the vertical at the start. */
const [CHAIN_LENGTH, BALL_RADIUS, SWING] = [6, 0.8, 1.15];

export function createScene() {
  const world = new World({ ground: true });
  addWall(world);
  addBall(world, addCrane(world));
  return world;
}

/** In a running bond: every other row begins and ends with half a brick. */
function addWall(world) {
  for (let row = 0; row < ROWS; row++) {
    for (let column = row % 2 ? -0.5 : 0; column < COLUMNS; column++) {
      const [from, to] = [Math.max(column, 0), Math.min(column + 1, COLUMNS)];
      world.addBody({
        shape: { type: 'box', size: [BRICK.x, BRICK.y, (to - from) * BRICK.z] },
        position: [0, (row + 0.5) * BRICK.y, ((from + to - COLUMNS) / 2) * BRICK.z],
        color: BRICK_COLORS[(world.bodies.length ** 2 % 13) % BRICK_COLORS.length],
      });
    }
  }
}

function addCrane(world) {
  const reach = 6.5;
  return world.addBody({
    type: 'static',
    position: HOOK,
    color: 0xffb454,
    shapes: [
      { shape: { type: 'box', size: [0.35, 0.35, reach + 2] }, position: [0, 0.175, -reach / 2 - 0.5] },
      { shape: { type: 'box', size: [0.4, HOOK.y, 0.4] }, position: [0, -HOOK.y / 2, -reach] },
    ],
  });
}

function addBall(world, crane) {
  const outward = new Vec3(-Math.sin(SWING), -Math.cos(SWING), 0);
  const ball = world.addBody({
    name: 'ball',
    shape: { type: 'sphere', radius: BALL_RADIUS },
    position: HOOK.add(outward.scale(CHAIN_LENGTH + BALL_RADIUS)),
    mass: 4000,
    color: 0x8f9bb5,
  });
  chain(world, { from: { body: crane }, to: { body: ball, anchor: outward.scale(-BALL_RADIUS) }, count: 25, mass: 40, color: 0xe8edf7 });
}
