// The options with which a world simulates its robots in joint space, and their copy in the kernel.
import { Integrator, type Kernel, NONE } from '../bridge/kernel';
import { between, type Check, listOf, oneOf, outOfRange, wholeBetween } from '../input/checks';
import { readOptions, required } from '../input/options';
import { coordinate, friction } from '../input/quantities';
import { DEFAULT_SOFTNESS, numbersOf, SOFTNESS_FIELDS, SOFTNESS_OPTIONS, type SoftnessOptions, tupleOf } from './softness';

/** How a shape touches in joint space. Two materials mix as two of MuJoCo's geoms do. The friction against sliding is the shape's own. */
export interface ContactMaterialOptions extends SoftnessOptions {
  /** 1 has no friction, 3 resists sliding, 4 also spinning, and 6 also rolling. Default: 3. */
  condim?: number;
  /** Metres: the most torque against spinning, over the normal force. Default: 0.005. */
  spinFriction?: number;
  /** The same against rolling. Default: 0.0001. */
  rollFriction?: number;
  /** Of two that differ in this, the higher decides all but the margin. Default: 0. */
  priority?: number;
  /** Its weight in the mean of two softnesses. Default: 1. */
  solmix?: number;
  /** A contact gives way as the mass that is felt at this point does: three metres from the centre of mass, in the body's frame. Default: `[0, 0, 0]`. */
  center?: readonly number[];
}

/** Shapes of these two materials collide whatever their layers and joints say, and by this law. */
export interface ContactPairOptions extends SoftnessOptions {
  /** Two indices in `materials`. */
  materials: readonly number[];
  /** As for a material. Default: 3. */
  condim?: number;
  /** Against sliding along two tangents, spinning, and rolling about the tangents. Default: `[1, 1, 0.005, 0.0001, 0.0001]`. */
  friction?: readonly number[];
}

/** Bodies whose first shape has a `material`, and all that they hold or touch, are simulated in joint space with MuJoCo's soft constraints. */
export interface JointSpaceOptions {
  /** Semi-implicit Euler with explicit dampers, with the joints' own implicit, or with all implicit; or `'midpoint'`, of second order. Default: `'euler'`. */
  integrator?: 'explicit' | 'euler' | 'implicit' | 'midpoint';
  /** The form of the friction cone. Default: `'pyramidal'`. */
  cone?: 'pyramidal' | 'elliptic';
  /** How many times stiffer friction is than the normal of a contact. Default: 1. */
  impratio?: number;
  /** A shape names one by its index. Default: none. */
  materials?: readonly ContactMaterialOptions[];
  /** Default: none. */
  pairs?: readonly ContactPairOptions[];
}

const MOST_MATERIALS = 100_000;

const condim: Check<number> = (value, call, field) => {
  const rows = wholeBetween(1, 6)(value, call, field);
  if (rows === 2 || rows === 5) throw outOfRange(call, field, '1, 3, 4 or 6', value);
  return rows;
};

export const materialIndex = wholeBetween(0, MOST_MATERIALS - 1);

const MATERIAL_OPTIONS = {
  ...SOFTNESS_OPTIONS,
  condim,
  spinFriction: friction,
  rollFriction: friction,
  priority: wholeBetween(-2e9, 2e9),
  solmix: between(0, 1e15),
  center: tupleOf(coordinate, coordinate, coordinate),
};
const MATERIAL_DEFAULTS = { ...DEFAULT_SOFTNESS, condim: 3, spinFriction: 0.005, rollFriction: 0.0001, priority: 0, solmix: 1, center: [0, 0, 0] };

const PAIR_OPTIONS = {
  ...SOFTNESS_OPTIONS,
  materials: tupleOf(materialIndex, materialIndex),
  condim,
  friction: tupleOf(friction, friction, friction, friction, friction),
};
const PAIR_DEFAULTS = { ...DEFAULT_SOFTNESS, condim: 3, friction: [1, 1, 0.005, 0.0001, 0.0001] };

const material: Check<ContactMaterialOptions> = (value, call, field) => Object.freeze(readOptions(MATERIAL_OPTIONS, value ?? null, call, field));

const pair: Check<ContactPairOptions> = (value, call, field) => {
  const given = readOptions(PAIR_OPTIONS, value, call, field);
  return Object.freeze({ ...given, materials: required(given.materials, call, `${field}.materials`) });
};

const OPTIONS = {
  integrator: oneOf('explicit', 'euler', 'implicit', 'midpoint'),
  cone: oneOf('pyramidal', 'elliptic'),
  impratio: between(1e-6, 1e9),
  materials: listOf(material, MOST_MATERIALS),
  pairs: listOf(pair, MOST_MATERIALS),
};

export const jointSpace: Check<Readonly<JointSpaceOptions>> = (value, call, field) => {
  const given = readOptions(OPTIONS, value, call, field);
  const count = given.materials?.length ?? 0;
  given.pairs?.forEach(({ materials }, i) => {
    if (Math.max(...materials) >= count) throw outOfRange(call, `${field}.pairs[${i}].materials`, `indices of the ${count} materials`, Math.max(...materials));
  });
  Object.freeze(given.materials);
  Object.freeze(given.pairs);
  return Object.freeze(given);
};

const INTEGRATORS = { explicit: Integrator.Explicit, euler: Integrator.Euler, implicit: Integrator.Implicit, midpoint: Integrator.Midpoint };
const LAW_FIELDS = [...SOFTNESS_FIELDS, 'friction0', 'friction1', 'friction2', 'friction3', 'friction4', 'condim'] as const;
const MATERIAL_FIELDS = [...LAW_FIELDS, 'solmix', 'priority', 'centreX', 'centreY', 'centreZ'] as const;

/** Tells a fresh kernel. */
export function writeJointSpace({ call, settings, materials: table }: Kernel, options: JointSpaceOptions): void {
  const { integrator = 'euler', cone = 'pyramidal', impratio = 1, materials = [], pairs = [] } = options;
  call.reserveMaterials(materials.length, pairs.length);
  let mostMargin = 0;
  [{}, ...materials].forEach((given, id) => {
    const own = { ...MATERIAL_DEFAULTS, ...given };
    const numbers = [...numbersOf(own), 0, 0, own.spinFriction, own.rollFriction, own.rollFriction, own.condim, own.solmix, own.priority, ...own.center];
    MATERIAL_FIELDS.forEach((field, i) => table.set(id, field, numbers[i]));
    table.set(id, 'nextPair', NONE);
    mostMargin = Math.max(mostMargin, 2 * own.margin);
  });
  pairs.forEach((given, index) => {
    const own = { ...PAIR_DEFAULTS, ...given };
    const [id, lower] = [1 + materials.length + index, 1 + Math.min(...own.materials)];
    const numbers = [...numbersOf(own), ...own.friction, own.condim];
    LAW_FIELDS.forEach((field, i) => table.set(id, field, numbers[i]));
    table.set(id, 'partner', 1 + Math.max(...own.materials));
    table.set(id, 'nextPair', table.get(lower, 'nextPair'));
    table.set(lower, 'nextPair', id);
    mostMargin = Math.max(mostMargin, own.margin);
  });
  settings.set(0, 'integrator', INTEGRATORS[integrator]);
  settings.set(0, 'isPyramidal', Number(cone === 'pyramidal'));
  settings.set(0, 'impratio', impratio);
  settings.set(0, 'mostMargin', mostMargin);
}
