// Rest-length compensation. One pass a substep leaves a loaded link too long, as if it were a spring that stiffens with the square of the substep
// rate. If the rate rose under load, that spring would throw the load back with more energy than it had brought. So when the substep shrinks from h₀
// to h, each link and tether is lengthened by the share 1 − h²/h₀² of its error, which keeps its force. The compensation then fades.
import { fadePerTick } from '../../islands/substeps';
import { most } from '../../math/scalar';
import { add, greater, lesser, mul, splat, sub, xOf, zero } from '../../math/vector';
import { strideOf } from '../../memory/tables';
import { LinkBatch, LinkBatchCold } from '../../state/cooked';
import { Deformable, deformableAt } from '../../state/deformable';
import { Link, LinkFlag } from '../../state/link';
import { traitsAt } from '../../state/node';
import { settings } from '../../state/settings';

/** The rate per second at which the compensation fades, and the seconds for which it lasts. */
const FADE: f32 = 8;
const SECONDS: f32 = 1;
/** Per second. Under a heavy load, error turns into compensation all the time. That damps the spring, on which the load would bounce for ever. */
const LOADED_RATE: f32 = 4;

/** In longest sides of a triangle. Bounded cloth yields beyond this error, so what snags it stores little energy in it. */
const YIELD_STRAIN: f32 = 0.15;

/** After a tick that left this strain in some link of a deformable. */
export function noteStrain(deformable: Deformable, strain: f32): void {
  if (deformable.isBounded && !deformable.needsSubsteps && strain > YIELD_STRAIN) deformable.compensationTime = deformable.yieldTime = SECONDS;
}

/** At the start of a tick whose substeps are `h` seconds long. */
export function startCompensating(deformable: Deformable, h: f32): void {
  deformable.compensationRate = h < deformable.h ? 1 - (h * h) / (deformable.h * deformable.h) : 0;
  if (deformable.isLoaded) deformable.compensationRate = most(deformable.compensationRate, 1 - fadePerTick(LOADED_RATE));
  deformable.compensationTime = deformable.compensationRate > 0 ? SECONDS : deformable.compensationTime - (settings().fixedDt as f32);
  deformable.yieldTime = most(deformable.yieldTime - (settings().timeLeft as f32), 0);
  deformable.compensationKept = fadePerTick(FADE);
  deformable.h = h;
}

/** `error` is the excess length before compensation. A negative error counts only in the lanes that `resistsCompression` marks. */
// @inline
export function nextCompensation(deformable: Deformable, compensation: v128, error: v128, resistsCompression: v128): v128 {
  const excess = v128.bitselect(error, greater(error, zero()), resistsCompression);
  const kept = mul(greater(lesser(compensation, greater(excess, zero())), lesser(excess, zero())), splat(deformable.compensationKept));
  return greater(
    add(kept, mul(sub(excess, kept), splat(deformable.compensationRate))),
    sub(excess, splat(deformable.yieldTime > 0 ? YIELD_STRAIN * deformable.longest : Infinity)),
  );
}

/** For a deformable's link that is in no aligned link batch. */
export function compensateLink(link: Link, length: f32): f32 {
  const deformable = deformableAt(traitsAt(link.a).deformable);
  const excess = (length - link.restLength - link.compliance * link.tension) as f32;
  return (link.compensation =
    deformable.compensationTime > 0
      ? xOf(nextCompensation(deformable, splat(link.compensation), splat(excess), i32x4.splat(-i32(!link.has(LinkFlag.Slack)))))
      : 0);
}

/** That of a link in an aligned link batch. */
export function compensationOf(deformable: Deformable, link: Link): f32 {
  const offset = link.lane - deformable.linkBatchesAt;
  const cold = changetype<usize>(deformable.coldDataAt((offset / strideOf<LinkBatch>()) as i32)) + (offset & 15);
  return load<f32>(deformable.cooked + link.lane, offsetof<LinkBatch>('restLength')) - load<f32>(cold, offsetof<LinkBatchCold>('restLength'));
}

/** After cooking has made new tethers. The next tick cuts this down to their excess, which they would otherwise take up with a jolt. */
export function resumeCompensating(deformable: Deformable): void {
  for (let i = 0; deformable.compensationTime > 0 && i < 2 * deformable.quads; i++)
    deformable.tethersAt(i).compensation = splat(deformable.longest * (deformable.vertices as f32));
}
