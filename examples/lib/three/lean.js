import { Quaternion, Vector3 } from 'three';

/** The share of the way that it leans in each frame. */
const EASE = 0.15;

/** Swings a viewer's camera about its target toward having this `up`, so that the ground stays at the bottom of the screen. Call it once a frame. */
export function lean({ camera, controls, scene }, up) {
  const turn = new Quaternion().slerp(new Quaternion().setFromUnitVectors(camera.up, new Vector3().copy(up)), EASE);
  camera.up.applyQuaternion(turn).normalize();
  camera.position.sub(controls.target).applyQuaternion(turn).add(controls.target);
  // The sun does not reach the underside, so the sky's light leans too.
  scene.getObjectByProperty('isHemisphereLight', true).position.copy(camera.up);
  // The orbit's limit is about the world's y, and would keep the camera from going underneath.
  controls.maxPolarAngle = Math.PI;
}
