import { LinkFlag } from '../../bridge/kernel';
import { readOptions } from '../../input/options';
import { type Vec3, ZERO } from '../../math/vec3';
import { BodyEntry } from '../bodies/entry';
import type { Core } from '../core';
import { Entry, type SavedEntry } from '../entry';
import { liveEntryOf, makeHandle } from '../handle';
import { NodeEntry } from '../node-entry';
import { ParticleEntry } from '../particles/entry';
import type { Registry } from '../registry';
import { Constraint } from './constraint';
import { CONSTRAINT_OPTIONS } from './options';
import type { Winch } from './winches';

type End = ParticleEntry | BodyEntry;
type Side = 'a' | 'b';

export interface SavedConstraint extends SavedEntry {
  readonly a: End | null;
  readonly b: End;
  readonly anchorA: Vec3;
  readonly anchorB: Vec3;
  readonly collides: boolean;
  readonly winch: Readonly<Winch> | null;
}

export class ConstraintEntry extends Entry<Constraint> {
  readonly handle: Constraint = makeHandle(Constraint, this);
  collides = true;
  winch: Winch | null = null;
  private anchorA = ZERO;
  private anchorB = ZERO;

  constructor(
    core: Core,
    id: number,
    public a: End | null,
    public b: End,
  ) {
    super(core, id);
  }

  get noun(): string {
    return 'Constraint';
  }

  get registry(): Registry<ConstraintEntry> {
    return this.core.constraints;
  }

  /** After a field of its link was written. */
  changed(): void {
    this.kernel.call.linkChanged(this.id);
    this.markDeformablesStale();
  }

  /** Sets its rest length, of which `reeled` metres are yet to come, and ends any winch. The rest of the change gives no speed. */
  setLength(length: number, reeled: number): void {
    const { links } = this.kernel;
    links.set(this.id, 'restLength', length);
    links.set(this.id, 'reeled', reeled);
    this.winch = null;
    this.changed();
  }

  markDeformablesStale(): void {
    if (this.a instanceof ParticleEntry) this.a.deformable?.markStale();
    if (this.b instanceof ParticleEntry) this.b.deformable?.markStale();
  }

  moveEnd(from: ParticleEntry, to: ParticleEntry): void {
    this.markDeformablesStale();
    this.kernel.call.moveLinkEnd(this.id, from.id, to.id);
    if (this.a === from) this.a = to;
    else this.b = to;
  }

  anchorAt(side: Side): Vec3 {
    this.assertAlive();
    return side === 'a' ? this.anchorA : this.anchorB;
  }

  moveAnchor(side: Side, local: Vec3): void {
    assertAnchorFits(this[side], local, 'Constraint', side);
    if (local.equals(this.anchorAt(side))) return;
    this.placeAnchor(side, local);
    this.changed();
  }

  placeAnchor(side: Side, local: Vec3): void {
    const end = this[side];
    if (end instanceof ParticleEntry) return;
    const { call, links, anchors } = this.core.kernel;
    const point = links.get(this.id, side === 'a' ? 'pointA' : 'pointB');
    if (side === 'a') this.anchorA = local;
    else this.anchorB = local;
    anchors.setVector(point, 'localX', local.sub(end?.centre ?? ZERO));
    call.placeAnchor(point);
  }

  /** The node of a body is at its centre of mass, which may have moved within it. */
  followBodies(): void {
    this.placeAnchor('a', this.anchorA);
    this.placeAnchor('b', this.anchorB);
    this.markDeformablesStale();
  }

  setCollides(collides: boolean): void {
    if (collides !== this.collides && this.a) this.kernel.call.setPassThrough(this.id, !collides);
    this.collides = collides;
  }

  save(): SavedConstraint {
    const { id, name, assembly, a, b, anchorA, anchorB, collides, winch } = this;
    return { id, name, assembly, a, b, anchorA, anchorB, collides, winch: winch && { ...winch } };
  }

  override load(saved: SavedConstraint): void {
    super.load(saved);
    this.a = saved.a;
    this.b = saved.b;
    this.anchorA = saved.anchorA;
    this.anchorB = saved.anchorB;
    this.collides = saved.collides;
    this.winch = saved.winch && { ...saved.winch };
    if (this.winch) this.core.winches.list(this);
    this.core.linkOwners[saved.id] = this;
  }

  protected release(): void {
    const { a, b } = this;
    this.markDeformablesStale();
    if (a instanceof ParticleEntry && b instanceof ParticleEntry && a.deformable === b.deformable) a.deformable?.cut(a.vertex, b.vertex);
    this.kernel.call.removeLink(this.id);
    this.core.linkOwners[this.id] = undefined;
  }
}

function assertAnchorFits(end: End | null, local: Vec3, call: string, side: Side): void {
  if (!(end instanceof ParticleEntry) || local.equals(ZERO)) return;
  const got = `(${local.toArray().join(', ')})`;
  throw new RangeError(`${call}: anchor${side.toUpperCase()} must be (0, 0, 0), got ${got}, because ${side} is a particle, which is held at its centre.`);
}

export function addConstraint(core: Core, first: unknown, second: unknown, options: unknown): Constraint {
  const { kernel } = core;
  const { call, links } = kernel;
  const a = first === null ? null : (liveEntryOf<NodeEntry>(core, NodeEntry, first, 'addConstraint', 'a', 'a Particle, a Body or null') as End);
  const b = liveEntryOf<NodeEntry>(core, NodeEntry, second, 'addConstraint', 'b', 'a Particle or a Body') as End;
  if (a === b) throw new RangeError(`addConstraint: a and b must differ, got the same ${b.noun} twice.`);
  const given = readOptions(CONSTRAINT_OPTIONS, options, 'addConstraint');
  if (given.anchorA) assertAnchorFits(a, given.anchorA, 'addConstraint', 'a');
  if (given.anchorB) assertAnchorFits(b, given.anchorB, 'addConstraint', 'b');
  core.constraints.assertRoom('addConstraint');
  core.names.assertFree(given.name, 'addConstraint');

  const id = call.addLink(a?.id ?? kernel.world, b.id);
  const entry = new ConstraintEntry(core, id, a, b);
  if (!(a instanceof ParticleEntry)) call.addAnchor(2 * id);
  if (!(b instanceof ParticleEntry)) call.addAnchor(2 * id + 1);
  entry.placeAnchor('a', given.anchorA ?? ZERO);
  entry.placeAnchor('b', given.anchorB ?? ZERO);
  links.set(id, 'restLength', given.restLength ?? call.linkLength(id));
  links.set(id, 'compliance', given.compliance ?? 0);
  links.set(id, 'damping', given.damping ?? 0);
  links.set(id, 'breakForce', given.breakForce ?? Infinity);
  if (given.slack) links.setFlag(id, LinkFlag.Slack, true);

  core.linkOwners[id] = entry;
  entry.enlist(given.name, given.userData);
  entry.setCollides(given.collide ?? true);
  entry.changed();
  return entry.handle;
}

export function attach(core: Core, first: unknown, second: unknown): Constraint {
  core.assertAlive();
  const particle = liveEntryOf(core, ParticleEntry, first, 'attach', 'particle', 'a Particle');
  const { handle } = liveEntryOf(core, BodyEntry, second, 'attach', 'body', 'a Body');
  const constraint = addConstraint(core, first, handle, { restLength: 0, anchorB: handle.worldToLocal(particle.position), collide: false });
  particle.setMode(false, particle.isEnabled);
  return constraint;
}
