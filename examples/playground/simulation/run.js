import { exportLua, runLua } from 'tautline/lua';
import { loadScene, saveScene } from 'tautline/scene';
import { languageOf } from '../documents/files.js';
import { Roster } from './roster.js';

/** What a script is told of the user. The keys are named as in a `KeyboardEvent`. */
const NO_INPUT = { mouse: { x: 10, y: 10, down: false, right: false, middle: false }, keys: [] };

/** A world as the text of a file. `format` is 'yaml', 'json' or 'lua'. */
export function textOf(world, format) {
  try {
    return format === 'lua' ? exportLua(world) : saveScene(world, { format });
  } catch (cause) {
    // The library names its functions, which mean nothing on this page.
    const reason = cause.message.replace(/^(exportLua|saveScene): /, '').replace('use saveScene', 'export it as YAML');
    throw new Error(`The world was not written: ${reason}`, { cause });
  }
}

/** A world, with the script that drives it if there is one, and what the user is doing to it. */
export class Run {
  roster = new Roster();
  grab = null;
  isGrabFlat = false;

  /** `screen` is a `{ width, height }` in metres, and `listeners` are those of `runLua`. */
  static async start({ name, text }, screen, listeners) {
    if (languageOf(name) !== 'lua') return new Run(loadScene(text, { name }), screen);
    const script = await runLua(text, { name, screen, ...listeners });
    return new Run(script.world, screen, script);
  }

  constructor(world, screen, script) {
    this.world = world;
    this.script = script;
    // The screen is input, so that a rewind repeats a resize.
    this.input = { ...NO_INPUT, screen };
    this.firstScreen = screen;
    /** A script's y is down. */
    this.ySign = script ? -1 : 1;
  }

  tick() {
    if (this.script) this.#give(this.input);
    // A body is held by its near face, so a drag in the plane would tip it over.
    const held = this.isGrabFlat && this.grab?.released === false ? this.grab.object : undefined;
    const locks = held?.lockRotation;
    if (locks) held.lockRotation = [true, true, locks[2]];
    this.world.tick();
    if (locks && !held.removed) held.lockRotation = locks;
  }

  /** A snapshot lacks the handle by which a drag goes on, and a key that was held would seem to be pressed anew. */
  get canSave() {
    const { mouse, keys } = this.input;
    return !this.grab && keys.length === 0 && !mouse.down && !mouse.right && !mouse.middle;
  }

  save() {
    const [world, script] = [this.world.snapshot(), this.script?.snapshot()];
    return { world, script, input: this.input, wasStopped: this.script?.stopped, byteLength: world.byteLength + (script?.byteLength ?? 0) };
  }

  /** A script that has stopped stays so. */
  canRestore({ wasStopped }) {
    return wasStopped === this.script?.stopped;
  }

  restore({ world, script, input }) {
    this.grab?.release();
    Object.assign(this, { grab: null, input });
    this.world.restore(world);
    if (!script) return;
    this.script.restore(script);
    this.#give(input);
  }

  dispose() {
    this.script?.stop();
    this.world.dispose();
  }

  #give({ mouse, keys, screen }) {
    const { input } = this.script;
    if (screen.width !== this.script.screen.width) this.script.screen = screen;
    Object.assign(input.mouse, mouse);
    for (const key of input.keys) if (!keys.includes(key)) input.keys.delete(key);
    for (const key of keys) input.keys.add(key);
  }
}
