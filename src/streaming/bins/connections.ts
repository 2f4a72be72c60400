import { Assembly, type Constraint, type Joint, type World } from '../../index';
import type { Member } from './proxy';
import type { Part } from './parts';
import type { Registry } from './registry';

/** Finds the members that a constraint or joint connects to something outside them. A handle does not list its own, so it goes through the world's. */
export class Connections<Id> {
  private readonly connected = new Set<Part>();
  private constraints: readonly Constraint[] = [];
  private joints: readonly Joint[] = [];

  constructor(
    private readonly world: World,
    private readonly registry: Registry<Id>,
  ) {}

  isConnected(member: Member<Id>): boolean {
    const { constraints, joints } = this.world;
    if (constraints !== this.constraints || joints !== this.joints) {
      this.connected.clear();
      for (const connection of constraints) this.note(connection);
      for (const connection of joints) this.note(connection);
      this.skipChange();
    }
    return member.parts.some((part) => this.connected.has(part));
  }

  /** After the members were replaced. */
  forget(): void {
    this.constraints = this.joints = [];
  }

  /** After the removal of a member that had no connections, which changes the lists but not the answer. */
  skipChange(): void {
    ({ constraints: this.constraints, joints: this.joints } = this.world);
  }

  private note(connection: Constraint | Joint): void {
    const { owners } = this.registry;
    const { a, b } = connection;
    const owner = owners.get(b);
    if (!a) {
      if (!this.registry.isMember(owner) || !isOwn(connection, owner)) this.connected.add(b);
    } else if (!owner || owners.get(a) !== owner) this.connected.add(a).add(b);
  }
}

/** Whether a connection to the world comes back with the object, as the hinge of a door does. */
function isOwn(connection: Constraint | Joint, { ownConnections, object }: Member): boolean {
  if (ownConnections.includes(connection)) return true;
  return object instanceof Assembly && [object.constraints, object.joints].some((list: readonly unknown[]) => list.includes(connection));
}
