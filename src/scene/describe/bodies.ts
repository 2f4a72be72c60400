import { type Body, type BodyOptions, limits, type Locks, type PlacedShape, type Shape, type ShapeOptions, Vec3 } from '../../index';
import { readBody } from '../../inside';
import { MATERIAL_DEFAULTS, ORIGIN } from './particles';
import { atMost, listed, type Saving, trimmed } from './saving';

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
};

const shortened = (locks: Locks): boolean | Locks => (locks.every((isLocked) => isLocked === locks[0]) ? locks[0] : [...locks]);

export function describeBody(saving: Saving, body: Body): BodyOptions {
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
    layer,
    mask,
    group,
    enabled,
    sensor,
  } = given;
  // The speed of a path is not its own, and would carry it on for ever.
  const speedOf = (speed: Vec3, locks: Locks, most: number): number[] => listed(atMost(speed, most)).map((part, axis) => (isSteered || locks[axis] ? 0 : part));
  const describeShape = (shape: Shape): Shape => {
    if (shape.type === 'custom') saving.refuse(body, 'shape is a custom one, which is code', 'Remove the body before saving, and add it again after loading.');
    if (shape.type === 'box') return { type: 'box', size: listed(Vec3.from(shape.size)) };
    if (shape.type === 'plane') return { type: 'plane' };
    return shape.type === 'sphere' ? { type: 'sphere', radius: shape.radius } : { type: 'capsule', radius: shape.radius, length: shape.length };
  };
  const describePlaced = ({ shape, position, quaternion, density, friction, restitution, layer, mask, slick }: PlacedShape): ShapeOptions =>
    trimmed(
      { shape: describeShape(shape), position: listed(position), quaternion: quaternion.toArray(), density, friction, restitution, layer, mask, slick },
      POSE_DEFAULTS,
    );
  saving.assertNear(body, 'position', listed(body.position));
  const fields = {
    type,
    ...('type' in given.shapes ? { shape: describeShape(given.shapes) } : { shapes: given.shapes.map(describePlaced) }),
    position: listed(body.position),
    quaternion: body.quaternion.toArray(),
    velocity: speedOf(body.velocity, given.lockTranslation, limits.speed),
    angularVelocity: speedOf(body.angularVelocity, given.lockRotation, limits.spin),
    mass,
    density: mass === undefined || body.shapes.some(({ density }) => density !== undefined) ? given.density : undefined,
    centerOfMass: centerOfMass && listed(centerOfMass),
    inertia: inertia && listed(inertia),
    inertiaProducts: inertiaProducts && listed(inertiaProducts),
    lockTranslation: shortened(given.lockTranslation),
    lockRotation: shortened(given.lockRotation),
  };
  const material = { damping, angularDamping, gravityScale, friction, restitution, layer, mask, group, enabled, sensor, color: body.color };
  return saving.item(body, { ...fields, ...material }, BODY_DEFAULTS);
}
