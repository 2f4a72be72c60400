import { gridCloth, Vec3, World } from 'tautline';
import { NET, pieceOf } from '../lib/fabrics.js';
import { rod } from '../lib/rod.js';

/** Metres. The mouth is at z = 0, and the net lies behind it. */
const [WIDTH, HEIGHT, DEPTH] = [7.32, 2.44, 1.8];
const [LEFT, RIGHT] = [-WIDTH / 2, WIDTH / 2];
/** Metres between the net's particles. That is more than a ball is wide: the triangles between them stop it. */
const SPACING = 0.25;
/** The net's cords are longer than the frame by this factor, so that it hangs loose. */
const SLACK = 1.02;
const BALL = { shape: { type: 'sphere', radius: 0.11 }, mass: 0.43, restitution: 0.5, angularDamping: 5, color: 0xffd84a };
const [SHOT_TICKS, MOST_BALLS] = [50, 8];

const [ACROSS, DOWN, BACK] = [new Vec3(WIDTH, 0, 0), new Vec3(0, -HEIGHT, 0), new Vec3(0, 0, -DEPTH)];
export const PANELS = [
  { name: 'back', origin: [LEFT, HEIGHT, -DEPTH], across: ACROSS, down: DOWN },
  { name: 'roof', origin: [LEFT, HEIGHT, 0], across: ACROSS, down: BACK },
  { name: 'left', origin: [LEFT, HEIGHT, 0], across: BACK, down: DOWN },
  { name: 'right', origin: [RIGHT, HEIGHT, 0], across: BACK, down: DOWN },
];

/** `options` is `{ speed }`, in km/h, and is read at every shot. */
export function createScene(options) {
  const world = new World({ ground: true });
  addFrame(world);
  for (const panel of PANELS) addNet(world, panel);
  const balls = [];
  world.on('beforeTick', () => {
    if (world.tickCount % SHOT_TICKS !== 0) return;
    if (balls.length === MOST_BALLS) world.remove(balls.shift());
    balls.push(shoot(world, world.tickCount / SHOT_TICKS, options.speed / 3.6));
  });
  return world;
}

function addFrame(world) {
  const arch = (z, radius) => [...[LEFT, RIGHT].map((x) => rod([x, 0, z], [x, HEIGHT, z], radius)), rod([LEFT, HEIGHT, z], [RIGHT, HEIGHT, z], radius)];
  const stays = [LEFT, RIGHT].flatMap((x) => [0, HEIGHT].map((y) => rod([x, y, 0], [x, y, -DEPTH], 0.02)));
  world.addBody({ type: 'static', shapes: [...arch(0, 0.06), ...arch(-DEPTH, 0.02), ...stays], color: 0xffffff, group: 1 });
}

/** It is tied to the frame all round. */
function addNet(world, panel) {
  const [width, height] = [panel.across.length(), panel.down.length()];
  const [columns, rows] = [width, height].map((length) => Math.round(length / SPACING) + 1);
  const isEdge = (i) => i < columns || i >= (rows - 1) * columns || (i + 1) % columns < 2;
  const pinned = [...Array(columns * rows).keys()].filter(isEdge);
  const net = gridCloth(world, {
    ...pieceOf(NET, width * height),
    ...panel,
    columns,
    rows,
    pinned,
    radius: 0.01,
    shear: false,
    group: 1,
    userData: { material: panel.name },
  });
  for (const cord of net.constraints) Object.assign(cord, { restLength: SLACK * cord.restLength, slack: true });
}

/** From the penalty spot, at a different part of the goal each time. */
function shoot(world, number, speed) {
  const position = new Vec3(0, BALL.shape.radius, 11);
  const way = new Vec3(2.7 * Math.sin(2.4 * number + 0.5), 1.3 + 0.5 * Math.cos(1.7 * number), 0).sub(position);
  const seconds = way.length() / speed;
  return world.addBody({ ...BALL, position, velocity: way.scale(1 / seconds).sub(world.gravity.scale(seconds / 2)), userData: { number } });
}
