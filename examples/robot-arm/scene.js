import { Quat, robotArm, Vec3, World } from 'tautline';

/** Newton-metres, for each motor at the start. */
export const MAX_EFFORT = 100;
/** Metres above the ground. */
export const TARGET_HEIGHT = 0.16;
/** Metres from the base: the ring in which the target stays. */
const [NEAREST, FARTHEST] = [0.35, 0.98];
/** Metres per second. A target that jumped would have the arm bat things out of sight. */
const TARGET_SPEED = 2.5;
const BLOCK = 0.09;
const BLOCK_COLORS = [0xff6b6b, 0x5ad1a5, 0x5aa9ff, 0xc58bff];

/** `command` is `{ point, maxEffort }`, and is read before every tick. Until it has a point, the arm sweeps to and fro. */
export function createScene(command) {
  const world = new World({ ground: true });
  const arm = robotArm(world, { name: 'arm', color: 0xffb454 });
  for (const [label, color] of Object.entries({ base: 0x6b7794, turret: 0x8f9bb5, forearm: 0xe8edf7, hand: 0x8f9bb5 })) arm.part(label).color = color;
  const target = world.addBody({
    name: 'target',
    type: 'kinematic',
    sensor: true,
    shape: { type: 'sphere', radius: 0.02 },
    position: [0.6, 0.7, 0],
    color: 0xff3b6b,
  });

  world.on('beforeTick', (dt) => {
    const way = withinReach(command.point ?? sweep(world.time)).sub(target.position);
    const next = target.position.add(way.scale(Math.min(1, (TARGET_SPEED * dt) / way.length())));
    target.moveTo(next);
    arm.reach(next);
    for (const { motor } of arm.joints) motor.maxEffort = command.maxEffort;
  });

  for (let i = 0; i < 9; i++) addStack(world, 0.6 + 0.64 * i, 3 + (i % 3));
  return world;
}

function sweep(time) {
  const angle = 1.3 * (1 - Math.cos(0.8 * time));
  return { x: 0.8 * Math.cos(angle), z: 0.8 * Math.sin(angle) };
}

function withinReach({ x, z }) {
  const distance = Math.min(Math.max(Math.hypot(x, z), NEAREST), FARTHEST);
  const angle = Math.atan2(z, x);
  return new Vec3(distance * Math.cos(angle), TARGET_HEIGHT, distance * Math.sin(angle));
}

function addStack(world, angle, count) {
  for (let level = 0; level < count; level++) {
    world.addBody({
      shape: { type: 'box', size: [BLOCK, BLOCK, BLOCK] },
      position: [0.76 * Math.cos(angle), (level + 0.5) * BLOCK, 0.76 * Math.sin(angle)],
      quaternion: Quat.fromAxisAngle([0, 1, 0], 0.2 * level - angle),
      mass: 0.4,
      color: BLOCK_COLORS[world.bodies.length % BLOCK_COLORS.length],
    });
  }
}
