import { Vector3 } from 'three';

/** Seconds of the world's time by which the camera lags, so that it does not shake with each step of a gait. */
const LAG = 0.25;

/** Keeps the stage over the body with this name. Returns a function to call once a frame, with the world. */
export function createFollower(name, { controls, shift }) {
  const centre = new Vector3();
  let last;
  return (world) => {
    const time = world.time + world.alpha * world.fixedDt;
    const share = world === last?.world ? 1 - Math.exp(-Math.abs(time - last.time) / LAG) : 1;
    last = { world, time };
    // The controls are off while the pointer holds something. To follow then would move the pointer's target, and so run away.
    if (!controls.enabled) return;
    const offset = new Vector3().copy(world.find(name).renderPosition).sub(centre).multiplyScalar(share);
    // Over level ground, a rise is only a bounce.
    if (world.ground) offset.y = 0;
    centre.add(offset);
    shift(offset);
  };
}
