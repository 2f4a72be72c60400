import { examples } from '../examples.js';
import { byId, element } from '../dom.js';
import { notify, notifyAlso, retract } from '../panels/notice.js';
import { changedWorlds, drafts, newId, notStored } from './store.ts';

const TEXTS = import.meta.glob(['../../labs/*.lua', '../../scenes/*.yaml'], { eager: true, query: '?raw', import: 'default' });
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'short', timeStyle: 'short' });

const BLANKS = {
  scene: { name: 'scene.yaml', text: 'world: { ground: true }\nbodies:\n  - { name: ball, shape: { type: sphere, radius: 0.5 }, position: [0, 4, 0] }\n' },
  script: {
    name: 'script.lua',
    text: 'add_shape { shape = "rect", x = SCREEN_X / 2, y = 19.5, w = SCREEN_X / 2, h = 0.5, status = "static" }\nadd_shape { shape = "circle", name = "ball", x = SCREEN_X / 2, y = 4, r = 1 }\n',
  },
};

const documentOf = ({ path, view }) => ({ name: path.split('/').at(-1), text: TEXTS[`../../${path}`], view });

const entriesOf = (store, key) =>
  store.list().map(({ id, name, text, time }) => ({
    name,
    text,
    label: `${name}, ${store.unstored.has(id) ? 'not stored' : WHEN.format(time)}`,
    place: `${key}=${id}`,
  }));

/** A file that is imported twice makes one draft. */
function placeOfTwin(name, text) {
  const twin = drafts.list().find((draft) => draft.name === name && draft.text === text);
  return twin ? `draft=${twin.id}` : '';
}

/**
 * The open document, and the menu of the others. A document is `{ name, text, place }`, where `place` is its query in the
 * page's address, such as `example=flappy`. The first edit makes it a draft, so opening another never loses it.
 */
export class Shelf {
  current = { name: 'scene.yaml', text: '', place: '' };
  /** The document that `tautline view` last gave. */
  served;
  #menu = byId('open');
  #onOpen;

  constructor(onOpen) {
    this.#onOpen = onOpen;
    this.#menu.addEventListener('change', () => (this.#menu.value === 'delete' ? this.#delete() : this.openAt(this.#menu.value)));
  }

  get #worldId() {
    return new URLSearchParams(this.current.place).get('world');
  }

  get #draftId() {
    return new URLSearchParams(this.current.place).get('draft');
  }

  /** Opens what a query names, or else the first example. */
  openAt(query) {
    const entries = this.#groups().flatMap(([, group]) => group);
    const wanted = [...new URLSearchParams(query)].filter(([key]) => ['example', 'draft', 'world', 'new', 'file'].includes(key)).map((pair) => pair.join('='));
    const entry = entries.find(({ place }) => wanted.includes(place));
    this.open(entry ?? entries.find(({ place }) => place.startsWith('example=')));
    if (!entry && wanted.length > 0) notify(`There is no ${wanted[0].replace('=', ' "')}" in this browser, so this is the first example.`);
  }

  open({ name, text, view, place = placeOfTwin(name, text) }) {
    const [left, leftId] = [this.current, this.#draftId];
    this.current = { name, text, place };
    notify();
    if (leftId && left.place !== place) {
      // Another tab may have changed or deleted it.
      if (drafts.read(leftId)?.text !== left.text) this.#save(newId(), left, true);
      else this.#report(leftId, left, true);
    }
    // With no place, it could not be opened again.
    if (place) this.show();
    else this.edit({});
    return this.#onOpen(this.current, view);
  }

  /** Changes the `name` or the `text` of the open document. */
  edit(change) {
    // If another tab has changed this draft, both versions are kept.
    const isOwn = this.#draftId && drafts.read(this.#draftId)?.text === this.current.text;
    const id = isOwn ? this.#draftId : newId();
    const wasStored = !drafts.unstored.has(id);
    this.current = { ...this.current, ...change, place: `draft=${id}` };
    const isStored = this.#save(id, this.current);
    if (!isOwn || change.name || isStored !== wasStored) this.show();
    if (isStored && !wasStored) retract(notStored(`Your ${this.current.name}`));
  }

  #save(id, draft, isLeft) {
    const isStored = drafts.save(id, draft);
    this.#report(id, draft, isLeft);
    return isStored;
  }

  #report(id, { name }, isLeft) {
    if (drafts.unstored.has(id)) notifyAlso(notStored(`Your ${name}`), 'failure');
    else if (isLeft) notifyAlso(`Your ${name} is kept in the menu, under Drafts.`);
  }

  #delete() {
    const [store, id, kind] = this.#draftId ? [drafts, this.#draftId, 'draft'] : [changedWorlds, this.#worldId, 'changed world'];
    if (!confirm(`Delete the ${kind} of ${this.current.name}?`)) return this.show();
    store.delete(id);
    this.current.place = '';
    this.openAt(this.served?.place);
  }

  #groups() {
    const listed = (folder) =>
      examples
        .filter(({ path }) => path.startsWith(folder))
        .map((example) => ({ ...documentOf(example), label: example.title, place: `example=${example.id}` }));
    return [
      ['File', this.served ? [{ ...this.served, label: this.served.name }] : []],
      ['Scenes', listed('scenes/')],
      ['Labs', listed('labs/')],
      ['New', Object.entries(BLANKS).map(([kind, blank]) => ({ ...blank, label: `New ${kind}`, place: `new=${kind}` }))],
      ['Drafts', entriesOf(drafts, 'draft')],
      ['Changed worlds', entriesOf(changedWorlds, 'world')],
    ];
  }

  /** Makes the menu, the title and the address match. */
  show() {
    const { name, place } = this.current;
    const groups = this.#groups().filter(([, entries]) => entries.length > 0);
    this.#menu.replaceChildren(
      ...groups.map(([label, entries]) => element('optgroup', { label }, ...entries.map((entry) => new Option(entry.label, entry.place)))),
      ...(this.#draftId || this.#worldId ? [new Option(`Delete this ${this.#draftId ? 'draft' : 'changed world'}…`, 'delete')] : []),
    );
    this.#menu.value = place;
    byId('name').textContent = name;
    document.title = `${name} · tautline playground`;
    // A page that follows a file goes on doing so when it is reloaded.
    if (!new URLSearchParams(location.search).has('file')) history.replaceState(null, '', `?${place}`);
  }
}
