// Runs the sandbox with nothing to draw on, and reports on it.
import { sandbox } from 'tautline';

const SECONDS = 10;
const FRAMES_PER_SECOND = 60;
const REPORTED_SECONDS = [1, 2, 3, 5, SECONDS];

const { world, chain, pile, heavy } = sandbox();

function describe() {
  const top = Math.max(...pile.particles.map(({ position, radius }) => position.y + radius));
  const stretch = Math.max(0, ...chain.constraints.map(({ strain }) => strain));
  return [
    `${world.time.toFixed(0).padStart(4)} s`,
    `kinetic energy ${world.energy().kinetic.toFixed(1).padStart(7)} J`,
    `top of the pile ${top.toFixed(2).padStart(5)} m`,
    `chain stretch ${(100 * stretch).toFixed(3)}%`,
    `${world.particles.filter(({ sleeping }) => sleeping).length} of ${world.particles.length} asleep`,
  ].join('   ');
}

console.log(
  `The sandbox: a chain of ${chain.particles.length} particles swings while ${pile.particles.length} light spheres and ${heavy.particles.length} heavy ones fall to the ground.\n`,
);
console.log(describe());
let milliseconds = 0;
for (let second = 1; second <= SECONDS; second++) {
  const start = performance.now();
  for (let frame = 0; frame < FRAMES_PER_SECOND; frame++) world.step(1 / FRAMES_PER_SECOND);
  milliseconds += performance.now() - start;
  if (REPORTED_SECONDS.includes(second)) console.log(describe());
}
console.log(
  `\n${world.tickCount} ticks took ${milliseconds.toFixed(0)} ms, ${(milliseconds / world.tickCount).toFixed(3)} ms each. State hash: ${world.hash()}.`,
);
console.log('To watch it in a browser: npm run demo');
