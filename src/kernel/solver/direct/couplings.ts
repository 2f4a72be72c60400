// Gives a group the blocks of its sparse matrix.
import { takeArray } from '../../state/memory';
import { couple, orderGroup } from './order';
import { Coupling, Group, Knuckle, Row, Tie } from './records';

/** Returns false if it is too dense, unless it `mustFit`. */
export function makeSparse(group: Group, mustFit: bool): bool {
  group.tree = null;
  for (let hull = group.hulls; hull != null; hull = hull!.next) hull.coupling = couple(hull.shift, hull.turn);
  for (let row = group.allRows; row != null; row = row!.nextOfAll) {
    if (row.a.shift.mass != 0 && row.b.shift.mass != 0) row.coupling = row.a.isLever || row.b.isLever ? tieUp(group, row) : couple(row.a, row.b);
  }
  return orderGroup(group, mustFit);
}

/** Returns a coupling for the row alone. */
function tieUp(group: Group, row: Row): Coupling {
  const tie = changetype<Tie>(takeArray<Tie>(1));
  const a = row.a.shift;
  const b = row.b.shift;
  const hullA = a.hull;
  const hullB = b.hull;
  tie.row = row;
  tie.next = group.ties;
  group.ties = tie;
  tie.shifts = couple(a, b);
  if (hullA != null) tie.turnOfA = couple(hullA.turn, b);
  if (hullB != null) tie.turnOfB = couple(a, hullB.turn);
  if (hullA != null && hullB != null) tie.turns = couple(hullA.turn, hullB.turn);
  if (row.isJoint) changetype<Knuckle>(row).turning.coupling = tie.turns;
  return changetype<Coupling>(takeArray<Coupling>(1));
}
