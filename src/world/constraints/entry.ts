import { LinkFlag, NONE } from '../../bridge/kernel';
import { readOptions } from '../../input/options';
import { type Vec3, ZERO } from '../../math/vec3';
import { BodyEntry } from '../bodies/entry';
import type { Core } from '../core';
import { Entry } from '../entry';
import { liveEntryOf, makeHandle } from '../handle';
import { NodeEntry } from '../node-entry';
import { ParticleEntry } from '../particles/entry';
import type { Registry } from '../registry';
import { Anchor } from './anchor';
import { Constraint } from './constraint';
import { addExemption } from './exemptions';
import { CONSTRAINT_OPTIONS } from './options';

type End = ParticleEntry | BodyEntry;
type Side = 'a' | 'b';

export class ConstraintEntry extends Entry<Constraint> {
  readonly handle: Constraint = makeHandle(Constraint, this);
  collides = true;
  /** A link ends on a body's anchor, not on the body, so passing through a body takes a second link. */
  private exemption = NONE;

  /** An end that is not a particle has an anchor. */
  constructor(
    core: Core,
    id: number,
    readonly a: End | null,
    readonly b: End,
    private readonly anchorA: Anchor | null,
    private readonly anchorB: Anchor | null,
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
    this.markSurfacesStale();
  }

  markSurfacesStale(): void {
    if (this.a instanceof ParticleEntry) this.a.surface?.markStale();
    if (this.b instanceof ParticleEntry) this.b.surface?.markStale();
  }

  anchorAt(side: Side): Vec3 {
    this.assertAlive();
    return (side === 'a' ? this.anchorA : this.anchorB)?.local ?? ZERO;
  }

  moveAnchor(side: Side, local: Vec3): void {
    const { kernel } = this;
    assertAnchorFits(this[side], local, 'Constraint', side);
    const anchor = side === 'a' ? this.anchorA : this.anchorB;
    if (!anchor) return;
    anchor.local = local;
    anchor.follow(kernel);
  }

  followBodies(): void {
    this.anchorA?.follow(this.kernel);
    this.anchorB?.follow(this.kernel);
    this.markSurfacesStale();
  }

  setCollides(collides: boolean): void {
    if (collides === this.collides) return;
    const { kernel, linkOwners } = this.core;
    if (!this.anchorA && !this.anchorB) {
      kernel.call.setPassThrough(this.id, !collides);
    } else if (this.a && collides) {
      kernel.call.removeLink(this.exemption);
      linkOwners[this.exemption] = undefined;
    } else if (this.a) {
      this.exemption = addExemption(kernel, this.a.id, this.b.id);
      linkOwners[this.exemption] = this;
    }
    this.collides = collides;
  }

  protected release(): void {
    const { call } = this.kernel;
    const { a, b } = this;
    this.markSurfacesStale();
    if (a instanceof ParticleEntry && b instanceof ParticleEntry && a.surface === b.surface) a.surface?.cut(a.vertex, b.vertex);
    this.setCollides(true);
    call.removeLink(this.id);
    this.core.linkOwners[this.id] = undefined;
    for (const anchor of [this.anchorB, this.anchorA]) {
      if (!anchor) continue;
      call.removeNode(anchor.node);
      anchor.body?.held.delete(this);
    }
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
  if ([a, b].some((end) => end instanceof BodyEntry && end.state.type !== 'static'))
    throw new RangeError('addConstraint: a body that a constraint ends on must be static.');
  const given = readOptions(CONSTRAINT_OPTIONS, options, 'addConstraint');
  if (given.anchorA) assertAnchorFits(a, given.anchorA, 'addConstraint', 'a');
  if (given.anchorB) assertAnchorFits(b, given.anchorB, 'addConstraint', 'b');
  core.constraints.assertRoom('addConstraint');
  core.names.assertFree(given.name, 'addConstraint');

  const anchorA = a instanceof ParticleEntry ? null : new Anchor(kernel, a, given.anchorA ?? ZERO);
  const anchorB = b instanceof ParticleEntry ? null : new Anchor(kernel, b, given.anchorB ?? ZERO);
  const id = call.addLink(anchorA?.node ?? (a as End).id, anchorB?.node ?? b.id);
  links.set(id, 'restLength', given.restLength ?? call.linkLength(id));
  links.set(id, 'compliance', given.compliance ?? 0);
  links.set(id, 'damping', given.damping ?? 0);
  links.set(id, 'breakForce', given.breakForce ?? Infinity);
  if (given.slack) links.setFlag(id, LinkFlag.Slack, true);

  const entry = new ConstraintEntry(core, id, a, b, anchorA, anchorB);
  core.linkOwners[id] = entry;
  if (a instanceof BodyEntry) a.held.add(entry);
  if (b instanceof BodyEntry) b.held.add(entry);
  entry.enlist(given.name, given.userData);
  entry.setCollides(given.collide ?? true);
  entry.changed();
  return entry.handle;
}
