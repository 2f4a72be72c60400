import { type Body, limits, type Locks, type PlacedShape, type Shape, type Vec3 } from '../../index';
import { readBody } from '../../inside';
import type { BodyData, PlacedShapeData, ShapeData } from '../data';
import { MATERIAL_DEFAULTS, ORIGIN } from './particles';
import { atMost, listed, type Saving, trimmed } from './saving';
import { sorted } from './sorted';

export const POSE_DEFAULTS = { position: ORIGIN, quaternion: [0, 0, 0, 1] };

const BODY_DEFAULTS = {
  ...MATERIAL_DEFAULTS,
  ...POSE_DEFAULTS,
  type: 'dynamic',
  angularVelocity: ORIGIN,
  density: 1000,
  damping: 0,
  angularDamping: 0,
  lockTranslation: false,
  lockRotation: false,
  sensor: false,
  rollingResistance: 0,
  surfaceVelocity: ORIGIN,
};

const shortened = (locks: Locks): boolean | Locks => (locks.every((isLocked) => isLocked === locks[0]) ? locks[0] : [...locks]);

function describeShape(saving: Saving, body: Body, shape: Shape): ShapeData | string {
  if (shape.type !== 'custom') return saving.shapes.describe(shape);
  const fix = 'Give it a key, as in { shapes: { terrain } }, and load with the same.';
  return saving.shapes.nameOf(shape) ?? saving.refuse(body, 'shape is a custom one, which is code', fix);
}

/** `field` is what errors call it. */
export function describePlaced(saving: Saving, body: Body, placed: PlacedShape, field: string): PlacedShapeData {
  const { name, shape, position, quaternion, userData, surfaceVelocity, oneWay, ...plain } = placed;
  const rest = { ...plain, surfaceVelocity: surfaceVelocity && listed(surfaceVelocity), oneWay: oneWay && listed(oneWay) };
  const place = { position: listed(position), quaternion: quaternion.toArray() };
  const encoded = userData === undefined ? undefined : saving.encode(body, `${field}.userData`, userData);
  return trimmed({ name, shape: describeShape(saving, body, shape), ...place, ...sorted(rest), userData: encoded }, POSE_DEFAULTS);
}

export function describeBody(saving: Saving, body: Body): BodyData {
  const { given, isSteered } = readBody(saving.world, body);
  const {
    type,
    mass,
    centerOfMass,
    inertia,
    inertiaProducts,
    damping,
    angularDamping,
    gravityScale,
    friction,
    restitution,
    frictionMix,
    restitutionMix,
    layer,
    mask,
    group,
    enabled,
    sensor,
  } = given;
  // Locks do not hold on a path.
  const speedOf = (speed: Vec3, locks: Locks, most: number): number[] =>
    listed(atMost(speed, most)).map((part, axis) => (locks[axis] && !isSteered ? 0 : part));
  saving.assertNear(body, 'position', listed(body.position));
  const fields = {
    type,
    ...('type' in given.shapes
      ? { shape: describeShape(saving, body, given.shapes) }
      : { shapes: given.shapes.map((placed, i) => describePlaced(saving, body, placed, `shapes[${i}]`)) }),
    position: listed(body.position),
    quaternion: body.quaternion.toArray(),
    velocity: speedOf(body.velocity, given.lockTranslation, limits.speed),
    angularVelocity: speedOf(body.angularVelocity, given.lockRotation, limits.spin),
    steered: (isSteered && [body.velocity, body.angularVelocity].some((speed) => speed.length() > 0)) || undefined,
    mass,
    density: mass === undefined || body.shapes.some(({ density }) => density !== undefined) ? given.density : undefined,
    centerOfMass: centerOfMass && listed(centerOfMass),
    inertia: inertia && listed(inertia),
    inertiaProducts: inertiaProducts && listed(inertiaProducts),
    lockTranslation: shortened(given.lockTranslation),
    lockRotation: shortened(given.lockRotation),
  };
  const material = {
    damping,
    angularDamping,
    gravityScale,
    friction,
    restitution,
    frictionMix,
    restitutionMix,
    layer,
    mask,
    group,
    enabled,
    sensor,
    fluid: given.fluid && { ...given.fluid, velocity: listed(given.fluid.velocity) },
    rollingResistance: given.rollingResistance,
    surfaceVelocity: listed(given.surfaceVelocity),
    oneWay: given.oneWay && listed(given.oneWay),
    color: body.color,
  };
  return saving.item(body, { ...fields, ...material }, BODY_DEFAULTS);
}
