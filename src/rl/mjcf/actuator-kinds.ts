// Every other kind of actuator is a short form of <general>, and sets a part of it over what its class has set.
import { Attributes } from './attributes';
import type { ActuatorLaw } from './model';
import type { Element } from './xml';

const PARAMETERS = 10;
const padded = (numbers: readonly number[]): number[] => Array.from({ length: PARAMETERS }, (_, i) => numbers.at(i) ?? 0);

export const PLAIN_LAW: ActuatorLaw = { dynType: 'none', gainType: 'fixed', biasType: 'none', dyn: padded([1]), gain: padded([1]), bias: padded([]) };

/** After the two ends of its range, the parameters of a muscle in the order of gainprm, with MuJoCo's defaults. */
const MUSCLE = { force: -1, scale: 200, lmin: 0.5, lmax: 1.6, vmax: 1.5, fpmax: 1.3, fvmax: 1.2 };
const MUSCLE_RANGE = [0.75, 1.05];
/** Seconds, to rise and to fall. */
const MUSCLE_TIMES = [0.01, 0.04];

const over = (numbers: readonly number[], ...first: number[]): number[] => [...first, ...numbers.slice(first.length)];

type Amend = (law: ActuatorLaw, own: Attributes) => Partial<ActuatorLaw>;

/** A last bias above 0 is a damping ratio. */
const position: Amend = ({ gain, bias, dyn }, own) => {
  const kp = own.number('kp', gain[0], 0);
  if (own.has('kv') && own.has('dampratio')) own.fail(`<${own.element.tag}> has both kv and dampratio. Give one.`);
  const damping = own.has('kv') ? -own.number('kv', 0, 0) : own.has('dampratio') ? own.number('dampratio', 0, 0) : bias[2];
  const time = own.number('timeconst', 0, 0);
  const filter = own.has('timeconst') && ({ dynType: time > 0 ? 'filterexact' : 'none', dyn: over(dyn, time) } as const);
  return { gainType: 'fixed', biasType: 'affine', gain: over(gain, kp), bias: over(bias, bias[0], -kp, damping), ...filter };
};

const muscle: Amend = ({ gain, dyn }, own) => {
  // MuJoCo takes a parameter that is still that of <general> for one that no class has set.
  const usual = [...MUSCLE_RANGE, ...Object.values(MUSCLE)].map((number, i) => (gain[i] === PLAIN_LAW.gain[i] ? number : gain[i]));
  const times = MUSCLE_TIMES.map((number, i) => (dyn[i] === PLAIN_LAW.dyn[i] ? number : dyn[i]));
  const given = [...own.finite('range', [-1, -1]), ...Object.keys(MUSCLE).map((name) => own.number(name, -1))];
  const parameters = padded(given.map((number, i) => (number >= 0 ? number : usual[i])));
  const dynamics = padded([...own.finite('timeconst', times), own.number('tausmooth', dyn[2], 0)]);
  return { dynType: 'muscle', gainType: 'muscle', biasType: 'muscle', dyn: dynamics, gain: parameters, bias: parameters };
};

function typeOf<const Type extends string>(own: Attributes, name: string, inherited: Type, ...types: Type[]): Type {
  if (!own.has(name)) return inherited;
  const type = own.text(name)?.trim() ?? '';
  if (['user', 'dcmotor', 'pid', 'so3'].includes(type)) own.fail(`the ${name} "${type}" is not supported, and it changes the motion.`);
  return own.word(name, ...types);
}

const KINDS: Record<string, Amend | undefined> = {
  motor: ({ gain }) => ({ dynType: 'none', gainType: 'fixed', biasType: 'none', gain: over(gain, 1) }),
  position,
  intvelocity: (law, own) => ({ ...position(law, own), dynType: 'integrator' }),
  velocity: ({ gain }, own) => {
    const kv = own.number('kv', gain[0], 0);
    return { dynType: 'none', gainType: 'fixed', biasType: 'affine', gain: over(gain, kv), bias: padded([0, 0, -kv]) };
  },
  damper: ({ gain, gainType }, own) => {
    const kv = own.number('kv', gainType === 'affine' ? -gain[2] : 0, 0);
    return { dynType: 'none', gainType: 'affine', biasType: 'none', gain: padded([0, 0, -kv]) };
  },
  cylinder: ({ gain, bias, dyn }, own) => {
    const diameter = own.number('diameter', -1);
    const area = diameter >= 0 ? (Math.PI / 4) * diameter * diameter : own.number('area', gain[0]);
    const [time, biases] = [own.number('timeconst', dyn[0]), own.finite('bias', bias.slice(0, 3))];
    return { dynType: 'filter', gainType: 'fixed', biasType: 'affine', dyn: over(dyn, time), gain: over(gain, area), bias: over(bias, ...biases) };
  },
  muscle,
  adhesion: ({ gain }, own) => ({ dynType: 'none', gainType: 'fixed', biasType: 'none', gain: over(gain, own.number('gain', gain[0], 0)) }),
  general: (law, own) => ({
    dynType: typeOf(own, 'dyntype', law.dynType, 'none', 'integrator', 'filter', 'filterexact', 'muscle'),
    gainType: typeOf(own, 'gaintype', law.gainType, 'fixed', 'affine', 'muscle'),
    biasType: typeOf(own, 'biastype', law.biasType, 'none', 'affine', 'muscle'),
    dyn: own.finite('dynprm', law.dyn, 1),
    gain: own.finite('gainprm', law.gain, 1),
    bias: own.finite('biasprm', law.bias, 1),
  }),
};

export function amend(law: ActuatorLaw, layer: Element): ActuatorLaw {
  const own = new Attributes(layer);
  const kind = KINDS[layer.tag] ?? own.fail(`an actuator inherits from this <${layer.tag}>, which is not supported.`);
  return { ...law, ...kind(law, own) };
}
