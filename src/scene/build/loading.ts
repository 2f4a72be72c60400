// What has been made so far, and what a reference to it means.
import type { Body, HandleOptions, Particle, Thing, World } from '../../index';
import { describe, withArticle } from '../../input/checks';
import { nearest } from '../../input/options';
import { readAssembly } from '../../inside';
import { DataFault, type Kind, LISTS, type Member, type Path } from '../data';
import { type Handles, kindOf, KINDS } from '../kinds';
import { decodeUserData } from '../user-data';

/** The search for a likely name looks at no more than this many. */
const MOST_CANDIDATES = 5000;
/** How the API's errors begin: the call, and then the field. */
const CALL_AND_FIELD = /^(?:new )?\w+: (?=(\w+(?:\.\w+|\[\d+\])*),? |)/;

/** Turns what the API refuses into a fault at the field that it names. */
export function attempt<T>(path: Path, make: () => T): T {
  try {
    return make();
  } catch (cause) {
    if (cause instanceof DataFault || !(cause instanceof TypeError || cause instanceof RangeError)) throw cause;
    const [call = '', field = ''] = CALL_AND_FIELD.exec(cause.message) ?? [];
    const keys = (field.match(/\w+/g) ?? []).map((key) => (/^\d+$/.test(key) ? Number(key) : key));
    throw new DataFault([...path, ...keys], cause.message.slice(call.length), { cause });
  }
}

export class Loading {
  private readonly lists = Object.fromEntries(KINDS.map((kind) => [kind, [] as Thing[]]));
  private readonly userData: [Thing, unknown, Path][] = [];
  /** By their names in NFC. It is made when a name is first missed, and again once the world has more. */
  private normalised = new Map<string, Thing>();
  private normalisedCount = 0;

  constructor(readonly world: World) {}

  /** `add` gets each item without its `userData`, which may refer to what comes later. */
  addAll<K extends Kind, Item extends HandleOptions>(kind: K, items: readonly Item[] = [], add: (item: Item, path: Path) => Handles[K]): Handles[K][] {
    items.forEach((item, i) => this.addAt(kind, i, item, add));
    return this.lists[kind] as Handles[K][];
  }

  addAt<K extends Kind, Item extends HandleOptions>(kind: K, place: number, item: Item, add: (item: Item, path: Path) => Handles[K]): Handles[K] {
    const path = [LISTS[kind], place];
    return (this.lists[kind][place] = this.make(item, path, (rest) => add(rest, path)));
  }

  make<Item extends HandleOptions, Made extends Thing>(item: Item, path: Path, make: (item: Item) => Made): Made {
    const { userData } = item;
    const made = attempt(path, () => make(userData === undefined ? item : { ...item, userData: undefined }));
    if (userData !== undefined) this.userData.push([made, userData, [...path, 'userData']]);
    return made;
  }

  giveUserData(): void {
    for (const [thing, data, path] of this.userData) thing.userData = this.decode(data, path);
  }

  decode(data: unknown, path: Path): unknown {
    return decodeUserData(data, path, (reference, at) => this.thing(reference, at));
  }

  /** What a constraint can end on. */
  end(reference: Member, path: Path): Particle | Body {
    return this.among(['particle', 'body'], reference, path);
  }

  member<K extends Kind>(kind: K, member: Member, path: Path): Handles[K] {
    return this.among([kind], typeof member === 'number' ? ({ [kind]: member } as Member) : member, path);
  }

  thing(reference: Member, path: Path, kinds = KINDS): Thing {
    if (typeof reference !== 'object') return this.named(String(reference), kinds, path);
    if ('of' in reference) return this.partOf(reference, path);
    const [[kind, place]] = Object.entries(reference) as [Kind, number][];
    const thing = this.lists[kind].at(place);
    if (thing && place >= 0) return thing;
    throw new DataFault(
      path,
      `There is no ${kind} at place ${place}. Places count from 0, and ${this.lists[kind].length} of the scene's ${LISTS[kind]} are made by then.`,
    );
  }

  among<K extends Kind>(kinds: K[], reference: Member, path: Path): Handles[K] {
    const thing = this.thing(reference, path, kinds);
    const kind = kindOf(thing) as K;
    if (kinds.includes(kind)) return thing as Handles[K];
    if (kind === 'character' && kinds.includes('body' as K)) return (thing as Handles['character']).body as Handles[K];
    const hint = kind === 'assembly' ? ` For one of its parts, write { of: ${describe(thing.name)}, part: … }.` : '';
    throw new DataFault(
      path,
      `This must be ${kinds.map(withArticle).join(' or ')}, and ${thing.name === undefined ? 'it' : describe(thing.name)} is ${withArticle(kind)}.${hint}`,
    );
  }

  private named(name: string, kinds: Kind[], path: Path): Thing {
    const found = this.world.find(name) ?? this.byNormalName(name.normalize());
    if (found) return found;
    const names = kinds.flatMap((kind) => this.world[LISTS[kind]].flatMap((thing) => thing.name ?? []));
    throw new DataFault(path, `Nothing that is made by then is named ${describe(name)}.${suggest(name, names)}`);
  }

  /** Editors and systems differ in how they spell an accent. */
  private byNormalName(name: string): Thing | undefined {
    const known = this.normalised.get(name);
    if (known) return known;
    const things = KINDS.flatMap((kind): readonly Thing[] => this.world[LISTS[kind]]);
    if (things.length === this.normalisedCount) return undefined;
    this.normalisedCount = things.length;
    this.normalised = new Map(things.flatMap((thing) => (thing.name === undefined ? [] : [[thing.name.normalize(), thing]])));
    return this.normalised.get(name);
  }

  private partOf(reference: Extract<Member, { of: string }>, path: Path): Thing {
    const assembly = this.among(['assembly'], reference.of, [...path, 'of']);
    if ('part' in reference) {
      const part = assembly.part(reference.part);
      if (part) return part;
      const labels = readAssembly(this.world, assembly).labels.map(([label]) => label);
      throw new DataFault([...path, 'part'], `${describe(reference.of)} has no part ${describe(reference.part)}.${suggest(reference.part, labels)}`);
    }
    const [kind, place] = 'body' in reference ? (['body', reference.body] as const) : (['particle', reference.particle] as const);
    const parts = assembly[LISTS[kind]];
    if (place >= 0 && place < parts.length) return parts[place];
    throw new DataFault([...path, kind], `${describe(reference.of)} has ${parts.length} ${LISTS[kind]}, counted from 0, and so none at ${place}.`);
  }
}

export function suggest(word: string, known: string[]): string {
  if (known.length === 0) return '';
  const fold = (name: string): string => name.toLowerCase();
  const apart = (name: string): number => Math.abs(name.length - word.length) + Number(fold(name)[0] !== fold(word)[0]) + Number(name.at(-1) !== word.at(-1));
  const candidates = known.length > MOST_CANDIDATES ? [...known].sort((a, b) => apart(a) - apart(b)).slice(0, MOST_CANDIDATES) : known;
  const cut = candidates.map((name) => name.slice(0, 64));
  return ` Did you mean ${describe(candidates[cut.indexOf(nearest(word, cut))])}?`;
}
