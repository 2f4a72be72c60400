// The mass of a body: from its <inertial> or its geoms, and then as the <compiler> bounds and scales it.
import { Vec3 } from '../../math/vec3';
import { type Inertial, massOf, principalAxesOf } from '../inertia';
import type { Attributes } from './attributes';
import { MjcfError } from './error';
import type { BodyModel } from './model';
import { readPose } from './poses';
import type { Settings } from './settings';
import { ORIENTATIONS } from './vocabulary';

/** As in MuJoCo, a <frame> round it does not move it. */
export function readInertial(attributes: Attributes, settings: Settings): Inertial {
  for (const name of ['pos', 'mass']) if (!attributes.has(name)) attributes.fail(`<inertial> needs a ${name}.`);
  const own = { ...readPose(attributes, settings), mass: attributes.number('mass', 0, 0), moments: attributes.vector('diaginertia') };
  if (attributes.has('fullinertia')) {
    const other = [...ORIENTATIONS, 'diaginertia'].find((name) => attributes.has(name));
    if (other) attributes.fail(`<inertial> has both fullinertia and ${other}. Give one.`);
    const [xx, yy, zz, xy, xz, yz] = attributes.finite('fullinertia', [0, 0, 0, 0, 0, 0]);
    Object.assign(own, principalAxesOf([new Vec3(xx, xy, xz), new Vec3(xy, yy, yz), new Vec3(xz, yz, zz)]));
  }
  if (Math.min(...own.moments.toArray()) < 0) attributes.fail('this inertia has a moment below 0.');
  return own;
}

function bounded({ place, inertial }: BodyModel, { leastMass, leastMoment, balancesInertia }: Settings): Inertial {
  const moments = inertial.moments.toArray().map((moment) => Math.max(moment, leastMoment));
  const sum = moments[0] + moments[1] + moments[2];
  const isReal = 2 * Math.max(...moments) <= sum * (1 + 1e-9);
  if (!isReal && !balancesInertia)
    throw new MjcfError(place, 'no real body has this inertia: one moment is more than the other two. balanceinertia would even them out.');
  return { ...inertial, mass: Math.max(inertial.mass, leastMass), moments: Vec3.from(isReal ? moments : moments.map(() => sum / 3)) };
}

export function settleMasses(bodies: readonly BodyModel[], settings: Settings): void {
  for (const body of bodies) body.inertial = bounded(body, settings);
  const total = massOf(bodies.map(({ inertial }) => inertial));
  const scale = settings.totalMass > 0 && total > 0 ? settings.totalMass / total : 1;
  for (const body of bodies) body.inertial = { ...body.inertial, mass: body.inertial.mass * scale, moments: body.inertial.moments.scale(scale) };
}
