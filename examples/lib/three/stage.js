import { Color, DirectionalLight, Fog, HemisphereLight, NeutralToneMapping, PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

export const SKY = 0x18223a;

/** An empty, lit scene with an orbit camera. `render` follows the size of the canvas, and `shift` moves the camera and the light together. */
export function createStage(canvas, { eye, target, extent, aspect }) {
  const renderer = new WebGLRenderer({ canvas, antialias: true });
  renderer.shadowMap.enabled = true;
  renderer.toneMapping = NeutralToneMapping;

  const scene = new Scene();
  scene.background = new Color(SKY);
  scene.fog = new Fog(SKY);
  const sun = createSun(extent);
  scene.add(new HemisphereLight(0xdce8ff, 0x55607a, 1.5), sun, sun.target);

  const camera = new PerspectiveCamera(36, 1, extent / 50, extent * 30);
  camera.position.set(...eye);
  const controls = new OrbitControls(camera, canvas);
  controls.target.set(...target);
  Object.assign(controls, { enableDamping: true, dampingFactor: 0.15, maxPolarAngle: Math.PI / 2, maxDistance: extent * 8 });

  function fit() {
    // Beyond 2, the extra pixels cost much and show little.
    const ratio = Math.min(devicePixelRatio, 2);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((length) => Math.max(1, Math.round(length * ratio)));
    if (canvas.width !== width || canvas.height !== height) renderer.setSize(width, height, false);
    camera.aspect = width / height;
    // A window narrower than the scene zooms out, to keep its sides in view.
    camera.zoom = Math.min(1, camera.aspect / aspect);
    camera.updateProjectionMatrix();
  }

  function render() {
    fit();
    controls.update();
    // The fog starts behind the scene at any zoom.
    scene.fog.near = controls.getDistance() + extent * 0.3;
    scene.fog.far = scene.fog.near + extent * 2.5;
    renderer.render(scene, camera);
  }

  function shift(offset) {
    for (const point of [camera.position, controls.target, sun.position, sun.target.position]) point.add(offset);
  }

  function dispose() {
    controls.dispose();
    renderer.dispose();
    // A browser allows only a few contexts at once.
    renderer.forceContextLoss();
  }

  return { scene, camera, controls, render, shift, dispose };
}

function createSun(extent) {
  const sun = new DirectionalLight(0xfff1dd, 2.6);
  sun.position.set(-0.8, 2, 1).multiplyScalar(extent);
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(2048);
  sun.shadow.radius = 2;
  sun.shadow.normalBias = extent / 300;
  const reach = extent * 1.3;
  Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, near: 0, far: extent * 5 });
  return sun;
}
