// An actuator: what it pulls on, the law of its force, and its ranges.
import { Vec3 } from '../../math/vec3';
import { amend, PLAIN_LAW } from './actuator-kinds';
import { Attributes } from './attributes';
import { checkElement, isAmong } from './checks';
import type { ActuatorLaw, ActuatorModel, BodyModel, Range, TendonModel, TransmissionModel } from './model';
import type { Names } from './names';
import type { Context as TendonContext } from './tendons';
import { VOCABULARY } from './vocabulary';
import type { Element } from './xml';

interface Context extends TendonContext {
  bodies: readonly BodyModel[];
  tendons: Names<TendonModel>;
}

const TARGETS = ['joint', 'jointinparent', 'tendon', 'site', 'cranksite', 'body'];

function readTransmission(attributes: Attributes, { joints, tendons, mounts }: Context): TransmissionModel {
  const { tag } = attributes.element;
  const [target, second] = TARGETS.filter((name) => attributes.has(name)) as (string | undefined)[];
  if (!target) return attributes.fail(`<${tag}> needs ${tag === 'adhesion' ? 'a body' : 'a joint, a tendon or a site'}.`);
  if (second) attributes.fail(`<${tag}> has both ${target} and ${second}. Give one.`);
  for (const [name, needed] of Object.entries({ refsite: 'site', slidersite: 'cranksite' }))
    if (attributes.has(name) && target !== needed) attributes.fail(`${name} needs a ${needed}.`);
  if (target === 'tendon') return { type: target, tendon: tendons.find(attributes, target) };
  if (target === 'body') return { type: target, body: mounts.body(attributes, target).body };
  if (target === 'site')
    return { type: target, site: mounts.site(attributes, target), reference: attributes.has('refsite') ? mounts.site(attributes, 'refsite') : undefined };
  if (target !== 'cranksite') return { type: 'joint', joint: joints.find(attributes, target), isInParent: target === 'jointinparent' };
  const rod = attributes.number('cranklength', 0);
  if (rod <= 0) attributes.refuse('cranklength', 'above 0');
  return { type: 'crank', crank: mounts.site(attributes, target), slider: mounts.site(attributes, 'slidersite'), rod };
}

/** The joint or the tendon whose position is all that it drives. */
const coordinateOf = (transmission: TransmissionModel) =>
  transmission.type === 'tendon' ? transmission.tendon : transmission.type === 'joint' ? transmission.joint : undefined;

/** A fraction of the range of its joint or tendon, about the middle. */
function inheritedRange(attributes: Attributes, kind: string, transmission: TransmissionModel, fraction: number): Range | undefined {
  if (attributes.numbers(`${kind}range`, [0, 0]).some(Boolean))
    attributes.fail(`<${attributes.element.tag}> has both ${kind}range and inheritrange. Give one.`);
  const [low, high] = coordinateOf(transmission)?.writtenRange ?? attributes.fail('inheritrange needs a joint or a tendon that is limited.');
  const [middle, reach] = [(low + high) / 2, (fraction * (high - low)) / 2];
  return attributes.word(`${kind}limited`, 'auto', 'true', 'false') === 'false' ? undefined : [middle - reach, middle + reach];
}

function checkMuscle(attributes: Attributes, [shortest, longest, , scale, lmin, lmax, vmax, fpmax, fvmax]: readonly number[]): void {
  if (shortest >= longest) attributes.fail("a muscle's range must be a low and then a higher number.");
  if (lmin >= 1 || lmax <= 1) attributes.fail('a muscle needs an lmin below 1 and an lmax above 1.');
  if (Math.min(scale, vmax, fpmax, fvmax) <= 0) attributes.fail("a muscle's scale, vmax, fpmax and fvmax must be above 0.");
}

/** Whether it is a spring toward its input, as a <position> is. */
const isServo = ({ gainType, biasType, gain, bias }: ActuatorLaw): boolean => gainType === 'fixed' && biasType === 'affine' && gain[0] === -bias[1];

function periodOf(transmission: TransmissionModel, gear: readonly number[]): number {
  const [force, torque] = [Vec3.from(gear.slice(0, 3)).length(), Vec3.from(gear.slice(3)).length()];
  if (transmission.type === 'joint' && transmission.joint.type === 'ball') return 2 * Math.PI * force;
  return transmission.type === 'site' && transmission.reference && force === 0 ? 2 * Math.PI * torque : 0;
}

/** The rotor's inertia and drag are those of what it drives, through its gear. */
function addRotor(attributes: Attributes, transmission: TransmissionModel, gear: number, isDamped: boolean): void {
  const [armature, damping] = [attributes.number('armature', 0, 0), attributes.linear('damping')];
  if (armature + damping === 0) return;
  const driven = coordinateOf(transmission) ?? attributes.fail('the armature or damping of an actuator needs a joint or a tendon.');
  if ('type' in driven && driven.type === 'free') attributes.fail('the armature or damping of an actuator on a free joint is not supported.');
  driven.armature += gear * gear * armature;
  driven.damping += gear * gear * damping * Number(isDamped);
}

export function readActuators(sections: readonly Element[], context: Context): ActuatorModel[] {
  const { settings, classes, warnings } = context;
  let states = 0;

  function read(element: Element): ActuatorModel {
    checkElement(element, VOCABULARY[element.tag as 'motor']);
    const inherited = classes.inherited(element, 'actuator');
    const attributes = new Attributes(element, inherited);
    const transmission = readTransmission(attributes, context);
    const law = [...inherited, element].reduce(amend, PLAIN_LAW);
    if (law.gainType === 'muscle') checkMuscle(attributes, law.gain);
    if (law.biasType === 'muscle') checkMuscle(attributes, law.bias);
    const gear = attributes.finite('gear', [1, 0, 0, 0, 0, 0], 1);
    const ends = transmission.type === 'site' && transmission.reference ? [transmission.site, transmission.reference] : [];
    if (gear.slice(3).some(Boolean) && ends.some(({ quaternion }) => Math.abs(quaternion.w) < 1 - 1e-9))
      warnings.add(element, "the length of this actuator is the true rotation between its sites. MuJoCo 3.12's differs where a site is turned in its body.");
    const pads = transmission.type === 'body' ? context.bodies[transmission.body].geoms : [];
    if (pads.some(({ type, contype, conaffinity }) => (contype | conaffinity) !== 0 && !isAmong(type, 'sphere ellipsoid')))
      warnings.add(element, 'this actuator pulls at one point of each contact, where MuJoCo may take several, and a mesh must touch for it to hold.');
    addRotor(attributes, transmission, gear[0], settings.on.damper);

    const fraction = isServo(law) ? attributes.number('inheritrange', 0, 0) : 0;
    const inheritor = fraction > 0 && (law.dynType === 'integrator' ? 'act' : 'ctrl');
    const [ctrlRange, actRange, forceRange] = ['ctrl', 'act', 'force'].map((kind) =>
      kind === inheritor ? inheritedRange(attributes, kind, transmission, fraction) : attributes.range(`${kind}range`, `${kind}limited`, settings.infersLimits),
    );
    if (isAmong(element.tag, 'damper adhesion') && !(ctrlRange && ctrlRange[0] >= 0)) attributes.fail(`<${element.tag}> needs a ctrlrange from 0 up.`);
    const hasState = law.dynType !== 'none';
    if (actRange && !hasState) attributes.fail('actrange needs an actuator with a state. Give it a dyntype.');
    if (![-1, Number(hasState)].includes(attributes.number('actdim', -1))) attributes.refuse('actdim', `${Number(hasState)} for this dyntype`);
    const [shortest, longest] = attributes.finite('lengthrange', [0, 0]);
    return {
      place: element,
      name: element.attributes.name,
      transmission,
      gear,
      ...law,
      dampingRatio: isServo(law) && law.bias[2] > 0 ? law.bias[2] : undefined,
      period: isServo(law) && isAmong(law.dynType, 'none integrator') ? periodOf(transmission, gear) : 0,
      ctrlRange,
      actRange,
      forceRange,
      lengthRange: shortest < longest ? [shortest, longest] : undefined,
      actIndex: hasState ? states++ : undefined,
      isEarly: attributes.flag('actearly', false),
      isOn: settings.on.actuation && !settings.disabledGroups.includes(attributes.number('group', 0)),
    };
  }
  return sections.flatMap((section) => section.children.map(read));
}
