// A tether stands for the links on its way, so its load counts as theirs: in the tension that they read, and toward tearing.
import { memberAfter } from '../../state/bitset';
import { farNode, firstKey, nextKey } from '../../state/edge';
import { linkAt, LinkFlag, linkTension } from '../../state/link';
import { NONE, table, TableId } from '../../state/memory';
import { traitsAt } from '../../state/node';
import { Route, Tethers } from '../../state/plan';
import { Sheet, sheetAt } from '../../state/sheet';

/** Hands each load on toward its pin, furthest first. */
function routeLoads(sheet: Sheet): void {
  if (sheet.isRouted) return;
  sheet.isRouted = true;
  const plan = sheet.plan;
  for (let at = sheet.lastRoute; at != 0; at = changetype<Route>(plan + at).earlier) linkAt(changetype<Route>(plan + at).link).routed = 0;
  for (let at = sheet.lastRoute; at != 0; at = changetype<Route>(plan + at).earlier) {
    const route = changetype<Route>(plan + at);
    const newtons = route.floatAt(offsetof<Tethers>('load'));
    const parent = plan + route.parent + offsetof<Tethers>('load');
    if (route.link != NONE) linkAt(route.link).routed += newtons;
    if (route.parent != 0) store<f32>(parent, load<f32>(parent) + newtons);
  }
}

export function wholeTension(id: i32): f32 {
  const link = linkAt(id);
  routeLoads(sheetAt(traitsAt(link.a).sheet));
  routeLoads(sheetAt(traitsAt(link.b).sheet));
  return linkTension(id) + link.routed;
}

/** After a tick: lists for the bridge the links that have passed the strength of their sheets. */
export function findTears(): void {
  for (let id = memberAfter(TableId.AwakeSheets, NONE); id != NONE; id = memberAfter(TableId.AwakeSheets, id)) {
    const sheet = sheetAt(id);
    if (sheet.tearForce == Infinity) continue;
    routeLoads(sheet);
    for (let vertex = 0; vertex < sheet.vertices; vertex++) {
      for (let key = firstKey(TableId.Links, sheet.nodeOf(vertex)); key != NONE; key = nextKey(TableId.Links, key)) {
        const link = linkAt(key >> 1);
        if (key & 1 || !(linkTension(key >> 1) + link.routed > (sheet.tearForce as f32) * link.width)) continue;
        if (link.has(LinkFlag.Broken) || traitsAt(farNode(TableId.Links, key)).sheet != id) continue;
        link.flags |= LinkFlag.Torn;
        table(TableId.Broken).push(key >> 1);
      }
    }
  }
}
