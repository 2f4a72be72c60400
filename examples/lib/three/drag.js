import { MathUtils, Plane, Vector3 } from 'three';
import { rayThrough } from './pointer.js';

/** Pixels by which a press may miss. A finger hides what it aims at. */
const REACH = { mouse: 4, touch: 14 };

/**
 * Lets the pointer pick things up, drag them across the view and throw them. A press that takes nothing is left to the
 * orbit controls. Returns a function to call once a frame, with the world.
 */
export function enableDragging(canvas, { camera, controls }) {
  const plane = new Plane();
  const target = new Vector3();
  let world;
  /** `{ grab, pointerId }`, while something is held. */
  let held;

  function pick(event) {
    const metresPerPixel = (2 * controls.getDistance() * Math.tan(MathUtils.degToRad(camera.getEffectiveFOV()) / 2)) / canvas.clientHeight;
    const radius = (REACH[event.pointerType] ?? REACH.mouse) * metresPerPixel;
    const { origin, direction } = rayThrough(event, canvas, camera);
    return world.grab(origin, direction, { radius });
  }

  function press(event) {
    // A second finger is the start of a pinch.
    if (held || !world || !event.isPrimary || event.button !== 0) return;
    const grab = pick(event);
    if (!grab) return;
    held = { grab, pointerId: event.pointerId };
    plane.setFromNormalAndCoplanarPoint(camera.getWorldDirection(new Vector3()), target.copy(grab.point));
    controls.enabled = false;
    canvas.setPointerCapture(event.pointerId);
    canvas.style.cursor = 'grabbing';
  }

  function move(event) {
    if (event.pointerId !== held?.pointerId) return;
    rayThrough(event, canvas, camera).intersectPlane(plane, target);
    // A target under the ground would press the object into it, where friction holds it.
    if (world.ground) target.y = Math.max(target.y, world.ground.height);
  }

  function release({ pointerId }) {
    if (pointerId !== held?.pointerId) return;
    held.grab.release();
    held = undefined;
    controls.enabled = true;
    canvas.style.cursor = '';
  }

  // Capturing puts this ahead of the orbit controls.
  canvas.addEventListener('pointerdown', press, { capture: true });
  canvas.addEventListener('pointermove', move);
  for (const type of ['pointerup', 'pointercancel']) canvas.addEventListener(type, release);

  return (current) => {
    world = current;
    held?.grab.moveTo(target);
  };
}
