/** The lists of a world that the playground can point into, by what it calls one of their items. */
const LISTS = {
  assembly: 'assemblies',
  body: 'bodies',
  particle: 'particles',
  joint: 'joints',
  coupling: 'couplings',
  character: 'characters',
  vehicle: 'vehicles',
  constraint: 'constraints',
};

/**
 * Gives each thing of a world an id that is the same whenever the run is repeated: its kind, its place, and the moment at
 * which it was first seen. Places alone will not do, because removals change them. A thing that begins with a name goes by
 * that instead, so one that a script makes anew keeps its selection and its graphs.
 */
export class Roster {
  /** Replaced whenever the world's contents change. Each is `{ id, kind, thing }`. */
  entries = new Map();
  #known = new WeakMap();
  #lists = [];

  /** Call it after anything that may add or remove things. `moment` must tell this call from every other of the run. */
  update(world, moment) {
    const lists = Object.values(LISTS).map((name) => world[name]);
    if (lists.every((list, i) => list === this.#lists[i])) return;
    this.#lists = lists;
    // A thing that was renamed keeps the id of its first name.
    const taken = new Set(lists.flat().map(this.idOf));
    this.entries = new Map();
    for (const [kind, name] of Object.entries(LISTS))
      world[name].forEach((thing, index) => {
        if (!this.#known.has(thing)) {
          const byName = thing.name !== undefined && `${kind} named ${thing.name}`;
          const id = byName && !taken.has(byName) ? byName : `${kind} ${index} at ${moment}`;
          taken.add(id);
          this.#known.set(thing, { id, kind, thing });
        }
        const entry = this.#known.get(thing);
        this.entries.set(entry.id, entry);
      });
  }

  idOf = (thing) => this.#known.get(thing)?.id;
  find = (id) => this.entries.get(id)?.thing;
}

export const labelOf = ({ kind, thing }) => thing.name ?? `${thing.kind ?? thing.shape?.type ?? (kind === 'joint' ? thing.type : kind)} ${thing.index + 1}`;

export const isNode = ({ kind }) => kind === 'body' || kind === 'particle';
