// The <default> classes. An element takes what it does not say from its class, and a class from the one round it.
import { describe } from '../../input/checks';
import { nearest } from '../../input/options';
import { Attributes, checkAttributes, refuseChild, words } from './attributes';
import { MjcfError, type Warnings } from './error';
import { ACTUATORS, VOCABULARY } from './vocabulary';
import type { Element } from './xml';

/** These do nothing unless an element uses them, and that element is then refused or has no part in the motion. */
const OTHER_DEFAULTS = 'mesh material camera light pair equality intvelocity damper cylinder muscle adhesion';

/** Every element reads all its defaults, so a class may not have thousands. */
const MOST_REPEATS = 16;

export type Kind = 'joint' | 'geom' | 'site' | 'tendon' | 'actuator';

interface Class {
  outer: Class | undefined;
  own: Partial<Record<Kind, Element[]>>;
}

export class Classes {
  private readonly byName = new Map<string, Class>([['main', { outer: undefined, own: {} }]]);

  constructor(
    sections: readonly Element[],
    private readonly warnings: Warnings,
  ) {
    for (const section of sections) this.read(section, undefined);
  }

  /** Returns the name of the class for the elements within a body or a frame. */
  within(element: Element, around: string): string {
    const { childclass = around } = element.attributes;
    this.find(element, childclass);
    return childclass;
  }

  /** The defaults of an element, from the outermost. */
  inherited(element: Element, kind: Kind, around = 'main'): Element[] {
    const { class: name = around } = element.attributes;
    const layers: Element[] = [];
    for (let level: Class | undefined = this.find(element, name); level; level = level.outer) layers.unshift(...(level.own[kind] ?? []));
    return layers;
  }

  attributesOf(element: Element, kind: 'joint' | 'geom' | 'site', around: string): Attributes {
    checkAttributes(element, VOCABULARY[kind], this.warnings);
    if (element.children.length > 0) refuseChild(element, element.children[0], '');
    return new Attributes(element, this.inherited(element, kind, around));
  }

  private find(element: Element, name: string): Class {
    const found = this.byName.get(name);
    if (found) return found;
    throw new MjcfError(element, `there is no class ${describe(name)}. Did you mean "${nearest(name, [...this.byName.keys()].slice(0, 1000))}"?`);
  }

  private read(section: Element, outer: Class | undefined): void {
    checkAttributes(section, VOCABULARY.default, this.warnings);
    const { class: name = outer ? '' : 'main' } = section.attributes;
    if (!outer && name !== 'main') throw new MjcfError(section, `the outermost <default> must be the class "main". Put this one within it.`);
    if (name === '' || (outer && this.byName.has(name))) throw new MjcfError(section, 'a nested <default> needs a class that no other has.');
    const level = this.byName.get(name) ?? { outer, own: {} };
    this.byName.set(name, level);
    for (const child of section.children) {
      const { tag } = child;
      if (tag === 'default') this.read(child, level);
      else if (['joint', 'geom', 'site', 'tendon', ...ACTUATORS].includes(tag)) {
        if (tag !== 'tendon') checkAttributes(child, VOCABULARY[tag as 'joint'], this.warnings);
        // All kinds of actuator share one default.
        const own = (level.own[ACTUATORS.includes(tag) ? 'actuator' : (tag as Kind)] ??= []);
        if (own.push(child) > MOST_REPEATS) throw new MjcfError(child, `a class may have at most ${MOST_REPEATS} of <${tag}>.`);
      } else if (!words(OTHER_DEFAULTS).includes(tag)) refuseChild(section, child, `default joint geom site ${ACTUATORS.join(' ')}`);
    }
  }
}
