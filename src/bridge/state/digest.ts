// The kernel's share of the hash: the ids, which set the order of the solver's work, and all that it remembers of earlier ticks.
import { NodeFlag, PairKind, ShapeType } from '../generated/layout';
import { type Kernel, NONE } from '../kernel';
import { pointsOf, rulesOfCollider, rulesOfPair, sectionsOf, wrenchesOf } from './kinds';
import { digestRecord, type Sink } from './lanes';
import * as rules from './rules';
import { type Tables, viewTables } from './tables';

/** `stale` holds the deformables that wait to be cooked again. */
export function digestKernel(kernel: Kernel, bodies: number, stale: ReadonlySet<number>, digest: Sink): void {
  const isCrowded = kernel.call.isAnyCrowded();
  const tables = viewTables(kernel, bodies);
  digestRecord(rules.SETTINGS, tables.Settings, 0, digest);
  digestRecord(rules.ROOTS, tables.Roots, 0, digest);
  digestNodes(tables, digest);
  for (let id = 1; id <= bodies; id++) digestRecord(rules.BODY_POSE, tables.Poses, id, digest);
  for (let id = 1; id <= tables.Characters.last; id++) digestRecord(rules.CHARACTER, tables.Characters, id, digest);
  digestGrid(tables, digest);
  digestColliders(tables, digest);
  if (isCrowded) digestTree(tables, digest);
  digestLinks(tables, digest);
  digestPairs(tables, digest);
  digestInputs(tables, digest);
  digestVehicles(tables, digest);
  digestDeformables(tables, stale, digest);
}

function digestNodes({ Nodes, Traits, Rigids, FatSpheres }: Tables, digest: Sink): void {
  // Only which particles share a family counts, and not its number.
  const families = new Map([[0, 0]]);
  for (let id = 1; id <= Nodes.last; id++) {
    const flags = Nodes.word(id, 'flags');
    if (flags === 0) continue;
    digest.add(id);
    digestRecord(rules.STALE_VERTEX, Nodes, id, digest);
    digestRecord(rules.TRAITS, Traits, id, digest);
    if (Traits.word(id, 'rigid') !== NONE) digestRecord(rules.RIGID, Rigids, Traits.word(id, 'rigid'), digest);
    if (!(flags & NodeFlag.Particle)) continue;
    digestRecord(rules.FAT_SPHERE, FatSpheres, id, digest);
    const family = Traits.word(id, 'family');
    if (!families.has(family)) families.set(family, families.size);
    digest.add(families.get(family) as number);
  }
}

/** The order within each cell. Which cells share a bucket does not count. */
function digestGrid({ FatSpheres, Levels }: Tables, digest: Sink): void {
  for (let id = 1; id <= FatSpheres.last; id++) {
    if (!FatSpheres.byte(id, 'isListed')) continue;
    let next = FatSpheres.word(id, 'next');
    const isElsewhere = (): boolean =>
      FatSpheres.word(next, 'cell') !== FatSpheres.word(id, 'cell') || FatSpheres.byte(next, 'level') !== FatSpheres.byte(id, 'level');
    while (next !== NONE && isElsewhere()) next = FatSpheres.word(next, 'next');
    digest.add(id);
    digest.add(next);
  }
  for (let level = 0; level <= Levels.last; level++) if (Levels.float(level, 'largestRadius') > 0) digest.add(Levels.float(level, 'largestRadius'));
}

function digestColliders(tables: Tables, digest: Sink): void {
  const { Colliders, Branches } = tables;
  for (let id = 1; id <= Colliders.last; id++) {
    if (Colliders.word(id, 'body') === NONE) continue;
    digest.add(id);
    digestRecord(rulesOfCollider(tables, id), Colliders, id, digest);
    if (Colliders.word(id, 'type') === ShapeType.Contact) pointsOf(tables, id).forEach((value) => digest.add(value));
    if (Colliders.word(id, 'leaf') !== NONE) digestRecord(rules.BRANCH, Branches, Colliders.word(id, 'leaf'), digest);
  }
}

/** The colliders of the leaves from left to right, with a 0 for each fork. */
function digestTree({ Branches, Roots }: Tables, digest: Sink): void {
  for (const pending = [Roots.word(0, 'tree')]; pending.length > 0;) {
    const id = pending.pop() as number;
    const [left, right] = [Branches.word(id, 'left'), Branches.word(id, 'right')];
    digest.add(left === NONE ? right : 0);
    if (left !== NONE) pending.push(right, left);
  }
}

const isMember = (set: Uint8Array, id: number): number => (set[id >> 3] >> (id & 7)) & 1;

function digestLinks({ Links, Joints, Terms, AwakeLinks }: Tables, digest: Sink): void {
  for (let id = 1; id <= Links.last; id++) {
    if (Links.word(id, 'b') === NONE) continue;
    digest.add(2 * id + isMember(AwakeLinks, id));
    digestRecord(rules.LINK, Links, id, digest);
  }
  for (let id = 1; id <= Joints.last; id++) digestRecord(rules.JOINT, Joints, id, digest);
  for (let id = 1; id <= Terms.last; id++) digestRecord(rules.TERM, Terms, id, digest);
}

function digestPairs(tables: Tables, digest: Sink): void {
  const { Pairs, Manifolds, AwakePairs } = tables;
  for (let id = 1; id <= Pairs.last; id++) {
    if (Pairs.word(id, 'b') === NONE) continue;
    const own = rulesOfPair(tables, id);
    digest.add(2 * id + isMember(AwakePairs, id));
    digestRecord(own, Pairs, id, digest);
    // A pair with a mesh is new until it has a stamp.
    if (own === rules.MESH_PAIR) digest.add(Number(Pairs.word(id, 'forceZ') === 0));
    // A deformable's manifold serves only for events.
    const manifold = Pairs.byte(id, 'kind') === PairKind.Plain || own === rules.PROXY_PAIR ? NONE : Pairs.word(id, 'depth');
    if (manifold !== NONE) digestRecord(rules.MANIFOLD, Manifolds, manifold, digest);
  }
}

function digestVehicles({ Vehicles, Wheels }: Tables, digest: Sink): void {
  for (let id = 1; id <= Vehicles.last; id++) {
    digestRecord(rules.VEHICLE, Vehicles, id, digest);
    for (let wheel = Vehicles.word(id, 'firstWheel'); wheel !== NONE; wheel = Wheels.word(wheel, 'next')) digestRecord(rules.WHEEL, Wheels, wheel, digest);
  }
}

function digestInputs(tables: Tables, digest: Sink): void {
  const { Inputs, Stamps } = tables;
  for (let id = 1; id <= Inputs.last; id++) {
    digestRecord(rules.INPUT, Inputs, id, digest);
    wrenchesOf(tables, id).forEach((value) => digest.add(value));
    for (let stamp = Inputs.word(id, 'firstStamp'); stamp !== NONE; stamp = Stamps.word(stamp, 'next')) digestRecord(rules.TARGET, Stamps, stamp, digest);
  }
}

function digestDeformables(tables: Tables, stale: ReadonlySet<number>, digest: Sink): void {
  const { Deformables, Cooked } = tables;
  for (let id = 1; id <= Deformables.last; id++) {
    if (Deformables.word(id, 'proxy') === NONE) continue;
    digest.add(stale.has(id) ? -id : id);
    digestRecord(rules.DEFORMABLE, Deformables, id, digest);
    if (stale.has(id)) continue;
    for (const { rules: own, rows } of sectionsOf(tables, id, Cooked.subarray(Deformables.word(id, 'start')))) {
      for (let record = 0; record <= rows.last; record++) digestRecord(own, rows, record, digest);
    }
  }
}
