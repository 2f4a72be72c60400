// A teleport carries what hangs on the thing that was teleported, as one rigid piece. That waits for the next frame or tick, because a user may
// teleport the other parts too, and by amounts that they read from where those parts still are.
import { followPose } from '../geometry/transforms';
import { compose, inverseOf, rotate } from '../math/rotation';
import { dot, isZero, lengthOf, narrowed, sub, withoutW, xOf, yOf, zOf } from '../math/vector';
import { resetScratch, take, takeArray, takeZeroed } from '../memory/scratch';
import { NONE, table, TableId } from '../memory/tables';
import { farNode, firstKey, nextKey } from '../state/edge';
import { inputAt, inputOf } from '../state/input';
import { linkAt, LinkFlag } from '../state/link';
import { nodeAt, NodeFlag, traitsAt } from '../state/node';
import { rigidOf } from '../state/rigid';
import { liftBody, placeBody } from './bodies';
import { isViolated } from './links';
import { moveParticle } from './nodes';

/** A body turns what hangs on it unless some part of that is this many times as heavy. So to turn a car's door does not turn the car. */
const TURNED_RATIO = 4.0;

/** What hangs together, and how the teleported nodes at its border have moved. */
@unmanaged
class Load {
  turn: v128;
  /** The sums of those nodes' positions before and after, with one term for each link. */
  fromX: f64;
  fromY: f64;
  fromZ: f64;
  toX: f64;
  toY: f64;
  toZ: f64;
  ties: i32;
  /** Kilograms: its heaviest part. */
  heaviest: f64;
  /** It is also tied to something fixed that has stayed, so projection must find its place. */
  isAnchored: bool;
  /** Node ids. */
  parts: usize;
  count: i32;
  /** A byte for each node: whether it is a part of this load or of an earlier one. */
  seen: usize;

  @inline
  partAt(index: i32): i32 {
    return load<i32>(this.parts + 4 * index);
  }
}

/** Call before a node is teleported. */
export function noteTeleport(id: i32): void {
  if (firstKey(TableId.Links, id) == NONE || wasTeleported(id)) return;
  const input = inputOf(id);
  input.wasTeleported = true;
  input.formerPlace.set(nodeAt(id).x, nodeAt(id).y, nodeAt(id).z);
  input.formerRotation = rigidOf(id).rotation;
}

function wasTeleported(id: i32): bool {
  return traitsAt(id).input != NONE && inputOf(id).wasTeleported;
}

export function carryLoads(): void {
  let hanging: Load | null = null;
  for (let i = 1; i <= table(TableId.Inputs).count; i++) {
    if (!inputAt(i).wasTeleported) continue;
    const id = inputAt(i).node;
    // To move a free vertex is to shape its surface.
    if ((nodeAt(id).flags & (NodeFlag.Cloth | NodeFlag.Fixed)) == NodeFlag.Cloth || nodeAt(id).has(NodeFlag.Disabled)) continue;
    if (hanging == null) hanging = takeLoad();
    for (let key = firstKey(TableId.Links, id); key != NONE; key = nextKey(TableId.Links, key)) {
      if (isHanging(hanging, key) && isViolated(key >> 1)) carry(gather(hanging, key), id);
    }
  }
  for (let i = 1; i <= table(TableId.Inputs).count; i++) inputAt(i).wasTeleported = false;
  if (hanging != null) announceMoves();
}

function takeLoad(): Load {
  resetScratch();
  const hanging = changetype<Load>(takeArray<Load>(1));
  hanging.parts = take(4 * table(TableId.Nodes).count);
  hanging.seen = takeZeroed(table(TableId.Nodes).count + 1);
  return hanging;
}

/** A spring holds a load only as part of a cloth, a rope or the like. The stretch that a teleport gives any other is meant. */
function holds(key: i32): bool {
  const link = linkAt(key >> 1);
  if (link.has(LinkFlag.Inert) || nodeAt(farNode(TableId.Links, key)).has(NodeFlag.Disabled)) return false;
  return link.compliance == 0 || (traitsAt(link.a).deformable | traitsAt(link.b).deformable | traitsAt(link.a).family | traitsAt(link.b).family) != 0;
}

/** Whether the far end of a link is a new part. */
function isHanging(hanging: Load, key: i32): bool {
  const far = farNode(TableId.Links, key);
  return holds(key) && !nodeAt(far).has(NodeFlag.Fixed) && !wasTeleported(far) && !load<bool>(hanging.seen + far);
}

function addPart(hanging: Load, id: i32): void {
  store<bool>(hanging.seen + id, true);
  store<i32>(hanging.parts + 4 * hanging.count++, id);
  hanging.heaviest = max(hanging.heaviest, traitsAt(id).mass);
}

/** Finds all that hangs together behind a link. */
function gather(hanging: Load, first: i32): Load {
  memory.fill(changetype<usize>(hanging), 0, offsetof<Load>('parts'));
  hanging.count = 0;
  addPart(hanging, farNode(TableId.Links, first));
  for (let i = 0; i < hanging.count; i++) {
    for (let key = firstKey(TableId.Links, hanging.partAt(i)); key != NONE; key = nextKey(TableId.Links, key)) {
      const far = farNode(TableId.Links, key);
      if (isHanging(hanging, key)) addPart(hanging, far);
      else if (holds(key) && wasTeleported(far)) addTie(hanging, far);
      else if (holds(key) && nodeAt(far).has(NodeFlag.Fixed)) hanging.isAnchored = true;
    }
  }
  return hanging;
}

function addTie(hanging: Load, id: i32): void {
  const former = inputOf(id).formerPlace;
  const node = nodeAt(id);
  hanging.fromX += former.x;
  hanging.fromY += former.y;
  hanging.fromZ += former.z;
  hanging.toX += node.x;
  hanging.toY += node.y;
  hanging.toZ += node.z;
  // It turns only if all its carriers have turned alike.
  const turn = turnOf(id);
  hanging.turn = hanging.ties++ == 0 || lengthOf(compose(turn, inverseOf(hanging.turn))) < ALIKE ? turn : noTurn();
}

/** The sine of half the angle within which two turns are one. */
const ALIKE: f32 = 1e-3;

// @inline
function noTurn(): v128 {
  return f32x4(0, 0, 0, 1);
}

function turnOf(id: i32): v128 {
  const former = inputOf(id).formerRotation;
  const hasTurned = v128.any_true(f32x4.ne(former, rigidOf(id).rotation));
  return hasTurned ? compose(rigidOf(id).rotation, inverseOf(former)) : noTurn();
}

function carry(hanging: Load, carrier: i32): void {
  if (hanging.isAnchored) return;
  const turn = nodeAt(carrier).has(NodeFlag.Fixed) || hanging.heaviest <= TURNED_RATIO * traitsAt(carrier).mass ? hanging.turn : noTurn();
  const ties = hanging.ties as f64;
  // It is drawn as far behind its place as its carrier is.
  const lag = nodeAt(carrier).to(traitsAt(carrier).previous);
  for (let i = 0; i < hanging.count; i++) {
    const id = hanging.partAt(i);
    const node = nodeAt(id);
    const arm = narrowed(node.x - hanging.fromX / ties, node.y - hanging.fromY / ties, node.z - hanging.fromZ / ties);
    const swing = sub(rotate(turn, arm), arm);
    const x = node.x + (hanging.toX - hanging.fromX) / ties + xOf(swing);
    const y = node.y + (hanging.toY - hanging.fromY) / ties + yOf(swing);
    const z = node.z + (hanging.toZ - hanging.fromZ) / ties + zOf(swing);
    node.set(x, y, z);
    traitsAt(id).rememberPosition(node);
    traitsAt(id).previous.shift(lag);
    if (!node.has(NodeFlag.Particle)) turnBody(id, turn);
    table(TableId.Stale).push(id);
  }
}

function turnBody(id: i32, turn: v128): void {
  const rigid = rigidOf(id);
  if (!isZero(withoutW(turn)) && dot(rigid.angularFreedom, rigid.angularFreedom) == 3) {
    rigid.setRotation(compose(turn, rigid.rotation));
    rigid.rememberRotation();
  }
  followPose(id);
}

/** Tells the rest of the kernel about the parts that have been moved. This comes last, because it may grow a table, which overwrites the scratch stack. */
function announceMoves(): void {
  for (let i = 0; i < table(TableId.Stale).count; i++) {
    const id = table(TableId.Stale).idAt(i);
    const node = nodeAt(id);
    const lag = node.to(traitsAt(id).previous);
    if (node.has(NodeFlag.Particle)) {
      moveParticle(id, node.x, node.y, node.z);
    } else {
      liftBody(id);
      placeBody(id, true, false);
    }
    traitsAt(id).previous.shift(lag);
  }
  table(TableId.Stale).count = 0;
}

/** Teleports a particle. */
export function teleport(id: i32, x: f64, y: f64, z: f64): void {
  noteTeleport(id);
  moveParticle(id, x, y, z);
}
