import { Quat, ragdoll, World } from 'tautline';

const STEPS = 14;
/** Metres. The stairs descend along z from the edge of the landing, at z = 0. */
const [RISE, TREAD, WIDTH, LANDING] = [0.22, 0.3, 6, 1.5];
const TOP = STEPS * RISE;
/** Where each in turn is thrown from, along x. Their outstretched arms miss each other. */
const LANES = [-1.8, 0, 1.8];
const SHIRTS = [0xff6b6b, 0xffb454, 0x5ad1a5, 0x5aa9ff, 0xc58bff];
const [SKIN, TROUSERS, SHOES] = [0xf0c8a0, 0x34508f, 0x2a2f3d];
/** Past this many, the oldest makes room. */
const MOST = 20;

export function createScene() {
  const world = new World({ ground: true });
  for (let step = 0; step < STEPS; step++) {
    const depth = LANDING + step * TREAD;
    world.addBody({
      type: 'static',
      shape: { type: 'box', size: [WIDTH, RISE, depth] },
      position: [0, TOP - (step + 0.5) * RISE, depth / 2 - LANDING],
      friction: 0.2,
      color: 0xc9d2e3,
    });
  }
  for (let i = 0; i < LANES.length; i++) throwRagdoll(world);
  return world;
}

/** Each throw differs from the last, and is the same after a reset. */
export function throwRagdoll(world) {
  const dolls = world.assemblies.toSorted((a, b) => a.userData.number - b.userData.number);
  const number = (dolls.at(-1)?.userData.number ?? -1) + 1;
  if (dolls.length >= MOST) world.remove(dolls[0]);

  const x = LANES[number % LANES.length];
  // One that is thrown before the last has left starts above it.
  let y = TOP + 0.1;
  while (world.overlap({ type: 'box', size: [1.7, 1.8, 1.4] }, [x, y + 0.9, -0.3]).length > 0) y += 0.5;
  const doll = ragdoll(world, {
    position: [x, y, -0.4],
    quaternion: Quat.fromEuler(0.2, 0.7 * Math.sin(2.4 * number + 1), 0),
    color: SHIRTS[number % SHIRTS.length],
    userData: { number },
  });
  dress(doll);
  // A shove that grows with height, so that it goes head first.
  const spin = 0.8 + 0.5 * Math.cos(2 * number);
  for (const body of doll.bodies) Object.assign(body, { velocity: [0, 0.5, 1.2 + spin * (body.position.y - y)], angularVelocity: [spin, 0, 0] });
}

function dress(doll) {
  const colors = { head: SKIN, pelvis: TROUSERS };
  for (const side of ['left', 'right'])
    Object.assign(colors, { [`${side}Forearm`]: SKIN, [`${side}Thigh`]: TROUSERS, [`${side}Shin`]: TROUSERS, [`${side}Foot`]: SHOES });
  for (const [label, color] of Object.entries(colors)) doll.part(label).color = color;
}
