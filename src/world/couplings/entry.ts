import { NONE } from '../../bridge/kernel';
import { listOf, outOfRange } from '../../input/checks';
import { limits } from '../../input/limits';
import { readOptions } from '../../input/options';
import type { Core } from '../core';
import { Entry, type SavedEntry } from '../entry';
import { liveEntryOf, makeHandle } from '../handle';
import { Coordinate } from '../joints/coordinate';
import { JointEntry } from '../joints/entry';
import type { Registry } from '../registry';
import { Coupling } from './coupling';
import { COUPLING_OPTIONS, type CouplingTerm, TERM_OPTIONS } from './options';

/** Its `id` is that of its record among the kernel's joints. */
export class CouplingEntry extends Entry<Coupling> {
  readonly handle: Coupling = makeHandle(Coupling, this);
  readonly coordinate: Coordinate = new Coordinate(this, 0);

  constructor(
    core: Core,
    private known: readonly CouplingTerm[],
  ) {
    super(core, core.kernel.call.addCoupling(known.length));
  }

  /** Their ratios are the kernel's, which a robot may change, and a snapshot put back. */
  get terms(): readonly CouplingTerm[] {
    const { joints, terms } = this.core.kernel;
    let id = this.isRemoved ? NONE : joints.get(this.id, 'firstSummand');
    for (let i = 0; id !== NONE; i++, id = terms.get(id, 'nextSummand')) {
      const ratio = terms.get(id, 'ratio');
      if (ratio !== this.known[i].ratio) this.known = Object.freeze(this.known.map((term, j) => (j === i ? Object.freeze({ ...term, ratio }) : term)));
    }
    return this.known;
  }

  /** One for each term. */
  setRatios(ratios: ArrayLike<number>): void {
    const { joints, terms } = this.kernel;
    for (let i = 0, id = joints.get(this.id, 'firstSummand'); id !== NONE; i++, id = terms.get(id, 'nextSummand')) terms.set(id, 'ratio', ratios[i]);
  }

  get noun(): string {
    return 'Coupling';
  }

  get registry(): Registry<CouplingEntry> {
    return this.core.couplings;
  }

  get record(): number {
    return this.id;
  }

  /** After a field of its record was written. */
  changed(): void {
    this.kernel.call.couplingChanged(this.id);
  }

  save(): SavedEntry {
    const { id, name, assembly } = this;
    return { id, name, assembly };
  }

  override load(saved: SavedEntry): void {
    super.load(saved);
    this.core.couplingOwners[saved.id] = this;
  }

  protected release(): void {
    this.kernel.call.removeCoupling(this.id);
    this.core.couplingOwners[this.id] = undefined;
  }
}

function readTerm(core: Core, value: unknown, call: string, field: string): [CouplingTerm, Coordinate] {
  const given = readOptions(TERM_OPTIONS, value ?? null, call, field);
  const joint = liveEntryOf(core, JointEntry, given.joint, call, `${field}.joint`, 'a Joint');
  const choices = joint.freeAxes.filter((name) => joint.coordinateAt(name));
  if (choices.length === 0) throw new RangeError(`${call}: ${field}.joint must have a free axis, got a ${joint.type} joint with none.`);
  const axis = given.axis ?? (choices.length === 1 ? choices[0] : undefined);
  const coordinate = axis && joint.coordinateAt(axis);
  if (!coordinate) throw outOfRange(call, `${field}.axis`, `${choices.map((name) => `'${name}'`).join(' or ')} for this ${joint.type} joint`, given.axis);
  return [Object.freeze({ joint: joint.handle, ratio: given.ratio ?? 1, axis }), coordinate];
}

export function addCoupling(core: Core, list: unknown, options: unknown): Coupling {
  const { call } = core.kernel;
  const read = listOf((value, name, field) => readTerm(core, value, name, field), limits.termsPerCoupling)(list, 'addCoupling', 'terms');
  if (read.length === 0) throw outOfRange('addCoupling', 'terms', 'a list of at least 1', list);
  read.forEach(([, coordinate], i) => {
    const first = read.findIndex(([, other]) => other === coordinate);
    if (first < i) throw new RangeError(`addCoupling: terms[${i}].joint is that of terms[${first}] again. Give it once, with the sum of the ratios.`);
  });
  const given = readOptions(COUPLING_OPTIONS, options, 'addCoupling');
  core.couplings.assertRoom('addCoupling');
  core.names.assertFree(given.name, 'addCoupling');

  const entry = new CouplingEntry(core, Object.freeze(read.map(([term]) => term)));
  core.couplingOwners[entry.id] = entry;
  entry.enlist(given.name, given.userData);
  for (const [{ ratio }, { record }] of read.reverse()) call.addTerm(entry.id, record, ratio);
  entry.coordinate.write(given);
  call.startCoupling(entry.id);
  return entry.handle;
}
