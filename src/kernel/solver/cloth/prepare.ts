// Readies the deformables of a batch for an interval, and saves their tensions after it.
import { ALLOWED_STRAIN, CLOTH_MULTIPLIER, Demand, fadePerTick, request } from '../../islands/substeps';
import { dotLanes } from '../../math/lanes';
import { most } from '../../math/scalar';
import { add, div, greater, lesser, mul, narrowedPairs, splat, sub, wOf, xOf, yOf, zero, zOf } from '../../math/vector';
import { memberAfter } from '../../memory/bitset';
import { releaseScratch, take, takeArray } from '../../memory/scratch';
import { itemAt, NONE, strideOf, TableId } from '../../memory/tables';
import { Quad } from '../../state/cooked';
import { Deformable, deformableAt } from '../../state/deformable';
import { COMPRESSION_SHARE } from '../../state/link';
import { Node, nodeAt, traitsAt } from '../../state/node';
import { Batch } from '../batch/batch';
import { totalPerNewton } from '../links/blocks';
import { nextCompensation, noteStrain, startCompensating } from '../links/compensation';
import { listCarriedPins, weighDownPins } from './carried-pins';
import { Cloth } from './cloth';
import { dampShape } from './damping';
import { prepareElements } from './elements';
import { fillQuad, takeQuads } from './quads';
import { limitSkinnedStrain, prepareSkin } from './skin';
import { prepareTethers, saveTethers, shareForLightPins } from './tethers';

/** A deformable that something lies on keeps its substep multiplier while it needs this share of it. Each change would set the load bouncing. */
const KEPT_NEED: f32 = 0.5;
const LOAD_SHARE: f32 = 0.7;
/** Under a load, it keeps its multiplier while its peak need is above HELD_NEED of that multiplier. The peak fades at the rate PEAK_FADE per second. */
const PEAK_FADE: f32 = 1;
const HELD_NEED: f32 = 0.3;

export function prepareDeformables(batch: Batch): Cloth | null {
  let first: Cloth | null = null;
  for (let id = memberAfter(TableId.AwakeDeformables, NONE); id != NONE; id = memberAfter(TableId.AwakeDeformables, id)) {
    const deformable = deformableAt(id);
    if (deformable.batch != batch.work) continue;
    const cloth = changetype<Cloth>(takeArray<Cloth>(1));
    cloth.deformable = deformable;
    startCompensating(deformable, batch.h);
    if (deformable.linkBatches > 0 || deformable.routes > 0 || deformable.skin != 0) prepareQuads(cloth);
    if (deformable.skin != 0) prepareSkin(batch, cloth);
    prepareElements(batch, cloth);
    if (cloth.slots == 0 && cloth.starts == 0) continue;
    cloth.next = first;
    first = cloth;
  }
  return first;
}

function prepareQuads(cloth: Cloth): void {
  const deformable = cloth.deformable;
  cloth.slots = take(16 * deformable.quads);
  cloth.predictions = takeQuads(deformable.quads);
  // Each position is split into two f32, whose differences are as exact as those of the f64.
  const coarse = cloth.predictions;
  const fine = takeQuads(deformable.quads);
  const origin = nodeAt(deformable.leader);
  for (let quad = 0; quad < deformable.quads; quad++) {
    const n0 = nodeAt(deformable.nodeIn(4 * quad));
    const n1 = nodeAt(deformable.nodeIn(4 * quad + 1));
    const n2 = nodeAt(deformable.nodeIn(4 * quad + 2));
    const n3 = nodeAt(deformable.nodeIn(4 * quad + 3));
    v128.store(cloth.slots + 16 * quad, i32x4(n0.slot, n1.slot, n2.slot, n3.slot));
    fillQuad(itemAt<Quad>(coarse, quad), origin.to(n0), origin.to(n1), origin.to(n2), origin.to(n3));
    fillQuad(itemAt<Quad>(fine, quad), rounding(origin, n0), rounding(origin, n1), rounding(origin, n2), rounding(origin, n3));
    itemAt<Quad>(coarse, quad).w = f32x4(n0.inverseMass, n1.inverseMass, n2.inverseMass, n3.inverseMass);
  }
  for (let i = 0; i < deformable.linkBatches; i++) {
    const linkBatch = deformable.linkBatchAt(i);
    linkBatch.x = separation(coarse, fine, linkBatch.a, linkBatch.b);
    linkBatch.y = separation(coarse + 16, fine + 16, linkBatch.a, linkBatch.b);
    linkBatch.z = separation(coarse + 32, fine + 32, linkBatch.a, linkBatch.b);
  }
  if (deformable.compensationTime > 0) compensateBatches(deformable);
  releaseScratch(fine - strideOf<Quad>());
  cloth.tethers = prepareTethers(deformable, coarse);
  cloth.tetherShare = deformable.hasFreePins && !deformable.hasCarriers ? shareForLightPins(deformable) : 1;
  if (deformable.hasCarriers) listCarriedPins(cloth);
  weighDownPins(cloth);
}

/** The rounding error of `origin.to(node)`. */
// @inline
function rounding(origin: Node, node: Node): v128 {
  const xy = f64x2.sub(v128.load(changetype<usize>(node)), v128.load(changetype<usize>(origin)));
  const z = f64x2.sub(v128.load64_zero(changetype<usize>(node), 16), v128.load64_zero(changetype<usize>(origin), 16));
  return narrowedPairs(f64x2.sub(xy, f64x2.promote_low_f32x4(f32x4.demote_f64x2_zero(xy))), f64x2.sub(z, f64x2.promote_low_f32x4(f32x4.demote_f64x2_zero(z))));
}

// @inline
function separation(coarse: usize, fine: usize, a: usize, b: usize): v128 {
  return add(sub(v128.load(coarse + a), v128.load(coarse + b)), sub(v128.load(fine + a), v128.load(fine + b)));
}

function compensateBatches(deformable: Deformable): void {
  for (let i = 0; i < deformable.linkBatches; i++) {
    const linkBatch = deformable.linkBatchAt(i);
    const cold = deformable.coldDataAt(i);
    const length = f32x4.sqrt(dotLanes(linkBatch.x, linkBatch.y, linkBatch.z, linkBatch.x, linkBatch.y, linkBatch.z));
    const excess = sub(sub(length, cold.restLength), mul(cold.compliance, linkBatch.lambdaSum));
    linkBatch.restLength = add(
      cold.restLength,
      nextCompensation(deformable, sub(linkBatch.restLength, cold.restLength), excess, f32x4.gt(linkBatch.compressionShare, zero())),
    );
  }
}

/** Called before projection, in which springs take no part, and again before the substeps. */
export function findBatchMasses(batch: Batch, first: Cloth | null): void {
  // Each pass gives an equal part of a spring's force.
  const perCompliance = splat((batch.iterations as f32) / (batch.h * batch.h));
  for (let cloth = first; cloth != null; cloth = cloth!.next) {
    const deformable = cloth.deformable;
    const inverseMasses = cloth.predictions + offsetof<Quad>('w');
    for (let i = 0; i < deformable.linkBatches; i++) {
      const linkBatch = deformable.linkBatchAt(i);
      const cold = deformable.coldDataAt(i);
      const inverseMass = add(v128.load(inverseMasses + linkBatch.a), v128.load(inverseMasses + linkBatch.b));
      const softness = lesser(mul(cold.compliance, perCompliance), splat(1e30));
      // In a mesh, one pass adds about (wa + wb) / 2 of softness by itself.
      const mass = div(splat(1), greater(add(inverseMass, greater(sub(softness, mul(inverseMass, splat(0.5))), zero())), splat(1e-13)));
      linkBatch.mass = batch.isProjecting ? v128.and(mass, f32x4.eq(softness, zero())) : mass;
    }
  }
}

// @inline
function steadied(need: f32): f32 {
  return need > KEPT_NEED ? most(need, 1) : need;
}

export function saveDeformables(batch: Batch, first: Cloth | null): void {
  const newtons = splat(1 / totalPerNewton(batch));
  for (let cloth = first; cloth != null; cloth = cloth!.next) {
    const deformable = cloth.deformable;
    const inverseMasses = cloth.predictions + offsetof<Quad>('w');
    const radius = splat(nodeAt(deformable.leader).radius);
    let worst = zero();
    for (let i = 0; i < deformable.linkBatches; i++) {
      const linkBatch = deformable.linkBatchAt(i);
      const load = greater(linkBatch.lambdaSum, mul(linkBatch.lambdaSum, splat(-1 / COMPRESSION_SHARE)));
      worst = greater(
        worst,
        div(mul(load, add(v128.load(inverseMasses + linkBatch.a), v128.load(inverseMasses + linkBatch.b))), greater(linkBatch.restLength, radius)),
      );
      linkBatch.lambdaSum = mul(linkBatch.lambdaSum, newtons);
    }
    if (cloth.skin != 0 && limitSkinnedStrain(batch, cloth)) worst = zero();
    const strain = most(most(xOf(worst), yOf(worst)), most(zOf(worst), wOf(worst))) / (batch.substeps as f32);
    noteStrain(deformable, strain);
    const need = sqrt<f32>(strain / ALLOWED_STRAIN);
    // A load may stretch the cloth further before it gets more substeps than the most that unloaded cloth can have.
    const forLoad: f32 = deformable.isLoaded ? batch.multiplier * need * LOAD_SHARE : 0;
    deformable.loadMultiplier = most(forLoad, deformable.loadMultiplier * fadePerTick(PEAK_FADE));
    // A multiplier that rose and fell with each bounce of a load would pump energy into it, as a child does on a swing. So the multiplier follows the peaks.
    const demand = deformable.isBounded && !deformable.needsSubsteps ? Demand.Link : Demand.Load;
    if (deformable.isLoaded)
      request(traitsAt(deformable.leader), demand, deformable.loadMultiplier > HELD_NEED * batch.multiplier ? most(forLoad, batch.multiplier) : forLoad);
    request(traitsAt(deformable.leader), Demand.Link, batch.multiplier * (batch.triangleContacts != null ? steadied(need) : need));
    // Substeps make up for tethers that act only in part.
    if (cloth.tethers != 0 && cloth.tetherShare < 1) request(traitsAt(deformable.leader), Demand.Link, 3 * CLOTH_MULTIPLIER);
    deformable.isLoaded = deformable.needsSubsteps = false;
    deformable.threadedTime = most(deformable.threadedTime - batch.seconds, 0);
    if (cloth.tethers != 0) saveTethers(cloth, newtons);
    if (deformable.damping > 0) dampShape(batch, cloth);
  }
}
