// Fits a character's contacts to its plan. A stride over an edge is a curve, and the solver takes it straight. So the contacts with what the plan
// has already gone round are opened by as much as that stride needs. They still stop its momentum, and still bear its weight.
import { removeExtra } from '../../broadphase/pair-list';
import { most } from '../../math/scalar';
import { addScaled, dot, isZero, lengthOf, scale, sub, sumOf, vector, withoutW, withW, wOf, yOf } from '../../math/vector';
import { NONE, table, TableId } from '../../memory/tables';
import { Character, characterAt } from '../../state/character';
import { colliderAt } from '../../state/collider';
import { farNode, firstKey, nextKey } from '../../state/edge';
import { Manifold, manifoldAt } from '../../state/manifold';
import { nodeAt, NodeFlag, traitsAt } from '../../state/node';
import { Pair, pairAt, PairKind } from '../../state/pair';
import { rigidOf } from '../../state/rigid';
import { settings } from '../../state/settings';

/** In radii: room beyond the stride, so that a contact which the stride just closes does not stop it. */
const SLACK: f32 = 0.005;

/**
 * Before the narrow phase of a tick's first interval. A character that walks freely on a mesh, with nothing loose near it, needs only a contact
 * that bears its weight. Its plan has found that one, so the triangles are not searched again.
 */
export function handOnFootings(): void {
  for (let id = 1; id <= table(TableId.Characters).count; id++) {
    const character = characterAt(id);
    if (!character.isPlanned || isZero(character.bearing)) continue;
    const pair = onlyGroundPairOf(character);
    if (pair == null) continue;
    while (pair.nextExtra != NONE) removeExtra(pair);
    pair.setMeshInterval(settings().interval);
    const shape = colliderAt(rigidOf(character.body).firstCollider);
    const manifold = manifoldAt(pair.manifold);
    const force = sumOf(manifold.normalForces) + wOf(manifold.normalForces);
    manifold.count = 1;
    manifold.normal = character.bearing;
    manifold.setPoint(0, withoutW(addScaled(scale(shape.solidV, -yOf(shape.solidHalf)), character.bearing, -wOf(shape.solidHalf))));
    manifold.normalForces = vector(force, 0, 0);
    manifold.fromB = withoutW(nodeAt(pair.b).to(nodeAt(pair.a)));
    manifold.separation = manifold.time = manifold.reuseDistance = manifold.range = 0;
    manifold.interval = settings().interval;
  }
}

/** The pair that has a manifold with the mesh that it stands on, or null if there is none or anything near it may move. */
function onlyGroundPairOf(character: Character): Pair | null {
  let found: Pair | null = null;
  for (let key = firstKey(TableId.Pairs, character.body); key != NONE; key = nextKey(TableId.Pairs, key)) {
    const pair = pairAt(key >> 1);
    if (!standsStill(farNode(TableId.Pairs, key))) return null;
    if (pair.kind == PairKind.Mesh && pair.a == character.body && pair.collider == character.groundCollider && pair.manifold != NONE) found = pair;
  }
  return found;
}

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
  return other == character.ground || other == character.formerGround || standsStill(other);
}

function standsStill(id: i32): bool {
  const node = nodeAt(id);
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
