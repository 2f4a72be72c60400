import { Quat, Vec3, World } from 'tautline';
import { addRope, MANILA } from '../lib/cordage.js';
import { rod } from '../lib/rod.js';

const SLATS = 20;
/** Metres. */
const [SPAN, WIDTH, BANK, RAIL] = [8, 1.1, 3, 0.9];
/** Metres. The hand ropes are the shorter, so that they take a share of the deck's weight. */
const [FOOT_ROPE, HAND_ROPE] = [1.012 * SPAN, 1.007 * SPAN];
/** Manila of half the thickness. */
const CORD = { ...MANILA, radius: 0.01, weight: 0.28, stretching: 2.5e5, bending: 0.03 };
/** The parts of the bridge are lashed together, and do not collide with each other. */
const BRIDGE = { group: 1 };
const WOODS = [0xc98f56, 0xb57a45, 0xd9a066];

/** `options` is `{ kilograms }`, and is read before every tick. */
export function createScene(options) {
  const world = new World({ ground: true });
  for (const end of [-1, 1]) addBank(world, end);
  const footRopes = [1, -1].map((side) => {
    const foot = addSpan(world, FOOT_ROPE, BANK - 0.05, (side * WIDTH) / 2);
    const hand = addSpan(world, HAND_ROPE, BANK + RAIL, side * (WIDTH / 2 + 0.1));
    for (let i = 3; i < 2 * SLATS; i += 4) {
      const [from, to] = [hand.particles[i], foot.particles[i]];
      addRope(world, CORD, { ...BRIDGE, from, to, length: from.position.distanceTo(to.position), count: 4 });
    }
    return foot;
  });
  for (let i = 0; i < SLATS; i++) {
    const corners = footRopes.flatMap(({ particles }) => particles.slice(2 * i + 1, 2 * i + 3));
    addSlat(world, corners, WOODS[i % WOODS.length]);
  }
  addBoulder(world, options);
  return world;
}

/** Cuts the next of the four long ropes, between the two middle slats. */
export function cutRope(world) {
  const rope = world.assemblies.find(({ userData }) => userData?.whole);
  if (!rope) return;
  rope.userData.whole = false;
  world.remove(rope.constraints[SLATS]);
}

function addBank(world, end) {
  const x = (end * SPAN) / 2;
  world.addBody({ type: 'static', shape: { type: 'box', size: [3, BANK, 3] }, position: [x + 1.5 * end, BANK / 2, 0], friction: 1, color: 0x8f9bb5 });
  const posts = [-1, 1].map((side) => side * (WIDTH / 2 + 0.1)).map((z) => rod([x + 0.05 * end, BANK - 0.2, z], [x + 0.05 * end, BANK + RAIL + 0.1, z], 0.07));
  world.addBody({ ...BRIDGE, type: 'static', shapes: posts, color: 0x8a5a34 });
}

function addSpan(world, length, y, z) {
  const ends = { from: [-SPAN / 2, y, z], to: [SPAN / 2, y, z], pinned: 'both' };
  return addRope(world, MANILA, { ...BRIDGE, ...ends, length, count: 2 * SLATS + 2, userData: { whole: true } });
}

/** `corners` are two particles of one foot rope, and then two of the other. */
function addSlat(world, corners, color) {
  const [from, to, , across] = corners.map(({ position }) => position);
  const slat = world.addBody({
    ...BRIDGE,
    shape: { type: 'box', size: [0.33, 0.04, WIDTH + 0.2] },
    position: from.lerp(across, 0.5).add([0, 0.04, 0]),
    quaternion: Quat.fromAxisAngle([0, 0, 1], Math.atan2(to.y - from.y, to.x - from.x)),
    density: 450,
    friction: 1,
    color,
  });
  for (const particle of corners) world.attach(particle, slat);
}

/** A torque rolls it to and fro, and steers it along the middle. */
function addBoulder(world, options) {
  const [radius, speed, turnAt] = [0.42, 1.4, SPAN / 2 + 0.8];
  const boulder = world.addBody({ name: 'boulder', shape: { type: 'sphere', radius }, position: [-turnAt, BANK + radius, 0], friction: 1, color: 0xff6b6b });
  let heading = 1;
  world.on('beforeTick', () => {
    const { x, y, z } = boulder.position;
    if (heading * x > turnAt) heading = -heading;
    boulder.mass = options.kilograms;
    // Once it has fallen, it brakes.
    const wanted = y > 2 * radius ? new Vec3(-2 * z, 0, -heading * speed).scale(1 / radius) : new Vec3();
    boulder.applyTorque(wanted.sub(boulder.angularVelocity).scale(10 * boulder.mass * radius ** 2));
  });
}
