// Every stored record must be claimed exactly once by something that the world has. What nothing claims is dropped.
import { NONE } from '../kernel';
import type { Twin } from '../state/lanes';
import { impossible, type Pool, POOLS, type TableName, type Tables } from '../state/tables';

/** In place of the twin's id, for a record that has none there. */
const NO_TWIN = -1;

export class Claims {
  private readonly twinIds: Record<Pool, Int32Array>;
  private readonly storedIds: Record<Pool, Int32Array>;

  constructor(
    readonly stored: Tables,
    readonly twin: Tables,
  ) {
    const blank = (tables: Tables): Record<Pool, Int32Array> =>
      Object.fromEntries((Object.keys(POOLS) as Pool[]).map((pool) => [pool, new Int32Array(Math.max(tables[pool].last + 1, 1))])) as Record<Pool, Int32Array>;
    this.twinIds = blank(stored);
    this.storedIds = blank(twin);
  }

  claim(pool: Pool, id: number, twinId = NO_TWIN): void {
    if (!this.stored[pool].has(id) || this.has(pool, id)) throw impossible(`an id among its ${pool} that is missing or used twice`, id);
    this.twinIds[pool][id] = twinId;
    if (twinId !== NO_TWIN) this.storedIds[pool][twinId] = id;
  }

  has(pool: Pool, id: number): boolean {
    return this.stored[pool].has(id) && this.twinIds[pool][id] !== NONE;
  }

  /** In rising order. */
  claimed(pool: Pool): number[] {
    return [...this.twinIds[pool].keys()].filter((id) => this.has(pool, id));
  }

  twinId(pool: Pool, id: number): number {
    return this.twinIds[pool][id];
  }

  readonly storedId = (pool: Pool, twinId: number): number => this.storedIds[pool][twinId];

  /** The twin of a claimed record. `table` is a list that goes by the ids of that pool. */
  twinOf(pool: Pool, id: number, table: Exclude<TableName, 'Cooked' | `Awake${string}`> = pool): Twin {
    return { rows: this.twin[table], id: this.twinId(pool, id), storedId: this.storedId };
  }

  /** The greater of two nodes', once those are adopted. */
  inverseMassAt(a: number, b: number): number {
    return Math.max(this.stored.Nodes.float(a, 'inverseMass'), this.stored.Nodes.float(b, 'inverseMass'));
  }
}
