import { showCaption } from '../lib/caption.js';
import { addWorldControls, createPanel } from '../lib/panel.js';
import { Player } from '../lib/player.js';
import { createViewer } from '../lib/three/viewer.js';
import { createScene } from './scene.js';

const options = { count: 1200 };
const viewer = createViewer(document.querySelector('canvas'), { eye: [0, 12, 34], target: [5.5, 6.4, 0], extent: 17, maxSpeed: 12, linkRadius: 0.08 });
const player = new Player(() => createScene(options), viewer.draw);

showCaption();
const panel = createPanel(player, viewer);
panel.add(options, 'count', 64, 10_000, 1).onFinishChange(() => player.reset());
addWorldControls(panel, player);
