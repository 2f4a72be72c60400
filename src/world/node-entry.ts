import { NodeFlag } from '../bridge/kernel';
import type { Vec3 } from '../math/vec3';
import type { Body } from './bodies/body';
import type { ConstraintEntry } from './constraints/entry';
import { Entry, type SavedEntry } from './entry';
import type { JointEntry } from './joints/entry';
import type { Particle } from './particles/particle';
import type { VehicleEntry } from './vehicles/entry';

export interface SavedNode extends SavedEntry {
  readonly color: number | undefined;
}

/** A particle or a body: something with a node in the kernel, that a constraint can end on. */
export abstract class NodeEntry<H extends Particle | Body = Particle | Body> extends Entry<H> {
  color: number | undefined = undefined;

  get position(): Vec3 {
    return this.kernel.nodes.getVector(this.id, 'x');
  }

  get isEnabled(): boolean {
    return !this.kernel.nodes.hasFlag(this.id, NodeFlag.Disabled);
  }

  /** Its constraints and joints. */
  get ties(): (ConstraintEntry | JointEntry)[] {
    const { linkOwners } = this.core;
    return this.kernel.linksOf(this.id).flatMap((link) => linkOwners[link] ?? []);
  }

  /** The one whose chassis it is. */
  get vehicle(): VehicleEntry | undefined {
    return this.core.vehicles.entries.find(({ chassis }) => chassis.id === this.id);
  }

  override enlist(name: string | undefined, userData: unknown): H {
    this.core.nodeOwners[this.id] = this;
    return super.enlist(name, userData);
  }

  override keepLastValues(): void {
    this.core.events.keepLastValues(this, this.core.touches.isEndHeard(this));
  }

  override load(saved: SavedNode): void {
    super.load(saved);
    this.color = saved.color;
    this.core.nodeOwners[saved.id] = this;
  }

  protected release(): void {
    const { holds, touches, nodeOwners, sleepers, controlled } = this.core;
    const character = controlled.get(this);
    if (controlled.delete(this)) character?.remove();
    for (const hold of holds) if (hold.object === this) hold.release();
    for (const tie of this.ties) tie.remove();
    this.vehicle?.remove();
    this.releaseNode();
    touches.forget(this);
    sleepers?.delete(this);
    nodeOwners[this.id] = undefined;
  }

  protected abstract releaseNode(): void;
}
