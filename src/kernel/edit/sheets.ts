// Adding, changing and removing sheets. After any change to a surface, the bridge sets its tethers and calls `weave`.
import { wake, wakeSheet } from '../islands/wake';
import { acquireMember, exclude, include } from '../state/bitset';
import { firstKey, nextKey } from '../state/edge';
import { linkAt, LinkFlag, linkTension } from '../state/link';
import { NONE, table, TableId } from '../state/memory';
import { nodeAt, NodeFlag, traitsAt } from '../state/node';
import { dropPlan, movePlan, reservePlan, sheetAt, Tethers } from '../state/sheet';
import { weaveStrands } from './weave';

export function addSheet(vertices: i32): i32 {
  const quads = max(1, (vertices + 3) >> 2);
  reservePlan(quads, 0);
  const id = acquireMember(TableId.Sheets, TableId.AwakeSheets);
  sheetAt(id).quads = quads;
  movePlan(id, 0, false);
  return id;
}

export function setVertex(id: i32, vertex: i32, node: i32): void {
  const sheet = sheetAt(id);
  store<i32>(sheet.nodes + 4 * sheet.placeOf(vertex), node);
  traitsAt(node).sheet = id;
  nodeAt(node).flags |= NodeFlag.Fabric | NodeFlag.Rewired;
}

/** `rank` is 0 for the nearer pin and 1 for the further. A pin of NONE is no tether. */
export function setTether(id: i32, vertex: i32, rank: i32, pin: i32, length: f32, give: f32): void {
  const sheet = sheetAt(id);
  const place = sheet.placeOf(vertex);
  const lane = changetype<usize>(sheet.tethersAt(rank * sheet.quads + (place >> 2))) + 4 * (place & 3);
  store<i32>(lane, pin, offsetof<Tethers>('pins'));
  store<f32>(lane, length, offsetof<Tethers>('length'));
  store<f32>(lane, give, offsetof<Tethers>('give'));
  if (give > 0) sheet.isElastic = true;
}

export function weave(id: i32): void {
  unweave(id);
  const sheet = sheetAt(id);
  sheet.mass = 0;
  for (let place = 0; place < 4 * sheet.quads; place++) sheet.mass += traitsAt(sheet.nodeIn(place)).mass as f32;
  weaveStrands(id);
  wakeSheet(id);
}

export function removeSheet(id: i32): void {
  unweave(id);
  const sheet = sheetAt(id);
  for (let place = 0; place < 4 * sheet.quads; place++) {
    const node = sheet.nodeIn(place);
    if (node == NONE) continue;
    traitsAt(node).sheet = NONE;
    nodeAt(node).flags = (nodeAt(node).flags & ~NodeFlag.Fabric) | NodeFlag.Rewired;
  }
  for (let place = 0; place < 4 * sheet.quads; place++) wake(sheet.nodeIn(place));
  dropPlan(sheet);
  exclude(TableId.AwakeSheets, id);
  table(TableId.Sheets).release(id);
}

/** Hands its links back to the general solver, and forgets the vertices that were removed. */
function unweave(id: i32): void {
  const sheet = sheetAt(id);
  for (let place = 0; place < 4 * sheet.quads; place++) {
    if (traitsAt(sheet.nodeIn(place)).sheet != id) store<i32>(sheet.nodes + 4 * place, NONE);
    for (let key = firstKey(TableId.Links, sheet.nodeIn(place)); key != NONE; key = nextKey(TableId.Links, key)) {
      const link = linkAt(key >> 1);
      if (!link.has(LinkFlag.Woven)) continue;
      link.tension = link.lastTension = linkTension(key >> 1);
      link.flags &= ~LinkFlag.Woven;
      include(TableId.AwakeLinks, key >> 1);
    }
  }
}
