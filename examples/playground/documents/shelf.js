import { examples } from '../examples.js';
import { byId, element } from '../dom.js';
import { deleteDraft, listDrafts, newDraftId, readDraft, saveDraft } from './drafts.js';

const TEXTS = import.meta.glob(['../../labs/*.lua', '../../scenes/*.yaml'], { eager: true, query: '?raw', import: 'default' });
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'short', timeStyle: 'short' });

const BLANKS = {
  scene: { name: 'scene.yaml', text: 'world: { ground: true }\nbodies:\n  - { name: ball, shape: { type: sphere, radius: 0.5 }, position: [0, 4, 0] }\n' },
  script: {
    name: 'script.lua',
    text: 'add_shape { shape = "rect", x = 10, y = 19.5, w = 10, h = 0.5, status = "static" }\nadd_shape { shape = "circle", name = "ball", x = 10, y = 4, r = 1 }\n',
  },
};

const documentOf = ({ path, view }) => ({ name: path.split('/').at(-1), text: TEXTS[`../../${path}`], view });

/** A file that is imported twice makes one draft. */
function placeOfTwin(name, text) {
  const twin = listDrafts().find((draft) => draft.name === name && draft.text === text);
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
  #notify;

  constructor(onOpen, notify) {
    [this.#onOpen, this.#notify] = [onOpen, notify];
    this.#menu.addEventListener('change', () => (this.#menu.value === 'delete' ? this.#deleteDraft() : this.openAt(this.#menu.value)));
  }

  get #draftId() {
    return new URLSearchParams(this.current.place).get('draft');
  }

  /** Opens what a query names, or else the first example. */
  openAt(query) {
    const entries = this.#groups().flatMap(([, group]) => group);
    const wanted = [...new URLSearchParams(query)].filter(([key]) => ['example', 'draft', 'new', 'file'].includes(key)).map((pair) => pair.join('='));
    const entry = entries.find(({ place }) => wanted.includes(place));
    this.open(entry ?? entries.find(({ place }) => place.startsWith('example=')));
    if (!entry && wanted.length > 0) this.#notify(`There is no ${wanted[0].replace('=', ' "')}" in this browser, so this is the first example.`);
  }

  open({ name, text, view, place = placeOfTwin(name, text) }) {
    const left = this.#draftId && this.current;
    this.current = { name, text, place };
    this.#notify(left && left.place !== place ? `Your ${left.name} is kept in the menu, under Drafts.` : undefined);
    // With no place, it could not be opened again.
    if (place) this.#show();
    else this.edit({});
    return this.#onOpen(this.current, view);
  }

  /** Changes the `name` or the `text` of the open document. */
  edit(change) {
    // If another tab has changed this draft, both versions are kept.
    const isOwn = this.#draftId && readDraft(this.#draftId)?.text === this.current.text;
    const id = isOwn ? this.#draftId : newDraftId();
    const isListed = isOwn && !change.name;
    this.current = { ...this.current, ...change, place: `draft=${id}` };
    saveDraft(id, this.current);
    if (!isListed) this.#show();
  }

  #deleteDraft() {
    if (!confirm(`Delete the draft of ${this.current.name}?`)) return this.#show();
    deleteDraft(this.#draftId);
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
      ['Drafts', listDrafts().map((draft) => ({ ...draft, label: `${draft.name}, ${WHEN.format(draft.time)}`, place: `draft=${draft.id}` }))],
    ];
  }

  #show() {
    const { name, place } = this.current;
    const groups = this.#groups().filter(([, entries]) => entries.length > 0);
    this.#menu.replaceChildren(
      ...groups.map(([label, entries]) => element('optgroup', { label }, ...entries.map((entry) => new Option(entry.label, entry.place)))),
      ...(this.#draftId ? [new Option('Delete this draft…', 'delete')] : []),
    );
    this.#menu.value = place;
    byId('name').textContent = name;
    document.title = `${name} · tautline playground`;
    // A page that follows a file goes on doing so when it is reloaded.
    if (!new URLSearchParams(location.search).has('file')) history.replaceState(null, '', `?${place}`);
  }
}
