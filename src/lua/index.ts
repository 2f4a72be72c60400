/**
 * Lua scripts that build and drive a world.
 *
 * @packageDocumentation
 */
export { LuaError } from './error';
export { exportLua } from './export/script';
export { type LuaLimits, luaLimits } from './limits';
export { runLua } from './run';
export { opacityOf } from './scene/appearance';
export type { LuaInput, LuaMouse, LuaOptions, LuaScreen, LuaScript, LuaSnapshot } from './types';
