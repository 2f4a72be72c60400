import type { Machine } from './machine';

/** These read files, compile code or write to the terminal. */
const WITHHELD = ['dofile', 'load', 'loadfile', 'warn'];
/** LUA_OPPOW. */
const POWER = 4;

/** Opens base, math, string and table, and no others. */
export function openLibraries(machine: Machine, seed: number): void {
  const { stack } = machine;
  const { lua, thread } = stack;
  lua.luaopen_base(thread);
  stack.pop();
  for (const name of ['math', 'string', 'table'] as const) {
    lua[`luaopen_${name}`](thread);
    stack.popGlobal(name);
  }
  for (const name of WITHHELD) stack.setGlobal(name, undefined);

  stack.pushGlobal('math');
  // Lua 5.4 dropped these two, which scripts for older versions use.
  stack.pushField(-1, 'atan');
  stack.popInto('atan2');
  machine.pushFunction(() => {
    stack.top = 2;
    lua.lua_arith(thread, POWER);
    return 1;
  });
  stack.popInto('pow');
  stack.pushField(-1, 'randomseed');
  stack.push(seed);
  stack.call(1, 0);
  stack.pop();
}
