// Finds what a script cannot hold, so that none of it is dropped in silence.
import { type Body, type BodyOptions, World } from '../../index';
import { describe } from '../../input/checks';
import { exemptPairs, hasColliders } from '../../inside';
import { luaLimits } from '../limits';

const WORLD_SETTINGS = [
  'ground',
  'fixedDt',
  'maxTicks',
  'substeps',
  'iterations',
  'damping',
  'sleep',
  'wind',
  'frictionMix',
  'contactTime',
  'jointSpace',
  'impactSpeed',
] as const;
const BODY_SETTINGS = ['damping', 'angularDamping', 'gravityScale', 'layer', 'mask', 'group', 'enabled', 'lockTranslation', 'lockRotation'] as const;
const SURFACE_SETTINGS = ['rollingResistance', 'surfaceVelocity', 'oneWay', 'fluid'] as const;
const THINGS = ['bodies', 'constraints', 'joints'] as const;
const OTHER_THINGS = ['particles', 'couplings', 'assemblies'] as const;

export const refusal = (what: string): TypeError => new TypeError(`exportLua: a script cannot hold ${what}. A scene file can: use saveScene.`);

export const called = (body: Body): string => (body.name === undefined ? `bodies[${body.index}]` : `the body ${describe(body.name)}`);

const differs = (a: unknown, b: unknown): boolean => JSON.stringify(a) !== JSON.stringify(b);

/** Its shapes but for the solids, which may be vast, and the user's data, which may be anything. */
const placesOf = (body: Body): unknown => body.shapes.map((placed) => ({ ...placed, shape: undefined, userData: placed.userData !== undefined }));

/** `rebuild` gives the options with which a script would make a body, which is compared with the original in a scratch world. */
export function assertExportable(world: World, rebuild: (body: Body) => BodyOptions): void {
  const count = world.bodies.length + world.constraints.length + world.joints.length;
  if (count > luaLimits.objects) throw refusal(`more than ${luaLimits.objects} objects, and this world has ${count}`);
  for (const list of OTHER_THINGS) if (world[list].length > 0) throw refusal(`${list}, and this world has ${world[list].length}`);
  for (const list of THINGS) {
    for (const { name = '', userData, index } of world[list]) {
      if (userData !== undefined) throw refusal(`the userData of ${list}[${index}]`);
      if (name.length > luaLimits.nameLength) throw refusal(`the name of ${list}[${index}], which is longer than ${luaLimits.nameLength} characters`);
    }
  }
  for (const { type, motor, softness, frictionSoftness, index } of world.joints) {
    if (softness ?? frictionSoftness) throw refusal(`the softness of joints[${index}]`);
    if (type === 'generic') throw refusal(`a generic joint, such as joints[${index}]`);
    if (motor?.orientation) throw refusal(`the orientation of the motor of joints[${index}]`);
  }
  if (exemptPairs(world).length > 0) throw refusal('a pair that setCollision has parted');
  if (hasColliders(world)) throw new TypeError('exportLua: a script cannot hold a collider. Take it away first, with setCollider(a, b, null).');
  if (world.gravity.x !== 0 || world.gravity.z !== 0) throw refusal('gravity that is not along y');
  const scratch = new World();
  try {
    for (const key of WORLD_SETTINGS) if (differs(world[key], scratch[key])) throw refusal(`the world's ${key}`);
    for (const body of world.bodies) {
      const copy = scratch.addBody(rebuild(body));
      if (differs(placesOf(body), placesOf(copy)))
        throw refusal(`the shapes of ${called(body)}, since it has several, or one with a place, a name or a setting of its own`);
      for (const key of [...BODY_SETTINGS, ...SURFACE_SETTINGS, 'centerOfMass'] as const)
        if (differs(body[key], copy[key])) throw refusal(`the ${key} of ${called(body)}`);
      // A mass that came from a density rounds differently.
      for (const key of ['inertia', 'inertiaProducts'] as const) {
        if (!body[key].equals(copy[key], 1e-6 * copy.inertia.length())) throw refusal(`the ${key} of ${called(body)}`);
      }
      scratch.remove(copy);
    }
  } finally {
    scratch.dispose();
  }
}
