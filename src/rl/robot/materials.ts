// A model's options for joint space. Geoms that touch alike share a material, and one that is in a <pair> has its own.
import type { ContactMaterialOptions, JointSpaceOptions } from '../../index';
import { ZERO } from '../../math/vec3';
import { compose } from '../frames';
import { centreOf } from '../inertia';
import type { GeomModel, Model } from '../mjcf/model';
import type { Weld } from './welds';

/** The material of shapes that touch nothing. */
export const IDLE_MATERIAL = 0;

export function findMaterials({ settings, pairs }: Model, welds: readonly Weld[]): { jointSpace: JointSpaceOptions; indices: Map<GeomModel, number> } {
  const materials: ContactMaterialOptions[] = [{}];
  const [known, indices] = [new Map<string, number>(), new Map<GeomModel, number>()];
  const paired = new Set(pairs.flatMap(({ geoms }) => geoms));
  for (const { root, members } of welds) {
    const parts = members.map(({ model: { inertial }, frame }) => ({ ...inertial, ...compose(frame, inertial) }));
    const centre = centreOf(parts);
    members.forEach(({ model }, i) => {
      // MuJoCo weighs a contact at the centre of the <body> that has the geom, even if that is fixed to another.
      const center = (root.joints.length > 0 && members.length > 1 ? parts[i].position.sub(centre) : ZERO).toArray();
      for (const geom of model.geoms.filter((geom) => paired.has(geom) || (geom.contype | geom.conaffinity) !== 0)) {
        const material = { ...geom.material, center };
        const key = paired.has(geom) ? String(materials.length) : JSON.stringify(material);
        if (!known.has(key)) known.set(key, materials.push(material) - 1);
        indices.set(geom, known.get(key) as number);
      }
    });
  }
  const { integrator, cone, impratio } = settings;
  const laws = pairs.map(({ geoms, law }) => ({ ...law, materials: geoms.map((geom) => indices.get(geom) as number) }));
  return { jointSpace: { integrator, cone, impratio, materials, pairs: laws }, indices };
}
