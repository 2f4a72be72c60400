// Sets up the tables of a new world, and tells the bridge where the static records are.
import { FatSphere, FilterCount, Level, LEVELS } from '../broadphase/grid';
import { ParticleBox } from '../broadphase/particle-boxes';
import { Branch } from '../broadphase/tree';
import { reserveBits } from '../memory/bitset';
import { startMemory, strideOf, table, TableId } from '../memory/tables';
import { Character } from '../state/character';
import { Collider } from '../state/collider';
import { counts } from '../state/counts';
import { Term } from '../state/coupling';
import { COOKED_UNIT, Deformable } from '../state/deformable';
import { INPUT_BYTES, Stamp } from '../state/input';
import { Joint } from '../state/joint';
import { Link } from '../state/link';
import { Manifold } from '../state/manifold';
import { Material } from '../state/material';
import { Node, Traits } from '../state/node';
import { Pair } from '../state/pair';
import { Pose } from '../state/pose';
import { Rigid } from '../state/rigid';
import { roots } from '../state/roots';
import { settings } from '../state/settings';
import { Vehicle, Wheel } from '../state/vehicle';
import { addBody } from './bodies';

/** Sets up an empty world. Returns WORLD. */
export function start(): i32 {
  startMemory();
  table(TableId.Geometry).stride = 1;
  startPool(TableId.Nodes, strideOf<Node>());
  table(TableId.Traits).stride = strideOf<Traits>();
  table(TableId.FatSpheres).stride = strideOf<FatSphere>();
  table(TableId.ParticleBoxes).stride = strideOf<ParticleBox>();
  table(TableId.Regions).stride = strideOf<FilterCount>();
  startPool(TableId.Colliders, strideOf<Collider>());
  startPool(TableId.Branches, strideOf<Branch>());
  startPool(TableId.Deformables, strideOf<Deformable>());
  table(TableId.Cooked).stride = COOKED_UNIT;
  table(TableId.Skins).stride = 1;
  table(TableId.Materials).stride = strideOf<Material>();
  table(TableId.Inputs).stride = INPUT_BYTES;
  startPool(TableId.Stamps, strideOf<Stamp>());
  startPool(TableId.Links, strideOf<Link>());
  startPool(TableId.Joints, strideOf<Joint>());
  startPool(TableId.Terms, strideOf<Term>());
  startPool(TableId.Vehicles, strideOf<Vehicle>());
  startPool(TableId.Wheels, strideOf<Wheel>());
  startPool(TableId.Pairs, strideOf<Pair>());
  startPool(TableId.Manifolds, strideOf<Manifold>());
  startPool(TableId.Rigids, strideOf<Rigid>());
  startPool(TableId.Characters, strideOf<Character>());
  table(TableId.Poses).stride = strideOf<Pose>();
  table(TableId.Levels).stride = strideOf<Level>();
  table(TableId.Found).stride = sizeof<u64>();
  startList(TableId.EndedTouches);
  startList(TableId.Stale);
  startList(TableId.Buckets);
  startList(TableId.Planes);
  startList(TableId.Broken);
  startSet(TableId.AwakeNodes);
  startSet(TableId.SleepChanged);
  startSet(TableId.Paused);
  startSet(TableId.Particles);
  startSet(TableId.Listed);
  startSet(TableId.AwakeLinks);
  startSet(TableId.AwakeDeformables);
  startSet(TableId.AwakePairs);
  table(TableId.Levels).reserve(LEVELS);
  table(TableId.Poses).reserve(1);
  table(TableId.Materials).reserve(1);
  table(TableId.Colliders).reserve(1);
  table(TableId.Deformables).reserve(1);
  table(TableId.Links).reserve(1);
  table(TableId.Joints).reserve(1);
  table(TableId.Manifolds).reserve(1);
  return addBody(0, 0, 0);
}

function startPool(id: TableId, stride: usize): void {
  table(id).stride = stride;
  table(id).isPool = true;
}

function startList(id: TableId): void {
  table(id).stride = sizeof<i32>();
}

function startSet(id: TableId): void {
  table(id).stride = sizeof<u64>();
  reserveBits(id, 1);
}

export function settingsAddress(): usize {
  return changetype<usize>(settings());
}

export function rootsAddress(): usize {
  return changetype<usize>(roots());
}

export function countsAddress(): usize {
  return changetype<usize>(counts());
}

export function tableAddress(id: TableId): usize {
  return changetype<usize>(table(id));
}
