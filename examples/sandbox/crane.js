/** Metres to each side, and radians per second, near the chain's own rate of swing. */
const TRAVEL = 3.5;
const RATE = 1.1;

/** Hangs `ball` from the chain by a spring, and runs the chain's pin to and fro along a jib. */
export function addCrane(world, chain, ball) {
  const home = chain.first.position;
  world.addBody({
    type: 'static',
    position: home.add([0, 0.4]),
    color: 0xffb454,
    shapes: [
      { shape: { type: 'box', size: [11.5, 0.35, 0.35] }, position: [-1.5, 0] },
      { shape: { type: 'box', size: [0.4, 14, 0.4] }, position: [-6.5, -6.4, -0.375] },
    ],
  });
  // The chain starts out level. Turned toward the viewer, it swings down clear of the awning.
  for (const particle of chain.particles) {
    particle.position = home.add([0, 0, particle.position.x - home.x]);
    particle.color = 0xe8edf7;
  }
  ball.position = chain.last.position.add([0, -2]);
  world.addConstraint(chain.last, ball, { compliance: 4e-4 });
  world.on('beforeTick', () => chain.first.moveTo(home.add([TRAVEL * Math.sin(RATE * world.time), 0])));
}
