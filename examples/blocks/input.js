import { Vector3 } from 'three';
import { isDrag } from '../lib/press.ts';
import { rayThrough } from '../lib/three/pointer.js';

const KEYS = { ArrowUp: 'up', KeyW: 'up', ArrowDown: 'down', KeyS: 'down', ArrowLeft: 'left', KeyA: 'left', ArrowRight: 'right', KeyD: 'right', Space: 'jump' };

/** `{ tour, direction, jump }`. The direction is that of the keys as the camera sees it, and the first key ends the tour. */
export function keyboardControls(camera) {
  const held = new Set();
  const pressed = (action) => Number([...held].some((code) => KEYS[code] === action));
  const controls = {
    tour: true,
    get direction() {
      const right = new Vector3(1, 0, 0).applyQuaternion(camera.quaternion);
      const ahead = camera.up.clone().cross(right);
      return right
        .multiplyScalar(pressed('right') - pressed('left'))
        .addScaledVector(ahead, pressed('up') - pressed('down'))
        .normalize();
    },
    get jump() {
      return pressed('jump') > 0;
    },
  };
  // Capturing, because the panel keeps the keys to itself once it has been clicked.
  addEventListener(
    'keydown',
    (event) => {
      if (!KEYS[event.code] || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      held.add(event.code);
      controls.tour = false;
    },
    { capture: true },
  );
  addEventListener('keyup', ({ code }) => held.delete(code), { capture: true });
  addEventListener('blur', () => held.clear());
  return controls;
}

/** Calls `listener(ray, isSecondary)` for a click or a tap. A secondary one is by the right button, or with shift. */
export function onClick(canvas, camera, listener) {
  let start;
  canvas.addEventListener('pointerdown', (event) => (start = event));
  canvas.addEventListener('pointerup', (event) => {
    const stayed = start?.isPrimary && !isDrag(start, event);
    if (stayed) listener(rayThrough(event, canvas, camera), event.button === 2 || event.shiftKey);
    start = undefined;
  });
}
