/** What is wrong with a scene file, and where. Its message has the form `file:line:column: what, and the likely fix`. */
export class SceneError extends Error {
  /** The `name` that the file was loaded under. */
  readonly file: string;
  /** From 1. */
  readonly line: number;
  /** From 1, in UTF-16 code units, as editors count. */
  readonly column: number;
  /** The message without the place, for an editor that marks the place itself. */
  readonly reason: string;

  /** @internal */
  constructor(file: string, line: number, column: number, reason: string, cause?: unknown) {
    super(`${file}:${line}:${column}: ${reason}`, cause === undefined ? undefined : { cause });
    this.name = 'SceneError';
    this.file = file;
    this.line = line;
    this.column = column;
    this.reason = reason;
  }
}
