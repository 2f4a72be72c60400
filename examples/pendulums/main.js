import { enableDragging } from '../lib/canvas/drag.js';
import { drawLabel, drawTrail, drawWorld } from '../lib/canvas/draw.js';
import { createView } from '../lib/canvas/view.js';
import { showCaption } from '../lib/caption.js';
import { createPanel } from '../lib/panel.js';
import { Player } from '../lib/player.js';
import { createScene, exhibits, SIZE } from './scene.js';

const TRAIL_TICKS = 300;

const view = createView(document.querySelector('canvas'), SIZE);
const player = new Player(createTracedScene, draw);
const followPointer = enableDragging(view, () => player.world);
showCaption();
createPanel(player).close();

function createTracedScene() {
  const world = createScene();
  const tip = world.find('tip');
  tip.userData = { trail: [] };
  // Render positions are up to a tick behind, and the trail must not run ahead of the tip.
  world.on('afterTick', () => (tip.userData.trail = [...tip.userData.trail.slice(-TRAIL_TICKS), tip.previousPosition]));
  return world;
}

function draw(world) {
  followPointer();
  view.clear();
  for (const { label, x, floor } of exhibits) drawLabel(view.context, label, { x, y: floor });
  drawTrail(view.context, world.find('tip').userData.trail, '#ff6b9a');
  drawWorld(view, world);
}
