import { Vec3 } from 'tautline';

const NOZZLE = new Vec3(18, 1, -3);
/** Metres per second. The sandbox's damping brings this down on the cloth. */
const JET = new Vec3(-20, 36, 2.5);
/** Seconds between two throws of the same sphere. */
const PERIOD = 9;
/** A prime above any count: stepping by it visits every sphere, and mixes the large with the small. */
const STRIDE = 104_729;

/** Throws each particle in turn. */
export function addFountain(world, particles) {
  world.addBody({ type: 'static', shape: { type: 'box', size: [2.4, 0.4, 2.4] }, position: [NOZZLE.x, 0.2, NOZZLE.z], color: 0xffb454 });
  let thrown = 0;
  world.on('beforeTick', () => {
    for (; thrown < (world.time / PERIOD) * particles.length; thrown++) {
      const particle = particles[(thrown * STRIDE) % particles.length];
      particle.position = NOZZLE.add(scatter(thrown).scale(0.5));
      particle.velocity = JET.add(scatter(thrown).scale(3.5));
    }
  });
}

/** Points spread evenly through -1..1, the same in every run. The steps are 1/φ, 1/φ² and 1/φ³, where φ⁴ = φ + 1. */
function scatter(n) {
  return Vec3.from([0.8191725134, 0.6710436067, 0.5497004779].map((step) => 2 * ((n * step) % 1) - 1));
}
