import { between } from '../../input/checks';
import type { Context } from '../context';
import type { LuaScreen } from '../types';
import { Type } from '../vm/exports';
import { numberAt } from '../vm/fields';
import { SCREEN_HEIGHT, widthOf } from './screen';

const strength = between(-1e6, 1e6);

/** The globals that mirror the world: those that the host sets, and GRAVITY and PAUSED, which either side may. */
export class Settings {
  isPaused = false;
  /** What both sides last agreed on. */
  gravity = NaN;
  /** The `SCREEN_X` that the script was last given. It is written only when it changes, since a script may set its own. */
  width = NaN;

  constructor(
    private readonly context: Context,
    public screen: LuaScreen,
  ) {
    const { stack } = context;
    stack.setGlobal('PI', Math.PI);
    stack.setGlobal('SCREEN_Y', SCREEN_HEIGHT);
  }

  giveWidth(): void {
    const width = widthOf(this.screen);
    if (width !== this.width) this.context.stack.setGlobal('SCREEN_X', (this.width = width));
  }

  /** Before the script runs in the tick with this number, from 0. */
  give(tick: number): void {
    const { stack, world } = this.context;
    const gravity = 0 - world.gravity.y;
    this.giveDt(tick);
    stack.setGlobal('FPS', 1 / world.fixedDt);
    this.giveWidth();
    stack.setGlobal('PAUSED', this.isPaused);
    if (gravity !== this.gravity) stack.setGlobal('GRAVITY', (this.gravity = gravity));
  }

  /** After it has. */
  take(): void {
    const { stack, world, machine, source } = this.context;
    machine.blame = () => source.lineThatSets('GRAVITY');
    const gravity = stack.pushGlobal('GRAVITY') === Type.Nil ? this.gravity : numberAt(stack, -1, strength, 'global', 'GRAVITY');
    stack.pushGlobal('PAUSED');
    this.isPaused = stack.isTrueAt(-1);
    stack.pop(2);
    if (gravity === this.gravity) return;
    this.gravity = gravity;
    world.gravity = [world.gravity.x, -gravity, world.gravity.z];
  }

  /** An integer. The rounding is carried from tick to tick, as in 17, 16, 17, so that a sum of them keeps the world's time. */
  private giveDt(tick: number): void {
    const { stack, world } = this.context;
    const milliseconds = 1000 * world.fixedDt;
    // A DT of 0 would stop or break whatever divides by it.
    if (milliseconds < 1) stack.push(milliseconds);
    else stack.lua.lua_pushinteger(stack.thread, BigInt(Math.max(1, Math.round((tick + 1) * milliseconds) - Math.round(tick * milliseconds))));
    stack.popGlobal('DT');
  }
}
