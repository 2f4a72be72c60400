import * as actions from '../simulation/actions.js';

/** By their bits in a pointer event's `buttons`. */
const BUTTONS = { down: 1, right: 2, middle: 4 };
/** Tab, the function keys and shortcuts stay the browser's. */
const isBrowsers = ({ key, ctrlKey, metaKey, altKey }) =>
  key === 'Tab' || /^F\d/.test(key) || (!['Control', 'Alt'].includes(key) && (ctrlKey || metaKey || altKey));
/** In another alphabet, a key goes by its place on the keyboard. */
const nameOf = ({ key, code }) => (/^[ -~]+$/.test(key) ? key.toLowerCase() : code || key);

/** Metres. */
const SCREEN_HEIGHT = 20;

/** A script's screen has the shape of the view, but is never narrower than it is high, since many scripts count on 20 m each way. */
export const screenOf = ({ clientWidth, clientHeight }) => ({
  width: SCREEN_HEIGHT * (clientHeight > 0 ? Math.max(1, clientWidth / clientHeight) : 1),
  height: SCREEN_HEIGHT,
});

/** Gathers the keys and the mouse while `stage` has the focus. Returns a function that hands them and its size to the script, to call before each tick. */
export function createScriptInput(stage, player, views) {
  /** The names of the held keys by their codes, since Shift may change a name between press and release. */
  const held = new Map();
  let buttons = 0;
  let place;
  /** What was pressed since the last tick. It counts even if it has been let go. */
  let taps = { keys: [], buttons: 0 };

  stage.addEventListener('keydown', (event) => {
    if (!player.timeline?.run.script || isBrowsers(event)) return;
    // The arrows and the space bar would scroll the page.
    event.preventDefault();
    if (held.has(event.code)) return;
    held.set(event.code, nameOf(event));
    if (!player.paused) taps.keys.push(nameOf(event));
  });
  stage.addEventListener('keyup', ({ code }) => held.delete(code));
  stage.addEventListener('blur', () => {
    held.clear();
    buttons = 0;
  });

  function point(event) {
    if (event.type === 'pointerdown') stage.focus({ preventScroll: true });
    if (document.activeElement !== stage || !views.view) return;
    if (!player.paused) taps.buttons |= event.buttons & ~buttons;
    buttons = event.buttons;
    const at = views.view.toPlane(event);
    if (at) place = { x: at.x, y: -at.y };
  }
  for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel']) stage.addEventListener(type, point, { capture: true });

  return () => {
    const { script, input: last } = player.timeline.run;
    const down = Object.entries(BUTTONS).map(([name, bit]) => [name, ((buttons | taps.buttons) & bit) !== 0]);
    const input = {
      mouse: { ...last.mouse, ...place, ...Object.fromEntries(down) },
      keys: [...new Set([...held.values(), ...taps.keys])],
      screen: screenOf(stage),
    };
    taps = { keys: [], buttons: 0 };
    if (script && JSON.stringify(input) !== JSON.stringify(last)) player.perform(actions.input(input));
  };
}
