import { describe, withArticle } from '../../input/checks';
import { nearest } from '../../input/options';
import type { Attributes } from './attributes';
import { MjcfError, type Place } from './error';

/** The search for a likely name looks at no more than this many. */
const MOST_CANDIDATES = 1000;

/** Each kind of element has names of its own. */
export class Names<Item extends { name: string | undefined; place: Place }> {
  private readonly byName = new Map<string, Item>();

  constructor(
    private readonly kind: string,
    items: readonly Item[],
  ) {
    for (const item of items) {
      if (!item.name) continue;
      const first = this.byName.get(item.name)?.place;
      if (first) throw new MjcfError(item.place, `the ${kind} name ${describe(item.name)} is already used, at ${first.file}:${first.line}.`);
      this.byName.set(item.name, item);
    }
  }

  /** What an attribute names. */
  find(attributes: Attributes, attribute: string): Item {
    const name = attributes.text(attribute) ?? attributes.fail(`<${attributes.element.tag}> needs ${withArticle(attribute)}.`);
    const found = this.byName.get(name);
    if (found) return found;
    const known = [...this.byName.keys()].slice(0, MOST_CANDIDATES).map((other) => other.slice(0, 64));
    return attributes.fail(`there is no ${this.kind} named ${describe(name)}.${known.length > 0 ? ` Did you mean "${nearest(name, known)}"?` : ''}`);
  }
}
