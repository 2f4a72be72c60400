import { MathUtils, Plane, Vector3 } from 'three';
import { press as pressOn } from '../pick.ts';
import { isDrag, reachOf } from '../press.ts';
import { rayThrough } from './pointer.js';

/**
 * Lets the pointer pick things up, drag them across the view and throw them. A press that takes nothing is left to the
 * orbit controls, and a click disturbs nothing. `hand` is that of `createViewer`. Returns a function to call once a frame, with the world.
 */
export function enableDragging(canvas, { camera, controls, hand }) {
  const plane = new Plane();
  const target = new Vector3();
  let world;
  /** `{ grab, pointerId, start, isDragged }`, while something is pressed. */
  let held;

  function pick(event) {
    const metresPerPixel = (2 * controls.getDistance() * Math.tan(MathUtils.degToRad(camera.getEffectiveFOV()) / 2)) / canvas.clientHeight;
    const radius = reachOf(event) * metresPerPixel;
    const { origin, direction } = rayThrough(event, canvas, camera);
    return hand ? hand.press(origin, direction, { radius }) : pressOn(world, origin, direction, radius);
  }

  function press(event) {
    // A second finger is the start of a pinch.
    if (held || !world || !event.isPrimary || event.button !== 0) return;
    const grab = pick(event);
    if (!grab) return;
    held = { grab, pointerId: event.pointerId, start: event, isDragged: false };
    plane.setFromNormalAndCoplanarPoint(camera.getWorldDirection(new Vector3()), target.copy(grab.point));
    controls.enabled = false;
    canvas.setPointerCapture(event.pointerId);
  }

  function move(event) {
    if (event.pointerId !== held?.pointerId) return;
    held.isDragged ||= isDrag(held.start, event);
    if (!held.isDragged) return;
    canvas.style.cursor = 'grabbing';
    rayThrough(event, canvas, camera).intersectPlane(plane, target);
    // A target under the ground would press the object into it, where friction holds it.
    const { ground } = hand ?? world;
    if (ground) target.y = Math.max(target.y, ground.height);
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
    if (held?.isDragged) held.grab.moveTo(target);
  };
}
