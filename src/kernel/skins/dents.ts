// Finds a tick's dents: for each pair with a skin in it, and for each rope that collides with itself.
import { Work } from '../islands/work';
import { least } from '../math/scalar';
import { add, addScaled, lengthOf, mul, withW, wOf, xOf, yOf, zero, zOf } from '../math/vector';
import { memberAfter } from '../state/bitset';
import { Collider, colliderAt, ShapeType } from '../state/collider';
import { manifoldAt } from '../state/manifold';
import { NONE, TableId } from '../state/memory';
import { MOVING_BODY, nodeAt, NodeFlag, traitsAt } from '../state/node';
import { Pair, pairAt } from '../state/pair';
import { rigidOf } from '../state/rigid';
import { Sheet, SheetFlag, sheetAt } from '../state/sheet';
import { trial } from './admit';
import { meetPoint, meetVertices } from './points';
import { meetEdges, meetSides } from './segments';
import { buildShell, Shell } from './shell';

/** Of its travel: how far to the side a facet may be, and still be drawn against a lone thing that hits its sheet. */
const FUNNEL: f32 = 0.25;
/** Against a body that has corners or is fixed, cloth counts with this share of its thickness, so that its vertices bear first. */
const CLOTH_SHARE: f32 = 0.5;

const SHELLS = memory.data(4, 4);

export function findDents(work: Work): void {
  const dent = trial();
  dent.work = work;
  for (let id = work.firstSkinPair; id != NONE; id = pairAt(id).nextWithSkin) meetPair((dent.pair = pairAt(id)));
  dent.pair = null;
  for (let id = memberAfter(TableId.AwakeSheets, NONE); id != NONE; id = memberAfter(TableId.AwakeSheets, id)) {
    const sheet = sheetAt(id);
    if (sheet.has(SheetFlag.Rope) && hasFacets(sheet) && traitsAt(sheet.nodeOf(sheet.cellAt(0).a)).family == 0) meetSheets(sheet, sheet);
  }
  for (let shell = load<Shell | null>(SHELLS); shell != null; shell = shell!.next) shell.sheet.shell = 0;
  store<usize>(SHELLS, 0);
}

// @inline
function hasFacets(sheet: Sheet): bool {
  return sheet.facets > 0 && sheet.has(SheetFlag.Solid);
}

function shellOf(sheet: Sheet): Shell {
  if (sheet.shell == 0) {
    sheet.shell = changetype<usize>(buildShell(sheet));
    changetype<Shell>(sheet.shell).next = load<Shell | null>(SHELLS);
    store<usize>(SHELLS, sheet.shell);
  }
  return changetype<Shell>(sheet.shell);
}

function meetPair(pair: Pair): void {
  const isFirstSkin = nodeAt(pair.a).has(NodeFlag.Skin);
  const sheet = sheetAt(traitsAt(isFirstSkin ? pair.a : pair.b).sheet);
  const other = isFirstSkin ? pair.b : pair.a;
  pair.isContact = false;
  trial().leastThickness = 0;
  if (pair.manifold != NONE) {
    const manifold = manifoldAt(pair.manifold);
    manifold.force = manifold.torque = manifold.pushes = zero();
    manifold.gap = Infinity;
  }
  if (!hasFacets(sheet) || nodeAt(other).has(NodeFlag.Sensor)) return;
  if (nodeAt(other).has(NodeFlag.Skin)) meetSheets(sheet, sheetAt(traitsAt(other).sheet));
  else if (nodeAt(other).has(NodeFlag.Particle)) meetParticle(sheet, other);
  else meetCollider(sheet, colliderAt(isFirstSkin ? pair.collider : pair.ownCollider));
}

function meetSheets(first: Sheet, second: Sheet): void {
  if (!hasFacets(second)) return;
  const a = shellOf(first);
  const b = shellOf(second);
  trial().leastThickness = least(first.padding, second.padding) * 2;
  meetEdges(a, b);
  if (first.flags & second.flags & SheetFlag.Rope) return;
  meetVertices(a, b);
  meetEdges(b, a);
  meetVertices(b, a);
}

function pathOfLone(shell: Shell, id: i32): v128 {
  const path = shell.pathFor(nodeAt(id), 0);
  return withW(path, wOf(path) + FUNNEL * lengthOf(path) + rigidOf(id).sweep);
}

function meetParticle(sheet: Sheet, id: i32): void {
  const dent = trial();
  const shell = shellOf(sheet);
  dent.rigid = null;
  dent.centre = zero();
  dent.path = pathOfLone(shell, id);
  meetPoint(shell, id, withW(shell.origin.to(nodeAt(id)), nodeAt(id).radius), 1);
}

function meetCollider(sheet: Sheet, collider: Collider): void {
  const dent = trial();
  const body = nodeAt(collider.body);
  const radius = wOf(collider.solidHalf);
  const isRope = sheet.has(SheetFlag.Rope);
  // A shape that is round enough cannot dip between three vertices as far as their facet.
  const isBlunt = (radius + sheet.thinnest * 0.75) * sheet.thinnest * 3 > sheet.longest * sheet.longest;
  if (collider.type == ShapeType.Plane || (!isRope && isBlunt && radius > 0 && !body.has(MOVING_BODY))) return;
  const shell = shellOf(sheet);
  const share: f32 = isRope || (radius > 0 && body.has(MOVING_BODY)) ? 1 : CLOTH_SHARE;
  dent.rigid = rigidOf(collider.body);
  dent.collider = collider;
  dent.path = pathOfLone(shell, collider.body);
  if (isRope || collider.type != ShapeType.Sphere) meetSides(shell, collider, share);
  // The corners of its core: eight of a box, two of a capsule and one of a sphere.
  for (let corner = 0; corner < 8 && !isRope; corner++) {
    if (corner & i32x4.bitmask(f32x4.eq(collider.solidHalf, zero()))) continue;
    const local = mul(collider.solidHalf, f32x4(corner & 1 ? -1 : 1, corner & 2 ? -1 : 1, corner & 4 ? -1 : 1, 0));
    const arm = addScaled(addScaled(addScaled(zero(), collider.solidU, xOf(local)), collider.solidV, yOf(local)), collider.solidW, zOf(local));
    dent.centre = add(body.to(collider), arm);
    meetPoint(shell, collider.body, withW(add(shell.origin.to(collider), arm), radius), share);
  }
}
