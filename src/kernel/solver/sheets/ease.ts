// One pass a substep leaves a loaded link too long, as if it were a spring that stiffens with the square of the pace.
// If the pace rose under load, that spring would throw the load back with more energy than it had brought. So a rise
// lengthens each link and tether by as much of its error as keeps its force. That is its ease, which then fades.
import { fadePerTick } from '../../islands/pace';
import { most } from '../../math/scalar';
import { add, greater, lesser, mul, splat, sub, xOf, zero } from '../../math/vector';
import { Link, LinkFlag } from '../../state/link';
import { traitsAt } from '../../state/node';
import { settings } from '../../state/settings';
import { Sheet, sheetAt } from '../../state/sheet';

/** Per second. */
const EASE_FADE: f32 = 8;
const EASE_SECONDS: f32 = 1;
/** Per second. Under something heavy, the error turns into ease all the time. That damps the spring, on which it would bounce for ever. */
const LOADED_EASING: f32 = 4;

/** At the start of a tick whose substeps are `h` seconds long. */
export function startEasing(sheet: Sheet, h: f32): void {
  sheet.easing = h < sheet.h ? 1 - (h * h) / (sheet.h * sheet.h) : 0;
  if (sheet.isLoaded) sheet.easing = most(sheet.easing, 1 - fadePerTick(LOADED_EASING));
  sheet.easeTime = sheet.easing > 0 ? EASE_SECONDS : sheet.easeTime - (settings().fixedDt as f32);
  sheet.easeKept = fadePerTick(EASE_FADE);
  sheet.h = h;
}

/** `error` is how far it is longer than it should be, without its ease. It counts below 0 only in the lanes of `pushes`. */
// @inline
export function nextEase(sheet: Sheet, ease: v128, error: v128, pushes: v128): v128 {
  const excess = v128.bitselect(error, greater(error, zero()), pushes);
  const kept = mul(greater(lesser(ease, greater(excess, zero())), lesser(excess, zero())), splat(sheet.easeKept));
  return add(kept, mul(sub(excess, kept), splat(sheet.easing)));
}

/** For a link of a sheet that is not woven. */
export function easeLink(link: Link, length: f32): f32 {
  const sheet = sheetAt(traitsAt(link.a).sheet);
  const excess = (length - link.restLength - link.compliance * link.tension) as f32;
  return (link.ease = sheet.easeTime > 0 ? xOf(nextEase(sheet, splat(link.ease), splat(excess), i32x4.splat(-i32(!link.has(LinkFlag.Slack))))) : 0);
}
