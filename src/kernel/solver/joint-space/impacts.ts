// The midpoint rule takes its forces once in a step, so it follows a blow less well than the four stages of MuJoCo's RK4. A tick with one is halved.
import { settings } from '../../state/settings';
import { separatingSpeedOf } from './contacts';
import { Multibody } from './records';

/** Metres, and radians or metres: how far a point or a joint must move in the tick for its arrival to be a blow. */
const LEAST_POINT_TRAVEL = 0.002;
const LEAST_JOINT_TRAVEL = 0.02;
const LEAST_JOINT_ROOM = 0.002;

/** Whether a contact or a limit is about to be struck. The bodies must have their velocities. */
export function expectsBlow(system: Multibody, seconds: f64): bool {
  for (let point = system.points; point != null; point = point!.next) {
    const travel = -seconds * separatingSpeedOf(point);
    if (travel > LEAST_POINT_TRAVEL && point.separation < travel + settings().mostMargin) return true;
  }
  for (let dof = system.coordinates; dof != null && dof != system.derived; dof = dof!.next) {
    const travel = seconds * dof.speed;
    const room = travel > 0 ? dof.options.high - dof.position : dof.position - dof.options.low;
    if (dof.isOfBall) continue;
    if (abs(travel) > LEAST_JOINT_TRAVEL && room < abs(travel)) return true;
    // From just short of a limit, a motor can strike it within the tick.
    const nearest = min(dof.options.high - dof.position, dof.position - dof.options.low);
    if (nearest >= 0 && nearest < LEAST_JOINT_ROOM) return true;
  }
  return false;
}
