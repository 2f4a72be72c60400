// Adding, changing and removing sheets. Before a sheet's links change, the bridge calls `unplanSheet`.
// Before the next tick it calls `layOutSheet`, writes the vertices and cells there, and calls `planSheet`.
import { forgetPairs } from '../broadphase/pairs';
import { addSkin, fitSkin } from '../broadphase/skins';
import { wake, wakeSheet } from '../islands/wake';
import { least } from '../math/scalar';
import { findBends } from '../plans/bends';
import { markEdges } from '../plans/edges';
import { measureWidths, readMesh } from '../plans/mesh';
import { orderFacets } from '../plans/order';
import { findRoutes } from '../plans/routes';
import { dropPlan, extendPlan, reservePlan, startPlan } from '../plans/storage';
import { dealTets, volumeAtRest } from '../plans/tets';
import { countLinks, weaveStrands } from '../plans/weave';
import { wholeTension } from '../solver/sheets/loads';
import { acquireMember, exclude, include } from '../state/bitset';
import { firstKey, nextKey } from '../state/edge';
import { linkAt, LinkFlag } from '../state/link';
import { NONE, strideOf, table, TableId } from '../state/memory';
import { nodeAt, NodeFlag, traitsAt } from '../state/node';
import { Bend, Tethers } from '../state/plan';
import { SheetFlag, sheetAt } from '../state/sheet';
import { removeBody } from './bodies';

export function addSheet(): i32 {
  reservePlan(1);
  const id = acquireMember(TableId.Sheets, TableId.AwakeSheets);
  startPlan(id);
  return id;
}

/** Returns the address of 16 bytes for each vertex, and then of as many for each cell. */
export function layOutSheet(id: i32, vertices: i32, cells: i32): usize {
  const sheet = sheetAt(id);
  // Once it is awake, no wake reads its plan.
  wakeSheet(id);
  dropPlan(sheet);
  startPlan(id);
  sheet.vertices = vertices;
  sheet.cellsAt = 16 * vertices;
  extendPlan(sheet, 16 * (vertices + cells));
  return sheet.plan;
}

export function planSheet(id: i32, facets: i32, tets: i32): void {
  if (sheetAt(id).skin == NONE) addSkin(id);
  const sheet = sheetAt(id);
  sheet.facets = facets;
  sheet.quads = max(1, (sheet.vertices + 3) >> 2);
  sheet.nodesAt = extendPlan(sheet, sheet.quads * (16 + 2 * strideOf<Tethers>()));
  sheet.mass = sheet.restVolume = 0;
  sheet.thinnest = Infinity;
  sheet.bends = 0;
  sheet.leader = NONE;
  sheet.isElastic = sheet.hasFreePins = false;
  for (let vertex = 0; vertex < sheet.vertices; vertex++) enrol(id, vertex);
  for (let facet = 0; facet < facets; facet++) sheet.restVolume += volumeAtRest(sheet, 0, sheet.cellAt(facet).a, sheet.cellAt(facet).b, sheet.cellAt(facet).c);
  if (sheet.has(SheetFlag.Solid)) orderFacets(sheet, 0, facets);
  dealTets(sheet, tets);
  const hasBends = sheet.bendCompliance < Infinity;
  if (hasBends) reservePlan(max(2 * countLinks(id), 3 * facets) * strideOf<Bend>());
  const mesh = readMesh(id);
  if (!sheet.has(SheetFlag.Rope) && tets == 0) findRoutes(mesh);
  if (hasBends) findBends(mesh);
  if (sheet.has(SheetFlag.Solid)) markEdges(mesh);
  if (sheet.tearForce < Infinity) measureWidths(mesh);
  if (!sheet.has(SheetFlag.Rope)) weaveStrands(id);
  fitSkin(sheet);
  wakeSheet(id);
}

function enrol(id: i32, vertex: i32): void {
  const sheet = sheetAt(id);
  const node = sheet.nodeOf(vertex);
  if (node == NONE) return;
  store<i32>(sheet.nodes + 4 * sheet.placeOf(vertex), node);
  sheet.mass += traitsAt(node).mass as f32;
  sheet.thinnest = least(sheet.thinnest, nodeAt(node).radius);
  traitsAt(node).sheet = id;
  const sheathing = sheet.has(SheetFlag.Solid) ? NodeFlag.Faceted | NodeFlag.Sheathed : traitsAt(node).family != 0 ? NodeFlag.Sheathed : 0;
  setRole(node, (sheet.has(SheetFlag.Rope) ? 0 : NodeFlag.Fabric) | sheathing);
}

function setRole(id: i32, flags: i32): void {
  const changed = (nodeAt(id).flags ^ flags) & (NodeFlag.Fabric | NodeFlag.Faceted | NodeFlag.Sheathed);
  if (changed == 0) return;
  nodeAt(id).flags = (nodeAt(id).flags ^ changed) | NodeFlag.Rewired;
  forgetPairs(id);
  // A pin finds its pairs again only if it is woken.
  wake(id);
}

export function removeSheet(id: i32): void {
  unplanSheet(id);
  wakeSheet(id);
  const sheet = sheetAt(id);
  for (let vertex = 0; vertex < sheet.vertices; vertex++) {
    const node = sheet.nodeOf(vertex);
    if (traitsAt(node).sheet != id) continue;
    traitsAt(node).sheet = NONE;
    setRole(node, 0);
  }
  if (sheet.skin != NONE) removeBody(sheet.skin);
  dropPlan(sheet);
  exclude(TableId.AwakeSheets, id);
  table(TableId.Sheets).release(id);
}

/** Hands its links back to the general solver, each with the tension that it now reads. */
export function unplanSheet(id: i32): void {
  const sheet = sheetAt(id);
  for (let vertex = 0; vertex < sheet.vertices; vertex++) {
    if (traitsAt(sheet.nodeOf(vertex)).sheet != id) continue;
    for (let key = firstKey(TableId.Links, sheet.nodeOf(vertex)); key != NONE; key = nextKey(TableId.Links, key)) {
      const link = linkAt(key >> 1);
      link.tension = wholeTension(key >> 1);
      link.routed = 0;
      if (!link.has(LinkFlag.Woven)) continue;
      link.flags &= ~LinkFlag.Woven;
      include(TableId.AwakeLinks, key >> 1);
    }
  }
  sheet.strands = 0;
  sheet.lastRoute = 0;
}
