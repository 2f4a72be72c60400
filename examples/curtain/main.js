import { showCaption } from '../lib/caption.js';
import { createPanel } from '../lib/panel.js';
import { Player } from '../lib/player.js';
import { fill, printed } from '../lib/three/printed.js';
import { createViewer } from '../lib/three/viewer.js';
import { createScene, rip } from './scene.js';

const canvas = printed(
  (context) => {
    fill(context, '#1f8a8a');
    fill(context, '#fff3e0', 'M.5 0L1 .5L.5 1L0 .5Z');
    fill(context, '#f2553d', 'M.5 .2L.8 .5L.5 .8L.2 .5Z');
    fill(context, '#ffb454', 'M.5 .38L.62 .5L.5 .62L.38 .5Z');
  },
  { repeat: [9, 5] },
);
const options = { tearForce: 1000 };
const figures = { vertices: 0 };
const viewer = createViewer(document.querySelector('canvas'), { eye: [1.3, 1.8, 4.7], target: [0.05, 1.25, 0], extent: 3, aspect: 1.2, materials: { canvas } });
const player = new Player(createWatchedScene, viewer.draw);

showCaption();
const panel = createPanel(player, viewer);
panel.add(figures, 'vertices').disable().listen();
panel.add(options, 'tearForce', 400, 10_000, 100).name('tearForce, N/m');
panel.add({ rip: () => rip(player.world) }, 'rip').name('rip it');

function createWatchedScene() {
  const world = createScene(options);
  const count = ({ cloth }) => (figures.vertices = cloth.uvs.length / 2);
  count({ cloth: world.find('curtain') });
  world.on('tear', count);
  return world;
}
