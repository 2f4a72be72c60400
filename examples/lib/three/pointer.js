import { Plane, Raycaster, Vector2, Vector3 } from 'three';

/** The ray from the camera through the place of a pointer event. */
export function rayThrough({ clientX, clientY }, canvas, camera) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const raycaster = new Raycaster();
  raycaster.setFromCamera(new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height), camera);
  return raycaster.ray;
}

/** Calls `listener` with the point at `height` that the pointer hovers over, or taps. A drag is left to the camera and to what it holds. */
export function onPoint(canvas, camera, height, listener) {
  const level = new Plane(new Vector3(0, 1, 0), -height);
  function report(event) {
    const point = rayThrough(event, canvas, camera).intersectPlane(level, new Vector3());
    if (point) listener(point);
  }
  canvas.addEventListener('pointerdown', report);
  canvas.addEventListener('pointermove', (event) => event.buttons === 0 && report(event));
}
