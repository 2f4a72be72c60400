// Characters walk at random through a level of stairs, mounds, pillars and walls. They pass through each other.
import { mean, times } from '../lib/math.mjs';
import { makeScene, mesh } from '../lib/scene.mjs';
import { makeLevel, SLOPE, TALLEST, TILE } from './landscapes.mjs';

const FIGURE = { radius: 0.3, height: 1.8, stepHeight: 0.3, maxSlope: Math.PI / 4 };
/** Metres per second, and the ticks for which each keeps its direction. */
const [SPEED, PATIENCE] = [4, 90];
/** Along each side. */
const TILES = 10;

export const characters = {
  sizes: [1, 200],
  usualEngines: ['tautline', 'jolt-simd', 'rapier'],
  build(size, random) {
    const { vertices, indices } = makeLevel(TILES, TILES, random, { fence: 4 });
    const level = vertices.map((value, i) => (i % 3 === 1 ? value + SLOPE * vertices[i - 1] : value));
    // One character's tick is so short that a run needs more of them.
    const steps = size < 10 ? 12000 : 600;
    const starts = times(size, () => [random.between(1, TILES * TILE - 1), TALLEST + 0.1, random.between(1, TILES * TILE - 1)]);
    const angles = times(size * (steps / PATIENCE + 2), () => random.between(0, 2 * Math.PI));
    return makeScene({ steps, ground: null, bodies: [mesh({ vertices: level, indices })], starts, angles });
  },
  judge(sim) {
    const { starts, angles, steps } = sim.scene;
    const walkers = starts.map((position) => sim.required('addCharacter')(position, FIGURE));
    let [tick, turns] = [0, 0];
    const speeds = [];
    sim.time(steps, () => {
      for (let i = tick++ % PATIENCE; i < walkers.length; i += PATIENCE) {
        const angle = angles[turns++];
        walkers[i].walk(SPEED * Math.cos(angle), SPEED * Math.sin(angle));
      }
      sim.step();
    });
    for (let sample = 0; sample < 20; sample++) {
      const before = walkers.map((walker) => (walker.walk(SPEED * Math.cos(angles[sample]), SPEED * Math.sin(angles[sample])), walker.position()));
      times(30, () => sim.step());
      speeds.push(mean(walkers.map((walker, i) => Math.hypot(...walker.position().map((x, axis) => x - before[i][axis])) / (30 * sim.scene.dt))));
    }
    const isLost = ([x, y, z]) => !(y > -0.1 && Math.min(x, z) > 0 && Math.max(x, z) < TILES * TILE);
    return { 'mean speed m/s': mean(speeds), escaped: walkers.filter((walker) => isLost(walker.position())).length };
  },
};
