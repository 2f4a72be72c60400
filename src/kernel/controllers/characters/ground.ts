// How a character and what it stands on act on each other.
import { steerKinematic } from '../../islands/kinematic';
import { wake } from '../../islands/wake';
import { compose, cross, inverseOf, rotate } from '../../math/rotation';
import { add, addScaled, dot, isZero, mul, scale, sub, withoutW, zero } from '../../math/vector';
import { colliderAt } from '../../state/collider';
import { inputOf, pathOffset } from '../../state/input';
import { nodeAt, NodeFlag, traitsAt } from '../../state/node';
import { Place, placeAt } from '../../state/place';
import { rigidOf } from '../../state/rigid';
import { settings } from '../../state/settings';
import { surfaceVelocityOf } from '../../state/surface';
import { Footing } from './footing';
import { mover } from './mover';

/** From the node of its ground to the point that it stands on. */
export function armOf(footing: Footing): v128 {
  return withoutW(add(nodeAt(footing.obstacle.body).to(mover().shape), footing.point));
}

/** That of a point of a body, without a conveyor's. */
export function velocityAt(body: i32, arm: v128): v128 {
  return withoutW(add(traitsAt(body).velocity, cross(rigidOf(body).angularVelocity, arm)));
}

export function groundVelocityOf(footing: Footing): v128 {
  return withoutW(add(velocityAt(footing.obstacle.body, armOf(footing)), surfaceVelocityOf(colliderAt(footing.obstacle.collider))));
}

/** The same for the tick that is about to begin, in which a path may give a kinematic body another velocity. */
export function comingVelocityOf(footing: Footing): v128 {
  const body = footing.obstacle.body;
  if (!nodeAt(body).has(NodeFlag.Kinematic) || !nodeAt(body).has(NodeFlag.Awake)) return groundVelocityOf(footing);
  steerKinematic(body);
  const dt = settings().fixedDt;
  return withoutW(add(sub(groundVelocityOf(footing), traitsAt(body).velocity), scale(pathOffset(body, dt), (1 / dt) as f32)));
}

/** How far the point of a body that was at this arm has gone in the tick. */
export function travelOf(body: i32, arm: v128): v128 {
  if (!nodeAt(body).has(NodeFlag.Awake)) return zero();
  const rigid = rigidOf(body);
  const shift = traitsAt(body).previous.to(nodeAt(body));
  if (!v128.any_true(f32x4.ne(rigid.rotation, rigid.previousRotation))) return withoutW(shift);
  return withoutW(add(shift, sub(rotate(compose(rigid.rotation, inverseOf(rigid.previousRotation)), arm), arm)));
}

/** Pushes a loose ground down by as much as a jump at this speed takes. */
export function pushOff(footing: Footing, speed: f32): void {
  const state = mover();
  const body = footing.obstacle.body;
  if (!nodeAt(body).has(NodeFlag.Dynamic)) return;
  const rigid = rigidOf(body);
  const lever = cross(armOf(footing), state.up);
  const turn = rigid.worldInverseInertia.times(lever);
  const impulse = speed / (nodeAt(state.body).inverseMass + nodeAt(body).inverseMass + dot(lever, turn));
  traitsAt(body).setVelocity(addScaled(traitsAt(body).velocity, mul(state.up, rigid.linearFreedom), -impulse * nodeAt(body).inverseMass));
  rigid.setAngularVelocity(addScaled(rigid.angularVelocity, turn, -impulse));
  wake(body);
}

/** Adds a force at an arm to the coming tick. It may grow a table, and wakes nothing. */
export function addLoad(body: i32, force: v128, arm: v128): void {
  if (isZero(force)) return;
  const due = inputOf(body).due;
  const impulse = scale(force, settings().fixedDt as f32);
  placeAt(due).shift(impulse);
  placeAt(due + offsetof<Place>()).shift(cross(arm, impulse));
}
