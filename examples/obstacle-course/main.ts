import { Quat, Vec3 } from 'tautline';
import { showCaption } from '../lib/caption.js';
import { createPanel } from '../lib/panel.js';
import { Player } from '../lib/player.js';
import { columnsSolid } from '../lib/three/columns.js';
import { lean } from '../lib/three/lean.js';
import { createViewer } from '../lib/three/viewer.js';
import { connectControls } from './controls.ts';
import { COURSE } from './course.ts';
import { createScene, type Pilot, type Scene } from './scene.ts';
import { COIN } from './stations/coins.ts';
import { BLOCK, BLOCK_COLUMNS } from './stations/grounds.ts';

const pilot: Pilot = { station: 'stairs', tour: true, ahead: 0, aside: 0, jump: false, crouch: false, right: new Vec3(1, 0, 0) };
const customSolids = { voxels: columnsSolid(BLOCK_COLUMNS, BLOCK) };
const view = { eye: [-4, 6.5, 14], target: [0, 1, 0], extent: 12, aspect: 0.9, linkRadius: 0.04, follow: 'hero', customSolids };
const viewer = createViewer(document.querySelector('canvas'), view);

let scene: Scene;
const player = new Player(() => (scene = createScene(pilot)).world, draw);

function draw(): void {
  lean(viewer, scene.hero.up);
  viewer.draw(scene.world);
  pilot.right = Quat.from(viewer.camera.quaternion.toArray()).rotate([1, 0, 0]);
}

const figures = {
  get coins(): string {
    return String(scene.world.bodies.filter(({ userData }) => userData === COIN).length);
  },
};

connectControls(pilot);
showCaption();
const panel = createPanel(player, viewer);
const restart = (): void => scene.goTo(pilot.station);
panel.add(pilot, 'station', Object.keys(COURSE)).onChange(restart).listen();
panel.add(pilot, 'tour').onChange(restart).listen();
panel.add(figures, 'coins').name('coins left').disable().listen();
// Open, it would cover the buttons.
if (matchMedia('(pointer: coarse)').matches) panel.close();
