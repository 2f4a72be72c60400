// Adding, changing and removing nodes. The bridge writes the fields of a record, and then tells the kernel here.
import { coverVertex } from '../broadphase/deformables';
import { fatSphereAt, reserveGrid } from '../broadphase/grid';
import { forgetPairs } from '../broadphase/pairs';
import { markParticleBox, reserveParticleBoxes } from '../broadphase/particle-boxes';
import { deactivate } from '../islands/sleep';
import { wake, wakeLinked, wakeTouched } from '../islands/wake';
import { squaredLength } from '../math/scalar';
import { zero } from '../math/vector';
import { exclude, include, reserveBits } from '../memory/bitset';
import { NONE, table, TableId } from '../memory/tables';
import { farNode, firstKey, nextKey } from '../state/edge';
import { MOST_SPEED } from '../state/limits';
import { linkAt, LinkFlag } from '../state/link';
import { MOVING_BODY, nodeAt, NodeFlag, traitsAt } from '../state/node';
import { cancelInputs, cancelTargets } from './inputs';
import { forgetSpeeds } from './joints';
import { checkLength, removeLink } from './links';

/** Makes room for one more node, so that running out of memory leaves nothing half done. */
export function reserveNode(): void {
  const wanted = table(TableId.Nodes).count + 2;
  table(TableId.Traits).reserve(wanted);
  table(TableId.FatSpheres).reserve(wanted);
  table(TableId.Stale).reserve(wanted);
  reserveBits(TableId.AwakeNodes, wanted);
  reserveBits(TableId.SleepChanged, wanted);
  reserveBits(TableId.Paused, wanted);
  reserveBits(TableId.Particles, wanted);
  reserveBits(TableId.Listed, wanted);
  reserveGrid(wanted);
  reserveParticleBoxes(wanted);
}

export function addNode(flags: i32, x: f64, y: f64, z: f64): i32 {
  reserveNode();
  const id = table(TableId.Nodes).acquire();
  nodeAt(id).flags = flags;
  if (flags & NodeFlag.Particle) include(TableId.Particles, id);
  place(id, x, y, z);
  return id;
}

// @inline
function place(id: i32, x: f64, y: f64, z: f64): void {
  const node = nodeAt(id);
  node.x = x;
  node.y = y;
  node.z = z;
  traitsAt(id).rememberPosition(node);
  if (node.has(NodeFlag.Particle)) markParticleBox(id);
}

/** After a change of mass or material. */
export function materialChanged(id: i32): void {
  const node = nodeAt(id);
  const traits = traitsAt(id);
  node.inverseMass = node.has(NodeFlag.Fixed) ? 0 : ((1 / traits.mass) as f32);
  if (node.has(NodeFlag.Particle)) node.sqrtFriction = sqrt(traits.friction) as f32;
  else node.rigid = traits.rigid;
  node.restitution = traits.restitution as f32;
  wakeTouched(id);
  wake(id);
}

/** After a change of radius or of collision filter. */
export function shapeChanged(id: i32): void {
  wakeTouched(id);
  forgetPairs(id);
  nodeAt(id).radius = traitsAt(id).radius as f32;
  markParticleBox(id);
  wake(id);
}

/** Sets whether a particle is pinned and whether it is disabled. */
export function setMode(id: i32, mode: i32): void {
  const node = nodeAt(id);
  const wasDisabled = node.has(NodeFlag.Disabled);
  shapeChanged(id);
  deactivate(id);
  cancelInputs(id);
  node.flags = (node.flags & ~(NodeFlag.Fixed | NodeFlag.Disabled)) | mode;
  if (node.has(NodeFlag.Fixed)) traitsAt(id).setVelocity(zero());
  materialChanged(id);
  reviewLinks(id, wasDisabled);
}

/** After a node has changed its kind or, if `hasMoved`, its position. */
export function reviewLinks(id: i32, hasMoved: bool): void {
  for (let key = firstKey(TableId.Links, id); key != NONE; key = nextKey(TableId.Links, key)) {
    nodeAt(farNode(TableId.Links, key)).flags |= NodeFlag.Rewired;
    // Its links were idle if it was disabled, or if both ends were fixed.
    if (!linkAt(key >> 1).has(LinkFlag.Inert)) include(TableId.AwakeLinks, key >> 1);
    if (hasMoved || nodeAt(farNode(TableId.Links, key)).has(NodeFlag.Fixed)) checkLength(key >> 1);
  }
  wakeLinked(id);
}

export function moveParticle(id: i32, x: f64, y: f64, z: f64): void {
  wakeTouched(id);
  forgetPairs(id);
  cancelTargets(id);
  place(id, x, y, z);
  if (nodeAt(id).has(NodeFlag.MeshVertex)) coverVertex(id);
  wake(id);
  wakeLinked(id);
  for (let key = firstKey(TableId.Links, id); key != NONE; key = nextKey(TableId.Links, key)) checkLength(key >> 1);
}

export function setVelocity(id: i32, x: f64, y: f64, z: f64): void {
  if (nodeAt(id).has(NodeFlag.Dynamic)) forgetSpeeds(id);
  changeVelocity(id, x, y, z);
}

function changeVelocity(id: i32, x: f64, y: f64, z: f64): void {
  if (nodeAt(id).has(NodeFlag.Fixed) && !nodeAt(id).has(NodeFlag.Kinematic)) return;
  nodeAt(id).flags &= ~NodeFlag.FollowsPath;
  const traits = traitsAt(id);
  const factor = min(1, MOST_SPEED / sqrt(squaredLength(x, y, z)));
  traits.velocityX = x * factor;
  traits.velocityY = y * factor;
  traits.velocityZ = z * factor;
  wake(id);
}

export function addImpulse(id: i32, x: f64, y: f64, z: f64): void {
  const traits = traitsAt(id);
  changeVelocity(id, traits.velocityX + x / traits.mass, traits.velocityY + y / traits.mass, traits.velocityZ + z / traits.mass);
}

/** A pinned particle or a kinematic body counts as asleep while it and all that hangs from it are still. */
export function isSleeping(id: i32): bool {
  if (nodeAt(id).has(NodeFlag.Awake | NodeFlag.Disabled)) return false;
  if (!nodeAt(id).has(NodeFlag.Particle | MOVING_BODY)) return true;
  for (let key = firstKey(TableId.Links, id); key != NONE; key = nextKey(TableId.Links, key)) {
    if (!linkAt(key >> 1).has(LinkFlag.Inert) && nodeAt(farNode(TableId.Links, key)).isActive) return false;
  }
  return true;
}

export function removeNode(id: i32): void {
  while (firstKey(TableId.Links, id) != NONE) removeLink(firstKey(TableId.Links, id) >> 1);
  wakeTouched(id);
  forgetPairs(id);
  cancelInputs(id);
  deactivate(id);
  if (nodeAt(id).has(NodeFlag.Particle)) markParticleBox(id);
  exclude(TableId.Particles, id);
  releaseNode(id);
}

export function releaseNode(id: i32): void {
  memory.fill(changetype<usize>(traitsAt(id)), 0, table(TableId.Traits).stride);
  memory.fill(changetype<usize>(fatSphereAt(id)), 0, table(TableId.FatSpheres).stride);
  table(TableId.Nodes).release(id);
}
