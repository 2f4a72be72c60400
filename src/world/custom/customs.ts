// A world's custom shapes and colliders. It answers the kernel, and keeps what they throw until the kernel is done.
import { Choice, type Kernel, ShapeType } from '../../bridge/kernel';
import type { ShapeHost } from '../../bridge/shape-host';
import { callable, describe, text } from '../../input/checks';
import type { BodyEntry } from '../bodies/entry';
import { type PlacedShape, placedShapes } from '../bodies/shapes';
import type { Core } from '../core';
import { outOf } from '../joints/frames';
import type { Hit } from '../queries/options';
import { boundsOf, type Corners, corners } from './bounds';
import { distanceOf } from './distance';
import { blankVector, Pair } from './pair';
import { noteArrival } from './rewind';
import type { Collider, CustomShape, PairShape } from './types';

/** In the order of ShapeType. */
const TYPES = ['sphere', 'box', 'capsule', 'plane', 'cloth'] as const;

/** In the order of the kernel's `replacedPairs`. */
const REPLACEABLE = ['sphere', 'box', 'capsule', 'plane', 'mesh', 'convex'];

const typeOf = (type: number): PairShape['type'] => (type < TYPES.length ? TYPES[type] : type < ShapeType.Triangle ? 'mesh' : 'convex');

interface Placement extends Corners {
  collider: number;
  shape: CustomShape;
  placed: PlacedShape;
  body: BodyEntry;
  unwatch?: () => void;
}

export interface SavedCustoms {
  readonly colliders: readonly { a: string; b: string; collider: Collider | null }[];
  /** Those that have a custom shape. */
  readonly bodies: readonly BodyEntry[];
}

const nameOf = (shape: PairShape | CustomShape): string => (shape.type === 'custom' ? (shape.name ?? 'custom') : shape.type);

export class Customs implements ShapeHost {
  /** The kernel, while it waits for the user's code. The world does not have it then. */
  waiting: Kernel | null = null;
  failure: Error | null = null;
  private readonly placements = new Map<number, Placement>();
  /** The shapes that have a state, and in how many places each is. */
  readonly stateful = new Map<CustomShape, number>();
  /** By the names of `a` and `b`. */
  readonly registered = new Map<string, Map<string, Collider | null>>();
  private readonly pair = new Pair();
  private readonly builtIns = [0, 1].map((side) => ({ type: typeOf(side), radius: 0.5, half: blankVector() }));
  private chosen: Collider | null | undefined;
  private colliderOfA = 0;

  constructor(private readonly core: Core) {}

  register(a: unknown, b: unknown, collider: unknown): void {
    const call = 'setCollider';
    const { core, registered } = this;
    const [first, second] = [text(a, call, 'a'), text(b, call, 'b')];
    if (collider !== null) callable(collider, call, 'collider');
    core.assertAlive();
    registered.get(second)?.delete(first);
    this.set(first, second, collider as Collider | null);
    this.restore();
    // Their pairs are made anew.
    for (const body of core.bodies.entries) body.change({});
  }

  /** Tells the kernel which of its own colliders are replaced. */
  restore(): void {
    let bits = 0;
    const pairs = REPLACEABLE.flatMap((a, i) => REPLACEABLE.slice(0, i + 1).map((b) => [a, b]));
    for (const [bit, [a, b]] of pairs.entries()) if (this.find(a, b) ?? this.find(b, a)) bits |= 1 << bit;
    this.core.kernel.settings.set(0, 'replacedPairs', bits);
  }

  /** For each shape of a body that is being placed. */
  place(body: BodyEntry, collider: number, placed: PlacedShape): void {
    const { core } = this;
    const { shape } = placed;
    if (shape.type === 'custom' || core.kernel.settings.get(0, 'replacedPairs')) core.kernel.call.markCustom(body.id);
    if (shape.type === 'custom' && !this.placements.has(collider)) this.watch(body, collider, placed, shape);
  }

  /** With no body, it forgets them all. */
  forget(body?: BodyEntry): void {
    for (const collider of body ? body.colliders : [...this.placements.keys()]) {
      const placement = this.placements.get(collider);
      if (!placement) continue;
      const { shape, unwatch } = placement;
      const places = this.stateful.get(shape) ?? 0;
      if (places > 1) this.stateful.set(shape, places - 1);
      else this.stateful.delete(shape);
      this.placements.delete(collider);
      unwatch?.();
    }
    if (!body) this.stateful.clear();
  }

  save(): SavedCustoms {
    return {
      colliders: [...this.registered].flatMap(([a, row]) => Array.from(row, ([b, collider]) => ({ a, b, collider }))),
      bodies: [...new Set(Array.from(this.placements.values(), ({ body }) => body))],
    };
  }

  /** After the kernel's memory and the bodies. The saved shapes are watched anew, and no others. */
  load(saved: SavedCustoms): void {
    this.registered.clear();
    for (const { a, b, collider } of saved.colliders) this.set(a, b, collider);
    this.forget();
    for (const body of saved.bodies) {
      const { colliders } = body;
      placedShapes(body.state.shapes).forEach((placed, i) => placed.shape.type === 'custom' && this.watch(body, colliders[i], placed, placed.shape, false));
    }
  }

  /** Gives a hit on a collider its `part`, if that has any. */
  withPart(hit: Hit, collider: number): Hit {
    const placement = this.placements.size > 0 ? this.placements.get(collider) : undefined;
    if (!placement?.shape.partAt) return hit;
    const { position, quaternion } = outOf(placement.body.pose, placement.placed);
    const back = quaternion.inverse();
    return { ...hit, part: placement.shape.partAt(back.rotate(hit.point.sub(position)), back.rotate(hit.normal)) };
  }

  /** Throws the first failure since the last call. */
  rethrow(): void {
    if (this.failure) throw this.takeFailure();
  }

  takeFailure(): Error {
    const failure = this.failure as Error;
    this.failure = null;
    return failure;
  }

  distanceInside(address: number, x: number, y: number, z: number): number {
    const outer = this.waiting;
    const collider = this.leave().colliders.idAt(address);
    try {
      return distanceOf(this.placements.get(collider) as Placement, x, y, z);
    } catch (cause) {
      this.fail(collider, cause);
      return Infinity;
    } finally {
      this.waiting = outer;
    }
  }

  chooseCollider(first: number, second: number): number {
    const { kernel } = this.core;
    const one = this.shapeAt(kernel, first, 0);
    const other = this.shapeAt(kernel, second, 1);
    const mayRegister = this.registered.size > 0 && one.type !== 'cloth' && other.type !== 'cloth';
    const forward = mayRegister ? this.find(nameOf(one), nameOf(other)) : null;
    this.chosen = forward ?? (mayRegister ? this.find(nameOf(other), nameOf(one)) : null);
    const isForward = this.chosen ? Boolean(forward) : 'collide' in one && one.collide !== undefined;
    if (!this.chosen && !isForward && !(other as CustomShape).collide) return Choice.Fields;
    this.pair.a = isForward ? one : other;
    this.pair.b = isForward ? other : one;
    this.colliderOfA = kernel.colliders.idAt(isForward ? first : second);
    return isForward ? Choice.Forward : Choice.Backward;
  }

  runCollider(view: number, margin: number): void {
    const { pair, chosen } = this;
    const kernel = (pair.asking = this.leave());
    kernel.asked.readView(view, pair.vectors);
    pair.margin = margin;
    try {
      if (chosen) chosen(pair);
      else (pair.a as CustomShape).collide?.(pair);
    } catch (cause) {
      this.fail(this.colliderOfA, cause, chosen ? `The collider for ${describe(nameOf(pair.a))} and ${describe(nameOf(pair.b))}` : undefined);
    }
    pair.asking = this.waiting = null;
  }

  private watch(body: BodyEntry, collider: number, placed: PlacedShape, shape: CustomShape, isArriving = true): void {
    const { core, stateful } = this;
    const placement: Placement = { collider, shape, placed, body, ...boundsOf(shape) };
    this.placements.set(collider, placement);
    try {
      placement.unwatch = shape.watch?.((place) => {
        const { min, max } = corners(place, 'changed', 'place');
        if (this.placements.get(collider) === placement) core.kernel.call.wakeWithin(collider, ...min.toArray(), ...max.toArray());
      });
      if (shape.saveState && isArriving) noteArrival(core, shape);
    } catch (cause) {
      this.fail(collider, cause);
    }
    if (shape.saveState) stateful.set(shape, (stateful.get(shape) ?? 0) + 1);
  }

  private find(a: string, b: string): Collider | null | undefined {
    return this.registered.get(a)?.get(b);
  }

  private set(a: string, b: string, collider: Collider | null): void {
    const row = this.registered.get(a) ?? new Map<string, Collider | null>();
    this.registered.set(a, row.set(b, collider));
  }

  private leave(): Kernel {
    return (this.waiting ??= this.core.kernel);
  }

  private shapeAt({ colliders, asked }: Kernel, address: number, side: number): PairShape | CustomShape {
    const type = asked.typeAt(address);
    if (type === ShapeType.Custom) return (this.placements.get(colliders.idAt(address)) as Placement).shape;
    const shape = this.builtIns[side];
    shape.type = typeOf(type);
    asked.readSize(address, shape);
    return shape;
  }

  private fail(collider: number, cause: unknown, culprit?: string): void {
    const placement = this.placements.get(collider);
    if (placement) {
      const { shape, body } = placement;
      culprit ??= `The custom shape ${shape.name === undefined ? '' : `${describe(shape.name)} `}of ${body.name === undefined ? `bodies[${body.index}]` : `the body ${describe(body.name)}`}`;
    }
    this.failure ??= new Error(`${culprit} failed: ${cause instanceof Error ? cause.message : describe(cause)}`, { cause });
  }
}
