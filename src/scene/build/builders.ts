import {
  type Assembly,
  chain,
  gridCloth,
  type HandleOptions,
  heavySpheres,
  quadruped,
  ragdoll,
  randomPile,
  robotArm,
  skeletonRagdoll,
  softCube,
  softMesh,
  softSolid,
  type World,
} from '../../index';
import type { BuildData, Member, Path } from '../data';
import type { Loading } from './loading';

const BUILDERS = { chain, gridCloth, randomPile, heavySpheres, softCube, softMesh, softSolid, ragdoll, skeletonRagdoll, quadruped, robotArm };

export function runBuilder(loading: Loading, data: BuildData & HandleOptions, path: Path): void {
  loading.make(data, path, ({ builder, ...options }) => {
    if (builder === 'chain') for (const key of ['from', 'to']) options[key] = chainEnd(loading, options[key], [...path, key]);
    return (BUILDERS[builder] as (world: World, options: object) => Assembly)(loading.world, options);
  });
}

/** A point stays as it is. */
function chainEnd(loading: Loading, end: unknown, path: Path): unknown {
  if (end === undefined || Array.isArray(end)) return end;
  if (typeof end !== 'object' || end === null || 'of' in end || !('body' in end)) return loading.end(end as Member, path);
  return { ...end, body: loading.member('body', end.body as Member, [...path, 'body']) };
}
