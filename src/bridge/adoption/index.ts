// Puts stored tables in the place of a kernel's own. Nothing in them is trusted: the kernel holds a twin, which was built from the same
// world's description, and ../state/rules.ts says for each field how far the bytes may differ from it.
import { NodeFlag, TableId } from '../generated/layout';
import { type Kernel, NONE } from '../kernel';
import { sectionsOf } from '../state/kinds';
import { conform } from '../state/lanes';
import { Rows } from '../state/rows';
import { DEFORMABLE, ROOTS, SETTINGS } from '../state/rules';
import { impossible, packTables, type Pool, POOLS, type Tables, unpackTables, viewTables, writeTable } from '../state/tables';
import { adoptGrid, adoptTree } from './broad-phase';
import { Claims } from './claims';
import { adoptInputs } from './inputs';
import { checkLists, claimParts, conformObjects } from './objects';
import { adoptPairs } from './pairs';
import { adoptVehicles } from './vehicles';

/** Where a deformable's cooked data lay in the stored world, and what its sections held. */
const LAYOUT = ['start', 'nodesAt', 'quads', 'linkBatchesAt', 'linkBatches', 'tetsAt', 'tetBlocks'] as const;

export class Adoption {
  readonly claims: Claims;
  private readonly layouts = new Map<number, number[]>();

  /** It changes `packed`, which begins at a multiple of 8. The nodes, links and deformables that have handles are to be claimed next. */
  constructor(
    private readonly kernel: Kernel,
    private readonly bodies: number,
    packed: Uint8Array,
  ) {
    this.claims = new Claims(unpackTables(kernel, packed), unpackTables(kernel, packTables(viewTables(kernel, bodies))));
    this.claims.claim('Nodes', kernel.world, kernel.world);
  }

  /** Checks the tables, and gives them to the kernel. Each deformable is to be cooked next. */
  replaceTables(stale: ReadonlySet<number>): void {
    const { claims, kernel } = this;
    const { stored, twin, storedId } = claims;
    conform(SETTINGS, stored.Settings, 0, { rows: twin.Settings, id: 0, storedId });
    conform(ROOTS, stored.Roots, 0);
    claimParts(claims);
    conformObjects(claims, stale);
    this.conformDeformables();
    adoptVehicles(claims);
    checkLists(claims, 'Links');
    adoptPairs(claims);
    checkLists(claims, 'Pairs');
    adoptTree(claims);
    adoptInputs(claims);
    const listed = adoptGrid(claims);
    this.write();
    kernel.call.adoptRecords();
    for (const particle of listed) kernel.call.listParticle(particle);
    const levels = Math.min(stored.Levels.last, twin.Levels.last);
    for (let level = 0; level <= levels; level++) kernel.call.widenLevel(level, stored.Levels.float(level, 'largestRadius') || 0);
  }

  /** Gives a deformable that has just been cooked what its stored data remembered. */
  recall(id: number): void {
    const { stored, storedId } = this.claims;
    const live = viewTables(this.kernel, this.bodies);
    const [start, ...sizes] = this.layouts.get(id) as number[];
    const fresh = sectionsOf(live, id, live.Cooked.subarray(live.Deformables.word(id, 'start')));
    // A section with no records has no place.
    const isAlike = [1, 3, 5].every(
      (i) => sizes[i] === live.Deformables.word(id, LAYOUT[i + 1]) && (sizes[i] === 0 || sizes[i - 1] === live.Deformables.word(id, LAYOUT[i])),
    );
    if (!isAlike || start < 0 || start % 8 !== 0) return;
    const inverseMass = live.Deformables.word(id, 'vertices') / live.Deformables.float(id, 'mass');
    sectionsOf(live, id, stored.Cooked.subarray(start)).forEach(({ rules, rows }, i) => {
      const cooked = fresh[i].rows;
      if (rows.bytes.length !== cooked.bytes.length) throw impossible('too little cooked data for a deformable', id);
      for (let record = 0; record <= rows.last; record++) conform(rules, rows, record, { rows: cooked, id: record, storedId }, inverseMass || 0);
      cooked.bytes.set(rows.bytes);
    });
  }

  finish(): void {
    const { claims, kernel } = this;
    for (const [set, pool] of [
      ['AwakeLinks', 'Links'],
      ['AwakePairs', 'Pairs'],
    ] as const) {
      const address = kernel.call.adoptTable(TableId[set], (Math.max(claims.stored[pool].last, 0) >> 6) + 1, 0);
      const bits = new Uint8Array(kernel.nodes.heap.memory.buffer, address);
      for (const id of claims.claimed(pool)) bits[id >> 3] |= claims.stored[set][id >> 3] & (1 << (id & 7));
    }
    // They read back as they were stored, which following the bodies' nodes may have rounded.
    viewTables(kernel, this.bodies).Poses.bytes.set(claims.stored.Poses.bytes);
    const pair = kernel.call.finishAdoption();
    if (pair !== NONE) throw impossible('a pair of things that cannot collide', pair);
  }

  private conformDeformables(): void {
    const { claims } = this;
    const { Deformables, Nodes, Traits } = claims.stored;
    for (const id of claims.claimed('Deformables')) {
      this.layouts.set(
        id,
        LAYOUT.map((field) => Deformables.word(id, field)),
      );
      conform(DEFORMABLE, Deformables, id, claims.twinOf('Deformables', id));
      const leader = Deformables.word(id, 'leader');
      const isVertex = claims.has('Nodes', leader) && Nodes.word(leader, 'flags') & NodeFlag.Particle && Traits.word(leader, 'deformable') === id;
      if (!isVertex) Deformables.setWord(id, 'leader', NONE);
    }
  }

  private write(): void {
    const { claims, kernel } = this;
    const { stored } = claims;
    for (const [name, id] of Object.entries(TableId)) {
      const rows = name === 'Levels' ? undefined : (stored as Partial<Record<string, Tables[keyof Tables]>>)[name];
      // The twin's geometry and materials stay.
      if (id > TableId.Geometry && id < TableId.Count && id !== TableId.Materials) writeTable(kernel, id, rows instanceof Rows ? rows : undefined);
    }
    for (const pool of Object.keys(POOLS) as Pool[]) {
      for (let id = stored[pool].last; id > 0; id--) if (!claims.has(pool, id)) kernel.call.releaseRecord(TableId[pool], id);
    }
    const live = viewTables(kernel, this.bodies);
    live.Settings.bytes.set(stored.Settings.bytes);
    live.Roots.bytes.set(stored.Roots.bytes);
  }
}
