/** Follows the file of `tautline view`. Calls `onText({ name, text })` at the start and at each change, and `onFailure(message)`. */
export function followServedFile(onText, onFailure) {
  let latest = 0;
  let lastText;

  async function fetchFile() {
    const request = ++latest;
    try {
      const response = await fetch('./file', { cache: 'no-store' });
      if (!response.ok) throw new Error((await response.text()) || response.statusText);
      const { name, text } = await response.json();
      // An answer may come after that to a later request.
      if (request !== latest || text === lastText) return;
      lastText = text;
      onText({ name, text });
    } catch (error) {
      if (request !== latest) return;
      lastText = undefined;
      onFailure(`The file could not be read: ${error.message}`);
    }
  }

  const changes = new EventSource('./changes');
  // It opens again after a break, in which the file may have changed.
  changes.onopen = changes.onmessage = changes.onerror = fetchFile;
  fetchFile();
}
