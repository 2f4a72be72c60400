import type { Context } from '../context';
import type { Member } from '../scene/cast';
import { isMover } from './states';
import type { Tables } from './tables';

/** The global OBJECTS. It stays one table, and its entries are fresh at each refresh. */
export class Directory {
  /** A script that cannot reach it does not pay for it. */
  readonly isUsed: boolean;
  private readonly table: number;

  constructor(
    private readonly context: Context,
    private readonly tables: Tables,
  ) {
    this.isUsed = context.source.mayUse('OBJECTS');
    context.stack.pushTable();
    this.table = context.stack.keep();
  }

  refresh(): void {
    if (this.isUsed) this.fill();
  }

  fill(): void {
    const { stack, world, cast } = this.context;
    stack.pushKept(this.table);
    const table = stack.top;
    stack.walk(table, () => {
      stack.pushCopy(-2);
      stack.push(undefined);
      stack.lua.lua_rawset(stack.thread, table);
    });
    stack.popGlobal('OBJECTS');
    for (const list of [world.bodies, world.particles]) for (const object of list) if (object.name !== undefined) this.set(object.name, cast.meet(object));
  }

  enter(member: Member): void {
    if (this.isUsed && member.thing.name !== undefined) this.set(member.thing.name, member);
  }

  /** The name may have passed to another. */
  leave({ thing: { name } }: Member): void {
    if (!this.isUsed || name === undefined) return;
    const heir = this.context.world.find(name);
    this.set(name, heir && isMover(heir) ? this.context.cast.meet(heir) : undefined);
  }

  private set(name: string, member: Member | undefined): void {
    const { stack } = this.context;
    stack.pushKept(this.table);
    stack.push(name);
    if (member) this.tables.push(member);
    else stack.push(undefined);
    stack.lua.lua_rawset(stack.thread, -3);
    stack.pop();
  }
}
