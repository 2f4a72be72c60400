import { showCaption } from '../lib/caption.js';
import { createPanel } from '../lib/panel.js';
import { Player } from '../lib/player.js';
import { createViewer } from '../lib/three/viewer.js';
import { createScene, eyesOf, type Rubber, toss } from './scene.ts';

const rubber: Rubber = { stiffness: 30 };
const viewer = createViewer(document.querySelector('canvas'), { eye: [0.2, 1.35, 3], target: [0.1, 0.45, 0], extent: 2.5, aspect: 1.3, embedded: eyesOf });
const player = new Player(() => createScene(rubber), viewer.draw);

showCaption();
const panel = createPanel(player, viewer);
panel.add({ toss: () => toss(player.world) }, 'toss').name('toss it');
panel
  .add(rubber, 'stiffness', 10, 200, 5)
  .name('modulus, kPa')
  .onFinishChange(() => player.reset());
