import type { World } from 'tautline';
import { notifyAlso } from '../panels/notice.js';
import { textOf } from '../simulation/run.js';
import { languageOf, stemOf } from './files.js';
import { changedWorlds, type NamedText, newId, notStored } from './store.ts';

/** A world's text can be large, and all of them share the browser's few megabytes with the drafts. */
const MOST_WORLDS = 10;

/** In the language of its source, or else in YAML, which holds what a script cannot. */
function write(world: World, name: string): NamedText {
  try {
    return { name, text: textOf(world, languageOf(name)) };
  } catch {
    return { name: `${stemOf(name)}.yaml`, text: textOf(world, 'yaml') };
  }
}

/** Keeps the world as it was after the user's last change, since no text has those changes. */
export class WorldKeeper {
  #id = newId();
  readonly #onChange: () => void;

  /** `onChange` is called when the list of changed worlds has changed. */
  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** It takes the place of the one that was kept before, which it grew from. */
  keep(world: World, name: string): void {
    try {
      if (changedWorlds.save(this.#id, write(world, name))) for (const { id } of changedWorlds.list().slice(MOST_WORLDS)) changedWorlds.delete(id);
      else this.#warn();
      this.#onChange();
    } catch (error) {
      notifyAlso(`Your changes are not kept. ${(error as Error).message}`, 'failure');
    }
  }

  /** Call it when the running world loses changes. The one that was kept then stays as it is. */
  setAside(): void {
    if (changedWorlds.unstored.has(this.#id)) this.#warn();
    else if (changedWorlds.read(this.#id)) notifyAlso(`The world with your changes is in the menu, which keeps the last ${MOST_WORLDS} changed worlds.`);
    this.#id = newId();
  }

  #warn(): void {
    notifyAlso(notStored('The world with your changes'), 'failure');
  }
}
