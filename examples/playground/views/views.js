import { byId, element, showText } from '../dom.js';
import { resumeScript } from '../simulation/actions.js';
import { createFlatView } from './flat.js';
import { framedBy } from './framing.js';
import { createHand } from './hand.js';

const ZOOM_STEP = 1.4;
/** A world that is run again keeps the camera, unless its bounds have moved by this share of their size. */
const SIMILAR = 0.3;

const HINTS = { '2d': 'Drag a thing, or the background', '3d': 'Drag a thing, or the sky to orbit' };
const LOADERS = { '2d': () => createFlatView, '3d': async () => (await import('./solid.js')).createSolidView };

/** The 2D or the 3D view, and the buttons over it. */
export class Views {
  mode = '2d';
  /** Has `zoom(factor)`, `toPlane(event)`, `toPixels(point)`, `centre()` and `draw(run, selected)`. */
  view;
  #player;
  #notify;
  #framed;
  #buttons = document.querySelectorAll('[data-view]');

  constructor(player, notify) {
    [this.#player, this.#notify] = [player, notify];
    for (const button of this.#buttons) button.addEventListener('click', () => this.show(button.dataset.view));
    byId('resume').addEventListener('click', () => {
      player.perform(resumeScript);
      byId('stage').focus({ preventScroll: true });
    });
    byId('fit').addEventListener('click', () => this.show(this.mode));
    byId('zoom-in').addEventListener('click', () => this.view?.zoom(ZOOM_STEP));
    byId('zoom-out').addEventListener('click', () => this.view?.zoom(1 / ZOOM_STEP));
  }

  /** Frames the world anew. */
  async show(mode) {
    this.mode = mode;
    try {
      const create = await LOADERS[mode]();
      const run = this.#player.timeline?.run;
      if (this.mode !== mode || !run) return;
      const canvas = element('canvas');
      const view = create(canvas, run, createHand(this.#player));
      this.view?.dispose?.();
      byId('stage').replaceChildren(canvas);
      [this.view, this.#framed] = [view, framedBy(run)];
      for (const button of this.#buttons) button.ariaPressed = button.dataset.view === mode;
    } catch (error) {
      if (mode === '2d') throw error;
      this.#notify(`The 3D view did not start, so this is the 2D one. ${error.message}`, 'failure');
      await this.show('2d');
    }
  }

  /** Call it when a text has loaded. `mode` is the view that an example asks for. */
  async welcome(mode = this.mode) {
    const [now, then] = [framedBy(this.#player.timeline.run), this.#framed];
    const isSimilar = then && now.centre.distanceTo(then.centre) + now.size.distanceTo(then.size) < SIMILAR * then.size.length();
    if (mode !== this.mode || !isSimilar) await this.show(mode);
  }

  draw() {
    const { timeline, selected } = this.#player;
    const { script } = timeline.run;
    this.view?.draw(timeline.run, selected);
    showText(byId('caption'), script?.text);
    byId('resume').hidden = !script?.paused;
    showText(byId('hint'), script && this.mode === '2d' ? 'Drag a thing. Shift+drag pans' : HINTS[this.mode]);
    byId('focus-hint').hidden = !script;
  }
}
