import { World } from 'tautline';

export default function falling() {
  const world = new World();
  const ball = world.addParticle({ position: [0, 0, 0] });
  return {
    world,
    observationSpace: { shape: [1] },
    actionSpace: { shape: [1] },
    reset: (random) => (ball.velocity = [0, random.normal(), 0]),
    step: () => (world.tick(), ball.position.y),
    observe: (out) => (out[0] = ball.velocity.y),
  };
}
