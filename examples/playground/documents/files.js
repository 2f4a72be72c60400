import { decode, lineAndColumn } from '../../../src/input/decode.ts';

/** Bytes. The editor would stall on more. */
const LARGEST_FILE = 64 * 2 ** 20;

/** 'yaml', 'json' or 'lua'. */
export const languageOf = (name) => /\.(json|lua)$/i.exec(name)?.[1].toLowerCase() ?? 'yaml';

export const stemOf = (name) => name.replace(/\.(ya?ml|json|lua|txt)$/i, '');

/** A `File` as `{ name, text }`, read as `tautline view` reads one. */
export async function readFile(file) {
  const { name, size } = file;
  if (size > LARGEST_FILE) throw new Error(`${name} is larger than the ${LARGEST_FILE / 2 ** 20} MB that the playground opens.`);
  const { text, garbled } = decode(new Uint8Array(await file.arrayBuffer()));
  if (garbled) throw new Error(`${name}:${lineAndColumn(text, garbled.at).join(':')}: ${garbled.reason}`);
  return { name, text };
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // The browser reads it after this returns.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Calls `listener(file)` for a file that is picked in `input`, or dropped anywhere on the page. */
export function onFile(input, listener) {
  input.addEventListener('change', () => {
    if (input.files[0]) listener(input.files[0]);
    // Or picking the same file again would be no change.
    input.value = '';
  });
  const holdsFile = ({ dataTransfer }) => dataTransfer.types.includes('Files');
  addEventListener('dragover', (event) => holdsFile(event) && event.preventDefault());
  const take = (event) => {
    if (!holdsFile(event)) return;
    event.preventDefault();
    event.stopPropagation();
    listener(event.dataTransfer.files[0]);
  };
  // Capturing puts this ahead of the editor, which would paste the file into its text.
  addEventListener('drop', take, { capture: true });
}
