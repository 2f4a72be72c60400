// What a description does not say of surfaces and ropes.
import { NONE } from '../../bridge/kernel';
import { impossible } from '../../bridge/state/tables';
import type { Core } from '../../world/core';
import type { ParticleEntry } from '../../world/particles/entry';
import type { SurfaceEntry } from '../../world/surfaces/entry';
import { Mesh } from '../../world/surfaces/mesh';
import type { Fields } from './fields';

type DeformableFields = Pick<Fields, 'surfaces' | 'ropes'>;

const finiteOrZero = (value: number): number => (value < Infinity ? value : 0);

/** Whether a description that gives a number after a division and a product may have made the second of the first. */
const roundsTo = (stored: number, described: number): boolean => stored === described || Math.abs(stored / described - 1) < 1e-12;

export function deformablesToFields({ surfaces, ropes }: Core): DeformableFields {
  return {
    surfaces: surfaces.entries.map(({ id, vertices, look, fields, skin }) => {
      const timeline = skin?.timeline.save();
      const places = new Map(vertices.map((particle, vertex) => [particle, vertex]));
      return {
        id,
        vertices: look.particles.map((particle) => places.get(particle) as number),
        shearCompliance: finiteOrZero(fields.shearCompliance),
        timeline: timeline && { ...timeline, poses: Array.from(timeline.poses) },
      };
    }),
    ropes: ropes.entries.map(({ id, flexibility, flexibleLength, reel }) => {
      const { seconds, steady } = reel.save();
      return { id, flexibility: finiteOrZero(flexibility), flexibleLength, seconds, steady };
    }),
  };
}

/** Makes the surfaces and ropes of a twin like the stored ones. Their ids, and the kernel's cooked data, are left for later. */
export function matchDeformables({ surfaces, ropes }: Core, fields: DeformableFields): void {
  surfaces.entries.forEach((surface, i) => {
    const { vertices, shearCompliance, timeline } = fields.surfaces[i];
    renumberVertices(surface, vertices);
    if (timeline?.poses.length !== surface.skin?.timeline.size) throw impossible('poses that are not those of their skin', i);
    if (timeline) surface.skin?.timeline.load(timeline);
    if (roundsTo(shearCompliance, surface.fields.shearCompliance)) surface.fields.shearCompliance = shearCompliance;
  });
  // Whether a plain rope has a deformable was settled by the length that it once had.
  ropes.entries.forEach((rope, i) => fields.ropes[i].id === NONE && rope.cut());
  ropes.entries.forEach((rope, i) => {
    const { id, flexibility, flexibleLength, seconds, steady } = fields.ropes[i];
    const given = rope.flexibility < Infinity ? flexibility : Infinity;
    if (roundsTo(given / flexibleLength, rope.fields.bendCompliance)) {
      Object.assign(rope, { flexibility: given, flexibleLength });
      rope.fields.bendCompliance = given / flexibleLength;
    }
    rope.reel.load({ ...rope.reel.save(), seconds, steady });
    if (id !== NONE && rope.id === NONE && rope.vertices.every(({ deformable }) => !deformable)) rope.cook();
    if ((id === NONE) !== (rope.id === NONE)) throw impossible('a rope that is of another kind in its description', i);
  });
}

/** A tear adds its vertices last, wherever they are drawn. `numbers` has the vertex of each drawn one. */
function renumberVertices(surface: SurfaceEntry, numbers: readonly number[]): void {
  const { look, triangles } = surface;
  const vertices: ParticleEntry[] = [];
  const fits = (vertex: number, drawn: number): boolean => {
    const particle = look.particles[drawn];
    return vertex < numbers.length && ((vertices[vertex] ??= particle) === particle || (particle.isRemoved && vertices[vertex].isRemoved));
  };
  const isWhole =
    numbers.length === look.particles.length && numbers.every(fits) && new Set(vertices).size === vertices.length && !vertices.includes(undefined as never);
  if (!isWhole) throw impossible('vertices that are not those of their surface', surface.index);
  const renumbered: number[] = [];
  look.particles.forEach((particle, drawn) => (renumbered[particle.vertex] = numbers[drawn]));
  const rest = vertices.flatMap(({ vertex }) => triangles.rest.slice(3 * vertex, 3 * vertex + 3));
  const corners = look.indices.map((drawn) => numbers[drawn]);
  triangles.load({ ...new Mesh(corners, rest).save(), isCut: triangles.isCut });
  surface.tets = surface.tets.map((vertex) => renumbered[vertex]);
  surface.skin?.rebind(vertices.map(({ vertex }) => vertex));
  surface.vertices = vertices;
  look.particles = numbers.map((vertex) => vertices[vertex]);
  vertices.forEach((particle, vertex) => (particle.vertex = vertex));
  surface.topologyChanged();
}
