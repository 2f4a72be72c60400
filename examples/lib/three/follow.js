import { Vector3 } from 'three';

/** Seconds of the world's time by which the camera lags, so that it does not shake with each step of a gait. */
const LAG = 0.25;
const UP = new Vector3(0, 1, 0);

/** Keeps the stage over the body with this name, and with `chase` turns the camera with it. Returns a function to call once a frame, with the world. */
export function createFollower(name, { controls, shift, chase }) {
  const centre = new Vector3();
  let heading = 0;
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
    if (!chase) return;
    const { x, z } = world.find(name).renderQuaternion.rotate([0, 0, 1]);
    const lag = Math.atan2(x, z) - heading;
    const turn = share * Math.atan2(Math.sin(lag), Math.cos(lag));
    heading += turn;
    controls.object.position.sub(controls.target).applyAxisAngle(UP, turn).add(controls.target);
  };
}
