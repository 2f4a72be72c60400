// Layers and masks for more kinds of geom than there are layers. A layer stands for two groups of kinds, where each of the first, which are on it,
// collides with each of the second, which have it in their masks. Such blocks are chosen greedily until they cover all pairs (a biclique cover).

export const MOST_LAYERS = 32;

/** A set of kinds, as bits. */
type Group = bigint;

interface Block {
  members: number[];
  /** All that collide with every member. */
  partners: Group;
  /** How many pairs it is the first to cover. */
  gain: number;
}

const sizeOf = (group: Group): number => group.toString(2).replaceAll('0', '').length;

/** `likely` are groups that may make good blocks. None if the layers run out. */
export function packLayers(
  count: number,
  collide: (a: number, b: number) => boolean,
  likely: readonly number[][],
): { layer: number; mask: number }[] | undefined {
  const kinds = Array.from({ length: count }, (_, kind) => kind);
  const rows = kinds.map((a) => kinds.reduce((row, b) => (collide(a, b) ? row | (1n << BigInt(b)) : row), 0n));
  const open = [...rows];
  const filters = kinds.map(() => ({ layer: 0, mask: 0 }));

  function blockOf(members: number[]): Block {
    const partners = members.reduce((common, kind) => common & rows[kind], -1n);
    return { members, partners, gain: members.reduce((sum, kind) => sum + sizeOf(open[kind] & partners), 0) };
  }

  for (let place = 0; open.some(Boolean); place++) {
    if (place === MOST_LAYERS) return undefined;
    const sizes = open.map(sizeOf);
    const waiting = kinds.filter((kind) => sizes[kind] > 0).sort((a, b) => sizes[b] - sizes[a]);
    const better = (best: Block, other: Block): Block => (other.gain > best.gain ? other : best);
    const grown = waiting.reduce((block, kind) => better(block, blockOf([...block.members, kind])), blockOf([]));
    const { partners } = likely.map(blockOf).reduce(better, grown);
    for (const kind of kinds) {
      if ((partners >> BigInt(kind)) & 1n) filters[kind].mask |= 1 << place;
      if ((rows[kind] & partners) !== partners) continue;
      filters[kind].layer |= 1 << place;
      open[kind] &= ~partners;
    }
  }
  return filters;
}
