import { showCaption } from '../lib/caption.js';
import { createPanel } from '../lib/panel.js';
import { Player } from '../lib/player.js';
import { fill, printed } from '../lib/three/printed.js';
import { createViewer } from '../lib/three/viewer.js';
import { createScene } from './scene.js';

const satin = printed(
  (context) => {
    fill(context, '#ffb454');
    fill(context, '#e0312f', 'M.04 0H.96V.95H.04Z');
  },
  { roughness: 0.45 },
);
const options = { speed: 4.5 };
const view = { eye: [-1.1, 2.1, 3.6], target: [-0.2, 1, 0], extent: 3, aspect: 1.2, follow: 'runner', materials: { satin } };
const viewer = createViewer(document.querySelector('canvas'), view);

showCaption();
createPanel(new Player(() => createScene(options), viewer.draw), viewer)
  .add(options, 'speed', 0, 7, 0.1)
  .name('speed, m/s');
