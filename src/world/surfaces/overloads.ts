// Chooses where overloaded cloth tears. The solver hands a pull down one thread to a pin, so the whole of that thread is stressed alike. Real cloth
// spreads the pull, and is most stressed where it is pulled. So a thread tears once, and at that end.
import { pointOf } from '../../math/triangles';
import type { Vec3 } from '../../math/vec3';
import type { ConstraintEntry } from '../constraints/entry';
import { ParticleEntry } from '../particles/entry';
import type { SurfaceEntry } from './entry';
import type { Mesh } from './mesh';

/** A pull enters a thread where the next link has less than this share of the stress. */
const DROP = 0.6;
/** A thread whose stress fades to this share of its worst with no such drop bears a load that is spread, such as its weight. */
const FADED = 0.5;
/** The tip of a rip concentrates stress about this much more than the solver shows. */
const TIP_FACTOR = 3;
/** The least cosine between two links of a thread. */
const ONWARD = 0.5;

/** For each link that has been followed, the worst of its thread. */
type Threads = Map<ConstraintEntry, ConstraintEntry>;

export const endsOf = ({ a, b }: ConstraintEntry): [number, number] => [(a as ParticleEntry).vertex, (b as ParticleEntry).vertex];

/** Newtons per metre. */
export const stressOf = ({ kernel: { call, links }, id }: ConstraintEntry): number => call.wholeTension(id) / links.get(id, 'width');

/** Its links to other vertices of its surface. */
export function threadsAt(particle: ParticleEntry): ConstraintEntry[] {
  const isVertex = (end: unknown): boolean => end instanceof ParticleEntry && end.deformable === particle.deformable;
  return particle.isRemoved ? [] : particle.ties.filter((tie): tie is ConstraintEntry => isVertex(tie.a) && isVertex(tie.b));
}

/** `overloaded` has the worst first. Returns the links that tear. */
export function chooseTears(surface: SurfaceEntry, overloaded: ConstraintEntry[]): ConstraintEntry[] {
  const running = overloaded.filter((link) => endsOf(link).some((end) => isTip(surface.triangles, end)));
  // A rip that is under way takes the load from the rest of the cloth.
  const least = running.length > 0 ? TIP_FACTOR * stressOf(running[0]) : 0;
  const relieved: Threads = new Map();
  const chosen = [...running];
  for (const worst of overloaded) {
    if (stressOf(worst) < least) break;
    if (relieved.has(worst)) continue;
    relieved.set(worst, worst);
    const [a, b] = endsOf(worst);
    const [first, last] = [follow(surface, worst, a, b, relieved), follow(surface, worst, b, a, relieved)];
    // The cloth's own weight adds to a pull on its way to the pin, so the end with less stress is the one that is pulled.
    const pulled = first && last && (stressOf(first) < stressOf(last) ? first : last);
    if (pulled !== null) chosen.push(pulled ?? worst);
  }
  return chosen;
}

/**
 * Follows a thread on from a link, beyond its vertex `end`, and adds it to `relieved`. Returns the last link before its stress drops.
 * That is undefined if the stress fades instead or the thread is a ring, and null if the thread joins one that already tears.
 */
function follow(surface: SurfaceEntry, worst: ConstraintEntry, start: number, end: number, relieved: Threads): ConstraintEntry | null | undefined {
  const { rest } = surface.triangles;
  const heading = (from: number, to: number): Vec3 => pointOf(rest, to).sub(pointOf(rest, from)).normalize();
  const farEnd = (link: ConstraintEntry): number => endsOf(link)[0] + endsOf(link)[1] - end;
  for (let last = worst; stressOf(last) >= FADED * stressOf(worst);) {
    const onward = threadsAt(surface.vertices[end]).filter((link) => heading(start, end).dot(heading(end, farEnd(link))) > ONWARD);
    const next = onward.sort((a, b) => stressOf(b) - stressOf(a)).at(0);
    if (!next || !(stressOf(next) >= DROP * stressOf(last))) return last;
    if (relieved.has(next)) return relieved.get(next) === worst ? undefined : null;
    relieved.set((last = next), worst);
    [start, end] = [end, farEnd(next)];
  }
  return undefined;
}

/** Whether a rip ends at a vertex: two of its neighbours were one. */
function isTip(mesh: Mesh, vertex: number): boolean {
  if (!mesh.isOpenAt(vertex)) return false;
  const places = [...new Set(mesh.fanOf(vertex).flatMap((corner) => mesh.facing(corner)))].map((neighbour) => pointOf(mesh.rest, neighbour));
  return places.some((place, i) => places.findIndex((other) => other.equals(place)) < i);
}
