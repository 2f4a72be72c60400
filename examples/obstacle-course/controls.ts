import { connectActions } from '../lib/controls.ts';
import type { Pilot } from './scene.ts';

/** Writes the keys, and buttons for a touch screen, to `pilot`. The first press ends its tour. */
export function connectControls(pilot: Pilot): void {
  connectActions(
    {
      forward: { keys: ['ArrowUp', 'KeyW'], sign: '▲', cell: [1, 2] },
      left: { keys: ['ArrowLeft', 'KeyA'], sign: '◀', cell: [2, 1] },
      back: { keys: ['ArrowDown', 'KeyS'], sign: '▼', cell: [2, 2] },
      right: { keys: ['ArrowRight', 'KeyD'], sign: '▶', cell: [2, 3] },
      jump: { keys: ['Space'], sign: '↥', cell: [1, 7] },
      crouch: { keys: ['KeyC'], sign: '↧', cell: [2, 7] },
    },
    (held) => {
      pilot.tour = false;
      pilot.ahead = Number(held.has('forward')) - Number(held.has('back'));
      pilot.aside = Number(held.has('right')) - Number(held.has('left'));
      pilot.jump = held.has('jump');
      pilot.crouch = held.has('crouch');
    },
  );
}
