import type { Thing, World } from '../../index';
import { luaLimits } from '../limits';
import type { Stack } from '../vm/stack';
import { repeatedNames } from './looks';

/** The keys under which a shape takes functions. */
export const CALLBACKS = ['update_function', 'on_collision', 'on_separation'] as const;
export type CallbackKind = (typeof CALLBACKS)[number];

/** A function, or the name of a global that is one. */
export interface Callback {
  /** Of that value, in Lua's registry. */
  readonly reference: number;
  /** Where it was handed over. */
  readonly line: number | undefined;
}

export type Callbacks = Partial<Record<CallbackKind, readonly Callback[]>>;

/** Something in the world that the script has met. */
export interface Member<T extends Thing = Thing> {
  readonly id: number;
  readonly thing: T;
  /** Whether the script added it. */
  readonly isOwn: boolean;
  readonly callbacks: Callbacks;
}

export interface CastState {
  readonly members: readonly Member[];
  readonly names: readonly (string | undefined)[];
  readonly nextId: number;
}

export const nameOf = (thing: Thing): string | undefined => thing.name ?? repeatedNames.get(thing);

/** All that a script has added or met, in that order. */
export class Cast {
  readonly members = new Map<number, Member>();
  nextId = 1;
  private readonly byThing = new Map<Thing, Member>();
  /** By name, those that repeat it. */
  private readonly waiting = new Map<string, Set<Thing>>();
  private ownCount = 0;

  constructor(
    private readonly world: World,
    private readonly stack: Stack,
  ) {}

  find(thing: Thing): Member | undefined {
    return this.byThing.get(thing);
  }

  meet<T extends Thing>(thing: T): Member<T> {
    return (this.byThing.get(thing) ?? this.enlist({ id: this.nextId++, thing, isOwn: false, callbacks: {} })) as Member<T>;
  }

  get isFull(): boolean {
    if (this.ownCount >= luaLimits.objects) this.tidy();
    return this.ownCount >= luaLimits.objects;
  }

  adopt<T extends Thing>(thing: T, name: string | undefined, callbacks: Callbacks = {}): Member<T> {
    const member = { id: this.nextId++, thing, isOwn: true, callbacks };
    this.enlist(member);
    if (name !== undefined) this.claim(thing, name);
    return member;
  }

  remove(member: Member): void {
    const { name } = member.thing;
    this.world.remove(member.thing);
    this.forget(member);
    if (name !== undefined) this.promote(name);
  }

  /** Removes what the script has added from the id `first` on. It leaves Lua alone, which may have been halted. */
  withdraw(first: number): void {
    // Last first, so that the host's things keep their places in the world's lists.
    for (const { id, isOwn, thing } of [...this.members.values()].reverse()) if (isOwn && id >= first) this.world.remove(thing);
  }

  /** Catches up with what the host has removed. */
  tidy(): void {
    for (const member of this.members.values()) if (member.thing.removed) this.forget(member);
    for (const name of this.waiting.keys()) this.promote(name);
  }

  save(): CastState {
    const members = [...this.members.values()];
    return { members, names: members.map(({ thing }) => (thing.name === undefined ? repeatedNames.get(thing) : undefined)), nextId: this.nextId };
  }

  restore({ members, names, nextId }: CastState): void {
    for (const map of [this.members, this.byThing, this.waiting]) map.clear();
    this.ownCount = 0;
    this.nextId = nextId;
    members.forEach((member, i) => {
      const name = names[i];
      this.enlist(member);
      if (name !== undefined && !member.thing.removed && member.thing.name === undefined) this.claim(member.thing, name);
    });
  }

  private enlist(member: Member): Member {
    this.members.set(member.id, member);
    this.byThing.set(member.thing, member);
    if (member.isOwn) this.ownCount++;
    return member;
  }

  private forget(member: Member): void {
    if (!this.members.delete(member.id)) return;
    this.byThing.delete(member.thing);
    if (member.isOwn) this.ownCount--;
    this.waiting.get(repeatedNames.get(member.thing) ?? '')?.delete(member.thing);
    for (const list of Object.values(member.callbacks)) for (const { reference } of list) this.stack.release(reference);
  }

  private claim(thing: Thing, name: string): void {
    this.promote(name);
    if (!this.world.find(name)) {
      thing.name = name;
      return;
    }
    repeatedNames.set(thing, name);
    this.waiting.set(name, (this.waiting.get(name) ?? new Set<Thing>()).add(thing));
  }

  /** Passes a name that has come free to the first that waits for it. */
  private promote(name: string): void {
    const queue = this.waiting.get(name);
    if (!queue) return;
    for (const thing of queue) {
      if (this.world.find(name)) break;
      queue.delete(thing);
      if (!thing.removed && thing.name === undefined) thing.name = name;
    }
    if (queue.size === 0) this.waiting.delete(name);
  }
}
