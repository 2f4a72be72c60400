// Which rules hold for the records that come in several kinds, and where the rest of a record lies.
import { NodeFlag, PairKind, ShapeType } from '../generated/layout';
import { RECORDS } from '../generated/records';
import { type RecordName, Rows } from './rows';
import { BOX_PART, COLLIDER, CONTACT_PART, LINK_BATCH, MESH_PAIR, PLAIN_PAIR, PROXY, PROXY_PAIR, RIGID_PAIR, type Rules, TET_BLOCK, TETHERS } from './rules';
import type { Tables } from './tables';

/** Bytes: the header of a deformable's cooked data. */
const COOKED_HEADER = 64;

export function rulesOfCollider({ Colliders }: Tables, id: number): Rules<'Collider'> {
  const type = Colliders.word(id, 'type');
  if (Colliders.word(id, 'owner') !== 0) return type === ShapeType.Contact ? CONTACT_PART : BOX_PART;
  return type === ShapeType.Proxy ? PROXY : COLLIDER;
}

export function rulesOfPair({ Pairs, Nodes }: Tables, id: number): Rules<'Pair'> {
  const kind = Pairs.byte(id, 'kind');
  if (kind !== PairKind.Rigid) return kind === PairKind.Plain ? PLAIN_PAIR : MESH_PAIR;
  return (Nodes.word(Pairs.word(id, 'a'), 'flags') | Nodes.word(Pairs.word(id, 'b'), 'flags')) & NodeFlag.Proxy ? PROXY_PAIR : RIGID_PAIR;
}

/** Four numbers for each point of a contact part. */
export function pointsOf({ Colliders }: Tables, id: number): Float32Array {
  const first = Colliders.at(id, 'wx') >> 2;
  return Colliders.f32.subarray(first, first + 4 * Colliders.word(id, 'nextOfBody'));
}

/** The forces and torques that follow the record of an input. */
export function wrenchesOf({ Inputs }: Tables, id: number): Float64Array {
  return Inputs.f64.subarray((id * Inputs.stride + RECORDS.Input.bytes) >> 3, ((id + 1) * Inputs.stride) >> 3);
}

/** A run of records in a deformable's cooked data. Their ids count from 0. */
export interface Section {
  readonly rules: Rules<RecordName>;
  readonly rows: Rows<RecordName>;
}

/** The sections of a deformable's cooked data that hold history. `cooked` begins with that deformable's header. */
export function sectionsOf({ Deformables }: Tables, id: number, cooked: Uint8Array): Section[] {
  const field = (name: 'quads' | 'nodesAt' | 'linkBatches' | 'linkBatchesAt' | 'tetBlocks' | 'tetsAt'): number => Deformables.word(id, name);
  const section = <R extends RecordName>(rules: Rules<R>, offset: number, count: number): Section => {
    const start = COOKED_HEADER + offset;
    return { rules, rows: new Rows(cooked.subarray(start, start + count * RECORDS[rules.record].bytes), rules.record) };
  };
  return [
    section(TETHERS, field('nodesAt') + 16 * field('quads'), 2 * field('quads')),
    section(LINK_BATCH, field('linkBatchesAt'), field('linkBatches')),
    section(TET_BLOCK, field('tetsAt'), field('tetBlocks')),
  ];
}
