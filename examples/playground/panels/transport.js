import { byId, showText } from '../dom.js';
import { notifyAlso, retract } from './notice.js';

const HELD = 'Paused, because playing from here drops the changes that you made later.';
const UNWRITTEN = 'This text lacks your changes to the world, so Run will undo them.';
const AHEAD = 'You changed the world later than this. Play, an edit or Run will drop those changes.';

/** The buttons and the slider under the view, and the warning of what they would drop. Returns a function that makes them match the player. */
export function createTransport(player) {
  const [slider, stage] = [byId('timeline'), byId('stage')];

  function rewindTo(tick) {
    player.paused = true;
    player.seek(tick);
  }

  /** Or the space that is meant for a script would press the button again. */
  function yieldKeys() {
    if (!player.paused && player.timeline.run.script) stage.focus({ preventScroll: true });
  }

  const handlers = {
    play() {
      player.paused = !player.paused;
      yieldKeys();
    },
    restart() {
      const { lastEdit, start } = player.timeline;
      if (!player.paused && lastEdit > start) {
        player.paused = true;
        notifyAlso(HELD);
      }
      player.seek(start);
      yieldKeys();
    },
    'to-edits': () => rewindTo(player.timeline.lastEdit),
    back: () => rewindTo((player.target ?? player.timeline.tick) - 1),
    tick: () => player.tick(),
  };
  for (const [id, handle] of Object.entries(handlers)) byId(id).addEventListener('click', () => player.timeline && handle());
  slider.addEventListener('pointerdown', () => (player.paused = true));
  slider.addEventListener('input', () => player.timeline && rewindTo(slider.valueAsNumber));
  const readRate = () => (player.rate = Number(byId('rate').value));
  byId('rate').addEventListener('change', readRate);
  readRate();

  return () => {
    const { tick, start, end, run, lastEdit, hasEditsAhead } = player.timeline;
    Object.assign(slider, { min: start, max: end, value: player.target ?? tick });
    const label = player.paused ? 'Play' : 'Pause';
    // A click is lost if the text under it is replaced between press and release.
    if (byId('play').textContent !== label) byId('play').textContent = label;
    byId('play').classList.toggle('primary', player.paused);
    byId('time').value = `${run.world.time.toFixed(2)} s`;
    byId('time').title = `Tick ${tick}`;
    byId('transport').ariaBusy = player.isSeeking;
    byId('edited').hidden = lastEdit === undefined;
    showText(byId('edited').firstElementChild, hasEditsAhead ? AHEAD : UNWRITTEN);
    byId('write').hidden = hasEditsAhead;
    byId('to-edits').hidden = !hasEditsAhead;
    if (!hasEditsAhead && !player.isSeeking) retract(HELD);
  };
}
