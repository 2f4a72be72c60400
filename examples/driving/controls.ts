import './controls.css';
import type { Driver } from './scene.ts';

const ACTIONS = {
  left: { keys: ['ArrowLeft', 'KeyA'], sign: '◀' },
  right: { keys: ['ArrowRight', 'KeyD'], sign: '▶' },
  handbrake: { keys: ['Space'], sign: 'P' },
  back: { keys: ['ArrowDown', 'KeyS'], sign: '▼' },
  forward: { keys: ['ArrowUp', 'KeyW'], sign: '▲' },
};

/** Writes the keys, and buttons for a touch screen, to `driver`. The first press ends its tour. */
export function connectControls(driver: Driver): void {
  /** The action of each key or pointer that is down. */
  const held = new Map<string | number, string>();
  const amount = (action: keyof typeof ACTIONS): number => Number([...held.values()].includes(action));

  function hold(source: string | number, action?: string): void {
    if (action) held.set(source, action);
    else held.delete(source);
    driver.tour &&= !action;
    driver.pedal = amount('forward') - amount('back');
    driver.steer = amount('left') - amount('right');
    driver.handbrake = amount('handbrake') > 0;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const found = Object.entries(ACTIONS).find(([, { keys }]) => keys.includes(event.code));
    if (!found || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    hold(event.code, found[0]);
  }

  // Capturing, because the panel keeps the keys to itself once it has been clicked.
  addEventListener('keydown', onKeyDown, { capture: true });
  addEventListener('keyup', ({ code }) => hold(code), { capture: true });
  addEventListener('blur', () => [...held.keys()].forEach((source) => hold(source)));

  const pad = document.body.appendChild(Object.assign(document.createElement('div'), { id: 'pedals' }));
  for (const [action, { sign }] of Object.entries(ACTIONS)) {
    const button = pad.appendChild(Object.assign(document.createElement('button'), { textContent: sign, ariaLabel: action }));
    button.addEventListener('pointerdown', ({ pointerId }) => hold(pointerId, action));
    for (const end of ['pointerup', 'pointercancel', 'pointerleave'] as const) button.addEventListener(end, ({ pointerId }) => hold(pointerId));
    button.addEventListener('contextmenu', (event) => event.preventDefault());
  }
}
