// An explosion gives each shape and particle near it an impulse of (impulse per area) × (the area that faces it) × (1 − distance / radius).
import { boundOf } from '../geometry/bounds';
import { distanceTo } from '../geometry/distance';
import { areaFacing } from '../geometry/measures';
import { distanceToMesh } from '../geometry/meshes/distance';
import { cross } from '../math/rotation';
import { most } from '../math/scalar';
import { addScaled, isZero, lengthOf, mul, scale, unitOf, vector, withoutW, wOf, xOf, yOf, zOf } from '../math/vector';
import { NONE, table, TableId } from '../memory/tables';
import { Collider, colliderAt, sphereOf } from '../state/collider';
import { nodeAt, NodeFlag, traitsAt } from '../state/node';
import { Place } from '../state/place';
import { rigidOf } from '../state/rigid';
import { addAngularImpulse } from './bodies';
import { addImpulse } from './nodes';

const CENTRE = memory.data(offsetof<Place>(), 8);

/** It goes by the order of ids, since that of the broad phase's tree is no part of the state. */
export function explode(x: f64, y: f64, z: f64, radius: f32, impulse: f64, mask: u32): void {
  const centre = changetype<Place>(CENTRE);
  centre.set(x, y, z);
  for (let id = 1; id <= table(TableId.Nodes).count; id++) {
    const node = nodeAt(id);
    if (!node.has(NodeFlag.Particle | NodeFlag.Dynamic) || node.has(NodeFlag.Fixed | NodeFlag.Disabled)) continue;
    if (lengthOf(centre.to(node)) > radius + most(node.radius, rigidOf(id).boundingRadius)) continue;
    if (node.has(NodeFlag.Particle) && (traitsAt(id).layer & mask) != 0) blast(id, sphereOf(id), centre, radius, impulse);
    for (let own = rigidOf(id).firstCollider; own != NONE; own = colliderAt(own).nextOfBody) {
      if (colliderAt(own).sensor == 0 && (colliderAt(own).layer & mask) != 0) blast(id, colliderAt(own), centre, radius, impulse);
    }
  }
}

/** The blast is strongest on the near side, so it acts midway between the shape's nearest point and its centre. */
function blast(id: i32, shape: Collider, centre: Place, radius: f32, impulse: f64): void {
  if (lengthOf(centre.to(shape)) > radius + boundOf(shape)) return;
  const nearest = shape.isMesh ? distanceToMesh(shape, centre.x, centre.y, centre.z) : distanceTo(shape, centre.x, centre.y, centre.z);
  const distance = most(wOf(nearest), 0);
  if (distance >= radius) return;
  const point = scale(addScaled(centre.to(shape), withoutW(nearest), -distance), 0.5);
  const direction = isZero(unitOf(point)) ? vector(0, 1, 0) : unitOf(point);
  const size = impulse * (1 - distance / radius) * areaFacing(shape, shape.solidAxes.transposedTimes(direction));
  const push = mul(direction, rigidOf(id).linearFreedom);
  addImpulse(id, size * xOf(push), size * yOf(push), size * zOf(push));
  if (!nodeAt(id).has(NodeFlag.Dynamic)) return;
  // The line of the push goes through the explosion.
  const moment = cross(nodeAt(id).to(centre), direction);
  addAngularImpulse(id, size * xOf(moment), size * yOf(moment), size * zOf(moment));
}
