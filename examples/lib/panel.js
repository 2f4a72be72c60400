import GUI from 'lil-gui';

/** Pixels. In a narrower window an open panel would hide the scene. */
const NARROW = 600;

/** A panel that pauses, ticks and resets a player, and shows the time and the work of a tick. Given a three.js viewer, it switches its debug lines. */
export function createPanel(player, viewer) {
  const panel = new GUI();
  const figures = {
    get ticks() {
      return String(player.world.tickCount);
    },
    get tickTime() {
      return `${player.tickMilliseconds.toFixed(2)} ms`;
    },
  };
  panel.add(figures, 'tickTime').name('tick time').disable().listen();
  panel.add(figures, 'ticks').disable().listen();
  panel.add(player, 'paused').name('pause').listen();
  panel.add(player, 'tick').name('single tick');
  panel.add(player, 'reset');
  if (viewer) panel.add(viewer, 'debugLines').name('debug lines');
  addStats(panel.addFolder('Last tick').close(), player);
  return panel.open(innerWidth > NARROW);
}

const COUNTS = { awake: 'awake objects', pairs: 'pairs', contacts: 'contacts', islands: 'islands', colors: 'colours', substeps: 'most substeps' };
const PHASES = { pairs: 'finding pairs', contacts: 'finding contacts', islands: 'finding islands', solve: 'solving', finish: 'sleep and events' };

function addStats(folder, player) {
  const show = (label, read) =>
    folder
      .add(Object.defineProperty({}, label, { get: () => read(player.world.stats) }), label)
      .disable()
      .listen();
  for (const [key, label] of Object.entries(COUNTS)) show(label, (stats) => String(stats[key]));
  for (const [key, label] of Object.entries(PHASES)) show(label, ({ time }) => `${time[key].toFixed(1)} ms`);
}

/** Adds the world's settings to a panel. They outlive a reset. */
export function addWorldControls(panel, player) {
  const { gravity, damping, substeps, iterations } = player.world;
  const settings = { gravity: -gravity.y, damping, substeps, iterations };
  const configure = () => Object.assign(player.world, { ...settings, gravity: [0, -settings.gravity, 0] });
  const folder = panel.addFolder('World').onChange(configure);
  folder.add(settings, 'gravity', 0, 30, 0.01);
  folder.add(settings, 'damping', 0, 5, 0.005);
  folder.add(settings, 'substeps', ['auto', 1, 2, 3, 4, 6, 8, 12, 16, 24]);
  folder.add(settings, 'iterations', ['auto', 1, 2, 3, 4, 6, 8]);
  player.addEventListener('reset', configure);
}
