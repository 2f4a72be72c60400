/**
 * Lua scripts that build and drive a world.
 *
 * @packageDocumentation
 */
export {};
