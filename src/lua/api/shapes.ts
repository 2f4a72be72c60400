// Reads the table that describes a new shape. Keys that it does not know are the script's own.
import { type BodyOptions, limits, type MixOptions, type MixRule, type Shape } from '../../index';
import { between, type Check, outOfRange } from '../../input/checks';
import { coordinate, friction, MIX_RULES } from '../../input/quantities';
import { flip, quaternionOf } from '../scene/frame';
import { NO_MASS } from '../scene/mass';
import type { Fields } from '../vm/fields';
import { anyCase, status, truth } from './checks';
import { readHeights, readIndices, readVertices } from './geometry';
import { readPosition, readRotation, readAngularVelocity, readVelocity } from './states';

const DEFAULT_ELASTICITY = 0.2;
export const DEFAULT_MIX = 'average';

const kindOfShape = anyCase('circle', 'rect', 'rectangle', 'sphere', 'box', 'capsule', 'cylinder', 'cone', 'ellipsoid', 'hull', 'mesh', 'heightfield');
/** A rectangle's depth is its diagonal, which must fit too. */
const LONGEST = limits.coordinate / 4;
const [radius, halfEdge, halfLength] = [limits.leastSize, limits.leastSize / 2, 0].map((least) => between(least, LONGEST));
const anyElasticity = between(0, Infinity);

const realMass = between(limits.leastMass, limits.mass, 'To fix a shape in place, use status = "static".');
const anyRule = anyCase(...MIX_RULES);
/** `false` is no rule, as a host's body has by default. */
const rule: Check<MixRule | false> = (value, call, field) => (value === false ? value : anyRule(value, call, field));

export const mass: Check<number> = (value, call, field) => (value === 0 ? 0 : realMass(value, call, field));
/** No bounce can add energy, so more than 1 is 1. */
export const elasticity: Check<number> = (value, call, field) => Math.min(anyElasticity(value, call, field), 1);

/** The rules that a table gives, and otherwise those of `base`. */
export function readMixes(fields: Fields, base: MixOptions): MixOptions {
  const read = (key: string, usual: MixRule | undefined): MixRule | undefined => (fields.value(key, rule) ?? usual) || undefined;
  return { frictionMix: read('friction_mix', base.frictionMix), restitutionMix: read('elasticity_mix', base.restitutionMix) };
}

/** Half the depth of a rectangle. At this, no overlap is shallower along z than in the plane, where it must be undone. */
export const depthOf = (w: number, h: number): number => Math.sqrt(w * w + h * h);

export const locksOf = (isFlat: boolean): BodyOptions => ({ lockTranslation: [false, false, isFlat], lockRotation: [isFlat, isFlat, false] });

function readGeometry(fields: Fields, kind: ReturnType<typeof kindOfShape>): Shape {
  const half = (key: string, check = halfEdge): number => fields.needed(key, fields.number(key, check));
  const top = (check: Check<number>): { radiusTop?: number } => {
    const radiusTop = fields.number('r_top', check);
    return radiusTop === undefined ? {} : { radiusTop };
  };
  switch (kind) {
    case 'circle':
    case 'sphere':
      return { type: 'sphere', radius: half('r', radius) };
    case 'rect':
    case 'rectangle':
    case 'box': {
      const [w, h] = [half('w'), half('h')];
      return { type: 'box', size: [2 * w, 2 * h, 2 * (kind === 'box' ? half('d') : depthOf(w, h))] };
    }
    case 'capsule':
      return { type: 'capsule', radius: half('r', radius), length: 2 * half('h', halfLength), ...top(radius) };
    case 'cylinder':
      return { type: 'cylinder', radius: half('r', radius), length: 2 * half('h'), ...top(halfLength) };
    case 'cone':
      return { type: 'cone', radius: half('r', radius), length: 2 * half('h') };
    case 'ellipsoid':
      return { type: 'ellipsoid', radii: [half('w', radius), half('h', radius), half('d', radius)] };
    case 'hull':
      return { type: 'hull', vertices: readVertices(fields) };
    case 'mesh': {
      const vertices = readVertices(fields);
      const indices = readIndices(fields, vertices.length / 3);
      return { type: 'mesh', vertices, ...(indices && { indices }) };
    }
    case 'heightfield':
      return { type: 'heightfield', size: { x: 2 * half('w'), z: 2 * half('d') }, ...readHeights(fields) };
  }
}

/** A shape that nothing can push may have any mass, even a negative one. */
function readMass(fields: Fields, isDynamic: boolean): number {
  const given = fields.number('mass', isDynamic ? mass : between(-Infinity, Infinity)) ?? 1;
  return given === 0 || (given >= limits.leastMass && given <= limits.mass) ? given : 1;
}

export function readShape(fields: Fields): BodyOptions & { shape: Shape } {
  const kind = fields.needed('shape', fields.value('shape', kindOfShape));
  const isSolid = kind !== 'circle' && kind !== 'rect' && kind !== 'rectangle';
  const isFlat = !isSolid || (fields.value('flat', truth) ?? false);
  const type = fields.value('status', status) ?? (kind === 'heightfield' ? 'static' : 'dynamic');
  if (kind === 'heightfield' && type === 'dynamic') throw outOfRange(fields.call, 'the status of a heightfield', "'static' or 'kinematic'", type);
  for (const key of ['x', 'y']) fields.needed(key, fields.number(key, coordinate));
  const kilograms = readMass(fields, type === 'dynamic');
  return {
    type: type === 'dynamic' && kilograms === 0 ? 'kinematic' : type,
    shape: readGeometry(fields, kind),
    position: flip(readPosition(fields, !isSolid)),
    quaternion: quaternionOf(readRotation(fields, !isSolid)),
    velocity: flip(readVelocity(fields, isFlat)),
    angularVelocity: flip(readAngularVelocity(fields, isFlat)),
    mass: kilograms || NO_MASS,
    restitution: fields.number('elasticity', elasticity) ?? DEFAULT_ELASTICITY,
    friction: fields.number('friction', friction),
    ...readMixes(fields, { frictionMix: DEFAULT_MIX, restitutionMix: DEFAULT_MIX }),
    sensor: fields.value('collision', truth) === false,
    ...locksOf(isFlat),
  };
}
