import { Assembly, Body, type PlacedShape } from '../../index';
import type { ObjectState, ProxyData } from '../../inside';
import { type Box, clearBox, emptyBox, enclose } from './box';
import type { Bin } from './grid';
import type { Hold } from './hold';
import { type Part, partsOf, radiusOf } from './parts';
import type { Locator } from './positions';
import type { Stored } from './records';
import type { StreamedObject } from './types';

/** Metres per second. What is slower lies still. */
export const REST_SPEED = 0.01;

const found = /* @__PURE__ */ emptyBox();
const velocity = /* @__PURE__ */ new Float64Array(3);

/** Something that is kept from passing the edge of what is loaded: a streamed object, or the target of a focus. */
export class ObjectProxy {
  parts: readonly Part[] = [];
  /** Round the positions of its parts, in metres. */
  readonly span: Box = emptyBox();
  /** Round the velocities of its parts and 0, in metres per second, when they were last measured. */
  readonly velocities: Box = emptyBox();
  /** Metres that any part which can move reaches from its position. */
  radius = 0;
  /** The most metres that it has moved along an axis since the edge last judged it. */
  displacement = 0;
  /** The bin that it belongs to. Only a streamed object has one. */
  bin: Bin | undefined = undefined;
  hold: Hold | null = null;
  /** It has not run here yet, so what it stands on may be in any bin around it. */
  isNew = true;
  /** It has not been running, so its displacement says nothing of its speed. */
  wasStill = true;
  /** How many foci follow it. */
  followers = 0;
  /** Its place in the registry. */
  slot = -1;
  lastScan = 0;
  private bodies: unknown = null;
  /** Those of each of its bodies, which come first among its parts, when the radius was measured. */
  private readonly shapes: (readonly PlacedShape[])[] = [];

  constructor(readonly object: StreamedObject) {}

  get isAsleep(): boolean {
    for (const part of this.parts) if (!part.sleeping) return false;
    return true;
  }

  /** Whether nothing is lost if it waits a few ticks longer than it must. */
  get canWait(): boolean {
    if (this.followers > 0) return false;
    for (let side = 0; side < 6; side++) if (Math.abs(this.velocities[side]) > REST_SPEED) return false;
    return true;
  }

  /** Whether its parts have changed since `renewParts`, as they do when cloth tears or a rope is reeled. */
  get hasNewParts(): boolean {
    const { object } = this;
    // An assembly makes all its lists anew after any change.
    return !object.removed && this.bodies !== (object instanceof Assembly ? object.bodies : object);
  }

  /** Whether it has the same parts, and a body was given other shapes since the radius was measured. */
  get hasNewShapes(): boolean {
    if (this.object.removed || this.hasNewParts) return false;
    const { parts, shapes } = this;
    for (let i = 0; i < shapes.length; i++) if ((parts[i] as Body).shapes !== shapes[i]) return true;
    return false;
  }

  /** Returns whether there were new ones. */
  renewParts(): boolean {
    if (!this.hasNewParts) return false;
    this.listParts();
    this.measureRadius();
    return true;
  }

  /** All but its hold. */
  load({ span, velocities, radius, displacement, isNew, wasStill, hasNewParts, hasNewShapes }: ProxyData): void {
    for (let side = 0; side < 6; side++) {
      this.span[side] = span[side];
      this.velocities[side] = velocities[side];
    }
    this.radius = radius;
    this.displacement = displacement;
    this.isNew = isNew;
    this.wasStill = wasStill;
    if (this.object.removed) return;
    this.listParts();
    for (const part of this.parts) if (part instanceof Body) this.shapes.push(hasNewShapes ? [] : part.shapes);
    if (hasNewParts) this.bodies = null;
  }

  /** Returns whether it has moved. An assembly that has lost all its parts stays where it was. */
  locate(locator: Locator): boolean {
    const { span, parts } = this;
    if (parts.length === 0) return false;
    clearBox(found);
    for (const part of parts) locator.enclose(found, part);
    let displacement = 0;
    for (let side = 0; side < 6; side++) {
      displacement = Math.max(displacement, Math.abs(found[side] - span[side]));
      span[side] = found[side];
    }
    if (displacement > this.displacement) this.displacement = displacement;
    return displacement > 0;
  }

  /** Measures the radius again if a body was given other shapes. */
  followShapes(): void {
    if (this.hasNewShapes) this.measureRadius();
  }

  measureRadius(): void {
    this.shapes.length = 0;
    for (const part of this.parts) if (part instanceof Body) this.shapes.push(part.shapes);
    this.radius = this.parts.reduce((most, part) => (part instanceof Body && part.type === 'static' ? most : Math.max(most, radiusOf(part))), 0);
  }

  measureVelocities(): void {
    this.velocities.fill(0);
    for (const part of this.parts) {
      ({ x: velocity[0], y: velocity[1], z: velocity[2] } = this.hold?.velocityOf(part) ?? part.velocity);
      enclose(this.velocities, velocity, 0);
    }
  }

  /** If it still has to wait, the edge holds it again before the next tick. */
  release(): void {
    if (!this.hold) return;
    this.hold.release();
    this.hold = null;
    this.isNew = true;
  }

  private listParts(): void {
    const { object } = this;
    this.bodies = object instanceof Assembly ? object.bodies : object;
    this.parts = partsOf(object);
  }
}

/** A streamed object. */
export class Member<Id = unknown> extends ObjectProxy {
  declare bin: Bin;
  /** The tick from which it may be tried again, after it could not leave. */
  dueAt = 0;
  failures = 0;
  /** What its record in the store stands for, once there is a snapshot that may need that. */
  stored: Stored | null = null;

  /** `ownConnections` are the constraints and joints that `create` made, and so will make again. */
  constructor(
    readonly id: Id,
    object: StreamedObject,
    readonly ownConnections: ObjectState<Id>['ties'],
  ) {
    super(object);
  }
}
