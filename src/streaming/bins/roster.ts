import type { Context } from './context';
import type { Bin } from './grid';
import { Member, Mover } from './mover';
import type { Part } from './parts';
import { ONE_BY_ONE, Positions } from './positions';

const cell = [0, 0, 0];

/** The objects that are in the world, and the bin of each. */
export class Roster<Id> {
  readonly members = new Map<Id, Member<Id>>();
  /** The members, and the targets of foci that are not streamed. */
  readonly movers: Mover[] = [];
  readonly owners = new WeakMap<Part, Mover>();
  private readonly positions = new Positions(this.owners);
  private scans = 0;

  constructor(private readonly context: Context<Id>) {}

  /** What the user has removed is no longer a member, though the next review has yet to find that. */
  get(id: Id): Member<Id> | undefined {
    const member = this.members.get(id);
    return member?.object.removed ? undefined : member;
  }

  /** It starts in the bin that it was expected in, and moves on if it is elsewhere. */
  admit(member: Member<Id>, bin: Bin): void {
    this.members.set(member.id, member);
    member.bin = bin;
    (bin.members ??= new Set()).add(member);
    this.enlist(member);
  }

  /** The mover that a part belongs to. One that is not streamed gets its own. */
  moverOf(part: Part): Mover {
    return this.owners.get(part) ?? this.enlist(new Mover(part));
  }

  /** Lets go of it, and leaves the world as it is. */
  drop(mover: Mover): void {
    if (mover.slot < 0) return;
    const last = this.movers.pop() as Mover;
    if (last !== mover) this.movers[(last.slot = mover.slot)] = last;
    mover.slot = -1;
    for (const part of mover.parts) this.owners.delete(part);
    if (!this.isMember(mover)) return;
    mover.bin.members?.delete(mover);
    this.members.delete(mover.id);
    this.context.news.add(mover.id);
  }

  /** Takes it out of the world. */
  expel(member: Member<Id>): void {
    const { world, outbox } = this.context;
    this.drop(member);
    outbox.shield(() => world.remove(member.object));
  }

  isMember(mover: Mover | undefined): mover is Member<Id> {
    return mover instanceof Member;
  }

  /** Finds what has moved, and puts it in its bin. */
  scan(): void {
    this.scans++;
    this.positions.read(this.context.world, this.visit);
  }

  /** The same for one. Returns whether it is still there. */
  rescan(mover: Mover): boolean {
    if (!this.review(mover)) return false;
    if (mover.locate(ONE_BY_ONE)) this.rebin(mover);
    return true;
  }

  /** Brings its parts up to date. Returns whether it is still there. */
  review(mover: Mover): boolean {
    if (mover.object.removed) this.drop(mover);
    if (mover.slot < 0) return false;
    if (mover.renewParts()) for (const part of mover.parts) this.claim(part, mover);
    return true;
  }

  private readonly visit = (mover: Mover): void => {
    if (mover.lastScan === this.scans) return;
    mover.lastScan = this.scans;
    if (this.review(mover) && mover.locate(this.positions)) this.rebin(mover);
  };

  private enlist(mover: Mover): Mover {
    mover.slot = this.movers.push(mover) - 1;
    this.rescan(mover);
    return mover;
  }

  private claim(part: Part, mover: Mover): void {
    const rival = this.owners.get(part);
    if (rival && rival !== mover) {
      // The store has made an object of what a focus already followed.
      rival.release();
      this.drop(rival);
    }
    this.owners.set(part, mover);
    this.positions.assign(part, mover);
  }

  /** A member keeps its bin for as long as the positions of its parts span it. With one part, that is the bin of its position. */
  private rebin(member: Mover): void {
    if (!this.isMember(member)) return;
    const { grid, outbox, settings } = this.context;
    const { span, bin: from } = member;
    for (let axis = 0; axis < 3; axis++) {
      cell[axis] = Math.min(Math.max(from.at[axis], Math.floor(span[axis] / settings.size)), Math.floor(span[axis + 3] / settings.size));
    }
    if (cell[0] === from.at[0] && cell[1] === from.at[1] && cell[2] === from.at[2]) return;
    const to = grid.obtain(cell[0], cell[1], cell[2]);
    if (to.state === 'closed') grid.leaving.add(to);
    from.members?.delete(member);
    (to.members ??= new Set()).add(member);
    member.bin = to;
    outbox.post('move', { id: member.id, object: member.object, from: from.at, to: to.at });
  }
}
