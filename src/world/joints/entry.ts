import { NONE } from '../../bridge/kernel';
import { type Checked, readOptions, required } from '../../input/options';
import { AXES } from '../../math/vec3';
import { BodyEntry } from '../bodies/entry';
import type { Core } from '../core';
import { Entry, type SavedEntry } from '../entry';
import { liveEntryOf, makeHandle } from '../handle';
import type { Registry } from '../registry';
import type { JointAxes } from './axes';
import { Coordinate } from './coordinate';
import { outOf, turnToward, within, WORLD_FRAME } from './frames';
import { Joint } from './joint';
import { kernelIndexOf, maskOf, PRESETS } from './layout';
import { assertFits, type AxesState, AXIS_NAMES, type AxisName, JOINT_OPTIONS, type JointFrame, type JointType, LOCKED_AXES } from './options';
import { continues, sequenceBetween, writeSequence } from './sequences';

export interface SavedJoint extends SavedEntry {
  readonly record: number;
  /** Only the first of a sequence saves it, for all its members. */
  readonly sequence: readonly JointEntry[] | null;
  readonly frameA: JointFrame;
  readonly frameB: JointFrame;
  readonly collides: boolean;
}

/** Its `id` is that of its link. */
export class JointEntry extends Entry<Joint> {
  readonly handle: Joint = makeHandle(Joint, this);
  /** The id of its record of what only joints have. */
  record: number;
  /** Shared by its members. */
  sequence: JointEntry[] = [this];
  collides = true;
  /** Its own, and then one for each axis if it is generic. */
  readonly coordinates: readonly Coordinate[];
  axes: JointAxes | undefined = undefined;

  constructor(
    core: Core,
    readonly type: JointType,
    readonly a: BodyEntry | null,
    readonly b: BodyEntry,
    public frameA: JointFrame,
    public frameB: JointFrame,
  ) {
    const { call, links, world } = core.kernel;
    super(core, call.addJoint(a?.id ?? world, b.id, type === 'generic', type === 'distance'));
    this.record = links.get(this.id, 'joint');
    this.coordinates = Array.from({ length: type === 'generic' ? 7 : 1 }, (_, steps) => new Coordinate(this, steps, type === 'ball'));
  }

  get noun(): string {
    return 'Joint';
  }

  get registry(): Registry<JointEntry> {
    return this.core.joints;
  }

  get coordinate(): Coordinate {
    return this.coordinates[0];
  }

  get freeAxes(): readonly AxisName[] {
    this.assertAlive();
    return this.type === 'generic' ? AXIS_NAMES.filter((name) => this.coordinateAt(name)) : PRESETS[this.type];
  }

  /** After a field of one of its records was written. */
  changed(): void {
    this.kernel.call.jointChanged(this.sequence[0].id);
  }

  /** The node of a body is at its centre of mass, which may have moved within it. */
  followBodies(): void {
    writeSequence(this.sequence);
  }

  /** The record with the options of a free axis. A preset has one only for its own position. */
  coordinateAt(name: AxisName): Coordinate | undefined {
    this.assertAlive();
    if (this.type !== 'generic') return PRESETS[this.type][0] === name ? this.coordinate : undefined;
    const coordinate = this.coordinates[1 + AXIS_NAMES.indexOf(name)];
    return coordinate.get('free') === 0 ? undefined : coordinate;
  }

  measure(field: 'position' | 'velocity' | 'swing'): number {
    this.kernel.call.measureJoint(this.sequence[0].id);
    return this.type === 'generic' ? 0 : this.coordinate.get(field);
  }

  measureAxis(name: AxisName, field: 'position' | 'velocity'): number {
    if (this.coordinateAt(name) === this.coordinate) return this.measure(field);
    // The other joints of a sequence stand between its frames.
    if (this.sequence.length > 1) return 0;
    return this.kernel.call[field === 'position' ? 'axisPosition' : 'axisVelocity'](this.id, kernelIndexOf(name, this.freeAxes)) + 0;
  }

  /** Those that are left out stay as they are. */
  setAxes(axes: AxesState): void {
    const { call } = this.kernel;
    assertFits(this.type, 'axes', axes, 'Joint');
    for (const name of AXIS_NAMES) {
      const coordinate = axes[name] === null && this.coordinateAt(name);
      if (coordinate && call.couplingOn(coordinate.record) !== NONE)
        throw new RangeError(`Joint: axes.${name} cannot be locked, because a coupling has a term on it. Remove that coupling first.`);
    }
    if (!this.writeAxes(axes)) return;
    writeSequence(this.sequence);
    this.changed();
  }

  /** Returns whether that changed any. */
  writeAxes(axes: AxesState): boolean {
    const { joints } = this.kernel;
    const changed = AXIS_NAMES.filter((name, i) => {
      const options = axes[name];
      const coordinate = this.coordinates[1 + i];
      if (options === undefined) return false;
      if (!options) joints.set(coordinate.record, 'lastPosition', 0);
      return [joints.set(coordinate.record, 'free', maskOf(options ? [name] : [])), coordinate.write(options ?? {})].includes(true);
    });
    return changed.length > 0;
  }

  setCollides(collides: boolean): void {
    if (collides !== this.collides && this.a) this.kernel.call.setPassThrough(this.id, !collides);
    this.collides = collides;
  }

  save(): SavedJoint {
    const { id, name, assembly, record, frameA, frameB, collides } = this;
    const sequence = this.sequence[0] === this ? this.sequence.slice() : null;
    return { id, name, assembly, record, sequence, frameA, frameB, collides };
  }

  override load(saved: SavedJoint): void {
    super.load(saved);
    this.record = saved.record;
    this.frameA = saved.frameA;
    this.frameB = saved.frameB;
    this.collides = saved.collides;
    this.core.linkOwners[saved.id] = this;
    if (!saved.sequence) return;
    const sequence = saved.sequence.slice();
    for (const member of sequence) member.sequence = sequence;
  }

  protected release(): void {
    const { sequence, kernel, core } = this;
    for (const { record } of this.coordinates) {
      for (let id = kernel.call.couplingOn(record); id !== NONE; id = kernel.call.couplingOn(record)) core.couplingOwners[id]?.remove();
    }
    sequence.splice(sequence.indexOf(this), 1);
    this.kernel.call.removeLink(this.id);
    this.core.linkOwners[this.id] = undefined;
    if (sequence.length === 0) return;
    writeSequence(sequence);
    sequence[0].changed();
  }
}

/** A frame that was not given is put where the other is, or at the anchor. */
function completeFrames({ frameA, frameB, anchor, axis }: Checked<typeof JOINT_OPTIONS>, poseA: JointFrame, poseB: JointFrame): [JointFrame, JointFrame] {
  const placed = frameA
    ? outOf(poseA, frameA)
    : frameB
      ? outOf(poseB, frameB)
      : { position: anchor ?? poseB.position, quaternion: turnToward(axis ?? AXES[0]) };
  return [frameA ?? within(poseA, placed), frameB ?? within(poseB, placed)];
}

export function addJoint(core: Core, first: unknown, second: unknown, options: unknown): Joint {
  core.assertAlive();
  const a = first === null ? null : liveEntryOf(core, BodyEntry, first, 'addJoint', 'a', 'a Body or null');
  const b = liveEntryOf(core, BodyEntry, second, 'addJoint', 'b', 'a Body');
  if (a === b) throw new RangeError('addJoint: a and b must differ, got the same Body twice.');
  const given = readOptions(JOINT_OPTIONS, options, 'addJoint');
  const type = required(given.type, 'addJoint', 'type');
  for (const [field, value] of Object.entries(given)) assertFits(type, field, value, 'addJoint');
  if ((given.frameA ?? given.frameB) && (given.anchor ?? given.axis)) throw new TypeError('addJoint: give frameA and frameB, or anchor and axis, not both.');
  core.joints.assertRoom('addJoint');
  core.names.assertFree(given.name, 'addJoint');

  const poseA = a?.pose ?? WORLD_FRAME;
  let frames = completeFrames(given, poseA, b.pose);
  let sequence = sequenceBetween(core, a, b, type);
  if (sequence && !continues(sequence, a, type, ...frames)) sequence = undefined;
  // The frames of a sequence are those at which all its positions are 0, and the others may not be there now.
  const last = sequence?.at(-1);
  if (last) frames = completeFrames(given, outOf(outOf(b.pose, last.frameB), within(last.frameA, WORLD_FRAME)), b.pose);

  const entry = new JointEntry(core, type, a, b, ...frames);
  core.linkOwners[entry.id] = entry;
  entry.enlist(given.name, given.userData);
  entry.coordinate.write(given);
  if (type === 'generic') entry.writeAxes({ ...LOCKED_AXES, ...given.axes });
  if (sequence) {
    sequence.push(entry);
    entry.sequence = sequence;
  }
  writeSequence(entry.sequence);
  entry.setCollides(given.collide ?? false);
  entry.changed();
  return entry.handle;
}
