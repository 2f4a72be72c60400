import { type Kernel, NodeFlag } from '../../bridge/kernel';
import type { Vec3 } from '../../math/vec3';
import type { BodyEntry } from '../bodies/entry';

/** The node at which a link holds a body, or the world. */
export class Anchor {
  readonly node: number;

  constructor(
    kernel: Kernel,
    readonly body: BodyEntry | null,
    public local: Vec3,
  ) {
    const { x, y, z } = this.position;
    this.node = kernel.call.addNode(this.mode, x, y, z);
  }

  private get position(): Vec3 {
    return this.body ? this.body.handle.localToWorld(this.local) : this.local;
  }

  private get mode(): number {
    return NodeFlag.Fixed | (this.body?.state.enabled === false ? NodeFlag.Disabled : 0);
  }

  /** After its body, or its place in the body, has changed. */
  follow({ call, nodes }: Kernel): void {
    const { position, mode, node } = this;
    if (!position.equals(nodes.getVector(node, 'x'))) call.teleport(node, position.x, position.y, position.z);
    if (nodes.hasFlag(node, NodeFlag.Disabled) !== ((mode & NodeFlag.Disabled) !== 0)) call.setMode(node, mode);
  }
}
