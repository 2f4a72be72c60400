import { showCaption } from '../lib/caption.js';
import { createPanel } from '../lib/panel.js';
import { Player } from '../lib/player.js';
import { createViewer } from '../lib/three/viewer.js';
import { createScene } from './scene.js';

const viewer = createViewer(document.querySelector('canvas'), { eye: [7, 12, 40], target: [0, 10, 0], extent: 17, aspect: 1.05 });
createPanel(new Player(createScene, viewer.draw), viewer);
showCaption();
