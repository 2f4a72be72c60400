// The skin of one surface: its bindings, and the poses that it is given.
import { JOINT_NUMBERS } from '../../bridge/skins';
import { MATRIX_NUMBERS } from '../../math/matrix';
import type { SurfaceEntry } from '../surfaces/entry';
import { bind, type Binding, jointsOf, type Rig, rigOf } from './bindings';
import { isSuddenTurn, teleport, turnAtOnce } from './carrying';
import { type CheckedSkin, checkMatrices, readTeleport } from '../../input/skins';
import { type SavedTimeline, Timeline } from './timeline';

export interface SavedSkin {
  readonly bindings: readonly Binding[];
  readonly timeline: SavedTimeline;
}

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** The triangles change only together with the bindings. */
const rigs = /* @__PURE__ */ new WeakMap<object, Rig>();

export class Skin {
  /** One for each vertex of its surface. The list is replaced, and never changed. */
  bindings: readonly Binding[];
  /** The joints that its poses hold. */
  readonly joints: readonly number[];
  readonly timeline: Timeline;
  /** Room for one pose, for use within a call. */
  readonly spare: Float64Array;

  /** `positions` and `vertices` are those of the drawn vertices. */
  constructor(
    readonly surface: SurfaceEntry,
    options: CheckedSkin,
    positions: ArrayLike<number>,
    vertices: readonly number[],
  ) {
    this.bindings = bind(options, positions, vertices);
    this.joints = jointsOf(this.bindings);
    this.spare = new Float64Array(JOINT_NUMBERS * this.joints.length);
    this.copyPose(options.matrix ?? IDENTITY, 0, this.spare);
    this.timeline = new Timeline(this.spare);
  }

  get rig(): Rig {
    let rig = rigs.get(this.bindings);
    if (!rig) rigs.set(this.bindings, (rig = rigOf(this.bindings, this.joints, this.surface.triangles.corners)));
    return rig;
  }

  pose(matrices: unknown, options: unknown): void {
    const { timeline, spare, rig } = this;
    this.check(matrices, 'pose', 'matrices');
    const isTeleport = readTeleport(options) ?? !timeline.isPosed;
    spare.set(timeline.given);
    this.copyPose(matrices, MATRIX_NUMBERS, timeline.given);
    timeline.isGiven = timeline.isPosed = true;
    if (isTeleport) teleport(this.surface.vertices, rig, timeline);
    else if (isSuddenTurn(spare, timeline.given, rig.root)) turnAtOnce(this.surface.vertices, rig, timeline, spare);
  }

  /** Takes a pose as the one that the cloth is in already. */
  resume(matrices: unknown, call: string): void {
    this.check(matrices, call, 'skin.pose');
    this.copyPose(matrices, MATRIX_NUMBERS, this.timeline.given);
    this.timeline.jump();
    this.timeline.isPosed = true;
  }

  /** Its pose at the last tick, as `pose` takes it. A joint with no weight has the identity. */
  get matrices(): number[] {
    const matrices = Array.from({ length: MATRIX_NUMBERS * (this.rig.highestJoint + 1) }, (_, i) => IDENTITY[i % MATRIX_NUMBERS]);
    this.timeline.current.forEach(
      (value, i) => (matrices[MATRIX_NUMBERS * this.joints[Math.floor(i / JOINT_NUMBERS)] + placeOf(i % JOINT_NUMBERS)] = value + 0),
    );
    return matrices;
  }

  /** Gives it the vertices that `sources` names, as after a tear. */
  rebind(sources: readonly number[]): void {
    this.bindings = Object.freeze(sources.map((vertex) => this.bindings[vertex]));
    this.surface.core.skins.markStale();
  }

  /** A new vertex is bound as the one that it was split from. */
  split(vertex: number): void {
    this.rebind([...this.bindings.keys(), vertex]);
  }

  save(): SavedSkin {
    return { bindings: this.bindings, timeline: this.timeline.save() };
  }

  load(saved: SavedSkin): void {
    this.bindings = saved.bindings;
    this.timeline.load(saved.timeline);
  }

  private check(matrices: unknown, call: string, field: string): asserts matrices is ArrayLike<number> {
    checkMatrices(matrices, call, field);
    const count = matrices.length / MATRIX_NUMBERS;
    if (count > this.rig.highestJoint) return;
    const { look, vertices } = this.surface;
    const places = new Map(vertices.map((particle, vertex) => [particle, vertex]));
    const joints = look.particles.flatMap((particle) => this.bindings[places.get(particle) as number].joints);
    const at = joints.findIndex((joint) => joint >= count);
    throw new RangeError(
      `${call}: skin.joints[${at}], of vertex ${at >> 2}, is joint ${joints[at]}, but ${field} has only ${count}. Give ${MATRIX_NUMBERS} numbers for each joint of the skeleton.`,
    );
  }

  /** The matrix of joint j is `stride` × j numbers into `matrices`. */
  private copyPose(matrices: ArrayLike<number>, stride: number, pose: Float64Array): void {
    const { joints } = this;
    for (let joint = 0; joint < joints.length; joint++) {
      for (let i = 0; i < JOINT_NUMBERS; i++) pose[JOINT_NUMBERS * joint + i] = matrices[stride * joints[joint] + placeOf(i)] + 0;
    }
  }
}

/** Where one of a joint's numbers stands in a matrix of four rows. */
const placeOf = (i: number): number => i + Math.floor(i / 3);
