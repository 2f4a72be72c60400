import { showCaption } from '../lib/caption.js';
import { createPanel } from '../lib/panel.js';
import { Player } from '../lib/player.js';
import { createViewer } from '../lib/three/viewer.js';
import { createScene, greatestForce } from './scene.js';

const options = { tonnes: 2, breakKilonewtons: 120 };
const viewer = createViewer(document.querySelector('canvas'), { eye: [-4, 10, 17.5], target: [0.5, 3.3, 0], extent: 11, aspect: 1.7 });
const player = new Player(() => createScene(options), viewer.draw);
const figures = {
  get force() {
    return `${(greatestForce(player.world) / 1000).toFixed(1)} kN`;
  },
};

showCaption();
const panel = createPanel(player, viewer);
panel.add(figures, 'force').name('hinge force').disable().listen();
panel.add(options, 'tonnes', 0.5, 10, 0.1).name('load, t');
panel.add(options, 'breakKilonewtons', 10, 400, 5).name('breakForce, kN');
