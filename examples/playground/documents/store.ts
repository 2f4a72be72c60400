// Texts that are kept in the browser. Each has a key of its own, so two tabs do not overwrite each other's.

export interface NamedText {
  name: string;
  text: string;
}

interface Entry extends NamedText {
  id: string;
  /** Of the last change, as `Date.now` gives it. */
  time: number;
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

class Store {
  /** Those that the browser has refused to store. They last as long as the page. */
  readonly unstored = new Map<string, Entry>();
  readonly #prefix: string;

  constructor(prefix: string) {
    this.#prefix = prefix;
  }

  /** The newest first. */
  list(): Entry[] {
    const ids = storedKeys().flatMap((key) => (key.startsWith(this.#prefix) ? [key.slice(this.#prefix.length)] : []));
    return [...new Set([...this.unstored.keys(), ...ids])].flatMap((id) => this.read(id) ?? []).sort((a, b) => b.time - a.time);
  }

  read(id: string): Entry | null {
    try {
      return this.unstored.get(id) ?? (JSON.parse(localStorage.getItem(this.#prefix + id) ?? 'null') as Entry | null);
    } catch {
      return null;
    }
  }

  /** Says whether the browser has stored it. */
  save(id: string, { name, text }: NamedText, time = Date.now()): boolean {
    const entry = { id, name, text, time };
    try {
      localStorage.setItem(this.#prefix + id, JSON.stringify(entry));
      this.unstored.delete(id);
    } catch {
      this.unstored.set(id, entry);
    }
    return !this.unstored.has(id);
  }

  delete(id: string): void {
    this.unstored.delete(id);
    if (this.read(id)) localStorage.removeItem(this.#prefix + id);
    // There may be room now.
    for (const store of STORES) for (const entry of [...store.unstored.values()]) store.save(entry.id, entry, entry.time);
  }
}

/** The texts that the user has changed or imported. */
export const drafts = new Store('tautline-draft:');
/** The worlds that the user has changed with the panel or the mouse. */
export const changedWorlds = new Store('tautline-world:');
const STORES = [drafts, changedWorlds];

export const newId = (): string => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);

export const notStored = (what: string): string =>
  `${what} is not stored, because this browser's storage is full or turned off. It stays in the menu only until the page closes, so export it.`;

// The browser then asks before it closes the page.
addEventListener('beforeunload', (event) => {
  if (STORES.some(({ unstored }) => unstored.size > 0)) event.preventDefault();
});
