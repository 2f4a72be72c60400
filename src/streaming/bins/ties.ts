import { Assembly, type Constraint, type Joint, type World } from '../../index';
import type { Member } from './mover';
import type { Part } from './parts';
import type { Roster } from './roster';

/** Finds the members that a constraint or joint ties to something outside them. A handle does not list its own, so it goes through the world's. */
export class Ties<Id> {
  private readonly tied = new Set<Part>();
  private constraints: readonly Constraint[] = [];
  private joints: readonly Joint[] = [];

  constructor(
    private readonly world: World,
    private readonly roster: Roster<Id>,
  ) {}

  binds(member: Member<Id>): boolean {
    const { constraints, joints } = this.world;
    if (constraints !== this.constraints || joints !== this.joints) {
      this.tied.clear();
      for (const tie of constraints) this.note(tie);
      for (const tie of joints) this.note(tie);
      this.skipChange();
    }
    return member.parts.some((part) => this.tied.has(part));
  }

  /** After the removal of a member that had no ties, which changes the lists but not the answer. */
  skipChange(): void {
    ({ constraints: this.constraints, joints: this.joints } = this.world);
  }

  private note(tie: Constraint | Joint): void {
    const { owners } = this.roster;
    const { a, b } = tie;
    const owner = owners.get(b);
    if (!a) {
      if (!this.roster.isMember(owner) || !isOwn(tie, owner)) this.tied.add(b);
    } else if (!owner || owners.get(a) !== owner) this.tied.add(a).add(b);
  }
}

/** Whether a tie to the world comes back with the object, as the hinge of a door does. */
function isOwn(tie: Constraint | Joint, { fixtures, object }: Member): boolean {
  if (fixtures.includes(tie)) return true;
  return object instanceof Assembly && [object.constraints, object.joints].some((list: readonly unknown[]) => list.includes(tie));
}
