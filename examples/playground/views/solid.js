import { opacityOf } from 'tautline/lua';
import { Box3, Box3Helper, Plane, Vector3 } from 'three';
import { rayThrough } from '../../lib/three/pointer.js';
import { createViewer } from '../../lib/three/viewer.js';
import { framedBy } from './framing.js';
import { outlineOf } from './selection.js';

const SCREEN_PLANE = new Plane(new Vector3(0, 0, 1));
/** From the target toward the eye. A script's screen is seen almost head on, since its walls are deep. */
const [SCENE_SIGHT, SCRIPT_SIGHT] = [new Vector3(0.35, 0.35, 1).normalize(), new Vector3(0.1, 0.08, 1).normalize()];

/** The world in perspective, by three.js. */
export function createSolidView(canvas, run, hand) {
  const { centre, size } = framedBy(run);
  const extent = size.length() / 2;
  const eye = (run.script ? SCRIPT_SIGHT : SCENE_SIGHT).clone().multiplyScalar(3 * extent);
  // A scene is seen from the side, and its parts swing out.
  const aspect = run.script ? 1 : 1.3;
  const viewer = createViewer(canvas, { eye: eye.toArray(), target: [0, 0, 0], extent, aspect, linkRadius: extent / 200, joints: true, hand, opacityOf });
  const { camera, controls, scene } = viewer;
  // This takes the light along.
  viewer.shift(centre);
  if (!run.world.ground) controls.maxPolarAngle = Math.PI;
  controls.zoomToCursor = true;
  // A script's ceiling would put its whole screen in the shade.
  if (run.script) scene.getObjectByProperty('isDirectionalLight', true).castShadow = false;
  const marker = new Box3Helper(new Box3(), 0xffffff);
  scene.add(marker);

  return {
    dispose: viewer.dispose,
    zoom: (factor) => camera.position.lerp(controls.target, 1 - 1 / factor),
    toPlane: (event) => rayThrough(event, canvas, camera).intersectPlane(SCREEN_PLANE, new Vector3()),
    centre: () => controls.target.toArray(),

    toPixels(point) {
      const { x, y } = new Vector3().copy(point).project(camera);
      return { x: ((1 + x) * canvas.clientWidth) / 2, y: ((1 - y) * canvas.clientHeight) / 2 };
    },

    draw({ world }, selected) {
      marker.box.setFromPoints(selected ? outlineOf(selected) : []).expandByScalar(extent / 100);
      marker.visible = !marker.box.isEmpty();
      viewer.draw(world);
    },
  };
}
