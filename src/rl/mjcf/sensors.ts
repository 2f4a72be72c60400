// The elements of <sensor>, with what each measures and its place in the data.
import { withArticle } from '../../input/checks';
import { IDENTITY } from '../frames';
import { Attributes } from './attributes';
import { checkElement, isAmong, words } from './checks';
import { MjcfError, type Place, type Warnings } from './error';
import { mjcfLimits } from './limits';
import type { ActuatorModel, BodyModel, JointModel, Mount, SiteModel, TendonModel } from './model';
import type { Mounts } from './mounts';
import { Names } from './names';
import { LACKING_SENSORS, SENSOR_KINDS, type SensorType } from './sensor-kinds';
import type { Element } from './xml';

export type Zone = SiteModel & Mount;

type Of<Attribute extends string> = { [Type in SensorType]: (typeof SENSOR_KINDS)[Type][0] extends Attribute ? Type : never }[SensorType];

export type Subject =
  | { of: 'site'; type: Exclude<Of<'site'>, 'rangefinder'>; site: Zone }
  | { of: 'ray'; site: Zone; fields: RayField[] }
  | { of: 'joint'; type: Of<'joint'>; joint: JointModel }
  | { of: 'tendon'; type: Of<'tendon'>; tendon: TendonModel }
  | { of: 'actuator'; type: Of<'actuator'>; actuator: ActuatorModel }
  | { of: 'frame'; type: Exclude<Of<'objname'>, 'insidesite'>; frame: Mount; reference: Mount | undefined }
  | { of: 'zone'; frame: Mount; site: Zone }
  | { of: 'subtree'; type: Of<'body'>; body: number }
  | { of: 'clock' }
  | { of: 'nothing'; value: number };

export interface SensorModel {
  place: Place;
  name: string | undefined;
  /** Its tag. */
  type: string;
  /** Its place in the data, and how many numbers it has there. */
  index: number;
  size: number;
  /** Infinite if it has none. */
  cutoff: number;
  subject: Subject;
}

interface Context {
  bodies: readonly BodyModel[];
  joints: Names<JointModel>;
  tendons: Names<TendonModel>;
  mounts: Mounts;
  warnings: Warnings;
}

/** The sizes of what `data` may list, in the order that it must keep. */
const RAY_FIELDS = { dist: 1, dir: 3, origin: 3, point: 3, normal: 3, depth: 1 };
const CONTACT_FIELDS = { found: 1, force: 3, torque: 3, dist: 1, pos: 3, normal: 3, tangent: 3 };
type RayField = keyof typeof RAY_FIELDS;

function readFields<Field extends string>(own: Attributes, sizes: Record<Field, number>): [fields: Field[], size: number] {
  const all = Object.keys(sizes) as Field[];
  const listed = words(own.text('data') ?? all[0]);
  const fields = all.filter((field) => listed.includes(field));
  if (fields.join() !== listed.join()) own.refuse('data', `some of ${all.join(', ')}, in that order`);
  return [fields, fields.reduce((sum, field) => sum + sizes[field], 0)];
}

function countOf(own: Attributes, name: string, usual: number): number {
  const count = own.number(name, usual, 0);
  return Number.isInteger(count) ? count : own.refuse(name, 'a whole number');
}

export function readSensors(
  elements: readonly Element[],
  actuators: readonly ActuatorModel[],
  { bodies, joints, tendons, mounts, warnings }: Context,
): SensorModel[] {
  const actuatorNames = new Names('actuator', actuators);
  const cameras = new Names(
    'camera',
    bodies.flatMap((model, body) => model.cameras.map((camera) => ({ ...camera, body }))),
  );

  function lacking(own: Attributes, what: string, size: number): [Subject, number] {
    const later =
      size === 0 ? 'It has no numbers in sensordata, so those of later sensors are not where MuJoCo has them.' : 'Its numbers in sensordata are NaN.';
    warnings.add(own.element, `${what} is not supported. ${later}`);
    return [{ of: 'nothing', value: NaN }, size];
  }

  /** None for a camera that is not fixed to its body. */
  function frameOf(own: Attributes, prefix: 'obj' | 'ref'): Mount | undefined {
    if (!own.has(`${prefix}type`)) own.fail(`<${own.element.tag}> needs ${withArticle(`${prefix}type`)}.`);
    const [type, name] = [own.word(`${prefix}type`, 'body', 'xbody', 'geom', 'site', 'camera'), `${prefix}name`];
    if (type === 'site') return mounts.site(own, name);
    if (type === 'camera') return [cameras.find(own, name)].find(({ isFixed }) => isFixed);
    if (type === 'geom') {
      const { body, solid } = mounts.geom(own, name);
      return { body, ...solid().frame };
    }
    const { body } = mounts.body(own, name);
    return { ...(type === 'body' ? bodies[body].inertial : IDENTITY), body };
  }

  function jointOf(own: Attributes, type: string): JointModel {
    const joint = joints.find(own, 'joint');
    if (type.startsWith('jointlimit')) return joint.writtenRange ? joint : own.fail(`<${type}> needs a joint that is limited.`);
    const wanted = type.startsWith('ball') ? 'ball' : 'hinge or slide';
    return isAmong(joint.type, wanted) ? joint : own.fail(`<${type}> needs a ${wanted} joint, and this one is a ${joint.type} joint.`);
  }

  function subjectOf(own: Attributes, type: SensorType): [Subject, number] {
    const [attribute, size] = SENSOR_KINDS[type];
    if (type === 'user') return [{ of: 'nothing', value: 0 }, countOf(own, 'dim', 0)];
    if (type === 'clock') return [{ of: 'clock' }, size];
    if (type === 'rangefinder') {
      const [fields, total] = readFields(own, RAY_FIELDS);
      return own.has('camera') ? lacking(own, 'a <rangefinder> on a camera', 0) : [{ of: 'ray', site: mounts.site(own, 'site'), fields }, total];
    }
    if (attribute === 'site') return [{ of: 'site', type: type as 'gyro', site: mounts.site(own, 'site') }, size];
    if (attribute === 'joint') return [{ of: 'joint', type: type as Of<'joint'>, joint: jointOf(own, type) }, size];
    if (attribute === 'actuator') return [{ of: 'actuator', type: type as Of<'actuator'>, actuator: actuatorNames.find(own, 'actuator') }, size];
    if (attribute === 'body') return [{ of: 'subtree', type: type as Of<'body'>, body: mounts.body(own, 'body').body }, size];
    if (attribute === 'tendon') {
      const tendon = tendons.find(own, 'tendon');
      if (type.startsWith('tendonlimit') && !tendon.writtenRange) own.fail(`<${type}> needs a tendon that is limited.`);
      return [{ of: 'tendon', type: type as Of<'tendon'>, tendon }, size];
    }
    const hasReference = own.has('reftype') || own.has('refname');
    const [frame, reference] = [frameOf(own, 'obj'), hasReference ? frameOf(own, 'ref') : undefined];
    if (!frame || (hasReference && !reference)) return lacking(own, 'a sensor on a camera whose mode is not "fixed"', size);
    return [type === 'insidesite' ? { of: 'zone', frame, site: mounts.site(own, 'site') } : { of: 'frame', type: type as 'framepos', frame, reference }, size];
  }

  function read(own: Attributes): [Subject, number] {
    const { element } = own;
    const { tag } = element;
    if (tag === 'contact') return lacking(own, 'the sensor <contact>', countOf(own, 'num', 1) * readFields(own, CONTACT_FIELDS)[1]);
    if (tag in LACKING_SENSORS) return lacking(own, `the sensor <${tag}>`, LACKING_SENSORS[tag as 'plugin']);
    const kind: readonly [string, number, string?] = SENSOR_KINDS[tag as SensorType];
    checkElement(element, { known: `name cutoff noise user nsample interp delay interval ${kind[0]} ${kind[2] ?? ''}` });
    if ([own.number('delay', 0), ...own.list('interval')].some(Boolean))
      warnings.add(element, "a sensor's delay and interval are left out: it always shows the present.");
    if (/^(ballquat|framequat|frame.axis)$/.test(tag) && own.number('cutoff', 0) > 0) own.fail(`<${tag}> cannot have a cutoff.`);
    return subjectOf(own, tag as SensorType);
  }

  let end = 0;
  const sensors = elements.map((element): SensorModel => {
    const own = new Attributes(element);
    const [subject, size] = read(own);
    if (8 * (end += size) > mjcfLimits.asset) throw new MjcfError(element, `the data of the sensors is too large: mjcfLimits.asset is ${mjcfLimits.asset}.`);
    return { place: element, name: own.text('name'), type: element.tag, index: end - size, size, cutoff: own.number('cutoff', 0, 0) || Infinity, subject };
  });
  new Names('sensor', sensors);
  return sensors;
}
