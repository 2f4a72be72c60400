// What the tethers of a surface end on.
import { NONE, TableId } from '../../memory/tables';
import { farNode } from '../../state/edge';
import { linkAt } from '../../state/link';
import { nodeAt, NodeFlag, traitsAt } from '../../state/node';
import { Mesh, NO_VERTEX, Tie, TIE_BYTES } from './mesh';

/** A free object that is this many times as heavy as a deformable is hardly moved by it. */
const CARRIER_RATIO: f32 = 4;

/** Each kind serves only if there is none of those before it. */
export enum Pins {
  /** Fixed vertices, and the fixed ends of links. */
  Fixed,
  /** Vertices that are attached to carriers: heavy free objects. */
  Carried,
  /** Vertices that are tied to anything. */
  Tied,
  None,
}

/** Also notes what follows from that in the deformable. */
export function choosePins(mesh: Mesh): Pins {
  const deformable = mesh.deformable;
  let pins = Pins.None;
  let hasCarrier = false;
  let hasLoad = false;
  for (let vertex = 0; vertex < deformable.vertices; vertex++) {
    if (nodeAt(deformable.nodeOf(vertex)).has(NodeFlag.Fixed) && !isAbsent(mesh, vertex)) pins = Pins.Fixed;
    for (let at = mesh.fanOf(vertex).ties; mesh.isTied && at < mesh.fanOf(vertex + 1).ties; at += TIE_BYTES) {
      const tie = changetype<Tie>(at);
      const kind = kindOf(mesh, vertex, tie);
      pins = min(pins, kind);
      if (kind == Pins.Carried) hasCarrier = true;
      else if (leavesFreely(mesh, vertex, tie) && !nodeAt(farNode(TableId.Links, tie.key)).has(NodeFlag.Fixed)) hasLoad = true;
    }
  }
  deformable.hasCarriers = pins == Pins.Carried;
  deformable.hasFreePins = pins == Pins.Carried || pins == Pins.Tied;
  // No tether bears the pull of something free that does not carry it.
  deformable.isBounded = deformable.pressure == 0 && !hasLoad && (!hasCarrier || deformable.hasCarriers);
  return pins;
}

/** Removed or disabled. No route passes through it. */
// @inline
export function isAbsent(mesh: Mesh, vertex: i32): bool {
  const node = mesh.deformable.nodeOf(vertex);
  return node == NONE || nodeAt(node).has(NodeFlag.Disabled);
}

/** Whether a tie goes from a free vertex to something else that is enabled. */
function leavesFreely(mesh: Mesh, vertex: i32, tie: Tie): bool {
  if (tie.far != NO_VERTEX || nodeAt(mesh.deformable.nodeOf(vertex)).has(NodeFlag.Fixed | NodeFlag.Disabled)) return false;
  return !nodeAt(farNode(TableId.Links, tie.key)).has(NodeFlag.Disabled);
}

/** The kind of pin that a tie gives its vertex. */
export function kindOf(mesh: Mesh, vertex: i32, tie: Tie): Pins {
  if (!leavesFreely(mesh, vertex, tie) || tie.length == Infinity) return Pins.None;
  const far = farNode(TableId.Links, tie.key);
  // A tether keeps one length for a whole tick, and would jerk what a link reels in smoothly.
  if (nodeAt(far).has(NodeFlag.Fixed)) return linkAt(tie.key >> 1).reeled == 0 ? Pins.Fixed : Pins.None;
  return tie.length + tie.compliance == 0 && traitsAt(far).mass >= CARRIER_RATIO * mesh.deformable.mass ? Pins.Carried : Pins.Tied;
}
