import { MeshStandardMaterial } from 'three';
import { showCaption } from '../lib/caption.js';
import { createPanel } from '../lib/panel.js';
import { Player } from '../lib/player.js';
import { fill, printed } from '../lib/three/printed.js';
import { createViewer } from '../lib/three/viewer.js';
import { createScene, dropJelly } from './scene.js';

const materials = {
  jelly: new MeshStandardMaterial({ vertexColors: true, roughness: 0.15, transparent: true, opacity: 0.88 }),
  vinyl: printed(
    (context) => {
      fill(context, '#fff3e0');
      fill(context, '#f2553d', 'M0 0H.5V1H0Z');
    },
    { repeat: [4, 1], roughness: 0.3 },
  ),
};
const viewer = createViewer(document.querySelector('canvas'), { eye: [1.5, 1.7, 3.5], target: [0.2, 0.4, 0], extent: 2.5, aspect: 1.3, materials });
const player = new Player(createScene, viewer.draw);

showCaption();
createPanel(player, viewer)
  .add({ drop: () => dropJelly(player.world) }, 'drop')
  .name('drop another');
