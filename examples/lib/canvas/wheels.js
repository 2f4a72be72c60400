import { Quat } from 'tautline';
import { cylinder } from './solids.ts';

/** The wheels of every vehicle, as seen along z. */
export function drawWheels(context, vehicles) {
  context.fillStyle = '#4a5268';
  for (const { up, forward, wheels } of vehicles) {
    const { x, y, z } = up.cross(forward).normalize();
    // A cylinder is the same from either end.
    const toAxle = Quat.from([z, 0, -x, y < 0 ? y - 1 : y + 1]);
    for (const { radius, width, renderPosition, renderQuaternion } of wheels) {
      cylinder(context, { type: 'cylinder', radius, length: width }, renderPosition, renderQuaternion.multiply(toAxle));
    }
  }
}
