// The <default> classes. An element takes what it does not say from its class, and a class from the one round it.
import { describe } from '../../input/checks';
import { nearest } from '../../input/options';
import { Attributes } from './attributes';
import { checkElement, checkSpelling, checkSupport, isAmong } from './checks';
import { MjcfError } from './error';
import { mjcfLimits } from './limits';
import { VOCABULARY, type Vocabulary } from './vocabulary';
import type { Element } from './xml';

/** No attribute of these changes the motion, so none is checked. */
type Drawn = 'material' | 'camera';

const KINDS = 'joint geom site mesh tendon equality pair material camera light';

const vocabularyOf = ({ tag }: Element): Vocabulary | undefined => (VOCABULARY as Partial<Record<string, Vocabulary>>)[tag];

export type Kind = 'joint' | 'geom' | 'site' | 'mesh' | 'hfield' | 'tendon' | 'equality' | 'pair' | 'actuator' | Drawn;

/** The defaults of each kind, from the outermost. */
type Class = Partial<Record<Kind, readonly Element[]>>;

export class Classes {
  private readonly byName = new Map<string, Class>([['main', {}]]);

  constructor(sections: readonly Element[]) {
    for (const section of sections) this.read(section, undefined);
  }

  /** Returns the name of the class for the elements within a body or a frame. */
  within(element: Element, around: string): string {
    const { class: own = around, childclass = own } = element.attributes;
    this.find(element, childclass);
    return childclass;
  }

  /** The defaults of an element, from the outermost. What we lack is refused only here, so a class that nothing uses may have it. */
  inherited(element: Element, kind: Kind, around = 'main'): readonly Element[] {
    const { class: name = around } = element.attributes;
    const layers = this.find(element, name)[kind] ?? [];
    layers.forEach((layer, i) => checkSupport(layer, vocabularyOf(layer) ?? { known: '' }, [...layers.slice(i + 1), element]));
    return layers;
  }

  attributesOf(element: Element, kind: Exclude<Kind, 'actuator' | Drawn>, around?: string): Attributes {
    checkElement(element, VOCABULARY[kind]);
    return new Attributes(element, this.inherited(element, kind, around));
  }

  private find(element: Element, name: string): Class {
    const found = this.byName.get(name);
    if (found) return found;
    throw new MjcfError(element, `there is no class ${describe(name)}. Did you mean "${nearest(name, [...this.byName.keys()].slice(0, 1000))}"?`);
  }

  private read(section: Element, outer: Class | undefined): void {
    checkElement(section, VOCABULARY.default);
    const { class: name = outer ? '' : 'main' } = section.attributes;
    if (!outer && name !== 'main') throw new MjcfError(section, `the outermost <default> must be the class "main". Put this one within it.`);
    if (name === '' || (outer && this.byName.has(name))) throw new MjcfError(section, 'a nested <default> needs a class that no other has.');
    // As in MuJoCo, a class begins as a copy of the one round it, so a later section does not reach it.
    const level = this.byName.get(name) ?? { ...outer };
    this.byName.set(name, level);
    for (const child of section.children) if (child.tag !== 'default') this.add(child, level);
    for (const child of section.children) if (child.tag === 'default') this.read(child, level);
  }

  private add(element: Element, level: Class): void {
    const { tag, attributes } = element;
    const vocabulary = vocabularyOf(element);
    if (vocabulary) checkSpelling(element, vocabulary);
    if ('name' in attributes || 'class' in attributes) throw new MjcfError(element, `a <${tag}> in a <default> cannot have a name or a class.`);
    // All kinds of actuator share one default.
    const kind = isAmong(tag, KINDS) ? (tag as Kind) : 'actuator';
    const layers = (level[kind] = [...(level[kind] ?? []), element]);
    if (layers.length > mjcfLimits.defaults)
      throw new MjcfError(element, `too many defaults lie over each other: mjcfLimits.defaults is ${mjcfLimits.defaults}.`);
  }
}
