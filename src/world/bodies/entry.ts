import { NodeFlag } from '../../bridge/kernel';
import { readOptions, required } from '../../input/options';
import { ALL_BITS } from '../../input/quantities';
import { NO_ROTATION, type Quat } from '../../math/quat';
import { type Vec3, ZERO } from '../../math/vec3';
import type { ConstraintEntry } from '../constraints/entry';
import type { Core } from '../core';
import { makeHandle } from '../handle';
import { DEFAULT_FRICTION, DEFAULT_LAYER } from '../material';
import { NodeEntry } from '../node-entry';
import type { Registry } from '../registry';
import { Body } from './body';
import { type ColliderMaterial, writeCollider } from './colliders';
import { BODY_OPTIONS, type BodyType } from './options';
import { placedShape, type PlacedShape } from './shapes';

export interface BodyState extends ColliderMaterial {
  type: BodyType;
  shapes: readonly PlacedShape[];
  position: Vec3;
  quaternion: Quat;
  group: number;
  enabled: boolean;
}

export class BodyEntry extends NodeEntry<Body> {
  readonly handle: Body = makeHandle(Body, this);
  /** The constraints that end on it. */
  readonly held = new Set<ConstraintEntry>();
  /** One for each shape. */
  private readonly colliders: number[];

  constructor(
    core: Core,
    readonly state: BodyState,
  ) {
    const { call } = core.kernel;
    super(core, call.addNode(NodeFlag.Fixed, 0, 0, 0));
    this.colliders = state.shapes.map(() => call.addCollider(this.id));
    this.place();
  }

  get noun(): string {
    return 'Body';
  }

  get registry(): Registry<BodyEntry> {
    return this.core.bodies;
  }

  get constraints(): ConstraintEntry[] {
    return [...this.held];
  }

  change(changes: Partial<BodyState>): void {
    this.kernel.call.liftBody(this.id);
    Object.assign(this.state, changes);
    this.place();
    for (const constraint of this.held) constraint.followBodies();
  }

  private place(): void {
    const { kernel } = this.core;
    const { id, state } = this;
    const { position, quaternion } = state;
    kernel.nodes.setVector(id, 'x', position);
    kernel.nodes.setFlag(id, NodeFlag.Disabled, !state.enabled);
    kernel.traits.set(id, 'group', state.group);
    state.shapes.forEach((placed, i) => {
      const centre = quaternion.rotate(placed.position).add(position);
      writeCollider(kernel, this.colliders[i], placed.shape, centre, quaternion.multiply(placed.quaternion), { ...state, ...placed });
    });
    kernel.call.placeBody(id);
  }

  protected release(): void {
    const { call } = this.kernel;
    for (const constraint of this.constraints) constraint.remove();
    call.liftBody(this.id);
    call.removeColliders(this.id);
    call.removeNode(this.id);
  }
}

export function addBody(core: Core, options: unknown): Body {
  core.assertAlive();
  const { shape, shapes, type, color, name, userData, ...given } = readOptions(BODY_OPTIONS, options, 'addBody');
  if (shape && shapes) throw new TypeError('addBody: give shape or shapes, not both.');
  if (shapes?.length === 0) throw new RangeError('addBody: shapes must hold at least one shape, got an empty list.');
  const state: BodyState = {
    type: required(type, 'addBody', 'type'),
    shapes: Object.freeze(shapes ?? [placedShape({ shape: required(shape, 'addBody', 'shape') }, 'addBody', 'shape')]),
    position: ZERO,
    quaternion: NO_ROTATION,
    friction: DEFAULT_FRICTION,
    restitution: 0,
    layer: DEFAULT_LAYER,
    mask: ALL_BITS,
    group: 0,
    enabled: true,
    ...given,
  };
  core.bodies.assertRoom('addBody');
  core.names.assertFree(name, 'addBody');
  const entry = new BodyEntry(core, state);
  entry.color = color;
  return entry.enlist(name, userData);
}
