import { connectActions } from '../lib/controls.ts';
import type { Driver } from './scene.ts';

/** Writes the keys, and buttons for a touch screen, to `driver`. The first press ends its tour. */
export function connectControls(driver: Driver): void {
  connectActions(
    {
      left: { keys: ['ArrowLeft', 'KeyA'], sign: '◀', cell: [1, 1] },
      right: { keys: ['ArrowRight', 'KeyD'], sign: '▶', cell: [1, 2] },
      handbrake: { keys: ['Space'], sign: 'P', cell: [1, 5] },
      back: { keys: ['ArrowDown', 'KeyS'], sign: '▼', cell: [1, 6] },
      forward: { keys: ['ArrowUp', 'KeyW'], sign: '▲', cell: [1, 7] },
    },
    (held) => {
      driver.tour = false;
      driver.pedal = Number(held.has('forward')) - Number(held.has('back'));
      driver.steer = Number(held.has('left')) - Number(held.has('right'));
      driver.handbrake = held.has('handbrake');
    },
  );
}
