import { closeBrackets } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { bracketMatching, indentOnInput, StreamLanguage } from '@codemirror/language';
import { lua } from '@codemirror/legacy-modes/mode/lua';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { Compartment, EditorState } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { theme } from './editor-theme.js';
import { wrapping } from './editor-wrapping.js';

// JSON is a kind of YAML.
const LANGUAGES = { yaml: yaml(), json: yaml(), lua: StreamLanguage.define(lua) };

/** A CodeMirror editor. `onEdit(text)` hears what the user changes, and not what `show` does. */
export function createEditor(parent, onEdit) {
  const language = new Compartment();
  /** The text that was last run, and the edits since. */
  let ran;
  const extensions = [
    [lineNumbers(), lintGutter(), highlightActiveLine(), theme, wrapping],
    [history(), indentOnInput(), bracketMatching(), closeBrackets()],
    // Ctrl+Enter is the page's, and runs the text.
    keymap.of([...defaultKeymap.filter(({ key }) => key !== 'Mod-Enter'), ...historyKeymap, ...searchKeymap, indentWithTab]),
    EditorView.contentAttributes.of({ 'aria-label': 'Scene or script' }),
    EditorView.updateListener.of(({ docChanged, changes, state }) => {
      if (!docChanged) return;
      ran.changes = ran.changes.compose(changes);
      onEdit(state.doc.toString());
    }),
  ];
  const view = new EditorView({ parent });

  function rangeOf({ line, column }) {
    const { doc } = view.state;
    const { from, to, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    const start = column ? column - 1 : Math.max(0, text.search(/\S/));
    return { from: Math.min(from + start, to), to };
  }

  return {
    /** Starts on another text, with a history of its own. */
    show(text, name) {
      view.setState(EditorState.create({ doc: text, extensions: [extensions, language.of(LANGUAGES[name])] }));
      view.scrollDOM.scrollTop = 0;
    },

    /** Notes that the present text is the one that runs. */
    countLinesFromNow() {
      ran = { doc: view.state.doc, changes: view.state.changes() };
    },

    /** Where a line of the text that runs is now. A script may fail long after its start, while the user types. */
    lineNow(line) {
      const { from } = ran.doc.line(Math.min(line, ran.doc.lines));
      return view.state.doc.lineAt(ran.changes.mapPos(from, 1)).number;
    },

    setLanguage: (name) => view.dispatch({ effects: language.reconfigure(LANGUAGES[name]) }),

    /** Marks a `{ message, line, column }`, counted from 1, and scrolls to it. With none, or with no line, it only clears the last mark. */
    mark(problem) {
      const marks = problem?.line ? [{ ...rangeOf(problem), severity: 'error', message: problem.message }] : [];
      view.dispatch(setDiagnostics(view.state, marks), { effects: marks.map(({ from }) => EditorView.scrollIntoView(from, { yMargin: 60 })) });
    },

    goTo(problem) {
      view.dispatch({ selection: { anchor: rangeOf(problem).from }, scrollIntoView: true });
      view.focus();
    },
  };
}
