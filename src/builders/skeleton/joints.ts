// Fits a doll's joints to the poses that an animation gives, which need not keep to their limits, and sets the motors that strive for them.
import type { Quat } from '../../math/quat';
import { angleOf } from '../../math/trig';
import type { Vec3 } from '../../math/vec3';
import type { Joint, MotorOptions } from '../../world';
import type { State } from './state';

const TURN = 2 * Math.PI;
/** Radians. Limits give way and close again by steps of this, since each write costs the joint its warm start. */
const STEP = 0.1;
/** Radians by which rounding may put a pose past a limit. */
const SLOP = 1e-4;
/** Radians. Twist is not limited past this: toward half a turn of swing it loses its meaning, and toward half a turn of its own it may be either way round. */
const NEAR_HALF_TURN = 2.6;

/** The limit that lies a whole number of steps beyond `own`, and admits `needed`. */
const widened = (own: number, needed: number): number => own + STEP * Math.max(0, Math.ceil((needed - own - SLOP) / STEP));

/** The whole turns that bring `angle` nearest to `near`, in radians. */
export const turnsToward = (angle: number, near: number): number => TURN * Math.round((near - angle) / TURN);

/**
 * Gives a joint its own limits, widened to admit its present angles and `target`, the orientation that its motor strives for.
 * Unless it `hasJumped`, its present angles only keep a limit from closing, or each blow against one would push it further.
 */
export function fitLimits(joint: Joint, { swings, lows, highs }: State, limb: number, hasJumped: boolean, target?: Quat): void {
  const { swingLimit = Math.PI, limits, position } = joint;
  let swing = hasJumped ? joint.swing : Math.min(joint.swing, swingLimit);
  // The position counts whole turns, of which a jump leaves any number.
  const middle = (lows[limb] + highs[limb]) / 2;
  const turns = turnsToward(middle, position);
  let least = (hasJumped || !limits ? position : Math.min(Math.max(position, limits[0]), limits[1])) - turns;
  let most = least;
  if (target) {
    const { x, y, z, w } = target;
    const twist = 2 * angleOf(w, x);
    swing = Math.max(swing, 2 * angleOf(Math.sqrt(x * x + w * w), Math.sqrt(y * y + z * z)));
    least = Math.min(least, twist + turnsToward(twist, middle));
    most = Math.max(most, twist + turnsToward(twist, middle));
  }
  swing = Math.min(widened(swings[limb], swing), Math.PI);
  if (swing !== swingLimit) joint.swingLimit = swing;
  const low = turns - widened(-lows[limb], -least);
  const high = turns + widened(highs[limb], most);
  const isWrung = least < Math.min(lows[limb] - STEP, middle - NEAR_HALF_TURN) || most > Math.max(highs[limb] + STEP, middle + NEAR_HALF_TURN);
  if (swing > NEAR_HALF_TURN || isWrung) joint.limits = undefined;
  else if (limits?.[0] !== low || limits[1] !== high) joint.limits = [low, high];
}

/** Moves the point of its parent at which a joint holds, if that is further than `tolerance` from `position`. */
export function moveAnchor(joint: Joint, position: Vec3, tolerance: number): void {
  if (!position.equals(joint.frameA.position, tolerance)) joint.frameA = { position, quaternion: joint.frameA.quaternion };
}

/** A spring and a damper with a bound on their effort. `inertia` is a mass or a moment, `rate` is in radians per second, and `most` is an acceleration. */
export const springOf = (inertia: number, rate: number, dampingRatio: number, most: number): MotorOptions => ({
  maxEffort: Math.min(inertia * most, 1e24),
  pid: { p: Math.min(inertia * rate * rate, 1e15), d: Math.min(2 * dampingRatio * inertia * rate, 1e15) },
});
