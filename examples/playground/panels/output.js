import { byId, showText } from '../dom.js';

/** The console, and the error under the editor with its mark. Returns a function that makes them match the player's tick. */
export function createOutput(player, editor) {
  const [log, banner] = [byId('console'), byId('problem')];
  let shownError;
  let problem;
  let lastLine;
  banner.addEventListener('click', () => problem?.line && editor.goTo(problem));

  return () => {
    const { journal, timeline } = player;
    const now = journal === timeline?.journal ? timeline.tick : Infinity;
    const lines = journal.lines.filter(({ tick }) => tick <= now);
    if (lines.at(-1) !== lastLine) {
      lastLine = lines.at(-1);
      const isAtEnd = log.scrollTop + log.clientHeight >= log.scrollHeight - 4;
      log.textContent = lines.map(({ text }) => text).join('\n');
      if (isAtEnd) log.scrollTop = log.scrollHeight;
    }

    const error = journal.failure?.tick <= now ? journal.failure.error : undefined;
    if (error === shownError) return;
    shownError = error;
    problem = error && { message: error.message, line: error.line && editor.lineNow(error.line), column: error.column };
    showText(banner, problem?.message);
    editor.mark(problem);
  };
}
