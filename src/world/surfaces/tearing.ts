// A link that passes the strength of its cloth splits the vertex at one of its ends: the triangles on the link's side
// go to a new particle (Müller et al., "Position Based Dynamics", 2007, section 4.5). No triangle is lost.
import { NodeFlag } from '../../bridge/kernel';
import { limits } from '../../input/limits';
import { normalAt, pointOf } from '../../math/triangles';
import type { ConstraintEntry } from '../constraints/entry';
import { copyConstraint, copyParticle } from '../copies';
import type { ParticleEntry } from '../particles/entry';
import type { SurfaceEntry } from './entry';
import type { Mesh } from './mesh';
import { chooseTears, endsOf, threadsAt } from './overloads';

/** The least share of a vertex's mass that either part keeps. */
const LEAST_SHARE = 0.2;

/** `links` are the overloaded ones, worst first. Returns whether any tore. */
export function tear(surface: SurfaceEntry, links: ConstraintEntry[]): boolean {
  const { triangles } = surface;
  // One split relieves the links round it, so they wait for the next tick.
  const relieved = new Set<number>();
  for (const link of chooseTears(surface, links)) {
    const ends = endsOf(link);
    if (link.isRemoved || ends.some((vertex) => relieved.has(vertex))) continue;
    // A tear runs on from its tip, where a vertex has more neighbours than triangles.
    const [vertex, moved] = ends
      .map((end, side): [number, number[]] => [end, sideOf(triangles, end, ends[1 - side])])
      .filter(([end, corners]) => corners.length > 0 && corners.length < triangles.fanOf(end).length)
      .sort(([a], [b]) => openness(triangles, b) - openness(triangles, a))[0] ?? [0, []];
    const neighbours = neighboursOf(triangles, triangles.fanOf(vertex));
    if (moved.length === 0 || !split(surface, vertex, moved)) continue;
    for (const neighbour of neighbours) {
      relieved.add(neighbour);
      const [part, ...others] = piecesOf(triangles, neighbour);
      if (others.length > 0 && !surface.vertices[neighbour].isRemoved) split(surface, neighbour, part);
    }
    relieved.add(vertex).add(surface.vertices.length - 1);
  }
  return relieved.size > 0;
}

const neighboursOf = (mesh: Mesh, corners: number[]): Set<number> => new Set(corners.flatMap((corner) => mesh.facing(corner)));

const openness = (mesh: Mesh, vertex: number): number => neighboursOf(mesh, mesh.fanOf(vertex)).size - mesh.fanOf(vertex).length;

/** The corners of a vertex whose triangles lie toward another at rest. */
function sideOf(mesh: Mesh, vertex: number, toward: number): number[] {
  const origin = pointOf(mesh.rest, vertex);
  const direction = pointOf(mesh.rest, toward).sub(origin);
  const lead = (other: number): number => pointOf(mesh.rest, other).sub(origin).normalize().dot(direction);
  return mesh.fanOf(vertex).filter((corner) => mesh.facing(corner).reduce((sum, other) => sum + lead(other), 0) > 0);
}

/** The corners of a vertex, in sets that share no side. Cloth does not hang by a point, so those part too. */
function piecesOf(mesh: Mesh, vertex: number): number[][] {
  const left = new Set(mesh.fanOf(vertex));
  const pieces = [];
  for (const first of left) {
    const piece = [first];
    left.delete(first);
    for (const corner of piece)
      for (const other of mesh.facing(corner)) for (const next of left) if (mesh.facing(next).includes(other) && left.delete(next)) piece.push(next);
    pieces.push(piece);
  }
  return pieces;
}

/** Returns false if the world has no room for that. */
function split(surface: SurfaceEntry, vertex: number, moved: number[]): boolean {
  const { core, triangles, vertices } = surface;
  const particle = vertices[vertex];
  const { mass } = particle.handle;
  const links = threadsAt(particle);
  const isFull = core.particles.count >= limits.particles || core.constraints.count + links.length > limits.constraints;
  if (isFull || mass * LEAST_SHARE < 1.01 * limits.leastMass) return false;
  const fan = triangles.fanOf(vertex);
  const kept = fan.filter((corner) => !moved.includes(corner));
  const areaOf = (corners: number[]): number => corners.reduce((sum, corner) => sum + normalAt(triangles.rest, triangles.corners, corner).length(), 1e-300);
  const share = Math.min(Math.max(areaOf(moved) / areaOf(fan), LEAST_SHARE), 1 - LEAST_SHARE);
  surface.loseVertex();
  const twin = copyParticle(particle, particle.position, mass * share);
  particle.handle.mass = mass - mass * share;
  core.kernel.traits.setVector(twin.id, 'previousX', particle.handle.previousPosition);
  twin.deformable = surface;
  twin.vertex = vertices.push(twin) - 1;
  const [going, staying] = [moved, kept].map((corners) => neighboursOf(triangles, corners));
  // A link across two triangles, such as a grid's second diagonal, must not span the tear.
  const near = [vertex, ...going].flatMap((end) => threadsAt(vertices[end]));
  const spans = new Set(near.filter((link) => triangles.cornersBetween(...endsOf(link)).length === 0 && isAcross(triangles, ...endsOf(link))));
  triangles.split(vertex, moved);
  surface.skin?.split(vertex);
  redraw(surface, twin, moved, kept);
  for (const link of links) {
    const far = (link.a === particle ? link.b : link.a) as ParticleEntry;
    const isSide = going.has(far.vertex) || staying.has(far.vertex);
    if (isSide && going.has(far.vertex) && staying.has(far.vertex)) copyThread(link, twin, far);
    else if (isSide ? going.has(far.vertex) : isAcross(triangles, twin.vertex, far.vertex)) link.moveEnd(particle, twin);
  }
  for (const link of spans) if (!isAcross(triangles, ...endsOf(link))) link.remove();
  return true;
}

/** The copy is as stretched as its source. That is no edit, after which the whole cloth would be projected. */
function copyThread(link: ConstraintEntry, twin: ParticleEntry, far: ParticleEntry): void {
  const { nodes } = link.core.kernel;
  const wasDisplaced = nodes.hasFlag(far.id, NodeFlag.Displaced);
  copyConstraint(link, twin, far);
  nodes.setFlag(far.id, NodeFlag.Displaced, wasDisplaced);
  nodes.setFlag(twin.id, NodeFlag.Displaced, false);
}

/** Whether two vertices face each other over a side that their triangles share. */
function isAcross(mesh: Mesh, a: number, b: number): boolean {
  const sides = mesh.fanOf(b).map((corner) => mesh.facing(corner));
  return mesh.fanOf(a).some((corner) => sides.some((side) => mesh.facing(corner).every((vertex) => side.includes(vertex))));
}

/** The moved corners get drawn vertices of their own, with the same uvs. */
function redraw({ look: { particles, indices, uvs } }: SurfaceEntry, twin: ParticleEntry, moved: number[], kept: number[]): void {
  const copies = new Map<number, number>();
  for (const corner of moved) {
    const drawn = indices[corner];
    const isShared = kept.some((other) => indices[other] === drawn);
    const copy = copies.get(drawn) ?? (isShared ? particles.length : drawn);
    if (copy === particles.length) uvs.push(...uvs.slice(2 * drawn, 2 * drawn + 2));
    copies.set(drawn, copy);
    particles[copy] = twin;
    indices[corner] = copy;
  }
}
