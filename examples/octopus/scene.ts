import { embed, type Embedding, Quat, type SoftBody, softSolid, World } from 'tautline';
import { BODY, EYES, PUPILS } from './model.ts';

export interface Rubber {
  /** Young's modulus, in kilopascals. */
  stiffness: number;
}

/** Where it is made. What it carries is placed in the same way. */
const START = { position: [-0.55, 0.9, 0.1], quaternion: Quat.fromEuler(0.2, 0.35, -0.25) };
/** Metres. */
const BLOCK = 0.22;
const BLOCK_COLORS = [0xffc247, 0x58c4dd, 0x8bd46e];

export function createScene({ stiffness }: Rubber): World {
  const world = new World({ ground: true });
  softSolid(world, { ...BODY, ...START, name: 'octopus', cellSize: 0.08, density: 400, youngModulus: 1000 * stiffness, color: 0xf0607a });
  world.addBody({ type: 'static', shape: { type: 'cylinder', radius: 0.2, length: 0.45 }, position: [-0.55, 0.225, 0.1], color: 0x8f9bb5 });
  for (let row = 0; row < 4; row++) {
    for (let column = 0; column < 4 - row; column++) {
      const position = [1, BLOCK * (row + 0.5), 1.1 * BLOCK * (column + row / 2 - 2)];
      world.addBody({ shape: { type: 'box', size: [BLOCK, BLOCK, BLOCK] }, position, mass: 1, color: BLOCK_COLORS[(row + column) % 3] });
    }
  }
  return world;
}

/** The eyes are only drawn. They stick out of the solid, and follow it. */
export function eyesOf(world: World): { mesh: Embedding; color: number }[] {
  const octopus = world.find('octopus') as SoftBody;
  return [
    { mesh: embed(octopus, { ...EYES, ...START }), color: 0xffffff },
    { mesh: embed(octopus, { ...PUPILS, ...START }), color: 0x14141c },
  ];
}

/** Up and toward the blocks, in a somersault. */
export function toss(world: World): void {
  const { particles } = world.find('octopus') as SoftBody;
  const centre = particles[particles.length >> 1].position;
  for (const particle of particles) {
    const spin = particle.position.sub(centre).cross([0, 0, 4]);
    particle.velocity = spin.add([1.2 * (1 - centre.x), 3.5, -1.2 * centre.z]);
  }
}
