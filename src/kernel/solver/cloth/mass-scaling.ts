// Mass scaling, as in explicit finite elements. A force F on a vertex of mass m leaves it F·h²/m out of place after one pass, however stiff its links
// are. So for one interval, a vertex that is tied to something free borrows mass from its cloth. The borrowed mass has no weight, and the momentum that
// it gains goes back to the cloth, so none is lost.
import { addScaled, scale, sub, withoutW, wOf, zero } from '../../math/vector';
import { takeArray } from '../../memory/scratch';
import { itemAt } from '../../memory/tables';
import { Deformable, deformableAt } from '../../state/deformable';
import { Node, nodeAt, NodeFlag, traitsAt } from '../../state/node';
import { Batch } from '../batch/batch';
import { pushWhole } from './calming';

/** What the tied vertices borrow in all, as a share of the cloth's mass. More would shake it, since it is repaid only after the interval. */
const LENT_SHARE: f32 = 0.25;

@unmanaged
export class Loan {
  /** The velocity of its vertex at the start. w: its own inverse mass. */
  start: v128;
  vertex: Node;
  deformable: Deformable;
  mass: f32;
  next: Loan | null;
}

/** For each slot of a batch. */
@unmanaged
class Account {
  /** Only for the leader of a cloth: the momentum that the cloth is owed, and the sum of the own masses of its borrowers. */
  owed: v128;
  borrowers: f32;
  hasBorrowed: bool;
}

@unmanaged
export class Loans {
  first: Loan | null;
  accounts: usize;

  @inline
  accountOf(vertex: Node): Account {
    return itemAt<Account>(this.accounts, vertex.slot >> 4);
  }
}

/** Once the batch is packed, and before anything has read its masses. */
export function lendMasses(batch: Batch): Loans {
  const loans = changetype<Loans>(takeArray<Loans>(1));
  for (let i = 0; i < batch.work.linkCount; i++) {
    const link = batch.work.linkAt(i);
    if (!((link.a.flags | link.b.flags) & NodeFlag.Cloth) || !link.a.isActive || !link.b.isActive) continue;
    addLoan(batch, loans, link.a, link.b);
    addLoan(batch, loans, link.b, link.a);
  }
  for (let loan = loans.first; loan != null; loan = loan!.next) {
    const factor = (LENT_SHARE * loan.deformable.mass) / loans.accountOf(nodeAt(loan.deformable.leader)).borrowers;
    const external = batch.externalDeltaV + loan.vertex.slot;
    loan.mass = factor / wOf(loan.start);
    setInverseMass(batch, loan.vertex, wOf(loan.start) / (1 + factor));
    v128.store(external, scale(v128.load(external), 1 / (1 + factor)));
  }
  return loans;
}

function addLoan(batch: Batch, loans: Loans, vertex: Node, far: Node): void {
  const id = traitsAt(batch.nodeIn(vertex.slot)).deformable;
  const deformable = deformableAt(id);
  // A solid's vertices share a load through their volume, and cloth on a carrier leans on the mass of that (./carried-pins.ts).
  if (!vertex.has(NodeFlag.Cloth) || id == traitsAt(batch.nodeIn(far.slot)).deformable || deformable.tetBlocks > 0 || deformable.hasCarriers) return;
  if (loans.accounts == 0) loans.accounts = takeArray<Account>((batch.end >> 4) as i32);
  if (loans.accountOf(vertex).hasBorrowed) return;
  loans.accountOf(vertex).hasBorrowed = true;
  loans.accountOf(nodeAt(deformable.leader)).borrowers += 1 / vertex.inverseMass;
  const loan = changetype<Loan>(takeArray<Loan>(1));
  loan.start = batch.velocity(vertex.slot);
  loan.vertex = vertex;
  loan.deformable = deformable;
  loan.next = loans.first;
  loans.first = loan;
}

function setInverseMass(batch: Batch, vertex: Node, inverseMass: f32): void {
  vertex.inverseMass = inverseMass;
  store<f32>(batch.velocities + vertex.slot, inverseMass, 12);
  store<f32>(batch.freeVelocities + vertex.slot, inverseMass, 12);
}

/** After the substeps. */
export function repayMasses(batch: Batch, loans: Loans): void {
  for (let loan = loans.first; loan != null; loan = loan!.next) {
    const account = loans.accountOf(nodeAt(loan.deformable.leader));
    account.owed = addScaled(account.owed, withoutW(sub(batch.velocity(loan.vertex.slot), loan.start)), loan.mass);
    setInverseMass(batch, loan.vertex, wOf(loan.start));
  }
  for (let loan = loans.first; loan != null; loan = loan!.next) {
    const account = loans.accountOf(nodeAt(loan.deformable.leader));
    pushWhole(batch, loan.deformable, account.owed);
    account.owed = zero();
  }
}
