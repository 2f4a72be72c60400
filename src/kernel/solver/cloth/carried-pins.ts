// A pin that is attached to a heavy free object is as light as any vertex, so the links would move it and not its neighbours, only for the direct solver
// to put it back. So they take it for much heavier than it is. Its displacement is then scaled up again, which hands their impulse on in full.
import { componentOf } from '../../math/rotation';
import { take } from '../../memory/scratch';
import { strideOf } from '../../memory/tables';
import { Quad } from '../../state/cooked';
import { Batch } from '../batch/batch';
import { prediction } from '../batch/predictions';
import { Cloth } from './cloth';

const MASS_FACTOR: f32 = 32;

export function listCarriedPins(cloth: Cloth): void {
  const deformable = cloth.deformable;
  cloth.carried = cloth.carriedEnd = take(4 * deformable.vertices);
  for (let vertex = 0; vertex < deformable.vertices; vertex++) {
    if (!deformable.routeOf(vertex, 0).isOfPin) continue;
    store<i32>(cloth.carriedEnd, deformable.placeOf(vertex));
    cloth.carriedEnd += 4;
  }
}

// @inline
function laneAt(cloth: Cloth, place: i32): usize {
  return cloth.predictions + (place >> 2) * strideOf<Quad>() + 4 * (place & 3);
}

/** After the predictions have been made. */
export function weighDownPins(cloth: Cloth): void {
  for (let at = cloth.carried; at < cloth.carriedEnd; at += 4) {
    const inverseMass = laneAt(cloth, load<i32>(at)) + offsetof<Quad>('w');
    store<f32>(inverseMass, load<f32>(inverseMass) / MASS_FACTOR);
  }
}

/** After the links, and before the velocities are corrected. */
export function recoilPins(batch: Batch, cloth: Cloth): void {
  for (let at = cloth.carried; at < cloth.carriedEnd; at += 4) {
    const lane = laneAt(cloth, load<i32>(at));
    const slot = load<usize>(cloth.slots + 4 * load<i32>(at));
    const predicted = prediction(batch.offset(slot), batch.velocity(slot), batch.h);
    for (let axis = 0; axis < 3; axis++) {
      const from = componentOf(predicted, axis);
      store<f32>(lane + 16 * axis, from + (load<f32>(lane + 16 * axis) - from) * MASS_FACTOR);
    }
  }
}
