import { NodeFlag } from '../bridge/kernel';
import type { Vec3 } from '../math/vec3';
import type { ConstraintEntry } from './constraints/entry';
import { Entry } from './entry';
import type { Handle } from './handle';

/** A particle or a body: something with a node in the kernel, that a constraint can end on. */
export abstract class NodeEntry<H extends Handle = Handle> extends Entry<H> {
  color: number | undefined = undefined;

  get position(): Vec3 {
    return this.kernel.nodes.getVector(this.id, 'x');
  }

  get isEnabled(): boolean {
    return !this.kernel.nodes.hasFlag(this.id, NodeFlag.Disabled);
  }

  get constraints(): ConstraintEntry[] {
    const { linkOwners } = this.core;
    return this.kernel.linksOf(this.id).flatMap((link) => linkOwners[link] ?? []);
  }
}
