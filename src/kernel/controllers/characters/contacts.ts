// A character's stride over an edge is a curve, and the solver takes it straight. So the contacts with what the plan has already gone round
// are opened by as much as that stride needs. They still stop its momentum, and still bear its weight.
import { most } from '../../math/scalar';
import { dot, withW, wOf } from '../../math/vector';
import { NONE, table, TableId } from '../../memory/tables';
import { characterAt } from '../../state/character';
import { farNode, firstKey, nextKey } from '../../state/edge';
import { Manifold, manifoldAt } from '../../state/manifold';
import { nodeAt, NodeFlag } from '../../state/node';
import { pairAt } from '../../state/pair';
import { settings } from '../../state/settings';

/** In radii: room beyond the stride, so that a contact which the stride just closes does not stop it. */
const SLACK: f32 = 0.005;

/** After the narrow phase of each interval. */
export function openContacts(): void {
  for (let id = 1; id <= table(TableId.Characters).count; id++) {
    const character = characterAt(id);
    const node = nodeAt(character.body);
    if (!character.isPlanned || !node.has(NodeFlag.Awake)) continue;
    if (character.isGrounded) node.flags |= NodeFlag.Frictional;
    for (let key = firstKey(TableId.Pairs, character.body); key != NONE; key = nextKey(TableId.Pairs, key)) {
      const pair = pairAt(key >> 1);
      const other = farNode(TableId.Pairs, key);
      if (!pair.isContact) continue;
      const isPlanned =
        other == character.ground ||
        other == character.formerGround ||
        (nodeAt(other).has(NodeFlag.Fixed) && !nodeAt(other).has(NodeFlag.Particle | NodeFlag.Proxy));
      if (!isPlanned) character.isHindered = true;
      if (pair.manifold == NONE) continue;
      const manifold = manifoldAt(pair.manifold);
      manifold.friction = manifold.restitution = 0;
      if (isPlanned) open(manifold, dot(manifold.normal, character.stride) * (key & 1 ? 1 : -1) * (settings().timeLeft as f32), node.radius);
    }
  }
}

function open(manifold: Manifold, closing: f32, radius: f32): void {
  const slack = SLACK * radius;
  const needed = closing > slack * 0.1 ? closing + slack : most(closing, 0);
  // An overlap as shallow as a load makes stays, since the contact's force follows from it.
  if (manifold.separation >= needed || (needed < slack * 0.1 && manifold.separation > -slack)) return;
  for (let i = 0; i < manifold.count; i++) manifold.setPoint(i, withW(manifold.pointAt(i), most(wOf(manifold.pointAt(i)), needed)));
  manifold.separation = needed;
  manifold.reuseDistance = 0;
  manifold.setDepth(0);
}
