/** What went wrong in a script. Its message reads `name:line: reason`. */
export class LuaError extends Error {
  /** The name of the script. */
  readonly script: string;
  /** The line, counted from 1. It is `undefined` if the fault is on no one line, as when the source is too long. */
  readonly line: number | undefined;
  /** The message without the name and the line. */
  readonly reason: string;

  /** {@link runLua} makes these. */
  constructor(script: string, line: number | undefined, reason: string) {
    super(`${script}:${line === undefined ? '' : `${line}:`} ${reason}`);
    this.name = 'LuaError';
    this.script = script;
    this.line = line;
    this.reason = reason;
  }
}
