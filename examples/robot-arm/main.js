import { showCaption } from '../lib/caption.js';
import { createPanel } from '../lib/panel.js';
import { Player } from '../lib/player.js';
import { onPoint } from '../lib/three/pointer.js';
import { createViewer } from '../lib/three/viewer.js';
import { createScene, MAX_EFFORT, TARGET_HEIGHT } from './scene.js';

const canvas = document.querySelector('canvas');
const command = { point: undefined, maxEffort: MAX_EFFORT };
const viewer = createViewer(canvas, { eye: [0.4, 1.6, 2.9], target: [0.05, 0.42, 0], extent: 1.8, aspect: 1.3 });
const player = new Player(() => createScene(command), viewer.draw);
onPoint(canvas, viewer.camera, TARGET_HEIGHT, (point) => (command.point = point));
player.addEventListener('reset', () => (command.point = undefined));

showCaption();
createPanel(player, viewer).add(command, 'maxEffort', 0, 200, 1).name('maxEffort, N·m');
