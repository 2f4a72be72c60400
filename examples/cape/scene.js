import { softMesh, World } from 'tautline';
import { CylinderGeometry } from 'three';
import { pieceOf, SATIN } from '../lib/fabrics.js';
import { addRunner } from './runner.js';

/** Metres: its radius at the collar and at the hem, and its length. */
const [COLLAR, HEM, LENGTH] = [0.16, 0.55, 1.15];
/** Radians: how far it reaches round the runner. */
const ARC = 2.2;
const [COLUMNS, ROWS] = [15, 21];

/** `options` is `{ speed }`, and is read before every tick. The air is still: only running lifts the cape. */
export function createScene(options) {
  const world = new World({ ground: true });
  const runner = addRunner(world, options);
  const { attributes, index } = new CylinderGeometry(COLLAR, HEM, LENGTH, COLUMNS - 1, ROWS - 1, true, -(Math.PI + ARC) / 2, ARC);
  const cape = softMesh(world, {
    ...pieceOf(SATIN, (ARC * LENGTH * (COLLAR + HEM)) / 2),
    name: 'cape',
    vertices: attributes.position.array,
    indices: index.array,
    uvs: attributes.uv.array,
    position: runner.localToWorld([0.03, 0.55 - LENGTH / 2, 0]),
    userData: { material: 'satin' },
  });
  for (const particle of cape.particles.slice(0, COLUMNS)) world.attach(particle, runner);
  return world;
}
