import type { World } from '../index';
import { flag, text, wrongType } from '../input/checks';
import { screenSize } from './api/screen';
import type { Context } from './context';
import type { LuaError } from './error';
import type { Runtime } from './runtime';
import { Pause } from './scene/pause';
import type { LuaInput, LuaScreen, LuaScript, LuaSnapshot } from './types';
import { copyTop, visitGlobals } from './vm/values';

/** Ties a loaded script to the ticks of its world. */
export class Script implements LuaScript {
  readonly world: World;
  readonly name: string;
  readonly input: LuaInput;
  readonly #context: Context;
  readonly #runtime: Runtime;
  readonly #onError: (error: LuaError) => void;
  readonly #pause: Pause;
  readonly #unsubscribers: (() => void)[];
  readonly #snapshots = new WeakMap<LuaSnapshot, () => void>();
  #isStopped = false;
  #error: LuaError | undefined;
  /** Whether the tick that is running is a paused one. */
  #isHolding = false;

  constructor(context: Context, runtime: Runtime, onError: (error: LuaError) => void) {
    const { world } = context;
    this.world = world;
    this.name = context.source.name;
    this.input = runtime.controls.input;
    this.#context = context;
    this.#runtime = runtime;
    this.#onError = onError;
    this.#pause = new Pause(world);
    this.#unsubscribers = [world.on('beforeTick', () => this.#beforeTick()), world.on('afterTick', () => this.#afterTick()), ...runtime.collisions.listen()];
  }

  /** It also keeps frameworks such as Vue from wrapping a script in a proxy. */
  get [Symbol.toStringTag](): string {
    return 'LuaScript';
  }

  get screen(): LuaScreen {
    return this.#runtime.settings.screen;
  }

  set screen(value: LuaScreen) {
    const { settings } = this.#runtime;
    settings.screen = screenSize(value, 'LuaScript', 'screen');
    if (this.#context.machine.isRunning) settings.giveWidth();
    else this.#runAside(() => settings.giveWidth());
  }

  get paused(): boolean {
    return this.#runtime.settings.isPaused && !this.#isStopped;
  }

  set paused(value: boolean) {
    const { machine, stack } = this.#context;
    this.#runtime.settings.isPaused = flag(value, 'LuaScript', 'paused');
    if (machine.isRunning) stack.setGlobal('PAUSED', value);
    else this.#runAside(() => stack.setGlobal('PAUSED', value));
  }

  get text(): string {
    return this.#runtime.output.text;
  }

  get stopped(): boolean {
    return this.#isStopped;
  }

  get error(): LuaError | undefined {
    return this.#error;
  }

  get(global: string): unknown {
    const { machine } = this.#context;
    const { directory } = this.#runtime;
    text(global, 'get', 'global');
    if (global === 'OBJECTS' && !directory.isUsed && !machine.isRunning) this.#runAside(() => directory.fill());
    let value: unknown;
    machine.read((stack) => visitGlobals(stack, (name) => name === global && ((value = copyTop(stack, 'get')), true)));
    return value;
  }

  stop(): void {
    this.#isStopped = true;
    for (const unsubscribe of this.#unsubscribers.splice(0)) unsubscribe();
    this.#pause.release();
    this.#context.machine.interrupt();
  }

  snapshot(): LuaSnapshot {
    this.#assertIdle('snapshot');
    const { byteLength, restore } = this.#runtime.save();
    const snapshot = Object.freeze({ byteLength });
    this.#snapshots.set(snapshot, restore);
    return snapshot;
  }

  restore(snapshot: LuaSnapshot): void {
    const restore = this.#snapshots.get(snapshot);
    if (!restore) throw wrongType('restore', 'snapshot', 'one that this script made', snapshot);
    this.#assertIdle('restore');
    restore();
  }

  #beforeTick(): void {
    this.#run(() => this.#runtime.beforePhysics());
    this.#isHolding = this.paused && !this.world.disposed;
    if (this.#isHolding) this.#pause.hold();
  }

  #afterTick(): void {
    if (this.#isHolding) {
      this.#pause.release();
      this.#runtime.collisions.suspend();
    } else this.#run(() => this.#runtime.afterPhysics());
  }

  /** Outside a tick, on the host's behalf. */
  #runAside(task: () => void): void {
    if (this.#isStopped || this.world.disposed) return;
    this.#context.machine.refuel();
    this.#run(task);
  }

  #run(task: () => void): void {
    const { machine, entities } = this.#context;
    const firstId = entities.nextId;
    try {
      machine.run(task);
    } catch (thrown) {
      if (this.#isStopped) return;
      this.#error = thrown as LuaError;
      this.stop();
      // A runaway loop may have added thousands of shapes at one point, and the world must step on.
      if (!this.world.disposed) entities.withdraw(firstId);
      this.#onError(this.#error);
    }
  }

  #assertIdle(call: string): void {
    if (this.#context.machine.isRunning) throw new Error(`${call}: the script is running. Call this between ticks.`);
  }
}
