// Collision filtering: layers and masks, groups, families, and links whose ends pass through each other.
import { NONE, TableId } from '../memory/tables';
import { Collider, colliderAt } from '../state/collider';
import { Deformable } from '../state/deformable';
import { farNode, firstKey, nextKey } from '../state/edge';
import { linkAt, LinkFlag } from '../state/link';
import { pairLawOf } from '../state/material';
import { nodeAt, NodeFlag, traitsAt } from '../state/node';
import { rigidOf } from '../state/rigid';

/** Values from here up do not fit in a kin beside the two bits that tell their kinds apart. */
const KIN_VALUES: u32 = 1 << 30;

/** The kin of every vertex of a solid deformable. Such vertices collide through their triangles, and not in pairs. */
const MESH_VERTEX_KIN: u32 = 4;

/** A particle's kin: a filter key that it shares only with particles that it needs no pair with, or 0 for none. */
export function filterKeyOf(id: i32): u32 {
  const traits = traitsAt(id);
  if (nodeAt(id).has(NodeFlag.MeshVertex)) return MESH_VERTEX_KIN;
  if (traits.family != 0) return (traits.family << 2) | 1;
  if (traits.group != 0 && (traits.group as u32) < KIN_VALUES) return (traits.group << 2) | 2;
  const isOneLayer = popcnt(traits.layer) == 1 && (traits.layer & traits.mask) == 0;
  return isOneLayer ? (ctz(traits.layer) << 2) | 3 : 0;
}

/** The kin that a deformable proxy may skip when it searches the grid: that of its own vertices, if they are deferred. */
export function filterKeyWithin(deformable: Deformable): u32 {
  return deformable.vertices > 0 && nodeAt(deformable.nodeOf(0)).has(NodeFlag.Deferred) ? filterKeyOf(deformable.nodeOf(0)) : 0;
}

export function particlesCollide(a: i32, b: i32): bool {
  const traits = traitsAt(b);
  return (traits.family == 0 || traits.family != traitsAt(a).family) && meets(a, b, traits.layer, traits.mask, 0);
}

// @inline
export function collidesWith(particle: i32, collider: Collider): bool {
  return meets(particle, collider.body, collider.layer, collider.mask, i32(collider.sensor != 0));
}

export function collidersMeet(a: Collider, b: Collider): bool {
  if (a.material != NONE && pairLawOf(a, b) != NONE) return !(nodeAt(a.body).flags & nodeAt(b.body).flags & NodeFlag.Fixed);
  return (a.layer & b.mask) != 0 && (b.layer & a.mask) != 0 && nodesMeet(a.body, b.body, i32(a.sensor != 0) + i32(b.sensor != 0));
}

// @inline
function meets(a: i32, b: i32, layer: u32, mask: u32, sensors: i32): bool {
  return (traitsAt(a).layer & mask) != 0 && (layer & traitsAt(a).mask) != 0 && nodesMeet(a, b, sensors);
}

/** `sensors` is how many of their two shapes are sensors. */
function nodesMeet(a: i32, b: i32, sensors: i32): bool {
  const traits = traitsAt(a);
  if (traits.group != 0 && traits.group == traitsAt(b).group) return false;
  const sharedFlags = nodeAt(a).flags & nodeAt(b).flags;
  const flags = nodeAt(a).flags | nodeAt(b).flags;
  if (flags & NodeFlag.Proxy) return !(flags & NodeFlag.MeshVertex) && traits.deformable != traitsAt(b).deformable;
  // A sensor detects fixed things too, but not another sensor or the ground.
  const isIdle = sensors > 0 ? (sensors - 1) | (flags & NodeFlag.Ground) : sharedFlags & NodeFlag.Fixed;
  return isIdle == 0 && ((sharedFlags & NodeFlag.HasPassThrough) == 0 || !areExempt(a, b));
}

/** Walks both lists of links in step, so that the shorter one sets the cost. */
function areExempt(a: i32, b: i32): bool {
  let keyA = firstKey(TableId.Links, a);
  let keyB = firstKey(TableId.Links, b);
  while (keyA != NONE && keyB != NONE) {
    if (exempts(keyA, b) || exempts(keyB, a)) return true;
    keyA = nextKey(TableId.Links, keyA);
    keyB = nextKey(TableId.Links, keyB);
  }
  return false;
}

// @inline
function exempts(key: i32, other: i32): bool {
  return farNode(TableId.Links, key) == other && linkAt(key >> 1).has(LinkFlag.PassThrough);
}

/** Whether a particle, or any collider of a body, may collide with a collider. */
export function mayCollide(id: i32, collider: Collider): bool {
  if (nodeAt(id).has(NodeFlag.Particle)) return collidesWith(id, collider);
  for (let own = rigidOf(id).firstCollider; own != NONE; own = colliderAt(own).nextOfBody) if (collidersMeet(colliderAt(own), collider)) return true;
  return false;
}
