import { showCaption } from '../lib/caption.js';
import { createPanel } from '../lib/panel.js';
import { Player } from '../lib/player.js';
import { createViewer } from '../lib/three/viewer.js';
import { createScene, MOST_LIFT, tension } from './scene.js';

const options = { lift: 3, tonnes: 2 };
const viewer = createViewer(document.querySelector('canvas'), { eye: [4, 5, 13.5], target: [0, 3.4, 0], extent: 7, aspect: 1.1 });
const player = new Player(() => createScene(options), viewer.draw);
const figures = {
  get tension() {
    return `${(tension(player.world) / 1000).toFixed(1)} kN`;
  },
};

showCaption();
const panel = createPanel(player, viewer);
panel.add(figures, 'tension').disable().listen();
panel.add(options, 'lift', -0.5, MOST_LIFT, 0.1).name('reel in, m');
panel.add(options, 'tonnes', 0.1, 10, 0.1).name('load, t');
