import { type Check, flag, oneOf, wholeBetween, wrongType } from '../input/checks';
import { limits } from '../input/limits';
import { bendCompliance } from '../input/meshes';
import { readOptions, required } from '../input/options';
import { breakForce, compliance, mass, size } from '../input/quantities';
import { Vec3, type Vec3Like, ZERO } from '../math/vec3';
import { point } from '../math/vectors';
import { type Assembly, Body, Particle, type Rope, type RopeMaterialOptions, type World } from '../world';
import { DOWN, hangBetween, layBetween } from './catenary';
import { assemble, assertRoom, assertWorld, BUILDER_OPTIONS, type BuilderOptions, forward, massesAlong } from './parts';

/** A point of a body, to tie a chain to. */
export interface BodyAnchor {
  /** What holds it. */
  body: Body;
  /** In that body's frame, in metres. Default: (0, 0, 0). */
  anchor?: Vec3Like;
}

/** The options of {@link chain}. The defaults make the chain of the {@link sandbox}. */
export interface ChainOptions extends BuilderOptions, RopeMaterialOptions {
  /** Where the first particle is, in metres, or what it is tied to. Default: (-3, 13, 0). */
  from?: Vec3Like | Particle | BodyAnchor;
  /** Where the last particle is, or what it is tied to. Default: `length` metres along x from the first, or 9.5. */
  to?: Vec3Like | Particle | BodyAnchor;
  /** The number of particles, at least 2. Default: 20. */
  count?: number;
  /** At rest, in metres. More than the distance makes it sag. Default: the distance. */
  length?: number;
  /** Of each particle, in metres. Default: 0.4 of a link, and at most 0.2. */
  radius?: number;
  /** Of the whole chain, in kilograms. Default: 20. */
  mass?: number;
  /** Which ends are pinned. Default: `'first'`, or `'none'` if either end is tied. */
  pinned?: 'first' | 'last' | 'both' | 'none';
  /** Of the whole chain, in metres per newton. Default: 0, which does not stretch. */
  compliance?: number;
  /** Whether the links resist stretching only, like string. Default: false. */
  slack?: boolean;
  /** Newtons at which a link breaks. Default: `Infinity`. */
  breakForce?: number;
  /** Whether it collides with itself. Default: false. */
  selfCollision?: boolean;
}

/** A rope. Its particles and its links are listed from first to last, and then come the ties at its ends. */
export interface Chain extends Assembly {
  /** The particle at `from`. */
  readonly first: Particle;
  /** The particle at `to`. */
  readonly last: Particle;
  /** At rest, in metres. Writing it reels at the first end, as {@link Rope.length} describes. */
  length: number;
  /** Radians per newton-metre, of the whole rope. */
  bendCompliance: number;
  /** Whether the segments between its particles collide too. */
  solid: boolean;
}

interface End {
  position: Vec3;
  holder?: Particle | Body;
  anchor?: Vec3;
}

const DEFAULT_START = new Vec3(-3, 13, 0);
const DEFAULT_LENGTH = 9.5;
const DEFAULT_COUNT = 20;
const DEFAULT_MASS = 20;
/** Shorter than the distance by this share is rounding. */
const TAUT = 1e-9;

const body: Check<Body> = (value, call, field) => {
  if (!(value instanceof Body)) throw wrongType(call, field, 'a Body', value);
  return value;
};

const end: Check<End> = (value, call, field) => {
  if (value instanceof Particle) return { position: alive(value, call, field).position, holder: value };
  const isBody = value instanceof Body;
  if (!isBody && !(typeof value === 'object' && value !== null && 'body' in value)) return { position: point(value, call, field) };
  const given = readOptions({ body, anchor: point }, isBody ? { body: value } : value, call, field);
  const holder = alive(required(given.body, call, `${field}.body`), call, `${field}.body`);
  return { position: holder.localToWorld(given.anchor ?? ZERO), holder, anchor: given.anchor };
};

function alive<T extends Particle | Body>(holder: T, call: string, field: string): T {
  if (holder.removed) throw new RangeError(`${call}: ${field} is a ${holder[Symbol.toStringTag]} that was removed.`);
  return holder;
}

const CHAIN_OPTIONS = {
  ...BUILDER_OPTIONS,
  from: end,
  to: end,
  count: wholeBetween(2, limits.particles),
  length: size,
  radius: size,
  mass,
  pinned: oneOf('first', 'last', 'both', 'none'),
  compliance,
  slack: flag,
  breakForce,
  bendCompliance,
  solid: flag,
  selfCollision: flag,
};

/** Builds a rope: particles in a row, joined by constraints. It does not stretch under any load, unless it is given compliance. */
export function chain(world: World, options?: ChainOptions): Chain {
  assertWorld(world, 'chain');
  const {
    from,
    to,
    count = DEFAULT_COUNT,
    length: wanted,
    radius,
    mass,
    pinned,
    compliance = 0,
    slack,
    breakForce,
    bendCompliance = Infinity,
    solid,
    selfCollision = false,
    name,
    userData,
    ...material
  } = readOptions(CHAIN_OPTIONS, options, 'chain');
  const start = from ?? { position: DEFAULT_START };
  const finish = to ?? { position: start.position.add([wanted ?? DEFAULT_LENGTH, 0, 0]) };
  const pins = pinned ?? (start.holder || finish.holder ? 'none' : 'first');
  const isPinned = [pins === 'first' || pins === 'both', pins === 'last' || pins === 'both'];
  const length = wanted ?? start.position.distanceTo(finish.position);
  if (length < limits.leastSize) throw new RangeError('chain: from and to must be apart, got one point. For a loop that hangs from it, give a length.');
  const links = count - 1;
  const each = { ...material, radius: radius ?? Math.max(limits.leastSize, Math.min(0.2, (0.4 * length) / links)) };
  const massAt = massesAlong([count], mass ?? DEFAULT_MASS, bendCompliance < Infinity, 'chain');
  assertRoom(world, 'chain', count, links + 2);
  const positions = layOut(world, [start, finish], isPinned, links, length, compliance);

  return assemble(world, 'chain', { kind: 'chain', selfCollision, name, userData }, (assembly) => {
    const particles = positions.map((position, i) =>
      world.addParticle({ ...each, position, mass: massAt(i), pinned: (i === 0 && isPinned[0]) || (i === links && isPinned[1]) }),
    );
    const link = { restLength: length / links, compliance: compliance / links, slack, breakForce, collide: !selfCollision };
    for (let i = 0; i < links; i++) world.addConstraint(particles[i], particles[i + 1], link);
    tie(world, start, particles, link.restLength);
    tie(world, finish, [...particles].reverse(), link.restLength);
    assembly.label('first', particles[0]);
    assembly.label('last', particles[links]);
    return chainOf(particles[0], particles[links], world.addRope({ particles, bendCompliance, solid }));
  });
}

export function chainOf(first: Particle, last: Particle, rope: Rope): Omit<Chain, keyof Assembly> {
  const ends = {
    get first(): Particle {
      return first;
    },
    get last(): Particle {
      return last;
    },
  };
  return forward(ends, rope, ['length', 'bendCompliance', 'solid']);
}

function layOut(world: World, ends: End[], isPinned: boolean[], links: number, length: number, compliance: number): Vec3[] {
  const [from, to] = ends.map(({ position }) => position);
  const distance = from.distanceTo(to);
  if (length > distance * (1 + TAUT) && links > 1) return hangBetween(from, to, world.gravity.equals(ZERO) ? DOWN : world.gravity.normalize(), links, length);
  if (length >= distance * (1 - TAUT)) return layBetween(from, to, links);
  const isHeld = ends.map(({ holder }, i) => isPinned[i] || holder !== undefined);
  if (!isHeld[1]) return layBetween(from, from.lerp(to, length / distance), links);
  if (!isHeld[0]) return layBetween(to.lerp(from, length / distance), to, links);
  const isFixed = ends.map(({ holder }, i) => isPinned[i] || (holder instanceof Particle ? holder.pinned : holder?.type === 'static'));
  if (compliance > 0 || !isFixed[0] || !isFixed[1]) return layBetween(from, to, links);
  throw new RangeError(
    `chain: length must be at least the distance between its fixed ends, ${distance}, got ${length}. To stretch a chain, give it compliance.`,
  );
}

/** `particles` start at the tied end. Those that the holder can reach from there pass through it, or the tie would fight the contact. */
function tie(world: World, { holder, anchor, position }: End, particles: Particle[], spacing: number): void {
  if (!holder) return;
  world.addConstraint(holder, particles[0], { restLength: 0, anchorA: anchor, collide: false });
  const depth = holder instanceof Particle ? holder.radius : -holder.distanceTo(position);
  const isInside = (particle: Particle): boolean => holder instanceof Body && holder.distanceTo(particle.position) < 0;
  for (let i = 1; i < particles.length && (i * spacing < depth + particles[i].radius || isInside(particles[i])); i++)
    world.setCollision(holder, particles[i], false);
  if (!(holder instanceof Particle)) return;
  // A vertex of cloth keeps its neighbours within the end's reach.
  for (const other of world.overlap({ type: 'sphere', radius: particles[0].radius }, position))
    if (other instanceof Particle && other !== holder && !particles.includes(other)) world.setCollision(other, particles[0], false);
}
