// A character's stride over an edge is a curve, and the solver takes it straight. So the contacts with what the plan has already gone round
// are opened by as much as that stride needs. They still stop its momentum, and still bear its weight.
import { most } from '../../math/scalar';
import { addScaled, dot, isZero, lengthOf, sub, withoutW, withW, wOf } from '../../math/vector';
import { NONE, table, TableId } from '../../memory/tables';
import { Character, characterAt } from '../../state/character';
import { farNode, firstKey, nextKey } from '../../state/edge';
import { Manifold, manifoldAt } from '../../state/manifold';
import { nodeAt, NodeFlag, traitsAt } from '../../state/node';
import { pairAt } from '../../state/pair';
import { rigidOf } from '../../state/rigid';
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
      if (!isSupport(character, other)) character.isHindered = true;
      if (pair.manifold == NONE) continue;
      const manifold = manifoldAt(pair.manifold);
      manifold.friction = manifold.restitution = 0;
      const closing = dot(manifold.normal, character.stride) * (key & 1 ? 1 : -1) * (settings().timeLeft as f32);
      if (isSupport(character, other)) open(manifold, closing, node.radius);
    }
  }
}

/** Its ground, or a body that stands still. The controller alone decides how these move it. */
function isSupport(character: Character, other: i32): bool {
  const node = nodeAt(other);
  if (other == character.ground || other == character.formerGround) return true;
  return node.has(NodeFlag.Fixed) && !node.has(NodeFlag.Awake | NodeFlag.Particle | NodeFlag.Proxy);
}

/** After the solver has run for an interval: counts what its supports gave each character that is on the ground, and notes what else pressed on it. */
export function tallySupports(): void {
  for (let id = 1; id <= table(TableId.Characters).count; id++) {
    const character = characterAt(id);
    const node = nodeAt(character.body);
    if (!character.isPlanned || !character.isGrounded || !node.has(NodeFlag.Awake)) continue;
    const perNewton = ((settings().timeLeft as f32) - traitsAt(character.body).timeLeft) * node.inverseMass;
    for (let key = firstKey(TableId.Pairs, character.body); key != NONE; key = nextKey(TableId.Pairs, key)) {
      const pair = pairAt(key >> 1);
      if (!pair.isContact) continue;
      const other = farNode(TableId.Pairs, key);
      const force = withoutW(manifoldAt(pair.manifold).force);
      if (isSupport(character, other)) character.ownGain = addScaled(character.ownGain, force, key & 1 ? -perNewton : perNewton);
      else if (!isZero(force)) character.pusherSpeed = most(character.pusherSpeed, topSpeedOf(other, character.groundVelocity));
    }
  }
}

/** A bound on the speed of any of its points, in a frame that has this velocity. */
function topSpeedOf(id: i32, frame: v128): f32 {
  return lengthOf(sub(traitsAt(id).velocity, frame)) + lengthOf(rigidOf(id).angularVelocity) * rigidOf(id).boundingRadius;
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
