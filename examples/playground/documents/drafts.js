// The texts that the user has changed, kept in the browser. Each has a key of its own, so two tabs do not overwrite each other's.
const PREFIX = 'tautline-draft:';

/** Those that the browser has refused to store. They last as long as the page. */
const unstored = new Map();

function stored() {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? [JSON.parse(localStorage[key])] : []));
  } catch {
    return [];
  }
}

/** Each `{ id, name, text, time }`, the newest first. */
export function listDrafts() {
  return [...unstored.values(), ...stored().filter(({ id }) => !unstored.has(id))].sort((a, b) => b.time - a.time);
}

export function readDraft(id) {
  try {
    return unstored.get(id) ?? JSON.parse(localStorage.getItem(PREFIX + id));
  } catch {
    return null;
  }
}

export const newDraftId = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);

export function saveDraft(id, { name, text }) {
  const draft = { id, name, text, time: Date.now() };
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify(draft));
    unstored.delete(id);
  } catch {
    unstored.set(id, draft);
  }
}

export function deleteDraft(id) {
  unstored.delete(id);
  if (readDraft(id)) localStorage.removeItem(PREFIX + id);
}

// The browser then asks before it closes the page.
addEventListener('beforeunload', (event) => unstored.size > 0 && event.preventDefault());
