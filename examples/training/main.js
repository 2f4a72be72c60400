import { showCaption } from '../lib/caption.js';
import { createPanel } from '../lib/panel.js';
import { Player } from '../lib/player.js';
import { createViewer } from '../lib/three/viewer.js';
import { createBoard } from './board.js';
import savedCsv from './quadruped.csv?raw';
import saved from './quadruped.json';
import { startSession, WORKERS } from './session.js';
import { Walker } from './walker.js';

const [columns, ...lines] = savedCsv
  .trim()
  .split(/\r?\n/)
  .map((line) => line.split(','));
const savedCurve = lines.map((cells) => Object.fromEntries(columns.map((name, i) => [name, Number(cells[i])])));
const counted = (number) => number.toLocaleString('en');

const walker = new Walker();
const viewer = createViewer(document.querySelector('canvas'), { eye: [1.1, 0.9, 2.5], target: [0, 0, 0], extent: 2.5, aspect: 0.8, follow: 'torso' });
const player = new Player(() => walker.createWorld(), draw, walker);
const board = createBoard();
let session;
/** Each run on this page has the next seed. */
let runs = 0;

function draw(world) {
  viewer.draw(world);
  board.distance.value = `walked ${walker.distance.toFixed(1)} m`;
}

function show(policy, status, curve) {
  walker.policy = policy;
  board.status.textContent = status;
  board.plot(curve);
}

function showButtons() {
  board.train.textContent = session ? (session.isPaused ? 'Resume' : 'Pause') : 'Train from scratch';
  board.discard.disabled = walker.policy === saved.policy;
}

function stop() {
  session?.close();
  session = undefined;
}

function replay(status = `A saved policy, trained for ${counted(saved.steps)} steps.`) {
  stop();
  show(saved.policy, status, savedCurve);
  showButtons();
  player.reset();
}

/** The view plays the best policy so far, since the search's newest is often worse. */
function train() {
  const curve = [];
  const start = walker.zeroPolicy;
  session = startSession(start, runs++, {
    onState({ iteration, steps, score, best }) {
      if (score) curve.push({ steps, mean: score.mean });
      show(best.policy, `Iteration ${iteration}: ${counted(steps)} steps, best return ${Math.round(best.score.mean)}.`, curve);
    },
    onEnd({ isSolved, steps, best }) {
      stop();
      show(best.policy, `${isSolved ? 'Done' : 'Gave up'} after ${counted(steps)} steps, with a return of ${Math.round(best.score.mean)}.`, curve);
      showButtons();
      player.reset();
    },
    onError: (error) => replay(`Training failed: ${error.message}`),
  });
  show(start, `Starting ${WORKERS === 1 ? 'a worker' : `${WORKERS} workers`}…`, curve);
  player.reset();
}

board.train.addEventListener('click', () => {
  if (session) session.togglePause();
  else train();
  showButtons();
});
board.discard.addEventListener('click', () => replay());

showCaption();
createPanel(player, viewer);
replay();
