// What is in a fluid has no contact with it. So a fluid that moves or changes wakes all that it is paired with.
import { memberAfter } from '../memory/bitset';
import { NONE, TableId } from '../memory/tables';
import { colliderAt } from '../state/collider';
import { farNode, firstKey, nextKey } from '../state/edge';
import { nodeAt, NodeFlag } from '../state/node';
import { rigidOf } from '../state/rigid';
import { isFluid } from '../state/surface';
import { wakeIfFree } from './wake';

/** It does nothing unless the node is a fluid. */
export function wakeImmersed(body: i32): void {
  if (!nodeAt(body).has(NodeFlag.Sensor) || !isFluid(colliderAt(rigidOf(body).firstCollider))) return;
  for (let key = firstKey(TableId.Pairs, body); key != NONE; key = nextKey(TableId.Pairs, key)) wakeIfFree(farNode(TableId.Pairs, key));
}

export function wakeInMovingFluids(): void {
  for (let id = memberAfter(TableId.AwakeNodes, NONE); id != NONE; id = memberAfter(TableId.AwakeNodes, id)) wakeImmersed(id);
}
