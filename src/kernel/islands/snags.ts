// Bounded cloth cannot stop everything. A vertex that is drawn far from its neighbours lets through what holds it, as if it tore and mended.
import { lengthOf } from '../math/vector';
import { NONE, TableId } from '../memory/tables';
import { colliderAt, ShapeType } from '../state/collider';
import { Deformable, deformableAt } from '../state/deformable';
import { farNode, firstKey, nextKey } from '../state/edge';
import { linkAt, LinkFlag, linkTension } from '../state/link';
import { Node, nodeAt, NodeFlag, traitsAt } from '../state/node';
import { Pair } from '../state/pair';

/** A link is drawn out past this many times the length that its load should give it. */
const SNAGGED_LENGTH = 2.5;

// @inline
export function isSnagged(id: i32): bool {
  return deformableAt(traitsAt(id).deformable).yieldTime > 0 && hasDrawnLink(id);
}

// @inline
export function slipsPast(pair: Pair, a: Node): bool {
  return (
    a.has(NodeFlag.Cloth) &&
    isSnagged(pair.a) &&
    !isCatching(deformableAt(traitsAt(pair.a).deformable), nodeAt(pair.b)) &&
    colliderAt(pair.collider).type != ShapeType.Plane
  );
}

function hasDrawnLink(id: i32): bool {
  for (let key = firstKey(TableId.Links, id); key != NONE; key = nextKey(TableId.Links, key)) {
    const link = linkAt(key >> 1);
    const far = farNode(TableId.Links, key);
    if (link.has(LinkFlag.Inert) || traitsAt(far).deformable != traitsAt(id).deformable) continue;
    if (lengthOf(nodeAt(id).to(nodeAt(far))) > SNAGGED_LENGTH * (link.restLength + link.compliance * abs(linkTension(key >> 1)))) return true;
  }
  return false;
}

/** Whether cloth that hangs from pins is drawn taut by a loose thing. It can stop that, and so lets nothing of it through, however deep it presses. */
// @inline
export function isCatching(deformable: Deformable, other: Node): bool {
  return deformable.yieldTime > 0 && deformable.routes > 0 && !other.has(NodeFlag.Fixed | NodeFlag.Cloth | NodeFlag.MeshVertex);
}
