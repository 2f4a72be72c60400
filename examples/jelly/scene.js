import { Quat, softCube, softMesh, World } from 'tautline';
import { TorusGeometry } from 'three';

/** Of stiff gelatine: kilograms per cubic metre, and Young's modulus in pascals. */
const [DENSITY, MODULUS] = [1050, 25e3];
/** Metres. */
const SIZE = 0.3;
const FLAVOURS = [0xff3355, 0x5ae05a, 0xffa820, 0xb866ff, 0x30b8ff];
/** The oldest gives way to one more. */
const MOST_CUBES = 8;

export function createScene() {
  const world = new World({ ground: true });
  for (let step = 1; step <= 3; step++) {
    world.addBody({ type: 'static', shape: { type: 'box', size: [0.4, 0.2 * step, 1.6] }, position: [0.1 - 0.4 * step, 0.1 * step, 0], color: 0x8f9bb5 });
  }
  addRing(world);
  const starts = [
    [-0.85, 1.1, 0.45],
    [-0.85, 1.5, -0.35],
    [-0.45, 1.3, 0.05],
    [0.75, 1.6, -0.1],
    [0.1, 0.7, 0.55],
  ];
  starts.forEach((position, i) => addCube(world, position, i));
  return world;
}

export function dropJelly(world) {
  const cubes = world.assemblies.filter(({ kind }) => kind === 'softCube');
  const number = Math.max(...cubes.map(({ userData }) => userData.number)) + 1;
  if (cubes.length >= MOST_CUBES) world.remove(cubes[0]);
  // Each in turn has a place of its own, so that none starts inside another.
  addCube(world, [-0.85 + 0.55 * (number % 4), 1.9, 0.55 * (Math.floor(number / 4) % 2) - 0.3], number);
}

function addCube(world, position, number) {
  softCube(world, {
    position,
    quaternion: Quat.fromEuler(0.3 * number, 0.5 * number, -0.4),
    size: SIZE,
    mass: DENSITY * SIZE ** 3,
    compliance: 1 / (MODULUS * SIZE),
    color: FLAVOURS[number % FLAVOURS.length],
    userData: { material: 'jelly', number },
  });
}

/** A closed mesh keeps the air in it. */
function addRing(world) {
  const { attributes, index } = new TorusGeometry(0.3, 0.13, 10, 24).rotateX(Math.PI / 2);
  softMesh(world, {
    name: 'ring',
    vertices: attributes.position.array,
    indices: index.array,
    uvs: attributes.uv.array,
    position: [0.85, 0.3, -0.1],
    mass: 2,
    compliance: 2e-4,
    pressure: 1.1,
    userData: { material: 'vinyl' },
  });
}
