// A tether stands for the links on the path to its pin, so its load is added to theirs, both in their reported tension and for tearing.
import { memberAfter } from '../../memory/bitset';
import { NONE, table, TableId } from '../../memory/tables';
import { NO_ROUTE } from '../../state/cooked';
import { Deformable, deformableAt } from '../../state/deformable';
import { farNode, firstKey, nextKey } from '../../state/edge';
import { linkAt, LinkFlag, linkTension } from '../../state/link';
import { traitsAt } from '../../state/node';

/** Passes each tether's load along its path toward the pin, starting with the furthest vertex. */
export function routeLoads(deformable: Deformable): void {
  if (deformable.isRouted) return;
  deformable.isRouted = true;
  for (let index = 0; deformable.routes > 0 && index < 2 * deformable.vertices; index++) linkAt(deformable.routeAt(index).link).tetherTension = 0;
  for (let place = deformable.routes - 1; place >= 0; place--) {
    const route = deformable.routeAt(deformable.routeInOrder(place));
    const newtons = load<f32>(deformable.cooked + route.loadAt);
    if (newtons == 0) continue;
    if (route.link != NONE) linkAt(route.link).tetherTension += newtons;
    if (route.parent != NO_ROUTE) deformable.addLoad(deformable.routeAt(route.parent), newtons * (1 - route.leftShare - route.rightShare));
    if (route.left != NO_ROUTE) deformable.addLoad(deformable.routeAt(route.left), newtons * route.leftShare);
    if (route.right != NO_ROUTE) deformable.addLoad(deformable.routeAt(route.right), newtons * route.rightShare);
  }
}

export function wholeTension(id: i32): f32 {
  const link = linkAt(id);
  routeLoads(deformableAt(traitsAt(link.a).deformable));
  routeLoads(deformableAt(traitsAt(link.b).deformable));
  return linkTension(id) + link.tetherTension;
}

/** After a tick: lists for the bridge the links that have passed the strength of their deformables. */
export function findTears(): void {
  for (let id = memberAfter(TableId.AwakeDeformables, NONE); id != NONE; id = memberAfter(TableId.AwakeDeformables, id)) {
    const deformable = deformableAt(id);
    if (deformable.tearForce == Infinity) continue;
    routeLoads(deformable);
    for (let vertex = 0; vertex < deformable.vertices; vertex++) {
      for (let key = firstKey(TableId.Links, deformable.nodeOf(vertex)); key != NONE; key = nextKey(TableId.Links, key)) {
        const link = linkAt(key >> 1);
        if (key & 1 || !(linkTension(key >> 1) + link.tetherTension > (deformable.tearForce as f32) * link.width)) continue;
        if (link.has(LinkFlag.Broken) || traitsAt(farNode(TableId.Links, key)).deformable != id) continue;
        link.flags |= LinkFlag.Torn;
        table(TableId.Broken).push(key >> 1);
      }
    }
  }
}
