import { Body, Particle, type Thing } from '../../index';
import { describe, wrongType } from '../../input/checks';
import { nearest } from '../../input/options';
import type { Context } from '../context';
import { type Member, nameOf } from '../scene/cast';
import { Type } from '../vm/exports';
import { Fields } from '../vm/fields';
import { glance } from '../vm/values';
import { label } from './checks';
import { type Mover, pushState, type State, stateOf } from './states';

/** More names than this are not searched for the likely one. */
const MOST_SUGGESTIONS = 200;

export const isMover = (thing: Thing): thing is Mover => thing instanceof Body || thing instanceof Particle;

/** How a script points at things: by name, or by any table that it was given for one. */
export class References {
  /** A table with weak keys, from those tables to the ids of members. So they stay plain, and can be collected. */
  private readonly ids: number;

  constructor(private readonly context: Context) {
    const { stack } = context;
    stack.pushTable();
    stack.pushTable();
    stack.push('k');
    stack.popInto('__mode');
    stack.lua.lua_setmetatable(stack.thread, -2);
    this.ids = stack.keep();
  }

  /** Pushes a fresh table. Something that is removed, or has no place, has only its name in it. */
  push({ id, thing }: Member, state?: State): void {
    const { stack } = this.context;
    if (isMover(thing) && !thing.removed) pushState(stack, thing, state ?? stateOf(thing));
    else {
      stack.pushTable();
      stack.push(nameOf(thing));
      stack.popInto('name');
    }
    stack.pushKept(this.ids);
    stack.pushCopy(-2);
    stack.push(id);
    stack.lua.lua_rawset(stack.thread, -3);
    stack.pop();
  }

  /** What the value at `index` points at, unless that is gone or never was. */
  find(index: number, call: string, field: string): Member | undefined {
    const { stack, cast, world } = this.context;
    const id = this.idAt(index);
    if (id !== undefined) {
      const member = cast.members.get(id);
      return member?.thing.removed ? undefined : member;
    }
    const type = stack.typeAt(index);
    const name = type === Type.Table ? new Fields(stack, index, call).value('name', label) : type >= Type.Number ? glance(stack, index) : undefined;
    if (name === undefined) throw wrongType(call, field, 'a name, or a table that add_shape or an update function gave you', glance(stack, index));
    const thing = world.find(label(name, call, field));
    return thing && cast.meet(thing);
  }

  get(index: number, call: string, field: string): Member {
    const member = this.find(index, call, field);
    if (member) return member;
    const { stack, world } = this.context;
    if (stack.typeAt(index) === Type.Table) throw new RangeError(`${call}: ${field} is not in the world. Was it removed?`);
    const name = label(glance(stack, index), call, field);
    const things = [world.bodies, world.particles, world.constraints, world.joints].flatMap((list): readonly Thing[] => list.slice(0, MOST_SUGGESTIONS));
    const names = things.flatMap((thing) => (thing.name === undefined ? [] : [thing.name.slice(0, MOST_SUGGESTIONS)])).slice(0, MOST_SUGGESTIONS);
    this.context.machine.burn(names.join().length * name.length);
    throw new RangeError(`${call}: nothing is named ${describe(name)}.${names.length > 0 ? ` Did you mean ${describe(nearest(name, names))}?` : ''}`);
  }

  mover(index: number, call: string, field: string): Mover {
    const { thing } = this.get(index, call, field);
    if (!isMover(thing)) throw wrongType(call, field, 'a shape', thing);
    return thing;
  }

  private idAt(index: number): number | undefined {
    const { stack } = this.context;
    stack.pushKept(this.ids);
    stack.pushCopy(index);
    const id = stack.lua.lua_rawget(stack.thread, -2) === Type.Number ? stack.numberAt(-1) : undefined;
    stack.pop(2);
    return id;
  }
}
