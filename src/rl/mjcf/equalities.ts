// The constraints of <equality>. One that is not active is checked, and then left out.
import { Quat } from '../../math/quat';
import { Vec3 } from '../../math/vec3';
import { compose, type Frame, IDENTITY, inverted, worldFramesOf } from '../frames';
import { Attributes } from './attributes';
import { checkElement } from './checks';
import type { BodyModel, EqualityModel, Mount, TendonModel } from './model';
import type { Names } from './names';
import { readSoftness } from './softness';
import { type Context as TendonContext, simpleJointOf } from './tendons';
import { EQUALITIES } from './vocabulary';
import type { Element } from './xml';

interface Context extends TendonContext {
  bodies: readonly BodyModel[];
  tendons: Names<TendonModel>;
}

const BODY_FORM = ['body1', 'body2', 'anchor', 'relpose'];

/** The two frames that a <connect> or a <weld> brings together. */
function readEnds(own: Attributes, mounts: Context['mounts'], frames: readonly Frame[]): [Mount, Mount] {
  const { tag } = own.element;
  if (own.has('site1') || own.has('site2')) {
    const other = BODY_FORM.find((name) => own.has(name));
    if (other) own.fail(`<${tag}> has both a site and ${other}. Give two sites, or bodies.`);
    const ends: [Mount, Mount] = [mounts.site(own, 'site1'), mounts.site(own, 'site2')];
    return ends[0] === ends[1] ? own.refuse('site2', 'another site than site1') : ends;
  }
  const [first, second] = [mounts.body(own, 'body1').body, own.has('body2') ? mounts.body(own, 'body2').body : 0];
  if (first === second) own.fail(`<${tag}> needs two different bodies.`);
  if (tag === 'connect' && !own.has('anchor')) own.fail('<connect> needs an anchor, or two sites.');
  const anchor = { ...IDENTITY, position: own.vector('anchor') };
  const seenFrom = (to: number, from: number): Mount => ({ body: to, ...compose(inverted(frames[to]), compose(frames[from], anchor)) });
  // The anchor of a <connect> is in the first body, and that of a <weld> in the second.
  if (tag === 'connect') return [{ body: first, ...anchor }, seenFrom(second, first)];
  const [x, y, z, w, ...axis] = own.finite('relpose', [0, 0, 0, 0, 0, 0, 0]);
  const given = w !== 0 || axis.some(Boolean) ? { body: first, position: new Vec3(x, y, z), quaternion: Quat.from([...axis, w]) } : undefined;
  return [given ?? seenFrom(first, second), { body: second, ...anchor }];
}

export function readEqualities(sections: readonly Element[], { settings, bodies, joints, tendons, mounts, classes }: Context): EqualityModel[] {
  const frames = sections.length > 0 ? worldFramesOf(bodies) : [];

  function readKind(attributes: Attributes): EqualityModel {
    const { element: place } = attributes;
    const { tag } = place;
    const softness = readSoftness(attributes);
    if (tag === 'connect' || tag === 'weld') {
      // With no torque, a weld holds only a point.
      const torqueScale = tag === 'weld' ? Math.abs(attributes.number('torquescale', 1)) : 0;
      return { place, softness, type: torqueScale > 0 ? 'weld' : 'connect', ends: readEnds(attributes, mounts, frames), torqueScale };
    }
    const find = (name: string) => (tag === 'joint' ? simpleJointOf(joints, attributes, name) : tendons.find(attributes, name));
    const [follower, leader] = [find(`${tag}1`), attributes.has(`${tag}2`) ? find(`${tag}2`) : undefined];
    if (follower === leader) attributes.refuse(`${tag}2`, `another ${tag} than ${tag}1`);
    return { place, softness, type: 'polynomial', follower, leader, coefficients: attributes.finite('polycoef', [0, 1, 0, 0, 0], 1) };
  }

  function read(element: Element): EqualityModel[] {
    const attributes = new Attributes(element, classes.inherited(element, 'equality'));
    const isActive = attributes.flag('active', true) && settings.on.equality;
    checkElement(element, EQUALITIES[element.tag as 'weld']);
    const equality = readKind(attributes);
    return isActive ? [equality] : [];
  }
  return sections.flatMap((section) => section.children.flatMap(read));
}
