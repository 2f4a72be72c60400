// Moves the pins of cloth that is solved alone. It takes only its own, since a batch may hold those of many others.
import { setLaneVector } from '../../math/lanes';
import { scale, withoutW, zero } from '../../math/vector';
import { take } from '../../memory/scratch';
import { strideOf } from '../../memory/tables';
import { Quad } from '../../state/cooked';
import { pathOffset } from '../../state/input';
import { nodeAt } from '../../state/node';
import { settings } from '../../state/settings';
import { Batch } from '../batch/batch';
import { Cloth } from './cloth';

/** Lists their places at the top of the scratch stack, and returns where the list ends. */
export function listMovingPins(batch: Batch, cloth: Cloth): usize {
  const begin = take(16 * cloth.deformable.quads);
  const firstPin = i32x4.splat(batch.freeEnd as i32);
  let end = begin;
  for (let quad = 0; batch.end > batch.freeEnd && quad < cloth.deformable.quads; quad++) {
    for (let lanes = i32x4.bitmask(i32x4.ge_s(v128.load(cloth.slots + 16 * quad), firstPin)); lanes != 0; lanes &= lanes - 1, end += 4)
      store<i32>(end, 4 * quad + ctz(lanes));
  }
  return end;
}

/** Puts them where they are at the end of this substep, in its predictions and for its tethers. */
export function followPins(batch: Batch, cloth: Cloth, begin: usize, end: usize): void {
  const time = (batch.substep as f32) * batch.h;
  const share = time / (settings().timeLeft as f32);
  for (let at = begin; at < end; at += 4) {
    const place = load<i32>(at);
    const slot = load<usize>(cloth.slots + 4 * place);
    const id = batch.nodeIn(slot);
    // A skin takes its pins along a straight line.
    const reached = withoutW(cloth.skin != 0 ? scale(nodeAt(id).travel, share) : pathOffset(id, time));
    setLaneVector(cloth.predictions + strideOf<Quad>() * (place >> 2) + 4 * (place & 3), 0, reached);
    v128.store(batch.offsets + slot, reached);
    v128.store(batch.velocities + slot, zero());
  }
}
