import { quadruped, World } from 'tautline';

const BALLS = 40;
const BALL_COLORS = [0xff6b6b, 0x5ad1a5, 0x5aa9ff, 0xc58bff];
/** Radians. Steps of it spread points evenly over a disc. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** `gait` is `{ speed, turnRate }`, and is read before every tick. */
export function createScene(gait) {
  const world = new World({ ground: { friction: 1 } });
  const dog = quadruped(world, { color: 0xffb454 });
  dog.torso.name = 'torso';
  for (const leg of ['frontLeft', 'frontRight', 'rearLeft', 'rearRight']) {
    dog.part(`${leg}Thigh`).color = 0xe8edf7;
    dog.part(`${leg}Shin`).color = 0x2a2f3d;
  }
  addHead(world, dog.torso);
  world.on('beforeTick', () => dog.walk(gait.speed, gait.turnRate));
  addBalls(world);
  return world;
}

/** It shows which way is forward. */
function addHead(world, torso) {
  const head = world.addBody({ shape: { type: 'box', size: [0.16, 0.09, 0.12] }, position: torso.localToWorld([0.33, 0.1, 0]), mass: 0.2, color: 0xe8edf7 });
  world.addJoint(torso, head, { type: 'fixed' });
}

/** Light enough to kick aside, since the gait senses nothing. */
function addBalls(world) {
  for (let i = 1; i <= BALLS; i++) {
    const [distance, radius] = [0.8 * Math.sqrt(i), 0.07 + 0.015 * (i % 3)];
    world.addBody({
      shape: { type: 'sphere', radius },
      position: [distance * Math.cos(i * GOLDEN_ANGLE), radius, distance * Math.sin(i * GOLDEN_ANGLE)],
      mass: 0.1,
      friction: 0.1,
      angularDamping: 2,
      color: BALL_COLORS[i % BALL_COLORS.length],
    });
  }
}
