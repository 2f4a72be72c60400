/* global TextDecoder, TextEncoder */
import { GLOBALS, type LuaExports, REGISTRY, type Thread } from './exports';

const SCRATCH_BYTES = 4096;
/** UTF-8 takes at most this many bytes for one UTF-16 unit. */
const WIDEST = 3;

/** The stack of one Lua thread, in JavaScript's types. */
export class Stack {
  /** The addresses of the C strings of our own keys. */
  keys = new Map<string, number>();
  private readonly scratch: number;
  private readonly encoder = new TextEncoder();
  private readonly decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  private view: Uint8Array;

  constructor(
    readonly lua: LuaExports,
    readonly thread: Thread,
  ) {
    this.scratch = lua.malloc(SCRATCH_BYTES);
    this.view = new Uint8Array(lua.memory.buffer);
  }

  /** Growth detaches the old view, which then has no length. */
  get bytes(): Uint8Array {
    return this.view.length > 0 ? this.view : (this.view = new Uint8Array(this.lua.memory.buffer));
  }

  get top(): number {
    return this.lua.lua_gettop(this.thread);
  }

  set top(index: number) {
    this.lua.lua_settop(this.thread, index);
  }

  pop(count = 1): void {
    this.lua.lua_settop(this.thread, -count - 1);
  }

  typeAt(index: number): number {
    return this.lua.lua_type(this.thread, index);
  }

  numberAt(index: number): number {
    return this.lua.lua_tonumberx(this.thread, index, 0);
  }

  isTrueAt(index: number): boolean {
    return this.lua.lua_toboolean(this.thread, index) !== 0;
  }

  lengthAt(index: number): number {
    return Number(this.lua.lua_rawlen(this.thread, index));
  }

  /** Of a string or a number. Decoding burns fuel, as a copy in Lua would. */
  textAt(index: number): string {
    const start = this.lua.lua_tolstring(this.thread, index, 0);
    const length = this.lengthAt(index);
    this.lua.fuel.value -= length;
    return this.decoder.decode(this.bytes.subarray(start, start + length));
  }

  /** Of any value, as `tostring` gives it. */
  spell(index: number): string {
    this.lua.luaL_tolstring(this.thread, index, 0);
    const text = this.textAt(-1);
    this.pop();
    return text;
  }

  /** A C string that is never freed, so only for the few that this package spells. */
  key(name: string): number {
    let address = this.keys.get(name);
    if (address === undefined) this.keys.set(name, (address = this.allocate(this.encoder.encode(`${name}\0`))));
    return address;
  }

  allocate(content: Uint8Array): number {
    const address = this.lua.malloc(content.length);
    if (address === 0) throw new RangeError('not enough memory');
    this.bytes.set(content, address);
    return address;
  }

  push(value: string | number | boolean | undefined): void {
    const { lua, thread } = this;
    if (typeof value === 'number') lua.lua_pushnumber(thread, value);
    else if (typeof value === 'string') this.pushText(value);
    else if (value === undefined) lua.lua_pushnil(thread);
    else lua.lua_pushboolean(thread, Number(value));
  }

  /** Calls `visit` with each key of a table at -2 and its value at -1, until it returns true. `table` counts from the bottom. */
  walk(table: number, visit: () => unknown): void {
    this.push(undefined);
    while (this.lua.lua_next(this.thread, table)) {
      const isDone = visit() === true;
      this.pop(isDone ? 2 : 1);
      if (isDone) return;
    }
  }

  pushCopy(index: number): void {
    this.lua.lua_pushvalue(this.thread, index);
  }

  pushTable(fields = 0): void {
    this.lua.lua_createtable(this.thread, 0, fields);
  }

  /** Honours `__index`, and returns the type. */
  pushField(table: number, name: string): number {
    return this.lua.lua_getfield(this.thread, table, this.key(name));
  }

  pushItem(table: number, place: number): number {
    return this.lua.lua_rawgeti(this.thread, table, BigInt(place));
  }

  /** Moves the top value into the table below it. */
  popInto(name: string): void {
    this.lua.lua_setfield(this.thread, -2, this.key(name));
  }

  /** Of the table on top. */
  setNumber(name: string, value: number): void {
    this.lua.lua_pushnumber(this.thread, value);
    this.popInto(name);
  }

  /** Pops a value, and returns the number by which to push it again. */
  keep(): number {
    return this.lua.luaL_ref(this.thread, REGISTRY);
  }

  pushKept(reference: number): number {
    return this.pushItem(REGISTRY, reference);
  }

  release(reference: number): void {
    this.lua.luaL_unref(this.thread, REGISTRY, reference);
  }

  /** Replaces the name on top with that global. Access is raw, since scripts give `_G` a metatable to catch misspelt names. */
  lookUp(): number {
    const { lua, thread } = this;
    lua.lua_rawgeti(thread, REGISTRY, GLOBALS);
    lua.lua_rotate(thread, -2, 1);
    const type = lua.lua_rawget(thread, -2);
    lua.lua_rotate(thread, -2, 1);
    this.pop();
    return type;
  }

  pushGlobal(name: string): number {
    this.lua.lua_pushstring(this.thread, this.key(name));
    return this.lookUp();
  }

  popGlobal(name: string): void {
    const { lua, thread } = this;
    lua.lua_rawgeti(thread, REGISTRY, GLOBALS);
    lua.lua_pushstring(thread, this.key(name));
    lua.lua_rotate(thread, -3, -1);
    lua.lua_rawset(thread, -3);
    this.pop();
  }

  setGlobal(name: string, value: number | boolean | undefined): void {
    this.push(value);
    this.popGlobal(name);
  }

  call(parameters: number, results: number): void {
    this.lua.lua_callk(this.thread, parameters, results, 0, 0);
  }

  private pushText(text: string): void {
    const { lua, thread, scratch } = this;
    if (WIDEST * text.length <= SCRATCH_BYTES) {
      // A name is mostly short ASCII, for which the encoder takes longer to start than a loop to finish.
      const { bytes } = this;
      let length = 0;
      for (; length < text.length && text.charCodeAt(length) < 128; length++) bytes[scratch + length] = text.charCodeAt(length);
      if (length < text.length) length = this.encoder.encodeInto(text, bytes.subarray(scratch, scratch + SCRATCH_BYTES)).written;
      lua.lua_pushlstring(thread, scratch, length);
      return;
    }
    const content = this.encoder.encode(text);
    const address = this.allocate(content);
    lua.lua_pushlstring(thread, address, content.length);
    lua.free(address);
  }
}
