import { download, languageOf, onFile, readFile, stemOf } from './documents/files.js';
import { followServedFile } from './documents/served-file.js';
import { Shelf } from './documents/shelf.js';
import { WorldKeeper } from './documents/world-keeper.ts';
import { byId } from './dom.js';
import { createEditor } from './editor.js';
import { openMenusByKey } from './menus.ts';
import { csvOf } from './panels/csv.js';
import { createGraphs } from './panels/graphs.js';
import { createInspector } from './panels/inspector.js';
import { notify, notifyAlso, notifyOfFailure } from './panels/notice.js';
import { createOutput } from './panels/output.js';
import { createTransport } from './panels/transport.js';
import { Player } from './simulation/player.js';
import { textOf } from './simulation/run.js';
import { createScriptInput, screenOf } from './views/script-input.js';
import { Views } from './views/views.js';

/** Milliseconds between updates of the panel and the graphs. */
const PANEL_PERIOD = 80;
const READS_KEYS = /\bkey_(down|pressed|released)\b/;

const query = new URLSearchParams(location.search);
const stage = byId('stage');
const player = new Player({ beforeTick: () => feedInput(), keeper: new WorldKeeper(() => shelf.show()) });
const views = new Views(player, notify);
const feedInput = createScriptInput(stage, player, views);
const shelf = new Shelf(open);
const editor = createEditor(byId('editor'), (text) => shelf.edit({ text }));
const [updateTransport, updateOutput] = [createTransport(player), createOutput(player, editor)];
const panels = [createInspector(player, views), createGraphs(player)];

openMenusByKey();

/** Says whether the text loaded. `mode` is the view that suits it, if that is known. */
async function run(mode) {
  const hadScript = Boolean(player.timeline?.run.script);
  editor.countLinesFromNow();
  if (!(await player.load(shelf.current, screenOf(stage)))) return false;
  const { script } = player.timeline.run;
  await views.welcome(mode ?? (views.view && hadScript === Boolean(script) ? views.mode : script ? '2d' : '3d'));
  return true;
}

async function open({ name, text }, mode) {
  byId('language').value = languageOf(name);
  editor.show(text, languageOf(name));
  const isFirst = !player.timeline;
  const wantsKeys = isFirst || document.activeElement === byId('open');
  await run((isFirst && ['2d', '3d'].find((asked) => asked === query.get('view'))) || mode);
  if (wantsKeys && !byId('code').contains(document.activeElement)) stage.focus({ preventScroll: true });
}

function playText() {
  player.paused = false;
  return run();
}

function save(format) {
  const { name, text } = shelf.current;
  if (format === 'text') return download(name, text);
  const saved = textOf(worldOrFail(), format);
  download(`${stemOf(player.timeline.source.name)}.${format}`, saved);
}

function worldOrFail() {
  if (!player.timeline) throw new Error('There is no world yet. Mend the text, and run it.');
  return player.world;
}

/** The text that made the world stays in the menu. */
function writeWorld() {
  const { name } = player.timeline.source;
  shelf.open({ name, text: textOf(player.world, languageOf(name)) });
  notifyAlso(`This is a new draft, of the world as it was just now. The earlier ${name} is still in the menu.`);
}

const onClick = (target, work) => target.addEventListener('click', () => notifyOfFailure(work));
onClick(byId('run'), async () => {
  stage.focus({ preventScroll: true });
  // On a phone, the view is a screen away.
  if (await playText()) byId('scene').scrollIntoView({ block: 'nearest' });
});
onClick(byId('write'), writeWorld);
onClick(byId('import'), () => byId('file').click());
onClick(byId('csv'), () => worldOrFail() && download(`${stemOf(player.timeline.source.name)}.csv`, csvOf(player)));
for (const button of byId('exports').children)
  onClick(button, () => {
    byId('exports').hidePopover();
    save(button.dataset.format);
  });
byId('exports').addEventListener('beforetoggle', ({ target }) => {
  const { bottom, right } = byId('export').getBoundingClientRect();
  Object.assign(target.style, { top: `${bottom}px`, right: `${Math.max(0, document.documentElement.clientWidth - right)}px` });
});
onFile(byId('file'), (file) => notifyOfFailure(async () => shelf.open(await readFile(file))));
byId('language').addEventListener('change', ({ target: { value } }) => {
  shelf.edit({ name: `${stemOf(shelf.current.name)}.${value}` });
  editor.setLanguage(value);
});
addEventListener('keydown', (event) => {
  if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  if (event.repeat) return;
  notifyOfFailure(async () => {
    // Whoever runs any other text goes on typing.
    if ((await playText()) && player.timeline.run.script && READS_KEYS.test(player.timeline.source.text)) stage.focus({ preventScroll: true });
  });
});
byId('open').addEventListener('focus', () => player.keepEdits());
// A phone may close a hidden page with no other event.
document.addEventListener('visibilitychange', () => player.keepEdits());
addEventListener('beforeunload', (event) => {
  player.keepEdits();
  if (player.timeline?.lastEdit !== undefined) event.preventDefault();
});

let [lastFrame, lastPanels] = [0, 0];
function frame(now) {
  requestAnimationFrame(frame);
  const seconds = (now - lastFrame) / 1000;
  lastFrame = now;
  if (player.timeline) {
    player.play(seconds);
    updateTransport();
  }
  // The ticks on the way of a rewind are not shown.
  if (player.isSeeking) return;
  if (player.timeline) views.draw();
  if (now - lastPanels < PANEL_PERIOD) return;
  lastPanels = now;
  updateOutput();
  if (player.timeline) for (const update of panels) update();
}
requestAnimationFrame(frame);

player.paused = query.has('paused');
byId('gallery').hidden = import.meta.env.MODE === 'package';
if (query.has('file'))
  followServedFile(
    (file) => shelf.open((shelf.served = { ...file, place: 'file=' })),
    (message) => notify(message, 'failure'),
  );
else shelf.openAt(query);

// For the browser's console, the tests and the pictures.
Object.assign(globalThis, { player, views });
