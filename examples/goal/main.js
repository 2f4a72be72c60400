import { showCaption } from '../lib/caption.js';
import { createPanel } from '../lib/panel.js';
import { Player } from '../lib/player.js';
import { fill, printed } from '../lib/three/printed.js';
import { createViewer } from '../lib/three/viewer.js';
import { createScene, PANELS } from './scene.js';

/** Metres between the cords that are drawn. */
const MESH = 0.12;

const paint = (context) => fill(context, 'white', 'M0 0H1V.1H.1V1H0Z');
const netOf = ({ across, down }) =>
  printed(paint, { repeat: [across.length() / MESH, down.length() / MESH], emissive: 0x555555, transparent: true, depthWrite: false, alphaTest: 0.02 });
const materials = Object.fromEntries(PANELS.map((panel) => [panel.name, netOf(panel)]));
const options = { speed: 110 };
const viewer = createViewer(document.querySelector('canvas'), { eye: [8.4, 2.8, 3.2], target: [0.9, 0.95, -0.9], extent: 7, aspect: 1.6, materials });

showCaption();
createPanel(new Player(() => createScene(options), viewer.draw), viewer)
  .add(options, 'speed', 50, 160, 1)
  .name('shot, km/h');
