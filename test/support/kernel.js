// Looks inside a world, for what its public side cannot show.
import { World } from 'tautline';
import { vi } from 'vitest';
import { Table, TableId } from '../../src/bridge/generated/layout';
import { Core } from '../../src/world/core';

export function openWorld(options) {
  const spy = vi.spyOn(Core.prototype, 'kernel', 'get');
  const world = new World(options);
  const kernel = spy.mock.results[0].value;
  spy.mockRestore();
  return { world, kernel };
}

const POOLS = ['Nodes', 'Colliders', 'Planes', 'Branches', 'Deformables', 'Inputs', 'Stamps', 'Links', 'Joints', 'Terms', 'Pairs', 'Rigids', 'Manifolds'];

/** For each pool that has any: the number of its records in use. */
export function recordsInUse({ call, nodes: { heap } }) {
  const word = (address) => heap.i32[address / 4];
  const counts = POOLS.map((pool) => {
    const field = (name) => word(call.tableAddress(TableId[pool]) + Table[name]);
    // The world itself is a body.
    return [pool, field('count') - field('gaps') - Number(pool === 'Nodes' || pool === 'Rigids')];
  });
  return Object.fromEntries(counts.filter(([, count]) => count !== 0));
}
