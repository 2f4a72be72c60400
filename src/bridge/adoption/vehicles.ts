// Vehicles and their wheels. The twin has them too, so only their ids and their history are taken from the bytes.
import { ShapeType } from '../generated/layout';
import { NONE } from '../kernel';
import { conform } from '../state/lanes';
import { VEHICLE, WHEEL } from '../state/rules';
import type { Claims } from './claims';

/** The vehicles are claimed already, and the colliders adopted. */
export function adoptVehicles(claims: Claims): void {
  const { stored, twin } = claims;
  const { Vehicles, Wheels, Colliders } = stored;
  for (const id of claims.claimed('Vehicles')) {
    let wheel = Vehicles.word(id, 'firstWheel');
    for (let other = twin.Vehicles.word(claims.twinId('Vehicles', id), 'firstWheel'); other !== NONE; other = twin.Wheels.word(other, 'next')) {
      claims.claim('Wheels', wheel, other);
      wheel = Wheels.word(wheel, 'next');
    }
    conform(VEHICLE, Vehicles, id, claims.twinOf('Vehicles', id));
  }
  for (const id of claims.claimed('Wheels')) {
    conform(WHEEL, Wheels, id, claims.twinOf('Wheels', id));
    const ground = Wheels.word(id, 'ground');
    const isShape = claims.has('Colliders', ground) && Colliders.word(ground, 'owner') === NONE && Colliders.word(ground, 'type') !== ShapeType.Proxy;
    if (!isShape) Wheels.setWord(id, 'ground', NONE);
  }
}
