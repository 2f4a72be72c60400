// The pole on a cart of Barto, Sutton and Anderson (1983), with a force that can take any value.
import { Quat, World } from '../../../index';
import type { Task } from '../../env/types';
import { Servos } from './servos';

/** Metres. */
const HEIGHT = 0.5;
const HALF_POLE = 0.5;
const HALF_TRACK = 2.4;
/** Newtons. */
const FORCE = 10;
const MOST_LEAN = (12 * Math.PI) / 180;
/** Of each number of the state, at a reset. */
const NOISE = 0.05;

export function cartPole(): Task {
  const world = new World({ fixedDt: 0.02, sleep: false });
  const cart = world.addBody({ name: 'cart', shape: { type: 'box', size: [0.5, 0.2, 0.3] }, position: [0, HEIGHT, 0], mass: 1 });
  const pole = world.addBody({ name: 'pole', shape: { type: 'box', size: [0.04, 2 * HALF_POLE, 0.04] }, position: [0, HEIGHT + HALF_POLE, 0], mass: 0.1 });
  const rail = world.addJoint(null, cart, { type: 'slider', axis: [1, 0, 0], motor: { mode: 'effort' } });
  // About −z, so that a positive angle leans toward +x.
  const hinge = world.addJoint(cart, pole, { type: 'hinge', anchor: cart.position, axis: [0, 0, -1] });
  const servos = new Servos(world, [rail], [FORCE]);
  let hasFailed = false;
  return {
    world,
    observationSpace: { shape: [4] },
    actionSpace: servos.actionSpace,
    maxEpisodeSteps: 500,
    reset(random) {
      const [x, speed, angle, spin] = Array.from({ length: 4 }, () => random.uniform(-NOISE, NOISE));
      const quaternion = Quat.fromAxisAngle([0, 0, -1], angle);
      const arm = quaternion.rotate([0, HALF_POLE, 0]);
      Object.assign(cart, { position: [x, HEIGHT, 0], velocity: [speed, 0, 0] });
      Object.assign(pole, { position: arm.add(cart.position), quaternion, velocity: [speed + spin * arm.y, -spin * arm.x, 0], angularVelocity: [0, 0, -spin] });
    },
    step(action) {
      servos.drive(action);
      world.tick();
      hasFailed = Math.abs(cart.position.x) > HALF_TRACK || Math.abs(hinge.position) > MOST_LEAN;
      return 1;
    },
    observe(out) {
      servos.observe(out, 0);
      out[2] = hinge.position;
      out[3] = hinge.velocity;
    },
    isTerminated: () => hasFailed,
  };
}
