import { showCaption } from '../lib/caption.js';
import { createPanel } from '../lib/panel.js';
import { Player } from '../lib/player.js';
import { createViewer } from '../lib/three/viewer.js';
import { connectControls } from './controls.ts';
import { createScene, type Driver } from './scene.ts';
import { MODELS, turnUpright } from './vehicles.ts';

const driver: Driver = { model: 'car', tour: true, pedal: 0, steer: 0, handbrake: false };
const view = { eye: [-4, 7, -16], target: [0, 1.2, 0], extent: 30, aspect: 1, linkRadius: 0.03, follow: 'chassis', chase: true };
const viewer = createViewer(document.querySelector('canvas'), view);
const player = new Player(() => createScene(driver), viewer.draw);
const dashboard = {
  get speed(): string {
    return `${Math.round(3.6 * player.world.vehicles[0].speed)} km/h`;
  },
  upright: (): void => turnUpright(player.world.vehicles[0]),
};

connectControls(driver);
showCaption();
const panel = createPanel(player, viewer);
panel.add(dashboard, 'speed').disable().listen();
panel.add(driver, 'model', Object.keys(MODELS)).onChange(() => player.reset());
panel.add(driver, 'tour').listen();
panel.add(dashboard, 'upright').name('turn upright');
// Open, it would cover the pedals.
if (matchMedia('(pointer: coarse)').matches) panel.close();
