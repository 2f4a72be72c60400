// The tables in which a script sees a body or a particle, and hands it back.
import { Body, limits, Particle, type Thing } from '../../index';
import { between, type Check } from '../../input/checks';
import { coordinate, finite } from '../../input/quantities';
import { flip, quaternionOf, rotationOf, type Triple } from '../scene/frame';
import { type Color, colorOf, paint } from '../scene/appearance';
import { massOf } from '../scene/mass';
import type { Fields } from '../vm/fields';
import { readColor } from './colors';

export type BodyOrParticle = Body | Particle;
type Keys = readonly [x: string, y: string, z: string];

export const POSITION: Keys = ['x', 'y', 'z'];
export const VELOCITY: Keys = ['x_vel', 'y_vel', 'z_vel'];
export const ROTATION: Keys = ['x_rot', 'y_rot', 'rot'];
export const ANGULAR_VELOCITY: Keys = ['x_rotvel', 'y_rotvel', 'rotvel'];

/** Bits for the groups of fields that are written back. */
export const Part = { Position: 1, Velocity: 2, Rotation: 4, AngularVelocity: 8, Color: 16, All: 31 } as const;

const ZERO: Triple = { x: 0, y: 0, z: 0 };

const speed = between(-limits.speed, limits.speed);
const angularSpeed = between(-limits.spin, limits.spin);

/** In the script's frame. */
export interface State {
  readonly isFlat: boolean;
  readonly position: Triple;
  readonly rotation: Triple;
  readonly velocity: Triple;
  readonly mass: number;
  readonly color: Color;
}

export const isBodyOrParticle = (thing: Thing): thing is BodyOrParticle => thing instanceof Body || thing instanceof Particle;

/** Whether it stays in the plane, and turns only within it. */
export function isFlat(object: BodyOrParticle): boolean {
  if (!(object instanceof Body)) return false;
  const { lockRotation } = object;
  return lockRotation[0] && lockRotation[1] && object.lockTranslation[2];
}

export function stateOf(object: BodyOrParticle): State {
  const rotation = object instanceof Body ? rotationOf(object.quaternion) : ZERO;
  return { isFlat: isFlat(object), position: flip(object.position), rotation, velocity: flip(object.velocity), mass: massOf(object), color: colorOf(object) };
}

/** Each reader gives `base` itself where the table holds nothing different. A flat shape's other keys are the script's own. */
function along(fields: Fields, keys: Keys, check: Check<number>, isFlat: boolean, base: Triple): Triple {
  return orSame(base, fields.number(keys[0], check), fields.number(keys[1], check), isFlat ? undefined : fields.number(keys[2], check));
}

function about(fields: Fields, keys: Keys, check: Check<number>, isFlat: boolean, base: Triple, z: number | undefined): Triple {
  return isFlat ? orSame(base, base.x, base.y, z) : orSame(base, fields.number(keys[0], check), fields.number(keys[1], check), z);
}

const orSame = (base: Triple, x = base.x, y = base.y, z = base.z): Triple => (x === base.x && y === base.y && z === base.z ? base : { x, y, z });

export const readPosition = (fields: Fields, isFlat: boolean, base = ZERO): Triple => along(fields, POSITION, coordinate, isFlat, base);
export const readVelocity = (fields: Fields, isFlat: boolean, base = ZERO): Triple => along(fields, VELOCITY, speed, isFlat, base);
export const readAngularVelocity = (fields: Fields, isFlat: boolean, base = ZERO): Triple =>
  about(fields, ANGULAR_VELOCITY, angularSpeed, isFlat, base, fields.number('rotvel', angularSpeed));
export const readRotation = (fields: Fields, isFlat: boolean, base = ZERO): Triple =>
  about(fields, ROTATION, finite, isFlat, base, fields.number('rotation', finite) ?? fields.number('rot', finite));

/** What a table asks for that is not so already. */
export interface Changes {
  readonly position: Triple | undefined;
  readonly velocity: Triple | undefined;
  readonly rotation: Triple | undefined;
  readonly angularVelocity: Triple | undefined;
  readonly color: Color | undefined;
}

const unlessSame = <T>(before: T, after: T | undefined): T | undefined => (after === before ? undefined : after);

/** Checks the `parts` of a table. Only what differs from `before` counts, so that a table that comes back unchanged disturbs nothing. */
export function readChanges(fields: Fields, object: BodyOrParticle, before: State, parts: number = Part.All): Changes {
  const { isFlat, position, velocity, rotation, color } = before;
  return {
    angularVelocity: parts & Part.AngularVelocity && object instanceof Body ? readAngularVelocity(fields, isFlat, flip(object.angularVelocity)) : undefined,
    position: parts & Part.Position ? unlessSame(position, readPosition(fields, isFlat, position)) : undefined,
    velocity: parts & Part.Velocity ? unlessSame(velocity, readVelocity(fields, isFlat, velocity)) : undefined,
    rotation: parts & Part.Rotation ? unlessSame(rotation, readRotation(fields, isFlat, rotation)) : undefined,
    color: parts & Part.Color ? unlessSame(color, readColor(fields, color)) : undefined,
  };
}

export function applyChanges(object: BodyOrParticle, { position, velocity, rotation, angularVelocity, color }: Changes): void {
  // A metamethod of the table may have removed it.
  if (object.removed) return;
  if (position) object.position = flip(position);
  if (velocity) object.velocity = flip(velocity);
  if (color) paint(object, color);
  if (!(object instanceof Body)) return;
  if (rotation) object.quaternion = quaternionOf(rotation);
  if (angularVelocity) object.angularVelocity = flip(angularVelocity);
}
