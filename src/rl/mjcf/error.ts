/** Where an element stands. */
export interface Place {
  readonly file: string;
  readonly line: number;
}

/** What is wrong with an MJCF file, or cannot be simulated. Its message has the form `file:line: what`. */
export class MjcfError extends Error {
  /** The `name` that the model was loaded under, or the path of an included file. */
  readonly file: string;
  /** From 1. */
  readonly line: number;
  /** The message without the place. */
  readonly reason: string;

  /** @internal */
  constructor(place: { file: string; line: number }, reason: string, cause?: unknown) {
    super(placed(place, reason), cause === undefined ? undefined : { cause });
    this.name = 'MjcfError';
    this.file = place.file;
    this.line = place.line;
    this.reason = reason;
  }
}

const placed = ({ file, line }: Place, text: string): string => `${file}:${line}: ${text}`;

/** Says each thing once, at the first place where it comes. */
export class Warnings {
  private readonly byText = new Map<string, string>();

  get all(): string[] {
    return [...this.byText.values()];
  }

  add(place: Place, text: string): void {
    if (!this.byText.has(text)) this.byText.set(text, placed(place, text));
  }
}
