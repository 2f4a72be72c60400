// A sheet is in the tree as one collider, on a body of their own: its skin.
// So a skin gets a pair with whatever comes near it, and sleeps and wakes with that as anything does.
import { addBody, addCollider } from '../edit/bodies';
import { splatW } from '../math/lanes';
import { add, greater, lengthOf, lesser, scale, splat, sub, withoutW, withW, wOf, xOf, yOf, zero, zOf } from '../math/vector';
import { memberAfter } from '../state/bitset';
import { Collider, colliderAt, ShapeType } from '../state/collider';
import { farNode, firstKey, nextKey } from '../state/edge';
import { NONE, table, TableId } from '../state/memory';
import { nodeAt, NodeFlag, traitsAt } from '../state/node';
import { rigidOf } from '../state/rigid';
import { Sheet, sheetAt } from '../state/sheet';
import { coverBody, refitBody } from './bodies';
import { listCollider } from './colliders';
import { forgetPairs, isDeferred, refitParticle } from './pairs';

/** Of its travel and of its radius: how far a vertex is expected to stray from its straight line. */
export const STRAY_SHARE: f32 = 0.25;

export function addSkin(sheet: i32): void {
  const body = addBody(0, 0, 0);
  const id = addCollider(body);
  const collider = colliderAt(id);
  nodeAt(body).flags |= NodeFlag.Kinematic | NodeFlag.Skin;
  traitsAt(body).sheet = sheet;
  sheetAt(sheet).skin = body;
  collider.type = ShapeType.Skin;
  collider.layer = collider.mask = u32.MAX_VALUE;
  collider.ux = collider.vy = collider.wz = 1;
  collider.narrow();
  listCollider(id);
}

// @inline
export function colliderOf(sheet: Sheet): Collider {
  return colliderAt(rigidOf(sheet.skin).firstCollider);
}

/** Gives its collider the box round its vertices and, if `isSwept`, round where they may go in this tick. */
function enclose(sheet: Sheet, isSwept: bool): void {
  const collider = colliderOf(sheet);
  let low = splat(Infinity);
  let high = splat(-Infinity);
  let back = low;
  let ahead = high;
  let radius = splat(sheet.padding);
  for (let vertex = 0; vertex < sheet.vertices; vertex++) {
    if (sheet.nodeOf(vertex) == NONE) continue;
    const node = nodeAt(sheet.nodeOf(vertex));
    const position = collider.to(node);
    low = lesser(low, position);
    high = greater(high, position);
    back = lesser(back, node.travel);
    ahead = greater(ahead, node.travel);
    radius = greater(radius, splat(node.radius));
  }
  if (!(wOf(low) == 0)) return;
  if (isSwept) {
    const stray = scale(add(splatW(ahead), radius), 2 * STRAY_SHARE);
    sheet.spread = lengthOf(sub(ahead, back));
    low = sub(add(low, lesser(back, zero())), stray);
    high = add(add(high, greater(ahead, zero())), stray);
    // Its fat box then looks a few ticks ahead.
    nodeAt(sheet.skin).travel = withW(scale(add(back, ahead), 0.5), lengthOf(add(back, ahead)) * 0.5);
  }
  const centre = scale(add(low, high), 0.5);
  collider.shift(centre);
  collider.solidHalf = withoutW(add(add(scale(sub(high, low), 0.5), radius), scale(f32x4.abs(centre), 4e-7)));
  collider.halfX = xOf(collider.solidHalf);
  collider.halfY = yOf(collider.solidHalf);
  collider.halfZ = zOf(collider.solidHalf);
}

/** Before a tick. It lists in Stale those that needed a new box. */
export function refitSkins(): void {
  for (let id = memberAfter(TableId.AwakeSheets, NONE); id != NONE; id = memberAfter(TableId.AwakeSheets, id)) {
    const sheet = sheetAt(id);
    enclose(sheet, true);
    if (refitBody(sheet.skin)) table(TableId.Stale).push(sheet.skin);
  }
}

/** Once the skins have their pairs. It lists in Stale the sheathed vertices that need new fat spheres. Those of a sheet that moves, with nothing near it, need none. */
export function refitVertices(): void {
  for (let id = memberAfter(TableId.AwakeSheets, NONE); id != NONE; id = memberAfter(TableId.AwakeSheets, id)) {
    const sheet = sheetAt(id);
    const wasBare = sheet.isBare;
    sheet.isBare = sheet.leader != NONE && traitsAt(sheet.leader).restTime == 0 && isAlone(sheet);
    for (let vertex = 0; !(wasBare && sheet.isBare) && vertex < sheet.vertices; vertex++) {
      const node = sheet.nodeOf(vertex);
      if (!isDeferred(nodeAt(node))) continue;
      if (sheet.isBare) forgetPairs(node);
      else refitParticle(node);
    }
  }
}

/** Whether all its pairs are with sheets whose paths in this tick keep clear of its own. Their vertices count through their skins. */
function isAlone(sheet: Sheet): bool {
  const own = colliderOf(sheet);
  for (let key = firstKey(TableId.Pairs, sheet.skin); key != NONE; key = nextKey(TableId.Pairs, key)) {
    const id = farNode(TableId.Pairs, key);
    if (isDeferred(nodeAt(id))) continue;
    if (!nodeAt(id).has(NodeFlag.Skin)) return false;
    const other = colliderOf(sheetAt(traitsAt(id).sheet));
    if ((i32x4.bitmask(f32x4.gt(f32x4.abs(own.to(other)), add(own.solidHalf, other.solidHalf))) & 7) == 0) return false;
  }
  return true;
}

/** After a tick, so that queries find them. */
export function coverSkins(): void {
  for (let id = memberAfter(TableId.AwakeSheets, NONE); id != NONE; id = memberAfter(TableId.AwakeSheets, id)) fitSkin(sheetAt(id));
}

export function fitSkin(sheet: Sheet): void {
  nodeAt(sheet.skin).radius = sheet.longest;
  enclose(sheet, false);
  coverBody(sheet.skin);
}
