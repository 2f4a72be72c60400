import { chain, gridCloth, speedColor, Vec3, World } from 'tautline';

/** Metres. */
export const SIZE = { width: 11.2, height: 6.3 };

/** Each hangs from (`x`, `y`), and has its label at the height `floor`. */
export const exhibits = [
  { label: 'Pendulum wave', x: 1.9, y: 5.4, floor: 3.15, add: addWave },
  { label: 'Double pendulum', x: 5.1, y: 4.55, floor: 3.15, add: addDoublePendulum },
  { label: "Newton's cradle", x: 1.9, y: 2.4, floor: 0.35, add: addCradle },
  { label: 'A tonne on a chain of 1 kg', x: 5.1, y: 2.65, floor: 0.35, add: addLoadedChain },
  { label: 'Curtain', x: 8.8, y: 5.4, floor: 0.35, add: addCurtain },
];

export function createScene() {
  const world = new World();
  // A layer each, so that one exhibit cannot knock another.
  exhibits.forEach(({ x, y, add }, i) => add(world, new Vec3(x, y), { layer: 1 << i, mask: 1 << i }));
  return world;
}

/** The end of an arm that is turned `angle` radians from straight down. */
function swung(from, length, angle) {
  return from.add([length * Math.sin(angle), -length * Math.cos(angle)]);
}

function addPivot(world, position) {
  return world.addParticle({ position, pinned: true, radius: 0.035, mask: 0 });
}

function hang(world, parent, length, angle, options) {
  const bob = world.addParticle({ position: swung(parent.position, length, angle), ...options });
  world.addConstraint(parent, bob);
  return bob;
}

/** Each bob swings once more than the last in 45 seconds, so they drift apart and line up again. */
function addWave(world, top) {
  const pivot = addPivot(world, top);
  const count = 14;
  for (let i = 0; i < count; i++) {
    const period = 45 / (16.5 + i);
    const length = 9.81 * (period / (2 * Math.PI)) ** 2;
    hang(world, pivot, length, 0.6, { radius: 0.07, mask: 0, color: speedColor(i + 2, count + 1) });
  }
}

function addDoublePendulum(world, top) {
  const elbow = hang(world, addPivot(world, top), 0.58, 2.2, { radius: 0.08, mask: 0, color: 0xa98bff });
  hang(world, elbow, 0.52, 2.9, { radius: 0.08, mask: 0, color: 0xff6b9a, name: 'tip' });
}

function addCradle(world, top, layers) {
  const radius = 0.16;

  for (let i = -2; i <= 2; i++) {
    hang(world, addPivot(world, top.add([i * 2 * radius, 0])), 1.45, i === -2 ? -0.6 : 0, { ...layers, radius, restitution: 1, friction: 0 });
  }
}

function addLoadedChain(world, top, layers) {
  const { last } = chain(world, { ...layers, from: top, to: swung(top, 1.7, 0.5), count: 20, mass: 1, radius: 0.03 });
  Object.assign(last, { mass: 1000, radius: 0.27, color: 0xffb454 });
}

function addCurtain(world, top, layers) {
  const [columns, rows, width] = [31, 37, 3.6];
  const hooks = [0, 6, 12, 18, 24, 30];
  const cloth = gridCloth(world, {
    ...layers,
    columns,
    rows,
    origin: top.add([-width / 2, 0]),
    across: [width, 0],
    down: [0, -4.2, 1],
    pinned: hooks,
    color: 0x3fc5d8,
  });
  // Hooks that are closer than the cloth is wide gather it into folds.
  const rail = hooks.map((column) => cloth.at(column, 0));
  for (const hook of rail) hook.moveTo(top.lerp(hook.position, 0.85));
}
