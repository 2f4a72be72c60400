import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const frame = EditorView.theme(
  {
    '&': { height: '100%' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { font: 'var(--code)' },
    '.cm-gutters': { background: 'var(--background)', color: '#6b7a9c', border: 'none' },
    '.cm-activeLine': { background: '#ffffff0a' },
    '.cm-line:has(.cm-lintRange-error, .cm-lintPoint-error)': { background: '#ff5d5d30' },
    '.cm-line::selection, .cm-line ::selection': { background: '#35456e' },
  },
  { dark: true },
);

const colors = HighlightStyle.define([
  { tag: tags.comment, color: '#9fadcc' },
  { tag: tags.keyword, color: '#d0a2ff' },
  { tag: [tags.number, tags.bool, tags.atom, tags.labelName], color: 'var(--accent)' },
  { tag: tags.string, color: '#9fe0a0' },
  { tag: [tags.propertyName, tags.standard(tags.variableName)], color: '#7cc7ff' },
]);

export const theme = [frame, syntaxHighlighting(colors)];
