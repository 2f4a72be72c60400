import { byId } from '../dom.js';

/** The buttons and the slider under the view. Returns a function that makes them match the player. */
export function createTransport(player) {
  const [slider, stage] = [byId('timeline'), byId('stage')];

  function rewindTo(tick) {
    player.paused = true;
    player.seek(tick);
  }

  const handlers = {
    play() {
      player.paused = !player.paused;
      // Or the space that is meant for a script would press the button again.
      if (!player.paused && player.timeline.run.script) stage.focus({ preventScroll: true });
    },
    restart: () => player.seek(0),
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
    const { tick, start, end, run } = player.timeline;
    Object.assign(slider, { min: start, max: end, value: player.target ?? tick });
    const label = player.paused ? 'Play' : 'Pause';
    // A click is lost if the text under it is replaced between press and release.
    if (byId('play').textContent !== label) byId('play').textContent = label;
    byId('play').classList.toggle('primary', player.paused);
    byId('time').value = `${run.world.time.toFixed(2)} s`;
    byId('time').title = `Tick ${tick}`;
    byId('transport').ariaBusy = player.isSeeking;
  };
}
