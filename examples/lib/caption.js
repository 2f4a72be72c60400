import { demos } from '../demos.js';

/** Heads the page with its entry in the list of demos, and a way back to the gallery. */
export function showCaption() {
  const folder = location.pathname.split('/').at(-2);
  const { title, hint } = demos.find((demo) => demo.folder === folder);
  document.title = `${title} · tautline`;
  document.body.insertAdjacentHTML('beforeend', `<header><a href="../">← Demos</a><h1>${title}</h1><p>${hint}</p></header>`);
}
