import './controls.css';

export interface Action {
  /** As in `KeyboardEvent.code`. */
  keys: string[];
  /** On its button. */
  sign: string;
  /** The row and column of its button. Columns 1 to 3 are for the left thumb, and 5 to 7 for the right. */
  cell: [number, number];
}

/** Gives each action its keys, and a button on a touch screen. `onChange` is told which are held, at each press and release. */
export function connectActions<Name extends string>(actions: Record<Name, Action>, onChange: (held: ReadonlySet<Name>) => void): void {
  const names = Object.keys(actions) as Name[];
  /** The action of each key or pointer that is down. */
  const held = new Map<string | number, Name>();

  function hold(source: string | number, name: Name): void {
    held.set(source, name);
    onChange(new Set(held.values()));
  }

  function release(source: string | number): void {
    if (held.delete(source)) onChange(new Set(held.values()));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const name = names.find((name) => actions[name].keys.includes(event.code));
    if (!name || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    hold(event.code, name);
  }

  // Capturing, because the panel keeps the keys to itself once it has been clicked.
  addEventListener('keydown', onKeyDown, { capture: true });
  addEventListener('keyup', ({ code }) => release(code), { capture: true });
  addEventListener('blur', () => [...held.keys()].forEach(release));

  const pad = document.body.appendChild(Object.assign(document.createElement('div'), { id: 'pad' }));
  for (const name of names) {
    const button = pad.appendChild(Object.assign(document.createElement('button'), { textContent: actions[name].sign, ariaLabel: name }));
    button.style.gridArea = actions[name].cell.join(' / ');
    button.addEventListener('pointerdown', ({ pointerId }) => hold(pointerId, name));
    for (const end of ['pointerup', 'pointercancel', 'pointerleave'] as const) button.addEventListener(end, ({ pointerId }) => release(pointerId));
    button.addEventListener('contextmenu', (event) => event.preventDefault());
  }
}
