import { anything, flag, text } from '../../input/checks';
import { breakForce, compliance, damping, distance } from '../../input/quantities';
import type { Vec3Like } from '../../math/vec3';
import { point } from '../../math/vectors';
import type { HandleOptions } from '../material';

/** The options of {@link World.addConstraint}. Each is also a property of the {@link Constraint}. */
export interface ConstraintOptions extends HandleOptions {
  /** Metres. Default: the present distance. */
  restLength?: number;
  /** Metres per newton: the inverse of a spring's stiffness. Default: 0, which is rigid. */
  compliance?: number;
  /** Newton-seconds per metre, along the constraint. Default: 0. */
  damping?: number;
  /** Whether it resists stretching only, like string. Default: false. */
  slack?: boolean;
  /** Newtons, pulling or pushing, as a mean over a tick. Past it the constraint is removed and `'break'` fires. Default: `Infinity`. */
  breakForce?: number;
  /** Where it holds `a`, in metres, in that body's frame or the world's. Default: (0, 0, 0). */
  anchorA?: Vec3Like;
  /** Where it holds `b`, in metres, in that body's frame. Default: (0, 0, 0). */
  anchorB?: Vec3Like;
  /** False lets the two ends pass through each other. Default: true. */
  collide?: boolean;
}

export const CONSTRAINT_OPTIONS = {
  restLength: distance,
  compliance,
  damping,
  slack: flag,
  breakForce,
  anchorA: point,
  anchorB: point,
  collide: flag,
  name: text,
  userData: anything,
};
