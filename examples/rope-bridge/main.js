import { showCaption } from '../lib/caption.js';
import { createPanel } from '../lib/panel.js';
import { Player } from '../lib/player.js';
import { createViewer } from '../lib/three/viewer.js';
import { createScene, cutRope } from './scene.js';

const options = { kilograms: 200 };
const viewer = createViewer(document.querySelector('canvas'), { eye: [-4, 6, 8.6], target: [-0.4, 2.7, 0], extent: 8, aspect: 1.7 });
const player = new Player(() => createScene(options), viewer.draw);

showCaption();
const panel = createPanel(player, viewer);
panel.add(options, 'kilograms', 20, 600, 10).name('boulder, kg');
panel.add({ cut: () => cutRope(player.world) }, 'cut').name('cut a rope');
