// What the library's builders give their assemblies beyond the parts. It is code, so it is made anew from the parts and a few numbers.
import { chainOf } from '../builders/chain';
import { clothOf } from '../builders/grid-cloth';
import { quadrupedOf } from '../builders/quadruped';
import { robotArmOf } from '../builders/robot-arm';
import { skeletonRagdollOf } from '../builders/skeleton-ragdoll';
import { softBodyOf } from '../builders/soft-body';
import { figureSize } from '../builders/figure';
import { type Assembly, Body, chain, gridCloth, Joint, Particle, quadruped, type Thing, World } from '../index';
import { wholeBetween } from '../input/checks';
import { limits } from '../input/limits';

/** The builder's options that it needs. */
export type Equipment = Record<string, number>;

/** Each is removed, and stands for a part that was. */
type Spares = ReturnType<typeof makeSpares>;

interface Kit {
  /** A method that tells the builder's assembly from a user's of the same kind. */
  sign: string;
  needs: string[];
  make(world: World, assembly: Assembly, given: Equipment, spare: () => Spares): object;
}

function makeSpares() {
  const world = new World();
  const [{ first, ropes }, { surfaces }, { torso, joints }] = [chain(world, { count: 2 }), gridCloth(world, { columns: 2, rows: 2 }), quadruped(world)];
  world.dispose();
  return { particle: first, rope: ropes[0], surface: surfaces[0], body: torso, joint: joints[0] };
}

function partOf<T extends Thing>(assembly: Assembly, label: string, kind: { prototype: T }, spare: () => T): T {
  const part = assembly.part(label);
  return part && Object.getPrototypeOf(part) === kind.prototype ? (part as T) : spare();
}

const lineCount = wholeBetween(2, limits.particles);

const softBody: Kit = { sign: 'readVertices', needs: [], make: (_, { surfaces }, __, spare) => softBodyOf(surfaces.at(0) ?? spare().surface) };

const figure = (sign: string, equipFigure: typeof quadrupedOf | typeof robotArmOf): Kit => ({
  sign,
  needs: ['length'],
  make: (world, assembly, { length }, spare) =>
    equipFigure(
      world,
      assembly,
      figureSize(length, assembly.kind, 'length'),
      (label) => partOf(assembly, label, Body, () => spare().body),
      (label) => partOf(assembly, label, Joint, () => spare().joint),
    ),
});

const KITS = new Map<string, Kit>([
  [
    'chain',
    {
      sign: 'first',
      needs: [],
      make(_, assembly, __, spare) {
        const [first, last] = ['first', 'last'].map((label) => partOf(assembly, label, Particle, () => spare().particle));
        return chainOf(first, last, assembly.ropes.at(0) ?? spare().rope);
      },
    },
  ],
  [
    'cloth',
    {
      sign: 'at',
      needs: ['columns', 'rows'],
      make: (_, { surfaces }, { columns, rows }, spare) =>
        clothOf(surfaces.at(0) ?? spare().surface, lineCount(columns, 'cloth', 'columns'), lineCount(rows, 'cloth', 'rows')),
    },
  ],
  ['softCube', softBody],
  ['softMesh', softBody],
  ['softSolid', softBody],
  ['skeletonRagdoll', { sign: 'jointOf', needs: [], make: skeletonRagdollOf }],
  ['quadruped', figure('walk', quadrupedOf)],
  ['robotArm', figure('reach', robotArmOf)],
]);

let spares: Spares | undefined;

/** What a builder would return for this assembly, whose parts and labels must be in place. */
export function equip(world: World, assembly: Assembly, given: Equipment): object {
  const kit = KITS.get(assembly.kind);
  if (!kit) throw new RangeError(`builtWith needs one of the kinds ${[...KITS.keys()].join(', ')}, got ${JSON.stringify(assembly.kind)}.`);
  return kit.make(world, assembly, given, () => (spares ??= makeSpares()));
}

/** If one of the library's builders made it: what `equip` needs, and the keys that it brings back. */
export function equipmentOf(world: World, assembly: Assembly): { given: Equipment; keys: string[] } | undefined {
  const kit = KITS.get(assembly.kind);
  if (!kit || !Object.hasOwn(assembly, kit.sign) || kit.needs.some((key) => !Object.hasOwn(assembly, key))) return undefined;
  const given = Object.fromEntries(kit.needs.map((key) => [key, (assembly as unknown as Equipment)[key]]));
  const keys = Object.keys(equip(world, assembly, given));
  return keys.every((key) => Object.hasOwn(assembly, key)) ? { given, keys } : undefined;
}
