// Adds the body of a weld to the world.
import { type Body, type BodyOptions, limits, type ShapeOptions, type World } from '../../index';
import { type Frame, compose } from '../frames';
import { centreOf, massOf, tensorOf } from '../inertia';
import { MjcfError, type Warnings } from '../mjcf/error';
import type { Filters } from './layers';
import { IDLE_MATERIAL } from './materials';
import type { Weld } from './welds';

/** Every body needs a shape. Nothing touches this one. */
export const MARKER: ShapeOptions = { shape: { type: 'sphere', radius: 0.01 }, layer: 0, mask: 0, material: IDLE_MATERIAL };

function massOptionsOf({ root, members }: Weld, warnings: Warnings): BodyOptions {
  const parts = members.map(({ model: { inertial }, frame }) => ({ ...inertial, ...compose(frame, inertial) }));
  const [mass, centerOfMass] = [massOf(parts), centreOf(parts)];
  const [u, v, w] = tensorOf(parts, centerOfMass);
  if (mass === 0 || Math.min(u.x, v.y, w.z) <= 0) {
    throw new MjcfError(root.place, 'a body with joints needs a mass and an inertia above 0. Give it a geom or an <inertial>.');
  }
  if (mass < limits.leastMass) warnings.add(root.place, `this body gets the least mass that a world allows, ${limits.leastMass} kg.`);
  const heavy = members.filter(({ model }) => model.inertial.mass > 0).map(({ model }) => model);
  // So that equal scales have exactly their own mean.
  const [{ gravityScale: first }] = heavy;
  return {
    mass: Math.max(mass, limits.leastMass),
    centerOfMass,
    inertia: [u.x, v.y, w.z],
    inertiaProducts: [u.y, v.z, w.x],
    gravityScale: heavy.reduce((mean, { inertial, gravityScale }) => mean + ((gravityScale - first) * inertial.mass) / mass, first),
  };
}

export function addWeld(world: World, weld: Weld, pose: Frame, filters: Filters, warnings: Warnings): Body {
  const { root, members, parent } = weld;
  const geoms = members.flatMap(({ model, frame }) => model.geoms.map((geom) => ({ geom, frame })));
  const plane = parent && geoms.find(({ geom }) => geom.shape?.type === 'plane');
  if (plane) throw new MjcfError(plane.geom.place, 'a plane must be fixed to the world.');
  const field = parent && !root.isMocap && geoms.find(({ geom }) => geom.shape?.type === 'heightfield');
  if (field) throw new MjcfError(field.geom.place, 'a height field that collides is not supported on a body with joints.');
  const shapes = geoms.flatMap(({ geom, frame }): ShapeOptions[] =>
    geom.shape
      ? [{ shape: geom.shape, ...compose(frame, geom), friction: geom.friction, slick: geom.material.condim === 1 || undefined, ...filters.of(geom) }]
      : [],
  );
  return world.addBody({
    ...(!parent ? { type: 'static' } : root.isMocap ? { type: 'kinematic' } : massOptionsOf(weld, warnings)),
    ...pose,
    shapes: shapes.length > 0 ? shapes : [MARKER],
    name: root.name || undefined,
    color: geoms.find(({ geom }) => geom.color !== undefined)?.geom.color,
  });
}
