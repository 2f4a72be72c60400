// What a sheet has beyond its links: bends, tetrahedra, pressure, drag and folds.
import { particlesCollide } from '../../broadphase/filter';
import { mul, splat, sub, withoutW, zero } from '../../math/vector';
import { take, takeZeroed } from '../../state/memory';
import { nodeAt } from '../../state/node';
import { SheetFlag } from '../../state/sheet';
import { Batch } from '../batch';
import { prediction } from '../predictions';
import { factorBends, solveBends } from './bending';
import { Cloth } from './cloth';
import { startFolds } from './folds';
import { solvePressure } from './pressure';
import { solveTets } from './tets';
import { findDrags } from './wind';

export function prepareElements(batch: Batch, cloth: Cloth): void {
  const sheet = cloth.sheet;
  const hasFolds = sheet.has(SheetFlag.Solid) && !sheet.has(SheetFlag.Rope) && particlesCollide(sheet.leader, sheet.leader);
  if (!hasFolds && sheet.bends + sheet.tetBlocks == 0 && sheet.pressure + sheet.drag + sheet.damping == 0) return;
  const count = sheet.vertices;
  cloth.starts = take(16 * (count + 1));
  cloth.moves = takeZeroed(16 * (count + 1));
  cloth.vertexSlots = take(4 * count);
  cloth.spare = take(16 * max(count, sheet.bends));
  v128.store(cloth.starts + 16 * count, zero());
  for (let vertex = 0; vertex < count; vertex++) {
    const node = nodeAt(sheet.nodeOf(vertex));
    v128.store(cloth.starts + 16 * vertex, nodeAt(sheet.leader).to(node));
    store<i32>(cloth.vertexSlots + 4 * vertex, node.slot);
  }
  if (hasFolds) startFolds(cloth);
  factorBends(cloth, batch.h);
  if (sheet.drag > 0) findDrags(batch, cloth);
}

export function solveElements(batch: Batch, cloth: Cloth): void {
  const sheet = cloth.sheet;
  if (sheet.bends + sheet.tetBlocks == 0 && sheet.pressure == 0) return;
  const count = sheet.vertices;
  const h = batch.h;
  for (let vertex = 0; vertex < count; vertex++) {
    const slot = cloth.slotOf(vertex);
    v128.store(cloth.moves + 16 * vertex, prediction(batch.offset(slot), batch.velocity(slot), h));
  }
  solveBends(cloth);
  solveTets(batch, cloth);
  if (sheet.pressure > 0) solvePressure(cloth, h, batch.substep == 1);
  const rate = withoutW(splat(1 / h));
  for (let vertex = 0; vertex < count; vertex++) {
    const slot = cloth.slotOf(vertex);
    batch.addSoundVelocity(slot, mul(sub(cloth.moveOf(vertex), prediction(batch.offset(slot), batch.velocity(slot), h)), rate));
  }
}
