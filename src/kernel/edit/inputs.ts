// Gives forces and targets to the ticks that they span, as ../state/input.ts describes them.
import { wake, wakeLinked } from '../islands/wake';
import { zero } from '../math/vector';
import { NONE, table, TableId } from '../memory/tables';
import { Input, inputAt, inputOf, Stamp, STAMP_ROUNDING, stampAt, WRENCH } from '../state/input';
import { nodeAt, NodeFlag, traitsAt } from '../state/node';
import { rigidOf } from '../state/rigid';
import { settings } from '../state/settings';

/** Stamps closer than this fraction of a tick merge, which bounds their number at any frame rate. */
const STAMP_SPACING = 1.0 / 64;

export function addForce(id: i32, x: f64, y: f64, z: f64): void {
  addVector(inputOf(id).given, x, y, z);
  wake(id);
}

export function addTorque(id: i32, x: f64, y: f64, z: f64): void {
  addVector(inputOf(id).given + 24, x, y, z);
  wake(id);
}

// @inline
function addVector(at: usize, x: f64, y: f64, z: f64): void {
  store<f64>(at, load<f64>(at) + x);
  store<f64>(at, load<f64>(at, 8) + y, 8);
  store<f64>(at, load<f64>(at, 16) + z, 16);
}

export function setTarget(id: i32, x: f64, y: f64, z: f64): void {
  const input = inputOf(id);
  input.targetX = x;
  input.targetY = y;
  input.targetZ = z;
  input.hasTarget = true;
}

/** A target for the end of the tick that is about to run, in place of any others. */
export function setTickTarget(id: i32, x: f64, y: f64, z: f64): void {
  setTarget(id, x, y, z);
  dropStamps(inputOf(id), Infinity);
  stampTarget(inputOf(id), settings().fixedDt);
}

/** Goes with the position that `setTarget` gives. */
export function setTargetRotation(id: i32, x: f32, y: f32, z: f32, w: f32): void {
  inputOf(id).targetRotation = f32x4(x, y, z, w);
}

/** Assigns the inputs given so far to a frame that spans `start` to `end`. */
export function beginFrame(start: f64, end: f64): void {
  for (let i = 1; i <= table(TableId.Inputs).count; i++) {
    const input = inputAt(i);
    memory.copy(input.framed, input.given, WRENCH);
    memory.fill(input.given, 0, WRENCH);
    if (!input.hasTarget || end <= start) continue;
    holdUntil(input, start);
    stampTarget(input, end);
  }
}

/** Accumulates the frame's forces as an impulse over `seconds` of the next tick. */
export function spendFrame(seconds: f64): void {
  for (let i = 1; i <= table(TableId.Inputs).count; i++) {
    const input = inputAt(i);
    accumulate(input, input.framed, seconds);
  }
}

/** Accumulates the frame's forces over the `seconds` that no tick covered, and clears them. */
export function endFrame(seconds: f64): void {
  spendFrame(seconds);
  for (let i = 1; i <= table(TableId.Inputs).count; i++) {
    const input = inputAt(i);
    memory.fill(input.framed, 0, WRENCH);
  }
}

/** Assigns the inputs given so far to the next tick. */
export function spanNextTick(): void {
  const dt = settings().fixedDt;
  for (let i = 1; i <= table(TableId.Inputs).count; i++) {
    const input = inputAt(i);
    accumulate(input, input.given, dt);
    memory.fill(input.given, 0, WRENCH);
    if (!input.hasTarget) continue;
    dropStamps(input, Infinity);
    stampTarget(input, dt);
  }
}

function accumulate(input: Input, wrench: usize, seconds: f64): void {
  for (let at: usize = 0; at < WRENCH; at += 8) store<f64>(input.due + at, load<f64>(input.due + at) + load<f64>(wrench + at) * seconds);
}

function isNonZero(wrench: usize): bool {
  for (let at = wrench; at < wrench + WRENCH; at += 8) if (load<f64>(at) != 0) return true;
  return false;
}

/** Keeps the node at its last target through frames that gave none. */
function holdUntil(input: Input, time: f64): void {
  const margin = STAMP_SPACING * settings().fixedDt;
  if (input.lastStamp == NONE) {
    const node = nodeAt(input.node);
    if (time > margin) appendStamp(input, node.x, node.y, node.z, rigidOf(input.node).rotation, time);
  } else {
    const last = stampAt(input.lastStamp);
    if (time > last.time + margin) appendStamp(input, last.x, last.y, last.z, last.rotation, time);
  }
}

function stampTarget(input: Input, time: f64): void {
  input.hasTarget = false;
  const spacing = STAMP_SPACING * settings().fixedDt;
  if (input.lastStamp == NONE || floor(time / spacing) != floor(stampAt(input.lastStamp).time / spacing)) {
    appendStamp(input, 0, 0, 0, zero(), 0);
  }
  placeStamp(stampAt(input.lastStamp), input.targetX, input.targetY, input.targetZ, input.targetRotation, time);
}

function appendStamp(input: Input, x: f64, y: f64, z: f64, rotation: v128, time: f64): void {
  const id = table(TableId.Stamps).acquire();
  placeStamp(stampAt(id), x, y, z, rotation, time);
  if (input.lastStamp == NONE) input.firstStamp = id;
  else stampAt(input.lastStamp).next = id;
  input.lastStamp = id;
}

// @inline
function placeStamp(stamp: Stamp, x: f64, y: f64, z: f64, rotation: v128, time: f64): void {
  stamp.x = x;
  stamp.y = y;
  stamp.z = z;
  stamp.rotation = rotation;
  stamp.time = time;
}

function dropStamps(input: Input, until: f64): void {
  while (input.firstStamp != NONE && stampAt(input.firstStamp).time <= until) {
    const id = input.firstStamp;
    input.firstStamp = stampAt(id).next;
    table(TableId.Stamps).release(id);
  }
  if (input.firstStamp == NONE) input.lastStamp = NONE;
}

export function cancelTargets(id: i32): void {
  if (traitsAt(id).input == NONE) return;
  const input = inputOf(id);
  input.hasTarget = false;
  dropStamps(input, Infinity);
}

/** Makes a body keep its present rotation along the rest of its path. */
export function turnTargets(id: i32): void {
  if (traitsAt(id).input == NONE) return;
  const input = inputOf(id);
  input.targetRotation = rigidOf(id).rotation;
  for (let next = input.firstStamp; next != NONE; next = stampAt(next).next) stampAt(next).rotation = input.targetRotation;
}

export function cancelInputs(id: i32): void {
  const index = traitsAt(id).input;
  if (index == NONE) return;
  cancelTargets(id);
  const inputs = table(TableId.Inputs);
  const last = inputAt(inputs.count--);
  traitsAt(last.node).input = index;
  traitsAt(id).input = NONE;
  memory.copy(changetype<usize>(inputAt(index)), changetype<usize>(last), inputs.stride);
  memory.fill(changetype<usize>(last), 0, inputs.stride);
}

/** Wakes what this tick's inputs will move. */
export function wakeInputs(): void {
  for (let i = 1; i <= table(TableId.Inputs).count; i++) {
    const input = inputAt(i);
    if (!nodeAt(input.node).has(NodeFlag.Fixed)) {
      if (isNonZero(input.due)) wake(input.node);
    } else if (isDriven(input)) {
      wake(input.node);
      wakeLinked(input.node);
    }
  }
}

function isDriven(input: Input): bool {
  const node = nodeAt(input.node);
  for (let id = input.firstStamp; id != NONE; id = stampAt(id).next) {
    const stamp = stampAt(id);
    if (stamp.x != node.x || stamp.y != node.y || stamp.z != node.z) return true;
    if (node.has(NodeFlag.Kinematic) && v128.any_true(f32x4.ne(stamp.rotation, rigidOf(input.node).rotation))) return true;
  }
  return false;
}

/** Forgets what the tick has used up. */
export function finishInputs(): void {
  for (let i = table(TableId.Inputs).count; i > 0; i--) {
    const input = inputAt(i);
    memory.fill(input.due, 0, WRENCH);
    if (input.firstStamp != NONE) spendPath(input);
    if (input.firstStamp == NONE && !isNonZero(input.framed)) cancelInputs(input.node);
  }
}

function spendPath(input: Input): void {
  dropStamps(input, settings().fixedDt * STAMP_ROUNDING);
  for (let id = input.firstStamp; id != NONE; id = stampAt(id).next) stampAt(id).time -= settings().fixedDt;
}
