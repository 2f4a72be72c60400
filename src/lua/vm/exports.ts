// The part of Lua's C API that is used here. Section 4 of the Lua 5.4 manual describes each function.

/** The address of a `lua_State`. */
export type Thread = number;
type Address = number;
type Opener = (thread: Thread) => number;

export const Type = { Nil: 0, Boolean: 1, Number: 3, String: 4, Table: 5, Function: 6 } as const;

/** LUA_REGISTRYINDEX. A C function's first upvalue is at the index below it. */
export const REGISTRY = -1_001_000;
/** LUA_RIDX_GLOBALS. */
export const GLOBALS = 2n;
/** LUA_MASKCOUNT. */
export const COUNT_HOOK = 8;
/** The size of a `lua_Debug` and the offsets of its fields, with 32-bit pointers. */
export const Debug = { Bytes: 128, CurrentLine: 24, LineDefined: 28 } as const;

export interface LuaExports {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  /** These three come from .config/build-lua.mjs. */
  fuel: { value: number };
  call: unknown;
  hook: unknown;

  __wasm_call_ctors(): void;
  emscripten_stack_init(): void;
  stackSave(): Address;
  stackRestore(top: Address): void;
  setThrew(threw: number, value: number): void;
  malloc(bytes: number): Address;
  free(address: Address): void;

  luaopen_base: Opener;
  luaopen_math: Opener;
  luaopen_string: Opener;
  luaopen_table: Opener;
  luaL_newstate(): Thread;
  luaL_loadbufferx(thread: Thread, text: Address, bytes: number, name: Address, mode: Address): number;
  luaL_tolstring(thread: Thread, index: number, length: Address): Address;
  luaL_checkstack(thread: Thread, slots: number, message: Address): void;
  luaL_ref(thread: Thread, table: number): number;
  luaL_unref(thread: Thread, table: number, reference: number): void;
  lua_arith(thread: Thread, operator: number): void;
  lua_newthread(thread: Thread): Thread;
  lua_sethook(thread: Thread, hook: number, mask: number, count: number): void;
  lua_getstack(thread: Thread, level: number, debug: Address): number;
  lua_getinfo(thread: Thread, what: Address, debug: Address): number;
  lua_callk(thread: Thread, parameters: number, results: number, context: 0, continuation: 0): void;
  lua_pcallk(thread: Thread, parameters: number, results: number, handler: number, context: 0, continuation: 0): number;
  lua_error(thread: Thread): never;
  lua_gettop(thread: Thread): number;
  lua_settop(thread: Thread, index: number): void;
  lua_type(thread: Thread, index: number): number;
  lua_isnumber(thread: Thread, index: number): number;
  lua_toboolean(thread: Thread, index: number): number;
  lua_tonumberx(thread: Thread, index: number, isNumber: 0): number;
  lua_tolstring(thread: Thread, index: number, length: Address): Address;
  lua_topointer(thread: Thread, index: number): Address;
  lua_touserdata(thread: Thread, index: number): Address;
  lua_pushnil(thread: Thread): void;
  lua_pushboolean(thread: Thread, value: number): void;
  lua_pushnumber(thread: Thread, value: number): void;
  lua_pushinteger(thread: Thread, value: bigint): void;
  lua_pushstring(thread: Thread, text: Address): Address;
  lua_pushlstring(thread: Thread, text: Address, bytes: number): Address;
  lua_pushlightuserdata(thread: Thread, value: Address): void;
  lua_pushcclosure(thread: Thread, code: number, upvalues: number): void;
  lua_pushvalue(thread: Thread, index: number): void;
  lua_createtable(thread: Thread, items: number, fields: number): void;
  lua_getfield(thread: Thread, table: number, key: Address): number;
  lua_setfield(thread: Thread, table: number, key: Address): void;
  lua_rawget(thread: Thread, table: number): number;
  lua_rawset(thread: Thread, table: number): void;
  lua_rawgeti(thread: Thread, table: number, key: bigint): number;
  lua_rawseti(thread: Thread, table: number, key: bigint): void;
  lua_rawlen(thread: Thread, index: number): bigint;
  lua_rotate(thread: Thread, index: number, places: number): void;
  lua_next(thread: Thread, table: number): number;
}
