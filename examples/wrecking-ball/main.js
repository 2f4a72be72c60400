import { showCaption } from '../lib/caption.js';
import { createPanel } from '../lib/panel.js';
import { Player } from '../lib/player.js';
import { createViewer } from '../lib/three/viewer.js';
import { createScene } from './scene.js';

const viewer = createViewer(document.querySelector('canvas'), { eye: [11, 7, 17], target: [-1, 4, 0], extent: 10, aspect: 1 });
createPanel(new Player(createScene, viewer.draw), viewer);
showCaption();
