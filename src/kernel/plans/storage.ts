// Plans lie end to end in one table, each after a header. A new one goes last, and the gaps are closed when they fill half.
import { NONE, table, TableId } from '../state/memory';
import { PLAN_UNIT, Sheet, sheetAt } from '../state/sheet';

const UNUSED_BYTES = memory.data(4, 4);

@unmanaged
class Header {
  /** NONE once the plan is out of use. */
  sheet: i32;
  bytes: usize;
}

// @inline
function headerAt(start: usize): Header {
  return changetype<Header>(table(TableId.Plans).base + start);
}

/** Gives a sheet that has no plan an empty one. */
export function startPlan(id: i32): void {
  const plans = table(TableId.Plans);
  if (load<usize>(UNUSED_BYTES) * 2 > PLAN_UNIT * plans.count) closeGaps();
  plans.reserve(plans.count + 1);
  const start = (sheetAt(id).start = PLAN_UNIT * plans.count++);
  headerAt(start).sheet = id;
  headerAt(start).bytes = PLAN_UNIT;
}

/** Returns whether the table had to grow for that, which spoils the scratch stack. */
export function reservePlan(bytes: usize): bool {
  const plans = table(TableId.Plans);
  const capacity = plans.capacity;
  plans.reserve(plans.count + unitsOf(bytes));
  return plans.capacity > capacity;
}

/** Adds zeroed bytes to the last plan. Returns where they begin in it. */
export function extendPlan(sheet: Sheet, bytes: usize): usize {
  const plans = table(TableId.Plans);
  const begin = headerAt(sheet.start).bytes - PLAN_UNIT;
  reservePlan(bytes);
  memory.fill(sheet.plan + begin, 0, PLAN_UNIT * unitsOf(bytes));
  plans.count += unitsOf(bytes);
  headerAt(sheet.start).bytes += PLAN_UNIT * unitsOf(bytes);
  return begin;
}

// @inline
function unitsOf(bytes: usize): i32 {
  return ((bytes + PLAN_UNIT - 1) / PLAN_UNIT) as i32;
}

export function dropPlan(sheet: Sheet): void {
  headerAt(sheet.start).sheet = NONE;
  store<usize>(UNUSED_BYTES, load<usize>(UNUSED_BYTES) + headerAt(sheet.start).bytes);
}

function closeGaps(): void {
  const plans = table(TableId.Plans);
  let kept: usize = 0;
  for (let start: usize = 0; start < PLAN_UNIT * plans.count;) {
    const id = headerAt(start).sheet;
    const bytes = headerAt(start).bytes;
    if (id != NONE) {
      memory.copy(plans.base + kept, plans.base + start, bytes);
      sheetAt(id).start = kept;
      kept += bytes;
    }
    start += bytes;
  }
  plans.count = (kept / PLAN_UNIT) as i32;
  store<usize>(UNUSED_BYTES, 0);
}
