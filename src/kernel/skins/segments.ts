// Segments against colliders, and against each other.
import { extentOf } from '../broadphase/colliders';
import { splatW } from '../math/lanes';
import { cross } from '../math/rotation';
import { least, most } from '../math/scalar';
import { add, dot, greater, lengthOf, lesser, sub, vector, withoutW, wOf, xOf, zero } from '../math/vector';
import { restBetween } from '../plans/mesh';
import { Collider, ShapeType } from '../state/collider';
import { nodeAt } from '../state/node';
import { Cell } from '../state/plan';
import { SheetFlag } from '../state/sheet';
import { admitTrial, isInReach, MOST_DENTS, trial } from './admit';
import { DentKind } from './dent';
import { highOf, lowOf, searchShell, Shell } from './shell';

/** In thicknesses: ropes whose ends are nearer than this are tied to one point. */
const KNOT: f32 = 0.1;

function trySegment(shell: Shell, first: i32, last: i32, a: i32, b: i32): void {
  const dent = trial();
  dent.ends = i32x4(first, (dent.base = shell.sheet.nodeOf(a)), shell.sheet.nodeOf(b), last);
  dent.second = withoutW(sub(shell.pointOf(b), shell.pointOf(a)));
}

/** The sides of the facets count with `share` of their thickness. The trial holds the body's path. */
export function meetSides(shell: Shell, collider: Collider, share: f32): void {
  const dent = trial();
  const sheet = shell.sheet;
  const centre = shell.origin.to(collider);
  const extent = extentOf(collider);
  dent.kind = DentKind.Shape as u8;
  for (let i = searchShell(shell, sub(lowOf(centre, dent.path), extent), add(highOf(centre, dent.path), extent)) - 1; i >= 0; i--) {
    const cell = sheet.cellAt(shell.foundAt(i));
    if (collider.type == ShapeType.Box && isOverFace(shell, cell, collider, centre)) continue;
    for (let corner = 0; corner < (sheet.has(SheetFlag.Rope) ? 1 : 3); corner++) {
      const a = cell.corner(corner);
      const b = cell.corner((corner + 1) % 3);
      trySegment(shell, collider.body, sheet.nodeOf(b), a, b);
      dent.first = nodeAt(dent.base).to(nodeAt(collider.body));
      dent.thickness = wOf(shell.pointOf(a)) * share;
      if (isInReach(shell)) admitTrial();
    }
  }
}

/** Whether a facet stays well within the outline of one face of a box. Its vertices then keep it off. */
function isOverFace(shell: Shell, cell: Cell, box: Collider, centre: v128): bool {
  let reach = zero();
  for (let corner = 0; corner < 3; corner++) {
    const from = sub(shell.pointOf(cell.corner(corner)), centre);
    const path = shell.pathOf(cell.corner(corner));
    const travel = sub(path, trial().path);
    const local = vector(dot(from, box.solidU), dot(from, box.solidV), dot(from, box.solidW));
    const moved = add(local, vector(dot(travel, box.solidU), dot(travel, box.solidV), dot(travel, box.solidW)));
    reach = greater(reach, add(greater(f32x4.abs(local), f32x4.abs(moved)), splatW(add(path, trial().path))));
  }
  return popcnt(i32x4.bitmask(f32x4.lt(reach, box.solidHalf)) & 7) >= 2;
}

/** Every sharp edge of one shell against the sides of another, or of the same rope. */
export function meetEdges(from: Shell, shell: Shell): void {
  const dent = trial();
  dent.kind = DentKind.Crossing as u8;
  dent.rigid = null;
  dent.centre = zero();
  for (let facet = 0; facet < from.sheet.facets; facet++) {
    const own = from.sheet.cellAt(facet);
    for (let corners = own.d; corners != 0; corners &= corners - 1) meetEdge(from, own.corner(ctz(corners)), own.corner((ctz(corners) + 1) % 3), shell);
  }
}

function meetEdge(from: Shell, first: i32, last: i32, shell: Shell): void {
  const dent = trial();
  const sheet = shell.sheet;
  const areRopes = (from.sheet.flags & sheet.flags & SheetFlag.Rope) != 0;
  const shift = shell.origin.to(from.origin);
  const start = add(from.pointOf(first), shift);
  const end = add(from.pointOf(last), shift);
  const endPath = shell.pathFor(nodeAt(from.sheet.nodeOf(last)), from.sheet.padding);
  dent.path = shell.pathFor(nodeAt(from.sheet.nodeOf(first)), from.sheet.padding);
  const low = lesser(lowOf(start, dent.path), lowOf(end, endPath));
  const high = greater(highOf(start, dent.path), highOf(end, endPath));
  let count = 0;
  dent.radius = wOf(start);
  for (let i = shell.overlaps(low, high) ? searchShell(shell, low, high) - 1 : -1; i >= 0 && count < MOST_DENTS; i--) {
    const cell = sheet.cellAt(shell.foundAt(i));
    for (let corner = 0; corner < 3; corner++) {
      const a = cell.corner(corner);
      const b = cell.corner((corner + 1) % 3);
      // Each side is met from one of its facets.
      if (sheet.has(SheetFlag.Rope) ? corner > 0 : a > b && !((cell.d >> corner) & 1)) continue;
      trySegment(shell, from.sheet.nodeOf(first), from.sheet.nodeOf(last), a, b);
      dent.first = withoutW(sub(start, shell.pointOf(a)));
      dent.third = withoutW(sub(end, shell.pointOf(a)));
      dent.thickness = most(wOf(start) + wOf(shell.pointOf(a)), dent.leastThickness);
      // Within one rope, each pair is met once, and those that nearly touch along it are left alone.
      if ((from == shell && xOf(restBetween(sheet, last, a)) < dent.thickness * 1.5) || (areRopes && isKnotted())) continue;
      // Elsewhere, a vertex and a facet see to all but the middles.
      if (!isInReach(shell) || !(areRopes || dent.isInside)) continue;
      // From inside something closed it would hold the two together.
      const normal = cross(sub(shell.pointOf(cell.b), shell.pointOf(cell.a)), sub(shell.pointOf(cell.c), shell.pointOf(cell.a)));
      if (!sheet.has(SheetFlag.Closed) || dot(dent.plane, normal) * copysign<f32>(1, sheet.restVolume) > lengthOf(normal) * -0.5) count += i32(admitTrial());
    }
  }
}

function isKnotted(): bool {
  const dent = trial();
  const fromFirst = least(lengthOf(dent.first), lengthOf(dent.third));
  return least(fromFirst, least(lengthOf(sub(dent.first, dent.second)), lengthOf(sub(dent.third, dent.second)))) < KNOT * dent.thickness;
}
