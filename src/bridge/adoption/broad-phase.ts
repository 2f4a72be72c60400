// The tree of colliders and the grid of particles.
import { NodeFlag } from '../generated/layout';
import { NONE } from '../kernel';
import { conform } from '../state/lanes';
import { BRANCH, FAT_SPHERE } from '../state/rules';
import { impossible } from '../state/tables';
import type { Claims } from './claims';

/** The stored tree keeps its shape. It must have one leaf for each collider that has one in the twin. */
export function adoptTree(claims: Claims): void {
  const { Branches, Colliders, Roots } = claims.stored;
  const waiting = new Set<number>();
  for (const id of claims.claimed('Colliders')) {
    const twinId = claims.twinId('Colliders', id);
    if (claims.twin.Colliders.has(twinId) && claims.twin.Colliders.word(twinId, 'leaf') !== NONE) waiting.add(id);
    Colliders.setWord(id, 'leaf', NONE);
  }
  const order: number[] = [];
  const visit = (id: number, parent: number): void => {
    claims.claim('Branches', id);
    Branches.setWord(id, 'parent', parent);
    order.push(id);
  };
  if (Roots.word(0, 'tree') !== NONE) visit(Roots.word(0, 'tree'), NONE);
  for (const id of order) {
    const [left, right] = [Branches.word(id, 'left'), Branches.word(id, 'right')];
    if (left !== NONE) for (const child of [left, right]) visit(child, id);
    else if (waiting.delete(right)) Colliders.setWord(right, 'leaf', id);
    else throw impossible('a leaf for a collider that needs none', id);
  }
  if (waiting.size > 0) throw impossible('a collider that is not in its tree');
  for (const id of order.reverse()) refit(claims, id);
}

function refit({ stored: { Branches } }: Claims, id: number): void {
  const { f32 } = Branches;
  const [left, right] = [Branches.word(id, 'left'), Branches.word(id, 'right')];
  const [low, high] = [Branches.at(id, 'low') >> 2, Branches.at(id, 'high') >> 2];
  if (left === NONE) conform(BRANCH, Branches, id);
  for (let lane = 0; left !== NONE && lane < 4; lane++) {
    f32[low + lane] = Math.min(f32[(Branches.at(left, 'low') >> 2) + lane], f32[(Branches.at(right, 'low') >> 2) + lane]);
    f32[high + lane] = Math.max(f32[(Branches.at(left, 'high') >> 2) + lane], f32[(Branches.at(right, 'high') >> 2) + lane]);
  }
  // No leaf is marked as moved between ticks.
  f32[high + 3] = 0;
  Branches.setWord(id, 'leaves', left === NONE ? 1 : Branches.word(left, 'leaves') + Branches.word(right, 'leaves'));
}

/** Returns the particles that are in the grid, in an order in which listing them puts each cell as it was. */
export function adoptGrid(claims: Claims): number[] {
  const { FatSpheres, Nodes } = claims.stored;
  const nodes = claims.claimed('Nodes');
  const mayBeListed = (id: number): boolean => (Nodes.word(id, 'flags') & (NodeFlag.Particle | NodeFlag.Disabled)) === NodeFlag.Particle;
  const waiting = new Set(nodes.filter((id) => FatSpheres.byte(id, 'isListed') && mayBeListed(id)));
  const order: number[] = [];
  for (const first of nodes) {
    for (let id = FatSpheres.word(first, 'previous') === NONE ? first : NONE; waiting.delete(id); id = FatSpheres.word(id, 'next')) order.push(id);
  }
  if (waiting.size > 0) throw impossible('a broken list in its grid');
  for (const id of nodes) conform(FAT_SPHERE, FatSpheres, id);
  return order.reverse();
}
