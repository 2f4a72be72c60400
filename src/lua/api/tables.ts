// Makes the tables in which a script sees things, and finds what it has changed in one. This is Lua, since a field costs
// several times as much through the C API.
import type { Thing } from '../../index';
import type { Context } from '../context';
import { type Entity, nameOf } from '../scene/entities';
import { Type } from '../vm/exports';
import { isBodyOrParticle, Part, type State, stateOf } from './states';

const STATE = 'id, name, x, y, rot, x_vel, y_vel, mass, r, g, b, a, z, z_vel, x_rot, y_rot';
const MOST_ARGUMENTS = /* @__PURE__ */ STATE.split(',').length;

/** Only a script that calls `id` gets the metatable, which makes every table dearer, and would show as a field `id` that is not the script's own. */
const helpers = (hasMethods: boolean): string => `
  local type, setmetatable = type, setmetatable
  -- From the tables to the ids of entities. So the tables stay plain, and can be collected.
  local ids = setmetatable({}, {__mode = "k"})
  local methods = {__index = {id = function(o) return (ids[o] or error("call id with a colon, as in ball:id()", 2)) | 0 end}}

  local function make(${STATE})
    local o = x and {x = x, y = y, rot = rot, x_vel = x_vel, y_vel = y_vel, mass = mass, color = {r = r, g = g, b = b, a = a}, name = name} or {name = name}
    if z then o.z, o.z_vel, o.x_rot, o.y_rot = z, z_vel, x_rot, y_rot end
    ids[o] = id
    return ${hasMethods ? 'setmetatable(o, methods)' : 'o'}
  end

  local function update(f, ${STATE})
    local o = f(make(${STATE}))
    if type(o) ~= "table" then return o, o and ${Part.All} or 0 end
    local parts, c = 0, o.color
    if (o.x or x) ~= x or (o.y or y) ~= y or z and o.z ~= z then parts = ${Part.Position} end
    if (o.x_vel or x_vel) ~= x_vel or (o.y_vel or y_vel) ~= y_vel or z and o.z_vel ~= z_vel then parts = parts | ${Part.Velocity} end
    if (o.rotation or o.rot or rot) ~= rot or z and (o.x_rot ~= x_rot or o.y_rot ~= y_rot) then parts = parts | ${Part.Rotation} end
    if o.rotvel or z and (o.x_rotvel or o.y_rotvel) then parts = parts | ${Part.AngularVelocity} end
    if c and (type(c) ~= "table" or c.r ~= r or c.g ~= g or c.b ~= b or c.a ~= a) then parts = parts | ${Part.Color} end
    return o, parts
  end

  return ids, make, update`;

export class Tables {
  // Each is a reference to what the helpers return under that name.
  private readonly ids: number;
  private readonly make: number;
  private readonly update: number;

  constructor(private readonly context: Context) {
    const { machine, stack, source } = context;
    machine.executeHidden(helpers(source.calls('id')), 3);
    this.update = stack.keep();
    this.make = stack.keep();
    this.ids = stack.keep();
  }

  /** Pushes a fresh table. Something that is removed, or has no place, has only its name in it. */
  push({ id, thing }: Entity): void {
    const { stack } = this.context;
    const first = stack.top + 1;
    stack.pushKept(this.make);
    this.pushArguments(id, thing, isBodyOrParticle(thing) && !thing.removed ? stateOf(thing) : undefined);
    stack.call(stack.top - first, 1);
  }

  /** Calls the function on top with a fresh table, and replaces it with its result. Returns the parts in which that may differ. */
  callWith({ id, thing }: Entity, state: State): number {
    const { stack } = this.context;
    const first = stack.top;
    stack.pushKept(this.update);
    stack.lua.lua_rotate(stack.thread, first, 1);
    this.pushArguments(id, thing, state);
    stack.call(stack.top - first, 2);
    const parts = stack.numberAt(-1);
    stack.pop();
    return parts;
  }

  /** Of the entity for which the value at `index` was made, if it is such a table. */
  idAt(index: number): number | undefined {
    const { stack } = this.context;
    stack.pushKept(this.ids);
    stack.pushCopy(index);
    const id = stack.lua.lua_rawget(stack.thread, -2) === Type.Number ? stack.numberAt(-1) : undefined;
    stack.pop(2);
    return id;
  }

  /** In the order of STATE. */
  private pushArguments(id: number, thing: Thing, state: State | undefined): void {
    const { stack } = this.context;
    const { lua, thread } = stack;
    lua.luaL_checkstack(thread, MOST_ARGUMENTS, 0);
    lua.lua_pushnumber(thread, id);
    stack.push(nameOf(thing));
    if (!state) return;
    const { position, rotation, velocity, color } = state;
    this.pushThree(position.x, position.y, rotation.z);
    this.pushThree(velocity.x, velocity.y, state.mass);
    this.pushThree(color.r, color.g, color.b);
    lua.lua_pushnumber(thread, color.a);
    if (state.isFlat) return;
    this.pushThree(position.z, velocity.z, rotation.x);
    lua.lua_pushnumber(thread, rotation.y);
  }

  private pushThree(a: number, b: number, c: number): void {
    const { lua, thread } = this.context.stack;
    lua.lua_pushnumber(thread, a);
    lua.lua_pushnumber(thread, b);
    lua.lua_pushnumber(thread, c);
  }
}
