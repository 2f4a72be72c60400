import type { World } from '../index';
import type { LuaError } from './error';

/** The size of what shows a script, in any one unit, such as pixels. Only the ratio counts: `SCREEN_Y` is always 20, and `SCREEN_X` is 20 × width / height. */
export interface LuaScreen {
  /** Above 0. */
  readonly width: number;
  /** Above 0. */
  readonly height: number;
}

/** The options of {@link runLua}. */
export interface LuaOptions {
  /** The world that the script adds to and drives. Default: a new one, with no ground. */
  world?: World;
  /** What errors call the script, such as its file's name. Default: `'script'`. */
  name?: string;
  /** Of `math.random`: a whole number. Default: 0. */
  seed?: number;
  /** The size of what shows it, from which `SCREEN_X` follows. Default: a square. */
  screen?: LuaScreen;
  /** The most instructions in loading, and in each tick, up to 2,000,000,000. Default: 200,000,000. */
  maxInstructions?: number;
  /** Gets the text of each `print`, with no line end. Default: `console.log`. */
  onPrint?: (line: string) => void;
  /** Gets each `plot(name, value)`. Default: none. */
  onPlot?: (name: string, value: number) => void;
  /** Gets the error that stops the script in a tick. If it throws, `world.step` finishes and then throws that. Default: `console.error`. */
  onError?: (error: LuaError) => void;
}

/** The mouse, for the host to write. A click that ends before the next tick still counts. */
export interface LuaMouse {
  /** In the script's units, from the left of its screen. */
  x: number;
  /** The same from the top, with y down. */
  y: number;
  /** Whether the left button is held. */
  down: boolean;
  /** Whether the right one is. */
  right?: boolean;
  /** Whether the middle one is. */
  middle?: boolean;
}

/** What the script learns of the user. It is read at the start of each tick. */
export interface LuaInput {
  /** Its place and buttons. */
  mouse: LuaMouse;
  /** The keys that are held, by a KeyboardEvent's `key` or `code`, or by names such as `'space'` and `'up'`. A tap between two ticks still counts. */
  keys: Set<string>;
}

/** The state of a script between two ticks. Only {@link LuaScript.restore} can read it. */
export interface LuaSnapshot {
  /** The memory that it holds, in bytes. */
  readonly byteLength: number;
}

/** A script that has loaded. It runs in every tick of its world, until it stops. */
export interface LuaScript {
  /** Step this to run the script. */
  readonly world: World;
  /** What errors call it. */
  readonly name: string;
  /** Write the keys and the mouse here. */
  readonly input: LuaInput;
  /** The size of what shows it. Assign a new one when that changes, and `SCREEN_X` follows. Default: `{ width: 20, height: 20 }`. */
  screen: LuaScreen;
  /** The script's `PAUSED`. While it is true, ticks call `update()` and move nothing. */
  paused: boolean;
  /** What it last gave to `show_text`, for a viewer to show. At first it is empty. */
  readonly text: string;
  /** Whether {@link LuaScript.stop} or an error has ended it. */
  readonly stopped: boolean;
  /** The error that ended it, if one did. */
  readonly error: LuaError | undefined;
  /**
   * A copy of a global, also after the script has stopped. A table with the keys 1 to n becomes an array, and any other an
   * object. Nil and functions become `undefined`.
   */
  get(global: string): unknown;
  /** Ends it, and any pause. What it has added stays in the world. Stopping twice is allowed. */
  stop(): void;
  /** Copies all its variables, to go with a snapshot of its world. Call it between ticks. */
  snapshot(): LuaSnapshot;
  /** Returns it to one of its own snapshots, any number of times. Restore the world first. A script that has stopped stays so. */
  restore(snapshot: LuaSnapshot): void;
}
