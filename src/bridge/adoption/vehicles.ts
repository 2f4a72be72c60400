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
  const isShape = (id: number): boolean =>
    claims.has('Colliders', id) && Colliders.word(id, 'owner') === NONE && Colliders.word(id, 'type') !== ShapeType.Proxy;
  for (const id of claims.claimed('Wheels')) {
    conform(WHEEL, Wheels, id, claims.twinOf('Wheels', id));
    if (!isShape(Wheels.word(id, 'ground'))) Wheels.setWord(id, 'ground', NONE);
    if (!isShape(Wheels.word(id, 'otherGround')) || Wheels.word(id, 'ground') === NONE) Wheels.setWord(id, 'otherGround', NONE);
  }
}
