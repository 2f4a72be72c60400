import { between, type Check, isList, listOf, outOfRange, wrongType } from '../input/checks';
import { readOptions } from '../input/options';

/** How a constraint gives way in a world with `jointSpace`. The model and the names are MuJoCo's. */
export interface SoftnessOptions {
  /** `[timeConstant, dampingRatio]` in seconds and as a ratio, or `[-stiffness, -damping]` for each unit of mass. Default: `[0.02, 1]`. */
  solref?: readonly number[];
  /**
   * `[least, most, width, midpoint, power]`. The impedance, from 0.0001 to 0.9999, is the share of a load that the constraint takes at once. It goes from
   * `least` at no error to `most` at an error of `width`. Default: `[0.9, 0.95, 0.001, 0.5, 2]`.
   */
  solimp?: readonly number[];
  /** Metres or radians: a contact or a limit acts from this far before it is reached. Default: 0. */
  margin?: number;
}

/** As a world holds it. It is frozen. */
export type Softness = Readonly<Required<SoftnessOptions>>;

/** The softness of a joint or a coupling. */
export interface JointSoftnessOptions extends SoftnessOptions {
  /** In 1/kg or 1/(kg·m²). It gives way in proportion to this. Default: the acceleration that a unit of its effort gives it, with all joints at 0. */
  inverseMass?: number;
  /** For a fixed joint: the metres that a radian of its error counts as. Default: 1. */
  torqueScale?: number;
}

/** As a joint holds it. It is frozen. */
export type JointSoftness = Softness & Readonly<JointSoftnessOptions>;

export const DEFAULT_SOFTNESS: Softness = { solref: Object.freeze([0.02, 1]), solimp: Object.freeze([0.9, 0.95, 0.001, 0.5, 2]), margin: 0 };

/** A list with one check for each of its numbers. */
export function tupleOf(...checks: Check<number>[]): Check<readonly number[]> {
  return (value, call, field) => {
    if (!isList(value) || value.length !== checks.length) throw wrongType(call, field, `${checks.length} numbers`, value);
    return Object.freeze(listOf((item) => item, checks.length)(value, call, field).map((item, i) => checks[i](item, call, `${field}[${i}]`)));
  };
}

const share = between(0.0001, 0.9999);

const solref: Check<readonly number[]> = (value, call, field) => {
  const checked = tupleOf(between(-1e15, 1e6), between(-1e15, 1e6))(value, call, field);
  if (checked[0] > 0 ? checked[1] < 1e-6 : checked[1] > 0) throw outOfRange(call, `${field}[1]`, checked[0] > 0 ? 'from 1e-6 up' : 'at most 0', checked[1]);
  return checked;
};

export const SOFTNESS_OPTIONS = { solref, solimp: tupleOf(share, share, between(0, 1e6), share, between(1, 1000)), margin: between(-1e6, 1e6) };

export const softness: Check<Softness> = (value, call, field) => Object.freeze({ ...DEFAULT_SOFTNESS, ...readOptions(SOFTNESS_OPTIONS, value, call, field) });

const JOINT_SOFTNESS_OPTIONS = { ...SOFTNESS_OPTIONS, inverseMass: between(1e-30, 1e30), torqueScale: between(1e-9, 1e9) };

export const jointSoftness: Check<JointSoftness> = (value, call, field) =>
  Object.freeze({ ...DEFAULT_SOFTNESS, ...readOptions(JOINT_SOFTNESS_OPTIONS, value, call, field) });

/** In the order of the kernel's record. */
export const SOFTNESS_FIELDS = ['solref0', 'solref1', 'solimp0', 'solimp1', 'solimp2', 'solimp3', 'solimp4', 'margin'] as const;

export const numbersOf = ({ solref, solimp, margin }: Softness): number[] => [...solref, ...solimp, margin];

/** Zeros stand for none. */
export function softnessFrom(numbers: readonly number[]): JointSoftness | undefined {
  if (numbers[2] === 0) return undefined;
  const [inverseMass = 0, torqueScale = 0] = numbers.slice(8);
  const own = { ...(inverseMass > 0 && { inverseMass }), ...(torqueScale > 0 && { torqueScale }) };
  return Object.freeze({ solref: Object.freeze(numbers.slice(0, 2)), solimp: Object.freeze(numbers.slice(2, 7)), margin: numbers[7], ...own });
}
