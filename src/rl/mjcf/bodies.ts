// The tree of <body> elements, as a list in MuJoCo's order.
import { type Frame, IDENTITY, compose, inverseOf } from '../frames';
import { combine, type Inertial, MASSLESS } from '../inertia';
import type { Assets } from './assets';
import { Attributes } from './attributes';
import { checkElement, isAmong } from './checks';
import type { Classes } from './classes';
import { MjcfError } from './error';
import { readGeom } from './geoms';
import { readInertial, settleMasses } from './inertials';
import { readJoint } from './joints';
import type { BodyModel } from './model';
import { readPose } from './poses';
import { PRIMITIVES, readPrimitive } from './primitives';
import type { Settings } from './settings';
import { VOCABULARY } from './vocabulary';
import type { Element } from './xml';

/** Metres. */
const SITE_SIZE = 0.005;

/** A body whose elements are being read. */
interface Draft {
  index: number;
  given: Inertial | undefined;
  /** What gives the mass of each geom. */
  weighers: (() => Inertial[])[];
}

export function readBodies(root: Element, settings: Settings, classes: Classes, assets: Assets): BodyModel[] {
  const bodies: BodyModel[] = [];
  const pairs = root.children.filter(({ tag }) => tag === 'contact').flatMap(({ children }) => children);
  const context = { settings, assets, paired: new Set(pairs.flatMap(({ attributes }) => [attributes.geom1, attributes.geom2])) };
  const plain = (element: Element): Attributes => {
    checkElement(element, VOCABULARY[element.tag as 'body']);
    return new Attributes(element);
  };

  function begin(place: Element, frame: Frame, own: Pick<BodyModel, 'name' | 'parent' | 'isMocap' | 'gravityScale'>): Draft {
    const index = bodies.push({ place, ...frame, ...own, inertial: MASSLESS, joints: [], geoms: [], sites: [], cameras: [] }) - 1;
    return { index, given: undefined, weighers: [] };
  }

  function readBody(element: Element, parent: number, around: Frame, outerClass: string): void {
    const attributes = plain(element);
    // Its compensation is a passive force.
    const gravityScale = 1 - attributes.number('gravcomp', 0) * Number(settings.on.spring || settings.on.damper);
    const own = { name: attributes.text('name'), parent, isMocap: attributes.flag('mocap', false), gravityScale };
    const pose = readPose(attributes, settings);
    const draft = begin(element, compose(around, pose), own);
    readChildren(element, draft, IDENTITY, classes.within(element, outerClass));
    const body = bodies[draft.index];
    const { inertiaFromGeom } = settings;
    const parts = inertiaFromGeom === 'true' || (inertiaFromGeom === 'auto' && !draft.given) ? draft.weighers.flatMap((weigh) => weigh()) : [];
    // MuJoCo puts the mass that boundmass gives to an empty body as far from that body as it is from its parent.
    const empty = settings.leastMass > 0 ? { ...MASSLESS, ...pose } : MASSLESS;
    body.inertial = parts.length > 0 ? combine(parts) : (draft.given ?? empty);
    if (body.isMocap && (parent !== 0 || body.joints.length > 0)) attributes.fail('a mocap body must be a child of the world, and have no joints.');
    const free = body.joints.find(({ type }) => type === 'free');
    if (free && (parent !== 0 || body.joints.length > 1)) throw new MjcfError(free.place, 'a free joint must be the only joint of a child of the world.');
    if (!free?.isAligned || draft.index < bodies.length - 1) return;
    // Its frame becomes that of its inertia, from which its contents are seen anew.
    const { inertial } = body;
    bodies.pop();
    readChildren(element, begin(element, compose(body, inertial), own), inverseOf(inertial), classes.within(element, outerClass));
    bodies[draft.index].inertial = { ...inertial, ...IDENTITY };
  }

  function readChildren(parent: Element, draft: Draft, around: Frame, className: string): void {
    const body = bodies[draft.index];
    for (const element of parent.children) {
      const { tag } = element;
      if (draft.index === 0 && isAmong(tag, 'joint freejoint inertial')) throw new MjcfError(element, `the world cannot have a <${tag}>. Put it in a <body>.`);
      if (tag === 'body') readBody(element, draft.index, around, className);
      else if (tag === 'frame') readChildren(element, draft, compose(around, readPose(plain(element), settings)), classes.within(element, className));
      else if (tag === 'freejoint') body.joints.push(readJoint(plain(element), around, settings));
      else if (tag === 'joint') body.joints.push(readJoint(classes.attributesOf(element, tag, className), around, settings));
      else if (tag === 'inertial') {
        if (draft.given) throw new MjcfError(element, 'a body may have only one <inertial>.');
        draft.given = readInertial(plain(element), settings);
      } else if (tag === 'site') {
        const attributes = classes.attributesOf(element, tag, className);
        const type = attributes.word('type', ...PRIMITIVES);
        const { frame, size } = readPrimitive(attributes, type, SITE_SIZE, settings);
        body.sites.push({ place: element, name: attributes.text('name'), type, size, ...compose(around, frame) });
      } else if (tag === 'geom') {
        const { geom, weigh } = readGeom(classes.attributesOf(element, tag, className), around, context);
        body.geoms.push(geom);
        draft.weighers.push(weigh);
      } else if (tag === 'camera') {
        const attributes = new Attributes(element, classes.inherited(element, tag, className));
        const isFixed = (attributes.text('mode') ?? 'fixed') === 'fixed';
        body.cameras.push({ place: element, name: attributes.text('name'), isFixed, ...compose(around, readPose(attributes, settings)) });
      }
    }
  }

  const sections = root.children.filter(({ tag }) => tag === 'worldbody');
  const world = begin(sections.at(0) ?? root, IDENTITY, { name: 'world', parent: 0, isMocap: false, gravityScale: 1 });
  for (const section of sections) readChildren(plain(section).element, world, IDENTITY, 'main');
  settleMasses(bodies.slice(1), settings);
  return bodies;
}
