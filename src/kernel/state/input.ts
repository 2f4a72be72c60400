// Forces and moveTo targets that wait for their tick. A frame and a tick cover different spans of time, so a force is accumulated as an impulse for the
// part of each tick that its frame overlaps, and a target is stamped with the time at which its frame ends. Times count from the start of the next tick.
import { squaredLength } from '../math/scalar';
import { add, dot, narrowed, scale, sub, wOf, zero } from '../math/vector';
import { NONE, recordAt, strideOf, table, TableId } from '../memory/tables';
import { anchorAt, rotationOffsetOf } from './anchor';
import { MOST_SPEED } from './limits';
import { Node, nodeAt, NodeFlag, traitsAt } from './node';
import { Place, placeAt } from './place';
import { rigidOf } from './rigid';
import { settings } from './settings';

/** Newton-metre-seconds in a tick. It keeps a torque within the range of an f32. */
const MOST_ANGULAR_IMPULSE = 1e24;
/** A force and then a torque: six f64. */
export const WRENCH: usize = 48;

/** The pending input of one node. The Inputs table is a packed list from index 1, and each record is followed by three wrenches. */
@unmanaged
export class Input {
  targetRotation: v128;
  formerRotation: v128;
  targetX: f64;
  targetY: f64;
  targetZ: f64;
  /** If it `wasTeleported`, and what hangs on it has yet to follow: its pose before that. */
  formerX: f64;
  formerY: f64;
  formerZ: f64;
  node: i32;
  firstStamp: i32;
  lastStamp: i32;
  hasTarget: bool;
  wasTeleported: bool;

  @inline
  get formerPlace(): Place {
    return placeAt(changetype<usize>(this) + offsetof<Input>('formerX'));
  }

  /** The wrench applied since the last frame, which is not yet assigned to a span of time. */
  @inline
  get given(): usize {
    return changetype<usize>(this) + strideOf<Input>();
  }

  /** The wrench applied before the current frame, which acts throughout that frame. */
  @inline
  get framed(): usize {
    return this.given + WRENCH;
  }

  /** The impulse that is due in the next tick. */
  @inline
  get due(): usize {
    return this.framed + WRENCH;
  }
}

export const INPUT_BYTES = ((offsetof<Input>() + 7) & ~7) + WRENCH * 3;

@unmanaged
export class Stamp {
  rotation: v128;
  x: f64;
  y: f64;
  z: f64;
  time: f64;
  next: i32;
}

// @inline
export function inputAt(index: i32): Input {
  return changetype<Input>(table(TableId.Inputs).base + INPUT_BYTES * index);
}

// @inline
export function stampAt(id: i32): Stamp {
  return recordAt<Stamp>(TableId.Stamps, id);
}

/** The acceleration that accumulated forces give a free node in this tick. */
function forceAccelerationOf(id: i32): v128 {
  const traits = traitsAt(id);
  if (traits.input == NONE) return zero();
  return meanOverTick(inputAt(traits.input).due, 1 / traits.mass, MOST_SPEED);
}

/** The accumulated torque on a body in this tick. */
export function torqueOn(id: i32): v128 {
  return traitsAt(id).input == NONE ? zero() : meanOverTick(inputAt(traitsAt(id).input).due + 24, 1, MOST_ANGULAR_IMPULSE);
}

/** An impulse × `factor`, clamped to the length `most`, and divided by the time of a tick. */
function meanOverTick(impulse: usize, factor: f64, most: f64): v128 {
  const x = load<f64>(impulse);
  const y = load<f64>(impulse, 8);
  const z = load<f64>(impulse, 16);
  const scaling = min(factor, most / sqrt(squaredLength(x, y, z))) / settings().fixedDt;
  return narrowed(x * scaling, y * scaling, z * scaling);
}

// @inline
function offsetTo(node: Node, stamp: Stamp): v128 {
  return narrowed(stamp.x - node.x, stamp.y - node.y, stamp.z - node.z);
}

/** Where a fixed node's path takes it from where it stands, `time` seconds into this interval. */
export function pathOffset(id: i32, time: f64): v128 {
  const node = nodeAt(id);
  if (node.has(NodeFlag.Anchor)) return add(pathOffset(anchorAt(id).body, time), rotationOffsetOf(id, time as f32));
  if (!hasPath(id)) return node.has(NodeFlag.Kinematic) ? scale(traitsAt(id).velocity, time as f32) : zero();
  let from = settings().isFirstInterval ? zero() : node.to(traitsAt(id).previous);
  let since: f64 = 0;
  time += settings().intervalStart;
  for (let next = inputAt(traitsAt(id).input).firstStamp; next != NONE; next = stampAt(next).next) {
    const stamp = stampAt(next);
    const to = offsetTo(node, stamp);
    if (stamp.time > time) return add(from, scale(sub(to, from), ((time - since) / (stamp.time - since)) as f32));
    from = to;
    since = stamp.time;
  }
  return from;
}

// @inline
export function hasPath(id: i32): bool {
  return traitsAt(id).input != NONE && inputAt(traitsAt(id).input).firstStamp != NONE;
}

/** The rotation of a kinematic body along its path, `time` seconds into this tick. It is not normalised. */
export function pathRotation(id: i32, time: f64): v128 {
  let from = rigidOf(id).rotation;
  let since: f64 = 0;
  for (let next = inputAt(traitsAt(id).input).firstStamp; next != NONE; next = stampAt(next).next) {
    const stamp = stampAt(next);
    const to = dot(from, stamp.rotation) + wOf(from) * wOf(stamp.rotation) < 0 ? f32x4.neg(stamp.rotation) : stamp.rotation;
    if (stamp.time > time) return add(from, scale(sub(to, from), ((time - since) / (stamp.time - since)) as f32));
    from = to;
    since = stamp.time;
  }
  return from;
}

/** Gravity and applied forces. */
// @inline
export function accelerationOf(id: i32): v128 {
  const traits = traitsAt(id);
  const gravity = scale(settings().gravity, traits.gravityScale as f32);
  return traits.input == NONE ? gravity : add(gravity, forceAccelerationOf(id));
}

/** The clock's rounding may put a stamp just after the tick that was meant to end on it, by up to this factor. */
export const STAMP_ROUNDING = 1 + 1e-6;

/** A node's record, which is made if it has none. That may grow the table. */
export function inputOf(id: i32): Input {
  const traits = traitsAt(id);
  if (traits.input == NONE) {
    traits.input = table(TableId.Inputs).acquire();
    inputAt(traits.input).node = id;
  }
  return inputAt(traits.input);
}
