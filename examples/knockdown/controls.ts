import { connectActions } from '../lib/controls.ts';
import type { BallName, Pilot } from './scene.ts';

/** Writes the keys, and buttons for a touch screen, to `pilot`. The first press ends its tour. */
export function connectControls(pilot: Pilot): void {
  let heldBall: BallName | undefined;
  connectActions(
    {
      forward: { keys: ['ArrowUp', 'KeyW'], sign: '▲', cell: [1, 2] },
      left: { keys: ['ArrowLeft', 'KeyA'], sign: '◀', cell: [2, 1] },
      back: { keys: ['ArrowDown', 'KeyS'], sign: '▼', cell: [2, 2] },
      right: { keys: ['ArrowRight', 'KeyD'], sign: '▶', cell: [2, 3] },
      light: { keys: ['KeyB'], sign: '•', cell: [1, 7] },
      heavy: { keys: ['Space'], sign: '●', cell: [2, 7] },
    },
    (held) => {
      pilot.tour = false;
      pilot.ahead = Number(held.has('forward')) - Number(held.has('back'));
      pilot.aside = Number(held.has('right')) - Number(held.has('left'));
      // One throw for each press.
      const ball = (['heavy', 'light'] as const).find((name) => held.has(name));
      if (ball && ball !== heldBall) pilot.ball = ball;
      heldBall = ball;
    },
  );
}
