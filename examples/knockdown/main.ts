import { Quat, Vec3 } from 'tautline';
import { showCaption } from '../lib/caption.js';
import { createPanel } from '../lib/panel.js';
import { Player } from '../lib/player.js';
import { fill, printed } from '../lib/three/printed.js';
import { createViewer } from '../lib/three/viewer.js';
import { connectControls } from './controls.ts';
import { createScene, type Pilot, type Scene } from './scene.ts';

const hemmed = (color: string, hem: string, path: string) =>
  printed((context: OffscreenCanvasRenderingContext2D) => {
    fill(context, hem);
    fill(context, color, path);
  });
const materials = { skirt: hemmed('#ffb454', '#2f6fd6', 'M0 0H1V.86H0Z'), cape: hemmed('#e0312f', '#ffb454', 'M.05 0H.95V.94H.05Z') };
const pilot: Pilot = { tour: true, ahead: 0, aside: 0, right: new Vec3(1, 0, 0), strength: 0.7 };
const view = { eye: [1.2, 1.7, 3.7], target: [0, 0.85, 0], extent: 4, aspect: 0.9, follow: 'hips', materials };
const viewer = createViewer(document.querySelector('canvas'), view);

let scene: Scene;
const player = new Player(() => (scene = createScene(pilot)).world, draw);

function draw(): void {
  scene.alignClothes();
  viewer.draw(scene.world);
  pilot.right = Quat.from(viewer.camera.quaternion.toArray()).rotate([1, 0, 0]);
}

const figures = {
  get doing(): string {
    return scene.figure.doing;
  },
};

connectControls(pilot);
showCaption();
const panel = createPanel(player, viewer);
panel.add(figures, 'doing').disable().listen();
panel.add(pilot, 'strength', 0, 1, 0.01);
panel.add(pilot, 'tour').listen();
// Open, it would cover the buttons.
if (matchMedia('(pointer: coarse)').matches) panel.close();
