import { between } from '../../input/checks';
import type { Context } from '../context';
import { Type } from '../vm/exports';
import { numberAt } from '../vm/fields';

/** The side of the dialect's square screen, in metres. */
const SCREEN = 20;

const strength = between(-1e6, 1e6);

/** The globals that mirror the world: those that the host sets, and GRAVITY and PAUSED, which either side may. */
export class Settings {
  isPaused = false;
  /** What both sides last agreed on. */
  gravity = NaN;

  constructor(private readonly context: Context) {
    const { stack } = context;
    for (const [name, value] of Object.entries({ PI: Math.PI, SCREEN_X: SCREEN, SCREEN_Y: SCREEN })) stack.setGlobal(name, value);
  }

  /** Before the script runs. */
  give(): void {
    const { stack, world } = this.context;
    const gravity = 0 - world.gravity.y;
    stack.setGlobal('DT', 1000 * world.fixedDt);
    stack.setGlobal('FPS', 1 / world.fixedDt);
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
}
