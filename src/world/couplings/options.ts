import { anything, between, type Check, oneOf, outOfRange, text } from '../../input/checks';
import type { Joint } from '../joints/joint';
import { AXIS_NAMES, AXIS_OPTIONS, type AxisName, type AxisOptions } from '../joints/options';
import type { HandleOptions } from '../material';

/** One term of the sum that {@link World.addCoupling} acts on. */
export interface CouplingTermOptions {
  /** A hinge, a slider, a distance joint, a generic joint, or a ball joint for its twist. */
  joint: Joint;
  /** What its position is multiplied by. It cannot be 0. Default: 1. */
  ratio?: number;
  /** For a generic joint: which of its free axes. Default: the only one. */
  axis?: AxisName;
}

/** A term as a coupling holds it. It is frozen. */
export type CouplingTerm = Readonly<Required<CouplingTermOptions>>;

/**
 * The options of {@link World.addCoupling}. Each is also a property of the {@link Coupling}. They act on its position, which is
 * Σ ratio × position over its terms. With no limits, spring, damping, friction, armature or motor, that sum is held at the value that it has.
 */
export interface CouplingOptions extends AxisOptions, HandleOptions {}

const LEAST_RATIO = 1e-6;

const ratio: Check<number> = (value, call, field) => {
  const checked = between(-1 / LEAST_RATIO, 1 / LEAST_RATIO)(value, call, field);
  if (Math.abs(checked) < LEAST_RATIO) throw outOfRange(call, field, `at least ${LEAST_RATIO} from 0`, value, 'Leave out a joint that takes no part.');
  return checked;
};

export const TERM_OPTIONS = { joint: anything, ratio, axis: oneOf(...AXIS_NAMES) };

export const COUPLING_OPTIONS = { ...AXIS_OPTIONS, name: text, userData: anything };
