import { NodeFlag, NONE } from '../bridge/kernel';
import type { Checked } from '../input/options';
import { ALL_BITS } from '../input/quantities';
import { NO_ROTATION } from '../math/quat';
import { Vec3, ZERO } from '../math/vec3';
import { writeCollider } from './bodies/colliders';
import type { Core } from './core';
import { type JointSpaceOptions, writeJointSpace } from './joint-space';
import { MIX_CODES } from './mixing';
import type { FrictionMix, Ground, WORLD_OPTIONS } from './world-options';

const EARTH_GRAVITY = new Vec3(0, -9.81, 0);

export type SavedSettings = Readonly<
  Pick<
    Settings,
    | 'gravity'
    | 'substeps'
    | 'iterations'
    | 'damping'
    | 'contactTime'
    | 'jointSpace'
    | 'impactSpeed'
    | 'ground'
    | 'sleep'
    | 'wind'
    | 'frictionMix'
    | 'groundNode'
  >
>;

/** A world's options, kept in step with the kernel. */
export class Settings {
  gravity = EARTH_GRAVITY;
  substeps: number | 'auto' = 'auto';
  iterations: number | 'auto' = 'auto';
  damping = 0;
  contactTime = 0;
  jointSpace: Readonly<JointSpaceOptions> | undefined = undefined;
  impactSpeed = 1;
  ground: Ground | false = false;
  sleep = true;
  wind = ZERO;
  frictionMix: FrictionMix = 'geometric';
  /** The ground is a static body that has no handle. */
  groundNode = NONE;

  constructor(private readonly core: Core) {}

  change({ fixedDt, maxTicks, ground, ...plain }: Checked<typeof WORLD_OPTIONS>): void {
    const { clock, kernel } = this.core;
    Object.assign(this, plain);
    if (plain.jointSpace) writeJointSpace(kernel, plain.jointSpace);
    if (maxTicks !== undefined) clock.chosenMaxTicks = maxTicks;
    if (fixedDt !== undefined && fixedDt !== clock.fixedDt) clock.setFixedDt(fixedDt);
    const hasWindChanged = !kernel.settings.getVector(0, 'windX').equals(this.wind);
    if (this.write()) kernel.call.wakeAll();
    if (hasWindChanged) for (const { id, fields } of this.core.surfaces.entries) if (fields.drag > 0) kernel.call.wakeDeformable(id);
    if (ground === undefined || isSameGround(ground, this.ground)) return;
    this.ground = ground;
    this.layGround();
  }

  /** Tells a fresh kernel. */
  restore(): void {
    this.groundNode = NONE;
    this.write();
    if (this.jointSpace) writeJointSpace(this.core.kernel, this.jointSpace);
    this.layGround();
  }

  save(): SavedSettings {
    const { gravity, substeps, iterations, damping, contactTime, jointSpace, impactSpeed, ground, sleep, wind, frictionMix, groundNode } = this;
    return { gravity, substeps, iterations, damping, contactTime, jointSpace, impactSpeed, ground, sleep, wind, frictionMix, groundNode };
  }

  load(saved: SavedSettings): void {
    this.gravity = saved.gravity;
    this.substeps = saved.substeps;
    this.iterations = saved.iterations;
    this.damping = saved.damping;
    this.contactTime = saved.contactTime;
    this.jointSpace = saved.jointSpace;
    this.impactSpeed = saved.impactSpeed;
    this.ground = saved.ground;
    this.sleep = saved.sleep;
    this.wind = saved.wind;
    this.frictionMix = saved.frictionMix;
    this.groundNode = saved.groundNode;
  }

  /** Returns whether what sleeps might now move. */
  private write(): boolean {
    const { settings } = this.core.kernel;
    const hasGravityChanged = !settings.getVector(0, 'gravityX').equals(this.gravity);
    settings.setVector(0, 'gravityX', this.gravity);
    settings.setVector(0, 'windX', this.wind);
    settings.set(0, 'fixedDt', this.core.clock.fixedDt);
    settings.set(0, 'damping', this.damping);
    settings.set(0, 'contactTime', this.contactTime);
    settings.set(0, 'impactSpeed', this.impactSpeed);
    settings.set(0, 'substeps', this.substeps === 'auto' ? 0 : this.substeps);
    settings.set(0, 'iterations', this.iterations === 'auto' ? 0 : this.iterations);
    const isSleepOver = settings.set(0, 'allowSleep', Number(this.sleep)) && !this.sleep;
    return settings.set(0, 'frictionMix', MIX_CODES[this.frictionMix]) || hasGravityChanged || isSleepOver;
  }

  private layGround(): void {
    const { kernel } = this.core;
    const { call } = kernel;
    if (this.groundNode !== NONE) {
      call.removeBody(this.groundNode);
      this.core.touches.takeEndedTouches();
      this.groundNode = NONE;
    }
    if (!this.ground) return;
    const { height, ...surface } = this.ground;
    this.groundNode = call.addBody(0, height, 0);
    kernel.nodes.setFlag(this.groundNode, NodeFlag.Ground, true);
    const material = { ...surface, layer: ALL_BITS, mask: ALL_BITS };
    writeCollider(kernel, call.addCollider(this.groundNode), { type: 'plane' }, ZERO, NO_ROTATION, material);
    call.placeBody(this.groundNode, true, true);
  }
}

function isSameGround(a: Ground | false, b: Ground | false): boolean {
  const keys = ['height', 'friction', 'restitution', 'frictionMix', 'restitutionMix', 'rollingResistance', 'surfaceVelocity'] as const;
  return a && b ? keys.every((key) => JSON.stringify(a[key]) === JSON.stringify(b[key])) : a === b;
}
