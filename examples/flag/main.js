import { showCaption } from '../lib/caption.js';
import { createPanel } from '../lib/panel.js';
import { Player } from '../lib/player.js';
import { fill, printed } from '../lib/three/printed.js';
import { createViewer } from '../lib/three/viewer.js';
import { createScene } from './scene.js';

const silk = printed(
  (context) => {
    fill(context, '#fff3e0');
    fill(context, '#f2553d', 'M0 0H1V.33H0Z');
    fill(context, '#2f6fd6', 'M0 .67H1V1H0Z');
    fill(context, '#ffb454', 'M0 0L.42 .5L0 1Z');
  },
  { roughness: 0.45 },
);
const options = { windSpeed: 4.5 };
const viewer = createViewer(document.querySelector('canvas'), { eye: [1.9, 2.9, 3.9], target: [0.8, 2.55, 0], extent: 3.5, aspect: 1, materials: { silk } });

showCaption();
createPanel(new Player(() => createScene(options), viewer.draw), viewer)
  .add(options, 'windSpeed', 0, 20, 0.1)
  .name('wind, m/s');
