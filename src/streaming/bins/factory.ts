import { Assembly, Body, Particle, type Thing, type World } from '../../index';
import { wrongType } from '../../input/checks';
import { type Context, isThenable } from './context';
import { Member } from './proxy';
import { partsOf } from './parts';
import type { Registry } from './registry';
import type { StreamedObject } from './types';

const NONE: readonly never[] = [];

const compoundsOf = (world: World): (readonly Thing[])[] => [world.constraints, world.joints, world.assemblies, world.surfaces, world.ropes, world.vehicles];

function added<T>(before: readonly T[], after: readonly T[]): readonly T[] {
  if (before === after) return NONE;
  // Things are added at the end, so the old ones are in place unless one was removed.
  if (before.at(-1) === after[before.length - 1]) return after.slice(before.length);
  const known = new Set(before);
  return after.filter((thing) => !known.has(thing));
}

export function isIn(world: World, object: StreamedObject): boolean {
  const list = object instanceof Body ? world.bodies : object instanceof Particle ? world.particles : world.assemblies;
  return list[object.index] === object;
}

/** Calls `create`, checks what it returns, and undoes a call that fails. */
export class Factory<Id> {
  /**
   * The world copies a list whenever it is read after a change. So the two long ones are read once for a run of calls,
   * and the next places in them are counted on from there.
   */
  private counts: { bodies: readonly Body[]; particles: readonly Particle[]; nextBody: number; nextParticle: number } | null = null;
  /** Until one result has been found in the world, an index that is as expected may be chance. */
  private isProven = false;

  constructor(
    private readonly context: Context<Id>,
    private readonly registry: Registry<Id>,
  ) {}

  /** Before anything else may edit the world. */
  endRun(): void {
    this.counts = null;
  }

  /** If it throws, the world is as it was. The member must be added before the next call. */
  make(id: Id): Member<Id> {
    const { world, settings } = this.context;
    const { bodies, particles } = (this.counts ??= this.count());
    const before = compoundsOf(world);
    try {
      const object = this.check(settings.store.create(id, world));
      const connections = [...added(before[0], world.constraints), ...added(before[1], world.joints)];
      return new Member(id, object, connections.length > 0 ? (connections as Member['ownConnections']) : NONE);
    } catch (error) {
      this.endRun();
      if (world.disposed) throw error;
      const loose = [...added(bodies, world.bodies), ...added(particles, world.particles)].filter(
        (part) => !this.registry.isMember(this.registry.owners.get(part)),
      );
      const made = [...compoundsOf(world).flatMap((list, i) => added(before[i], list)), ...loose];
      for (const thing of made) this.context.events.deferErrors(() => world.remove(thing));
      throw error;
    }
  }

  private count(): NonNullable<typeof this.counts> {
    const { bodies, particles } = this.context.world;
    return { bodies, particles, nextBody: bodies.length, nextParticle: particles.length };
  }

  private check(object: unknown): StreamedObject {
    if (!(object instanceof Body || object instanceof Particle || object instanceof Assembly)) {
      // Its outcome is of no use, and would otherwise be an unhandled rejection.
      if (isThenable(object)) object.then(undefined, () => undefined);
      const advice = isThenable(object) ? 'Fetch what it needs in list, which may be async.' : undefined;
      throw wrongType('store.create', 'the result', 'a Body, a Particle or an Assembly', object, advice);
    }
    if (object.removed) throw new RangeError('store.create: the result was removed.');
    if (partsOf(object).some((part) => this.registry.isMember(this.registry.owners.get(part)))) {
      throw new RangeError('store.create: the result already belongs to another id.');
    }
    const counts = this.isProven ? this.counts : null;
    if (counts && object instanceof Body && object.index === counts.nextBody++) return object;
    if (counts && object instanceof Particle && object.index === counts.nextParticle++) return object;
    this.endRun();
    if (!isIn(this.context.world, object)) throw new RangeError('store.create: the result is in another world. Add it to the one that create is given.');
    this.isProven = true;
    return object;
  }
}
