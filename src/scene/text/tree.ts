// A file's values with their places. `at` is an offset in the text.
import type { Path } from '../data';

export interface Scalar {
  kind: 'scalar';
  at: number;
  text: string;
  /** It has no quotes, so it may be a number, a boolean or null. */
  bare: boolean;
}

/** With aliases expanded: the values in it, and its levels. */
interface Extent {
  size: number;
  depth: number;
}

export interface List extends Extent {
  kind: 'list';
  at: number;
  items: Node[];
}

export interface Entry {
  key: Scalar;
  value: Node;
}

export interface Mapping extends Extent {
  kind: 'map';
  at: number;
  /** Those that it merges are among them. */
  entries: Entry[];
}

/** An alias is the very node that it names. */
export type Node = Scalar | List | Mapping;

/** What is wrong at one offset of the text. */
export class TextFault extends Error {
  constructor(
    readonly at: number,
    message: string,
  ) {
    super(message);
  }
}

/** The offset of the value at a path, or of its key. Where the path leaves the tree, it is that of the last key or item on the way. */
export function locate(root: Node, path: Path, wantsKey: boolean): number {
  let [node, head] = [root, root.at];
  for (const step of path) {
    const entry = node.kind === 'map' ? node.entries.find(({ key }) => key.text === String(step)) : undefined;
    const next = node.kind === 'list' && typeof step === 'number' ? node.items.at(step) : entry?.value;
    if (!next) return node.kind === 'scalar' ? node.at : head;
    [node, head] = [next, entry?.key.at ?? next.at];
  }
  return wantsKey || node.kind === 'map' ? head : node.at;
}
