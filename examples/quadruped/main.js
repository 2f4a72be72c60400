import { showCaption } from '../lib/caption.js';
import { createPanel } from '../lib/panel.js';
import { Player } from '../lib/player.js';
import { createViewer } from '../lib/three/viewer.js';
import { createScene } from './scene.js';

const gait = { speed: 0.6, turnRate: 0.25 };
const viewer = createViewer(document.querySelector('canvas'), { eye: [1.3, 0.95, 1.9], target: [0.1, 0.2, 0], extent: 2.5, aspect: 1, follow: 'torso' });
const player = new Player(() => createScene(gait), viewer.draw);

showCaption();
const panel = createPanel(player, viewer);
panel.add(gait, 'speed', -0.8, 0.8, 0.05).name('speed, m/s');
panel.add(gait, 'turnRate', -1.5, 1.5, 0.05).name('turn left, rad/s');
