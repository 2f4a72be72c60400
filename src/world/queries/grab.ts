// Picking and dragging: a damped spring of no length, from a pin that follows the pointer to the point that was picked.
import { LinkFlag, NodeFlag } from '../../bridge/kernel';
import { between } from '../../input/checks';
import { readOptions } from '../../input/options';
import { distance, MOST_FORCE } from '../../input/quantities';
import type { Vec3, Vec3Like } from '../../math/vec3';
import { point as checkPoint } from '../../math/vectors';
import type { Body } from '../bodies/body';
import { BodyEntry } from '../bodies/entry';
import type { Core } from '../core';
import { liveEntryOf } from '../handle';
import { NodeEntry } from '../node-entry';
import { ParticleEntry } from '../particles/entry';
import type { Particle } from '../particles/particle';
import { type Hit, RAY_OPTIONS, type RayOptions } from './options';
import { nearestHit } from './queries';

/** The options of {@link World.grab}. */
export interface GrabOptions extends RayOptions {
  /** If the ray meets nothing to take, it takes what lies within this many metres of it: a help with the small particles of ropes and cloth. Default: 0. */
  radius?: number;
  /** The hardest that it pulls, in newtons. Default: 200 for each kilogram of the object and what is linked to it. */
  maxForce?: number;
}

/** A hold on a particle or a body. It ends with `release`, or when the object is removed. */
export interface Grab {
  /** What it holds. */
  readonly object: Particle | Body;
  /** The point that it holds, as of the last tick, in metres. A particle is held at its centre. */
  readonly point: Vec3;
  /** Whether it has ended. Its methods then do nothing. */
  readonly released: boolean;
  /** Draws the point that it holds toward `point`, in metres. */
  moveTo(point: Vec3Like): void;
  /** Lets go. The object keeps its velocity, so this throws it. */
  release(): void;
}

/** Radians per second. The object then hangs g/ω², a centimetre, below its target. */
const FREQUENCY = 30;
/** Metres per second squared. */
const DEFAULT_ACCELERATION = 200;
/** Per second. A body that is held by one point would swing for ever. */
const SPIN_DAMPING = 3;

export interface SavedHold {
  readonly hold: Hold;
  readonly target: Vec3;
  readonly lastPoint: Vec3;
}

export class Hold {
  /** The node that follows the pointer. */
  readonly pin: number;
  private readonly link: number;
  /** The node at which the link holds the object. */
  private readonly held: number;
  private readonly mass: number;
  /** In a body's own frame. */
  private readonly local?: Vec3;
  private target: Vec3;
  private lastPoint: Vec3;

  constructor(
    private readonly core: Core,
    readonly object: NodeEntry,
    point: Vec3,
    private readonly maxForce: number | undefined,
  ) {
    const { call, links } = core.kernel;
    this.target = this.lastPoint = point;
    this.mass = linkedMass(core, object.id);
    this.pin = call.addNode(NodeFlag.Fixed | NodeFlag.Pointer, point.x, point.y, point.z);
    this.link = call.addLink(this.pin, object.id);
    this.held = object.id;
    // With a break force, cloth lays no tethers to it, which would pull without limit.
    links.set(this.link, 'breakForce', Number.MAX_VALUE);
    if (object instanceof BodyEntry) {
      this.held = call.addAnchor(2 * this.link + 1);
      this.local = object.handle.worldToLocal(point);
      this.followBodies();
      call.placeAnchor(this.held);
    }
    core.holds.add(this);
    this.tune();
    call.linkChanged(this.link);
  }

  get isReleased(): boolean {
    return !this.core.holds.has(this);
  }

  /** What it will do in the next tick follows from this. */
  get aim(): unknown {
    return [this.pin, this.target, this.local, this.mass, this.maxForce];
  }

  get point(): Vec3 {
    return this.isReleased ? this.lastPoint : this.core.kernel.nodes.getVector(this.held, 'x');
  }

  /** The kernel measures from the centre of mass, which can move. */
  followBodies(): void {
    const { object, local } = this;
    if (local && object instanceof BodyEntry) this.core.kernel.anchors.setVector(this.held, 'localX', local.sub(object.centre));
  }

  moveTo(target: Vec3): void {
    if (this.isReleased) return;
    this.target = target;
    this.core.kernel.call.setTarget(this.pin, target.x, target.y, target.z);
  }

  /** Before each tick: softens the spring to what keeps its force within the limit. */
  tune(): void {
    const { kernel, clock } = this.core;
    const { object, mass, point, target, maxForce = DEFAULT_ACCELERATION * mass } = this;
    const gap = target.sub(point);
    const stiffness = mass * FREQUENCY * FREQUENCY;
    // Critical, or from far away as much as lets the force that it has stop the object in time.
    const damping = Math.max(2 * mass * FREQUENCY, stiffness * Math.sqrt((gap.length() * mass) / maxForce));
    const targetVelocity = target.sub(kernel.nodes.getVector(this.pin, 'x')).scale(1 / clock.fixedDt);
    const velocity = kernel.traits.getVector(object.id, 'velocityX');
    const share = Math.min(1, maxForce / gap.scale(stiffness).add(targetVelocity.sub(velocity).scale(damping)).length());
    kernel.links.set(this.link, 'compliance', 1 / (stiffness * share));
    kernel.links.set(this.link, 'damping', damping * share);
    if (object instanceof BodyEntry && object.isDynamic)
      kernel.rigids.setVector(object.rigid, 'angularVelocityX', object.spin.scale(1 / (1 + SPIN_DAMPING * clock.fixedDt)));
  }

  release(): void {
    if (this.isReleased) return;
    this.lastPoint = this.point;
    this.core.holds.delete(this);
    this.core.kernel.call.removeNode(this.pin);
  }

  save(): SavedHold {
    return { hold: this, target: this.target, lastPoint: this.lastPoint };
  }

  load(saved: SavedHold): void {
    this.target = saved.target;
    this.lastPoint = saved.lastPoint;
  }
}

/** Of a node, and of all that can move and that links join to it. */
function linkedMass({ kernel, nodeOwners }: Core, start: number): number {
  const reached = new Set([start]);
  const solids = new Set();
  let mass = 0;
  for (const node of reached) {
    mass += kernel.traits.get(node, 'mass');
    // Tetrahedra join particles with no link.
    const owner = nodeOwners[node];
    const deformable = owner instanceof ParticleEntry ? owner.deformable : null;
    if (deformable && deformable.fields.shearCompliance < Infinity && !solids.has(deformable)) {
      solids.add(deformable);
      for (const vertex of deformable.vertices) if (!vertex.isRemoved && !vertex.isPinned) reached.add(vertex.id);
    }
    for (const link of kernel.linksOf(node)) {
      const far = kernel.across(link, node);
      if (!kernel.nodes.hasFlag(far, NodeFlag.Fixed | NodeFlag.Disabled) && !kernel.links.hasFlag(link, LinkFlag.Inert)) reached.add(far);
    }
  }
  return mass;
}

const GRAB_OPTIONS = { ...RAY_OPTIONS, radius: distance, maxForce: between(1e-12, MOST_FORCE) };

export function grab(core: Core, origin: unknown, direction: unknown, options: unknown): Grab | null {
  const { radius, maxForce, ...given } = readOptions(GRAB_OPTIONS, options, 'grab');
  const entryOfHit = (met: Hit | null): NodeEntry | null => (met?.object ? liveEntryOf<NodeEntry>(core, NodeEntry, met.object, 'grab', 'object', '') : null);
  const isLoose = (entry: NodeEntry | null): entry is NodeEntry => entry !== null && !core.kernel.nodes.hasFlag(entry.id, NodeFlag.Fixed);
  let hit = nearestHit(core, 'grab', null, origin, direction, given);
  // What is fixed stops only the middle of the ray, or a thick one would meet the ground before what lies on it.
  if (radius && !isLoose(entryOfHit(hit))) {
    hit = nearestHit(core, 'grab', { type: 'sphere', radius }, origin, direction, {
      ...given,
      maxDistance: hit?.distance ?? given.maxDistance,
      skipsFixed: true,
    });
  }
  const object = entryOfHit(hit);
  if (!hit || !isLoose(object)) return null;
  const hold = new Hold(core, object, object instanceof BodyEntry ? hit.point : object.position, maxForce);
  return {
    object: object.handle,
    get point() {
      return hold.point;
    },
    get released() {
      return hold.isReleased;
    },
    moveTo: (point) => hold.moveTo(checkPoint(point, 'moveTo', 'point')),
    release: () => hold.release(),
  };
}
