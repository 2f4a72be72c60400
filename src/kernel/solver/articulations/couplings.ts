// A coupling in an articulation. Its terms are degrees of freedom, so its Jacobian is just its ratios.
import { ALONG_N } from '../../state/joint';
import { Batch } from '../batch/batch';
import { Articulation, ArticulationLink } from '../direct/articulation-records';
import { blockOf, couplingIn, sumMoves } from '../direct/couplings';
import { sumPieces } from '../direct/joints';
import { JointBlock, SolverBody } from '../direct/records';

/** Finds the degree of freedom of each term. */
export function planCoupling(block: JointBlock): void {
  const coupling = couplingIn(block);
  for (let i = 0; i < coupling.count; i++) {
    const term = coupling.term(i);
    const joint = blockOf(term);
    const body = joint.b.translation.body;
    const isChildB = body != null && changetype<ArticulationLink>(body.link).jointBlock == joint;
    const link = changetype<ArticulationLink>(changetype<SolverBody>(isChildB ? body : joint.a.translation.body).link);
    term.dof = link.begin + popcnt(term.joint.free & ((1 << term.axis) - 1));
  }
}

export function addCouplingProduct(batch: Batch, articulation: Articulation, block: JointBlock): void {
  const coupling = couplingIn(block);
  const stiffness = sumPieces(batch, block, ALONG_N).stiffness;
  for (let i = 0; i < coupling.count; i++) {
    const row = coupling.term(i);
    for (let j = 0; j < coupling.count; j++) {
      const column = coupling.term(j);
      const entry = articulation.matrix + articulation.stride * row.dof + 8 * column.dof;
      if (column.dof <= row.dof) store<f64>(entry, load<f64>(entry) + stiffness * row.factor * column.factor);
    }
  }
}

/** Adds its force to the right-hand side. */
export function addCouplingForce(batch: Batch, articulation: Articulation, block: JointBlock): void {
  const coupling = couplingIn(block);
  const axisRow = sumMoves(batch, block);
  for (let i = 0; i < coupling.count; i++) {
    const step = articulation.steps + 8 * coupling.term(i).dof;
    store<f64>(step, load<f64>(step) + coupling.term(i).factor * (axisRow.bias - axisRow.stiffness * axisRow.move));
  }
}
