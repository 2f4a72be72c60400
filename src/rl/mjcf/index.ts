// From MJCF to a model. Whatever would change the motion is read, approximated with a warning, or refused.
import { readActuators } from './actuators';
import { readAssets } from './assets';
import { Attributes } from './attributes';
import { readBodies } from './bodies';
import { checkElement, isAmong } from './checks';
import { Classes } from './classes';
import { readPair } from './contacts';
import { readEqualities } from './equalities';
import type { Warnings } from './error';
import type { ReadFile } from './files';
import { readTree } from './includes';
import { readKeyframes } from './keyframes';
import { type Model, WIDTHS } from './model';
import { mountsOf } from './mounts';
import { Names } from './names';
import { expandReplicas } from './replicas';
import { readSensors } from './sensors';
import { readSettings } from './settings';
import { checkStructure } from './structure';
import { readTendons } from './tendons';
import { VOCABULARY } from './vocabulary';
import type { Element } from './xml';

/** These have no attributes. */
const LISTS = 'actuator contact equality tendon asset sensor keyframe';

export function readModel(source: string | Uint8Array, name: string, readFile: ReadFile | undefined, warnings: Warnings): Model {
  const root = readTree(source, name, readFile);
  checkStructure(root);
  checkElement(root, VOCABULARY.mujoco);
  for (const section of root.children) if (isAmong(section.tag, LISTS)) checkElement(section, { known: '' });
  const sections = (wanted: string): Element[] => root.children.filter(({ tag }) => tag === wanted);
  const within = (tag: string): Element[] => sections(tag).flatMap(({ children }) => children);

  const settings = readSettings(root, warnings);
  expandReplicas(root, settings);
  const classes = new Classes(sections('default'));
  const bodies = readBodies(root, settings, classes, readAssets(root, settings, classes, readFile));
  const joints = bodies.flatMap((body) => body.joints);
  joints.forEach((joint, i) => {
    const before = joints[i - 1];
    if (i > 0) [joint.qposIndex, joint.qvelIndex] = [before.qposIndex + WIDTHS[before.type][0], before.qvelIndex + WIDTHS[before.type][1]];
  });
  const [bodyNames, jointNames] = [new Names('body', bodies), new Names('joint', joints)];
  const indices = new Map(bodies.map((body, index) => [body, index]));

  const mechanical = { settings, bodies, joints: jointNames, mounts: mountsOf(bodies), classes, warnings };
  const tendons = readTendons(sections('tendon'), mechanical);
  const context = { ...mechanical, tendons: new Names('tendon', tendons) };
  const equalities = readEqualities(sections('equality'), context);
  const geomNames = new Names(
    'geom',
    bodies.flatMap(({ geoms }) => geoms),
  );
  const pairs = within('contact').flatMap((element) => (element.tag === 'pair' ? readPair(classes.attributesOf(element, 'pair'), geomNames) : []));
  const excluded = within('contact')
    .filter(({ tag }) => tag === 'exclude')
    .map((element): [number, number] => {
      checkElement(element, VOCABULARY.exclude);
      const [first, second] = ['body1', 'body2'].map((attribute) => indices.get(bodyNames.find(new Attributes(element), attribute)) as number);
      return [first, second];
    });
  const actuators = readActuators(sections('actuator'), context);
  const [sensors, keyframes] = [readSensors(within('sensor'), actuators, context), readKeyframes(within('keyframe'))];
  return { settings, bodies, joints, actuators, sensors, keyframes, tendons, equalities, excluded, pairs: settings.on.contact ? pairs : [] };
}
