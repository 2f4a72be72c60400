import { Assembly } from '../../index';
import { clamp } from '../../math/clamp';
import type { Context } from './context';
import type { Bin } from './grid';
import { Member, ObjectProxy } from './proxy';
import type { Part } from './parts';
import { ONE_BY_ONE, Positions } from './positions';

const cell = [0, 0, 0];

/** The objects that are in the world, and the bin of each. */
export class Registry<Id> {
  readonly members = new Map<Id, Member<Id>>();
  /** The members, and the targets of foci that are not streamed. */
  readonly proxies: ObjectProxy[] = [];
  owners = new WeakMap<Part, ObjectProxy>();
  private positions = new Positions(this.owners);
  /** Their parts can change without any of them moving. */
  private readonly assemblies = new Set<ObjectProxy>();
  /** Those that a scan has found in another bin. */
  private readonly crossed: Member<Id>[] = [];
  private scans = 0;

  constructor(private readonly context: Context<Id>) {}

  /** What the user has removed is no longer a member, though the next review has yet to find that. */
  get(id: Id): Member<Id> | undefined {
    const member = this.members.get(id);
    return member?.object.removed ? undefined : member;
  }

  /** It starts in the bin that it was expected in, and moves on if it is elsewhere. */
  add(member: Member<Id>, bin: Bin): void {
    this.members.set(member.id, member);
    member.bin = bin;
    (bin.members ??= new Set()).add(member);
    this.track(member);
  }

  /** Forgets them all, and leaves the world as it is. */
  clear(): void {
    this.members.clear();
    this.assemblies.clear();
    this.proxies.length = 0;
    this.owners = new WeakMap();
    this.positions = new Positions(this.owners);
  }

  /** Takes a proxy in as it is. */
  enlist(proxy: ObjectProxy): void {
    proxy.slot = this.proxies.push(proxy) - 1;
    if (proxy.object instanceof Assembly) this.assemblies.add(proxy);
    for (const part of proxy.parts) this.owners.set(part, proxy);
  }

  /** The proxy that a part belongs to. One that is not streamed gets its own. */
  proxyOf(part: Part): ObjectProxy {
    return this.owners.get(part) ?? this.track(new ObjectProxy(part));
  }

  /** Lets go of it, and leaves the world as it is. */
  drop(proxy: ObjectProxy): void {
    if (proxy.slot < 0) return;
    const last = this.proxies.pop() as ObjectProxy;
    if (last !== proxy) this.proxies[(last.slot = proxy.slot)] = last;
    proxy.slot = -1;
    this.assemblies.delete(proxy);
    for (const part of proxy.parts) this.owners.delete(part);
    if (!this.isMember(proxy)) return;
    proxy.bin.members?.delete(proxy);
    this.members.delete(proxy.id);
    this.context.changes.add(proxy.id);
  }

  /** Takes it out of the world. */
  removeFromWorld(member: Member<Id>): void {
    const { world, events } = this.context;
    this.drop(member);
    if (!member.object.removed) events.deferErrors(() => world.remove(member.object));
  }

  isMember(proxy: ObjectProxy | undefined): proxy is Member<Id> {
    return proxy instanceof Member;
  }

  /** Finds what has moved, and puts it in its bin. The outcome does not depend on what earlier scans saw, since a restore forgets that. */
  scan(): void {
    const { crossed, assemblies } = this;
    this.scans++;
    this.positions.read(this.context.world, this.visit);
    if (assemblies.size > 0) assemblies.forEach(this.visitIfChanged);
    if (crossed.length === 0) return;
    for (const member of crossed.sort((a, b) => a.slot - b.slot)) this.rebin(member);
    crossed.length = 0;
  }

  /** The same for one. Returns whether it is still there. */
  rescan(proxy: ObjectProxy): boolean {
    if (!this.review(proxy)) return false;
    if (proxy.locate(ONE_BY_ONE)) this.rebin(proxy);
    return true;
  }

  /** Brings its parts up to date. Returns whether it is still there. */
  review(proxy: ObjectProxy): boolean {
    if (proxy.object.removed) this.drop(proxy);
    if (proxy.slot < 0) return false;
    if (proxy.renewParts()) for (const part of proxy.parts) this.claim(part, proxy);
    return true;
  }

  private readonly visit = (proxy: ObjectProxy): void => {
    if (proxy.lastScan === this.scans) return;
    proxy.lastScan = this.scans;
    if (this.review(proxy) && proxy.locate(this.positions) && this.hasLeftBin(proxy)) this.crossed.push(proxy);
  };

  private readonly visitIfChanged = (proxy: ObjectProxy): void => {
    if (proxy.hasNewParts) this.visit(proxy);
  };

  private track(proxy: ObjectProxy): ObjectProxy {
    this.enlist(proxy);
    this.rescan(proxy);
    return proxy;
  }

  private claim(part: Part, proxy: ObjectProxy): void {
    const rival = this.owners.get(part);
    if (rival && rival !== proxy) {
      // The store has made an object of what a focus already followed.
      rival.release();
      this.drop(rival);
    }
    this.owners.set(part, proxy);
    this.positions.assign(part, proxy);
  }

  /** A member keeps its bin for as long as the positions of its parts span it. With one part, that is the bin of its position. The new one is left in `cell`. */
  private hasLeftBin(member: ObjectProxy): member is Member<Id> {
    if (!this.isMember(member) || member.slot < 0) return false;
    const { settings } = this.context;
    const { span, bin: from } = member;
    for (let axis = 0; axis < 3; axis++) {
      cell[axis] = clamp(from.at[axis], Math.floor(span[axis] / settings.size), Math.floor(span[axis + 3] / settings.size));
    }
    return cell[0] !== from.at[0] || cell[1] !== from.at[1] || cell[2] !== from.at[2];
  }

  private rebin(member: ObjectProxy): void {
    if (!this.hasLeftBin(member)) return;
    const { grid, events } = this.context;
    const from = member.bin;
    const to = grid.obtain(cell[0], cell[1], cell[2]);
    if (to.state === 'closed') grid.leaving.add(to);
    from.members?.delete(member);
    (to.members ??= new Set()).add(member);
    member.bin = to;
    events.post('move', { id: member.id, object: member.object, from: from.at, to: to.at });
  }
}
