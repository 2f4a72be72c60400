// A <fixed> tendon is a sum of joint positions, and a <spatial> one a path through sites.
import { Attributes } from './attributes';
import { checkElement, isAmong } from './checks';
import type { Classes } from './classes';
import { MjcfError, type Warnings } from './error';
import type { JointModel, Leg, Mount, Obstacle, TendonModel, Term } from './model';
import type { Mounts } from './mounts';
import type { Names } from './names';
import type { Settings } from './settings';
import { readSoftness } from './softness';
import { TENDON_PARTS } from './vocabulary';
import type { Element } from './xml';

export interface Context {
  settings: Settings;
  joints: Names<JointModel>;
  mounts: Mounts;
  classes: Classes;
  warnings: Warnings;
}

function partsOf(tendon: Element): Attributes[] {
  if (tendon.children.length === 0) throw new MjcfError(tendon, `<${tendon.tag}> needs a path, and this one is empty.`);
  return tendon.children.map((child) => {
    checkElement(child, TENDON_PARTS[child.tag as 'site']);
    return new Attributes(child);
  });
}

/** The hinge or the slide that an attribute names. */
export function simpleJointOf(joints: Names<JointModel>, attributes: Attributes, attribute: string): JointModel {
  const joint = joints.find(attributes, attribute);
  return isAmong(joint.type, 'hinge slide') ? joint : attributes.refuse(attribute, `a hinge or a slide, and not a ${joint.type} joint`);
}

function readTerms(tendon: Element, { joints }: Context): Term[] {
  return partsOf(tendon).map((part) => ({ joint: simpleJointOf(joints, part, 'joint'), coefficient: part.number('coef', 0) }));
}

function readObstacle(part: Attributes, mounts: Mounts): Obstacle {
  const { body, type, solid } = mounts.geom(part, 'geom');
  if (!isAmong(type, 'sphere cylinder')) part.refuse('geom', 'a sphere or a cylinder, for a tendon to wrap round');
  const { frame, size } = solid();
  return { ...frame, body, radius: size[0], isCylinder: type === 'cylinder', side: part.has('sidesite') ? mounts.site(part, 'sidesite') : undefined };
}

function readLegs(tendon: Element, { mounts }: Context): Leg[] {
  const parts = partsOf(tendon);
  const legs: Leg[] = [];
  const tagAt = (i: number): string => (i >= 0 && i < parts.length ? parts[i].element.tag : 'pulley');
  let [share, from, obstacle]: [number, Mount?, Obstacle?] = [1];
  parts.forEach((part, i) => {
    if (tagAt(i) === 'pulley') {
      if (tagAt(i + 1) !== 'site') part.fail('a <site> must follow a <pulley>.');
      const divisor = part.number('divisor', 0);
      [share, from] = [divisor > 0 ? 1 / divisor : part.refuse('divisor', 'above 0'), undefined];
    } else if (tagAt(i) === 'geom') {
      if (tagAt(i - 1) !== 'site' || tagAt(i + 1) !== 'site') part.fail('a <geom> in a tendon must stand between two sites.');
      obstacle = readObstacle(part, mounts);
    } else {
      if (tagAt(i - 1) === 'pulley' && tagAt(i + 1) === 'pulley') part.fail('each branch of a tendon needs at least two sites.');
      const to = mounts.site(part, 'site');
      if (to === from && !obstacle) part.fail('this site is the same as the one before it.');
      if (from) legs.push({ from, to, obstacle, share });
      [from, obstacle] = [to, undefined];
    }
  });
  return legs;
}

/** One number is both ends. None is the length at which the joints' springs are relaxed. */
function readSlack(attributes: Attributes): TendonModel['slack'] {
  if (!attributes.has('springlength')) return undefined;
  const [low, second] = (attributes.innermostWith(['springlength']) ?? attributes).numbers('springlength', [NaN, NaN], 1);
  const high = Number.isNaN(second) ? low : second;
  if (!(low <= high && Number.isFinite(high - low))) attributes.refuse('springlength', 'one finite length, or a shorter and then a longer one');
  return low === -1 && high === -1 ? undefined : [low, high];
}

export function readTendons(sections: readonly Element[], context: Context): TendonModel[] {
  const { infersLimits, on } = context.settings;

  function read(element: Element): TendonModel {
    const attributes = context.classes.attributesOf(element, 'tendon');
    const range = attributes.range('range', 'limited', infersLimits);
    const effortRange = attributes.range('actuatorfrcrange', 'actuatorfrclimited', infersLimits);
    if (effortRange && (effortRange[0] > 0 || effortRange[1] < 0)) attributes.refuse('actuatorfrcrange', 'a range with 0 in it');
    const legs = element.tag === 'spatial' ? readLegs(element, context) : [];
    const armature = attributes.number('armature', 0, 0);
    if (armature > 0 && legs.some(({ obstacle }) => obstacle)) attributes.fail('a tendon that wraps cannot have an armature, as in MuJoCo.');
    return {
      place: element,
      name: element.attributes.name,
      terms: element.tag === 'fixed' ? readTerms(element, context) : [],
      legs,
      range: on.limit ? range : undefined,
      writtenRange: range,
      stiffness: attributes.linear('stiffness') * Number(on.spring),
      slack: readSlack(attributes),
      damping: attributes.linear('damping') * Number(on.damper),
      armature,
      friction: attributes.number('frictionloss', 0, 0) * Number(on.frictionloss),
      softness: readSoftness(attributes, 'limit'),
      frictionSoftness: readSoftness(attributes, 'friction'),
      effortRange,
    };
  }
  return sections.flatMap((section) => section.children.map(read));
}
