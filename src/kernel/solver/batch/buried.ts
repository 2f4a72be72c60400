// Draws the particles that are buried (see ../../islands/buried.ts) toward the nearest surface.
import { distanceTo } from '../../geometry/distance';
import { isBuried } from '../../islands/buried';
import { fadePerTick } from '../../islands/substeps';
import { least, most } from '../../math/scalar';
import { addScaled, dot, isZero, withoutW, wOf } from '../../math/vector';
import { NONE, TableId } from '../../memory/tables';
import { colliderAt, ShapeType } from '../../state/collider';
import { firstKey, nextKey } from '../../state/edge';
import { nodeAt, NodeFlag } from '../../state/node';
import { pairAt, sensorCodeOf } from '../../state/pair';
import { isParent } from '../../state/parent-pairs';
import { settings } from '../../state/settings';
import { oneWayOf } from '../../state/surface';
import { Batch, SLOT } from './batch';

/** Metres per second at which one would leave, and the rate per second at which it takes on that velocity. */
const EXIT_SPEED: f32 = 1;
const EXIT_RATE: f32 = 60;

export function drawOutBuried(batch: Batch): void {
  const dt = settings().fixedDt as f32;
  const perSubstep: f32 = ((1 - fadePerTick(EXIT_RATE)) * batch.h) / dt;
  for (let slot: usize = SLOT; slot < batch.freeEnd; slot += SLOT) {
    const id = batch.nodeIn(slot);
    const node = nodeAt(id);
    for (let key = firstKey(TableId.Pairs, id); key != NONE && node.has(NodeFlag.Particle); key = nextKey(TableId.Pairs, key)) {
      const pair = pairAt(key >> 1);
      if (pair.isContact || pair.a != id || pair.collider == NONE || pair.hasMesh || isParent(pair) || sensorCodeOf(pair) != 0) continue;
      const solid = colliderAt(pair.collider);
      if (solid.type == ShapeType.Proxy || !isZero(oneWayOf(solid))) continue;
      const plane = distanceTo(solid, node.x, node.y, node.z);
      if (!isBuried(pair, node, wOf(plane) - node.radius)) continue;
      const speed = dot(plane, addScaled(batch.velocity(slot), nodeAt(pair.b).travel, -1 / (settings().timeLeft as f32)));
      // It fades toward the surface, or a particle that cannot leave would never rest.
      const push = most(EXIT_SPEED * least(1 - wOf(plane) / node.radius, 1) - speed, 0) * perSubstep;
      v128.store(batch.externalDeltaV + slot, addScaled(v128.load(batch.externalDeltaV + slot), withoutW(plane), push));
      node.flags |= NodeFlag.Frictional;
    }
  }
}
