import { showCaption } from '../lib/caption.js';
import { createPanel } from '../lib/panel.js';
import { Player } from '../lib/player.js';
import { createViewer } from '../lib/three/viewer.js';
import { createScene, throwRagdoll } from './scene.js';

const viewer = createViewer(document.querySelector('canvas'), { eye: [-8.8, 5.6, 11.8], target: [0, 1.45, 2.6], extent: 7, aspect: 1.2 });
const player = new Player(createScene, viewer.draw);

showCaption();
createPanel(player, viewer)
  .add({ throw: () => throwRagdoll(player.world) }, 'throw')
  .name('throw another');
