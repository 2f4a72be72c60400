// Turns the kernel's reports on pairs of shapes into events on pairs of objects. An edit drops an object's pairs,
// and the next tick finds them again, so a touch ends only if it is still gone after that tick, or an end is removed.
import { NodeFlag, Watch } from '../../bridge/kernel';
import { BodyEntry, shapeAt } from '../bodies/entry';
import { type PlacedShape, shownShapes } from '../bodies/shapes';
import type { Core } from '../core';
import type { NodeEntry } from '../node-entry';
import { meetingAt, noteBlow, postBlows } from './impacts';
import type { ContactBeginEvent, ImpactEvent, SensorEvent } from './types';

interface Touch {
  /** The sensor, if either is one. */
  readonly a: NodeEntry;
  /** `null` is the ground. */
  readonly b: NodeEntry | null;
  /** Which of the sensors of `a` it is, from 1. It is 0 for a contact. */
  sensor: number;
  /** Those that met first. Only a sensor's touch keeps them, since no later event of a contact names its shapes. */
  readonly shapeA: PlacedShape | undefined;
  readonly shapeB: PlacedShape | undefined;
  /** How many pairs of their shapes touch. */
  pairs: number;
  /** Its beginning was delivered, or came before anyone listened. */
  isKnown: boolean;
}

interface SensorTouch extends Touch {
  readonly a: BodyEntry;
  readonly b: NodeEntry;
}

export interface SavedTouches {
  readonly watched: number;
  readonly touches: readonly Readonly<Touch>[];
  readonly doubtful: readonly Pick<Touch, 'a' | 'b' | 'sensor'>[];
}

const copyTouch = ({ a, b, sensor, shapeA, shapeB, pairs, isKnown }: Touch): Touch => ({ a, b, sensor, shapeA, shapeB, pairs, isKnown });

const NO_SHAPES = { shapeA: undefined, shapeB: undefined };
const NO_TOUCHES: ReadonlySet<Touch> = /* @__PURE__ */ new Set();

const joins = (touch: Touch, a: NodeEntry | null, b: NodeEntry | null): boolean => (touch.a === a ? touch.b === b : touch.a === b && touch.b === a);

const isOfSensor = (touch: Touch): touch is SensorTouch => touch.sensor !== 0;

const isAllSensor = (end: NodeEntry | null): boolean => end instanceof BodyEntry && end.isAllSensor;

function isPossible({ a, b, sensor }: Touch): boolean {
  return !isAllSensor(b) && (sensor ? a.kernel.nodes.hasFlag(a.id, NodeFlag.Sensor) : !isAllSensor(a));
}

/** Bytes do not hold a shape that its body no longer has, so the body's first stands in for that. */
function sensorEventOf({ a, b, shapeA, shapeB }: SensorTouch): SensorEvent {
  return { sensor: a.handle, sensorShape: shapeA ?? shownShapes(a.state.shapes)[0], other: b.handle, otherShape: shapeB };
}

export class Touches {
  /** Oldest first. Events follow this order, as do the lists of `byEnd`. */
  private readonly all = new Set<Touch>();
  /** Each touch is listed under both its ends. */
  private readonly byEnd = new Map<NodeEntry | null, Set<Touch>>();
  /** Those that have lost a pair since the last tick. */
  private readonly doubtful = new Set<Touch>();
  /** The impacts of the running tick. It is empty between ticks. */
  private readonly blows = new Map<string, ImpactEvent>();
  /** The kinds that it follows, as bits of `Watch`. */
  watched = 0;

  constructor(private readonly core: Core) {}

  get isWatching(): boolean {
    return this.watched !== 0;
  }

  /** Follows the kinds of touch that have listeners. */
  watch(kinds: number): void {
    for (const kind of [Watch.Contacts, Watch.Sensors, Watch.Impacts]) {
      if ((kinds & kind) === (this.watched & kind)) continue;
      this.takeEndedTouches();
      this.watched ^= kind;
      for (const touch of this.all) if ((touch.sensor ? Watch.Sensors : Watch.Contacts) === kind) this.unlist(touch);
      this.core.kernel.call.watch(kind, (kinds & kind) !== 0);
      this.takeReports(false);
    }
  }

  /** The kernel calls this within a tick, whenever it has reports. Their events wait for the end of the tick. */
  takeInterval(): void {
    this.takeEndedTouches();
    this.takeReports(true);
  }

  afterTick(): void {
    if (this.blows.size > 0) postBlows(this.core, this.blows);
    if (this.doubtful.size === 0) return;
    for (const touch of this.doubtful) if (touch.pairs === 0) this.end(touch);
    this.doubtful.clear();
  }

  /** Whether its removal would end a touch that someone listens to the end of. */
  isEndHeard(object: NodeEntry): boolean {
    if (this.isWatching) for (const { sensor } of this.at(object)) if (this.core.events.has(sensor ? 'sensorExit' : 'contactEnd')) return true;
    return false;
  }

  /** After the kernel has dropped the pairs of an object, and before its id can be used again. */
  forget(object: NodeEntry): void {
    if (!this.isWatching) return;
    this.takeEndedTouches();
    for (const touch of this.at(object)) this.end(touch);
  }

  /** After the kernel has dropped the pairs of a body whose shapes were assigned. `successors` has the new index of each old sensor that lives on. */
  renumberSensors(body: BodyEntry, successors: readonly (number | undefined)[]): void {
    if (!this.isWatching) return;
    this.takeEndedTouches();
    for (const touch of this.at(body)) {
      if (touch.a !== body || touch.sensor === 0) continue;
      const index = successors[touch.sensor - 1];
      if (index === undefined) this.end(touch);
      else touch.sensor = index + 1;
    }
  }

  /** Ends every touch, and tells a fresh kernel what is watched. */
  restart(): void {
    const kinds = this.watched;
    for (const touch of this.all) this.end(touch);
    this.watched = 0;
    this.watch(kinds);
  }

  takeEndedTouches(): void {
    const { endedTouches } = this.core.kernel;
    for (let i = 0; i < endedTouches.count; i += 3) this.part(endedTouches.get(i, 'id'), endedTouches.get(i + 1, 'id'), endedTouches.get(i + 2, 'id'));
    endedTouches.empty();
  }

  save(): SavedTouches {
    return { watched: this.watched, touches: Array.from(this.all, copyTouch), doubtful: Array.from(this.doubtful, ({ a, b, sensor }) => ({ a, b, sensor })) };
  }

  load(saved: SavedTouches): void {
    this.watched = saved.watched;
    this.all.clear();
    this.byEnd.clear();
    this.doubtful.clear();
    for (const touch of saved.touches) this.list(copyTouch(touch));
    for (const { a, b, sensor } of saved.doubtful) this.doubtful.add(this.find(a, b, sensor) as Touch);
  }

  private takeReports(isNews: boolean): void {
    const { hits } = this.core.kernel.casts;
    const { count } = hits;
    for (let i = 0; i < count; i++) {
      if (hits.amount(i) < 0) this.part(hits.node(i), hits.other(i), hits.get(i, 'sensor'));
      else if (!hits.get(i, 'isImpact')) this.meet(i, isNews);
      else if (this.core.events.has('impact')) noteBlow(this.core, this.blows, i);
    }
  }

  /** `code` is the number of a sensor of `a`, or minus that of one of `b`, or 0 for a contact. */
  private find(a: NodeEntry | null, b: NodeEntry | null, code: number): Touch | undefined {
    for (const touch of this.atLonelier(a, b)) if (joins(touch, a, b) && (touch.a === a ? code : -code) === touch.sensor) return touch;
    return undefined;
  }

  private at(end: NodeEntry | null): ReadonlySet<Touch> {
    return this.byEnd.get(end) ?? NO_TOUCHES;
  }

  /** The shorter of the two lists that hold all touches between these. */
  private atLonelier(a: NodeEntry | null, b: NodeEntry | null): ReadonlySet<Touch> {
    return this.at(this.at(a).size < this.at(b).size ? a : b);
  }

  private part(a: number, b: number, code: number): void {
    const { nodeOwners } = this.core;
    const touch = this.find(nodeOwners[a] ?? null, nodeOwners[b] ?? null, code);
    if (touch && --touch.pairs === 0) this.doubtful.add(touch);
  }

  private meet(index: number, isNews: boolean): void {
    const { core } = this;
    const { hits } = core.kernel.casts;
    const code = hits.get(index, 'sensor');
    const ends = hits.ends(index);
    const [first, second] = code < 0 ? [ends[1], ends[0]] : ends;
    const [a, b, sensor] = [core.nodeOwners[first[0]], core.nodeOwners[second[0]] ?? null, Math.abs(code)];
    // A deformable reports the vertex that was last pressed, which may be gone.
    if (!a) return;
    const known = this.find(a, b, sensor);
    if (known) {
      known.pairs++;
      return;
    }
    const shapes = sensor ? { shapeA: shapeAt(core, ...first), shapeB: shapeAt(core, ...second) } : NO_SHAPES;
    const touch: Touch = { a, b, sensor, ...shapes, pairs: 1, isKnown: !isNews };
    // One of them has become a sensor, or has ceased to be one.
    for (const other of this.atLonelier(a, b)) if (joins(other, a, b) && other.pairs === 0 && !isPossible(other)) this.end(other);
    this.list(touch);
    if (isNews) this.begin(touch, index);
  }

  private begin(touch: Touch, index: number): void {
    const { events } = this.core;
    const a = touch.a.handle;
    const b = touch.b?.handle ?? null;
    const isDue = (): boolean => (touch.isKnown = !a.removed && !b?.removed);
    if (isOfSensor(touch)) events.post('sensorEnter', sensorEventOf(touch), isDue);
    else events.post('contactBegin', meetingAt(this.core, index) as ContactBeginEvent, isDue);
  }

  private end(touch: Touch): void {
    const isDue = (): boolean => touch.isKnown;
    this.unlist(touch);
    if (isOfSensor(touch)) this.core.events.post('sensorExit', sensorEventOf(touch), isDue);
    else this.core.events.post('contactEnd', { a: touch.a.handle, b: touch.b?.handle ?? null }, isDue);
  }

  private list(touch: Touch): void {
    this.all.add(touch);
    for (const end of [touch.a, touch.b]) this.byEnd.set(end, (this.byEnd.get(end) ?? new Set<Touch>()).add(touch));
  }

  private unlist(touch: Touch): void {
    this.all.delete(touch);
    this.doubtful.delete(touch);
    for (const end of [touch.a, touch.b]) {
      const touches = this.byEnd.get(end);
      if (touches?.delete(touch) && touches.size === 0) this.byEnd.delete(end);
    }
  }
}
