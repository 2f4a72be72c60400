// The tables in which a script sees a body or a particle, and hands it back.
import { Body, limits, type Particle, Vec3 } from '../../index';
import { between, type Check } from '../../input/checks';
import { coordinate, finite } from '../../input/quantities';
import { ZERO } from '../../math/vec3';
import { nameOf } from '../scene/cast';
import { flip, quaternionOf, rotationOf } from '../scene/frame';
import { type Color, colorOf, paint } from '../scene/looks';
import type { Fields } from '../vm/fields';
import type { Stack } from '../vm/stack';
import { pushColor, readColor } from './colors';

export type Mover = Body | Particle;
type Keys = readonly [x: string, y: string, z: string];

export const POSITION: Keys = ['x', 'y', 'z'];
export const VELOCITY: Keys = ['x_vel', 'y_vel', 'z_vel'];
export const ROTATION: Keys = ['x_rot', 'y_rot', 'rot'];
export const SPIN: Keys = ['x_rotvel', 'y_rotvel', 'rotvel'];

/** No spin that passes its check equals this. */
const UNSET = /* @__PURE__ */ new Vec3(Infinity, Infinity, Infinity);

const speed = between(-limits.speed, limits.speed);
const spin = between(-limits.spin, limits.spin);

/** In the script's frame. */
export interface State {
  readonly isFlat: boolean;
  readonly position: Vec3;
  readonly rotation: Vec3;
  readonly velocity: Vec3;
  readonly color: Color;
}

/** Whether it stays in the plane, and turns only within it. */
export function isFlat(object: Mover): boolean {
  return object instanceof Body && object.lockTranslation[2] && object.lockRotation[0] && object.lockRotation[1];
}

export function stateOf(object: Mover): State {
  const rotation = object instanceof Body ? rotationOf(object.quaternion) : ZERO;
  return { isFlat: isFlat(object), position: flip(object.position), rotation, velocity: flip(object.velocity), color: colorOf(object) };
}

export function pushState(stack: Stack, object: Mover, { isFlat, position, rotation, velocity, color }: State): void {
  stack.pushTable(isFlat ? 8 : 12);
  stack.setNumber('x', position.x);
  stack.setNumber('y', position.y);
  stack.setNumber('rot', rotation.z);
  stack.setNumber('x_vel', velocity.x);
  stack.setNumber('y_vel', velocity.y);
  stack.setNumber('mass', object.mass);
  pushColor(stack, color);
  stack.popInto('color');
  stack.push(nameOf(object));
  stack.popInto('name');
  if (isFlat) return;
  stack.setNumber('z', position.z);
  stack.setNumber('z_vel', velocity.z);
  stack.setNumber('x_rot', rotation.x);
  stack.setNumber('y_rot', rotation.y);
}

/** Each reader gives `base` itself where the table holds nothing different. A flat shape's other keys are the script's own. */
function along(fields: Fields, keys: Keys, check: Check<number>, isFlat: boolean, base: Vec3): Vec3 {
  return orSame(base, fields.number(keys[0], check), fields.number(keys[1], check), isFlat ? undefined : fields.number(keys[2], check));
}

function about(fields: Fields, keys: Keys, check: Check<number>, isFlat: boolean, base: Vec3, z: number | undefined): Vec3 {
  return isFlat ? orSame(base, base.x, base.y, z) : orSame(base, fields.number(keys[0], check), fields.number(keys[1], check), z);
}

const orSame = (base: Vec3, x = base.x, y = base.y, z = base.z): Vec3 => (x === base.x && y === base.y && z === base.z ? base : new Vec3(x, y, z));

export const readPosition = (fields: Fields, isFlat: boolean, base = ZERO): Vec3 => along(fields, POSITION, coordinate, isFlat, base);
export const readVelocity = (fields: Fields, isFlat: boolean, base = ZERO): Vec3 => along(fields, VELOCITY, speed, isFlat, base);
export const readSpin = (fields: Fields, isFlat: boolean, base = ZERO): Vec3 => about(fields, SPIN, spin, isFlat, base, fields.number('rotvel', spin));

/** For a new shape. */
export const readRotation = (fields: Fields, isFlat: boolean): Vec3 =>
  about(fields, ROTATION, finite, isFlat, ZERO, fields.number('rotation', finite) ?? fields.number('rot', finite));

/** Writes only what differs from `before`, so that a table that comes back unchanged disturbs nothing. It checks all before it writes any. */
export function writeState(fields: Fields, object: Mover, before: State): void {
  const { isFlat } = before;
  const position = readPosition(fields, isFlat, before.position);
  const velocity = readVelocity(fields, isFlat, before.velocity);
  const color = readColor(fields, before.color) ?? before.color;
  const body = object instanceof Body ? object : undefined;
  const rotation = about(fields, ROTATION, finite, isFlat, before.rotation, fields.number('rot', finite) ?? fields.number('rotation', finite));
  // Few tables have a spin, so the body's is read only for those.
  const spun = body && readSpin(fields, isFlat, UNSET) !== UNSET ? readSpin(fields, isFlat, flip(body.angularVelocity)) : undefined;
  // A metamethod of the table may have removed it.
  if (object.removed) return;
  if (velocity !== before.velocity) object.velocity = flip(velocity);
  if (position !== before.position) object.position = flip(position);
  if (color !== before.color) paint(object, color);
  if (body && rotation !== before.rotation) body.quaternion = quaternionOf(rotation);
  if (body && spun) body.angularVelocity = flip(spun);
}
