import { Decoration, EditorView, ViewPlugin } from '@codemirror/view';

/** Indentation, and then the mark of a comment or of an item, with any number of an exercise. */
const LEAD = /^ *(?:(?:--?|#) +(?:\d\. )?)?/;
/** Characters. The rest of a line of code hangs by this much more than its start. */
const HANG = 2;
/** Characters. A deeper lead would leave no room on a phone. */
const DEEPEST = 16;

function hangingIndents({ viewport, state }) {
  const indents = [];
  for (let at = viewport.from; at <= viewport.to;) {
    const { from, to, text } = state.doc.lineAt(at);
    const [lead] = LEAD.exec(text);
    const depth = Math.min(lead.length + (lead.trim() ? 0 : HANG), DEEPEST);
    indents.push(Decoration.line({ attributes: { style: `padding-left: calc(${depth}ch + 2px); text-indent: -${depth}ch` } }).range(from));
    at = to + 1;
  }
  return Decoration.set(indents);
}

const hanging = ViewPlugin.define(
  (view) => ({
    indents: hangingIndents(view),
    update({ docChanged, viewportChanged }) {
      if (docChanged || viewportChanged) this.indents = hangingIndents(view);
    },
  }),
  { decorations: ({ indents }) => indents },
);

/** Wraps long lines, under their own start, so that a lab's instructions can be read at any width. */
export const wrapping = [EditorView.lineWrapping, hanging];
