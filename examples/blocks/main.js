import { showCaption } from '../lib/caption.js';
import { createPanel } from '../lib/panel.js';
import { Player } from '../lib/player.js';
import { createViewer } from '../lib/three/viewer.js';
import { chunksView } from './chunks.js';
import { keyboardControls, onClick } from './input.js';
import { createScene, edit } from './scene.js';

const canvas = document.querySelector('canvas');
const viewer = createViewer(canvas, { eye: [11, 16, 26], target: [0, 0, 0], extent: 14, aspect: 1.1, follow: 'ball' });
const controls = keyboardControls(viewer.camera);
const options = { tool: 'dig' };
let game;
let chunks;

function start() {
  chunks?.dispose();
  chunks?.object.removeFromParent();
  // The global is for the browser's console and the tests.
  game = globalThis.game = createScene(controls);
  chunks = chunksView(game);
  viewer.scene.add(chunks.object);
  return game.world;
}

const player = new Player(start, (world) => {
  chunks.update();
  viewer.draw(world);
});
onClick(canvas, viewer.camera, (ray, isSecondary) => edit(game, ray, isSecondary !== (options.tool === 'build')));

const figures = {
  get bins() {
    return String(game.bins.loadedBins.length);
  },
  get props() {
    return `${game.entities.with('body').size} live, ${game.entities.with('bin').size} saved`;
  },
};

showCaption();
const panel = createPanel(player, viewer);
panel.add(figures, 'bins').name('loaded bins').disable().listen();
panel.add(figures, 'props').disable().listen();
panel.add(controls, 'tour').name('roll by itself').listen();
panel.add(options, 'tool', ['dig', 'build']).name('a click will');
