// Writes out each <replicate> as frames, with a number after each name within it. What refers to such a name is copied too.
import { IDENTITY, transformPoint } from '../frames';
import { Attributes } from './attributes';
import { checkElement, isAmong } from './checks';
import { MjcfError } from './error';
import { mjcfLimits } from './limits';
import { rotationOfEuler } from './poses';
import type { Settings } from './settings';
import { VOCABULARY } from './vocabulary';
import type { Element } from './xml';

/** In an order in which none refers to a later one. */
const REFERRING = ['tendon', 'contact', 'equality', 'actuator', 'sensor'];

/** The kind of element that an attribute names, if it names one. */
function kindNamedBy(attribute: string, { attributes }: Element): string | undefined {
  if (attribute === 'objname' || attribute === 'refname')
    return (attributes[attribute.replace('name', 'type')] as string | undefined)?.replace('xbody', 'body');
  return /^(?:(?:ref|side|crank|slider)?(site)|(body|geom|joint|tendon|actuator|camera)(?:inparent)?)[12]?$/.exec(attribute)?.slice(1).find(Boolean);
}

const sizeOf = ({ children }: Element): number => children.reduce((sum, child) => sum + sizeOf(child), 1);

/** Its keys are a kind and a name. */
type Renamed = Set<string>;

function noteNames({ tag, attributes: { name }, children }: Element, renamed: Renamed): void {
  if (name) renamed.add(`${tag === 'freejoint' ? 'joint' : tag} ${name}`);
  for (const child of children) noteNames(child, renamed);
}

const namesRenamed = (element: Element, attribute: string, renamed: Renamed): boolean =>
  renamed.has(`${kindNamedBy(attribute, element) ?? ''} ${element.attributes[attribute]}`);

const refersTo = (element: Element, renamed: Renamed): boolean =>
  Object.keys(element.attributes).some((attribute) => namesRenamed(element, attribute, renamed)) || element.children.some((child) => refersTo(child, renamed));

function copyOf(element: Element, renamed: Renamed, suffix: string): Element {
  const entries = Object.entries(element.attributes).map(([attribute, value]): [string, string] => [
    attribute,
    value !== '' && (attribute === 'name' || namesRenamed(element, attribute, renamed)) ? value + suffix : value,
  ]);
  return { ...element, attributes: Object.fromEntries(entries), children: element.children.map((child) => copyOf(child, renamed, suffix)) };
}

/** Changes the tree in place. */
export function expandReplicas(root: Element, settings: Settings): void {
  let [total, work] = [sizeOf(root), 0];

  function grow(place: Element, added: number): void {
    if ((total += added) > mjcfLimits.elements)
      throw new MjcfError(place, `with its copies, the model is too large: mjcfLimits.elements is ${mjcfLimits.elements}.`);
  }

  /** As in MuJoCo, the copies come after the other elements of their kind, copy by copy. */
  function copyReferrers(place: Element, renamed: Renamed, suffixes: readonly string[]): void {
    for (const tag of REFERRING) {
      const sections = root.children.filter((section) => section.tag === tag);
      const all = sections.flatMap(({ children }) => children);
      if ((work += all.length) > 100 * mjcfLimits.elements) throw new MjcfError(place, `there are too many <replicate> elements for so many in <${tag}>.`);
      const originals = new Set(all.filter((element) => refersTo(element, renamed)));
      for (const original of originals) {
        grow(place, (suffixes.length - 1) * sizeOf(original));
        renamed.add(`${tag} ${original.attributes.name}`);
      }
      for (const section of sections) section.children = section.children.filter((element) => !originals.has(element));
      const last = sections.at(-1);
      if (last) last.children = last.children.concat(suffixes.flatMap((suffix) => [...originals].map((original) => copyOf(original, renamed, suffix))));
    }
  }

  function framesOf(element: Element): Element[] {
    checkElement(element, VOCABULARY.replicate);
    const own = new Attributes(element);
    const count = own.number('count', 0);
    if (!Number.isInteger(count) || count < 1) own.refuse('count', 'a whole number from 1 up');
    grow(element, (count - 1) * sizeOf(element));
    const suffixes = Array.from({ length: count }, (_, i) => (element.attributes.sep || '') + String(i).padStart(String(count).length, '0'));
    const renamed: Renamed = new Set();
    noteNames(element, renamed);
    if (renamed.size > 0) copyReferrers(element, renamed, suffixes);
    const [offset, euler, childclass] = [own.vector('offset'), own.vector('euler'), own.text('childclass')];
    let frame = IDENTITY;
    return suffixes.map((suffix, i) => {
      frame = { position: i === 0 ? frame.position : transformPoint(frame, offset), quaternion: rotationOfEuler(euler.scale(i).toArray(), settings) };
      const { x, y, z, w } = frame.quaternion;
      const attributes = { pos: frame.position.toArray().join(' '), quat: [w, x, y, z].join(' '), ...(childclass && { childclass }) };
      return { ...copyOf(element, renamed, suffix), tag: 'frame', attributes };
    });
  }

  function expand(parent: Element): void {
    for (const child of parent.children) if (isAmong(child.tag, 'worldbody body frame replicate')) expand(child);
    if (parent.children.some(({ tag }) => tag === 'replicate'))
      parent.children = parent.children.flatMap((child) => (child.tag === 'replicate' ? framesOf(child) : child));
  }
  expand(root);
}
