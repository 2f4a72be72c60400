// The record of a character: what its controller knows beyond its body, which is a dynamic capsule that cannot tip over.
import { narrowed } from '../math/vector';
import { recordAt, table, TableId } from '../memory/tables';

/** The bridge writes the fields from `upX` to `body`. */
@unmanaged
export class Character {
  /** Its velocity without its walking: that of the ground with its slip over it, or its flight. */
  momentum: v128;
  /** That of the ground under it, as of the last tick. */
  groundVelocity: v128;
  /** The velocity that its body was left with. Any difference is a push from outside. */
  lastVelocity: v128;
  lastWalk: v128;
  /** The velocity that its feet gave it in the last tick, against what held it back. They give it again, as a force, in the next. */
  effort: v128;
  /** Where it was left. Any difference is a teleport. */
  lastX: f64;
  lastY: f64;
  lastZ: f64;
  /** Of length 1, or zero to stand against gravity. */
  upX: f64;
  upY: f64;
  upZ: f64;
  walkX: f64;
  walkY: f64;
  walkZ: f64;
  stepHeight: f64;
  maxSlope: f64;
  pushForce: f64;
  body: i32;
  isGrounded: bool;
  // The rest is the plan for the running tick.
  isPlanned: bool;
  /** It has a link, or a contact with something loose. */
  isHindered: bool;
  /** The way that it walks, over the time of a tick. */
  stride: v128;
  /** The velocity that it gains from gravity, its effort and the contacts that were planned for. The rest of what it gains is from outside. */
  ownGain: v128;
  /** The normal of its ground's surface. */
  groundNormal: v128;
  /** The normal of its contact with that, if it walks with no momentum, no applied force and nothing in its way. Otherwise it is zero. */
  bearing: v128;
  /** From its ground's node to the point that it will stand on. */
  groundArm: v128;
  /** The speed of a conveyor. */
  surfaceVelocity: v128;
  /** The bodies that it stood on before its stride and stands on after it, or NONE. */
  formerGround: i32;
  ground: i32;
  groundCollider: i32;
  /** Metres per second over its ground: the speed of the fastest body that has pressed on it, or below 0 if none has. */
  pusherSpeed: f32;

  @inline
  get walk(): v128 {
    return narrowed(this.walkX, this.walkY, this.walkZ);
  }
}

// @inline
export function characterAt(id: i32): Character {
  return recordAt<Character>(TableId.Characters, id);
}

// @inline
export function hasCharacters(): bool {
  return table(TableId.Characters).count > 0;
}
